"""Creatures coloured by what they have inherited."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Color, Surface

from game.play.snapshot import Snapshot
from game.sim.spec.species import HERITABLE, RANGES
from game.ui.board.camera import Camera
from game.ui.board.organisms import Organisms
from game.ui.draw.sprites import blank

# From dark to light as well as from blue to yellow, so that it needs no colour vision.
_RAMP = [Color(stop) for stop in ("#2b2fb5", "#8a35d6", "#f0408f", "#ff8f33", "#fff04d")]
SHADES = 16
_FIRST_SPREADS = 2.5
_MOST_DRAWN = 20_000


class Variable(NamedTuple):
    kind: int
    trait: str


def shade(level: int) -> Color:
    place, part = divmod(level / (SHADES - 1) * (len(_RAMP) - 1.001), 1)
    return _RAMP[int(place)].lerp(_RAMP[int(place) + 1], part)


def samples_of(snapshot: Snapshot, variable: Variable) -> np.ndarray:
    samples = snapshot.notes.samples
    is_its = (samples["kind"] == variable.kind) & (samples["trait"] == HERITABLE.index(variable.trait))
    found: np.ndarray = samples[is_its & np.isfinite(samples["low"] + samples["mean"] + samples["high"])]
    return found


@lru_cache(4)
def scale_of(snapshot: Snapshot, variable: Variable) -> tuple[float, float]:
    """The values at the ends of the colours: round the species' own, and wider once its members have strayed."""
    species, samples = snapshot.scenario.of(variable.kind), samples_of(snapshot, variable)
    usual, (least, most) = getattr(species, variable.trait), RANGES[variable.trait]
    reach = _FIRST_SPREADS * species.varies.get(variable.trait, 0) or 1
    low, high = samples["low"].min(initial=usual - reach), samples["high"].max(initial=usual + reach)
    low = min(max(least, float(low)), usual)
    return low, max(min(most, float(high)), low + 1e-6)


def draw(surface: Surface, camera: Camera, snapshot: Snapshot, variable: Variable, organisms: Organisms | None) -> None:
    """A halo under each sprite. With no `organisms`, the board is in tokens, and these cover them."""
    if variable not in snapshot.inherited:
        return
    (cells, values), (low, high) = snapshot.inherited[variable], scale_of(snapshot, variable)
    (left, top, right, bottom), (x, y) = camera.area(1), camera.grid.xy(cells.astype(np.int64))
    shown = np.flatnonzero((x >= left) & (x < right) & (y >= top) & (y < bottom))
    shown = shown[:: 1 + len(shown) // _MOST_DRAWN]
    centres = organisms.pixels_of(cells[shown], camera) if organisms else camera.pixels_of(cells[shown])
    side = max(1, round(camera.tile * (1.14 if organisms else 0.95)))
    corners = np.floor(centres - side / 2 + 0.5).astype(np.int64)
    levels = np.clip(np.round((values[shown] - low) / (high - low) * (SHADES - 1)), 0, SHADES - 1).astype(int)
    surface.fblits(zip(map(_discs(side).__getitem__, levels.tolist()), corners.tolist(), strict=True))


@lru_cache(4)
def _discs(side: int) -> list[Surface]:
    discs = []
    for level in range(SHADES):
        large = blank(3 * side, 3 * side)
        large.fill((*shade(level)[:3], 255 if side < 5 else 0))
        pygame.draw.circle(large, shade(level), large.get_rect().center, 1.5 * side)
        discs.append(pygame.transform.smoothscale(large, (side, side)))
    return discs
