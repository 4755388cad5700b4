"""An engine runs the rules' functions. This is the plain one; `game.compiler` makes the fast one from its entries."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.rules import tracking, turn
from game.sim.state import apply, kernels
from game.sim.state.arrays import Array, Event, State
from game.sim.state.layout import RECORDS


class Engine(NamedTuple):
    name: str
    expose: Callable[[NDArray[Any]], Any]  # an array, in the form that the functions below can index
    bundle: Callable[[Any], Any]  # and a named tuple of such, as they take it
    begin_turn: Callable[[State, int, int], None]
    play_on: Callable[[State], bool]
    fold: Callable[[State, Array[Event]], None]
    lay_trails: Callable[[State], None]
    digest_bodies: Callable[[State], int]
    split_events: Callable[[Array[int], kernels.Packing], int]
    join_events: Callable[[State, kernels.Packing, Array[int]], int]
    twins: Mapping[Callable[..., Any], Callable[..., Any]] = {}  # its own form of functions from outside the rules

    @property
    def is_compiled(self) -> bool:
        return self.name != PLAIN.name


_LAYOUTS: dict[Any, Any] = {np.dtype(layout): layout for layout in RECORDS}


def _as_python(array: NDArray[Any]) -> Any:
    """Indexing these yields Python's own integers, which are faster than NumPy's scalars and never overflow."""
    if array.dtype.names is None:
        return array.data
    return (_LAYOUTS[array.dtype] * len(array)).from_buffer(array)


PLAIN = Engine(
    "python",
    _as_python,
    lambda fields: fields,
    turn.begin_turn,
    turn.play_on,
    apply.fold,
    tracking.lay_trails,
    kernels.digest_bodies,
    kernels.split_events,
    kernels.join_events,
)
