"""The autosave files: which one this copy of the game writes, and which earlier ones are kept."""

import itertools
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game import home
from game.errors import InputError, blaming
from game.history import savefile, slots
from game.history.saved import Header, Saved
from game.history.savefile import SUFFIX

EARLIER_AUTOSAVES = 5
_ABANDONED_SECONDS = 3600


class Autosaver:
    """Each running copy of the game locks a file of its own, so that two never write to the same one."""

    def __init__(self) -> None:
        self._claimed: tuple[Path, sqlite3.Connection] | None = None

    def save(self, saved: Saved, since: Header | None) -> None:
        """`since` is how this game was last saved or loaded. Another game's autosave is set aside, not overwritten."""
        with blaming(home.saves_folder()):
            self._claimed = self._claimed or _claim(home.saves_folder())
        path = self._claimed[0]
        present = slots.entry(path).header
        if since and present == since:
            with suppress(InputError):  # A file that cannot be updated may still be replaced.
                savefile.update(path, saved)
                return
        fresh = path.with_name(f".{path.stem}.tmp")
        savefile.write(fresh, saved)
        with blaming(path):
            if path.exists() and not (present and present.is_unplayed):
                savefile.move(path, path.with_name(f"autosave-earlier-{time.time_ns()}{SUFFIX}"))
            savefile.move(fresh, path)
        _tidy(path.parent, saved.header)

    def close(self) -> None:
        if self._claimed:
            self._claimed[1].close()
            self._claimed = None


def _claim(folder: Path) -> tuple[Path, sqlite3.Connection]:
    folder.mkdir(parents=True, exist_ok=True)
    names = (f"autosave-{number}" if number > 1 else "autosave" for number in itertools.count(1))
    return next((folder / f"{name}{SUFFIX}", lock) for name in names if (lock := _try_lock(folder / f".{name}.lock")))


def _try_lock(path: Path) -> sqlite3.Connection | None:
    """SQLite's locks work on every system, and end with the process however it ends."""
    try:
        lock = sqlite3.connect(path, timeout=0, check_same_thread=False)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise InputError(f"it cannot be written to ({error})") from None
        return None
    return lock


def _tidy(folder: Path, latest: Header) -> None:
    """What cannot be deleted now is left for the next time."""
    for path in _surplus(folder, latest):
        with suppress(OSError):
            path.unlink()
    for draft in folder.glob(".*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _surplus(folder: Path, latest: Header) -> Iterator[Path]:
    """Copies, and all but the last few, the newest of the last few worlds, and the longest. None that is unreadable."""
    distinct: dict[Path, Header] = {}
    for path in sorted(folder.glob(f"autosave-earlier-*{SUFFIX}"), reverse=True):
        if header := slots.entry(path).header:
            if any(map(header.has_the_turns_of, [latest, *distinct.values()])):
                yield path
            else:
                distinct[path] = header
    newest_of_world: dict[tuple[str, int], Path] = {}
    for path, header in distinct.items():
        newest_of_world.setdefault((header.scenario.id, header.seed), path)
    longest = max(distinct, key=lambda path: distinct[path].records, default=None)
    kept = {*list(distinct)[:EARLIER_AUTOSAVES], *list(newest_of_world.values())[:EARLIER_AUTOSAVES], longest}
    yield from distinct.keys() - kept
