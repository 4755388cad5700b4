"""The futures that a game has set aside. Each forks from another line, so together they make a tree."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.history.records import Records

LONGEST_NAME = 80
_Number = Annotated[int, Meta(ge=0, le=2**31)]


class Label(Struct, frozen=True):
    """Which line of play it is. The first is number 0."""

    number: _Number = 0
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""


class Fork(Struct, frozen=True):
    """A branch without its records, as a save's header and the screen have it."""

    label: Label
    parent: _Number  # the line that it leaves
    after: _Number  # the last position that they share
    last: _Number


class Branch(NamedTuple):
    label: Label
    parent: int
    after: int
    records: Records

    @property
    def fork(self) -> Fork:
        return Fork(self.label, self.parent, self.after, self.after + len(self.records))


def path_to(number: int, forks: Sequence[Fork]) -> list[Fork]:
    """The branches that lead from the present line to that one, which is the last of them."""
    by_number, path = {fork.label.number: fork for fork in forks}, list[Fork]()
    while fork := by_number.pop(number, None):
        path.insert(0, fork)
        number = fork.parent
    return path


def is_a_tree(forks: Sequence[Fork], line: Label, last: int) -> bool:
    """Whether each leaves a turn that its parent has, and all lead back to the present line."""
    spans = {fork.label.number: range(fork.after + 1, fork.last + 1) for fork in forks}
    spans[line.number] = range(last + 1)
    return len(spans) == len(forks) + 1 and all(
        fork.after < fork.last
        and fork.after in spans.get(fork.parent, ())
        and path_to(fork.label.number, forks)[0].parent == line.number
        for fork in forks
    )
