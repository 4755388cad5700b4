"""A board at rest, on a surface of its own."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.play.snapshot import Board
from game.ui.board.camera import Camera, pitch_of
from game.ui.board.ground import GroundPainter
from game.ui.board.organisms import Organisms
from game.ui.board.overview import Overview
from game.ui.draw.sprites import Art

_MINIATURE_TILE = 12


@lru_cache(64)
def thumbnail(art: Art, shown: Board, size: tuple[int, int], subject: int = 0) -> Surface:
    """The board filling a card: all of it if its sprites would show, else the cells round `subject` if there is one."""
    grid = shown.grid
    covering = math.ceil(max(size[0] / grid.width, size[1] / grid.height / pitch_of(grid, 0.999)))
    tile = max(covering, size[0] // 6) if subject else covering
    return drawn(art, shown, size, tile, 8, subject)


@lru_cache(16)
def miniature(art: Art, shown: Board, size: tuple[int, int]) -> Surface:
    """All of it, drawn large enough for its creatures to show and then shrunk."""
    tile = max(_MINIATURE_TILE, math.ceil(size[0] / shown.grid.width))
    large = shown.grid.width * tile, round(shown.grid.width * tile * size[1] / size[0])
    return pygame.transform.smoothscale(drawn(art, shown, large, tile, 8), size)


def drawn(
    art: Art,
    shown: Board,
    size: tuple[int, int],
    tile: float,
    smallest_sprite: int,
    subject: int = 0,
    ground: GroundPainter | None = None,
) -> Surface:
    surface = Surface(size)
    camera = Camera(shown.grid, Rect((0, 0), size), tile)
    camera.centre = Vector2(camera.view.center).elementwise() / camera.cell_size
    if camera.board_rect.size != size:
        camera.look_at(camera.place_of(subject) if subject else camera.extent / 2)
        camera.centre = camera.aim
    if camera.tile < smallest_sprite:
        Overview().draw(surface, camera, art, shown)
    else:
        (ground or GroundPainter(art)).draw(surface, camera, shown, None)
        Organisms(shown).draw(surface, camera, art, shown, None)
    return surface
