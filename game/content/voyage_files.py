"""The files that make a voyage: `tasks/ID.toml`, `weathers/ID.toml`, `voyage.toml` and `islands.json`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.sim.spec.scenario import HOLD_PLACES, Seed
from game.sim.spec.species import Colour, Name, Text

STOPS = 6  # before the storm
POOL_FILE = "islands.json"
Pool = dict[str, list[tuple[Seed, str]]]  # seeds and their winning moves, by task and level
# Mods add to each of these, unless one `replaces` it.
Part = Literal["tasks", "weathers", "boons", "kits", "charters", "settlers", "tips", "regions"]
_Few = Annotated[int, Meta(ge=0, le=99)]
_Stop = Annotated[int, Meta(ge=1, le=6)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Span = tuple[_Few, _Few]


class Feature(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One step of furnishing an island. It chooses cells, and puts a species, a ground or the flag on them."""

    put: tuple[str, ...] = ()  # any of these
    ground: str = ""
    flag: bool = False
    count: _Few = 1
    more: Annotated[float, Meta(ge=0, le=9)] = 0  # for each level of difficulty
    x: _Span = (0, 99)
    y: _Span = (0, 99)
    on: tuple[str, ...] = ()
    near: str = ""  # a species, or "animals", "boat", "flag", "gap" or "end"
    within: _Span = (1, 2)
    apart: _Few = 0
    wall: bool = False  # a line from coast to coast, with `count` gaps
    trail: bool = False  # a winding line from each `near` to the column `x` starts at, where it has its "end"
    height: _Span = (0, 99)  # on a sinking island, from the first cell to go under to the top
    floods: _Few = 0  # the turn on which the ground is first laid; it advances a column every `count` turns


class Weather(Struct, frozen=True, kw_only=True):
    """A twist to one sinking island, whatever its task."""

    id: str
    name: Name
    description: Text = ""
    icon: str = "storm"
    species: dict[str, dict[str, Any]] = {}  # changes of traits, as a boon's
    features: list[Feature] = []  # after the task's
    turns: Annotated[int, Meta(ge=6, le=27)] | None = None  # in place of the task's
    needs: tuple[str, ...] = ()  # It is only for an island that has two animals of these species.
    from_stop: _Stop = 1
    tint: Colour | None = None
    falling: Literal["leaves", "snow"] | None = None


class Kit(Struct, frozen=True, kw_only=True):
    name: Name
    description: Text = ""
    ability: str
    charges: _Few = 3
    hold: Annotated[tuple[str, ...], Meta(max_length=HOLD_PLACES)] = ()
    boons: tuple[str, ...] = ()
    wins: _Few = 0  # that open it


class Charter(Struct, frozen=True, kw_only=True):
    """A Home that is chosen and not drawn by lot, with a web of its own to solve."""

    name: Name
    description: Text = ""
    land: str
    wards: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    more_thriving: Annotated[int, Meta(ge=-9, le=9)] = 0  # than the tier asks
    storm_toll: _Share = 1
    boons: tuple[str, ...] = ()
    wins: _Few = 0  # that open it


class Tier(Struct, frozen=True, kw_only=True):
    name: Name
    description: Text = ""
    levels: Annotated[list[_Few], Meta(min_length=6, max_length=6)]  # of difficulty, by stop
    slack: Annotated[list[_Few], Meta(min_length=6, max_length=6)]  # turns beyond the solver's, by stop
    rewinds: _Few = 3  # at the start
    island_rewinds: _Few = 0  # He lands on each island with at least so many,
    island_charges: _Few = 0  # and so many uses of his ability.
    storm_rewinds: _Few = 0  # the fewest that he meets the storm with
    thriving: _Few = 6  # species that win, where there is a storm
    wards: Annotated[tuple[str, ...], Meta(max_length=3)] = ()  # species that must be among them
    star_thriving: _Few = 0  # species that earn a second star,
    star_saved: Annotated[int, Meta(ge=0, le=999)] = 0  # and animals saved that earn a third
    storm_toll: _Share = 0.9  # of a species, if none of it is saved from the shore
    plants_must_feed: bool = False  # A plant thrives only while an animal thrives on it.
    none_wait: bool = False  # Whoever is not set down at once is let go.
    lasting_hearts: Annotated[int, Meta(ge=0, le=9)] = 0  # for the whole run, and not for each island


class Settler(Struct, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=99)]
    points: _Few
    from_stop: _Stop = 1
    family: _Few = 0  # founders that come with a pair, or with a cutting
    tool: bool = False  # Once it lives at Home, one can be taken to an island.


class Region(Struct, frozen=True, kw_only=True):
    name: Name
    grounds: Annotated[tuple[str, ...], Meta(min_length=1, max_length=4)]  # of its terraces, from the shore up


class TaskKeys(Struct, frozen=True, kw_only=True):
    """What a task's file has beside the keys of a scenario."""

    features: list[Feature] = []
    hint: Text = ""
    from_stop: _Stop = 1
    to_stop: _Stop = 6
    slack: Annotated[int, Meta(ge=-20, le=20)] = 0
    offered: bool = True
    # For a sinking island.
    region: str = ""
    names: tuple[Name, ...] = ()  # for its islands on the chart
    newcomers: Annotated[tuple[str, ...], Meta(max_length=16)] = ()  # one every third turn
    land: Annotated[int, Meta(ge=16, le=60)] = 36  # cells
    storm: bool = False
    # For one with a tide.
    shortest: _Few = 12  # An island that the solver wins sooner is too slight to offer.
