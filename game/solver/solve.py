"""Finding a shortest win, or on a sinking island the most saved, on the true dice and with ever wider beams."""

import math
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from game.errors import InputError
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.spec.goal import BONUS
from game.sim.spec.orders import Command
from game.sim.state.arrays import MET
from game.sim.world import World
from game.solver.beam import Beam
from game.solver.rescuing import best_plan
from game.solver.workspace import ESTIMATE, VERDICT

_FIRST_WIDTH, _WIDENING, _WIDEST_RESCUE = 24, 4, 6144
_MOST_BYTES = 600 * 2**20  # which leaves the rest of 1 GiB to Python and the compiler
_STATES_A_NODE, _BYTES_A_TRY = 8, 160


@dataclass
class Answer:
    """The best so far. With no moves, `is_proved` says that there is no win at all."""

    moves: list[Command] | None = None
    is_proved: bool = False
    nodes: int = 0

    @property
    def turns(self) -> int | None:
        return None if self.moves is None else sum(move.takes_turn for move in self.moves)


class StopSearchError(Exception):
    """Raised from `on_progress`, it ends a search with the best so far."""


def solve(
    world: World,
    seconds: float = math.inf,
    nodes: float = math.inf,
    *,
    any_win: bool = False,
    banned: Collection[int] = (),
    on_progress: Callable[[Answer], object] = lambda _: None,
) -> Answer:
    """From where the world stands, which is left as it is. With a limit of nodes alone, any machine gives the same."""
    if not world.scenario.goal:
        raise InputError("it has no goal, so there is nothing to solve")
    if outcome := outcome_of(world):
        return Answer([] if outcome == "won" else None, is_proved=True)
    answer, deadline = Answer(None if banned else _known_win(world)), time.monotonic() + seconds

    def watch() -> None:
        answer.nodes = beam.nodes
        on_progress(answer)
        if beam.nodes > nodes or time.monotonic() > deadline:
            raise StopSearchError

    beam, width = Beam(world, banned, watch), _FIRST_WIDTH
    beam.use_dice(world.seed)
    widest = _MOST_BYTES // (4 * _STATES_A_NODE * beam.stride + 2 * _BYTES_A_TRY * len(beam.commands))
    with suppress(StopSearchError):
        if world.scenario.is_a_rescue:
            _save_the_most(answer, beam, world, _FIRST_WIDTH if any_win else min(widest, _WIDEST_RESCUE))
            return answer
        while not (answer.is_proved or (any_win and answer.moves)):
            found = _search(beam, world, min(width, widest), (answer.turns or world.scenario.goal.last_turn + 1) - 1)
            answer.moves = _without_waste(world, found) if found else answer.moves
            answer.is_proved = beam.is_complete or answer.turns == _fewest_turns(world)
            if width >= widest:
                break
            width *= _WIDENING
    return answer


def _save_the_most(answer: Answer, beam: Beam, world: World, widest: int) -> None:
    width, least = _FIRST_WIDTH, math.inf
    while width <= widest and not answer.is_proved:
        plan = best_plan(beam, world, width)
        if plan.estimate < least and (moves := _winning(world, plan.moves)):
            answer.moves, least = moves, plan.estimate
        answer.is_proved, width = beam.is_complete, width * _WIDENING


def _search(beam: Beam, world: World, width: int, most_turns: int) -> list[Command] | None:
    nodes = beam.root(world)
    for _ in range(most_turns if most_turns >= _fewest_turns(world) else 0):
        was_complete, nodes = beam.is_complete, beam.with_instants(nodes, width)
        tries = beam.try_all(nodes)
        if len(wins := np.flatnonzero(tries.results[:, VERDICT] == MET)):
            beam.is_complete = was_complete  # Only an earlier turn could hold a shorter win.
            return beam.path(nodes, tries, int(wins[tries.results[wins, ESTIMATE].argmin()]))
        nodes = beam.make(nodes, beam.choose(tries, width))
        if not len(nodes.states):
            break
    return None


def _fewest_turns(world: World) -> int:
    """What must last cannot be hurried."""
    clauses = world.scenario.goal.clauses() if world.scenario.goal else ()
    lasting = [goal.turns or 0 for goal, stage, _, _ in clauses if not goal.is_a_race and stage != BONUS]
    return max(1, max(lasting, default=0) - world.turn)


def _known_win(world: World) -> list[Command] | None:
    """What is left of the scenario's own solution, if that wins from here."""
    moves = [commands.parse(word, world.scenario) for word in (world.scenario.solution or "").split()]
    starts = [0, *(index + 1 for index, move in enumerate(moves) if move.takes_turn)]
    return _winning(world, moves[starts[world.turn] :]) if world.turn < len(starts) else None


def _without_waste(world: World, moves: list[Command]) -> list[Command]:
    """Commands that take no turn cost a search nothing, so it may have given some that it did not need."""
    for index in reversed([index for index, move in enumerate(moves) if not move.takes_turn]):
        moves = _winning(world, moves[:index] + moves[index + 1 :]) or moves
    return moves


def _winning(world: World, moves: list[Command]) -> list[Command] | None:
    """Those of the moves that do anything, if they win."""
    trial, done = world.copy(), list[Command]()
    for move in moves:
        with suppress(InputError):  # He may have made that put already.
            if not outcome_of(trial) and len(commands.perform(trial, move)):
                done.append(move)
    return done if outcome_of(trial) == "won" else None
