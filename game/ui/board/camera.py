"""Which part of the board is in view, and where each cell falls on the screen."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Vector2
from pygame.math import clamp

from game.sim.spec.grid import Area, Grid

HEX_PITCH = 0.875
SMALLEST_TOKEN = 5
_EASING_A_SECOND = 16


def pitch_of(grid: Grid, tile: float) -> float:
    """The height of a row."""
    return (round(tile * HEX_PITCH) if tile >= SMALLEST_TOKEN else tile * HEX_PITCH) if grid.skew else tile


class Camera:
    """`centre` is in cells and rows. It eases towards `aim`, and `zoom`, in pixels a cell, towards `aim_zoom`.

    The board is drawn all over `view`, but is fitted to and centred in `room`, the part of it that no card covers.
    """

    def __init__(self, grid: Grid, view: Rect, zoom: float | None = None) -> None:
        self.grid, self.view = grid, view
        self._room: Rect | None = None
        self.is_held = False
        self.extent = Vector2(grid.width + grid.skew / 2, grid.height)
        self.zoom = self.aim_zoom = zoom or self.fitting_zoom
        self.centre, self.aim = self.extent / 2, self.extent / 2
        self._anchor: tuple[Vector2, Vector2] | None = None

    @property
    def room(self) -> Rect:
        return self._room or self.view

    @property
    def fitting_zoom(self) -> float:
        height = self.extent.y * (HEX_PITCH if self.grid.skew else 1)
        zoom = min(self.room.width / self.extent.x, self.room.height / height)
        if zoom < SMALLEST_TOKEN:
            return zoom
        whole = min(int(zoom), int(self.closest_zoom))
        return whole - (pitch_of(self.grid, whole) * self.extent.y > self.room.height)

    @property
    def closest_zoom(self) -> float:
        return max(24, self.view.height / 6)

    @property
    def tile(self) -> float:
        """Whole, once cells are large enough for uneven ones to show."""
        return round(self.zoom) if self.zoom >= SMALLEST_TOKEN else self.zoom

    @property
    def cell_size(self) -> Vector2:
        return Vector2(self.tile, pitch_of(self.grid, self.tile))

    @property
    def origin(self) -> Vector2:
        return round(Vector2(self.room.center) - self.centre.elementwise() * self.cell_size)

    @property
    def board_rect(self) -> Rect:
        return Rect(self.origin, [max(1, round(side)) for side in self.extent.elementwise() * self.cell_size])

    @property
    def is_zooming(self) -> bool:
        return self.zoom != self.aim_zoom

    @property
    def is_moving(self) -> bool:
        return self.is_zooming or self.centre != self.aim

    @property
    def shows_all(self) -> bool:
        return self.room.inflate(2, 2).contains(self.board_rect)

    def area(self, margin: int = 0) -> Area:
        first, last = self.place_at(Vector2(self.view.topleft)), self.place_at(Vector2(self.view.bottomright))
        left = max(0, min(math.floor(first.x) - margin - self.grid.skew, self.grid.width - 1))
        top = max(0, min(math.floor(first.y) - margin, self.grid.height - 1))
        right, bottom = math.ceil(last.x) + margin, math.ceil(last.y) + margin
        return Area(left, top, max(left + 1, min(self.grid.width, right)), max(top + 1, min(self.grid.height, bottom)))

    def place_at(self, pixel: Vector2) -> Vector2:
        return (pixel - self.origin).elementwise() / self.cell_size

    def place_of(self, cell: int) -> Vector2:
        x, y = self.grid.xy(cell)
        return Vector2(x + 0.5 + self.grid.skew * (y % 2) / 2, y + 0.5)

    def cell_at(self, pixel: Vector2) -> int | None:
        place = self.place_at(pixel)
        y = math.floor(place.y)
        x = math.floor(place.x - self.grid.skew * (y % 2) / 2)
        return self.grid.cell(x, y) if self.grid.holds(x, y) and self.view.collidepoint(pixel) else None

    def pixel_of(self, cell: int) -> Vector2:
        """The middle of a cell."""
        return self.origin + self.place_of(cell).elementwise() * self.cell_size

    def places_of(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        x, y = self.grid.xy(cells.astype(np.int64))
        places = np.empty((*cells.shape, 2))
        places[..., 0], places[..., 1] = x + (y & 1) / 2 if self.grid.skew else x, y
        return places + 0.5

    def pixels_of(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        pixels: NDArray[np.float64] = self.places_of(cells) * tuple(self.cell_size) + tuple(self.origin)
        return pixels

    def resize(self, view: Rect, room: Rect | None = None) -> None:
        if (view, room) != (self.view, self._room):
            was_fitted, growth = self.aim_zoom <= self.fitting_zoom, view.height / self.view.height
            self.view, self._room = view, room
            zoom = self.fitting_zoom if was_fitted else self.aim_zoom * growth
            self.zoom = self.aim_zoom = max(self.fitting_zoom, min(zoom, self.closest_zoom))
            self.centre, self.aim = self._bounded(self.centre), self._bounded(self.aim)

    def hold(self, view: Rect, room: Rect, tile: int, centre: Vector2) -> None:
        """From now on it neither zooms nor pans."""
        self.view, self._room, self.is_held = view, room, True
        self.zoom = self.aim_zoom = tile
        self.centre = self.aim = centre

    def zoom_to(self, zoom: float, pixel: Vector2 | None = None) -> None:
        """The place under `pixel` stays there."""
        if self.is_held:
            return
        self.aim_zoom = max(self.fitting_zoom, min(zoom, self.closest_zoom))
        self._anchor = (self.place_at(pixel), pixel - self.room.center) if pixel is not None else None

    def pan(self, pixels: Vector2) -> None:
        self.look_at(self.centre - pixels.elementwise() / self.cell_size)
        self.centre = self.aim.copy()

    def look_at(self, place: Vector2) -> None:
        self.aim, self._anchor = place if self.is_zooming else self._bounded(place), None

    def keep_in_view(self, cell: int) -> None:
        """Moves only once the cell has left the middle of the view, so that the board does not swim at each step."""
        place, slack = self.place_of(cell), Vector2(self.room.size) * 0.15 / self.aim_zoom
        sides = zip(self.aim, place, slack, strict=True)
        if not self._anchor:
            self.look_at(Vector2([clamp(aim, at - room, at + room) for aim, at, room in sides]))

    def ease(self, seconds: float) -> None:
        share = 1 - math.exp(-_EASING_A_SECOND * seconds)
        ratio = self.aim_zoom / self.zoom
        self.zoom = self.aim_zoom if abs(ratio - 1) < 0.015 else self.zoom * ratio**share
        if self._anchor:
            self.centre = self.aim = self._bounded(self._anchor[0] - self._anchor[1].elementwise() / self.cell_size)
        if not self.is_zooming:
            self.aim, self._anchor = self._bounded(self.aim), None
        aim = self._bounded(self.aim)
        is_there = self.centre.distance_to(aim) * self.tile < 1
        share = min(1, 2 * share) if self.is_zooming else share
        self.centre = aim if is_there else self._bounded(self.centre.lerp(aim, share))

    def _bounded(self, centre: Vector2) -> Vector2:
        if self.is_held:
            return self.centre
        half = Vector2(self.room.size).elementwise() / self.cell_size / 2
        sides = zip(centre, half, self.extent, strict=True)
        return Vector2([whole / 2 if 2 * room >= whole else clamp(at, room, whole - room) for at, room, whole in sides])
