"""A world: the arrays of its state, and the ways to change and read them."""

import hashlib
import threading
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.sim import tables
from game.sim.engine import PLAIN, Engine
from game.sim.reaction_table import ReactionTable
from game.sim.spec.amendment import amended, in_force
from game.sim.spec.scenario import Scenario
from game.sim.spec.verbs import STEP
from game.sim.state import parts
from game.sim.state.arrays import EMPTY, LONG_AGO, NOWHERE, WALL, Body, Death, Event, Now, State, Tally, Work
from game.sim.state.events import CHANGED
from game.sim.state.genes import NUMBERS
from game.sim.state.genome import Genome
from game.sim.state.parts import Column, Contents

Events = NDArray[np.void]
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

    clock: Column
    tally: Column
    ground: Column
    kind: Column
    body: Column
    place: Column
    mood: Column
    hands: Column
    cargo: Column
    goal_progress: Column
    vitals: Column
    loads: Column
    dives: Column
    rescue: Column
    genes: Column
    hand_genes: Column
    load_genes: Column

    def __init__(self, scenario: Scenario, seed: int, engine: Engine = PLAIN) -> None:
        self.origin, self.seed, self.engine = scenario, seed, engine  # `scenario` is the origin as changed in play.
        self.grid = scenario.layout
        # Each `set:` that was ever given, on any branch. Its event holds its number here.
        self.amendments: list[str] = []
        self._work = np.zeros(1, WORK)
        self.work, self.line, self._log = Work.from_buffer(self._work.data), np.zeros(0, np.int32), np.zeros(0, EVENT)
        self._other_log, self._is_log_lent, self._spare = self._log, False, self.line
        self._lay_out(scenario)
        self.make_room(FIRST_LOG_LENGTH)

    def _lay_out(self, scenario: Scenario) -> None:
        """An empty board, with the arrays and tables that those rules need."""
        self.scenario, self.genome = scenario, Genome.of(scenario)
        self.parts, self._season_tables = parts.used_by(scenario), tables.SeasonTables.of(scenario)
        self._reactions = ReactionTable.of(scenario, map(self._season_tables.traits, self._season_tables.pages))
        self._page = self._season_tables.pages[0].copy()
        self.traits = self._season_tables.traits(self._page)
        self.memory, self._arrays = parts.allocate(scenario, self.grid)
        vars(self).update(self._arrays)
        self.kind[:], self.ground[:] = WALL, scenario.ground_named(scenario.ground)
        self.kind[self.grid.cells()] = EMPTY
        trails = max(int(self._season_tables.traits(page)["trail"].max()) for page in self._season_tables.pages)
        self.trails = np.zeros(self.grid.size * trails, np.uint8)
        self.now, self.work.season = Now.from_buffer(self.clock.data), 0
        self.now.ability_began = LONG_AGO
        self._states: dict[tuple[str, int], State] = {}
        self._scratches: dict[int, World] = {}  # by thread

    def fold(self, events: Events) -> None:
        start = 0
        for index in np.flatnonzero(events["what"] == CHANGED).tolist() if self.amendments else ():
            self._fold(events[start:index])
            self.amend(in_force(self.scenario.changes, self.amendment_in(events[index])))
            start = index
        self._fold(events[start:])

    def _fold(self, events: Events) -> None:
        self._make_room_in_line(len(events))
        self.engine.fold(self.state(), self.engine.expose(events))

    def amendment_in(self, event: Any) -> str:
        return self.amendments[int(event["strength"]) << 16 | int(event["against"])]

    def amend(self, changes: tuple[str, ...]) -> None:
        """Puts those changes in force, and no others. The living keep all that is their own."""
        if changes == self.scenario.changes:
            return
        scenario, cells, before = amended(self.origin, changes), self.living, self.genome
        contents = self.contents(cells)
        self._lay_out(scenario)
        held = contents["hands"]["kind"] if "hands" in contents else np.zeros(len(self.hands), np.int32)
        borne = contents["loads"]["kind"] if "loads" in contents else np.zeros(len(cells), np.int32)
        for name, kinds in (("genes", contents["kind"]), ("hand_genes", held), ("load_genes", borne)):
            if len(array := self._arrays[name]):
                rows = contents.get(name, np.zeros((len(kinds), NUMBERS * len(before.varied)), np.int32))
                contents[name] = self.genome.carry_over(rows, kinds, before).view(array.dtype).ravel()
        self.restore(cells, self.contents(cells) | contents)

    def play(self, verb: int = STEP, subject: int = 0) -> Events:
        """Plays a turn, in which the player does that. The events are valid until the next one."""
        if self._is_log_lent:
            self._log, self._other_log, self._is_log_lent = self._other_log, self._log, False
        # Room costs nothing until it is written to, while growing a log in steps touches all of it twice.
        self.make_room(max(len(self._log), len(self._other_log), 2 * self.grid.size))
        self.engine.begin_turn(self.state(), verb, subject)
        return self.finish_turn()

    def lend_log(self) -> None:
        """Keeps the last turn's events valid for one turn more."""
        self._is_log_lent = True

    def finish_turn(self) -> Events:
        while not self.engine.play_on(self.state()):
            self.make_room(2 * len(self._log))
        return self.last_events

    @property
    def last_events(self) -> Events:
        return self._log[: self.work.logged]

    @property
    def later_parts(self) -> list[parts.Part]:
        return self.parts[len(parts.FIRST_PARTS) :]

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
            *(zlib.crc32(self._content(part).tobytes()) for part in self.later_parts if part.name != "genes"),
            *(zlib.crc32(change.encode()) for change in self.scenario.changes),
        ]
        return hashlib.blake2b(np.array(numbers, "<i8").tobytes(), digest_size=8).hexdigest()

    def contents(self, cells: Column | None = None) -> Contents:
        """The state, or as much of it as concerns the organisms in those cells."""
        cells = self.living if cells is None else cells
        return {part.name: self._content(part, cells) for part in self.parts}

    def _content(self, part: parts.Part, cells: Column | None = None) -> Column:
        array = self._arrays[part.name]
        if part.per == "organism":
            array = array.take(cells := self.living if cells is None else cells)
        owners = {"genes": self.kind, "hand_genes": self.hands["kind"], "load_genes": self.loads["kind"]}
        if part.name in owners:  # Rows that mean nothing are left blank.
            kinds, array = owners[part.name][cells] if part.per == "organism" else owners[part.name], array.copy()
            array["numbers"][self.genome.has_genes.take(kinds) == 0] = 0
        return array

    def restore(self, cells: Column, contents: Contents) -> None:
        """Replaces the whole state at once, as folding the events that led to it would."""
        self.kind *= self.kind == WALL
        places = cells.astype(np.intp, copy=False)
        for part in self.parts:
            if part.outlasts_its_owner:
                self._arrays[part.name].view(np.int32)[:] = 0
            if part.per == "organism":
                whole = f"V{part.dtype.itemsize}"  # or NumPy would copy a record field by field
                self._arrays[part.name].view(whole)[places] = (
                    contents[part.name].astype(part.dtype, copy=False).view(whole)
                )
            else:
                self._arrays[part.name][:] = contents[part.name]
        self.place[places], self.line[: len(cells)] = np.arange(len(cells), dtype=np.int32), cells
        self.now.lined_up = len(cells)
        self._catch_up_with_the_season()

    def save(self) -> NDArray[np.int32]:
        """A flat copy of the state, which any world of the same scenario can `load`."""
        return np.concatenate((self.memory, self.line[: self.now.lined_up]))

    def load(self, copy: NDArray[np.int32]) -> None:
        size = len(self.memory)
        self.memory[:] = copy[:size]
        self.make_room(0)
        self.line[: len(copy) - size] = copy[size:]
        self._catch_up_with_the_season()

    def _catch_up_with_the_season(self) -> None:
        if season := self.scenario.season_on(self.turn):
            self.work.season = self.scenario.seasons.index(season)
            self._page[:] = self._season_tables.pages[self.work.season]

    def __deepcopy__(self, _: object) -> "World":
        return self.copy()

    def copy(self) -> "World":
        twin = World(self.scenario, self.seed, self.engine)
        twin.origin, twin.amendments = self.origin, self.amendments
        twin.load(self.save())
        return twin

    def scratch(self) -> "World":
        """A copy that holds only until this thread next asks for one, which spares making its tables again."""
        twin = self._scratches.get(threading.get_ident())
        if twin and twin.scenario is self.scenario:
            twin.engine = self.engine
            twin.load(self.save())
        else:
            twin = self._scratches[threading.get_ident()] = self.copy()
        return twin

    def state(self, engine: Engine | None = None) -> State:
        """As that engine takes it. Only the plain one's can be read from Python."""
        engine = engine or self.engine
        if (key := (engine.name, id(self._log))) not in self._states:
            self._states[key] = self.state_with_seed(self.seed, engine)
        return self._states[key]

    def state_with_seed(self, seed: int, engine: Engine | None = None) -> State:
        """The same world, on other dice. It holds until the world next makes room."""
        engine = engine or self.engine
        scenario, grid, expose = self.scenario, self.grid, engine.expose
        clauses, members = tables.goal_tables(scenario, grid)
        flat = {part.name: self._arrays[part.name].view(np.int32) for part in parts.GENE_PARTS}
        fields = State(
            **{name: expose(array) for name, array in (self._arrays | flat).items() if name != "clock"},
            now=expose(self.clock)[0],
            line=expose(self.line),
            traits=expose(self.traits),
            relation=expose(self._season_tables.relations(self._page)),
            tables=expose(self._page),
            season_tables=expose(self._season_tables.pages.ravel()),
            season_ends=expose(np.cumsum([season.turns for season in scenario.seasons], dtype=np.int64)),
            varied=expose(self.genome.varied),
            has_genes=expose(self.genome.has_genes),
            genome=expose(self.genome.table.ravel()),
            prices=expose(self.genome.prices.ravel()),
            power=expose(tables.power_table(scenario))[0],
            clauses=expose(clauses),
            members=expose(members),
            cues=expose(tables.cues_table(scenario)),
            steps=expose(tables.steps_table(grid)),
            offsets=expose(tables.offsets_table(grid)),
            choices=expose(tables.choices_table(grid)),
            width=grid.width,
            height=grid.height,
            skew=grid.skew,
            sides=len(grid.directions),
            seed=seed,
            by_initiative=scenario.order == "initiative",
            memory=expose(self.memory),
            owned=expose(parts.owned_words(self.parts, self.memory, self._arrays)),
            most_events=tables.most_events_in_a_step(scenario),
            reactions=expose(self._reactions.rows),
            reaction_whom=expose(self._reactions.whom),
            sinks=expose(tables.sinks_table(scenario, grid)),
            sea=scenario.ground_named(scenario.flood.sea) if scenario.flood else 0,
            is_certain=scenario.certain,
            leaves_remains=any(one.leaves for one in scenario.variants),
            has_aftermath=bool(scenario.flood or len(self.loads) or scenario.reactions),
            deaths=expose(np.zeros(tables.most_deaths_in_a_step(scenario), np.dtype(Death))),
            boat=grid.cell(*scenario.boat) if scenario.boat else NOWHERE,
            work=expose(self._work)[0],
            log=expose(self._log),
            trails=expose(self.trails),
            spare=expose(self._spare),
        )
        bundled: State = engine.bundle(fields)
        return bundled

    def make_room(self, events: int) -> None:
        """Lets the log hold that many events, and the line-up grow by as many births."""
        if events > len(self._log):
            self._log = _lengthened(self._log, events, min(self.work.logged, len(self._log)))
            self._states.clear()
        self._make_room_in_line(events)

    def _make_room_in_line(self, births: int) -> None:
        needed = max(self.now.lined_up, self.grid.size) + births
        if needed > len(self.line):
            self.line = _lengthened(self.line, needed + needed // 2, len(self.line))
            self._spare = np.empty(len(self.line) + _SORTING_ROOM, np.int32)
            self._states.clear()


def _lengthened(array: NDArray[Any], length: int, used: int) -> NDArray[Any]:
    longer = np.zeros(length, array.dtype)
    longer[:used] = array[:used]
    return longer
