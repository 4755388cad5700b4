"""A scenario with everything resolved: all that is needed to start a world, and all that a save must keep."""

import random
import time
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from game.errors import InputError, unknown
from game.sim.spec.flood import Flood
from game.sim.spec.goal import Goal, Place
from game.sim.spec.grid import Grid, Shape
from game.sim.spec.reaction import Reaction
from game.sim.spec.species import (
    HERITABLE,
    MAX_GROUNDS,
    MAX_SPECIES,
    Ability,
    Colour,
    Ground,
    Name,
    Species,
    Text,
    Turns,
)

MAX_CELLS = 4_194_304
MAX_SEED = 2**63 - 1
MAX_TURN = 2_000_000_000
WEATHER = "(weather)"  # the id of an island's weather among its boons, which no file can have
HOLD_PLACES = 5
DEFAULT_ABILITY = "potion"

Order = Literal["initiative", "reading"]
Side = Annotated[int, Meta(ge=1, le=MAX_CELLS)]
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Count = Annotated[int, Meta(ge=0, le=MAX_CELLS)]
Share = Annotated[
    str, Meta(pattern=r"^(100(\.0{1,9})?|[0-9]{1,2}(\.[0-9]{1,9})?) ?%\Z", description='a share from "0%" to "100%"')
]


def share_of(share: str, cells: int) -> Fraction:
    return Fraction(share.rstrip(" %")) * cells / 100


class Layer(Struct, frozen=True, kw_only=True):
    """One step of generating a board: `ground` takes over `share` of the cells that are `on` so far.

    With `around`, only those within `width` steps of that ground count. With `scatter`, a species goes on them instead.
    """

    on: str
    ground: str = ""
    scatter: str = ""
    share: Share = "100%"
    shape: Literal["rim", "patches", "north", "even"] | None = None
    around: str = ""
    width: Annotated[int, Meta(ge=1, le=16)] = 1


class Season(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    turns: Annotated[int, Meta(ge=1, le=1_000_000)]
    species: tuple[Species, ...] = ()  # those that it changes
    tint: Colour | None = None
    weather: Literal["leaves", "snow"] | None = None


class Happening(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An edit that the scenario itself makes, at the end of a turn."""

    at: Annotated[int, Meta(ge=1, le=1_000_000)]
    do: str
    every: Turns = 0


class Boon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What it changes is already in the scenario's species."""

    id: str
    name: Name
    description: Text = ""
    icon: str = "star"


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: Name
    species: Annotated[tuple[Species, ...], Meta(min_length=1, max_length=MAX_SPECIES)]
    grounds: Annotated[tuple[Ground, ...], Meta(min_length=1, max_length=MAX_GROUNDS)]
    power: Ability  # the one that `ability` names
    width: Side
    height: Side
    ground: str
    description: Text = ""
    rank: Annotated[int, Meta(ge=0, le=9999)] = 1000
    grid: Shape = "square"
    order: Order = "initiative"
    ability: str = DEFAULT_ABILITY
    seed: Seed | None = None
    map: tuple[str, ...] = ()
    population: dict[str, Count | Share] = {}
    ground_map: tuple[str, ...] = ()
    terrain: Annotated[tuple[Layer, ...], Meta(max_length=16)] = ()
    goal: Goal | None = None
    stock: dict[str, Count] = {}
    solution: str | None = None
    scored: bool = False
    daily: bool = False
    hidden: bool = False
    chapter: Text = ""
    needs: tuple[str, ...] = ()
    charges: Annotated[int, Meta(ge=0, le=1000)] | None = None
    cast: tuple[str, ...] = ()
    seasons: Annotated[tuple[Season, ...], Meta(max_length=12)] = ()
    events: Annotated[tuple[Happening, ...], Meta(max_length=1000)] = ()
    boat: Place | None = None
    hold: Annotated[tuple[str, ...], Meta(max_length=HOLD_PLACES)] = ()
    settlers: dict[str, Annotated[int, Meta(ge=0, le=999)]] = {}
    boons: tuple[Boon, ...] = ()
    certain: bool = False
    flood: Flood | None = None
    placement: Literal[1, 2] = 1  # The first way skews species with a habitat, and is kept for the saves that have it.
    changes: tuple[str, ...] = ()  # The `set:` commands in force, which its species already show.

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def layout(self) -> Grid:
        return Grid(self.width, self.height, self.grid)

    @property
    def has_fixed_size(self) -> bool:
        return bool(self.map or self.ground_map)

    @property
    def is_a_rescue(self) -> bool:
        return self.goal is not None and self.goal.kind == "rescue"

    @property
    def variants(self) -> tuple[Species, ...]:
        """Every species, and each again as any season changes it."""
        return (*self.species, *(one for season in self.seasons for one in season.species))

    @property
    def varied(self) -> list[str]:
        """The traits that vary in any species."""
        named = {trait for one in self.species for trait in one.varies}
        return [trait for trait in HERITABLE if trait in named]

    @property
    def taking_part(self) -> list[int]:
        """The kinds that the scenario starts with, or that can turn up with no brush."""
        glyphs = set("".join(self.map))
        names = {*self.population, *self.stock, *self.hold, *self.settlers, *(layer.scatter for layer in self.terrain)}
        names |= {event.do.split(":")[1] for event in self.events if event.do.startswith("put:")}
        names |= {one.id for one in self.variants if one.glyph in glyphs or one.sprout_chance}
        while more := {name for one in self.variants if one.id in names for name in one.successors} - names:
            names |= more
        return [kind for kind, species in enumerate(self.species, 1) if species.id in names]

    @property
    def shown(self) -> list[Species]:
        """In the guide, the brush and the graph."""
        return [one for one in self.species if one.id in self.cast or not self.cast]

    @property
    def player(self) -> Species | None:
        """The first species that is played, whether or not it takes part."""
        return next((one for one in self.species if one.played), None)

    @property
    def has_player(self) -> bool:
        return any(self.of(kind).played for kind in self.taking_part)

    @property
    def reactions(self) -> list[Reaction]:
        return [reaction for one in self.variants for reaction in one.on]

    def season_on(self, turn: int) -> Season | None:
        day = max(0, turn - 1) % max(1, sum(season.turns for season in self.seasons))
        for season in self.seasons:
            if (day := day - season.turns) < 0:
                return season
        return None

    def during(self, season: Season | None) -> "Scenario":
        """As if it were always that season."""
        if not season:
            return self
        changed = {one.id: one for one in season.species}
        return structs.replace(self, species=tuple(changed.get(one.id, one) for one in self.species), seasons=())

    def resized(self, width: int, height: int) -> "Scenario":
        """Its species and grounds on another board, with nothing that names a cell."""
        bare = structs.replace(self, map=(), ground_map=(), goal=None, events=(), boat=None, flood=None, population={})
        return structs.replace(bare, width=width, height=height)

    def in_small(self, width: int, height: int) -> "Scenario":
        """A sample of it for show, with only the organisms given as shares, which fit any size."""
        shares = {name: amount for name, amount in self.population.items() if isinstance(amount, str)}
        return structs.replace(self.resized(width, height), population=shares)

    def of(self, kind: int) -> Species:
        """Kinds number the species from 1, as 0 is an empty cell."""
        return self.species[kind - 1]

    def named(self, name: str) -> Species:
        return self.of(self.kind_named(name))

    def kind_named(self, name: str) -> int:
        return _position("species", name, [species.id for species in self.species]) + 1

    def ground_named(self, name: str) -> int:
        return _position("ground", name, [ground.id for ground in self.grounds])


def _position(what: str, name: str, known: list[str]) -> int:
    if name not in known:
        raise InputError(unknown(what, name, known))
    return known.index(name)


def seed_for(scenario: Scenario, chosen: int | None = None) -> int:
    """The one chosen, else the scenario's, else today's date for a daily world, else a random one."""
    if chosen is not None:
        return chosen
    if scenario.seed is not None:
        return scenario.seed
    return int(time.strftime("%Y%m%d")) if scenario.daily else random_seed()


def random_seed() -> int:
    return random.randrange(1_000_000)  # short enough to share
