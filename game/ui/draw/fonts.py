"""The game's font, or the mods' with the game's behind them."""

import io
import math
from functools import lru_cache

import pygame
from pygame import Color, Surface

from game.content.media.assets import Asset
from game.content.media.fonts import at_weight, heading_font, letters_of, own_font
from game.ui.draw.runs import Run, runs_of
from game.ui.draw.sprites import blank

_SMALLEST_EVEN, _OVERSAMPLING = 17, 4  # pixels, and times
_SAMPLE, _SAMPLE_SIZE = "Bring 3 settlers to the boat within 40 turns", 100


class Face:
    """Small letters are drawn large and shrunk, as SDL would snap each to a whole pixel and space them unevenly."""

    def __init__(self, size: int, file: bytes) -> None:
        self._fine = _OVERSAMPLING if size < _SMALLEST_EVEN else 1
        self._own = pygame.Font(io.BytesIO(file), size * self._fine)

    def width(self, text: str) -> int:
        return math.ceil(self._large_width(text) / self._fine)

    def render(self, text: str, colour: Color) -> Surface:
        (line, ascent), fine = self._large_line(text, colour), self._fine
        if fine == 1:
            return line
        # Padded, so that the baseline falls on a whole pixel.
        top = -ascent % fine
        size = math.ceil(line.width / fine), math.ceil((line.height + top) / fine)
        large = _clear(size[0] * fine, size[1] * fine, colour)
        large.blit(line, (0, top))
        return pygame.transform.smoothscale(large, size)

    def _large_width(self, text: str) -> int:
        return self._own.size(text)[0]

    def _large_line(self, text: str, colour: Color) -> tuple[Surface, int]:
        """With the height of its top above its baseline."""
        return self._own.render(text, True, colour), self._own.get_ascent()


class _ModFace(Face):
    """Each letter is set in the first font that has it, and each script is shaped and runs in its own direction."""

    def __init__(self, assets: tuple[Asset, ...], size: int, bold: bool) -> None:
        super().__init__(size, own_font(bold))
        files = [at_weight(asset.data, bold) for asset in assets]
        sizes = [max(1, int(size * self._fine * _shrinking(file, bold))) for file in files]
        self._fonts = [*map(pygame.Font, map(io.BytesIO, files), sizes), self._own]
        self._files = [*files, own_font(bold)]

    def _set_for(self, run: Run) -> pygame.Font:
        font = self._fonts[run.font]
        font.set_script(run.script)
        font.set_direction(pygame.DIRECTION_RTL if run.is_backwards else pygame.DIRECTION_LTR)
        return font

    def _large_width(self, text: str) -> int:
        return sum(self._set_for(run).size(run.text)[0] for run in runs_of(text, self._files))

    def _large_line(self, text: str, colour: Color) -> tuple[Surface, int]:
        runs = [run for run in runs_of(text, self._files) if self._set_for(run).size(run.text)[0]]
        pieces = [
            (self._set_for(run).render(run.text, True, colour), self._fonts[run.font].get_ascent()) for run in runs
        ]
        above, below = max(rise for _, rise in pieces), max(piece.height - rise for piece, rise in pieces)
        line, x = _clear(sum(piece.width for piece, _ in pieces), above + below, colour), 0
        for piece, rise in pieces:
            line.blit(piece, (x, above - rise))
            x += piece.width
        return line, above


@lru_cache(96)
def face(assets: tuple[Asset, ...], bold: bool, size: int) -> Face:
    """The mods' fonts are in the order in which they are tried."""
    return _ModFace(assets, size, bold) if assets else Face(size, own_font(bold))


@lru_cache(32)
def heading_face(size: int) -> Face:
    return Face(size, heading_font())


def suits_a_heading(text: str) -> bool:
    """The serif has fewer letters than the game's other font."""
    return text.isascii() or letters_of(heading_font()).issuperset(text)


def _clear(width: int, height: int, colour: Color) -> Surface:
    """In the letters' colour, or their edges would darken as they shrink."""
    surface = blank(width, height)
    surface.fill((*colour[:3], 0))
    return surface


@lru_cache(8)
def _shrinking(font: bytes, bold: bool) -> float:
    """What makes its Latin letters, if it has them, no wider than those that the screens are laid out for."""
    if not letters_of(font).issuperset(_SAMPLE):
        return 1
    ours, theirs = (pygame.Font(io.BytesIO(file), _SAMPLE_SIZE).size(_SAMPLE)[0] for file in (own_font(bold), font))
    return ours / max(ours, theirs)
