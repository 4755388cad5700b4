"""The game's font, or a mod's with the game's behind it."""

import io
import math
from functools import lru_cache
from pathlib import Path

import font_source_sans_pro
import pygame
import pygame.freetype
from pygame import Color, Surface

from game.content.media.assets import Asset
from game.ui.draw.sprites import blank

_SMALLEST_EVEN, _OVERSAMPLING = 17, 4  # pixels, and times
_OWN_FONTS = {False: "SourceSansPro-Regular.ttf", True: "SourceSansPro-Semibold.ttf"}
_SAMPLE, _SAMPLE_SIZE = "Bring 3 settlers to the boat within 40 turns", 100


class Face:
    """Small letters are drawn large and shrunk, as SDL would snap each to a whole pixel and space them unevenly."""

    def __init__(self, source: io.BytesIO | Path, size: float) -> None:
        self._fine = _OVERSAMPLING if size < _SMALLEST_EVEN else 1
        self._font = pygame.Font(source, max(1, int(size * self._fine)))

    def width(self, text: str) -> int:
        return math.ceil(self._font.size(text)[0] / self._fine)

    def render(self, text: str, colour: Color) -> Surface:
        line, fine = self._font.render(text, True, colour), self._fine
        if fine == 1:
            return line
        # Padded, so that the baseline falls on a whole pixel.
        top = -self._font.get_ascent() % fine
        size = math.ceil(line.width / fine), math.ceil((line.height + top) / fine)
        large = blank(size[0] * fine, size[1] * fine)
        large.fill((*colour[:3], 0))
        large.blit(line, (0, top))
        return pygame.transform.smoothscale(large, size)


class _ModFace(Face):
    """Made no wider than the game's own, for which the screens are laid out, and giving way where it lacks a letter."""

    def __init__(self, asset: Asset, bold: bool, size: int) -> None:
        super().__init__(io.BytesIO(asset.data), size * _shrinking(asset, bold))
        self._asset, self._own = asset, face(None, bold, size)

    def width(self, text: str) -> int:
        return super().width(text) if self._can_write(text) else self._own.width(text)

    def render(self, text: str, colour: Color) -> Surface:
        return super().render(text, colour) if self._can_write(text) else self._own.render(text, colour)

    def _can_write(self, text: str) -> bool:
        """A line stays in one font: this one, unless the game's has a letter of it that this lacks."""
        return not any(_has(None, letter) and not _has(self._asset, letter) for letter in set(text))


@lru_cache(96)
def face(asset: Asset | None, bold: bool, size: int) -> Face:
    return _ModFace(asset, bold, size) if asset else Face(_own_file(bold), size)


def _own_file(bold: bool) -> Path:
    # The package's own list of its files is empty when its path holds a bracket.
    return Path(font_source_sans_pro.font_directory, _OWN_FONTS[bold])


@lru_cache(4)
def _shrinking(asset: Asset, bold: bool) -> float:
    ours, theirs = (Face(file, _SAMPLE_SIZE).width(_SAMPLE) for file in (_own_file(bold), io.BytesIO(asset.data)))
    return ours / max(ours, theirs)


@lru_cache(4096)
def _has(asset: Asset | None, letter: str) -> bool:
    """`pygame.font` gives the measures of an empty box for a letter that is missing."""
    return _letters(asset).get_metrics(letter) != [None]


@lru_cache(4)
def _letters(asset: Asset | None) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(io.BytesIO(asset.data) if asset else _own_file(False), _SAMPLE_SIZE)
