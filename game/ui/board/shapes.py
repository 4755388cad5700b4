"""The shape of a cell, and flat tiles of that shape."""

from functools import lru_cache

import pygame
from pygame import Color, Surface, Vector2

from game.ui.draw.sprites import PREMULTIPLIED, Sprite, blank, tinted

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
            square = large.get_rect().inflate(size - side, size - side)
            pygame.draw.rect(large, ink, square, border_radius=int(size / 6))
    return pygame.transform.smoothscale(large, (side // _OVERSAMPLING, side // _OVERSAMPLING))


@lru_cache(128)
def hatched(tile: int, pitch: int, skew: int, colour: int, open_sides: int, flame: Sprite | None) -> Surface:
    """A cell of a burn zone, with a border on the sides where the zone ends."""
    picture, ink = blank(tile + 4, pitch + 4 + skew * (pitch // 3 + 1)), Color(colour)
    corners = [corner + Vector2(picture.size) / 2 for corner in outline(tile, pitch, skew)]
    shape = blank(*picture.size)
    if skew:
        pygame.draw.polygon(shape, "white", corners)
    else:
        shape.fill("white", (2, 2, tile, tile))
    scorched, faint = ink.lerp("#40180c", 0.6), Color(ink)
    scorched.a, faint.a = 165, 190
    picture.fill(scorched.premul_alpha())
    for stripe in range(9):
        end = stripe * tile / 3 + 4
        pygame.draw.aaline(
            picture, faint.premul_alpha(), (end, 0), (end - picture.height, picture.height), 1 + tile // 80
        )
    picture.blit(shape, special_flags=pygame.BLEND_RGBA_MULT)
    if flame:
        ember = tinted(flame.fitted(max(1, tile * 2 // 5)), (255, 255, 255, 190))
        picture.blit(ember, ember.get_rect(center=picture.get_rect().center), special_flags=PREMULTIPLIED)
    for side, corner in enumerate(corners):
        if open_sides >> side & 1:
            pygame.draw.line(picture, ink, corner, corners[(side + 1) % len(corners)], max(2, tile // 18))
    return picture
