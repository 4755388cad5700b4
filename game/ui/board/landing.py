"""The saved coming ashore: the boat lies at the nearest water, and one by one they hop from it to their places."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from pygame import Vector2

from game.play.snapshot import Board
from game.sim.state.arrays import EMPTY
from game.ui.board import poses
from game.ui.board.camera import Camera
from game.ui.board.marks import centred
from game.ui.draw.painter import Painter

_WALKING_SECONDS, _LAST_SETS_OFF, _HOPS, _BOAT_SIZE = 1.1, 0.9, 4, 3


class Landing:
    def __init__(self, board: Board, cells: Collection[int]) -> None:
        """`cells` are where they are to end up."""
        self._kinds = {cell: int(board.kinds[cell]) for cell in cells if board.kinds[cell] != EMPTY}
        self.without_them = replace(board, kinds=board.kinds.copy())
        self.without_them.kinds[list(self._kinds)] = EMPTY
        self._quay, self._seconds = _quay(board, cells), 0.0

    @property
    def is_over(self) -> bool:
        return not self._kinds or self._seconds > _LAST_SETS_OFF + _WALKING_SECONDS

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(self, painter: Painter, camera: Camera) -> None:
        art, tile, boat = painter.art, max(1, int(camera.tile)), camera.pixel_of(self._quay)
        centred(painter.surface, art.named("effects/boat").fitted(_BOAT_SIZE * tile), boat - (0, 0.8 * tile))
        for number, (cell, kind) in enumerate(self._kinds.items()):
            share = min(1, (self._seconds - _LAST_SETS_OFF * number / len(self._kinds)) / _WALKING_SECONDS)
            if share > 0:
                place = camera.pixel_of(cell)
                pose = poses.carried(art, self.without_them.scenario.of(kind), tile, place.x < boat.x)
                hop = Vector2(0, -0.6 * tile * abs(math.sin(_HOPS * math.pi * share)))
                centred(painter.surface, pose, boat.lerp(place, share) + hop)


def _quay(board: Board, cells: Collection[int]) -> int:
    """On the board's left, right or lower edge, where the sea is and the sail has room."""
    rows = board.grid.cells()
    edge = np.concatenate([rows[2:, 0], rows[2:, -1], rows[-1]]).tolist()
    return int(min(edge, key=lambda quay: sum(math.dist(board.grid.xy(quay), board.grid.xy(cell)) for cell in cells)))
