"""Whole pictures of one board after another. The ground, which is most of the cost, is kept between them."""

from dataclasses import replace

import numpy as np
from pygame import Rect, Surface, Vector2

from game.play.snapshot import Board
from game.ui.board.camera import Camera
from game.ui.board.ground import GroundPainter
from game.ui.board.organisms import Organisms
from game.ui.board.overview import Overview
from game.ui.draw.sprites import Art

_SMALLEST_SPRITE = 7


class BoardSequence:
    def __init__(self, art: Art) -> None:
        self.art, self._painter, self._ground = art, GroundPainter(art), np.zeros(0, np.uint8)

    def picture(self, board: Board, size: tuple[int, int], tile: float) -> Surface:
        if not np.array_equal(self._ground, board.ground):  # The painter knows its ground by identity.
            self._ground = board.ground
        board, surface = replace(board, ground=self._ground), Surface(size)
        camera = Camera(board.grid, Rect((0, 0), size), tile)
        camera.centre = Vector2(camera.view.center).elementwise() / camera.cell_size
        if camera.tile < _SMALLEST_SPRITE:
            Overview().draw(surface, camera, self.art, board)
        else:
            self._painter.draw(surface, camera, board, None)
            Organisms(board).draw(surface, camera, self.art, board, None)
        return surface
