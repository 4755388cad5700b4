"""The board as a whole: it takes snapshots, keeps the camera on its subject, and draws the layers in order."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pygame
from pygame import Color, FRect, Rect, Surface, Vector2

from game.play.danger import Danger
from game.play.foresight import is_foreseen
from game.play.snapshot import Board, Snapshot
from game.sim.asking.player import Aim
from game.sim.state.arrays import EMPTY, NOWHERE
from game.sim.world import Events
from game.ui.board import fire, foreseen, hues, marks, signs, weather
from game.ui.board.boat import Boat
from game.ui.board.callouts import Callouts
from game.ui.board.camera import Camera
from game.ui.board.ground import GroundPainter
from game.ui.board.motion import losses_among, motion_of
from game.ui.board.organisms import Organisms
from game.ui.board.overview import Overview, shade_of
from game.ui.board.sparks import Sparks
from game.ui.board.stage import Sign
from game.ui.draw.layout import around
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Art

_SMALLEST_SPRITE, _CRAMPED_TILE, _WATCHING_TILE, _COMFORTABLE_TILE = 16, 22, 24, 44  # in layout units
_MOST_ANIMATED_EVENTS, _MOST_FOLLOWED_EVENTS = 2500, 80
_BEAT = 0.9  # of the clock's time for a motion
_SPREAD, _MOST_BEATS, _HURRIED_BEATS = 0.7, 3.2, 1.6
_SHORTEST_MOTION_SECONDS = 0.08
_SPOTLIGHT_SECONDS = 2.0
_HIT_STOP_SECONDS, _HIT_STOP_CELLS = 0.07, 3
_LIGHT_BEYOND = 105  # of 255, on the land round a board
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
        self._beat_seconds, self._hit_stop = 1.0, 0.0
        self.boat, self.sparks, self.callouts = Boat(), Sparks(), Callouts()
        self.just_shown: list[Sign] = []  # in the last update, for the sounds to keep time with
        self.foreseen: foreseen.Foreseen | None = None
        self.coloured_by: hues.Variable | None = None
        self.underlay: Callable[[Painter], None] | None = None  # draws on the ground, beneath all that stands there

    @property
    def shows_sprites(self) -> bool:
        return self.camera.tile >= round(max(_SMALLEST_SPRITE * self._scale, 12))

    @property
    def is_moving(self) -> bool:
        return self.camera.is_moving or self.organisms.motion is not None or bool(self.sparks)

    @property
    def rise(self) -> float:
        """How far a flood has come, from 0 to 1."""
        return 0

    def show(self, board: Board, events: Events, motion_seconds: float, is_leisurely: bool = False) -> None:
        """A new turn cuts the last one's motion short, so that no key press ever waits for it.

        One that `is_leisurely` has no next turn to be done by, and plays its causes one after another.
        """
        self.board = board
        is_worth_it = self.shows_sprites and 0 < len(events) <= _MOST_ANIMATED_EVENTS
        if not (is_worth_it and motion_seconds >= _SHORTEST_MOTION_SECONDS):
            self.organisms.begin(None, self.camera)
            self.sparks.clear()
            return
        is_followed = is_leisurely and len(events) <= _MOST_FOLLOWED_EVENTS
        motion = motion_of(events, _SPREAD if is_followed else 0, _MOST_BEATS if is_followed else _HURRIED_BEATS)
        self._beat_seconds = _BEAT * motion_seconds if is_leisurely else motion_seconds / motion.length
        self.organisms.begin(motion, self.camera)
        self.sparks.add([*motion.signs, *losses_among(motion.signs, board.scenario)], self._beat_seconds)

    def tell(self, snapshot: Snapshot, motion_seconds: float, is_leisurely: bool = False) -> None:
        """As `show`, with what only a game in play has."""
        board = snapshot.board
        if snapshot.standing.has_sailed and snapshot.player:  # He is drawn aboard.
            board = replace(board, kinds=board.kinds.copy())
            board.kinds[snapshot.player.cell] = EMPTY
        self.show(board, snapshot.events, motion_seconds, is_leisurely)
        self.organisms.lay_down(snapshot.intents.sleepers, snapshot.events)
        self.organisms.crouch(snapshot.intents.pounces, self.camera)
        if not snapshot.scenario.flood:
            self.boat.tell(snapshot, is_still=not motion_seconds)

    def update(self, seconds: float, is_still: bool) -> None:
        self.seconds = None if is_still else (self.seconds or 0) + seconds
        self._hit_stop, self.just_shown = self._hit_stop - seconds, []
        if self._hit_stop <= 0:
            self.organisms.advance(seconds / self._beat_seconds)
            self.just_shown = self.sparks.advance(seconds)
        hits = [sign.cell for sign in self.just_shown if sign.name in ("hit", "poison", "heartbreak") and self.subject]
        if any(self.board.grid.distance(cell, self.subject) <= _HIT_STOP_CELLS for cell in hits):
            self._hit_stop = _HIT_STOP_SECONDS
        self.boat.update(math.inf if is_still else seconds)
        if self.subject and self.is_following:
            self.camera.keep_in_view(self.subject)
        self.camera.ease(math.inf if is_still else seconds)
        self._spotlit_for += seconds
        if self._spotlit_for > _SPOTLIGHT_SECONDS:
            self.spotlit = NOWHERE

    def place(self, view: Rect, scale: float, room: Rect | None = None) -> None:
        is_first, self._scale = not self._scale, scale
        has_changed = (room or view) != self.camera.room
        self.camera.resize(view, room)
        if has_changed and self.subject and self.is_following:  # at once, as no time passes under a sheet
            self.camera.keep_in_view(self.subject)
            self.camera.ease(math.inf)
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
        """All over the view. Land beyond the board's edge is in shadow."""
        scenario, view, board = self.board.scenario, self.camera.view, self.camera.board_rect
        sea = self._ground_painter(art).sea(self.board)
        if self.shows_sprites:
            self._ground_painter(art).draw(surface, self.camera, self.board, self.seconds)
        else:
            if not board.contains(view):
                beyond = scenario.ground_named(scenario.ground) if sea is None else sea
                surface.fill(shade_of(art, scenario.grounds[beyond]), view)
            self._overview.draw(surface, self.camera, art, self.board)
        if sea is None and not board.contains(view):
            for part in around(board.clip(view), view):
                surface.fill(Color([_LIGHT_BEYOND] * 3), part, pygame.BLEND_RGB_MULT)

    def _ground_painter(self, art: Art) -> GroundPainter:
        if not self._ground or self._ground.art is not art:
            self._ground = GroundPainter(art, is_afloat=True)
        return self._ground

    def draw_organisms(self, surface: Surface, art: Art) -> None:
        if self.shows_sprites:
            self.organisms.draw(surface, self.camera, art, self.board, None if self.camera.is_zooming else self.seconds)
            self.sparks.draw(surface, self.camera, art, self.board.scenario)

    def draw(self, painter: Painter, room: FRect, snapshot: Snapshot, danger: Danger, aims: Sequence[Aim] = ()) -> None:
        """Over the whole window. `aims` are the ways of using his hands that the player is choosing among."""
        painter = painter.for_the_board()
        self.place(painter.surface.get_rect(), painter.scale, painter.pixels(room))
        camera, surface, art = self.camera, painter.surface, painter.art
        season = snapshot.scenario.season_on(snapshot.now.turn + 1)
        is_close = self.shows_sprites and not camera.is_zooming
        has_room = is_close and camera.tile >= 0.9 * _CRAMPED_TILE * painter.scale
        is_settled = has_room and not self.organisms.motion
        danger = danger if is_settled else Danger({})
        self._ground_painter(art).tint = season.tint if season else None
        self.draw_ground(surface, art)
        if self.underlay:
            self.underlay(painter)
        if is_close:
            self._draw_burn_zones(painter)
            fire.draw_glow(surface, camera, self.board, self.seconds)
        self._draw_moorings(painter, snapshot)
        marks.danger_tiles(painter, camera, danger, snapshot.now.player)
        signs.draw_places(painter, camera, snapshot)
        ahead = self.foreseen if is_close and not self.organisms.motion else None
        if ahead:
            foreseen.draw_beneath(painter, camera, self.board, ahead)
        else:
            signs.draw_aims(painter, camera, snapshot, aims, danger)
        self._draw_boat(painter, snapshot)
        if self.coloured_by:
            hues.draw(surface, camera, snapshot, self.coloured_by, self.organisms if self.shows_sprites else None)
        self._draw_the_living(painter, snapshot)
        if is_close and self.seconds is not None:
            fire.draw_smoke(surface, camera, art, self.board, self.seconds)
        if has_room and not snapshot.scenario.flood:
            signs.draw_badges(painter, camera, snapshot, self.organisms)
        if is_settled and not snapshot.scenario.flood:
            signs.draw_pointers(painter, camera, snapshot, self.seconds)
        if ahead:
            foreseen.draw_above(painter, camera, self.board, ahead, snapshot.now.player)
            self.callouts.draw(painter, camera, self.board, ahead.outlook)
        elif is_close and not self.organisms.motion and not is_foreseen(snapshot.scenario):
            signs.draw_pounces(painter, camera, snapshot, danger)
        is_laden = snapshot.player and snapshot.player.carrying and not camera.grid.skew
        overhead = snapshot.now.player + camera.grid.directions["up"] if is_laden else None
        marks.danger_numbers(painter, camera, self.board, danger, overhead)
        if snapshot.died_at and not self.organisms.motion:
            marks.beacon(
                painter, camera.pixel_of(snapshot.died_at), "danger", max(8, 0.7 * camera.tile / painter.scale)
            )
        self.boat.draw_welcome(painter, camera, snapshot)
        self._draw_sky(painter, snapshot)

    def _draw_burn_zones(self, painter: Painter) -> None:
        with painter.clipped(painter.units(self.camera.board_rect)):
            marks.burn_zones(painter, self.camera, self.board)

    def _draw_moorings(self, painter: Painter, snapshot: Snapshot) -> None:
        self.boat.draw_jetty(painter, self.camera, snapshot)

    def _draw_boat(self, painter: Painter, snapshot: Snapshot) -> None:
        self.boat.draw(painter, self.camera, snapshot, self.seconds)

    def _draw_sky(self, painter: Painter, snapshot: Snapshot) -> None:
        season = snapshot.scenario.season_on(snapshot.now.turn + 1)
        if season and season.weather and self.seconds is not None:
            weather.draw_falling(painter.surface, self.camera, painter.art, season.weather, self.seconds)

    def _draw_the_living(self, painter: Painter, snapshot: Snapshot) -> None:
        camera, surface, art, player = self.camera, painter.surface, painter.art, snapshot.player
        if not player or snapshot.standing.has_sailed:
            self.draw_organisms(surface, art)
            if self.shows_sprites:
                signs.draw_loads(painter, camera, snapshot, self.organisms)
            return
        at = self.organisms.pixel_of(player.cell, camera)
        if not self.shows_sprites:
            marks.beacon(painter, at, "accent")
            return
        halo = "effects/player-ring" if snapshot.scenario.certain else "effects/player"  # The ground there has its say.
        marks.centred(surface, art.named(halo).fitted(int(camera.tile * 1.12)), at)
        self.draw_organisms(surface, art)
        if player.ability == "active":
            aura = art.find(f"effects/{snapshot.scenario.ability}") or art.named("effects/sparkle")
            marks.centred(surface, aura.fitted(int(camera.tile * 1.4), aura.frame_at(self.seconds or 0)), at)
        signs.draw_loads(painter, camera, snapshot, self.organisms)
