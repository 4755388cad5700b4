"""The boat at its jetty: sailing in and out, and the welcome of whatever is delivered."""

import math
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.play.snapshot import Board, Snapshot
from game.sim.spec.goal import Place
from game.sim.state.events import DELIVERED, STOWED
from game.ui.board import poses
from game.ui.board.camera import Camera
from game.ui.board.marks import centred
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Sprite

SAILING_SECONDS = 1.3
_WELCOME_SECONDS = 1.1
_SIZE, _MOORING, _HORIZON, _DECK = 2.4, 1.45, 9, 0.65  # in cells
_SPARKS = 10


class Boat:
    def __init__(self) -> None:
        self._away, self._is_leaving = 0.0, False  # from 0 at the jetty to 1 out of sight
        self._is_told = False
        self._welcomed: tuple[int, int, bool] | None = None  # its kind, its cell, and whether the goal wanted it
        self._welcomed_for = 0.0

    @property
    def is_moving(self) -> bool:
        return self._away != self._is_leaving or bool(self._welcomed)

    def tell(self, snapshot: Snapshot, is_still: bool) -> None:
        self._is_leaving = snapshot.standing.has_sailed
        if not self._is_told:
            self._is_told, self._away = True, float(bool(snapshot.scenario.boat) and not snapshot.now.turn)
        events = snapshot.events
        for event in events[(events["what"] == DELIVERED) | (events["what"] == STOWED)][:1]:
            self._welcomed, self._welcomed_for = (int(event["whom"]), int(event["to"]), event["what"] == DELIVERED), 0
        if is_still:
            self.update(math.inf)

    def update(self, seconds: float) -> None:
        self._away = max(0, min(self._away + (1 if self._is_leaving else -1) * seconds / SAILING_SECONDS, 1))
        self._welcomed_for += seconds
        if self._welcomed_for > _WELCOME_SECONDS:
            self._welcomed = None

    def draw_jetty(self, painter: Painter, camera: Camera, snapshot: Snapshot) -> None:
        if place := snapshot.scenario.boat:
            seaward, cell = seaward_of(snapshot.board, place), camera.grid.cell(*place)
            planks = _turned(painter.art.named("effects/jetty"), max(1, int(camera.tile)), bool(seaward.y))
            for out in (0.6, 0):
                centred(painter.surface, planks, camera.pixel_of(cell) + seaward * out * camera.tile)

    def draw(self, painter: Painter, camera: Camera, snapshot: Snapshot, seconds: float | None) -> None:
        if not (place := snapshot.scenario.boat):
            return
        seaward, tile = seaward_of(snapshot.board, place), camera.tile
        swell = Vector2(0, 0.03 * math.sin(1.6 * (seconds or 0)))
        at = _deck(camera, snapshot.board, place) + (seaward * _HORIZON * self._away**2 + swell) * tile
        hull = painter.art.named("effects/boat").fitted(max(1, int(tile * _SIZE)))
        faces_left = seaward.x < 0 if self._is_leaving else seaward.x > 0
        centred(
            painter.surface, pygame.transform.flip(hull, True, False) if faces_left else hull, at - (0, _DECK * tile)
        )
        if self._is_leaving and snapshot.player:
            you = poses.carried(painter.art, snapshot.scenario.of(snapshot.player.kind), max(1, int(tile)), faces_left)
            above_the_side = you.subsurface(0, 0, you.width, you.height * 2 // 3)
            centred(painter.surface, above_the_side, at + Vector2(0.3, -0.42) * tile)

    def draw_welcome(self, painter: Painter, camera: Camera, snapshot: Snapshot) -> None:
        """It leaps aboard, or on the spot where the boat is not near, amid hearts and sparks if it was wanted."""
        if not self._welcomed:
            return
        (kind, cell, is_wanted), tile, place = self._welcomed, camera.tile, snapshot.scenario.boat
        age, start = self._welcomed_for / _WELCOME_SECONDS, camera.pixel_of(cell)
        is_near = place and camera.grid.distance(cell, camera.grid.cell(*place)) <= 1
        end = _deck(camera, snapshot.board, place) if place and is_near else start
        if (leap := 2 * age) < 1:
            pose = poses.carried(painter.art, snapshot.scenario.of(kind), max(1, int(0.8 * tile)), end.x < start.x)
            height = 0.6 * (1 - leap) + math.sin(math.pi * leap)
            centred(painter.surface, pose, start.lerp(end, leap) - (0, height * tile))
        for number in range(_SPARKS * is_wanted):
            sprite = painter.art.named("effects/heart" if number % 2 else "effects/sparkle")
            size = max(1, int(tile * round(5 * math.sin(math.pi * age)) / 10))
            out = Vector2(0, -1.5 * tile * math.sqrt(age)).rotate(360 * number / _SPARKS + 40 * age)
            centred(painter.surface, sprite.fitted(size), start + out - (0, 0.4 * tile))


def seaward_of(board: Board, place: Place) -> Vector2:
    """The side with the most water. Beyond the board's edge counts as water."""

    def water(side: tuple[int, int]) -> int:
        cells = [(place[0] + side[0] * out, place[1] + side[1] * out) for out in (1, 1, 2, 3)]
        grid, grounds = board.grid, board.scenario.grounds
        return sum(not grid.holds(x, y) or grounds[board.ground[grid.cell(x, y)]].liquid for x, y in cells)

    return Vector2(max(((-1, 0), (1, 0), (0, 1), (0, -1)), key=water))


def _deck(camera: Camera, board: Board, place: Place) -> Vector2:
    seaward = seaward_of(board, place)
    return camera.pixel_of(board.grid.cell(*place)) + seaward * (_MOORING + 0.4 * abs(seaward.x)) * camera.tile


@lru_cache(4)
def _turned(sprite: Sprite, size: int, is_upright: bool) -> Surface:
    return pygame.transform.rotate(sprite.fitted(size), 90 * is_upright)
