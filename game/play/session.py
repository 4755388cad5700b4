"""A game in the window. Jobs run in order, off the main thread unless the board is small."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path
from typing import ParamSpec, TypeVar

from game.errors import InputError
from game.history import slots
from game.history.saved import Saved
from game.play.autosave import Autosave
from game.play.observer import Observer
from game.play.snapshot import Snapshot
from game.play.start import Start
from game.sim.grid import Area
from game.ui.services import Services

Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")
Job = Callable[[Observer], Snapshot | None]

_LARGEST_QUICK_BOARD = 700


class _AtOnce(Executor):
    """For a board whose turn is over sooner than a thread could hand it back."""

    def submit(
        self, work: Callable[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Answer]:
        done: Future[Answer] = Future()
        try:
            done.set_result(work(*args, **kwargs))
        except InputError as error:
            done.set_exception(error)
        return done


class Session:
    @classmethod
    def open(cls, services: Services, start: Start) -> "Future[Session]":
        worker = ThreadPoolExecutor(1, "world") if start.scenario.cells > _LARGEST_QUICK_BOARD else _AtOnce()
        return worker.submit(cls, services, start, worker)

    def __init__(self, services: Services, start: Start, worker: Executor) -> None:
        self.services, self._worker = services, worker
        self.start = start._replace(saved=None)  # or turns that are thinned out later would stay in memory
        self._observer = Observer(start.begin(services.loader.engine, services.settings.history_mib * 2**20))
        self.snapshot = self._observer.retell()
        self.view: Area | None = None
        self.destination: int | None = None  # of a seek that is under way
        self.autosave = Autosave(services, start.saved)
        self.is_touched = False
        self._pending: deque[Future[Snapshot | None]] = deque()
        self._seek: Future[Snapshot | None] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    @property
    def position(self) -> int:
        """Where the game is, or will be once a seek is done."""
        return self.snapshot.position if self.destination is None else self.destination

    def ask(self, question: Callable[[Observer], Answer]) -> Future[Answer]:
        def answer() -> Answer:
            self._observer.game.world.engine, self._observer.view = self.services.loader.engine, self.view
            return question(self._observer)

        return self._worker.submit(answer)

    def send(self, job: Job) -> None:
        self._pending.append(self.ask(job))
        self._seek = None

    def arrivals(self) -> Iterator[tuple[Snapshot, Snapshot]]:
        """Each snapshot finished since the last time, after the one that it replaces."""
        while self._pending and self._pending[0].done():
            job = self._pending.popleft()
            if not self._pending:
                self.destination = self._seek = None
            if snapshot := job.result():
                before, self.snapshot = self.snapshot, snapshot
                self.is_touched = self.autosave.is_needed = True
                yield before, snapshot

    def seek(self, position: int, direction: int) -> None:
        """Only the last of several seeks is worth making."""
        if self._seek and self._seek.cancel():
            self._pending.remove(self._seek)
        self.destination = max(0, min(position, self.snapshot.last))
        self.send(lambda observer: observer.seek(position, direction))
        self._seek = self._pending[-1]

    def step_through_time(self, by: int) -> None:
        if self._seek or not self._pending:
            self.seek(self.position + by, by)
        else:  # Where the turns under way will end is not known yet.
            self.send(lambda observer: observer.seek(observer.game.position + by, by))

    def save(self, path: Path, name: str = "") -> None:
        snapshot = self._saved(name)

        def write() -> None:
            try:
                slots.store(path, snapshot.result())
                self.services.toasts.say(f'Saved "{name}".' if name else "Saved.")
            except InputError as error:
                self.services.warn(f"The game could not be saved. {error}")

        self.services.save_queue.submit(write)

    def autosave_if_due(self, seconds: float) -> None:
        if self.autosave.is_due(seconds):
            self.autosave.save(self._saved())

    def save_progress(self) -> None:
        if self.autosave.is_needed or self._pending:
            self.autosave.save(self._saved())

    def close(self, is_replaced: bool) -> None:
        """A game that is left is the one to continue, even if untouched. One that is replaced is not."""
        for job in self._pending:
            job.cancel()
        self.autosave.is_needed |= not is_replaced
        self.save_progress()
        self._worker.shutdown(wait=False)

    def _saved(self, name: str = "") -> Future[Saved]:
        return self.ask(lambda observer: Saved.of(observer.game, name))
