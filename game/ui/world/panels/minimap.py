"""A large board in small, with the part that is in view."""

import pygame
from pygame import FRect, Vector2

from game.ui.board import marks
from game.ui.board.camera import Camera
from game.ui.board.overview import Overview
from game.ui.board.view import BoardView
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import slider

_SIZE = (156, 124)


class Minimap:
    def __init__(self) -> None:
        self._overview = Overview()

    def draw(self, ui: Ui, board: FRect, view: BoardView) -> None:
        camera, room = view.camera, board.inflate(-8, -8)
        if camera.shows_all or 2 * camera.area().cells > view.board.scenario.cells or view.board.scenario.cells < 1000:
            return
        small = Camera(camera.grid, ui.pixels(FRect((0, 0), _SIZE)))
        small.zoom = min(small.zoom, 4)
        rect = ui.units(small.board_rect).move_to(bottomright=room.bottomright)
        if view.subject and rect.inflate(120, 120).collidepoint(camera.pixel_of(view.subject) / ui.scale):
            rect.left = room.left
        small.view = ui.pixels(rect).inflate(2, 2)

        scale = ui.scale
        ui.add(slider("minimap", rect, lambda point: view.look_at(small.place_at(point * scale))))
        ui.box(rect.inflate(6, 6), "background", 4)
        self._overview.draw(ui.surface, small, ui.art, view.board)
        corner = small.origin + camera.place_at(Vector2(camera.view.topleft)).elementwise() * small.cell_size
        seen = pygame.Rect(corner, Vector2(camera.view.size) * small.tile / camera.tile)
        with ui.clipped(rect):
            pygame.draw.rect(ui.surface, "black", seen.inflate(6, 6), 3)
            pygame.draw.rect(ui.surface, "white", seen.inflate(4, 4), 1)
            if view.subject:
                marks.beacon(ui, small.pixel_of(view.subject), "accent", 3)
