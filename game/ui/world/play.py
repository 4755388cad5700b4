"""One game being played: its session, clock, view and hand, kept in step frame by frame."""

from game.errors import InputError
from game.play import records
from game.play.clock import Clock
from game.play.danger import DangerGauge
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.commands import ABILITY, WAIT
from game.ui.board.view import BoardView
from game.ui.devices.actions import HEADINGS, Action
from game.ui.devices.sound import sound_of
from game.ui.services import Services
from game.ui.world.cursor import Cursor

_ZOOM_A_PRESS = 1.4


class Play:
    def __init__(self, services: Services, session: Session, clock: Clock) -> None:
        self.services, self.session, self.clock = services, session, clock
        self.view = BoardView(self.snapshot.board, self.snapshot.now.player or self.snapshot.died_at)
        self.cursor, self.gauge = Cursor(session, self.view), DangerGauge()
        self.is_hinted = bool(clock.script)
        self.has_just_ended = bool(self.snapshot.outcome or self.snapshot.died_at)

    @property
    def snapshot(self) -> Snapshot:
        return self.session.snapshot

    @property
    def is_lively(self) -> bool:
        return self.view.is_moving or self.gauge.is_working or self.clock.is_running or self.session.is_busy

    def update(self, seconds: float) -> None:
        session, clock, settings = self.session, self.clock, self.services.settings
        session.view = self.view.camera.area(2)
        self._receive()
        if clock.is_due(seconds, not session.is_busy):
            self._tick()
        self.view.update(seconds, settings.reduced_motion)
        self.gauge.update(session, settings.danger_marks and not clock.is_running, not self.view.is_moving)
        self.cursor.inspect()
        session.autosave_if_due(seconds)

    def handle(self, action: Action) -> bool:
        """Returns whether the action was one for the board."""
        if self.has_just_ended and action in (Action.STEP, Action.RUN, *HEADINGS):
            return True  # The ending is about to be told.
        if self.cursor.handle(action):
            return True
        match action:
            case _ if action in HEADINGS:
                self._steer(action)
            case Action.STEP:
                self.move(WAIT)
            case Action.ABILITY:
                self.move(ABILITY)
            case Action.RUN if self.clock.is_running or self.snapshot.outcome:
                self.clock.hold()
            case Action.RUN:
                self.clock.run()
            case Action.FASTER | Action.SLOWER:
                self.clock.shift(1 if action is Action.FASTER else -1)
            case Action.BACK | Action.REDO:
                self.clock.hold()
                self.session.step_through_time(1 if action is Action.REDO else -1)
            case Action.BRING_BACK:
                self.clock.hold()
                self.session.send(lambda observer: observer.bring_back())
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.view.zoom_by(_ZOOM_A_PRESS if action is Action.ZOOM_IN else 1 / _ZOOM_A_PRESS)
            case Action.FIT:
                self.view.toggle_fit()
            case Action.MARKS:
                self.services.settings.danger_marks = not self.services.settings.danger_marks
            case _:
                return False
        self._receive()
        return True

    def move(self, word: str) -> None:
        if self.clock.script:
            self.clock.hold()
        self.clock.restart_tick()
        self.view.is_following = True
        seen_alive = bool(self.snapshot.player)
        self.session.send(lambda observer: observer.move(word, seen_alive))

    def seek(self, position: int) -> None:
        self.clock.hold()
        self.session.seek(position, 1 if position > self.snapshot.position else -1)

    def word_for(self, heading: Action) -> str:
        """Hex has no up or down, so those keys zigzag, keeping to their column."""
        grid, player = self.snapshot.board.grid, self.snapshot.player
        if grid.skew and player and heading in (Action.UP, Action.DOWN):
            return f"{heading.word}-{'left' if grid.xy(player.cell)[1] % 2 else 'right'}"
        return heading.word

    def _steer(self, heading: Action) -> None:
        if not self.snapshot.player:
            self.view.nudge(*HEADINGS[heading])
        elif (word := self.word_for(heading)) in self.snapshot.board.grid.directions:
            self.move(word)

    def _tick(self) -> None:
        if self.clock.script:
            word = self.clock.next_word()
            self.session.send(lambda observer: observer.obey(word))
        else:
            sprint = self.clock.tick_seconds == 0
            self.session.send(lambda observer: observer.tick(sprint))
        self._receive()

    def _receive(self) -> None:
        try:
            for before, snapshot in self.session.arrivals():
                self._show(before, snapshot)
        except InputError:
            self.clock.hold()
            raise

    def _show(self, before: Snapshot, snapshot: Snapshot) -> None:
        services = self.services
        self.view.subject = snapshot.followed or snapshot.now.player
        self.view.show(
            snapshot.board, snapshot.events, 0 if services.settings.reduced_motion else self.clock.motion_seconds
        )
        self._notice_ending(before, snapshot)
        if before.is_past and not snapshot.is_past and not snapshot.is_new:
            self.clock.hold()  # The replay has caught up.
        if snapshot.is_new and not self.is_hinted:
            records.keep(snapshot, services.settings, services.installed.library)
        if snapshot.outcome and self.has_just_ended:
            services.play_sound("win" if snapshot.outcome == "won" else "death")
        elif sound := sound_of(snapshot.events, snapshot.scenario):
            services.play_sound(*sound)
        if snapshot.now.edits > before.now.edits:
            self.cursor.put_down_if_spent()

    def _notice_ending(self, before: Snapshot, snapshot: Snapshot) -> None:
        """One that is played or replayed is told. One that the timeline is dragged across is not."""
        has_ended = snapshot.ending not in (None, before.ending) and snapshot.now.turn > before.now.turn
        if has_ended and (snapshot.is_new or self.clock.is_running or len(snapshot.events)):
            self.has_just_ended = True
            self.clock.hold()
        elif not snapshot.ending:
            self.has_just_ended = False
