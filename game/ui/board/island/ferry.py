"""The boat of a sinking island, with the saved in it. It lies off its cell's middle, so that its sail hides no land."""

import math
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.play.snapshot import Board, Snapshot
from game.sim.spec.species import Species
from game.ui.board import poses
from game.ui.board.boat import SAILING_SECONDS
from game.ui.board.camera import Camera
from game.ui.board.marks import centred
from game.ui.board.organisms import Organisms
from game.ui.draw.sprites import PREMULTIPLIED, Art

SIZE = 1.44  # cells
_GUNWALE = 0.665  # how far down the picture the near side of the hull begins
_SEATS = (0.56, 0.72, 0.4, 0.85, 0.25, 0.64, 0.48, 0.79, 0.33)  # across it, in the order in which they are taken
_FRONT_ROW, _RIDER_SIZE = 5, 0.41
_EASING_A_SECOND, _OFFING = 7, 1.2  # and how far out it sails, in cells


class Ferry:
    def __init__(self) -> None:
        self._offset: Vector2 | None = None  # in cells
        self._berth, self._seaward = Vector2(), Vector2()
        self._away, self._is_leaving = 0.0, False

    @property
    def is_moving(self) -> bool:
        is_on_its_way = self._offset is not None and self._offset != self._berth
        return is_on_its_way or self._away != self._is_leaving

    def tell(self, snapshot: Snapshot, cell: int, is_still: bool) -> None:
        self._berth = berth_of(snapshot.board, cell)
        self._is_leaving = snapshot.standing.has_sailed
        middle = Vector2(snapshot.board.grid.width - 1, snapshot.board.grid.height - 1) / 2
        self._seaward = (Vector2(snapshot.board.grid.xy(cell)) - middle + (0.01, 0)).normalize()
        if is_still or self._offset is None or not self._is_leaving:
            self._away = 0
        if is_still or self._offset is None:
            self._offset, self._is_leaving = self._berth, False

    def update(self, seconds: float, is_held: bool) -> None:
        """It `is_held` until the last has come aboard."""
        if self._offset is not None:
            eased = self._offset.lerp(self._berth, 1 - math.exp(-_EASING_A_SECOND * seconds))
            self._offset = self._berth if eased.distance_to(self._berth) < 0.01 else eased
        if self._is_leaving and not is_held:
            self._away = min(1, self._away + seconds / SAILING_SECONDS)

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        art: Art,
        snapshot: Snapshot,
        organisms: Organisms,
        seconds: float | None,
    ) -> None:
        if not (snapshot.rescue and (cell := snapshot.rescue.ferry)):
            return
        scenario, kinds = snapshot.scenario, list(snapshot.rescue.aboard)
        if snapshot.standing.has_sailed and snapshot.player:
            kinds.append(snapshot.player.kind)
        for kind, time in organisms.motion.boardings if organisms.motion else ():
            if organisms.time < time and kind in kinds:
                kinds.remove(kind)
        riders = sorted(map(scenario.of, kinds), key=lambda one: (not one.played, not one.is_animal))
        picture = _manned(art, scenario.of(snapshot.board.kinds[cell]), tuple(riders), int(SIZE * camera.tile))
        swell = Vector2(0, 0.025 * math.sin(1.8 * (seconds or 0)))
        shift = (self._offset or Vector2()) + swell + self._seaward * _OFFING * math.sin(self._away * math.pi / 2) ** 2
        place = picture.get_rect(center=round(organisms.pixel_of(cell, camera) + shift * camera.tile))
        surface.blit(picture, place.clamp(camera.room) if self._away else place, special_flags=PREMULTIPLIED)


def berth_of(board: Board, cell: int) -> Vector2:
    """From its cell's middle to its picture's. It keeps off the land, and off those who swim."""

    def is_in_the_way(step: int) -> bool:
        grid, near = board.grid, cell + step
        is_there = grid.holds(*grid.xy(near))
        return is_there and bool(board.kinds[near] or not board.scenario.grounds[board.ground[near]].liquid)

    left, right, up, down = map(is_in_the_way, (-1, 1, -board.grid.stride, board.grid.stride))
    return Vector2(0.2 * (left - right), -0.2 + 0.2 * up - 0.04 * down)


@lru_cache(4)
def _manned(art: Art, boat: Species, riders: tuple[Species, ...], size: int) -> Surface:
    hull = art.of(boat).fitted(max(1, size))
    picture, seated = hull.copy(), list(enumerate(zip(_SEATS, riders, strict=False)))
    for number, (seat, rider) in [*seated[_FRONT_ROW:], *sorted(seated[:_FRONT_ROW], key=lambda one: one[1][0])]:
        pose = poses.carried(art, rider, max(1, int(size * _RIDER_SIZE * (1.25 if rider.played else 1))), False)
        centred(
            picture, pose, Vector2(seat, _GUNWALE - (0.17 if number >= _FRONT_ROW or rider.played else 0.08)) * size
        )
    side = pygame.Rect(0, size * _GUNWALE, size, size)
    picture.fill(0, side)
    picture.blit(hull, side, side, PREMULTIPLIED)
    return picture
