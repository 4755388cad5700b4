"""The ground in view, from cached chunks. Beyond the board it goes on as its edge is, or as open sea."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.play.snapshot import Board
from game.sim.spec.species import Ground
from game.ui.board import chunks, weather
from game.ui.board.camera import Camera, pitch_of
from game.ui.board.chunks import CellSize
from game.ui.board.coasts import BORDER, CHUNK
from game.ui.draw.sprites import PREMULTIPLIED, Art

_DRAFT_TILE = 16
_LIQUID_EDGE = 0.75  # the share of its edge from which a board lies in open sea
_MOST_REMEMBERED = 2000


class _Chunk(NamedTuple):
    content: bytes  # its cells, with their border
    grounds: dict[int, Ground]  # those among them, from the lowest up
    on_board: tuple[int, int]  # its columns and rows that are, from its top left
    waves: list[weather.Wave]
    depths: bytes  # of the open sea, at each corner of its cells; none on the board


def open_sea(board: Board, art: Art, is_afloat: bool) -> int | None:
    """The liquid beyond the board's edge, if any. A dry edge of a mod's making may be a cave's, and is given none."""
    grid, grounds = board.grid, board.scenario.grounds
    across, down = np.arange(grid.width), np.arange(grid.height)
    rows = [grid.cell(across, np.full_like(across, y)) for y in (0, grid.height - 1)]
    columns = [grid.cell(np.full_like(down, x), down) for x in (0, grid.width - 1)]
    edge = board.ground[np.concatenate(rows + columns)]
    liquid = np.array([ground.liquid for ground in grounds])
    names = (f"{folder}/{grounds[one].id}" for one in set(bytes(edge)) for folder in ("grounds", "sprites/ground"))
    if board.scenario.boat or liquid[edge].mean() >= _LIQUID_EDGE or (is_afloat and not any(map(art.is_modded, names))):
        wet = set(bytes(edge[liquid[edge]])) or np.flatnonzero(liquid).tolist()
        return min(wet, key=lambda number: (grounds[number].height, number), default=None)
    return None


class GroundPainter:
    """It keeps only the pictures that the last frame used, so its memory is a few screens' worth."""

    def __init__(self, art: Art, is_afloat: bool = False) -> None:
        """A board that `is_afloat` lies in the sea even if its edge is dry."""
        self.art, self._is_afloat = art, is_afloat
        self.tint: str | None = None  # the season's
        self._old: dict[Hashable, Surface] = {}
        self._used: dict[Hashable, Surface] = {}
        self._chunks: dict[tuple[int, int], _Chunk] = {}
        self._source: object = None
        self._sea: int | None = None
        self._has_land = True
        self._sheet = lru_cache(8)(partial(chunks.sheet, art))

    def sea(self, board: Board) -> int | None:
        if board.ground is not self._source or len(self._chunks) > _MOST_REMEMBERED:
            self._chunks, self._source, self._sea = {}, board.ground, open_sea(board, self.art, self._is_afloat)
            self._has_land = self._sea is None or bool((board.grid.rows(board.ground) != self._sea).any())
        return self._sea

    def draw(self, surface: Surface, camera: Camera, board: Board, seconds: float | None) -> None:
        """With no `seconds`, quite still."""
        clip = surface.get_clip()
        if clip.contains(camera.view):  # A drawing of only a part forgets nothing of the rest.
            self._old, self._used = self._used, {}
        shown = clip.clip(camera.view)
        self.sea(board)
        size, origin, waves = camera.cell_size * CHUNK, camera.origin, []
        # In mid-zoom a small draft is stretched, as drawing every size on the way would stutter.
        tile = _DRAFT_TILE if camera.is_zooming else int(camera.tile)
        cell = CellSize(tile, int(pitch_of(board.grid, tile)), board.grid.skew)
        first, last = ((corner - origin).elementwise() / size for corner in (shown.topleft, shown.bottomright))
        surface.set_clip(shown)
        for row in range(math.floor(first.y), math.ceil(last.y)):
            for column in range(math.floor(first.x), math.ceil(last.x)):
                chunk = self._chunks.get((column, row)) or self._read(board, column, row)
                picture = self._picture(chunk, cell, seconds or 0)
                if picture.width != size.x:
                    picture = self._kept((picture, size.x), partial(pygame.transform.scale, picture, size))
                surface.blit(picture, origin + Vector2(column * size.x, row * size.y))
                waves += chunk.waves
        if not camera.is_zooming:
            weather.draw_waves(surface, camera, self.art, waves, seconds or 0)
            if seconds is not None:
                weather.draw_cloud_shadows(surface, camera, seconds)
        surface.set_clip(clip)

    def _kept(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        self._used[key] = picture = self._used.get(key) or self._old.get(key) or make()
        return picture

    def _picture(self, chunk: _Chunk, cell: CellSize, seconds: float) -> Surface:
        sprites = {ground.id: self.art.find(f"ground/{ground.id}") for ground in chunk.grounds.values()}
        frames = {name: sprite.frame_at(seconds) if sprite else 0 for name, sprite in sprites.items()}
        lowest, *higher = chunk.grounds.values()

        def sheet_of(ground: Ground) -> Surface:
            return self._sheet(ground, cell, frames[ground.id])

        upper, make_upper = None, partial(chunks.upper_layers, self.art, chunk.content, chunk.grounds, cell, sheet_of)
        if higher and (sprite := sprites[lowest.id]) and sprite.has("idle"):
            # The coasts outlast each frame of an animated sea.
            upper = self._kept((chunk.content, cell, *(frames[ground.id] for ground in higher)), make_upper)

        def flatten() -> Surface:
            picture = sheet_of(lowest).copy()
            if higher:
                picture.blit(upper or make_upper(), special_flags=PREMULTIPLIED)
            on_board = Rect(0, 0, (chunk.on_board[0] + cell.skew / 2) * cell.tile, chunk.on_board[1] * cell.pitch)
            for _ in range(1 if self._has_land else 3):  # With no coast, only the grid shows where the board ends.
                picture.blit(chunks.grid(cell), (0, 0), on_board, pygame.BLEND_RGB_ADD)
            if any(chunk.depths):
                picture.blit(chunks.deepening(chunk.depths, picture.size), special_flags=pygame.BLEND_RGB_MULT)
            return weather.tinge(picture, self.tint) if self.tint else picture

        return self._kept(
            (chunk.content, chunk.on_board, chunk.depths, self.tint, self._has_land, cell, *frames.values()), flatten
        )

    def _read(self, board: Board, column: int, row: int) -> _Chunk:
        grid, grounds, span = board.grid, board.scenario.grounds, np.arange(-BORDER, CHUNK + BORDER)
        x, y = column * CHUNK + span, row * CHUNK + span[:, None]
        near_x, near_y = np.clip(x, 0, grid.width - 1), np.clip(y, 0, grid.height - 1)
        cells = board.ground[grid.cell(near_x, near_y)]
        if self._sea is not None:
            cells[(x != near_x) | (y != near_y)] = self._sea
        content = cells.tobytes()
        present = sorted(set(content), key=lambda number: (grounds[number].height, number))
        left, top = column * CHUNK, row * CHUNK
        is_off = not (0 <= left <= grid.width and 0 <= top < grid.height)
        on_board = (0, 0) if is_off else (min(CHUNK, grid.width - left), min(CHUNK, grid.height - top))
        liquid = np.array([ground.liquid for ground in grounds])[cells]
        waves = weather.waves_on(liquid, left, top)
        depths = b"" if self._sea is None else chunks.depths(left, top, grid.width, grid.height)
        self._chunks[column, row] = chunk = _Chunk(content, {n: grounds[n] for n in present}, on_board, waves, depths)
        return chunk
