"""A game in progress. What is asked of it runs in order, off the main thread unless the board is small."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, Protocol, TypeVar, TypeVarTuple

from game.compiler.loader import EngineLoader
from game.errors import InputError
from game.history.saved import Saved
from game.play.autosave import Autosave
from game.play.clock import Clock
from game.play.comparison import Comparison
from game.play.runner import GameRunner
from game.play.save_queue import SaveQueue
from game.play.snapshot import Snapshot
from game.play.start import Start
from game.sim.spec.grid import Area

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

_LARGEST_QUICK_BOARD = 700


class _AtOnce(Executor):
    """For a board whose turn is over sooner than a thread could hand it back."""

    def submit(self, work: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        done: Future[Answer] = Future()
        try:
            done.set_result(work(*args, **kwargs))
        except InputError as error:
            done.set_exception(error)
        return done


class Referee(Protocol):
    """Has a say in each of the player's moves, by whatever key or click it came."""

    def rule_on(self, word: str) -> str | None: ...

    def note_move(self) -> None: ...


class Session:
    @classmethod
    def open(cls, start: Start, clock: Clock, loader: EngineLoader, saves: SaveQueue, budget: int) -> "Future[Session]":
        is_slow = start.scenario.cells > _LARGEST_QUICK_BOARD and not start.game  # A shared game stays on this thread.
        worker = ThreadPoolExecutor(1, "world") if is_slow else _AtOnce()
        return worker.submit(cls, start, clock, loader, saves, budget, worker)

    def __init__(
        self, start: Start, clock: Clock, loader: EngineLoader, saves: SaveQueue, budget: int, worker: Executor
    ) -> None:
        self.start = start._replace(saved=None)  # or turns that are thinned out later would stay in memory
        self.clock, self._loader, self._saves, self._worker = clock, loader, saves, worker
        self._runner = GameRunner(start.begin(loader.engine, budget))
        self.snapshot = self._runner.retell(is_first=True)
        self.view: Area | None = None
        self.destination: int | None = None  # of a seek that is under way
        self.autosave = Autosave(saves, start.saved)
        self.referee: Referee | None = None
        self.is_touched = False
        self.has_just_ended = bool(self.snapshot.outcome or self.snapshot.died_at)
        self._pending: deque[Future[Snapshot | None]] = deque()
        self._seek: Future[Snapshot | None] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    @property
    def position(self) -> int:
        """Where the game is, or will be once a seek is done."""
        return self.snapshot.position if self.destination is None else self.destination

    def move(self, word: str) -> None:
        if self.clock.script:
            self.clock.hold()
        self.clock.restart_tick()
        if not self.referee:
            self._send(GameRunner.move, word, bool(self.snapshot.player))
        elif allowed := self.referee.rule_on(word):
            self._send(GameRunner.move, allowed, bool(self.snapshot.player))
            self.referee.note_move()

    def refresh(self) -> None:
        """After whatever keeps the game has changed it."""
        self._send(GameRunner.retell)

    def edit(self, words: Sequence[str], stroke: int | None = None) -> None:
        """Edits with the same `stroke` are one step to go back by."""
        self._send(GameRunner.edit, words, stroke)

    def follow(self, cell: int) -> None:
        self._send(GameRunner.follow, cell)

    def translate_log(self) -> None:
        if self.snapshot.lines:
            self._send(GameRunner.translate_log)

    def accept_help(self) -> None:
        self._send(GameRunner.accept_help)

    def run_or_hold(self) -> None:
        (self.clock.hold if self.clock.is_running or self.snapshot.outcome else self.clock.run)()

    def pass_time(self, seconds: float) -> None:
        if not self.clock.is_due(seconds, not self.is_busy):
            return
        if self.clock.script:
            self._send(GameRunner.obey, self.clock.next_word())
        else:
            self._send(GameRunner.tick, self.clock.tick_seconds == 0)

    def seek(self, position: int) -> None:
        """Only the last of several seeks is worth making."""
        if self._may_rewind():
            if self._seek and self._seek.cancel():
                self._pending.remove(self._seek)
            self._send(GameRunner.seek, position, 1 if position > self.position else -1)
            self._seek, self.destination = self._pending[-1], max(0, min(position, self.snapshot.last))

    def step_through_time(self, by: int) -> None:
        if self._seek or not (self._pending or self.snapshot.is_among_strokes):
            self.seek(self.position + by)
        elif self._may_rewind():  # Where the turns under way will end is not known yet.
            self._send(GameRunner.step_through_time, by)

    def bring_back(self) -> None:
        if self._may_rewind():
            self._send(GameRunner.bring_back)

    def switch(self, number: int) -> None:
        if self._may_rewind():
            self._send(GameRunner.switch, number)

    def rename(self, number: int, name: str) -> None:
        self._send(GameRunner.rename, number, name)

    def drop(self, number: int) -> None:
        self._send(GameRunner.drop, number)

    def end_comparison(self, comparison: Comparison, name: str, takes_change: bool) -> None:
        """It is waited for, as closing the game would cancel it and lose the branch."""
        self._send(GameRunner.end_comparison, comparison, name, takes_change)
        wait([self._pending[-1]])

    def _may_rewind(self) -> bool:
        self.clock.hold()
        return self.snapshot.mode.rewind

    def ask(self, question: Callable[[GameRunner, *Arguments], Answer], *args: *Arguments) -> Future[Answer]:
        """Calls it with the runner, on the thread that owns the game."""

        def answer() -> Answer:
            self._runner.game.world.engine, self._runner.view = self._loader.engine, self.view
            return question(self._runner, *args)

        return self._worker.submit(answer)

    def _send(self, job: Callable[[GameRunner, *Arguments], Snapshot | None], *args: *Arguments) -> None:
        self._pending.append(self.ask(job, *args))
        self._seek = None

    def arrivals(self) -> Iterator[tuple[Snapshot, Snapshot]]:
        """Each snapshot finished since the last time, after the one that it replaces."""
        while self._pending and self._pending[0].done():
            job = self._pending.popleft()
            if not self._pending:
                self.destination = self._seek = None
            if job.exception():
                self.clock.hold()
            if snapshot := job.result():
                before, self.snapshot = self.snapshot, snapshot
                self.is_touched, self.autosave.is_needed = True, snapshot.mode.saves
                self._stop_if_due(before, snapshot)
                yield before, snapshot

    def _stop_if_due(self, before: Snapshot, snapshot: Snapshot) -> None:
        """An ending that is played or replayed is told. One that the timeline is dragged across is not."""
        has_ended = snapshot.ending not in (None, before.ending) and snapshot.now.turn > before.now.turn
        if has_ended and (snapshot.is_new or self.clock.is_running or len(snapshot.events)):
            self.has_just_ended = True
            self.clock.hold()
        elif not snapshot.ending:
            self.has_just_ended = False
        if before.is_past and not snapshot.is_past and not snapshot.is_new:
            self.clock.hold()  # The replay has caught up.

    def save(self, path: Path, name: str = "") -> None:
        self._saves.write(path, self._saved(name))

    def save_progress(self, is_last: bool = False) -> None:
        if self.snapshot.mode.saves and (self.autosave.is_needed or self._pending):
            self.autosave.save(self._saved(), is_last)

    def secure(self) -> str:
        """Autosaves now, and returns why that failed if there is anything to lose."""
        if not self.is_touched:
            return ""
        self.autosave.finish()
        self.save_progress()
        return self.autosave.finish()

    def close(self, is_replaced: bool) -> None:
        """A game that is left is the one to continue, even if untouched. One that is replaced is not."""
        for job in self._pending:
            job.cancel()
        self.autosave.is_needed |= not is_replaced
        self.save_progress(is_last=True)
        self._worker.shutdown(wait=False)

    def _saved(self, name: str = "") -> Future[Saved]:
        return self.ask(lambda runner: Saved.of(runner.game, name))
