"""A reaction: when this happens to an organism, and these things hold, do that."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

MAX_REACTIONS = 16  # of a species' own, and of each boon's
Trigger = Literal["attack", "attacked", "meal", "beside", "turn", "landing", "death"]
TRIGGERS = get_args(Trigger)
ATTACK, ATTACKED, MEAL, BESIDE, TURN, LANDING, DEATH = range(len(TRIGGERS))

ON_THE_OTHER = ("stun", "drain", "shake", "hurt", "change", "take", "push")  # the effects that need one
NEWBORNS = ("change", "spawn", "become")  # Each names a species.

_Moves = Annotated[int, Meta(ge=0, le=1000)]


class Reaction(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    when: Trigger
    # What must hold. None asks nothing, while an empty list, such as a tag that nobody has, never fits.
    whom: tuple[str, ...] | None = None
    ground: tuple[str, ...] | None = None
    season: tuple[str, ...] | None = None
    every: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    carrying: bool | None = None
    helpless: bool | None = None  # whether the other is at rest
    chance: Annotated[float, Meta(ge=0, le=1)] = 1.0
    # What is done.
    stun: _Moves = 0
    drain: Annotated[int, Meta(ge=0, le=9999)] = 0
    shake: bool = False
    hurt: bool = False
    change: str = ""
    take: bool = False
    push: Annotated[int, Meta(ge=0, le=99)] = 0
    swallow: bool = False
    drop: bool = False
    spawn: str = ""
    paint: str = ""
    rest: _Moves = 0
    become: str = ""
    vanish: bool = False
    fight: bool = False
    boon: str = ""  # that gave it. Each boon's are a list apart.

    @property
    def newborns(self) -> list[str]:
        return [name for effect in NEWBORNS if (name := getattr(self, effect))]

    @property
    def grounds(self) -> list[str]:
        return [name for name in (*(self.ground or ()), self.paint) if name]

    def holds_in(self, season: str | None) -> bool:
        return self.season is None or (season is not None and season.casefold() in map(str.casefold, self.season))

    def mismatches(self) -> Iterator[str]:
        """The keys that cannot go with the rest, each with why."""
        if self.when == "turn":
            asked = [key for key in ("whom", "helpless") if getattr(self, key) is not None]
            for key in (*asked, *(effect for effect in ON_THE_OTHER if getattr(self, effect))):
                yield f'{key}: it needs an other, and when = "turn" has none; try when = "beside"'
        if self.fight and self.when not in ("attack", "attacked"):
            yield f'fight: it needs a meeting, and when = "{self.when}" has none; try "attack" or "attacked"'
        if self.become and self.vanish:
            yield "vanish: it cannot both vanish and become something; leave one out"
