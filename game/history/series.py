"""What the graphs show of a line of play. Thinning never touches it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.history.records import Record
from game.sim.asking.variation import SAMPLE
from game.sim.spec.orders import is_intervention


class Mark(NamedTuple):
    """A species was changed or removed, after that turn."""

    turn: int
    word: str


class Notes(NamedTuple):
    """All but the head counts."""

    marks: tuple[Mark, ...] = ()
    packed_samples: bytes = b""

    @property
    def samples(self) -> NDArray[Any]:
        return np.frombuffer(self.packed_samples, SAMPLE)

    def until(self, position: int) -> "Notes":
        marks, samples = tuple(mark for mark in self.marks if mark.turn < position), self.samples
        return Notes(marks, samples[samples["turn"] <= position].tobytes())

    def then(self, records: Iterable[Record], first: int, species: int) -> "Notes":
        """With those of the records from position `first` on. A record has its samples after its counts."""
        marks, samples = list[Mark](), list[bytes]()
        for position, record in enumerate(records, first):
            marks += [Mark(position - 1, word) for word in record.commands.split() if is_intervention(word)]
            samples.append(record.counts[4 * species :])
        return Notes(self.marks + tuple(marks), self.packed_samples + b"".join(samples))


def counts_of(records: Iterable[Record], species: int) -> NDArray[np.int32]:
    return np.frombuffer(b"".join(record.counts[: 4 * species] for record in records), "<i4").reshape(-1, species)
