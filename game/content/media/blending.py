"""Aseprite's blend modes that treat each channel alone. `under` and `over` run from 0 to 1."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_Levels = NDArray[np.float64]
_TINY = 1e-9  # in place of a 0 to divide by


def _hard_light(under: _Levels, over: _Levels) -> _Levels:
    return np.where(over < 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: _Levels, over: _Levels) -> _Levels:
    lightest = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    darkened = under - (1 - 2 * over) * under * (1 - under)
    return np.where(over <= 0.5, darkened, under + (2 * over - 1) * (lightest - under))


MODES: dict[int, Callable[[_Levels, _Levels], _Levels]] = {
    1: np.multiply,
    2: lambda under, over: under + over - under * over,  # Screen
    3: lambda under, over: _hard_light(over, under),  # Overlay
    4: np.minimum,
    5: np.maximum,
    6: lambda under, over: under / np.maximum(1 - over, _TINY),  # Color Dodge
    7: lambda under, over: 1 - (1 - under) / np.maximum(over, _TINY),  # Color Burn
    8: _hard_light,
    9: _soft_light,
    10: lambda under, over: np.abs(under - over),  # Difference
    11: lambda under, over: under + over - 2 * under * over,  # Exclusion
    16: np.add,
    17: np.subtract,
    18: lambda under, over: under / np.maximum(over, _TINY),  # Divide
}


@cache
def _table(mode: int) -> NDArray[np.uint8]:
    under, over = np.indices((256, 256)) / 255
    return np.array(255 * MODES[mode](under, over).clip(0, 1) + 0.5, np.uint8)


def blended(mode: int, under: Image.Image, over: Image.Image) -> Image.Image:
    """Of two RGB pictures of one size."""
    return Image.fromarray(_table(mode)[np.asarray(under), np.asarray(over)])
