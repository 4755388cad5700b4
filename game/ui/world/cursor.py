"""The cursor on the board: pointing, stepping, dragging, and the brush. The mouse or the keys move it."""

from concurrent.futures import Future

import pygame
from pygame import Vector2

from game.play.foresight import is_foreseen
from game.play.runner import GameRunner
from game.play.session import Session
from game.play.walk import Walk, route
from game.sim.asking.portrait import Portrait, portray
from game.sim.asking.preview import cells_in_sight
from game.sim.commands import WAIT
from game.sim.state.arrays import EMPTY, WALL
from game.ui.board.view import BoardView
from game.ui.devices.actions import CANCELS, CONFIRMS, HEADINGS, Action

CLEAR = "clear"
_LONGEST_STROKE = 200


class Cursor:
    def __init__(self, session: Session, view: BoardView) -> None:
        self.session, self.view = session, view
        self.brush: str | None = None  # a command, less its place
        self.keyed: int | None = None  # while keys move it
        self.hovered: int | None = None
        self.portrait: Portrait | None = None
        self.sight: frozenset[int] = frozenset()  # the cells that it sees, where the next turn is shown
        self._asked: Future[tuple[Portrait | None, frozenset[int]]] | None = None
        self._asked_of: object = None
        self._last_stroked: int | None = None  # by the stroke under way
        self._strokes = 0
        self.walk: Walk | None = None

    @property
    def cell(self) -> int | None:
        return self.keyed or self.hovered

    def handle(self, action: Action) -> bool:
        """Returns whether the action was for the cursor. While it inspects or paints, it has the arrows."""
        is_out = bool(self.keyed or self.brush)
        if action is Action.BRUSH and not self.brush:
            self._take_brush()
        elif action is Action.LOOK and not self.keyed:
            self._take_keys()
        elif is_out and action in (Action.BRUSH, Action.LOOK, *CANCELS):
            self.put_down()
        elif is_out and action in HEADINGS:
            self._move_by_keys(*HEADINGS[action])
        elif is_out and action in CONFIRMS:
            self._touch(self._take_keys())
        else:
            return False
        return True

    def choose_brush(self, brush: str) -> None:
        self.brush = None if self.brush == brush and not self.session.snapshot.mode.brush else brush

    def put_down(self) -> None:
        self.brush = self.keyed = None

    def put_down_if_spent(self) -> None:
        snapshot, name = self.session.snapshot, (self.brush or "").removeprefix("put:")
        if not snapshot.mode.brush and name in snapshot.scenario.stock and not snapshot.stock_left(name):
            self.put_down()

    def word_for(self, heading: Action) -> str:
        """Hex has no up or down, so those keys zigzag, keeping to their column."""
        grid, player = self.view.board.grid, self.session.snapshot.player
        if grid.skew and player and heading in (Action.UP, Action.DOWN):
            return f"{heading.word}-{'left' if grid.xy(player.cell)[1] % 2 else 'right'}"
        return heading.word

    def click(self, pixel: Vector2, button: int, chances: dict[int, float]) -> None:
        cell, self.keyed, self.walk = self.view.camera.cell_at(pixel), None, None
        self.lift_brush()
        player = self.session.snapshot.player
        if cell is None:
            return
        if self.brush:
            self._stroke([cell], CLEAR if button == pygame.BUTTON_RIGHT else self.brush)
        elif player and button == pygame.BUTTON_LEFT and self.view.shows_sprites:
            self.view.is_following = True
            words = route(self.session.snapshot, cell)
            if len(words) > 1 and not (self.session.clock.is_running or self.session.snapshot.scenario.certain):
                self.walk = Walk(self.session.snapshot, cell, chances)
            self.session.move(words[0] if words else self._step_towards(player.cell, cell))
        else:
            self._touch(cell)

    def lift_brush(self) -> None:
        self._last_stroked, self._strokes = None, self._strokes + 1

    def drag(self, start: Vector2, end: Vector2, button: int) -> None:
        camera = self.view.camera
        if not self.brush or button == pygame.BUTTON_MIDDLE:
            camera.pan(end - start)
            self.view.is_following = False
            return
        points = min(_LONGEST_STROKE, 1 + int(2 * start.distance_to(end) / camera.tile))
        crossed = dict.fromkeys(camera.cell_at(start.lerp(end, point / points)) for point in range(points + 1))
        cells = [cell for cell in crossed if cell and cell != self._last_stroked]
        self._stroke(cells, CLEAR if button == pygame.BUTTON_RIGHT else self.brush)

    def inspect(self) -> None:
        """Keeps `portrait` up to date for the cell pointed at, or else the organism followed."""
        snapshot = self.session.snapshot
        pointed = self.cell if self.cell and snapshot.board.kinds[self.cell] != EMPTY and not self.brush else None
        cell = pointed or snapshot.followed
        if not cell:
            self.portrait = self._asked = self._asked_of = None
        elif not self._asked and self._asked_of != (cell, snapshot):
            self._asked_of = cell, snapshot
            self._asked = self.session.ask(_portrait_and_sight, pointed)
        if self._asked and self._asked.done():
            (self.portrait, self.sight), self._asked = self._asked.result(), None

    def _take_brush(self) -> None:
        snapshot, scenario = self.session.snapshot, self.session.snapshot.scenario
        names = [scenario.shown[0].id] if snapshot.mode.brush else list(filter(snapshot.stock_left, scenario.stock))
        self.brush = f"put:{names[0]}" if names else None

    def _take_keys(self) -> int:
        """It starts on the camera's subject if that is in view, and else in the middle."""
        camera, subject = self.view.camera, self.view.subject
        is_in_view = subject and camera.room.collidepoint(camera.pixel_of(subject))
        start = subject if is_in_view else camera.cell_at(Vector2(camera.room.center))
        self.keyed = self.keyed or start or camera.grid.cell(0, 0)
        return self.keyed

    def _move_by_keys(self, across: int, down: int) -> None:
        grid = self.view.camera.grid
        x, y = grid.xy(self._take_keys())
        if grid.holds(x + across, y + down):
            self.keyed, self.view.is_following = grid.cell(x + across, y + down), False
            self.view.camera.keep_in_view(self.keyed)

    def _touch(self, cell: int) -> None:
        """Uses the brush on a cell, or else follows whoever is there."""
        if self.brush:
            self.lift_brush()
            self._stroke([cell], self.brush)
        else:
            self.view.is_following, self.keyed = True, None
            self.session.follow(cell)

    def _stroke(self, cells: list[int], brush: str) -> None:
        snapshot = self.session.snapshot
        if not cells:
            return
        self._last_stroked = cells[-1]
        # Putting spares the player, whom a stroke would otherwise wipe out in passing.
        spared = snapshot.player.cell if snapshot.player and brush.startswith("put") else None
        words = ["{}:{}:{}".format(brush, *snapshot.board.grid.xy(cell)) for cell in cells if cell != spared]
        self.session.edit(words, self._strokes)

    def _step_towards(self, here: int, there: int) -> str:
        camera, kinds = self.view.camera, self.view.board.kinds
        steps = {WAIT: here} | {
            word: here + step for word, step in camera.grid.directions.items() if kinds[here + step] != WALL
        }
        return min(steps, key=lambda word: camera.place_of(steps[word]).distance_to(camera.place_of(there)))


def _portrait_and_sight(runner: GameRunner, pointed: int | None) -> tuple[Portrait | None, frozenset[int]]:
    world = runner.game.world
    portrait = portray(world, pointed or runner.followed)
    return portrait, frozenset(cells_in_sight(world, portrait.cell) if portrait and is_foreseen(world.scenario) else ())
