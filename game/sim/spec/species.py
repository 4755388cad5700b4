"""What a species, a kind of ground and an ability are. The ranges here are the ones that mods are held to."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, structs

from game.sim.spec.reaction import Reaction

MAX_SPECIES = 250
MAX_GROUNDS = 30
MAX_RANGE = 8
MAX_INITIATIVE = 99
MAX_SPREAD_TRIES = 16
MAX_CARRIED = 3

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=600)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description='a colour such as "#ff8800"')]
Glyph = Annotated[str, Meta(pattern=r"^[^\s.\x00-\x1f]\Z", description="one character, other than a dot or a space")]
Chance = Annotated[float, Meta(ge=0, le=1)]
Strength = Annotated[int, Meta(ge=0, le=9999)]
Turns = Annotated[int, Meta(ge=0, le=1_000_000)]
Pause = Annotated[int, Meta(ge=0, le=1000)]
Range = Annotated[int, Meta(ge=0, le=MAX_RANGE)]

# The traits that name other species.
SPECIES_LISTS = ("hunts", "immune_to", "diet", "spreads_onto", "fears", "follows", "lured_by", "hauls_to")
GROUND_LISTS = ("habitat", "slides")
SUCCESSORS = ("becomes", "leaves", "young")
# These do nothing in a species that is not played.
OF_THE_PLAYER = ("carries", "throws", "burdened", "lifts_sleepers", "scoops", "vaults", "hearts", "lobs")
# Neither a season nor `set:` can change these.
FIXED = ("played", "kind", "glyph", "ferries")
# A 0 switches these off, so heredity neither reaches it nor leaves it.
OFF_AT_ZERO = (
    *("starve_after", "breed_every", "litter_pause", "crowd_limit", "lifespan"),
    *("lasts", "rests", "pounce", "winded", "wanes"),
)
# The traits that can vary. Saves hold their numbers, and `genes.py` names them in this order.
HERITABLE = (
    *("move_chance", "escape_chance", "spread_chance", "flee_chance"),
    *("strength", "initiative", "reach", "shell", "boost", "sight", "spread_tries", "hungry_after", "matures_at"),
    *OFF_AT_ZERO,
)


class Species(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: Name
    glyph: Glyph
    ancestors: tuple[str, ...] = ()
    short_name: Text = ""
    plural: Text = ""
    description: Text = ""
    colour: Colour = "#c9a0dc"
    kind: Literal["animal", "plant", "thing"] = "animal"
    played: bool = False
    strength: Strength = 0
    initiative: Annotated[int, Meta(ge=0, le=MAX_INITIATIVE)] = 0
    move_chance: Chance = 1.0
    reach: Range = 0
    wander: Literal["any", "safe", "free", "open"] = "any"
    hunts: tuple[str, ...] = ()
    tracks: bool = False
    shell: Strength = 0
    escape_chance: Chance = 0.0
    poisonous: bool = False
    burns: bool = False
    immune_to: tuple[str, ...] = ()
    boost: Strength = 0
    starve_after: Turns = 0
    breed_every: Turns = 0
    spread_chance: Chance = 0.0
    spread_tries: Annotated[int, Meta(ge=0, le=MAX_SPREAD_TRIES)] = 1
    habitat: tuple[str, ...] = ()
    diet: tuple[str, ...] = ()
    hungry_after: Turns = 0
    sight: Range = 0
    flee_chance: Chance = 0.0
    herds: bool = False
    matures_at: Turns = 0
    litter_pause: Turns = 0
    crowd_limit: Annotated[int, Meta(ge=0, le=300)] = 0
    lifespan: Turns = 0
    sprout_chance: Chance = 0.0
    solid: bool = False
    portable: bool = False
    lasts: Turns = 0
    becomes: str = ""
    leaves: str = ""
    young: str = ""
    spreads_onto: tuple[str, ...] = ()
    paints: str = ""
    rests: Turns = 0
    pounce: Range = 0
    winded: Pause = 0
    wanes: Turns = 0
    fears: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    stuns: Pause = 0
    boards: bool = False
    carries: Annotated[int, Meta(ge=0, le=MAX_CARRIED)] = 1
    throws: Range = 3
    burdened: bool = False
    lifts_sleepers: bool = False
    scoops: bool = False
    vaults: bool = False
    hearts: Annotated[int, Meta(ge=0, le=99)] = 0
    flies: bool = False
    heavy: bool = False
    unwelcome: bool = False
    ferries: bool = False
    obliges: bool = False
    lobs: bool = False
    leaps: bool = False
    bolts: Range = 0
    dives: Range = 0
    slides: tuple[str, ...] = ()
    lured_by: tuple[str, ...] = ()
    hauls_to: tuple[str, ...] = ()
    on: tuple[Reaction, ...] = ()
    varies: dict[str, Annotated[float, Meta(ge=0, le=1_000_000)]] = {}
    costs: dict[str, dict[str, Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]]] = {}

    def __hash__(self) -> int:
        return hash(self.id)  # Its tables have no hash.

    @property
    def label(self) -> str:
        return self.short_name or self.name

    @property
    def is_animal(self) -> bool:
        return self.kind == "animal"

    @property
    def is_thing(self) -> bool:
        return self.kind == "thing"

    @property
    def successors(self) -> list[str]:
        """The species that can come of it."""
        by_traits = [name for trait in SUCCESSORS if (name := getattr(self, trait))]
        return by_traits + [name for reaction in self.on for name in reaction.newborns]

    @property
    def grounds_named(self) -> list[str]:
        by_traits = [name for name in (*self.habitat, *self.slides, self.paints) if name]
        return by_traits + [name for reaction in self.on for name in reaction.grounds]

    def lives_on(self, ground: "Ground") -> bool:
        return not self.habitat or ground.id in self.habitat

    def is_deadly_to(self, other: "Species") -> bool:
        if (self.poisonous or self.burns) and self.id not in other.immune_to:
            return True
        return (
            not self.is_thing and self.strength >= other.strength and bool(self.reach or self.hunts or self.is_animal)
        )


# The lowest and highest value of each trait that is a number.
RANGES: dict[str, tuple[int, int]] = {
    field.name: (parts[1].ge, parts[1].le)
    for field in structs.fields(Species)
    if (parts := get_args(field.type)) and parts[0] in (int, float)
}


class Ground(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: Name
    glyph: Glyph
    colour: Colour = "#527e52"
    liquid: bool = False
    height: Annotated[int, Meta(ge=0, le=99)] = 50


class Ability(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What holds for the player while it works."""

    id: str
    name: Name
    description: Text = ""
    turns: Annotated[int, Meta(ge=1, le=1000)] = 5
    locked: Pause = 5
    strength: Strength = 0
    fades: Strength = 0
    repels: bool = False
    dodges: bool = False
    immune: bool = False
    jump: Range = 0
    sure_jumps: Pause = 1000
    purges: bool = False
    lulls: Pause = 0
