"""The record of every turn, within a memory budget.

A *position* indexes the records. It is the turn's number, except that commands given since the last turn make one
more record, which is *open* until a turn completes it.
"""

from collections.abc import Callable, Container, Iterable

import numpy as np
from numpy.typing import NDArray

from game.history.branches import LONGEST_NAME, Branch, Fork, Label, path_to
from game.history.records import Record, Records
from game.history.series import Notes, counts_of

DEFAULT_BUDGET = 256 * 2**20
MOST_BRANCHES = 12  # unless more have names


class Timeline:
    weight: int
    _kept: NDArray[np.bool_]

    def __init__(self, records: Iterable[Record], species: int, budget: int = DEFAULT_BUDGET) -> None:
        self._records, self.budget, self._species = Records(records), budget, species
        self._packing: Callable[[], Record] | None = None  # of the last record
        self.line = Label()
        self.branches: list[Branch] = []  # in the order that they were left
        self._thin_at, self._counts = budget, counts_of(self.records, species)
        self.notes = Notes().then(self.records, 0, species)
        self.records.pack()
        self._recount()

    def take_in(self, line: Label, branches: Iterable[Branch]) -> None:
        """Those of a save."""
        self.line, self.branches = line, [one._replace(records=one.records.copy()) for one in branches]
        for branch in self.branches:
            branch.records.pack()
        self._recount()

    @property
    def records(self) -> Records:
        self.finish_packing()
        return self._records

    def finish_packing(self) -> None:
        """Waits for the last record. Only then is its weight known, so this may thin out others."""
        if self._packing:
            record, self._packing = self._packing(), None
            self.weight += record.weight - self._records[self.last].weight
            self._records[self.last] = record
            if self.weight > self._thin_at:
                self._thin()

    @property
    def is_packing(self) -> bool:
        """Whether the last record is still as it was appended, with nothing having asked for its events."""
        return self._packing is not None

    def commands_at(self, position: int) -> str:
        """Without waiting for packing."""
        return str(self._records[position].commands)

    @property
    def replaced(self) -> Branch | None:
        """The future that was last left for the present one."""
        return next((one for one in reversed(self.branches) if one.parent == self.line.number), None)

    @property
    def forks(self) -> tuple[Fork, ...]:
        return tuple(branch.fork for branch in self.branches)

    @property
    def last(self) -> int:
        return len(self._records) - 1

    @property
    def counts(self) -> NDArray[np.int32]:
        """A row for each position. Thinning never touches these."""
        return self._counts[: len(self._records)]

    @property
    def kept(self) -> NDArray[np.bool_]:
        """Which positions can be visited. It does not wait for packing, so it may be a turn out of date."""
        return self._kept[: len(self._records)]

    def is_open(self, position: int) -> bool:
        return bool(self._records[position].turn != position)

    def keyframe_before(self, position: int) -> int:
        while self.records[position].keyframe is None:
            position -= 1
        return position

    def nearest_kept(self, position: int, direction: int = -1) -> int:
        """The first that can be visited from there in that direction, or else in the other."""
        self.finish_packing()
        position = max(0, min(position, self.last))
        if direction > 0 and self.kept[position:].any():
            return position + int(self.kept[position:].argmax())
        while not self._kept[position]:
            position -= 1
        return position

    def append(self, record: Record, packing: Callable[[], Record] | None = None) -> None:
        """It carries on any open record, and takes its place. With `packing`, it stands in for the one that gives."""
        noted = 0  # the length of its commands that the notes have already
        if self.is_open(self.last):
            noted, self._packing = len(self.commands_at(self.last)), None
            self.weight -= self._records.splice(self.last - 1, Records()).weight
            self._counts = self._counts.copy()  # A snapshot may hold the row that is about to change.
        position = len(self.records)
        if position >= min(len(self._counts), len(self._kept)):
            self._make_room(position + position // 8 + 16)
        self.records.append(record)
        self._counts[position], self._kept[position] = np.frombuffer(record.counts, "<i4", self._species), True
        news = record._replace(commands=record.commands[noted:])
        if ":" in news.commands or len(news.counts) > 4 * self._species:
            self.notes = self.notes.then([news], position, self._species)
        self.weight, self._packing = self.weight + record.weight, packing
        if self.weight > self._thin_at and not packing:
            self._thin()

    def branch(self, after: int, keyframe: bytes) -> None:
        """Sets aside all that follows a position, and starts a new line there."""
        self._take(self._fork(after, keyframe, "", ()))
        self._keep_within_bounds()

    def keep(self, after: int, keyframe: bytes, name: str, records: Iterable[Record]) -> int:
        """Adds another future of a position as a branch, and returns its number."""
        self.branches.append(branch := self._fork(after, keyframe, name, records))
        branch.records.pack()
        self._keep_within_bounds()
        return branch.label.number

    def _fork(self, after: int, keyframe: bytes, name: str, records: Iterable[Record]) -> Branch:
        """The keyframe keeps the fork within reach."""
        self.records[after] = self.records[after]._replace(keyframe=keyframe).sealed()
        number = 1 + max([self.line.number, *(one.label.number for one in self.branches)])
        return Branch(Label(number, name[:LONGEST_NAME]), self.line.number, after, Records(records, after + 1))

    def _keep_within_bounds(self) -> None:
        while len(self.branches) > MOST_BRANCHES and self._drop_a_spare():
            pass
        self._recount()
        if self.weight > self._thin_at:
            self._thin()

    def switch(self, number: int) -> None:
        """Makes that branch the present line."""
        for fork in path_to(number, self.forks):
            branch = next(one for one in self.branches if one.label == fork.label)
            self.branches = [one for one in self.branches if one is not branch]
            self._take(branch)
        self._recount()

    def _take(self, branch: Branch) -> None:
        """It takes over the past that they share, with the branches that leave from there."""
        old, new, after = self.line, branch.label, branch.after
        self._counts = np.concatenate([self._counts[: after + 1], counts_of(branch.records, self._species)])
        self.notes = self.notes.until(after).then(branch.records, after + 1, self._species)
        self.branches = [
            one._replace(parent=new.number) if one.parent == old.number and one.after <= after else one
            for one in self.branches
        ]
        if left := self.records.splice(after, branch.records):
            self.branches.append(Branch(old, new.number, after, left))
        self.line = new

    def rename(self, number: int, name: str) -> None:
        label = Label(number, name[:LONGEST_NAME])
        self.line = label if number == self.line.number else self.line
        self.branches = [one._replace(label=label) if one.label.number == number else one for one in self.branches]

    def drop(self, number: int) -> None:
        """The branches that leave from it go too."""
        forks = self.forks
        self.branches = [
            one
            for one in self.branches
            if all(fork.label.number != number for fork in path_to(one.label.number, forks))
        ]
        self._recount()

    def _drop_a_spare(self) -> bool:
        """The shortest that has no name and no branches of its own, and is not the one just left."""
        parents = {one.parent for one in self.branches}
        spares = [one for one in self.branches[:-1] if not one.label.name and one.label.number not in parents]
        if spares:
            self.drop(min(spares, key=lambda one: len(one.records)).label.number)
        return bool(spares)

    def _make_room(self, rows: int) -> None:
        self.weight -= self._counts.nbytes
        self._counts = np.pad(self._counts, ((0, rows - len(self._counts)), (0, 0)))
        self._kept = np.pad(self._kept, (0, rows - len(self._kept)))
        self.weight += self._counts.nbytes

    def _recount(self) -> None:
        """Into a new array, as the screen may still be drawing the old one."""
        position = np.arange(len(self.records))
        has_keyframe, has_events = np.zeros((2, len(position)), np.bool_)
        for index, record in self.records.loose():
            has_keyframe[index], has_events[index] = record.keyframe is not None, record.events is not None
        self._kept = np.maximum.accumulate(position * has_keyframe) >= np.maximum.accumulate(position * ~has_events)
        self.weight = self.records.weight + self._counts.nbytes + self._weight_of_branches

    @property
    def _weight_of_branches(self) -> int:
        return sum(one.records.weight for one in self.branches)

    def _forks_from(self, line: Label, first: int = 0) -> set[int]:
        return {one.after - first for one in self.branches if one.parent == line.number}

    def _thin(self) -> None:
        """Frees a sixteenth of the budget at once, so that it is seldom needed."""
        excess = self.weight - self.budget * 15 // 16
        for one in self.branches:
            # Its end stays whole, so that it can be played on from there.
            newest = max((index for index, record in one.records.loose() if record.keyframe), default=None)
            if newest is not None and excess > 0 and self._weight_of_branches > self.budget // 2:
                room, forks = self.budget // 8 // len(self.branches), self._forks_from(one.label, one.after + 1)
                excess -= _thin_out(one.records, newest, excess, room, forks)
        while excess > 0 and (held := self._weight_of_branches) > self.budget // 2 and self._drop_a_spare():
            excess -= held - self._weight_of_branches
        keyframe_room = max(self.budget // 16, self.budget // 4 - self._counts.nbytes // 2)
        newest = self._start_of_the_newest(self.budget // 8)
        _thin_out(self.records, newest, excess, keyframe_room, self._forks_from(self.line))
        self._recount()
        # Commands and counts are never dropped, and after long enough they alone pass the budget.
        self._thin_at = max(self.budget, self.weight + self.budget // 32)

    def _start_of_the_newest(self, room: int) -> int:
        """The keyframe from which turns stay whole: the earliest that the room allows, or else the last."""
        start = self.keyframe_before(self.last)
        for position in range(self.last, -1, -1):
            record = self.records[position]
            if (room := room - record.weight) < 0 or record.events is None:
                break
            if record.keyframe is not None:
                start = position
        return start


def _thin_out(records: Records, newest: int, excess: int, keyframe_room: int, spared: Container[int]) -> int:
    """Drops the oldest events before `newest`, then old keyframes past their room. Returns about the bytes freed.

    The first keyframe stays, and so do those of `spared`.
    """
    freed, sparse, position = 0, list[int](), 0
    for position, record in records.loose():
        if record.events is not None:
            records[position] = record._replace(events=None).sealed()
            freed += len(record.events) if record.keyframe else record.weight - len(record.counts)
        if record.keyframe is not None:
            if freed >= excess or position == newest:
                break
            if position not in spared or not sparse:
                sparse.append(position)
    held = sum(records[place].weight for place in sparse)
    while len(sparse) > 1 and held > keyframe_room:
        # The one with the closest neighbours goes, which leaves the rest evenly spread.
        gaps = np.array([*sparse[2:], position]) - sparse[:-1]
        crowded = sparse.pop(1 + int(gaps.argmin()))
        freed, held = freed + records[crowded].weight, held - records[crowded].weight
        records[crowded] = records[crowded]._replace(keyframe=None).sealed()
    records.pack()
    return freed
