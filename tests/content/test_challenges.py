"""Every challenge can be won, and only by doing something. tools/puzzles.py makes the same checks at length."""

import pytest

from game import api
from game.content.library import Library
from game.sim.asking.player import Outcome
from game.sim.spec.orders import par_of
from game.sim.spec.scenario import Scenario
from tools import puzzles

CHALLENGES = [scenario for scenario in Library().scenarios.values() if scenario.goal]
PUZZLES = [challenge for challenge in CHALLENGES if challenge.chapter]
A_GLANCE = 20_000  # nodes


def moves_of(challenge: Scenario) -> list[str]:
    return (challenge.solution or "").split()


def is_aid(move: str) -> bool:
    return move == "ability" or move.startswith("put:")


def outcome_after(challenge: Scenario, moves: list[str]) -> Outcome:
    """Plays the moves, then waits until the game is decided."""
    game, remaining = api.load(challenge.id, engine="python"), iter(moves)
    while game.outcome is None:
        game.step(next(remaining, "wait"))
    return game.outcome


def each(challenges: list[Scenario]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("challenge", challenges, ids=lambda challenge: challenge.id)


def test_there_are_at_least_thirty_on_the_map_and_all_have_fixed_seeds() -> None:
    assert len(PUZZLES) >= 30
    assert all(challenge.seed is not None for challenge in CHALLENGES)


@each(CHALLENGES)
def test_the_solution_wins_on_its_last_move(challenge: Scenario) -> None:
    game = api.load(challenge.id, engine="python")
    for move in moves_of(challenge):
        assert game.outcome is None
        game.step(move)
    assert game.outcome == "won"


@each(CHALLENGES)
def test_waiting_loses(challenge: Scenario) -> None:
    assert outcome_after(challenge, []) == "lost"


@each([challenge for challenge in CHALLENGES if any(map(is_aid, moves_of(challenge)))])
def test_the_solution_loses_without_its_ability_and_stock(challenge: Scenario) -> None:
    assert outcome_after(challenge, [move for move in moves_of(challenge) if not is_aid(move)]) == "lost"


@each(PUZZLES)
def test_a_puzzle_is_at_par_needs_its_idea_and_needs_no_luck(challenge, compiled):
    par, moves = par_of(challenge), puzzles.solution_of(challenge)
    assert puzzles.best(challenge, compiled, A_GLANCE).turns == par
    for need in challenge.needs:
        assert puzzles.is_much_worse(puzzles.best_without(challenge, need, compiled, A_GLANCE), par)
    assert all(puzzles.moves_win(challenge, moves, seed, compiled) for seed in puzzles.SEEDS[:4])


def test_care_alone_loses_three_quarters_of_the_puzzles(compiled):
    wins = sum(puzzles.bot_wins("careful", puzzle, puzzle.seed, compiled) for puzzle in PUZZLES)
    assert wins <= puzzles.MOST_CAREFUL_WINS * len(PUZZLES)
