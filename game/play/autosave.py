"""When a game in the window is autosaved, and what the player is told if that fails."""

from concurrent.futures import Future
from typing import NamedTuple

from game.errors import InputError
from game.history.saved import Header, Saved
from game.language import tr
from game.play.save_queue import Notice, SaveQueue

EVERY_SECONDS = 3.0
# A game that has lost more turns than this, with a branch, leaves the old autosave behind, instead of cutting it short.
_TURNS_WORTH_KEEPING = 20


class _Mark(NamedTuple):
    """What is remembered of the last save. Its records are not, as that would keep thinned turns in memory."""

    header: Header
    position: int
    hash: str

    @classmethod
    def left_by(cls, saved: Saved) -> "_Mark":
        position = max(0, len(saved.records) - 1 - _TURNS_WORTH_KEEPING)
        return cls(saved.header, position, saved.records[position].hash)

    def is_in(self, saved: Saved) -> bool:
        lines = [(0, saved.records), *((branch.after + 1, branch.records) for branch in saved.branches)]
        return any(
            0 <= self.position - first < len(records) and records[self.position - first].hash == self.hash
            for first, records in lines
        )


class Autosave:
    def __init__(self, queue: SaveQueue, resumed: Saved | None) -> None:
        self._queue, self._last = queue, _Mark.left_by(resumed) if resumed else None
        self.is_needed = False
        self._writing: Future[None] | None = None
        self._waited, self._complaint = 0.0, ""

    def is_due(self, seconds: float) -> bool:
        self._waited += seconds
        if self._writing and self._writing.done():
            self._writing.result()  # Lets an unexpected error out.
            self._writing = None
        return self.is_needed and self._waited >= EVERY_SECONDS and not self._writing

    def save(self, copy: Future[Saved], is_last: bool = False) -> None:
        self.is_needed, self._waited = False, 0
        self._writing = self._queue.submit(self._write, copy, is_last)

    def finish(self) -> str:
        """Waits for a save that is under way, and returns why the last one failed, if it did."""
        if self._writing:
            self._writing.result()
        return self._complaint

    def _write(self, copy: Future[Saved], is_last: bool) -> None:
        try:
            saved, last = copy.result(), self._last
            self._queue.autosaver.save(saved, last.header if last and last.is_in(saved) else None)
            self._last, self._complaint = _Mark.left_by(saved), ""
        except InputError as error:
            self.is_needed = True
            if str(error) != self._complaint or is_last:
                self._queue.notices.put(Notice(tr("Autosave failed, and the last good save stays. {why}", why=error)))
            self._complaint = str(error)
