"""One game being played: its session, clock, view and hand, kept in step frame by frame."""

from game.errors import InputError
from game.play import records
from game.play.clock import Pace
from game.play.danger import Foresight
from game.play.session import Session
from game.play.snapshot import Frame
from game.sim.commands import ABILITY, WAIT
from game.ui.board.view import BoardView
from game.ui.devices.actions import HEADINGS, Action
from game.ui.devices.sound import sound_of
from game.ui.services import Context
from game.ui.world.cursor import Hand

_ZOOM_A_PRESS = 1.4


class Play:
    def __init__(self, context: Context, session: Session, pace: Pace) -> None:
        self.context, self.session, self.pace = context, session, pace
        self.view = BoardView(self.frame.board, self.frame.now.player or self.frame.died_at)
        self.hand, self.foresight = Hand(session, self.view), Foresight()
        self.is_hinted = bool(pace.script)
        self.has_just_ended = bool(self.frame.outcome or self.frame.died_at)

    @property
    def frame(self) -> Frame:
        return self.session.frame

    @property
    def is_lively(self) -> bool:
        return self.view.is_moving or self.foresight.is_working or self.pace.is_running or self.session.is_busy

    def update(self, seconds: float) -> None:
        session, pace, settings = self.session, self.pace, self.context.settings
        session.view = self.view.camera.area(2)
        self._receive()
        if pace.is_due(seconds, not session.is_busy):
            self._tick()
        self.view.update(seconds, settings.reduced_motion)
        self.foresight.update(session, settings.danger_marks and not pace.is_running, not self.view.is_moving)
        self.hand.inspect()
        session.autosave_if_due(seconds)

    def handle(self, action: Action) -> bool:
        """Returns whether the action was one for the board."""
        if self.has_just_ended and action in (Action.STEP, Action.RUN, *HEADINGS):
            return True  # The ending is about to be told.
        if self.hand.handle(action):
            return True
        match action:
            case _ if action in HEADINGS:
                self._steer(action)
            case Action.STEP:
                self.move(WAIT)
            case Action.ABILITY:
                self.move(ABILITY)
            case Action.RUN if self.pace.is_running or self.frame.outcome:
                self.pace.hold()
            case Action.RUN:
                self.pace.run()
            case Action.FASTER | Action.SLOWER:
                self.pace.shift(1 if action is Action.FASTER else -1)
            case Action.BACK | Action.REDO:
                self.pace.hold()
                self.session.step_through_time(1 if action is Action.REDO else -1)
            case Action.BRING_BACK:
                self.pace.hold()
                self.session.send(lambda director: director.bring_back())
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.view.zoom_by(_ZOOM_A_PRESS if action is Action.ZOOM_IN else 1 / _ZOOM_A_PRESS)
            case Action.FIT:
                self.view.toggle_fit()
            case Action.MARKS:
                self.context.settings.danger_marks = not self.context.settings.danger_marks
            case _:
                return False
        self._receive()
        return True

    def move(self, word: str) -> None:
        if self.pace.script:
            self.pace.hold()
        self.pace.restart_tick()
        self.view.is_following = True
        seen_alive = bool(self.frame.player)
        self.session.send(lambda director: director.move(word, seen_alive))

    def seek(self, position: int) -> None:
        self.pace.hold()
        self.session.seek(position, 1 if position > self.frame.position else -1)

    def word_for(self, heading: Action) -> str:
        """Hex has no up or down, so those keys zigzag, keeping to their column."""
        grid, player = self.frame.board.grid, self.frame.player
        if grid.skew and player and heading in (Action.UP, Action.DOWN):
            return f"{heading.word}-{'left' if grid.xy(player.cell)[1] % 2 else 'right'}"
        return heading.word

    def _steer(self, heading: Action) -> None:
        if not self.frame.player:
            self.view.nudge(*HEADINGS[heading])
        elif (word := self.word_for(heading)) in self.frame.board.grid.directions:
            self.move(word)

    def _tick(self) -> None:
        if self.pace.script:
            word = self.pace.next_word()
            self.session.send(lambda director: director.obey(word))
        else:
            sprint = self.pace.tick_seconds == 0
            self.session.send(lambda director: director.tick(sprint))
        self._receive()

    def _receive(self) -> None:
        try:
            for before, frame in self.session.arrivals():
                self._show(before, frame)
        except InputError:
            self.pace.hold()
            raise

    def _show(self, before: Frame, frame: Frame) -> None:
        context = self.context
        self.view.subject = frame.followed or frame.now.player
        self.view.show(frame.board, frame.events, 0 if context.settings.reduced_motion else self.pace.motion_seconds)
        self._notice_ending(before, frame)
        if before.is_past and not frame.is_past and not frame.is_new:
            self.pace.hold()  # The replay has caught up.
        if frame.is_new and not self.is_hinted:
            records.keep(frame, context.settings, context.shelf.library)
        if frame.outcome and self.has_just_ended:
            context.play_sound("win" if frame.outcome == "won" else "death")
        elif sound := sound_of(frame.events, frame.scenario):
            context.play_sound(*sound)
        if frame.now.edits > before.now.edits:
            self.hand.put_down_if_spent()

    def _notice_ending(self, before: Frame, frame: Frame) -> None:
        """One that is played or replayed is told. One that the timeline is dragged across is not."""
        has_ended = frame.ending not in (None, before.ending) and frame.now.turn > before.now.turn
        if has_ended and (frame.is_new or self.pace.is_running or len(frame.events)):
            self.has_just_ended = True
            self.pace.hold()
        elif not frame.ending:
            self.has_just_ended = False
