"""The world as the rules see it: flat arrays of small records.

The memory belongs to NumPy. Plain Python reaches it through ctypes and Numba reaches it directly, so `body.born`
means the same in both, and the engine can change between two turns with nothing to convert.
"""

import ctypes
from typing import Final, NamedTuple, Protocol, TypeVar

from game.sim.state.layout import i32, i64, record, u8, u16
from game.sim.state.table_rows import ClauseRow, Cue, Gene, Offset, OwnedWord, Power, ReactionRow, Traits

EMPTY: Final = 0
WALL: Final = 255
KINDS: Final = 256
NOWHERE: Final = 0
LONG_AGO: Final = -2_000_000
MAX_STRENGTH: Final = 65_535

# How a goal stands.
UNDECIDED, MET, BROKEN = range(3)

# What the content of a cell can be to a species. `State.relation` has a row of yeses and noes for each, by kind.
RELATIONS: Final = 14
ANY, FREE, OPEN, LIVING, KIN, HUNTED, FOOD, THREAT, POISON, BURNABLE, FUEL, LEADER, LURE, DEPOT = range(RELATIONS)


Item = TypeVar("Item")


class Array(Protocol[Item]):
    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, value: Item, /) -> None: ...
    def __len__(self) -> int: ...


def prefetch(array: Array[Item], index: int) -> None:
    """A hint that an item will soon be read, which only compiled code can take. Any index is harmless."""


def no_such_case(number: int) -> None:
    """Ends a chain of cases. Compiled code cannot raise and goes on, so tests walk each list on the plain engine."""
    raise NotImplementedError(f"no rule has a case for {number}")


@record
class Body(ctypes.Structure):
    """The organism in a cell. Times are the turns when things happened, so nothing needs ticking."""

    born: i32
    fed: i32
    bred: i32
    strength: i32


@record
class Event(ctypes.Structure):
    """`who`, at `at` with `strength`, did something to `whom`, at `to` with strength `against`."""

    at: i32
    to: i32
    what: u8
    why: u8
    who: u8
    whom: u8
    strength: u16
    against: u16


@record
class Tally(ctypes.Structure):
    alive: i64
    born: i64
    died: i64
    placed: i64


@record
class Now(ctypes.Structure):
    """The part of the state that belongs to no cell: the clock, and the player's story so far."""

    turn: i64
    lined_up: i64
    player: i64
    ability_began: i64
    meals: i64
    fights: i64
    edits: i64
    died_on: i64
    died_of: i64
    killer: i64
    killer_strength: i64
    last_strength: i64


@record
class Mood(ctypes.Structure):
    """What an organism is about, in a world where any can rest or pounce."""

    rests_until: i32
    aim: i32  # the step along which it will pounce


@record
class Load(ctypes.Structure):
    """One that is carried, by the player or by another. The times are spans and not moments, so they stand still."""

    kind: i32
    age: i32
    unfed: i32
    unbred: i32
    strength: i32
    rest: i32


@record
class Cargo(ctypes.Structure):
    """How many of a species have left the board, or come onto it, by hand."""

    delivered: i32
    stowed: i32  # less those taken from the hold
    spent: i32  # of the settlers


@record
class Dive(ctypes.Structure):
    """The cell that a flier has marked, and the turn on which it will come down."""

    cell: i32
    on: i32


@record
class Vitals(ctypes.Structure):
    hearts_lost: i32


@record
class Rescue(ctypes.Structure):
    """How a species is faring on a sinking island."""

    lost: i32
    calls_until: i32  # One has gone aboard, and its herd makes for the boat until this turn.


@record
class Death(ctypes.Structure):
    """One that has died and has yet to react. Its cell may hold its killer by then."""

    event: i32  # in the log
    age: i32
    was_carrying: i32


@record
class GoalProgress(ctypes.Structure):
    """How far the player has got, where the board alone does not tell."""

    stage: i32
    has_failed: i32
    bonus: i32  # UNDECIDED, MET or BROKEN
    has_sailed: i32
    charges_used: i32


@record
class Work(ctypes.Structure):
    """Where the present turn has got to. It is no part of the world's state."""

    dice: i64
    stream: i64
    verb: i64
    subject: i64  # of the verb: a step, or a kind
    season: i64  # whose traits are in force
    step: i64
    actors: i64
    seeds: i64
    logged: i64
    tie_breaker: i64  # It masks the rolls that choose among equals, and is 0 in a world that is certain.
    acting: i64  # the place in the line-up that the turn has reached
    deaths: i64  # in `State.deaths`
    ferry: i64  # its cell


class State(NamedTuple):
    # The world, which only `apply` writes.
    now: Now
    kind: Array[int]
    ground: Array[int]
    body: Array[Body]
    line: Array[int]  # the cell at each place in the line-up
    place: Array[int]  # and the other way round
    tally: Array[Tally]
    # More of it, each empty in a world that has no use for it.
    mood: Array[Mood]
    hands: Array[Load]
    cargo: Array[Cargo]
    goal_progress: Array[GoalProgress]
    vitals: Array[Vitals]
    loads: Array[Load]
    dives: Array[Dive]
    rescue: Array[Rescue]
    genes: Array[int]
    hand_genes: Array[int]  # of those that he carries
    load_genes: Array[int]  # and of those that others do
    memory: Array[int]  # all of the above but `line`, as one block of words
    owned: Array[OwnedWord]
    # The species in the present season. `tables` is the same memory, and takes each page of `season_tables` in turn.
    traits: Array[Traits]
    relation: Array[int]
    tables: Array[int]
    # Fixed until a trait is changed in play.
    season_tables: Array[int]
    season_ends: Array[int]
    varied: Array[int]  # the trait in each slot of the genes
    has_genes: Array[int]  # by kind; the rows of all others are never written, and mean nothing
    genome: Array[Gene]
    prices: Array[int]
    power: Power
    clauses: Array[ClauseRow]
    members: Array[int]
    cues: Array[Cue]
    reactions: Array[ReactionRow]
    reaction_whom: Array[int]  # a row for each reaction, of the kinds that it fits
    sinks: Array[int]  # the turn on which each cell goes under; empty with no flood
    sea: int  # a ground
    steps: Array[int]
    offsets: Array[Offset]
    choices: Array[int]
    width: int
    height: int
    skew: int
    sides: int
    seed: int
    by_initiative: bool
    is_certain: bool
    leaves_remains: bool
    has_aftermath: bool  # It has reactions, loads or a flood, which one test spares all other worlds.
    most_events: int  # that one step of a turn can log
    boat: int
    # Working space, made beforehand so that the rules allocate nothing.
    work: Work
    log: Array[Event]
    trails: Array[int]
    spare: Array[int]
    deaths: Array[Death]
