"""What can happen in a voyage, between the turns of its islands and of Home. Files hold these, so add and never alter.

Each says all that came of it, so that folding them needs no rules, no dice and no mods.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.content.voyage_files import STOPS, Settler, Tier
from game.sim.spec.scenario import HOLD_PLACES, Seed

Table = dict[str, Any]
Number = Annotated[int, Meta(ge=0, le=1_000_000)]
Counts = dict[str, Number]  # by species
Hold = Annotated[tuple[str, ...], Meta(max_length=HOLD_PLACES)]
Moment = Annotated[float, Meta(ge=0, le=32e9)]
Ending = Literal["done", "undone", "died", "missed"]  # The last is the tide.
Phase = Literal["chart", "island", "settling", "boon", "reckoning", "won", "lost"]
Reason = Literal["arrived", "web", "wrecked", "hopeless"]
Trouble = Literal["", "alone", "no food", "starved", "eaten", "dwindled", "uneaten"]


class Terms(Struct, frozen=True, kw_only=True):
    """All that another player needs to sail the same voyage."""

    seed: Seed
    tier: Annotated[int, Meta(ge=1)] = 1
    kit: str = ""  # none for the first
    charter: str = ""  # none for a land by lot
    is_relaxed: bool = False
    is_daily: bool = False


class Port(Struct, frozen=True, kw_only=True):
    """An island on the chart. That fixes who lives there, and not how it is laid out."""

    task: str
    name: str
    level: Number
    seed: Seed
    ground: str  # that it is drawn in
    cast: Counts  # that can be saved
    perils: tuple[str, ...] = ()  # the troubles, and the creatures that the boat would not take
    weather: str = ""  # none for fair
    is_paid: bool = False  # The task has a tide, and the cast is what it pays.
    exits: tuple[Number, ...] = ()  # the rows of the next stop that it leads to


class Stores(Struct, frozen=True, kw_only=True):
    """What the boat carries from one island to the next."""

    aboard: Counts = {}
    hold: Hold = ()
    charges: Number = 0
    rewinds: Number = 0
    hearts: Number = 0  # where they must last the run


class Result(Struct, frozen=True, kw_only=True):
    """What came of an island."""

    ending: Ending
    turns: Number
    hash: str
    saved: Counts = {}
    lost: Counts = {}
    has_bonus: bool = False


class Visit(Struct, frozen=True, kw_only=True):
    """An island that has been landed on."""

    row: Number
    task: str
    name: str
    hint: str = ""
    weather: str = ""
    cast: Counts = {}
    reward: Counts = {}
    solution: str = ""
    best: Counts | None = None  # the most that the solver saved
    result: Result | None = None


class _Event(Struct, frozen=True, kw_only=True, tag_field="event", tag=True):
    pass


class Began(_Event, frozen=True):
    terms: Terms
    at: Moment
    ability: str
    stores: Stores
    boons: dict[str, Table]


class CarriedOver(_Event, frozen=True):
    """From a file of format 1, which kept no events."""

    visits: Annotated[tuple[Visit, ...], Meta(max_length=STOPS)]
    boons_offered: dict[str, Table]
    phase: Phase


class Charted(_Event, frozen=True):
    """The voyage takes its rules from the mods, and keeps them."""

    chart: tuple[tuple[Port, ...], ...]  # by stop, and then by row
    tier: Tier
    settlers: dict[str, Settler]
    land: str  # Home's name
    counts: Counts  # of what lives there already


class ToolChosen(_Event, frozen=True):
    species: str


class Landed(_Event, frozen=True):
    visit: Visit
    stores: Stores


class Rewound(_Event, frozen=True):
    pass


class Left(_Event, frozen=True):
    result: Result
    stores: Stores
    credit: Number  # towards boons


class SetDown(_Event, frozen=True):
    species: str
    cells: tuple[Number, ...]


class SeasonPassed(_Event, frozen=True):
    born: tuple[str, ...]  # the species that had young
    rescued: dict[int, Number]  # the cells of those set down who still live, and the stop that each came from
    counts: Counts
    aboard: Counts


class BoonsOffered(_Event, frozen=True):
    price: Number
    boons: dict[str, Table]


class BoonTaken(_Event, frozen=True):
    boon: str


class StormPassed(_Event, frozen=True):
    taken: Counts
    counts: Counts
    made_good: Counts = {}  # of those taken, from the boat


class RoundedUp(_Event, frozen=True):
    """All of a species leave Home, and wait aboard."""

    species: str
    cells: tuple[Number, ...]


class Failing(Struct, frozen=True):
    """Why a species at Home did not thrive. With no trouble, it had yet to breed."""

    trouble: Trouble
    food: str
    culprit: str


class Ended(_Event, frozen=True):
    is_won: bool
    reason: Reason
    thriving: tuple[str, ...] = ()
    failing: dict[str, Failing] = {}  # by the forecast. One that had luck is also thriving.
    points: Counts = {}  # of each species that was at Home, which are 0 unless it outlived the epilogue
    counts: Counts = {}
    epilogue_from: Number = 0  # Home's turn


Event = (
    Began
    | CarriedOver
    | Charted
    | ToolChosen
    | Landed
    | Rewound
    | Left
    | SetDown
    | RoundedUp
    | SeasonPassed
    | BoonsOffered
    | BoonTaken
    | StormPassed
    | Ended
)
