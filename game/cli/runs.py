"""One run of a world, without a window."""

from array import array
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.cli import report
from game.cli.experiments import Varied, title_of
from game.compiler import loader
from game.errors import blaming
from game.history.game import Game
from game.history.saved import Saved
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.commands import Command
from game.sim.spec.scenario import Scenario
from game.sim.start import begun
from game.sim.world import World
from game.solver import bots
from game.text.chronicle import Line, tell

_LINES_TOLD, _TURNS_TOLD = 8, 8
Rows = tuple[NDArray[np.uint8], NDArray[np.uint8]]  # the kinds and the ground


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    moves: Sequence[Command]
    turns: int
    source: str
    saved: Saved | None = None
    as_json: bool = False
    keeps_history: bool = False
    keeps_counts: bool = False
    bot: str | None = None
    compiled: Path | None = None
    due: Mapping[int, Sequence[Command]] = field(default_factory=dict)  # those of --on, by turn
    varied: Varied = field(default_factory=dict)
    filmed_seed: int | None = None
    most_frames: int = 0

    @property
    def first_turn(self) -> int:
        return self.saved.header.turn if self.saved else 0


class Result(NamedTuple):
    seed: int
    text: str
    first_turn: int
    counts: NDArray[np.int64]
    board: Rows
    saved: Saved | None
    population: dict[str, int]
    frames: dict[int, Rows]  # by turn


def run(plan: Plan, seed: int, on_turn: Callable[[], object] = lambda: None) -> Result:
    with blaming(plan.source):
        world, game = _begin(plan, seed)
    do = game.do if game else partial(commands.perform, world)
    first_turn, counts, lines = world.turn, array("q", world.counts.tobytes()), deque[Line](maxlen=_LINES_TOLD)
    words, reel = list[str](), _Reel(world, plan.most_frames) if seed == plan.filmed_seed else None
    for option, command in _script(plan, world):
        if outcome_of(world):
            break
        if reel and command.takes_turn:
            reel.shoot()
        with blaming(option):
            events = do(command)
        if plan.bot and option == "--moves":
            words.append(command.word)
        if not plan.as_json and (plan.scenario.goal or first_turn + plan.turns - world.turn < _TURNS_TOLD):
            lines += tell(events, world.turn, world)
        if command.takes_turn:
            on_turn()
            if plan.keeps_counts:
                counts.frombytes(world.counts.tobytes())
    moves = " ".join(words) if plan.bot else None
    if plan.as_json:
        text = report.as_json(world, moves, plan.varied)
    else:
        text = report.as_text(world, lines, moves, title_of(plan.varied))
    table = np.array(counts, np.int64).reshape(-1, len(plan.scenario.species))
    saved, frames = Saved.of(game) if game and plan.keeps_history else None, reel.finish() if reel else {}
    return Result(seed, text, first_turn, table, _rows(world), saved, report.tallies(world, "alive"), frames)


def _rows(world: World) -> Rows:
    return world.grid.rows(world.kind), world.grid.rows(world.ground)


class _Reel:
    """Evenly spaced boards of a run whose length is not known: whenever it is full, every other one goes."""

    def __init__(self, world: World, most: int) -> None:
        self._world, self._most, self._first, self._stride = world, most, world.turn, 1
        self._frames: dict[int, Rows] = {}

    def shoot(self) -> None:
        if (self._world.turn - self._first) % self._stride == 0:
            self._frames[self._world.turn] = _rows(self._world)
        if len(self._frames) >= self._most:
            self._frames, self._stride = dict(list(self._frames.items())[::2]), 2 * self._stride

    def finish(self) -> dict[int, Rows]:
        return self._frames | {self._world.turn: _rows(self._world)}


def _begin(plan: Plan, seed: int) -> tuple[World, Game | None]:
    engine = loader.load(plan.compiled)
    if plan.saved or plan.keeps_history:
        game = plan.saved.resume(engine) if plan.saved else Game.start(plan.scenario, seed, engine)
        return game.world, game if plan.keeps_history else None
    return begun(plan.scenario, seed, engine), None


def _script(plan: Plan, world: World) -> Iterator[tuple[str, Command]]:
    """The moves, cut short at so many turns, or filled out by the bot or with waiting. Each has its option."""
    last, due, moves = world.turn + plan.turns, dict(plan.due), deque(plan.moves)
    is_cut_short = plan.turns < sum(move.takes_turn for move in plan.moves)
    scenario, bot = None, iter(list[Command]())
    while True:
        for command in due.pop(world.turn, ()):
            yield "--on", command
        if moves and (world.turn < last or not is_cut_short):
            yield "--moves", moves.popleft()
            continue
        if scenario is not world.scenario:  # A bot plans under the rules that it began with.
            scenario, bot = world.scenario, bots.moves_of(plan.bot or "waiting", world)
        if world.turn >= last or not (move := next(bot, None)):
            return
        yield "--moves", move
