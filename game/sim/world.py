"""A world: the arrays of its state, and the ways to change and read them."""

import hashlib
import zlib
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from game.sim import tables
from game.sim.engine import PLAIN, Engine
from game.sim.grid import Grid
from game.sim.scenario import Ability, Scenario
from game.sim.state import EMPTY, LONG_AGO, NOWHERE, WALL, Body, Event, Now, State, Tally, Work

Events = NDArray[np.void]
Column = NDArray[Any]
EVENT, BODY, NOW, TALLY, WORK = (np.dtype(layout) for layout in (Event, Body, Now, Tally, Work))
FIRST_LOG_LENGTH = 16_384
_SORTING_ROOM = 512


def new_events(count: int, **fields: Any) -> Events:
    events = np.zeros(count, EVENT)
    for name, values in fields.items():
        events[name] = values
    return events


class World:
    """It starts empty. `fold` applies events that have happened; `play` lets the rules decide a turn."""

    def __init__(self, scenario: Scenario, seed: int, engine: Engine = PLAIN) -> None:
        self.scenario, self.seed, self.engine = scenario, seed, engine
        self.grid = Grid(scenario.width, scenario.height, scenario.grid)
        self.traits = tables.traits_table(scenario.species, scenario.grounds)
        size = self.grid.size
        self.kind = np.full(size, WALL, np.uint8)
        self.kind[self.grid.cells()] = EMPTY
        self.ground = np.full(size, scenario.ground_named(scenario.ground), np.uint8)
        self.body, self.place = np.zeros(size, BODY), np.zeros(size, np.int32)
        self.tally = np.zeros(len(self.traits), TALLY)
        self.clock = np.zeros(1, NOW)
        self._work = np.zeros(1, WORK)
        self.trails = np.zeros(size * int(self.traits["trail"].max()), np.uint8)
        self.line = np.zeros(0, np.int32)
        self.now, self.work = Now.from_buffer(self.clock.data), Work.from_buffer(self._work.data)
        self.now.ability_began = LONG_AGO
        self._log = np.zeros(0, EVENT)
        self._states: dict[str, State] = {}
        self._make_room(FIRST_LOG_LENGTH)

    def fold(self, events: Events) -> None:
        self._make_room(len(events))
        self.engine.fold(self.state(), self.engine.expose(events))

    def play(self, direction: int = 0) -> Events:
        """Plays a turn, with the player stepping by that many cells. The events are valid until the next one."""
        self._make_room(len(self._log))
        self.engine.begin_turn(self.state(), direction)
        return self.finish_turn()

    def finish_turn(self) -> Events:
        while not self.engine.play_on(self.state()):
            self._make_room(2 * len(self._log))
        return self.last_events

    @property
    def last_events(self) -> Events:
        return self._log[: self.work.logged]

    @property
    def turn(self) -> int:
        return self.now.turn

    @property
    def counts(self) -> NDArray[np.int64]:
        """The head count of each species, in the scenario's order."""
        return self.tally["alive"][1:].copy()

    @property
    def living(self) -> NDArray[np.int32]:
        """The occupied cells, in the order of the line-up."""
        line = self.line[: self.now.lined_up]
        return np.compress(line != NOWHERE, line)

    def hash(self) -> str:
        now = self.clock.copy()
        now["lined_up"] = 0  # It counts the gaps that the dead leave, which are no part of the state.
        numbers = [
            self.seed,
            self.grid.width,
            self.grid.height,
            self.engine.digest_bodies(self.state()),
            zlib.crc32(self.ground.data),
            *now[0].item(),
            *(number for kind, row in enumerate(self.tally.tolist()) if any(row) for number in (kind, *row)),
        ]
        return hashlib.blake2b(np.array(numbers, "<i8").tobytes(), digest_size=8).hexdigest()

    def restore(self, now: Column, cells: Column, kinds: Column, bodies: Column, tally: Column, ground: Column) -> None:
        """Replaces the whole state at once, as folding the events that led to it would."""
        self.tally[:], self.ground[:] = tally, ground
        self.kind[self.kind != WALL] = EMPTY
        self.kind[cells] = kinds
        self.place[cells] = np.arange(len(cells))
        np.put(self.body, cells, bodies)
        self.line[: len(cells)] = cells
        self.clock[:] = now
        self.now.lined_up = len(cells)

    def become(self, twin: "World") -> None:
        """Takes on the organisms of a world of the same shape, and the point in the turn that it has reached."""
        self.kind[:], self.place[:] = twin.kind, twin.place
        self.line[: twin.now.lined_up] = twin.line[: twin.now.lined_up]
        for mine, theirs in ((self.body, twin.body), (self.clock, twin.clock), (self._work, twin._work)):
            mine.view(np.uint8)[:] = theirs.view(np.uint8)

    def state(self, engine: Engine | None = None) -> State:
        engine = engine or self.engine
        if engine.name not in self._states:
            scenario, grid, expose = self.scenario, self.grid, engine.expose
            self._states[engine.name] = State(
                now=expose(self.clock)[0],
                kind=expose(self.kind),
                ground=expose(self.ground),
                body=expose(self.body),
                line=expose(self.line),
                place=expose(self.place),
                tally=expose(self.tally),
                traits=expose(self.traits),
                relation=expose(tables.relation_table(scenario.species)),
                steps=expose(tables.steps_table(grid)),
                offsets=expose(tables.offsets_table(grid)),
                choices=expose(tables.choices_table(grid)),
                width=grid.width,
                height=grid.height,
                skew=grid.skew,
                sides=len(grid.directions),
                seed=self.seed,
                by_initiative=scenario.order == "initiative",
                ability=get_args(Ability).index(scenario.ability),
                work=expose(self._work)[0],
                log=expose(self._log),
                trails=expose(self.trails),
                spare=expose(np.empty(len(self.line) + _SORTING_ROOM, np.int32)),
            )
        return self._states[engine.name]

    def _make_room(self, events: int) -> None:
        """Lets the log hold that many events, and the line-up grow by as many births."""
        if events > len(self._log):
            self._log = _lengthened(self._log, events, self.work.logged)
            self._states.clear()
        needed = max(self.now.lined_up, self.grid.size) + events
        if needed > len(self.line):
            self.line = _lengthened(self.line, needed + needed // 2, len(self.line))
            self._states.clear()


def _lengthened(array: NDArray[Any], length: int, used: int) -> NDArray[Any]:
    longer = np.zeros(length, array.dtype)
    longer[:used] = array[:used]
    return longer
