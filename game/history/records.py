"""The records of a game's turns. Those that were thinned out are packed, as a long game has little else."""

import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

_RECORD_OVERHEAD, _BLOCK_OVERHEAD, _SLOT = 400, 250, 9  # Python's own bytes
_BLOCK_LENGTH = 256


class Record(NamedTuple):
    turn: int
    commands: str  # words of `--moves`; a stroke of the brush ends a line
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
        parts = (self.commands, self.counts, self.events or b"", self.keyframe or b"")
        return _RECORD_OVERHEAD + _SLOT + sum(map(len, parts))


@dataclass(frozen=True, eq=False, slots=True)
class _Block:
    """Neighbouring records that have neither events nor a keyframe."""

    first: int
    checksums: "array[int]"  # at hand, as each autosave reads them all
    packed: bytes

    @classmethod
    def of(cls, records: dict[int, Record]) -> "_Block":
        places = range(min(records), max(records) + 1)
        checksums = array("I", [records[place].checksum if place in records else 0 for place in places])
        return cls(places[0], checksums, zlib.compress(msgspec.msgpack.encode(records), 1))

    @property
    def weight(self) -> int:
        return _BLOCK_OVERHEAD + (4 + _SLOT) * len(self.checksums) + len(self.packed)


@lru_cache(4)
def _unpacked(block: _Block) -> dict[int, Record]:
    return msgspec.msgpack.decode(zlib.decompress(block.packed), type=dict[int, Record])


class Records(Sequence[Record]):
    """A list, indexed from 0, of the records from position `first` on."""

    def __init__(self, records: Iterable[Record] = (), first: int = 0) -> None:
        self._slots: list[Record | _Block] = list(records._slots if isinstance(records, Records) else records)
        self._first = first

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        slot = self._slots[index]
        return slot if isinstance(slot, Record) else _unpacked(slot)[self._first + index % len(self)]

    def __setitem__(self, index: int, record: Record) -> None:
        self._slots[index] = record

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def copy(self) -> "Records":
        return Records(self, self._first)

    def append(self, record: Record) -> None:
        self._slots.append(record)

    def splice(self, after: int, later: "Records") -> "Records":
        """Puts those in the place of all that follow an index, and returns what they replace."""
        replaced = Records(first=self._first + after + 1)
        replaced._slots, self._slots[after + 1 :] = self._slots[after + 1 :], later._slots
        return replaced

    def loose(self) -> Iterator[tuple[int, Record]]:
        """Those that are not packed, by index. Every one with events or a keyframe is among them."""
        return ((index, slot) for index, slot in enumerate(self._slots) if isinstance(slot, Record))

    def checksums(self) -> list[int]:
        return [
            slot.checksum if isinstance(slot, Record) else slot.checksums[position - slot.first]
            for position, slot in enumerate(self._slots, self._first)
        ]

    @property
    def weight(self) -> int:
        return sum(slot.weight for slot in {id(slot): slot for slot in self._slots}.values())

    def pack(self) -> None:
        bare = [index for index, record in self.loose() if record.events is None and record.keyframe is None]
        for start, _ in groupby(bare, lambda index: index - index % _BLOCK_LENGTH):
            stretch = {index: self[index] for index in range(start, min(start + _BLOCK_LENGTH, len(self)))}
            members = {index: one for index, one in stretch.items() if one.events is None and one.keyframe is None}
            block = _Block.of({self._first + index: record for index, record in members.items()})
            for index in members:
                self._slots[index] = block
