"""The saves folder as the window uses it: on one thread, so that no frame waits and everything lands in order."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from game.history import slots
from game.history.autosaver import Autosaver
from game.history.saved import Saved
from game.history.slots import Entry

PATIENCE_SECONDS = 0.25  # What is ready within this is waited for, which spares a flash of an empty screen.


class Disk(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(1, "disk")
        self.autosaver = Autosaver()

    def listing(self, pattern: str = "*") -> Future[list[Entry]]:
        """It is usually done on return."""
        listing = self.submit(slots.entries, pattern)
        wait([listing], PATIENCE_SECONDS)
        return listing

    def read(self, path: Path) -> Future[Saved]:
        return self.submit(slots.fetch, path)

    def close(self) -> None:
        self.shutdown()
        self.autosaver.close()
