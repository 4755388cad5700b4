"""A stretch of a game as an animated GIF."""

import io
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect

from game import disk
from game.errors import InputError, blaming
from game.language import tr
from game.play.snapshot import Board
from game.sim.spec.grid import Grid
from game.ui.board.sequence import BoardSequence
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Art
from game.ui.offscreen.stills import size_of

SUFFIX = ".gif"
_MOST_FRAMES, _MOST_PIXELS = 240, 2**27  # in all its frames, which are held until it is written
_USUAL_SIZE, _LARGEST_TILE = (960, 720), 48
_FRAME_MS, _FEW_FRAMES_MS, _LAST_FRAME_MS = 100, 400, 1500
_FEW_FRAMES, _SMALLEST_CAPTIONED = 30, (240, 160)


def tile_for(grid: Grid) -> int:
    return max(1, min(_LARGEST_TILE, _USUAL_SIZE[0] // grid.width, _USUAL_SIZE[1] // grid.height))


def most_frames(grid: Grid, tile: int) -> int:
    width, height = size_of(grid, tile)
    if 2 * width * height > _MOST_PIXELS:
        raise InputError(f"a frame would be {width}x{height} pixels, too large for a GIF; use a smaller --tile")
    return min(_MOST_FRAMES, _MOST_PIXELS // (width * height))


class Film:
    def __init__(self, art: Art, tile: int) -> None:
        self._art, self._boards, self._tile = art, BoardSequence(art), tile
        self.frames: list[Any] = []

    def add(self, board: Board, turn: int) -> None:
        from PIL import Image  # It is slow to import.

        picture = self._boards.picture(board, size_of(board.grid, self._tile), self._tile)
        if picture.width >= _SMALLEST_CAPTIONED[0] and picture.height >= _SMALLEST_CAPTIONED[1]:
            painter, caption = Painter(picture, self._art, 1), tr("Turn {n:,}", n=turn)
            painter.box(card := FRect(6, 6, painter.width(caption, 14, True) + 16, 22), "panel", 6)
            painter.text(caption, card.center, 14, bold=True, align=0.5)
        frame = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
        self.frames.append(frame.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))

    def write(self, path: Path) -> None:
        """It touches no surface, so any thread may call it."""
        first, *rest = self.frames
        times = [_FRAME_MS if len(rest) > _FEW_FRAMES else _FEW_FRAMES_MS] * len(rest) + [_LAST_FRAME_MS]
        first.save(data := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=times, loop=0)
        with blaming(path):
            disk.write(path, data.getvalue())
