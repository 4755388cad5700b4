"""The shape of a cell, and flat tiles of that shape."""

from functools import lru_cache

import pygame
from pygame import Color, Surface, Vector2

from game.ui.art import blank

# The neighbour across each side of `outline`, in its order.
SIDES = (("up", "right", "down", "left"), ("up-right", "right", "down-right", "down-left", "left", "up-left"))
_OVERSAMPLING = 3


def outline(tile: float, pitch: float, skew: int) -> list[Vector2]:
    """The corners, clockwise, about the cell's middle."""
    x = tile / 2
    if not skew:
        return [Vector2(-x, -x), Vector2(x, -x), Vector2(x, x), Vector2(-x, x)]
    y = pitch / 3
    return [Vector2(0, -2 * y), Vector2(x, -y), Vector2(x, y), Vector2(0, 2 * y), Vector2(-x, y), Vector2(-x, -y)]


@lru_cache(64)
def plaque(tile: int, pitch: int, skew: int, fill: int, border: int) -> Surface:
    """A little smaller than its cell, with a border."""
    side = _OVERSAMPLING * (tile + skew * tile // 6)
    large, thickness = blank(side, side), max(1.2, tile / 22)
    for inset, colour in ((1, border), (1 + 2 * thickness, fill)):
        size, ink = _OVERSAMPLING * (tile - inset), Color(colour).premul_alpha()
        if skew:
            corners = outline(size, size * pitch / tile, skew)
            pygame.draw.polygon(large, ink, [corner + Vector2(side / 2) for corner in corners])
        else:
            pygame.draw.rect(
                large, ink, large.get_rect().inflate(size - side, size - side), border_radius=int(size / 6)
            )
    return pygame.transform.smoothscale(large, (side // _OVERSAMPLING, side // _OVERSAMPLING))


@lru_cache(128)
def hatched(tile: int, pitch: int, skew: int, colour: int, open_sides: int) -> Surface:
    """A cell of a burn zone, with a border on the sides where the zone ends."""
    picture, ink = blank(tile + 4, pitch + 4 + skew * (pitch // 3 + 1)), Color(colour)
    corners = [corner + Vector2(picture.size) / 2 for corner in outline(tile, pitch, skew)]
    shape = blank(*picture.size)
    if skew:
        pygame.draw.polygon(shape, "white", corners)
    else:
        shape.fill("white", (2, 2, tile, tile))
    base = ink.lerp("#40180c", 0.55)
    picture.fill(Color(base.r, base.g, base.b, 205).premul_alpha())
    for stripe in range(12):
        end = stripe * tile / 4 + 2
        pygame.draw.aaline(picture, ink.lerp(base, 0.35), (end + 2, 0), (end + 2 - picture.height, picture.height))
    picture.blit(shape, special_flags=pygame.BLEND_RGBA_MULT)
    for side, corner in enumerate(corners):
        if open_sides >> side & 1:
            pygame.draw.line(picture, ink, corner, corners[(side + 1) % len(corners)], max(2, tile // 18))
    return picture
