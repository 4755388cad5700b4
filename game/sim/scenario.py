"""A scenario with everything resolved: all that is needed to start a world, and all that a save must keep."""

import random
import time
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from game.errors import InputError, unknown
from game.sim.grid import Shape
from game.sim.species import MAX_GROUNDS, MAX_SPECIES, Ground, Name, Species, Text

MAX_CELLS = 4_194_304
MAX_SEED = 2**63 - 1
MAX_TURN = 2_000_000_000

Ability = Literal["potion", "shield", "immortality", "speed", "purge"]
Order = Literal["initiative", "reading"]
Side = Annotated[int, Meta(ge=1, le=MAX_CELLS)]
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Count = Annotated[int, Meta(ge=0, le=MAX_CELLS)]
Share = Annotated[
    str, Meta(pattern=r"^(100(\.0{1,9})?|[0-9]{1,2}(\.[0-9]{1,9})?) ?%\Z", description='a share from "0%" to "100%"')
]


def share_of(share: str, cells: int) -> Fraction:
    return Fraction(share.rstrip(" %")) * cells / 100


class Goal(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Literal["survive", "reach", "clear", "keep"]
    turns: Annotated[int, Meta(ge=1, le=1_000_000)]
    species: tuple[str, ...] = ()
    place: tuple[Count, Count] | None = None

    @property
    def is_a_race(self) -> bool:
        """Whether it can be won before its turns are up."""
        return self.kind in ("reach", "clear")


class Layer(Struct, frozen=True, kw_only=True):
    """One step of generating ground: `ground` takes over `share` of the cells that are `on` so far."""

    ground: str
    on: str
    share: Share
    shape: Literal["rim", "patches", "north"] = "patches"


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: Name
    species: Annotated[tuple[Species, ...], Meta(min_length=1, max_length=MAX_SPECIES)]
    grounds: Annotated[tuple[Ground, ...], Meta(min_length=1, max_length=MAX_GROUNDS)]
    width: Side
    height: Side
    ground: str
    description: Text = ""
    rank: Annotated[int, Meta(ge=0, le=9999)] = 1000
    grid: Shape = "square"
    order: Order = "initiative"
    ability: Ability = "potion"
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

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def has_fixed_size(self) -> bool:
        return bool(self.map or self.ground_map)

    @property
    def cast(self) -> list[int]:
        """The kinds that the scenario starts with, or that can turn up by themselves."""
        glyphs = set("".join(self.map))
        return [
            kind
            for kind, species in enumerate(self.species, 1)
            if species.glyph in glyphs or species.id in self.population | self.stock or species.sprout_chance
        ]

    @property
    def has_player(self) -> bool:
        return any(self.of(kind).played for kind in self.cast)

    def in_small(self, width: int, height: int) -> "Scenario":
        """A sample of it for show, with only the organisms given as shares, which fit any size."""
        shares = {name: amount for name, amount in self.population.items() if isinstance(amount, str)}
        return structs.replace(self, width=width, height=height, population=shares, map=(), ground_map=())

    def of(self, kind: int) -> Species:
        """Kinds number the species from 1, as 0 is an empty cell."""
        return self.species[kind - 1]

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
