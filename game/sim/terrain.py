"""Generates a scenario's ground and scenery, in whole numbers so that every machine draws the same island."""

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.scenario import Layer, Scenario, share_of
from game.sim.state.dice import GOLDEN, MASK, key_of, scramble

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


def lay_terrain(scenario: Scenario, seed: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The kinds that are scattered, and the ground, as rows."""
    base, shape = scenario.ground_named(scenario.ground), (scenario.height, scenario.width)
    kinds, ground = np.zeros(scenario.cells, np.uint8), np.full(scenario.cells, base, np.uint8)
    if scenario.ground_map:
        glyphs = {one.glyph: index for index, one in enumerate(scenario.grounds)}
        ground[:] = decode(scenario.ground_map, glyphs | {".": base}).ravel()
    for number, layer in enumerate(scenario.terrain):
        if layer.scatter:
            kind = scenario.kind_named(layer.scatter)
            can_live = np.array([scenario.of(kind).lives_on(one) for one in scenario.grounds])
            kinds[_chosen(layer, number, scenario, seed, ground, can_live[ground] & (kinds == 0))] = kind
        elif not scenario.ground_map:
            ground[_chosen(layer, number, scenario, seed, ground, kinds == 0)] = scenario.ground_named(layer.ground)
    return kinds.reshape(shape), ground.reshape(shape)


def _chosen(
    layer: Layer, number: int, scenario: Scenario, seed: int, ground: NDArray[np.uint8], allowed: NDArray[np.bool_]
) -> NDArray[np.intp]:
    allowed = allowed & (ground == scenario.ground_named(layer.on))
    if layer.around:
        allowed &= _near(ground == scenario.ground_named(layer.around), layer.width, scenario)
    under = np.flatnonzero(allowed)
    heights = _heights(layer, number, scenario.width, scenario.height, seed).ravel()[under]
    return under[np.argsort(heights, kind="stable")[len(under) - int(share_of(layer.share, len(under))) :]]


def _near(marked: NDArray[np.bool_], steps: int, scenario: Scenario) -> NDArray[np.bool_]:
    grid = scenario.layout
    cells, near = grid.cells().ravel(), np.zeros(grid.size, np.bool_)
    near[cells] = marked
    for _ in range(steps):
        near[cells] |= np.any([near[cells + step] for step in grid.directions.values()], axis=0)
    return near[cells]


def _heights(layer: Layer, number: int, width: int, height: int, seed: int) -> Field:
    """The layer covers the highest cells. All "rim" layers share one field, so that they nest."""
    if layer.shape == "even" or (layer.scatter and not layer.shape):
        return rolls(seed, _PATCHES - 4 * number, width * height)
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
