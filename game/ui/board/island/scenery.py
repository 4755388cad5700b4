"""The sea and the land as one picture of the window, in which only the cells that change are painted again."""

from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.play.snapshot import Board
from game.ui.board.camera import Camera
from game.ui.board.island import sea
from game.ui.board.island.terraces import Terraces, around
from game.ui.board.weather import tinge
from game.ui.draw.sprites import PREMULTIPLIED, Art

_Place = tuple[int, int]
_GLOOMIEST = Color(150, 158, 180)
_DARKENED_A_FRAME, _PREPARED_A_FRAME = 5, 1  # cells


class Scenery:
    def __init__(self, art: Art, camera: Camera, board: Board, storm: float, gloom: float) -> None:
        """`storm` is how much of the sky the clouds have, and `gloom` how dark the sea is, each from 0 to 1."""
        self._grid, self._tile, self._origin = board.grid, int(camera.tile), camera.origin
        self._sea_number = board.scenario.ground_named(board.scenario.flood.sea) if board.scenario.flood else 0
        colour = sea.colour_of(art, board, self._sea_number)
        self._terraces = Terraces(art, board, self._tile, colour)
        self._sea = sea.picture(art, camera, board, colour, storm)
        self._tint = season.tint if (season := board.scenario.season_on(1)) else None
        self._canvas, self._gloom = Surface(camera.view.size), gloom
        self._pictures: dict[tuple[_Place, bytes], Surface] = {}
        self._ground, self._padded = board.ground, self._pad(board.ground)
        self._fading: list[tuple[Surface, Rect]] = []  # what the last change has painted over
        first, last = (
            camera.place_at(pygame.Vector2(corner)) for corner in (camera.view.topleft, camera.view.bottomright)
        )
        self._places = [
            (x, y) for y in range(int(first.y) - 1, int(last.y) + 1) for x in range(int(first.x) - 1, int(last.x) + 1)
        ]
        self._too_light: list[_Place] = []
        self._coming: Iterator[object] = iter(())
        for place in self._places:
            self._paint(place)

    def expect(self, ground: NDArray[np.uint8]) -> None:
        """Its cells are got ready over the next frames, so that the turn which brings it costs little."""
        padded = self._pad(ground)
        self._coming = (self._picture(place, padded) for place in self._changed(padded))

    def draw(self, surface: Surface, ground: NDArray[np.uint8], gloom: float, arrived: float) -> None:
        """`arrived` runs from 0, which still shows the ground as it was before its last change, to 1."""
        if ground is not self._ground:
            self._change_to(ground)
        else:
            for _ in range(_PREPARED_A_FRAME):
                next(self._coming, None)
        if gloom != self._gloom:
            self._gloom, self._too_light = gloom, self._places.copy()
        for place in self._too_light[-_DARKENED_A_FRAME:]:
            self._paint(place)
        del self._too_light[-_DARKENED_A_FRAME:]
        surface.blit(self._canvas)
        self._fading = self._fading if arrived < 1 else []
        for picture, area in self._fading:
            picture.set_alpha(round(255 * (1 - arrived)) if arrived else None)
            surface.blit(picture, area)

    def _change_to(self, ground: NDArray[np.uint8]) -> None:
        padded = self._pad(ground)
        changed, self._ground, self._padded = self._changed(padded), ground, padded
        areas = (self._area(place).clip(self._canvas.get_rect()) for place in changed)
        self._fading = [(self._canvas.subsurface(area).copy(), area) for area in areas if area]
        for place in changed:
            self._paint(place)
        self._pictures = {
            key: one for key, one in self._pictures.items() if key[1] == around(padded, *key[0]).tobytes()
        }

    def _pad(self, ground: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return np.pad(self._grid.rows(ground), 2, constant_values=self._sea_number)

    def _changed(self, padded: NDArray[np.uint8]) -> list[_Place]:
        rows, columns = np.nonzero(padded != self._padded)
        cells = zip(columns.tolist(), rows.tolist(), strict=True)
        return sorted({(x - across, y - down) for x, y in cells for across in (1, 2, 3) for down in (1, 2, 3)})

    def _area(self, place: _Place) -> Rect:
        return Rect(self._origin + pygame.Vector2(place) * self._tile, (self._tile, self._tile))

    def _picture(self, place: _Place, padded: NDArray[np.uint8]) -> Surface:
        grounds = around(padded, *place)
        if (key := (place, grounds.tobytes())) not in self._pictures:
            self._pictures[key] = self._terraces.picture(*place, grounds)
        return self._pictures[key]

    def _paint(self, place: _Place) -> None:
        area = self._area(place).clip(self._canvas.get_rect())
        self._canvas.blit(self._sea, area, area)
        self._canvas.fill(Color("white").lerp(_GLOOMIEST, self._gloom), area, pygame.BLEND_RGB_MULT)
        if -1 <= place[0] <= self._grid.width and -1 <= place[1] <= self._grid.height:
            self._canvas.blit(self._picture(place, self._padded), self._area(place), special_flags=PREMULTIPLIED)
        if self._tint and area:
            tinge(self._canvas.subsurface(area), self._tint)
