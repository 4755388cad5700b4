"""The ground, in chunks of cells: each kind is a sheet of its picture, laid over the lower ones through a mask."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.transform import smoothscale

from game.play.snapshot import Board
from game.sim.species import Ground
from game.ui.board.camera import Camera, pitch_of
from game.ui.board.coasts import BORDER, CHUNK, mask
from game.ui.board.shapes import outline
from game.ui.draw.sprites import PREMULTIPLIED, Art, blank

_DRAFT_TILE = 16
_SWAY_STEPS, _SWAY_SECONDS = 24, 4.0
Pattern = tuple[int, int]  # which of the 2×2 chunks over which light and detail repeat


class _Cell(NamedTuple):
    tile: int
    pitch: int
    skew: int


class GroundPainter:
    """It keeps only the pictures that the last frame used, so its memory is a few screens' worth."""

    def __init__(self, art: Art) -> None:
        self.art = art
        self._old: dict[Hashable, Surface] = {}
        self._used: dict[Hashable, Surface] = {}
        self._contents: dict[tuple[int, int], tuple[bytes, list[int]]] = {}
        self._source: object = None

    def draw(self, surface: Surface, camera: Camera, board: Board, seconds: float) -> None:
        if board.ground is not self._source or len(self._contents) > 2000:
            self._contents, self._source = {}, board.ground
        self._old, self._used = self._used, {}
        size, origin, area = camera.cell_size * CHUNK, camera.origin, camera.area(board.grid.skew)
        # In mid-zoom a small draft is stretched, as drawing every size on the way would stutter.
        tile = _DRAFT_TILE if camera.is_zooming else int(camera.tile)
        cell = _Cell(tile, int(pitch_of(board.grid, tile)), board.grid.skew)
        for row in range(area.top // CHUNK, (area.bottom - 1) // CHUNK + 1):
            for column in range(area.left // CHUNK, (area.right - 1 + board.grid.skew) // CHUNK + 1):
                place = origin + pygame.Vector2(column * size.x, row * size.y)
                for number, layer in enumerate(self._layers(board, column, row, cell, seconds)):
                    if layer.width != size.x:
                        key = (layer, size.x)
                        layer = self._kept(key) or self._keep(key, pygame.transform.scale(layer, size))
                    surface.blit(layer, place, special_flags=PREMULTIPLIED if number else 0)

    def _kept(self, key: Hashable) -> Surface | None:
        if picture := self._used.get(key) or self._old.get(key):
            self._used[key] = picture
        return picture

    def _keep(self, key: Hashable, picture: Surface) -> Surface:
        self._used[key] = picture
        return picture

    def _layers(self, board: Board, column: int, row: int, cell: _Cell, seconds: float) -> list[Surface]:
        """The lowest ground, which may be moving water, and then all the others as one picture."""
        if (column, row) not in self._contents:
            self._contents[column, row] = _content(board, column, row)
        content, present = self._contents[column, row]
        grounds, pattern = [board.scenario.grounds[index] for index in present], (column % 2, row % 2)
        lowest = self._sheet(grounds[0], pattern, cell, seconds, sways=grounds[0].liquid)
        if len(grounds) == 1:
            return [lowest]
        key = (content, pattern, cell, *(self._frame(ground, seconds) for ground in grounds[1:]))
        if not (upper := self._kept(key)):
            upper = self._keep(key, blank(*lowest.size))
            for level in range(1, len(grounds)):
                shape = (content, tuple(present[level:]), cell.tile, cell.skew)
                if grounds[level - 1].liquid:
                    upper.blit(smoothscale(mask(*shape, is_foam=True), upper.size), special_flags=PREMULTIPLIED)
                layer = smoothscale(mask(*shape), upper.size)
                layer.blit(self._sheet(grounds[level], pattern, cell, seconds), special_flags=pygame.BLEND_RGB_MULT)
                upper.blit(layer, special_flags=PREMULTIPLIED)
        return [lowest, upper]

    def _frame(self, ground: Ground, seconds: float) -> int:
        sprite = self.art.find(f"ground/{ground.id}")
        return sprite.frame_at(seconds) if sprite else 0

    def _sheet(self, ground: Ground, pattern: Pattern, cell: _Cell, seconds: float, sways: bool = False) -> Surface:
        step = int(seconds / _SWAY_SECONDS * _SWAY_STEPS) % _SWAY_STEPS if sways else 0
        key = (ground.id, pattern, cell, self._frame(ground, seconds), step)
        if sheet := self._kept(key):
            return sheet
        (tile, pitch, skew), sprite = cell, self.art.find(f"ground/{ground.id}")
        sheet = Surface((CHUNK * tile, CHUNK * pitch))
        sheet.fill(self.art.colour_of(ground))
        drift = 0 if sprite and sprite.has("idle") else round(0.14 * tile * math.sin(math.tau * step / _SWAY_STEPS))
        corners = [
            (x * tile + skew * (y % 2) * tile // 2, y * pitch) for y in range(CHUNK) for x in range(-1, CHUNK + 1)
        ]
        if sprite:
            picture = sprite.stretched(tile, pitch, self._frame(ground, seconds))
            # Alternate rows drift apart, like a swell.
            sheet.fblits([(picture, (x + drift * (-1) ** (y // pitch), y)) for x, y in corners], PREMULTIPLIED)
        if detail := self.art.find(f"ground/{ground.id}-detail"):
            scatter = np.random.default_rng([*pattern, ground.height]).random(len(corners)) < 0.17
            inside = [
                (x, y) for (x, y), there in zip(corners, scatter, strict=True) if there and 0 <= x <= sheet.width - tile
            ]
            sheet.fblits([(detail.fitted(min(tile, pitch)), corner) for corner in inside], PREMULTIPLIED)
        sheet.blit(_light(pattern, cell), special_flags=pygame.BLEND_RGB_MULT)
        return self._keep(key, sheet)


def _content(board: Board, column: int, row: int) -> tuple[bytes, list[int]]:
    """A chunk's cells with their border, and the grounds among them from the lowest up."""
    span = np.arange(-BORDER, CHUNK + BORDER)
    x = np.clip(column * CHUNK + span, 0, board.grid.width - 1)
    y = np.clip(row * CHUNK + span, 0, board.grid.height - 1)
    content = board.ground[board.grid.cell(x, y[:, None])].tobytes()
    return content, sorted(set(content), key=lambda index: (board.scenario.grounds[index].height, index))


@lru_cache(8)
def _light(pattern: Pattern, cell: _Cell) -> Surface:
    """Broad, faint patches of shade, and just enough of a grid to count cells by."""
    tile, pitch, skew = cell
    x, y = (np.linspace(half, half + 1, 17) * math.pi for half in pattern)
    x = x[:, None]
    shade = 243 + 4 * (np.sin(x + 2 * np.sin(y)) + np.sin(2 * y + 1 + 1.5 * np.cos(x)) + np.sin(2 * x - y + 2))
    small = pygame.surfarray.make_surface(np.repeat(shade[..., None], 3, axis=2).astype(np.uint8)).convert_alpha()
    light = smoothscale(small, (CHUNK * tile, CHUNK * pitch))
    if skew:
        lines = Surface(light.size)
        for row in range(-1, CHUNK + 1):
            for column in range(-1, CHUNK + 1):
                centre = ((column + 0.5 + row % 2 / 2) * tile, (row + 0.5) * pitch)
                corners = [corner + centre for corner in outline(tile, pitch, skew)[:4]]
                pygame.draw.aalines(lines, (30, 30, 30), False, corners)
        light.blit(lines, special_flags=pygame.BLEND_RGB_SUB)
    else:
        for row in range(CHUNK):
            for column in range(row % 2, CHUNK, 2):
                light.fill((7, 7, 7), Rect(column * tile, row * pitch, tile, pitch), pygame.BLEND_RGB_SUB)
    return light
