"""One run of a world, without a window."""

import itertools
from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.cli import report
from game.compiler import loader
from game.errors import blaming
from game.history.game import Game
from game.history.saved import Saved
from game.sim import commands
from game.sim.commands import Command
from game.sim.player import outcome_of
from game.sim.scenario import Scenario
from game.sim.start import begun
from game.sim.world import World
from game.solver import bots
from game.text.chronicle import Line, tell

_LINES_TOLD, _TURNS_TOLD = 8, 8


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    moves: Sequence[Command]
    turns: int
    compiled: Path | None
    source: str
    saved: Saved | None = None
    as_json: bool = False
    keeps_history: bool = False
    keeps_counts: bool = False
    bot: str | None = None


class Result(NamedTuple):
    seed: int
    text: str
    first_turn: int
    counts: NDArray[np.int64]
    board: tuple[NDArray[np.uint8], NDArray[np.uint8]]
    saved: Saved | None


def run(plan: Plan, seed: int, on_turn: Callable[[], object] = lambda: None) -> Result:
    with blaming(plan.source):
        world, game = _begin(plan, seed)
    do = game.do if game else partial(commands.perform, world)
    first_turn, counts, lines = world.turn, array("q", world.counts.tobytes()), deque[Line](maxlen=_LINES_TOLD)
    words = list[str]()
    for command in _script(plan, world):
        if outcome_of(world):
            break
        with blaming("--moves"):
            events = do(command)
        if plan.bot:
            words.append(command.word)
        if not plan.as_json and (plan.scenario.goal or first_turn + plan.turns - world.turn < _TURNS_TOLD):
            lines += tell(events, world.turn, world)
        if command.takes_turn:
            on_turn()
            if plan.keeps_counts:
                counts.frombytes(world.counts.tobytes())
    moves = " ".join(words) if plan.bot else None
    text = report.as_json(world, moves) if plan.as_json else report.as_text(world, lines, moves)
    table = np.array(counts, np.int64).reshape(-1, len(plan.scenario.species))
    board = world.grid.rows(world.kind), world.grid.rows(world.ground)
    return Result(seed, text, first_turn, table, board, Saved.of(game) if game and plan.keeps_history else None)


def _begin(plan: Plan, seed: int) -> tuple[World, Game | None]:
    engine = loader.load(plan.compiled)
    if plan.saved or plan.keeps_history:
        game = plan.saved.resume(engine) if plan.saved else Game.start(plan.scenario, seed, engine)
        return game.world, game if plan.keeps_history else None
    return begun(plan.scenario, seed, engine), None


def _script(plan: Plan, world: World) -> Iterator[Command]:
    """The moves, cut short at so many turns, or filled out by the bot or with waiting."""
    last = world.turn + plan.turns
    is_cut_short = plan.turns < sum(move.takes_turn for move in plan.moves)
    yield from itertools.takewhile(lambda _: not is_cut_short or world.turn < last, plan.moves)
    yield from itertools.takewhile(lambda _: world.turn < last, bots.moves_of(plan.bot or "waiting", world))
