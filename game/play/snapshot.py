"""A snapshot: all that the screen knows of a game at one moment. It never changes, so drawing needs no locks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.history.branches import Fork, Label
from game.history.mode import Mode
from game.history.series import Notes
from game.sim.asking.player import Aim, GoalStanding, Outcome, Player, has_died
from game.sim.asking.portrait import Intents
from game.sim.asking.rescue import RescueStanding
from game.sim.spec.grid import Grid
from game.sim.spec.scenario import Scenario
from game.sim.state.arrays import NOWHERE, WALL, Now
from game.sim.world import Events, World
from game.text.chronicle import Line

# For each kind and trait that varies: its members' cells, and their values.
Inherited = dict[tuple[int, str], tuple[NDArray[np.intp], NDArray[np.float64]]]


@dataclass(frozen=True, eq=False)
class Board:
    scenario: Scenario
    grid: Grid
    kinds: NDArray[np.uint8]
    ground: NDArray[np.uint8]

    @classmethod
    def of(cls, world: World) -> "Board":
        return cls(world.scenario, world.grid, world.kind.copy(), world.ground.copy())

    @classmethod
    def from_rows(cls, scenario: Scenario, kinds: NDArray[np.uint8], ground: NDArray[np.uint8]) -> "Board":
        grid = Grid(kinds.shape[1], kinds.shape[0], scenario.grid)
        board = cls(scenario, grid, np.full(grid.size, WALL, np.uint8), np.zeros(grid.size, np.uint8))
        board.kinds[grid.cells()], board.ground[grid.cells()] = kinds, ground
        return board


@dataclass(frozen=True, eq=False)
class Snapshot:
    board: Board
    seed: int
    mode: Mode
    now: Now
    player: Player | None
    aims: list[Aim]
    standing: GoalStanding
    is_bonus_lost: bool
    intents: Intents  # of those in view
    outcome: Outcome | None
    tally: NDArray[np.void]
    events: Events  # those in view that led to it, or none after a jump
    lines: tuple[Line, ...]
    position: int
    counts: NDArray[np.int32]  # a row for each position
    kept: NDArray[np.bool_]
    notes: Notes
    line: Label
    forks: tuple[Fork, ...]
    inherited: Inherited
    followed: int  # the cell of an organism that the player chose to follow
    is_new: bool  # just played, rather than revisited
    rescue: RescueStanding | None = None  # in a world with a flood
    is_among_strokes: bool = False  # A step through time may end between two positions.
    ends_in_edits: bool = False  # The last position is no turn.

    @property
    def scenario(self) -> Scenario:
        return self.board.scenario

    @property
    def last(self) -> int:
        return len(self.counts) - 1

    @property
    def last_turn(self) -> int:
        return self.last - 1 if self.ends_in_edits else self.last

    @property
    def is_past(self) -> bool:
        return self.position < self.last

    @property
    def is_empty(self) -> bool:
        return not self.tally["alive"].any()

    def stock_left(self, name: str) -> int:
        return self.scenario.stock[name] - int(self.tally["placed"][self.scenario.kind_named(name)])

    @property
    def died_at(self) -> int:
        """The cell in which the player died, if he did so in this very turn."""
        if not has_died(self.now) or self.now.died_on != self.now.turn:
            return NOWHERE
        return next((line.cell for line in reversed(self.lines) if line.personal), NOWHERE)

    @property
    def ending(self) -> str | None:
        """Why play should stop here, if it should."""
        if self.outcome:
            return self.outcome
        if self.is_empty:
            return "empty"
        return "died" if has_died(self.now) else None
