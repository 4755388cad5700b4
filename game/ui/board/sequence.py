"""Whole pictures of one board after another. The ground, which is most of the cost, is kept between them."""

from dataclasses import replace

import numpy as np
from pygame import Surface

from game.play.snapshot import Board
from game.ui.board.ground import GroundPainter
from game.ui.board.picture import drawn
from game.ui.draw.sprites import Art

_SMALLEST_SPRITE = 7


class BoardSequence:
    def __init__(self, art: Art) -> None:
        self.art, self._painter, self._ground = art, GroundPainter(art), np.zeros(0, np.uint8)

    def picture(self, board: Board, size: tuple[int, int], tile: float) -> Surface:
        if not np.array_equal(self._ground, board.ground):  # The painter knows its ground by identity.
            self._ground = board.ground
        return drawn(self.art, replace(board, ground=self._ground), size, tile, _SMALLEST_SPRITE, ground=self._painter)
