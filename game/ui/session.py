"""A game in the window. Jobs run in order, off the main thread unless the board is small."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from game.errors import InputError
from game.history import slots
from game.history.saved import Saved
from game.sim.grid import Area
from game.ui.autosave import Autosave
from game.ui.context import Context
from game.ui.director import Director
from game.ui.frame import Frame
from game.ui.start import Start

Answer = TypeVar("Answer")
Job = Callable[[Director], Frame | None]

_LARGEST_PLAIN_BOARD = 20_000
_LARGEST_QUICK_BOARD = 700


class Session:
    def __init__(self, context: Context, start: Start) -> None:
        self.context, self.scenario = context, start.scenario
        self.frame: Frame | None = None
        self.view: Area | None = None
        self.destination: int | None = None  # of a seek that is under way
        self._start: Start | None = start
        self._director: Director | None = None
        self._worker = ThreadPoolExecutor(1, "world") if self.scenario.cells > _LARGEST_QUICK_BOARD else None
        self._pending: deque[Future[Frame | None]] = deque()
        self._seek: Future[Frame | None] | None = None
        self.autosave = Autosave(context, self._snapshot, start.saved)
        self._begin_if_ready()

    @property
    def is_busy(self) -> bool:
        return bool(self._pending or self._start)

    def send(self, job: Job) -> None:
        if not self._start:
            self._pending.append(self.ask(job))
            self._seek = None

    def seek(self, position: int, direction: int = -1) -> None:
        """Only the last of several seeks is worth making."""
        if self.frame:
            if self._seek and self._seek.cancel():
                self._pending.remove(self._seek)
            self.destination = max(0, min(position, self.frame.last))
            self.send(lambda director: director.seek(position, direction))
            self._seek = self._pending[-1]

    def step_through_time(self, by: int) -> None:
        if self.frame and (self._seek or not self._pending):
            self.seek((self.frame.position if self.destination is None else self.destination) + by, by)
        else:
            self.send(lambda director: director.seek(director.game.position + by, by))

    def ask(self, question: Callable[[Director], Answer]) -> Future[Answer]:
        def answer() -> Answer:
            if self._director is None:
                raise InputError("The world is not ready yet.")
            self._director.game.world.engine, self._director.view = self.context.supply.engine, self.view
            return question(self._director)

        return self._run(answer)

    def arrivals(self) -> Iterator[Frame]:
        """The frames finished since the last time, in order."""
        self._begin_if_ready()
        while self._pending and self._pending[0].done():
            job = self._pending.popleft()
            if not self._pending:
                self.destination = self._seek = None
            if frame := job.result():
                self.autosave.is_needed |= self.frame is not None
                self.frame = frame
                yield frame

    def save(self, path: Path, name: str = "") -> None:
        snapshot = self._snapshot(name)

        def write() -> None:
            try:
                slots.store(path, snapshot.result())
                self.context.toasts.say(f'Saved "{name}".' if name else "Saved.")
            except InputError as error:
                self.context.warn(f"The game could not be saved. {error}")

        self.context.disk.submit(write)

    def save_progress(self, even_if_none: bool = False) -> None:
        if self._director and (even_if_none or self.autosave.is_needed or self._pending):
            self.autosave.save()

    def close(self, save_anyway: bool) -> None:
        for job in self._pending:
            job.cancel()
        self.save_progress(save_anyway)
        if self._worker:
            self._worker.shutdown(wait=False)

    def _snapshot(self, name: str = "") -> Future[Saved]:
        return self.ask(lambda director: Saved.of(director.game, name))

    def _begin_if_ready(self) -> None:
        """A world too large to run plain waits for the compiled engine."""
        start, context = self._start, self.context
        must_wait = self.scenario.cells > _LARGEST_PLAIN_BOARD or context.engine_choice == "compiled"
        if start is None or (must_wait and not context.supply.settled.is_set()):
            return

        def begin() -> Frame:
            self._director = Director(start.begin(context.supply.engine, context.settings.history_mib * 2**20))
            return self._director.retell()

        self._start = None
        self._pending.append(self._run(begin))

    def _run(self, work: Callable[[], Answer]) -> Future[Answer]:
        if self._worker:
            return self._worker.submit(work)
        done: Future[Answer] = Future()
        try:
            done.set_result(work())
        except InputError as error:
            done.set_exception(error)
        return done
