"""The record of every turn, within a memory budget.

A *position* indexes the records. It is the turn's number, except that commands given since the last turn make one
more record, which is *open* until a turn completes it.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.history.records import Record, Records

DEFAULT_BUDGET = 256 * 2**20


class Replaced(NamedTuple):
    """The records that a branch replaced."""

    after: int
    records: Records


class Timeline:
    weight: int
    _counts: NDArray[np.int32]
    _kept: NDArray[np.bool_]

    def __init__(self, records: Iterable[Record], budget: int = DEFAULT_BUDGET) -> None:
        self.records, self.budget = Records(records), budget
        self.replaced: Replaced | None = None
        self._thin_at, self._counts = budget, _counts_of(self.records)
        self.records.pack()
        self._recount()

    @property
    def last(self) -> int:
        return len(self.records) - 1

    @property
    def counts(self) -> NDArray[np.int32]:
        """A row for each position. Thinning never touches these."""
        return self._counts[: len(self.records)]

    @property
    def kept(self) -> NDArray[np.bool_]:
        """Which positions can be visited."""
        return self._kept[: len(self.records)]

    def is_open(self, position: int) -> bool:
        return bool(self.records[position].turn != position)

    def keyframe_before(self, position: int) -> int:
        while self.records[position].keyframe is None:
            position -= 1
        return position

    def nearest_kept(self, position: int, direction: int = -1) -> int:
        """The first that can be visited from there in that direction, or else in the other."""
        position = max(0, min(position, self.last))
        if direction > 0 and self.kept[position:].any():
            return position + int(self.kept[position:].argmax())
        while not self._kept[position]:
            position -= 1
        return position

    def append(self, record: Record) -> None:
        """It takes the place of an open record."""
        if self.is_open(self.last):
            self.weight -= self.records.splice(self.last - 1, Records()).weight
            self._counts = self._counts.copy()  # A snapshot may hold the row that is about to change.
        position = len(self.records)
        if position >= min(len(self._counts), len(self._kept)):
            self._make_room(position + position // 8 + 16)
        self.records.append(record)
        self._counts[position], self._kept[position] = np.frombuffer(record.counts, "<i4"), True
        self.weight += record.weight
        if self.weight > self._thin_at:
            self._thin()

    def branch(self, after: int, keyframe: bytes, records: Records | None = None) -> None:
        """Sets aside all that follows a position, and puts these there. The keyframe keeps the fork within reach."""
        self.records[after] = self.records[after]._replace(keyframe=keyframe).sealed()
        self._counts = np.concatenate([self._counts[: after + 1], *([_counts_of(records)] if records else [])])
        self.replaced = Replaced(after, self.records.splice(after, records or Records()))
        self._recount()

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
        self.weight = self.records.weight + self._counts.nbytes + (self.replaced.records.weight if self.replaced else 0)

    def _thin(self) -> None:
        """Frees a sixteenth of the budget at once, so that it is seldom needed."""
        excess = self.weight - self.budget * 15 // 16
        fork = self.replaced.after if self.replaced else 0
        if self.replaced and self.replaced.records.weight > self.budget // 2:
            excess -= _thin_out(self.replaced.records, len(self.replaced.records), excess, self.budget // 8)
        keyframe_room = max(self.budget // 16, self.budget // 4 - self._counts.nbytes // 2)
        _thin_out(self.records, self._start_of_the_newest(self.budget // 8), excess, keyframe_room, fork)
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


def _counts_of(records: Records) -> NDArray[np.int32]:
    return np.frombuffer(b"".join(record.counts for record in records), "<i4").reshape(len(records), -1)


def _thin_out(records: Records, newest: int, excess: int, keyframe_room: int, spared: int = 0) -> int:
    """Drops the oldest events before `newest`, then old keyframes past their room. Returns about the bytes freed.

    The first keyframe stays, and so does that of `spared`.
    """
    freed, sparse, position = 0, list[int](), 0
    for position, record in records.loose():
        if record.events is not None:
            records[position] = record._replace(events=None).sealed()
            freed += len(record.events) if record.keyframe else record.weight - len(record.counts)
        if record.keyframe is not None:
            if freed >= excess or position == newest:
                break
            if position != spared or not sparse:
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
