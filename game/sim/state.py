"""The world as the rules see it: flat arrays of small records.

The memory belongs to NumPy. Plain Python reaches it through ctypes and Numba reaches it directly, so `body.born`
means the same in both, and the engine can change between two turns with nothing to convert.
"""

import ctypes
from typing import Annotated, Final, NamedTuple, Protocol, TypeVar, get_type_hints

u8 = Annotated[int, ctypes.c_uint8]
u16 = Annotated[int, ctypes.c_uint16]
i32 = Annotated[int, ctypes.c_int32]
i64 = Annotated[int, ctypes.c_int64]
Item = TypeVar("Item")
Record = TypeVar("Record", bound=ctypes.Structure)

EMPTY: Final = 0
WALL: Final = 255
KINDS: Final = 256
NOWHERE: Final = 0
LONG_AGO: Final = -2_000_000
MAX_STRENGTH: Final = 65_535

# What the content of a cell can be to a species. `State.relation` has a row of yeses and noes for each, by kind.
RELATIONS: Final = 10
ANY, FREE, OPEN, LIVING, KIN, HUNTED, FOOD, THREAT, POISON, BURNABLE = range(RELATIONS)

POTION, SHIELD, IMMORTALITY, SPEED, PURGE = range(5)


def record(layout: type[Record]) -> type[Record]:
    hints = get_type_hints(layout, include_extras=True)
    layout._fields_ = [(name, hints[name].__metadata__[0]) for name in layout.__annotations__]
    return layout


class Array(Protocol[Item]):
    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, value: Item, /) -> None: ...
    def __len__(self) -> int: ...


def prefetch(array: Array[Item], index: int) -> None:
    """A hint that an item will soon be read, which only compiled code can take. Any index is harmless."""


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
class Work(ctypes.Structure):
    """Where the present turn has got to. It is no part of the world's state."""

    dice: i64
    stream: i64
    direction: i64
    step: i64
    actors: i64
    seeds: i64
    logged: i64


@record
class Traits(ctypes.Structure):
    """A species, in numbers. Chances are out of 2**32."""

    move_chance: i64
    escape_chance: i64
    spread_chance: i64
    flee_chance: i64
    sprout_chance: i64
    breed_step: i64
    habitat: i32  # a bit for each ground, or 0 for anywhere
    starve_after: i32
    breed_every: i32
    hungry_after: i32
    matures_at: i32
    litter_pause: i32
    lifespan: i32
    strength: u16
    shell: u16
    boost: u16
    crowd_limit: u16
    wander: u8  # the relation that it wants of a cell
    cautious: u8
    animal: u8
    played: u8
    moves: u8
    hunts: u8
    has_diet: u8
    has_instincts: u8
    poisonous: u8
    burns: u8
    herds: u8
    initiative: u8
    reach: u8
    sight: u8
    spread_tries: u8
    trail: u8  # which trail it tracks, counted from 1


@record
class Offset(ctypes.Structure):
    """The way from any cell to one near it: in memory, in rows and steps, and in eighths of a cell as drawn."""

    cells: i32
    rows: i32
    steps: i32
    x: i32
    y: i32


class State(NamedTuple):
    # The world, which only `apply` writes.
    now: Now
    kind: Array[int]
    ground: Array[int]
    body: Array[Body]
    line: Array[int]  # the cell at each place in the line-up
    place: Array[int]  # and the other way round
    tally: Array[Tally]
    # Fixed for the whole game.
    traits: Array[Traits]
    relation: Array[int]
    steps: Array[int]
    offsets: Array[Offset]
    choices: Array[int]
    width: int
    height: int
    skew: int
    sides: int
    seed: int
    by_initiative: bool
    ability: int
    # Working space, made beforehand so that the rules allocate nothing.
    work: Work
    log: Array[Event]
    trails: Array[int]
    spare: Array[int]
