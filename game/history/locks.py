"""Locks that keep two copies of the game from writing one file."""

import sqlite3
from pathlib import Path

from game.errors import InputError

Lock = sqlite3.Connection  # SQLite's locks work on every system, and end with the process however it ends.


def lock_file_of(path: Path) -> Path:
    return path.with_name(f".{path.stem}.lock")


def try_lock(lock_file: Path) -> Lock | None:
    """None if another has it. Closing it lets go."""
    if lock_file.exists() and lock_file.stat().st_size:  # It holds nothing, and SQLite would refuse what a crash left.
        lock_file.write_bytes(b"")
    try:
        lock = sqlite3.connect(lock_file, timeout=0, check_same_thread=False)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise InputError(f"it cannot be written to ({error})") from None
        return None
    return lock
