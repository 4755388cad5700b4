"""The saves folder as the window uses it: on a thread of its own, where everything happens in order."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from game.errors import InputError
from game.history import database, savefile, slots
from game.history.autosaver import Autosaver
from game.history.saved import Saved
from game.history.slots import Entry
from game.language import tr

Result = TypeVar("Result")
PATIENCE_SECONDS = 0.25  # What is ready within this is waited for, which spares a flash of an empty screen.


class Notice(NamedTuple):
    """For the player, from a thread that may not touch the screen."""

    text: str
    is_warning: bool = True


class SaveQueue(ThreadPoolExecutor):
    def __init__(self, notices: SimpleQueue[Notice]) -> None:
        super().__init__(1, "saves")
        self.autosaver, self.notices = Autosaver(), notices

    def write(self, path: Path, copy: Future[Saved]) -> None:
        self.submit(self._write, path, copy)

    def _write(self, path: Path, copy: Future[Saved]) -> None:
        try:
            slots.store(path, saved := copy.result())
            self.notices.put(
                Notice(tr('Saved "{name}".', name=saved.header.name) if saved.header.name else tr("Saved."), False)
            )
        except InputError as error:
            self.notices.put(Notice(tr("The game could not be saved. {why}", why=error)))

    def soon(self, work: Callable[[], Result]) -> Future[Result]:
        """It is usually done on return."""
        future = self.submit(work)
        wait([future], PATIENCE_SECONDS)
        return future

    def listing(self, pattern: str = "*") -> Future[list[Entry]]:
        return self.soon(lambda: slots.entries(pattern))

    def read(self, path: Path) -> Future[Saved]:
        return self.submit(savefile.read, path)

    def has(self, path: Path) -> bool:
        """Or will have, once the saves that are under way are done."""
        return path.exists() or self.submit(path.exists).result()

    def delete(self, path: Path) -> None:
        self.submit(database.delete, path).result()

    def close(self) -> None:
        self.shutdown()
        self.autosaver.close()
