"""The board as a whole: it takes snapshots, keeps the camera on its subject, and draws the layers in order."""

import math

import numpy as np
from pygame import FRect, Rect, Surface, Vector2

from game.play.danger import Danger
from game.play.snapshot import Board, Snapshot
from game.sim.state import NOWHERE
from game.sim.world import Events
from game.ui.board import marks
from game.ui.board.camera import Camera
from game.ui.board.ground import GroundPainter
from game.ui.board.motion import motion_of
from game.ui.board.organisms import Organisms
from game.ui.board.overview import Overview, shade_of
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Art

_SMALLEST_SPRITE, _CRAMPED_TILE, _WATCHING_TILE, _COMFORTABLE_TILE = 16, 22, 24, 36  # in layout units
_MOST_ANIMATED_EVENTS = 2500
_SHORTEST_MOTION_SECONDS = 0.08
_SPOTLIGHT_SECONDS = 2.0
_NUDGE = 0.2  # of the view's height


class BoardView:
    def __init__(self, board: Board, subject: int = NOWHERE) -> None:
        self.board = board
        self.subject = subject  # the cell of the organism that the camera follows
        self.is_following = True
        self.spotlit, self._spotlit_for = NOWHERE, 0.0
        self.camera = Camera(board.grid, Rect(0, 0, 800, 500))
        self.organisms, self._overview = Organisms(board), Overview()
        self._ground: GroundPainter | None = None
        self._scale = 0.0
        self.seconds: float | None = None  # None holds everything still
        self._motion_seconds = 1.0

    @property
    def shows_sprites(self) -> bool:
        return self.camera.tile >= round(max(_SMALLEST_SPRITE * self._scale, 12))

    @property
    def is_moving(self) -> bool:
        return self.camera.is_moving or self.organisms.motion is not None

    def show(self, board: Board, events: Events, motion_seconds: float) -> None:
        """A new turn cuts the last one's motion short, so that no key press ever waits for it."""
        self.board, self._motion_seconds = board, motion_seconds
        is_worth_it = self.shows_sprites and 0 < len(events) <= _MOST_ANIMATED_EVENTS
        is_animated = is_worth_it and motion_seconds >= _SHORTEST_MOTION_SECONDS
        self.organisms.begin(motion_of(events) if is_animated else None, self.camera)

    def update(self, seconds: float, is_still: bool) -> None:
        self.seconds = None if is_still else (self.seconds or 0) + seconds
        self.organisms.advance(seconds / max(self._motion_seconds, _SHORTEST_MOTION_SECONDS))
        if self.subject and self.is_following:
            self.camera.keep_in_view(self.subject)
        self.camera.ease(math.inf if is_still else seconds)
        self._spotlit_for += seconds
        if self._spotlit_for > _SPOTLIGHT_SECONDS:
            self.spotlit = NOWHERE

    def place(self, view: Rect, scale: float) -> None:
        is_first, self._scale = not self._scale, scale
        self.camera.resize(view)
        if is_first and self.camera.tile < (_CRAMPED_TILE if self.subject else _SMALLEST_SPRITE) * scale:
            self.close_up()
            self.camera.ease(math.inf)

    def look_at(self, place: Vector2) -> None:
        self.is_following = False
        self.camera.look_at(place)

    def nudge(self, across: int, down: int) -> None:
        self.look_at(self.camera.aim + _NUDGE * self.camera.view.height / self.camera.tile * Vector2(across, down))

    def spotlight(self, cell: int) -> None:
        self.spotlit, self._spotlit_for = cell, 0
        self.look_at(self.camera.place_of(cell))

    def zoom_by(self, factor: float, pixel: Vector2 | None = None) -> None:
        """About a pixel, which lets go of the subject, or else about the middle."""
        self.is_following &= pixel is None
        self.camera.zoom_to(self.camera.aim_zoom * factor, pixel)

    def across(self, cell: int) -> float:
        """Where a cell is in the view, from 0 at its left to 1 at its right."""
        return (self.camera.pixel_of(cell).x - self.camera.view.left) / self.camera.view.width

    def ground_shares(self) -> dict[str, float]:
        """How much of the view each ground takes, by id, judged from a few hundred cells."""
        grid, grounds, area = self.board.grid, self.board.scenario.grounds, self.camera.area()
        x, y = (np.linspace(low, high - 1, 16).round().astype(np.int64) for low, high in (area[::2], area[1::2]))
        counts = np.bincount(self.board.ground[grid.cell(x, y[:, None])].ravel())
        return {grounds[number].id: count / 256 for number, count in enumerate(counts.tolist()) if count}

    def close_up(self) -> None:
        self.camera.zoom_to((_COMFORTABLE_TILE if self.subject else _WATCHING_TILE) * self._scale)
        self.is_following = True
        if self.subject:
            self.camera.look_at(self.camera.place_of(self.subject))

    def toggle_fit(self) -> None:
        if self.camera.shows_all:
            self.close_up()
        else:
            self.camera.zoom_to(0)

    def draw_ground(self, surface: Surface, art: Art) -> None:
        if self.shows_sprites:
            self._ground_painter(art).draw(surface, self.camera, self.board, self.seconds)
            return
        sea = self._ground_painter(art).sea(self.board)
        if sea is not None and not self.camera.board_rect.contains(self.camera.view):
            surface.fill(shade_of(art, self.board.scenario.grounds[sea]), self.camera.view)
        self._overview.draw(surface, self.camera, art, self.board)

    def _ground_painter(self, art: Art) -> GroundPainter:
        if not self._ground or self._ground.art is not art:
            self._ground = GroundPainter(art)
        return self._ground

    def draw_organisms(self, surface: Surface, art: Art) -> None:
        if self.shows_sprites:
            self.organisms.draw(surface, self.camera, art, self.board, None if self.camera.is_zooming else self.seconds)

    def draw(self, painter: Painter, rect: FRect, snapshot: Snapshot, danger: Danger) -> None:
        self.place(painter.pixels(rect), painter.scale)
        camera, surface, art, player, goal = (
            self.camera,
            painter.surface,
            painter.art,
            snapshot.player,
            snapshot.scenario.goal,
        )
        has_room = self.shows_sprites and camera.tile >= 0.9 * _CRAMPED_TILE * painter.scale
        danger = danger if has_room and not self.organisms.motion and not camera.is_zooming else Danger({})
        filled = camera.board_rect if self._ground_painter(art).sea(self.board) is None else camera.view
        with painter.clipped(rect):
            if not filled.contains(camera.view):
                surface.fill(painter.colour("background"))
            self.draw_ground(surface, art)
            if self.shows_sprites and not camera.is_zooming:
                with painter.clipped(painter.units(camera.board_rect)):
                    marks.burn_zones(painter, camera, self.board)
            marks.danger_tiles(painter, camera, danger, snapshot.now.player)
            if goal and goal.place:
                marks.flag(painter, camera, camera.grid.cell(*goal.place))
            at = self.organisms.pixel_of(player.cell, camera) if player else Vector2()
            if player and self.shows_sprites:
                marks.centred(surface, art.named("effects/player").fitted(int(camera.tile * 1.12)), at)
            self.draw_organisms(surface, art)
            if player and not self.shows_sprites:
                marks.beacon(painter, at, "accent")
            elif player and player.ability == "active":
                aura = art.named(f"effects/{snapshot.scenario.ability}")
                marks.centred(surface, aura.fitted(int(camera.tile * 1.4), aura.frame_at(self.seconds or 0)), at)
            marks.danger_numbers(painter, camera, self.board, danger)
        if not filled.clip(camera.view).contains(surface.get_rect()):
            painter.round_off(painter.units(filled.clip(camera.view)), "background", min(10, camera.tile / 3 + 4))
