"""The board from too far for sprites: round tokens, then a cell to a pixel, then less. It costs by the pixel."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.play.snapshot import Board
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Ground
from game.ui.board.camera import SMALLEST_TOKEN, Camera
from game.ui.draw.sprites import Art

_FIRST_GROUND = 255  # In the palette, grounds count down from here and species up from 1.


class Overview:
    def __init__(self) -> None:
        self._key: object = None
        self._picture = Surface((0, 0))

    def draw(self, surface: Surface, camera: Camera, art: Art, board: Board) -> None:
        shown = camera.board_rect.clip(camera.view)
        key = (board, art, shown, camera.origin, camera.tile)
        if shown and key != self._key:
            self._key, indices = key, _indices(camera, board, shown, _stand_ins(art, board.scenario))
            self._picture = pygame.image.frombuffer(indices.data, shown.size, "P")
            self._picture.set_palette(_palette(art, board.scenario))
        surface.blit(self._picture, shown)


def shade_of(art: Art, ground: Ground) -> Color:
    """A little dark, so that the animals stand out."""
    return art.colour_of(ground).lerp("black", 0.12)


def _palette(art: Art, scenario: Scenario) -> list[Color]:
    palette = [art.board_colours["background"]] * 256
    usual = art.colour_of(scenario.grounds[scenario.ground_named(scenario.ground)])
    for number, ground in enumerate(scenario.grounds):
        palette[_FIRST_GROUND - number] = shade_of(art, ground)
    for kind, species in enumerate(scenario.species[: _FIRST_GROUND - len(scenario.grounds)], 1):
        # Harmless plants fade into the ground, or they would drown the animals.
        is_scenery = not (species.is_animal or species.poisonous or species.burns or species.boost)
        palette[kind] = art.colour_of(species).lerp(usual, 0.7 if is_scenery else 0)
    return palette


def _stand_ins(art: Art, scenario: Scenario) -> NDArray[np.uint8] | None:
    """If the palette has no room for every species, each kind's entry: its own, or that of the nearest colour."""
    room = _FIRST_GROUND - len(scenario.grounds)
    if len(scenario.species) <= room:
        return None
    colours = np.array([art.colour_of(species)[:3] for species in scenario.species])
    nearest = ((colours[room:, None] - colours[:room]) ** 2).sum(axis=2).argmin(axis=1) + 1
    return np.array([*range(room + 1), *nearest], np.uint8)


def _indices(camera: Camera, board: Board, shown: Rect, stand_ins: NDArray[np.uint8] | None) -> NDArray[np.uint8]:
    grid, (tile, pitch) = board.grid, camera.cell_size
    across = (np.arange(shown.left, shown.right) + 0.5 - camera.origin.x) / tile
    down = (np.arange(shown.top, shown.bottom) + 0.5 - camera.origin.y) / pitch
    rows, row_of_pixel = np.unique(np.minimum(down.astype(np.int64), grid.height - 1), return_inverse=True)
    has_tokens = tile >= SMALLEST_TOKEN
    shifts = (0, 0.5) if grid.skew and tile > 1.5 else (0,)
    indices = np.empty((shown.height, shown.width), np.uint8)
    for parity, shift in enumerate(shifts):
        columns = np.clip(np.floor(across - shift).astype(np.int64), 0, grid.width - 1)
        first, count = int(columns[0]), int(columns[-1] - columns[0]) + 1
        starts = grid.cell(np.full_like(rows, first), rows)
        kinds, ground = (
            np.lib.stride_tricks.sliding_window_view(layer, count)[starts] for layer in (board.kinds, board.ground)
        )
        kinds = kinds if stand_ins is None else stand_ins[kinds]
        bare = _FIRST_GROUND - ground
        top = (kinds | bare * (kinds == 0)).take(columns - first, axis=1)
        chosen = np.flatnonzero(rows[row_of_pixel] % len(shifts) == parity)
        picture = top[row_of_pixel[chosen]]
        if has_tokens:
            phases, phase_of_pixel = np.unique(np.round(down[chosen] % 1, 4), return_inverse=True)
            outside = ((across - shift) % 1 - 0.5) ** 2 + (phases[:, None] - 0.5) ** 2 > 0.19
            outside |= (across < shift) | (across - shift > grid.width)
            mask = (outside * np.uint8(0xFF))[phase_of_pixel]
            picture ^= (top ^ bare.take(columns - first, axis=1))[row_of_pixel[chosen]] & mask
        indices[chosen] = picture
    return indices
