"""The upright axis of a graph of head counts."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ui.draw.layout import round_step

_RARE = 6  # times fewer than the commonest


class Scale(NamedTuple):
    top: float
    knee: float = 0  # Above about this count it is logarithmic. With 0 it is even throughout.

    @classmethod
    def showing(cls, peaks: Iterable[float]) -> "Scale":
        """Even, unless that would flatten a rare species."""
        present = [float(peak) for peak in peaks if peak > 0] or [1]
        top, rarest = max(1.0, *present), min(present)
        return cls(top, max(1, rarest / _RARE) if top > _RARE * max(rarest, 5) else 0)

    def heights(self, counts: NDArray[Any]) -> NDArray[np.float64]:
        """From 0 to 1."""
        shares = np.log1p(counts / self.knee) / math.log1p(self.top / self.knee) if self.knee else counts / self.top
        return np.asarray(shares, np.float64)

    def levels(self, most: int) -> dict[int, float]:
        """Up to about so many round counts, with the height of each."""
        if self.knee:
            counts = [0, *(digit * 10**power for digit in (1, 5, 2) for power in range(7, -1, -1))]
        else:
            counts = list(range(0, math.floor(self.top) + 1, round_step(self.top, most)))
        chosen: dict[int, float] = {}
        for count, height in zip(counts, self.heights(np.array(counts)).tolist(), strict=True):
            if height <= 1 and all(abs(height - other) * most >= 0.7 for other in chosen.values()):
                chosen[count] = height
        return dict(sorted(chosen.items()))
