"""A goal: clauses that must all hold, perhaps followed by another goal, and perhaps with a bonus."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

MAX_CLAUSES = 16
Kind = Literal["survive", "keep", "spare", "reach", "clear", "deliver", "breed", "rescue"]
KINDS = get_args(Kind)
SURVIVE, KEEP, SPARE, REACH, CLEAR, DELIVER, BREED, RESCUE = range(len(KINDS))
RACES = (REACH, CLEAR, DELIVER, BREED, RESCUE)  # These are to be brought about. The others must go on holding.
BONUS: Final = -1

_Number = Annotated[int, Meta(ge=0, le=4_194_304)]
Place = tuple[_Number, _Number]


class Goal(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Kind
    turns: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    species: tuple[str, ...] = ()
    place: Place | None = None
    count: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    also: tuple["Goal", ...] = ()
    then: "Goal | None" = None
    bonus: "Goal | None" = None

    @property
    def is_a_race(self) -> bool:
        """Whether it can be won before its turns are up."""
        return KINDS.index(self.kind) in RACES

    @property
    def last_turn(self) -> int:
        return max(clause.turns for clause in self.clauses() if clause.stage != BONUS)

    def clauses(self, stage: int = 0, turns: int = 0, key: str = "goal") -> Iterator["Clause"]:
        """All its parts, flat. One with no `turns` takes those of the goal that it belongs to."""
        turns = self.turns or turns
        yield Clause(self, stage, turns, key)
        for number, other in enumerate(self.also, 1):
            yield from other.clauses(stage, turns, f"{key}.also[{number}]")
        if self.then:
            yield from self.then.clauses(stage + 1, turns, f"{key}.then")
        if self.bonus:
            yield from self.bonus.clauses(BONUS, turns, f"{key}.bonus")


class Clause(NamedTuple):
    goal: Goal
    stage: int
    turns: int
    key: str  # where it is in the file
