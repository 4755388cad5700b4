"""Home's land on the screen, with what only Home has: grazed ground, and a mark on each who was rescued."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.play.danger import Danger
from game.play.snapshot import Board, Snapshot
from game.sim.spec.species import Species
from game.sim.state.arrays import EMPTY
from game.ui.board.landing import Landing
from game.ui.board.view import BoardView
from game.ui.draw.painter import Painter
from game.ui.voyage import ink

_PALEST, _RIM = 130, 0.6  # of 255; cells of sea that may lie under the cards


class HomeBoard:
    def __init__(self, snapshot: Snapshot) -> None:
        self.view = BoardView(snapshot.board)
        self.view.underlay, self._pale = self._draw_grazing, 0
        self.landing: Landing | None = None
        self.placed: Collection[int] = ()  # those that were last shown as about to be set down
        self.show(snapshot, 0)

    def show(self, snapshot: Snapshot, seconds: float) -> None:
        self.snapshot, self.landing = snapshot, None
        self.view.tell(snapshot, seconds)

    def land(self, snapshot: Snapshot) -> None:
        """Those that were to be set down come ashore."""
        self.show(snapshot, 0)
        self.landing = Landing(snapshot.board, self.placed)
        self.view.board = self.landing.without_them

    def update(self, seconds: float, is_still: bool) -> None:
        self.view.update(seconds, is_still)
        if self.landing:
            self.landing.update(seconds)
            if self.landing.is_over:
                self.show(self.snapshot, 0)

    @property
    def voices(self) -> list[Species]:
        counts = zip(self.snapshot.scenario.species, self.snapshot.tally["alive"][1:].tolist(), strict=False)
        return [species for species, count in counts if species.is_animal for _ in range(count)]

    def draw(self, ui: Painter, room: FRect, rescued: Collection[int], placed: Collection[int]) -> None:
        self._pale = int(ui.mix("accent", "panel", 0.6))
        grid, camera = self.snapshot.board.grid, self.view.camera
        tile = min(room.width / (grid.width - 2 * _RIM), room.height / (grid.height - 2 * _RIM))
        self.view.draw(ui, room.inflate(2 * _RIM * tile, 2 * _RIM * tile), self.snapshot, Danger({}))
        self.placed = placed
        if self.landing:
            self.landing.draw(ui, camera)
        kinds, scenario, size = self.snapshot.board.kinds, self.snapshot.scenario, camera.tile / ui.scale
        for cell in (*rescued, *placed):
            if kinds[cell] != EMPTY and (cell in placed or scenario.of(kinds[cell]).is_animal):
                at = camera.pixel_of(cell) / ui.scale + Vector2(0.36, -0.4) * size
                ink.badge(
                    ui, at, 0.4 * size, "down" if cell in placed else "anchor", "good" if cell in placed else "ability"
                )

    def cell_at(self, ui: Painter, point: Vector2) -> int | None:
        return self.view.camera.cell_at(point * ui.scale)

    def _draw_grazing(self, painter: Painter) -> None:
        if self.snapshot.now.turn:  # At first the grass has only been scattered, and nobody has eaten any.
            rect = self.view.camera.board_rect
            painter.surface.blit(_grazing(self.snapshot.board, rect.size, self._pale), rect)


@lru_cache(2)
def _grazing(board: Board, size: tuple[int, int], colour: int) -> Surface:
    """Pale where a plant that sprouts by itself could grow, and the ground has been eaten bare."""
    scenario, grid = board.scenario, board.grid
    kinds, ground = grid.rows(board.kinds), grid.rows(board.ground)
    sprouting = [one for one in scenario.species if one.sprout_chance]
    is_fertile = np.array([any(one.habitat and one.lives_on(soil) for one in sprouting) for soil in scenario.grounds])
    is_plant = np.array([False, *(one.kind == "plant" for one in scenario.species)])
    grown = np.pad(is_plant[kinds], 1)
    nearby = np.lib.stride_tricks.sliding_window_view(grown, (3, 3)).sum(axis=(2, 3))
    small = Surface((grid.width, grid.height), pygame.SRCALPHA)
    small.fill(pygame.Color(colour))
    pygame.surfarray.pixels_alpha(small)[:] = (_PALEST * (is_fertile[ground] & (nearby == 0))).T
    return pygame.transform.smoothscale(pygame.transform.scale_by(small, 3), size)
