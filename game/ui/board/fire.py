"""The glow and smoke of things that burn."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.play.snapshot import Board
from game.ui.board.camera import Camera
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite, tinted

_GLOW, _GLOW_CELLS = (120, 62, 10), 2.4
_PUFF_SECONDS, _PUFF_STEPS = 2.2, 12


def _flames(camera: Camera, board: Board) -> NDArray[np.int64]:
    is_flame = np.array([False, *(one.burns and one.is_thing for one in board.scenario.species)])
    if not is_flame.any():
        return np.zeros(0, np.int64)
    cells = board.grid.cells(camera.area(1)).ravel()
    flames: NDArray[np.int64] = cells[is_flame[board.kinds[cells]]]
    return flames


def draw_glow(surface: Surface, camera: Camera, board: Board, seconds: float | None) -> None:
    cells = _flames(camera, board)
    for cell, centre in zip(cells.tolist(), camera.pixels_of(cells).tolist(), strict=True):
        glow = _glow(int(camera.tile), round(2 * math.sin(7 * (seconds or 0) + cell)))
        surface.blit(glow, glow.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(10)
def _glow(tile: int, flicker: int) -> Surface:
    across = np.linspace(-1, 1, 48)
    light = np.maximum(0, 1 - np.hypot(across[:, None], across)) * (0.9 + 0.05 * flicker)
    small = pygame.surfarray.make_surface((light[..., None] * _GLOW).astype(np.uint8)).convert_alpha()
    return pygame.transform.smoothscale(small, (tile * _GLOW_CELLS, tile * _GLOW_CELLS))


def draw_smoke(surface: Surface, camera: Camera, art: Art, board: Board, seconds: float) -> None:
    cells, tile = _flames(camera, board), int(camera.tile)
    for cell, (x, y) in zip(cells.tolist(), camera.pixels_of(cells).tolist(), strict=True):
        age = (seconds / _PUFF_SECONDS + cell * 0.618) % 1
        puff = _puff(art.named("effects/smoke"), tile, round(age * _PUFF_STEPS))
        place = puff.get_rect(center=(x + 0.4 * tile * age**2, y - (0.45 + age) * tile))
        surface.blit(puff, place, special_flags=PREMULTIPLIED)


@lru_cache(32)
def _puff(smoke: Sprite, tile: int, step: int) -> Surface:
    age = step / _PUFF_STEPS
    return tinted(smoke.fitted(round(tile * (0.35 + 0.5 * age))), (255, 255, 255, int(220 * math.sin(math.pi * age))))
