"""A hint: the next move of a win from where the player stands, or else the last turn that had one."""

from bisect import bisect_left
from collections import deque
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.play.runner import GameRunner
from game.play.search import Search
from game.sim import commands
from game.sim.commands import Command
from game.sim.start import begun
from game.sim.world import World

_SECONDS, _SECONDS_FOR_A_PAST_TURN = 2.0, 0.7
_TURNS_LOOKED_BACK = 256

Plans = dict[str, list[Command]]  # the rest of a win, by the hash of each state along it


class Situation(NamedTuple):
    world: World
    history: list[str]  # the commands that led to each earlier position; none led to the first

    @classmethod
    def of(cls, runner: GameRunner) -> "Situation":
        game = runner.game
        earlier = game.timeline.records[: game.position + bool(game.ahead)]
        return cls(game.world.copy(), [record.commands for record in earlier])


class Hint(NamedTuple):
    move: Command
    turns: int  # to the win


class DeadEnd(NamedTuple):
    is_proved: bool
    obstacle: str  # why there was no search, if there was none
    position: int | None  # the last from which a win was found
    turn: int = 0


def advise(asked: Future[Situation], plans: Plans, search: Search[Hint | DeadEnd]) -> Hint | DeadEnd:
    """Wins are kept in `plans`, so that hints that are followed come at once and never lead in a circle."""
    world, history = asked.result()
    if moves := plans.get(world.hash()) or search.solve(world, 0).moves:
        return _first_of(moves)
    obstacle, answer = search.obstacle(), search.solve(world, _SECONDS)
    if answer.moves:
        _remember(plans, world, answer.moves)
        return _first_of(answer.moves)
    return DeadEnd(answer.is_proved, obstacle, *_last_with_a_win(world, history, plans, search))


def _first_of(moves: list[Command]) -> Hint:
    return Hint(moves[0], sum(move.takes_turn for move in moves))


def _remember(plans: Plans, world: World, moves: list[Command]) -> None:
    for done, move in enumerate(moves):
        plans[world.hash()] = moves[done:]
        commands.perform(world, move)


def _last_with_a_win(
    present: World, history: list[str], plans: Plans, search: Search[Hint | DeadEnd]
) -> tuple[int | None, int]:
    """By halving, as every turn before one with a win has a win too."""
    world = begun(present.scenario, present.seed, present.engine)
    first, latest = (0, world.save()), deque[tuple[int, NDArray[np.int32]]](maxlen=_TURNS_LOOKED_BACK)
    for position, words in enumerate(history[1:], 1):
        search.check()
        commands.play_through(world, words)
        latest.append((position, world.save()))
    past = [first, *latest] if history else []

    def is_lost(index: int) -> bool:
        world.load(past[index][1])
        moves = plans.get(world.hash()) or search.solve(world, _SECONDS_FOR_A_PAST_TURN, any_win=True).moves
        _remember(plans, world, moves or [])
        return not moves

    if not (count := bisect_left(range(len(past)), True, key=is_lost)):
        return None, 0
    world.load(past[count - 1][1])
    return past[count - 1][0], world.turn
