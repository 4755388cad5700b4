"""A sinking island as a whole: all of it in view in big cells, with its boat, its wet cells and its weather."""

import math

import numpy as np
from pygame import Rect, Surface, Vector2

from game.play.outlook import Outlook
from game.play.snapshot import Board, Snapshot
from game.sim.spec.scenario import Scenario
from game.sim.state.arrays import EMPTY
from game.sim.state.events import PAINTED
from game.ui.board import marks, weather
from game.ui.board.island import sea
from game.ui.board.island.ferry import Ferry
from game.ui.board.island.scenery import Scenery
from game.ui.board.organisms import Organisms
from game.ui.board.view import BoardView
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Art

_LARGEST = 24, 16  # A board beyond this needs a camera that moves, and has the usual ground.
_TALLEST = 1.12  # cells, so that a tree hides nothing
_SPARE = Vector2(0.7, 0.9)  # cells more than the frame, as the boat is larger than its cell
_FLOODING_BEATS = 0.8
_WHITE_LAND = 215
_JOLT_SECONDS, _JOLT = 0.3, 0.06


def view_of(snapshot: Snapshot, storm: float) -> BoardView:
    scenario, subject = snapshot.scenario, snapshot.now.player or snapshot.died_at
    return IslandView(snapshot, storm) if scenario.flood else BoardView(snapshot.board, subject)


def _has_terraces(scenario: Scenario) -> bool:
    return scenario.grid != "hex" and scenario.width <= _LARGEST[0] and scenario.height <= _LARGEST[1]


class IslandView(BoardView):
    def __init__(self, snapshot: Snapshot, storm: float) -> None:
        """`storm` is how near the great storm is, from 0 to 1."""
        super().__init__(snapshot.board, snapshot.now.player or snapshot.died_at)
        self.organisms, self.ferry = Organisms(snapshot.board, _TALLEST), Ferry()
        self.frame = Rect()  # the cells that are kept in view
        self._snapshot, self._first, self._storm = snapshot, snapshot.board, storm
        self._is_framed = _has_terraces(snapshot.scenario)
        self._scenery: tuple[object, Scenery] | None = None
        self._waves: tuple[object, list[weather.Wave]] = None, []
        self._expected: Outlook | None = None
        self._is_snowy = False

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self.ferry.is_moving

    @property
    def rise(self) -> float:
        rescue, turn = self._snapshot.rescue, self._snapshot.now.turn
        return turn / max(1, turn + rescue.turns_left) if rescue and self._snapshot.scenario.goal else 0

    def tell(self, snapshot: Snapshot, motion_seconds: float, is_leisurely: bool = False) -> None:
        super().tell(snapshot, motion_seconds, is_leisurely)
        self._snapshot, board = snapshot, snapshot.board
        if snapshot.rescue and (cell := snapshot.rescue.ferry):
            self.organisms.unseen = int(board.kinds[cell])
            self.ferry.tell(snapshot, cell, is_still=not motion_seconds)
        if snapshot.rescue and not _land_of(self._first).contains(_land_of(board)):  # It was opened half sunk.
            self._first = board
        rows, columns = np.nonzero(board.grid.rows(board.kinds) != EMPTY)
        living = [Rect(x, y, 1, 1) for x, y in zip(columns.tolist(), rows.tolist(), strict=True)]
        self.frame = (self.frame or _land_of(board).inflate(2, 2)).unionall([_land_of(board).inflate(2, 2), *living])

    def update(self, seconds: float, is_still: bool) -> None:
        super().update(seconds, is_still)
        self.ferry.update(seconds, is_held=self.organisms.motion is not None)

    def place(self, view: Rect, scale: float, room: Rect | None = None) -> None:
        if not self._is_framed:
            super().place(view, scale, room)
            return
        self._scale, room, camera = scale, room or view, self.camera
        across, down = _SPARE + self.frame.size
        tile = int(min(room.width / across, room.height / down, view.height / 6))
        camera.hold(view, room, max(4, tile), Vector2(self.frame.topleft) + Vector2(self.frame.size) / 2)

    def draw_ground(self, surface: Surface, art: Art) -> None:
        if not self._is_framed:
            super().draw_ground(surface, art)
            return
        camera, board, motion = self.camera, self.board, self.organisms.motion
        key, gloom = (art, camera.tile, tuple(camera.origin), camera.view.size), self._weather
        if not self._scenery or self._scenery[0] != key:
            self._scenery = key, Scenery(art, camera, self._first, self._storm, gloom)
            self._is_snowy = sea.land_colour(art, self._first).grayscale().r > _WHITE_LAND
        if self.foreseen and not self._expected_for(self.foreseen.outlook):
            self._scenery[1].expect(_ground_after(board, self.foreseen.outlook))
        arrived = max(0, (self.organisms.time - motion.floods_at) / _FLOODING_BEATS) if motion else 1
        self._scenery[1].draw(surface, board.ground, gloom, arrived)
        if self._waves[0] != (key, id(board.ground)):
            self._waves = (key, id(board.ground)), sea.waves_of(camera, board)
        weather.draw_waves(surface, camera, art, self._waves[1], self.seconds or 0)
        if self._storm == 1 and self.seconds is not None:
            sea.draw_lightning(surface, camera, self.seconds)

    def _expected_for(self, outlook: Outlook) -> bool:
        was_expected, self._expected = self._expected is outlook, outlook
        return was_expected

    @property
    def _weather(self) -> float:
        return 0.55 * self._storm + 0.45 * self.rise

    def _draw_burn_zones(self, painter: Painter) -> None:
        camera, board = self.camera, self.board
        for cell in marks.burning_cells(camera, board).tolist():
            if not board.scenario.grounds[board.ground[cell]].liquid:
                self._stamp(painter, "effects/scorch", cell)

    def _stamp(self, painter: Painter, name: str, cell: int) -> None:
        picture = painter.art.named(name).fitted(max(1, int(self.camera.tile)))
        marks.centred(painter.surface, picture, self.camera.pixel_of(cell))

    def _draw_moorings(self, painter: Painter, snapshot: Snapshot) -> None:
        motion = self.organisms.motion
        is_flooding = motion is not None and self.organisms.time < motion.floods_at
        for cell, turns in snapshot.rescue.wet.items() if snapshot.rescue and not snapshot.outcome else ():
            if turns == 1 or not is_flooding:  # Until the water has come, each is as wet as it was.
                self._stamp(painter, "effects/wet-next" if turns == 1 and not is_flooding else "effects/wet-soon", cell)

    def _draw_boat(self, painter: Painter, snapshot: Snapshot) -> None:
        self.ferry.draw(painter.surface, self.camera, painter.art, snapshot, self.organisms, self.seconds)

    def _draw_sky(self, painter: Painter, snapshot: Snapshot) -> None:
        if self.seconds is None:
            return
        season = snapshot.scenario.season_on(snapshot.now.turn + 1)
        if falling := (season and season.weather) or ("snow" if self._is_snowy else ""):
            seconds = self.seconds * (1 + 2 * self._storm)
            weather.draw_falling(painter.surface, self.camera, painter.art, falling, seconds)
        else:
            sea.draw_rain(painter.surface, self.camera, self._weather, self.seconds)
        if (age := self.sparks.age_of("heartbreak")) is not None and age < _JOLT_SECONDS:
            jolt = _JOLT * self.camera.tile * (1 - age / _JOLT_SECONDS) * math.sin(70 * age)
            painter.surface.scroll(round(jolt), 0)


def _land_of(board: Board) -> Rect:
    is_liquid = np.array([ground.liquid for ground in board.scenario.grounds])
    rows, columns = np.nonzero(~is_liquid[board.grid.rows(board.ground)])
    if not len(rows):
        return Rect(board.grid.width // 2, board.grid.height // 2, 1, 1)
    return Rect(int(columns.min()), int(rows.min()), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1)


def _ground_after(board: Board, outlook: Outlook) -> np.typing.NDArray[np.uint8]:
    ground, events = board.ground.copy(), outlook.preview.events
    painted = events[events["what"] == PAINTED]
    ground[painted["to"]] = painted["who"]
    return ground
