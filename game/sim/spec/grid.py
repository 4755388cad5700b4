"""How the board lies in memory.

Cells are indices into flat arrays with a border of walls, so a neighbour is a fixed offset and needs no bounds check.
Hex rows start half a cell earlier each, which keeps that true for them too.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.species import MAX_RANGE

Shape = Literal["square", "cross", "hex"]
Coordinate = TypeVar("Coordinate", int, NDArray[np.int64])

_SIDES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# Hex steps are axial: moving down a row also shifts half a cell to the right.
DIRECTIONS: dict[str, dict[str, tuple[int, int]]] = {
    "cross": _SIDES,
    "square": _SIDES | {"up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1)},
    "hex": {
        "left": (-1, 0),
        "right": (1, 0),
        "up-left": (0, -1),
        "up-right": (1, -1),
        "down-left": (-1, 1),
        "down-right": (0, 1),
    },
}


class Area(NamedTuple):
    """A block of cells; `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def cells(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)


def steps_across(shape: Shape, across: int, down: int) -> int:
    if shape == "hex":
        return max(abs(across), abs(down), abs(across + down))
    return abs(across) + abs(down) if shape == "cross" else max(abs(across), abs(down))


@cache
def surroundings(shape: Shape) -> list[tuple[int, int, int]]:
    """Every (steps, across, down) within range: the neighbours in the order of DIRECTIONS, then outwards."""
    span = range(-MAX_RANGE, MAX_RANGE + 1)
    far = sorted((steps_across(shape, across, down), across, down) for across in span for down in span)
    return [(1, *step) for step in DIRECTIONS[shape].values()] + [far for far in far if 1 < far[0] <= MAX_RANGE]


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    shape: Shape

    @property
    def stride(self) -> int:
        return self.width + 2

    @property
    def skew(self) -> int:
        return int(self.shape == "hex")

    @property
    def size(self) -> int:
        return self.stride * (self.height + 2)

    @property
    def whole(self) -> Area:
        return Area(0, 0, self.width, self.height)

    @property
    def directions(self) -> dict[str, int]:
        return {word: across + down * self.stride for word, (across, down) in DIRECTIONS[self.shape].items()}

    def cell(self, x: Coordinate, y: Coordinate) -> Coordinate:
        return (y + 1) * self.stride + 1 + x - self.skew * (y // 2)

    def xy(self, cell: Coordinate) -> tuple[Coordinate, Coordinate]:
        offset = cell - self.stride - 1
        y = 2 * offset // (2 * self.stride - self.skew)
        return offset - y * self.stride + self.skew * (y // 2), y

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def distance(self, cell: int, other: int) -> int:
        (x, y), (other_x, other_y) = self.xy(cell), self.xy(other)
        return steps_across(self.shape, other_x - x - self.skew * (other_y // 2 - y // 2), other_y - y)

    def around(self, cell: int, radius: int) -> Area:
        """The block within `radius` of a cell. It starts on an even row, so that it is a hex board of its own."""
        x, y = self.xy(cell)
        top = max(0, y - radius) & ~1
        return Area(max(0, x - radius), top, min(self.width, x + radius + 1), min(self.height, y + radius + 1))

    def cells(self, area: Area | None = None) -> NDArray[np.int64]:
        """The cells of an area, as rows."""
        left, top, right, bottom = area or self.whole
        return self.cell(np.arange(left, right, dtype=np.int64), np.arange(top, bottom, dtype=np.int64)[:, None])

    def rows(self, values: NDArray[Any], area: Area | None = None) -> NDArray[Any]:
        """A copy of a per-cell array, as rows."""
        left, top, right, bottom = area or self.whole
        starts = self.cell(np.full(bottom - top, left, np.int64), np.arange(top, bottom, dtype=np.int64))
        return np.lib.stride_tricks.sliding_window_view(values, right - left)[starts]
