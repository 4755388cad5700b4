"""The saves folder: the autosaves, the quick save and the named ones."""

import hashlib
import itertools
import os
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from game import home
from game.errors import InputError, blaming
from game.history import savefile
from game.history.saved import Header, Saved
from game.history.savefile import SUFFIX

EARLIER_AUTOSAVES = 5
_ABANDONED_SECONDS = 3600


class Entry(NamedTuple):
    path: Path
    header: Header | None
    problem: str = ""

    @property
    def title(self) -> str:
        if self.header and self.header.name:
            return self.header.name
        if self.path.stem.startswith("autosave"):
            return "Earlier autosave" if "earlier" in self.path.stem else "Autosave"
        return "Quick save" if self.path == quick_path() else self.path.stem


def quick_path() -> Path:
    return home.saves_folder() / f"quick{SUFFIX}"


def named_path(name: str) -> Path:
    """The name itself lives inside the save, so the file's need only be safe everywhere and tell names apart."""
    plain = "".join(letter for letter in name.lower() if letter.isascii() and letter.isalnum())[:24]
    return home.saves_folder() / f"save-{plain}-{hashlib.sha256(name.encode()).hexdigest()[:10]}{SUFFIX}"


def entries(pattern: str = "*") -> list[Entry]:
    """Newest first, and then those that cannot be read."""
    found = map(_entry, home.saves_folder().glob(pattern + SUFFIX))
    return sorted(found, key=lambda entry: -entry.header.saved_at if entry.header else 0)


def to_continue(newest_first: list[Entry]) -> Entry | None:
    """The last game in which anything was done, so that a look into another world does not take its place."""
    readable = [(entry.header.records == 1, entry) for entry in newest_first if entry.header]
    return min(readable, key=lambda pair: pair[0])[1] if readable else None


def _entry(path: Path) -> Entry:
    try:
        return Entry(path, savefile.read_header(path))
    except InputError as error:
        return Entry(path, None, str(error).removeprefix(f"{path}: "))


def fetch(path: Path) -> Saved:
    if path == quick_path() and not path.exists():
        raise InputError("There is no quick save yet.")
    return savefile.read(path)


def store(path: Path, saved: Saved) -> None:
    with blaming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    savefile.write(path, saved)


class Autosaver:
    """Each running copy of the game locks a file of its own, so that two never write to the same one."""

    def __init__(self) -> None:
        self._lock: sqlite3.Connection | None = None
        self._path = Path()

    def save(self, saved: Saved, since: Header | None) -> None:
        """`since` is how this game was last saved or loaded. Another game's autosave is set aside, not overwritten."""
        with blaming(home.saves_folder()):
            path = self._claim()
        if since and _entry(path).header == since:
            savefile.update(path, saved)
            return
        fresh = path.with_name(f".{path.stem}.tmp")
        savefile.write(fresh, saved)
        with blaming(path):
            self._set_aside(path)
            savefile.move(fresh, path)

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _claim(self) -> Path:
        folder = home.saves_folder()
        folder.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            if self._lock:
                break
            self._path = folder / (f"autosave-{number}{SUFFIX}" if number > 1 else f"autosave{SUFFIX}")
            self._lock = _try_lock(folder / f".{self._path.stem}.lock")
        return self._path

    def _set_aside(self, path: Path) -> None:
        """A game in which nothing was done is not worth a place, and the longest never loses its own."""
        if path.exists() and not ((header := _entry(path).header) and header.records == 1):
            savefile.move(path, path.with_name(f"autosave-earlier-{time.time_ns()}{SUFFIX}"))
        earlier = [_entry(one) for one in sorted(path.parent.glob(f"autosave-earlier-*{SUFFIX}"))]
        longest = max(reversed(earlier), key=lambda entry: entry.header.records if entry.header else 0, default=None)
        for entry in earlier[:-EARLIER_AUTOSAVES]:
            if entry is not longest:
                entry.path.unlink(missing_ok=True)
        for draft in path.parent.glob(".*.tmp"):
            if time.time() - os.path.getmtime(draft) > _ABANDONED_SECONDS:
                draft.unlink(missing_ok=True)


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
