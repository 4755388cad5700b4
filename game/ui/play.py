"""One game being played: its session, clock, view and hand, kept in step frame by frame."""

import pygame
from msgspec.structs import replace

from game import home
from game.content.export import as_mod
from game.errors import InputError, blaming
from game.sim.player import score
from game.sim.state import NOWHERE
from game.ui.actions import HEADINGS, Action
from game.ui.board.dance import sound_of
from game.ui.board.view import BoardView
from game.ui.context import Context
from game.ui.foresight import Foresight
from game.ui.frame import Frame
from game.ui.hand import Hand
from game.ui.pace import Pace
from game.ui.session import Session

_PLACE_SHOWN_SECONDS = 2.0
_PAN_A_PRESS = 0.2  # of the view


class Play:
    def __init__(self, context: Context, session: Session, frame: Frame, pace: Pace) -> None:
        self.context, self.session, self.frame, self.pace = context, session, frame, pace
        self.view = BoardView(frame.board, frame.now.player)
        self.hand, self.foresight = Hand(session, self.view), Foresight()
        self.is_hinted = bool(pace.script)
        self.shown_place, self._shown_for = NOWHERE, 0.0
        self.has_just_ended = bool(frame.outcome)

    def update(self, seconds: float) -> None:
        session, pace, settings = self.session, self.pace, self.context.settings
        session.view = self.view.camera.area(2)
        self._receive()
        if pace.is_due(seconds, not session.is_busy):
            self._tick()
        self.view.update(seconds, settings.reduced_motion)
        self.foresight.update(session, settings.danger_marks and not pace.is_running)
        self.hand.inspect(self.frame)
        session.autosave.update(seconds)
        self._shown_for += seconds
        if self._shown_for > _PLACE_SHOWN_SECONDS:
            self.shown_place = NOWHERE

    def move(self, word: str) -> None:
        if self.pace.script:
            self.pace.hold()
        self.pace.restart_tick()
        self.view.is_following = True
        was_alive = bool(self.frame.player)
        # Keys pressed ahead must not play on past a death that the player has not seen yet.
        self.session.send(
            lambda director: director.move(word) if director.game.world.now.player or not was_alive else None
        )
        self._receive()

    def steer(self, action: Action) -> None:
        """A direction moves the cursor if it is out, else the player if there is one, else the view."""
        across, down = HEADINGS[action]
        if self.hand.cursor or self.hand.brush:
            self.hand.move_cursor(across, down)
        elif not self.frame.player:
            camera, self.view.is_following = self.view.camera, False
            camera.look_at(camera.aim + _PAN_A_PRESS * camera.view.height / camera.tile * pygame.Vector2(across, down))
        elif (word := self.word_for(action)) in self.frame.board.grid.directions:
            self.move(word)

    def word_for(self, action: Action) -> str:
        """Hex has no up or down, so those keys zigzag, keeping to their column."""
        grid, player = self.frame.board.grid, self.frame.player
        if grid.skew and player and action in (Action.UP, Action.DOWN):
            return f"{action.word}-{'left' if grid.xy(player.cell)[1] % 2 else 'right'}"
        return action.word

    def seek(self, position: int) -> None:
        self.pace.hold()
        self.session.seek(position, 1 if position > self.frame.position else -1)
        self._receive()

    def step_through_time(self, by: int) -> None:
        self.pace.hold()
        self.session.step_through_time(by)
        self._receive()

    def bring_back(self) -> None:
        self.pace.hold()
        self.session.send(lambda director: director.bring_back())

    def choose_brush(self, brush: str) -> None:
        self.hand.brush = None if self.hand.brush == brush and self.frame.scenario.goal else brush

    def toggle_brush(self) -> None:
        scenario = self.frame.scenario
        names = list(scenario.stock) if scenario.goal else [scenario.species[0].id]
        if self.hand.brush:
            self.hand.put_down()
        elif names:
            self.hand.brush = f"put:{names[0]}"

    def show_place(self, cell: int) -> None:
        self.shown_place, self._shown_for, self.view.is_following = cell, 0, False
        self.view.camera.look_at(self.view.camera.place_of(cell))

    def export(self) -> None:
        board = self.frame.board
        with blaming(home.mods_folder()):
            mod = home.unused_path(home.mods_folder(), "my-world", "")
            files = as_mod(mod.name, board.scenario, board.grid.rows(board.kinds), board.grid.rows(board.ground))
            for name, data in files.items():
                (mod / name).parent.mkdir(parents=True, exist_ok=True)
                (mod / name).write_bytes(data)
        self.context.toasts.say(f"Exported. You will find it under New world, and in {mod / 'scenarios'}")

    def _tick(self) -> None:
        if self.pace.script:
            word = self.pace.script.popleft()
            self.session.send(lambda director: director.obey(word))
            if not self.pace.script:
                self.pace.hold()
        else:
            sprint = self.pace.tick_seconds == 0
            self.session.send(lambda director: director.tick(sprint))
        self._receive()

    def _receive(self) -> None:
        try:
            for frame in self.session.arrivals():
                self._show(frame)
        except InputError:
            self.pace.hold()
            raise

    def _show(self, frame: Frame) -> None:
        before, self.frame, settings = self.frame, frame, self.context.settings
        self.view.subject = frame.followed or frame.now.player
        self.view.show(frame.board, frame.events, 0 if settings.reduced_motion else self.pace.motion_seconds)
        has_ended = frame.ending not in (None, before.ending) and frame.now.turn > before.now.turn
        if has_ended and (frame.is_new or self.pace.is_running or len(frame.events)):
            self.has_just_ended = True
            self.pace.hold()
        elif not frame.ending:
            self.has_just_ended = False
        if before.is_past and not frame.is_past and not frame.is_new:
            self.pace.hold()
        if frame.is_new:
            self._keep_records(frame)
        if frame.outcome and self.has_just_ended:
            self.context.play_sound("win" if frame.outcome == "won" else "death")
        elif sound := sound_of(frame.events, frame.scenario):
            self.context.play_sound(*sound)
        if self.hand.brush and frame.scenario.goal and frame.now.edits > before.now.edits:
            self.hand.put_down()

    def _keep_records(self, frame: Frame) -> None:
        """A win that was shown, a score helped by the brush, or either under changed rules, is no record."""
        settings, scenario = self.context.settings, frame.scenario
        usual = self.context.shelf.library.scenarios.get(scenario.id, scenario)
        if scenario != (usual if usual.goal else replace(usual, ability=scenario.ability, grid=scenario.grid)):
            return
        if frame.outcome == "won" and not self.is_hinted:
            settings.best_turns[scenario.id] = min(frame.now.turn, settings.best_turns.get(scenario.id, frame.now.turn))
        if scenario.scored and not frame.now.edits and (frame.player or frame.ending == "died"):
            settings.best_scores[scenario.id] = max(score(frame.now), settings.best_scores.get(scenario.id, 0))
