"""The picture of one chunk of cells: each ground is a sheet of its tile, laid over the lower ones through a mask."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Color, Rect, Surface
from pygame.transform import smoothscale

from game.sim.spec.species import Ground
from game.ui.board import coasts
from game.ui.board.coasts import CHUNK, Region
from game.ui.board.shapes import outline
from game.ui.board.weather import luck_at
from game.ui.draw.sprites import PREMULTIPLIED, Art, blank, tinted

CLIFF_HEIGHT = 40  # Ground from this height up stands on a cliff.
_DETAIL_SHARE = 0.4
_SHELF, _DEEPEST = 7, 95  # cells, and of 255


class CellSize(NamedTuple):
    tile: int
    pitch: int
    skew: int


def sheet(art: Art, ground: Ground, cell: CellSize, frame: int) -> Surface:
    tile, pitch, skew = cell
    picture = Surface((CHUNK * tile, CHUNK * pitch))
    picture.fill(art.colour_of(ground))
    corners = [(x * tile + skew * (y % 2) * tile // 2, y * pitch) for y in range(CHUNK) for x in range(-1, CHUNK)]
    if sprite := art.find(f"ground/{ground.id}"):
        one = sprite.stretched(tile, pitch, frame)
        picture.fblits([(one, corner) for corner in corners], PREMULTIPLIED)
    if detail := art.find(f"ground/{ground.id}-detail"):
        scatter = luck_at(np.arange(len(corners)), ground.height) < _DETAIL_SHARE
        chosen = [corner for corner, there in zip(corners, scatter, strict=True) if there]
        inside = [(x, y) for x, y in chosen if 0 <= x <= picture.width - tile]
        picture.fblits([(detail.fitted(min(tile, pitch)), corner) for corner in inside], PREMULTIPLIED)
    if not ground.liquid:
        picture.blit(grid(cell), special_flags=pygame.BLEND_RGB_ADD)  # Land shows it twice as much as the sea.
    return picture


def upper_layers(
    art: Art, content: bytes, grounds: dict[int, Ground], cell: CellSize, sheet_of: Callable[[Ground], Surface]
) -> Surface:
    """All that lies on a chunk's lowest ground. `grounds` are those in `content`, by number, from the lowest up."""
    size, numbers, stack = (CHUNK * cell.tile, CHUNK * cell.pitch), list(grounds), list(grounds.values())
    picture = blank(*size)

    def region(chosen: list[int]) -> Region:
        return Region(content.translate(bytes(number in chosen for number in range(256))), cell.tile, cell.skew)

    if stack[0].liquid and (land := [number for number in numbers if not grounds[number].liquid]):
        bands = coasts.shallows(region(land), art.colour_of(stack[0]))
        if art.is_modded(f"sprites/ground/{stack[0].id}"):
            bands = tinted(bands, (255, 255, 255, 110))  # A mod's own tile stays in sight.
        picture = smoothscale(bands, size)
    for level in range(1, len(stack)):
        ground, below, above = stack[level], stack[level - 1], region(numbers[level:])
        wet = below if below.liquid else ground
        foam = art.colour_of(wet).lerp("white", 0.9) if ground.liquid != below.liquid else None
        is_cliff = below.height < CLIFF_HEIGHT <= ground.height and not ground.liquid
        lip = None if ground.liquid else art.colour_of(ground).lerp("#2a2410", 0.22)
        if rim := coasts.rim(above, foam, is_cliff, lip):
            picture.blit(smoothscale(rim, size), special_flags=PREMULTIPLIED)
        layer = smoothscale(coasts.mask(above), size)
        layer.blit(sheet_of(ground), special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(layer, special_flags=PREMULTIPLIED)
    return picture


def depths(left: int, top: int, width: int, height: int) -> bytes:
    """How dark the sea is at each corner of a chunk's cells. It deepens away from the board."""
    x, y = left + np.arange(CHUNK + 1), top + np.arange(CHUNK + 1)[:, None]
    out = np.hypot(np.maximum(0, np.maximum(-x, x - width)), np.maximum(0, np.maximum(-y, y - height)))
    return (_DEEPEST * np.sin(np.minimum(1, out / _SHELF) * np.pi / 2)).astype(np.uint8).tobytes()


def deepening(depths: bytes, size: tuple[int, int]) -> Surface:
    """Light to multiply by. Blue is the last to go."""
    light = 255 - np.frombuffer(depths, np.uint8).reshape(CHUNK + 1, -1).T[..., None] * np.array([1, 1, 0.75])
    return smoothscale(pygame.surfarray.make_surface(light.astype(np.uint8)).convert_alpha(), size)


@lru_cache(4)
def grid(cell: CellSize) -> Surface:
    """Light to add: just enough to count cells by."""
    tile, pitch, skew = cell
    light = Surface((CHUNK * tile, CHUNK * pitch))
    for row in range(-1, CHUNK + 1):
        for column in range(-1, CHUNK + 1):
            if skew:
                centre = ((column + 0.5 + row % 2 / 2) * tile, (row + 0.5) * pitch)
                corners = [corner + centre for corner in outline(tile, pitch, skew)[:4]]
                pygame.draw.aalines(light, Color(11, 11, 11), False, corners)
            elif (row + column) % 2:
                square = Rect(column * tile, row * pitch, tile, pitch).inflate(-(tile // 14), -(tile // 14))
                pygame.draw.rect(light, Color(4, 4, 3), square, border_radius=tile // 6)
    return light
