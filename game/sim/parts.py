"""The arrays that make up a world's state, listed once. Copying, hashing, saving and restoring all walk this list."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.grid import Grid
from game.sim.scenario import Scenario
from game.sim.state import Body, Now, Tally

Column = NDArray[Any]
Contents = dict[str, Column]  # by part, with the organisms' in the order of the line-up
_ALIGNMENT = 64


class Part(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    per: Literal["game", "species", "cell", "organism"]  # An organism's items lie in its cell, and move with it.
    is_used: Callable[[Scenario], object] = lambda _: True

    def length(self, scenario: Scenario, grid: Grid) -> int:
        if not self.is_used(scenario):
            return 0
        return {"game": 1, "species": len(scenario.species) + 1}.get(self.per, grid.size)


# The first save format fixes how these are hashed and packed.
FIRST_PARTS = (
    Part("clock", np.dtype(Now), "game"),
    Part("tally", np.dtype(Tally), "species"),
    Part("ground", np.dtype(np.uint8), "cell"),
    Part("kind", np.dtype(np.uint8), "organism"),
    Part("body", np.dtype(Body), "organism"),
)
# These are records of 32-bit numbers, hashed and saved as they are, and only in a world that uses them.
LATER_PARTS: tuple[Part, ...] = ()
PARTS = FIRST_PARTS + LATER_PARTS
# It follows from the order of the line-up, so it is copied but neither hashed nor saved.
_PLACE = Part("place", np.dtype(np.int32), "cell")


def later_parts(scenario: Scenario) -> list[Part]:
    return [part for part in LATER_PARTS if part.is_used(scenario)]


def allocate(scenario: Scenario, grid: Grid) -> tuple[NDArray[np.int32], dict[str, Column]]:
    """One block of memory, so that a copy is one move, and each part's array within it."""
    spans, end = {}, 0
    for part in (*PARTS, _PLACE):
        size = part.length(scenario, grid) * part.dtype.itemsize
        spans[part], end = slice(end, end + size), end - size // -_ALIGNMENT * _ALIGNMENT
    block = np.zeros(end, np.uint8)
    return block.view(np.int32), {part.name: block[span].view(part.dtype) for part, span in spans.items()}
