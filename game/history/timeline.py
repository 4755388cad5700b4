"""The record of every turn, within a memory budget.

A *position* indexes the records. It is the turn's number, except that commands given since the last turn make one
more record, which is *open* until a turn completes it.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

DEFAULT_BUDGET = 256 * 2**20
_RECORD_OVERHEAD = 450  # Python's own, and its share of the chart


class Record(NamedTuple):
    turn: int
    commands: str
    hash: str
    counts: bytes
    events: bytes | None
    keyframe: bytes | None
    checksum: int = 0

    def sealed(self) -> "Record":
        checksum = zlib.crc32(f"{self.turn} {self.commands} {self.hash}".encode())
        for part in (self.counts, self.events, self.keyframe):
            checksum = zlib.crc32(b"-" if part is None else part, checksum)
        return self._replace(checksum=checksum)

    @property
    def weight(self) -> int:
        return _RECORD_OVERHEAD + len(self.counts) + len(self.events or b"") + len(self.keyframe or b"")


class Replaced(NamedTuple):
    """The records that a branch replaced."""

    after: int
    records: list[Record]


class Timeline:
    weight: int
    _counts: NDArray[np.int32]
    _kept: NDArray[np.bool_]

    def __init__(self, records: Iterable[Record], budget: int = DEFAULT_BUDGET) -> None:
        self.records, self.budget = list(records), budget
        self.replaced: Replaced | None = None
        self._thin_at = budget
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
        return self.records[position].turn != position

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
            self.weight -= self.records.pop().weight
        position = len(self.records)
        if position == len(self._counts):
            self._counts, self._kept = np.concatenate([self._counts] * 2), np.concatenate([self._kept] * 2)
        self.records.append(record)
        self._counts[position], self._kept[position] = np.frombuffer(record.counts, "<i4"), True
        self.weight += record.weight
        if self.weight > self._thin_at:
            self._thin()

    def branch(self, after: int, keyframe: bytes, records: Iterable[Record] = ()) -> None:
        """Sets aside all that follows a position, and puts these there. The keyframe keeps the fork within reach."""
        self.records[after] = self.records[after]._replace(keyframe=keyframe).sealed()
        self.replaced = Replaced(after, self.records[after + 1 :])
        self.records[after + 1 :] = records
        self._recount()

    def _recount(self) -> None:
        """Into new arrays, as the screen may still be drawing the old ones."""
        counts = np.frombuffer(b"".join(record.counts for record in self.records), "<i4")
        self._counts = counts.reshape(len(self.records), -1).copy()
        position = np.arange(len(self.records))
        has_keyframe, has_events = np.array([(r.keyframe is not None, r.events is not None) for r in self.records]).T
        self._kept = np.maximum.accumulate(position * has_keyframe) >= np.maximum.accumulate(position * ~has_events)
        self.weight = sum(record.weight for record in self.records + (self.replaced.records if self.replaced else []))

    def _thin(self) -> None:
        """Frees a sixteenth of the budget at once, so that it is seldom needed."""
        excess = self.weight - self.budget * 15 // 16
        fork = self.replaced.after if self.replaced else 0
        if self.replaced and sum(record.weight for record in self.replaced.records) > self.budget // 2:
            excess -= _thin_out(self.replaced.records, len(self.replaced.records), excess, self.budget // 8)
        _thin_out(self.records, self.keyframe_before(self.last), excess, self.budget // 4, fork)
        self._recount()
        # Commands and counts are never dropped, and after long enough they alone pass the budget.
        self._thin_at = max(self.budget, self.weight + self.budget // 32)


def _thin_out(records: list[Record], newest: int, excess: int, keyframe_room: int, spared: int = 0) -> int:
    """Drops the oldest events before `newest`, then old keyframes past their room. Returns the bytes freed.

    The first keyframe stays, and so does that of `spared`.
    """
    freed, sparse = 0, list[int]()
    for position, record in enumerate(records[: newest + 1]):
        if record.events is not None:
            records[position] = record._replace(events=None).sealed()
            freed += len(record.events)
        if record.keyframe is not None:
            if freed >= excess or position == newest:
                break
            if position != spared or not sparse:
                sparse.append(position)
    while len(sparse) > 1 and sum(len(records[position].keyframe or b"") for position in sparse) > keyframe_room:
        # The one with the closest neighbours goes, which leaves the rest evenly spread.
        gaps = np.array([*sparse[2:], position]) - sparse[:-1]
        crowded = sparse.pop(1 + int(gaps.argmin()))
        freed += len(records[crowded].keyframe or b"")
        records[crowded] = records[crowded]._replace(keyframe=None).sealed()
    return freed
