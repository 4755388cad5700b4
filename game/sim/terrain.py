"""Generates a scenario's ground, in whole numbers so that every machine draws the same island."""

import numpy as np
from numpy.typing import NDArray

from game.sim.dice import GOLDEN, MASK, key_of, scramble
from game.sim.scenario import Layer, Scenario, share_of

Field = NDArray[np.int64]
_ONE = 1024
_COAST, _PATCHES = -10, -20


def rolls(seed: int, occasion: int, count: int) -> Field:
    """Many rolls at once, for setting a world up. Occasions below zero keep clear of the turns' dice."""
    return scramble((np.arange(count, dtype=np.int64) * GOLDEN + key_of(seed, occasion)) & MASK)


def decode(rows: tuple[str, ...], values: dict[str, int]) -> NDArray[np.uint8]:
    """A map of glyphs as rows of numbers."""
    text = "".join(rows).translate({ord(glyph): value for glyph, value in values.items()})
    return np.frombuffer(text.encode("latin-1"), np.uint8).reshape(len(rows), -1)


def lay_ground(scenario: Scenario, seed: int) -> NDArray[np.uint8]:
    base = scenario.ground_named(scenario.ground)
    if scenario.ground_map:
        glyphs = {ground.glyph: index for index, ground in enumerate(scenario.grounds)}
        return decode(scenario.ground_map, glyphs | {".": base})
    ground = np.full(scenario.cells, base, np.uint8)
    for number, layer in enumerate(scenario.terrain):
        under = np.flatnonzero(ground == scenario.ground_named(layer.on))
        heights = _heights(layer, number, scenario.width, scenario.height, seed).ravel()[under]
        spared = len(under) - int(share_of(layer.share, len(under)))
        ground[under[np.argsort(heights, kind="stable")[spared:]]] = scenario.ground_named(layer.ground)
    return ground.reshape(scenario.height, scenario.width)


def _heights(layer: Layer, number: int, width: int, height: int, seed: int) -> Field:
    """The layer covers the highest cells. All "rim" layers share one field, so that they nest."""
    x = (2 * np.arange(width, dtype=np.int64) + 1 - width) * _ONE // width
    y = (2 * np.arange(height, dtype=np.int64)[:, None] + 1 - height) * _ONE // height
    if layer.shape == "rim":
        edge = np.maximum(abs(x), abs(y)) ** 6 // _ONE**5
        outwards: Field = (x * x + y * y) // _ONE + edge
        return outwards - _noise(seed, _COAST, width, height, max(width, height) // 5)
    patches = _noise(seed, _PATCHES - 4 * number, width, height, 11)
    return patches - 2 * y if layer.shape == "north" else patches


def _noise(seed: int, occasion: int, width: int, height: int, span: int) -> Field:
    """Smooth hills about `span` cells across, with smaller ones upon them."""
    total = np.zeros((height, width), np.int64)
    for octave in range(3):
        step = max(2, span >> octave)
        columns, rows = width // step + 2, height // step + 2
        lattice = rolls(seed, occasion - octave, rows * columns).reshape(rows, columns) % _ONE
        total += _stretch(_stretch(lattice, height, step).T, width, step).T >> octave
    return total


def _stretch(lattice: Field, length: int, step: int) -> Field:
    index, part = np.divmod(np.arange(length, dtype=np.int64), step)
    along = part * _ONE // step
    eased = (along * along * (3 * _ONE - 2 * along) // _ONE**2)[:, None]
    stretched: Field = (lattice[index] * (_ONE - eased) + lattice[index + 1] * eased) // _ONE
    return stretched
