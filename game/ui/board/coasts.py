"""Where one ground ends and the next begins: cells are blurred into a field, and each edge is one of its contours."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface

from game.ui.draw.sprites import PREMULTIPLIED

CHUNK = 8  # cells a side
BORDER = 3  # cells that shape a chunk's coasts from outside it
_FEWEST_SAMPLES, _MOST_SAMPLES = 12, 56  # to a cell
_HEX_BLUR = 0.08  # more, or the rows' offset would show as bricks
_EARTH = "#85573a"


class Contour(NamedTuple):
    blur: float  # cells
    level: float  # the lower, the further out
    drop: float = 0  # cells down the screen
    wobble: float = 0
    softness: float = 0  # 0 is as sharp as stays smooth


class Region(NamedTuple):
    """Some of a chunk's cells, its border included, a byte each."""

    cells: bytes
    tile: int
    skew: int


_EDGE = Contour(0.22, 0.47, wobble=0.05)
_LIP = _EDGE._replace(drop=0.055)
_CLIFF, _CLIFF_SHADOW = _EDGE._replace(drop=0.16), _EDGE._replace(drop=0.24)
_FOAM = Contour(0.26, 0.27, 0.05, 0.13)
_HEX_FOAM = _FOAM._replace(blur=0.2, level=0.3)  # or it would fill a pond of one cell
_SHALLOWS = (Contour(1.0, 0.2, softness=0.36), Contour(0.7, 0.12, 0.1, 0.12), Contour(0.45, 0.16, 0.08, 0.16))


def mask(region: Region) -> Surface:
    return _filled(region, _EDGE, Color("white"))


def shallows(region: Region, liquid: Color) -> Surface:
    """Bands of a liquid round land, each paler and greener than the last."""
    hue, saturation, value, _ = liquid.hsva
    towards_green = math.copysign(min(1, abs(120 - hue) / 30), 120 - hue)
    bands = []
    for contour, share in zip(_SHALLOWS, (0.25, 0.55, 1), strict=True):
        paler, brighter = saturation * (1 - 0.33 * share**2), value + (100 - value) * 0.55 * share**0.7
        bands.append(_filled(region, contour, Color.from_hsva(hue + 24 * share * towards_green, paler, brighter, 100)))
    return _stacked(bands)


def rim(region: Region, foam: Color | None, is_cliff: bool, lip: Color | None) -> Surface | None:
    """What shows round a ground's edge, from the outside in."""
    parts = [(_HEX_FOAM if region.skew else _FOAM, foam)] if foam else []
    parts += [(_CLIFF_SHADOW, Color(20, 20, 30, 40)), (_CLIFF, Color(_EARTH))] if is_cliff else []
    parts += [(_LIP, lip)] if lip else []
    return _stacked([_filled(region, *part) for part in parts]) if parts else None


def _stacked(pictures: list[Surface]) -> Surface:
    pictures[0].fblits([(picture, (0, 0)) for picture in pictures[1:]], PREMULTIPLIED)
    return pictures[0]


def _filled(region: Region, contour: Contour, colour: Color) -> Surface:
    covered = np.frombuffer(region.cells, np.uint8).reshape(CHUNK + 2 * BORDER, -1).astype(np.float32)
    samples = max(_FEWEST_SAMPLES, min(region.tile * 3 // 5, _MOST_SAMPLES))
    blur = contour.blur + _HEX_BLUR * region.skew
    across = covered @ _weights(samples, blur, 0).T
    if region.skew:
        odd = slice(1 - BORDER % 2, None, 2)
        across[odd] = covered[odd] @ _weights(samples, blur, 0.5).T
    # In strips, as one large product would wake a pool of threads for too little work.
    down, field = _weights(samples, blur, contour.drop), np.empty((CHUNK * samples + 1,) * 2, np.float32)
    for start in range(0, len(down), samples):
        np.matmul(down[start : start + samples], across, out=field[start : start + samples])
    slope = 2 * contour.level * (1 - contour.level) / blur
    gain, offset = _ramp(samples, contour.wobble, contour.softness or 1.3 * slope / samples)
    field *= gain
    field += 127.5 - contour.level * offset
    pixels = shades(int(colour)).take(np.clip(field, 0, 255, out=field).astype(np.uint8))
    return pygame.image.frombuffer(pixels.data, field.shape, "BGRA")


@lru_cache(16)
def _ramp(samples: int, wobble: float, width: float) -> tuple[NDArray[np.float32], float]:
    """What turns a field into opacity. The wobble repeats with each chunk, so that coasts join."""
    x = np.linspace(0, math.tau, CHUNK * samples + 1, dtype=np.float32)
    y = x[:, None]
    ripples = np.sin(7 * x + 2 * np.sin(3 * y)) + np.sin(6 * y + 2 * np.sin(4 * x)) + 0.6 * np.sin(13 * x + 11 * y)
    return ((1 + wobble * ripples / 2) * (255 / width)).astype(np.float32), 255 / width


@lru_cache(64)
def shades(colour: int) -> NDArray[np.uint32]:
    """A colour at each opacity, as premultiplied pixels."""
    red, green, blue, alpha = Color(colour).premul_alpha()
    shades = np.outer(np.arange(256) / 255, (blue, green, red, alpha)).round().astype(np.uint8)
    return shades.view(np.uint32).ravel()


@lru_cache(32)
def _weights(samples: int, blur: float, shift: float) -> NDArray[np.float32]:
    """How much each cell counts at each sample. The samples include both edges, as `smoothscale` expects."""
    places, sides = np.linspace(0, CHUNK, CHUNK * samples + 1), np.arange(-BORDER, CHUNK + BORDER + 1) + shift
    # Each blur ends inside the border, so that two chunks agree along their join.
    reach = np.clip((sides - places[:, None]) / min(2.4 * blur, BORDER - 0.5), -1, 1)
    weights: NDArray[np.float32] = np.diff((15 * reach - 10 * reach**3 + 3 * reach**5) / 16).astype(np.float32)
    return weights
