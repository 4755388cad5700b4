"""The save file: one SQLite database. Killed at any moment, a write leaves the old game or the new."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from game import disk
from game.history import database
from game.history.branches import Branch
from game.history.damage import DamageError
from game.history.migrations import FORMAT, upgrade
from game.history.records import Records
from game.history.saved import Header, Saved

SUFFIX = ".wildgrid"
APPLICATION_ID = int.from_bytes(b"WGRD")
_SCHEMA = (
    "CREATE TABLE game (header BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE turns (position INTEGER PRIMARY KEY, turn INTEGER NOT NULL, commands TEXT NOT NULL,"
    " hash TEXT NOT NULL, counts BLOB NOT NULL, events BLOB, keyframe BLOB, checksum INTEGER NOT NULL)",
    # Lets an update see what the file has without reading through the blobs.
    "CREATE INDEX checksums ON turns (checksum)",
)
# Added in format 3.
_BRANCHES = (
    "CREATE TABLE branches (branch INTEGER NOT NULL, position INTEGER NOT NULL, turn INTEGER NOT NULL,"
    " commands TEXT NOT NULL, hash TEXT NOT NULL, counts BLOB NOT NULL, events BLOB, keyframe BLOB,"
    " checksum INTEGER NOT NULL)",
    "CREATE INDEX branch_checksums ON branches (branch, position, checksum)",
)
_FIRST_WITH_BRANCHES = 3


def is_meant_as_save(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix == SUFFIX or (suffix != ".toml" and os.path.isfile(path))


def read_header(path: Path) -> Header:
    with _reading(path) as file:
        return _header(file)


def read(path: Path) -> Saved:
    with _reading(path) as file:
        header = _header(file)
        records, branches = database.records_in(file.execute("SELECT * FROM turns ORDER BY position")), []
        for fork in header.forks:
            rows = file.execute("SELECT * FROM branches WHERE branch = ? ORDER BY position", (fork.label.number,))
            tail = Records(database.records_in(rows), fork.after + 1)
            branches.append(Branch(fork.label, fork.parent, fork.after, tail))
        return Saved(header, records, tuple(branches)).check()


def write(path: Path, saved: Saved) -> None:
    with disk.draft_beside(path) as draft, database.creating(path, draft, APPLICATION_ID, _SCHEMA) as file:
        _store(file, saved)


def update(path: Path, saved: Saved) -> None:
    """Brings a save of the same game up to date in one transaction, writing only the turns that differ."""
    with database.updating(path) as file:
        _store(file, saved)


def _store(file: sqlite3.Connection, saved: Saved) -> None:
    held = dict(file.execute("SELECT position, checksum FROM turns"))
    checksums = enumerate(Records(saved.records).checksums())
    fresh = ((place, *saved.records[place]) for place, checksum in checksums if held.get(place) != checksum)
    file.execute("DELETE FROM turns WHERE position >= ?", (len(saved.records),))
    file.executemany("REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)", fresh)
    _store_branches(file, saved)
    header = msgspec.json.encode(saved.header)
    file.execute(f"PRAGMA user_version = {FORMAT}")
    file.execute("DELETE FROM game")
    file.execute("INSERT INTO game VALUES (?, ?)", (header, zlib.crc32(header)))


def _store_branches(file: sqlite3.Connection, saved: Saved) -> None:
    if database.version_of(file) < _FIRST_WITH_BRANCHES:
        for statement in _BRANCHES:
            file.execute(statement)
    held = set(file.execute("SELECT branch, position, checksum FROM branches"))
    wanted = {
        (one.label.number, one.after + 1 + index, checksum): (one.records, index)
        for one in saved.branches
        for index, checksum in enumerate(one.records.checksums())
    }
    file.executemany("DELETE FROM branches WHERE (branch, position, checksum) = (?, ?, ?)", held - wanted.keys())
    fresh = ((*key[:2], *records[index]) for key, (records, index) in wanted.items() if key not in held)
    file.executemany("INSERT INTO branches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", fresh)


def _header(file: sqlite3.Connection) -> Header:
    header, checksum = file.execute("SELECT header, checksum FROM game").fetchone() or (b"", None)
    return decode_header(header, checksum, database.version_of(file))


def decode_header(header: object, checksum: object, version: int) -> Header:
    if not isinstance(header, bytes) or zlib.crc32(header) != checksum:
        raise DamageError("its header has been altered")
    try:
        return msgspec.json.decode(
            msgspec.json.encode(upgrade(msgspec.json.decode(header), version)), type=Header
        ).check()
    except (KeyError, TypeError, AttributeError, RecursionError):
        raise DamageError("its header has been altered") from None


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with database.reading(path, APPLICATION_ID, FORMAT) as file:
        has_branches = database.version_of(file) >= _FIRST_WITH_BRANCHES
        database.require_schema(file, [*_SCHEMA, *(_BRANCHES if has_branches else ())])
        yield file
