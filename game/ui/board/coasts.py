"""Where one ground ends and the next begins: cells are blurred into a field, and a coast is one of its contours."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

CHUNK = 8  # cells a side
BORDER = 2  # cells that shape a chunk's coasts from outside it
_BLUR = 0.62  # cells
_FEWEST_SAMPLES, _MOST_SAMPLES = 12, 48  # to a cell
_LAND_LEVEL, _FOAM_LEVEL, _FOAM_OPACITY = 0.5, 0.24, 0.24


@lru_cache(64)
def mask(content: bytes, grounds: tuple[int, ...], tile: int, skew: int, is_foam: bool = False) -> Surface:
    """White where a chunk has those grounds, or faintly so where their foam reaches. `content` includes the border."""
    covered = np.isin(np.frombuffer(content, np.uint8), grounds).reshape(CHUNK + 2 * BORDER, -1).astype(np.float32)
    samples = max(_FEWEST_SAMPLES, min(tile // 2, _MOST_SAMPLES))
    even, odd = _weights(samples, 0), _weights(samples, skew / 2)
    field = even[:, ::2] @ covered[::2] @ even.T + even[:, 1::2] @ covered[1::2] @ odd.T
    level, opacity = (_FOAM_LEVEL, _FOAM_OPACITY) if is_foam else (_LAND_LEVEL, 1)
    # The edge is a sample or two wide, so that it is smooth but never out of focus.
    alpha = (np.clip((field - level) * samples / 1.5 + 0.5, 0, 1) * 255 * opacity).astype(np.uint8)
    return pygame.image.frombytes(np.repeat(alpha, 4).tobytes(), alpha.shape, "BGRA")


@lru_cache(4)
def _weights(samples: int, shift: float) -> NDArray[np.float32]:
    """How much each cell counts at each sample. The samples include both edges, as `smoothscale` expects."""
    places, centres = np.linspace(0, CHUNK, CHUNK * samples + 1), np.arange(-BORDER, CHUNK + BORDER) + 0.5 + shift
    weights = np.exp(-(((places[:, None] - centres) / _BLUR) ** 2))
    normalised: NDArray[np.float32] = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return normalised
