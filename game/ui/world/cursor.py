"""The player's hand on the board: pointing, stepping, dragging, and the brush. Keys move it as a cursor."""

from concurrent.futures import Future

import pygame
from pygame import Vector2

from game.play.session import Session
from game.sim.commands import WAIT
from game.sim.portrait import Portrait, portray
from game.sim.state import EMPTY, NOWHERE, WALL
from game.ui.board.view import BoardView
from game.ui.devices.actions import CANCELS, CONFIRMS, HEADINGS, Action

CLEAR = "clear"
_LONGEST_STROKE = 200


class Hand:
    def __init__(self, session: Session, view: BoardView) -> None:
        self.session, self.view = session, view
        self.brush: str | None = None  # a command, less its place
        self.cursor: int | None = None  # while keys move it
        self.hovered: int | None = None
        self.portrait: Portrait | None = None
        self._asked: Future[Portrait | None] | None = None
        self._asked_of: object = None
        self._last_stroked: int | None = None

    @property
    def cell(self) -> int | None:
        return self.cursor or self.hovered

    def handle(self, action: Action) -> bool:
        """Returns whether the action was for the hand. With the cursor or the brush out, it has the arrows."""
        is_out = bool(self.cursor or self.brush)
        if action is Action.BRUSH and not self.brush:
            self._take_brush()
        elif action is Action.LOOK and not self.cursor:
            self._take_cursor()
        elif is_out and action in (Action.BRUSH, Action.LOOK, *CANCELS):
            self.put_down()
        elif is_out and action in HEADINGS:
            self._move_cursor(*HEADINGS[action])
        elif is_out and action in CONFIRMS:
            self._touch(self._take_cursor())
        else:
            return False
        return True

    def choose_brush(self, brush: str) -> None:
        self.brush = None if self.brush == brush and self.session.frame.scenario.goal else brush

    def put_down(self) -> None:
        self.brush = self.cursor = None

    def put_down_if_spent(self) -> None:
        frame, name = self.session.frame, (self.brush or "").removeprefix("put:")
        if frame.scenario.goal and name in frame.scenario.stock and not frame.stock_left(name):
            self.put_down()

    def click(self, pixel: Vector2, button: int) -> str | None:
        """Returns a move, if that is what the click asks for."""
        cell, self.cursor = self.view.camera.cell_at(pixel), None
        player = self.session.frame.player
        if cell is None:
            return None
        if self.brush:
            self._stroke([cell], CLEAR if button == pygame.BUTTON_RIGHT else self.brush)
            return None
        if player and button == pygame.BUTTON_LEFT and self.view.shows_sprites:
            return self._step_towards(player.cell, cell)
        self._touch(cell)
        return None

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
        frame = self.session.frame
        pointed = self.cell if self.cell and frame.board.kinds[self.cell] != EMPTY and not self.brush else None
        cell = pointed or frame.followed
        if not cell:
            self.portrait = self._asked = self._asked_of = None
        elif not self._asked and self._asked_of != (cell, frame):
            self._asked_of = cell, frame
            self._asked = self.session.ask(lambda director: portray(director.game.world, pointed or director.followed))
        if self._asked and self._asked.done():
            self.portrait, self._asked = self._asked.result(), None

    def _take_brush(self) -> None:
        frame, scenario = self.session.frame, self.session.frame.scenario
        names = list(filter(frame.stock_left, scenario.stock)) if scenario.goal else [scenario.species[0].id]
        self.brush = f"put:{names[0]}" if names else None

    def _take_cursor(self) -> int:
        """It starts on the camera's subject if that is in view, and else in the middle."""
        camera, subject = self.view.camera, self.view.subject
        is_in_view = subject and camera.view.collidepoint(camera.pixel_of(subject))
        start = subject if is_in_view else camera.cell_at(Vector2(camera.view.center))
        self.cursor = self.cursor or start or camera.grid.cell(0, 0)
        return self.cursor

    def _move_cursor(self, across: int, down: int) -> None:
        grid = self.view.camera.grid
        x, y = grid.xy(self._take_cursor())
        if grid.holds(x + across, y + down):
            self.cursor, self.view.is_following = grid.cell(x + across, y + down), False
            self.view.camera.keep_in_view(self.cursor)

    def _touch(self, cell: int) -> None:
        """Uses the brush on a cell, or else follows whoever is there."""
        if self.brush:
            self._stroke([cell], self.brush)
        else:
            self.view.is_following, self.cursor = True, None
            self.session.send(lambda director: director.follow(NOWHERE if director.followed == cell else cell))

    def _stroke(self, cells: list[int], brush: str) -> None:
        frame = self.session.frame
        if not cells:
            return
        self._last_stroked = cells[-1]
        # Putting spares the player, whom a stroke would otherwise wipe out in passing.
        spared = frame.player.cell if frame.player and brush.startswith("put") else None
        words = ["{}:{}:{}".format(brush, *frame.board.grid.xy(cell)) for cell in cells if cell != spared]
        self.session.send(lambda director: director.edit(words))

    def _step_towards(self, here: int, there: int) -> str:
        camera, kinds = self.view.camera, self.view.board.kinds
        steps = {WAIT: here} | {
            word: here + step for word, step in camera.grid.directions.items() if kinds[here + step] != WALL
        }
        return min(steps, key=lambda word: camera.place_of(steps[word]).distance_to(camera.place_of(there)))
