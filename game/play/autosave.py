"""When a game in the window is autosaved, and what the player is told if that fails."""

from concurrent.futures import Future
from typing import NamedTuple

from game.errors import InputError
from game.history.saved import Header, Saved
from game.ui.services import Services

EVERY_SECONDS = 3.0
# A branch that drops more turns than this leaves the old autosave behind, instead of cutting it short.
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
        return self.position < len(saved.records) and saved.records[self.position].hash == self.hash


class Autosave:
    def __init__(self, services: Services, resumed: Saved | None) -> None:
        self.services, self._last = services, _Mark.left_by(resumed) if resumed else None
        self.is_needed = False
        self._writing: Future[None] | None = None
        self._waited, self._complaint = 0.0, ""

    def is_due(self, seconds: float) -> bool:
        self._waited += seconds
        if self._writing and self._writing.done():
            self._writing.result()  # Lets an unexpected error out.
            self._writing = None
        return self.is_needed and self._waited >= EVERY_SECONDS and not self._writing

    def save(self, copy: Future[Saved]) -> None:
        self.is_needed, self._waited = False, 0
        self._writing = self.services.save_queue.submit(self._write, copy)
        self.services.remember()  # for the best score

    def _write(self, copy: Future[Saved]) -> None:
        try:
            saved, last = copy.result(), self._last
            self.services.save_queue.autosaver.save(saved, last.header if last and last.is_in(saved) else None)
            self._last, self._complaint = _Mark.left_by(saved), ""
        except InputError as error:
            self.is_needed = True
            if str(error) != self._complaint or self.services.is_closing:
                self.services.warn(f"Autosave failed, and the last good save stays. {error}")
            self._complaint = str(error)
