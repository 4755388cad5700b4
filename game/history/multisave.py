"""Several games in one SQLite file, with a log of what happened between them. Both only grow as they are played.

The log's entries mean nothing here. A write is one transaction, so the log and the games always agree.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.history import database, migrations, savefile
from game.history.damage import require
from game.history.records import Records
from game.history.saved import Saved

FORMAT = 2  # The first was a file of JSON.
_APPLICATION_ID = int.from_bytes(b"WGRV")
_SCHEMA = (
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE games (game INTEGER PRIMARY KEY, format INTEGER NOT NULL, header BLOB NOT NULL,"
    " checksum INTEGER NOT NULL)",
    "CREATE TABLE turns (game INTEGER NOT NULL, position INTEGER NOT NULL, turn INTEGER NOT NULL,"
    " commands TEXT NOT NULL, hash TEXT NOT NULL, counts BLOB NOT NULL, events BLOB, keyframe BLOB,"
    " checksum INTEGER NOT NULL)",
    "CREATE UNIQUE INDEX places ON turns (game, position)",
)


class MultiSave(NamedTuple):
    log: tuple[bytes, ...]
    games: dict[int, Saved]  # by a number of the owner's choosing; they have no branches


def read_log(path: Path) -> tuple[bytes, ...]:
    with _reading(path) as file:
        return _log(file)


def read(path: Path) -> MultiSave:
    with _reading(path) as file:
        games = {}
        for number, version, header, checksum in file.execute("SELECT * FROM games").fetchall():
            require(isinstance(version, int) and version > 0, "its header has been altered")
            database.refuse_newer(version, migrations.FORMAT)
            rows = file.execute("SELECT * FROM turns WHERE game = ? ORDER BY position", (number,))
            games[number] = Saved(savefile.decode_header(header, checksum, version), database.records_in(rows)).check()
        return MultiSave(_log(file), games)


def write(path: Path, draft: Path, whole: MultiSave) -> None:
    with database.creating(path, draft, _APPLICATION_ID, _SCHEMA) as file:
        file.execute(f"PRAGMA user_version = {FORMAT}")
        _store(file, whole)


def update(path: Path, whole: MultiSave) -> None:
    """Writes only the entries and the turns that the file lacks."""
    with database.updating(path) as file:
        _store(file, whole)


def _store(file: sqlite3.Connection, whole: MultiSave) -> None:
    held = set(file.execute("SELECT number, checksum FROM log"))
    entries = ((number, entry, zlib.crc32(entry)) for number, entry in enumerate(whole.log))
    file.executemany("REPLACE INTO log VALUES (?, ?, ?)", (row for row in entries if (row[0], row[2]) not in held))
    file.execute("DELETE FROM log WHERE number >= ?", (len(whole.log),))
    for number, saved in whole.games.items():
        _store_game(file, number, saved)


def _store_game(file: sqlite3.Connection, number: int, saved: Saved) -> None:
    held = [row[0] for row in file.execute("SELECT checksum FROM turns WHERE game = ? ORDER BY position", (number,))]
    checksums = Records(saved.records).checksums()
    if held == checksums:
        return
    changed = [position for position, checksum in enumerate(checksums) if held[position : position + 1] != [checksum]]
    file.execute("DELETE FROM turns WHERE game = ? AND position >= ?", (number, len(checksums)))
    file.executemany(
        "REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((number, position, *saved.records[position]) for position in changed),
    )
    header = msgspec.json.encode(saved.header)
    file.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", (number, migrations.FORMAT, header, zlib.crc32(header)))


def _log(file: sqlite3.Connection) -> tuple[bytes, ...]:
    rows = file.execute("SELECT * FROM log ORDER BY number").fetchall()
    for place, (number, entry, checksum) in enumerate(rows):
        require(number == place and isinstance(entry, bytes) and zlib.crc32(entry) == checksum, "it has been altered")
    return tuple(entry for _, entry, _ in rows)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with database.reading(path, _APPLICATION_ID, FORMAT) as file:
        database.require_schema(file, _SCHEMA)
        yield file
