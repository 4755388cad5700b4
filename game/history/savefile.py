"""The save file: one SQLite database. Killed at any moment, a write leaves the old game or the new."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from game import disk
from game.errors import InputError, blaming
from game.history.branches import Branch
from game.history.damage import DamageError, require
from game.history.migrations import FORMAT, upgrade
from game.history.records import Record, Records
from game.history.saved import Header, Saved
from game.language import tr

SUFFIX = ".wildgrid"
APPLICATION_ID = int.from_bytes(b"WGRD")
MAX_BYTES = 4 * 2**30
_SECONDS_TO_WAIT_FOR_A_LOCK = 1.0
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
    with _reading(path) as database:
        return _header(database)


def read(path: Path) -> Saved:
    with _reading(path) as database:
        header = _header(database)
        records, branches = _records(database.execute("SELECT * FROM turns ORDER BY position")), []
        for fork in header.forks:
            rows = database.execute("SELECT * FROM branches WHERE branch = ? ORDER BY position", (fork.label.number,))
            branches.append(Branch(fork.label, fork.parent, fork.after, Records(_records(rows), fork.after + 1)))
        return Saved(header, records, tuple(branches)).check()


def _records(rows: sqlite3.Cursor) -> tuple[Record, ...]:
    fields = [row[-len(Record._fields) :] for row in rows]
    return msgspec.convert(fields, tuple[Record, ...], builtin_types=(bytes,))


def write(path: Path, saved: Saved) -> None:
    """Builds the file beside its place, then moves it there."""
    with _writing(path), disk.draft_beside(path) as draft:
        draft.touch()  # for the system's own word on why it cannot be made
        with closing(sqlite3.connect(draft)) as database, database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("PRAGMA auto_vacuum = FULL")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute("BEGIN")
            for statement in _SCHEMA:
                database.execute(statement)
            _store(database, saved)
        move(draft, path)


def update(path: Path, saved: Saved) -> None:
    """Brings a save of the same game up to date in one transaction, writing only the turns that differ."""
    with _writing(path), closing(_connect(path)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        _store(database, saved)


def move(source: Path, target: Path) -> None:
    for path in (source, target):
        _settle(path)
    disk.move(source, target)


def delete(path: Path) -> None:
    with blaming(path):
        _settle(path)
        path.unlink()


def _settle(path: Path) -> None:
    """A killed update leaves a journal, which must be played back into its own file and meet no other."""
    journal = path.with_name(f"{path.name}-journal")
    if journal.exists():
        with suppress(sqlite3.Error), closing(_connect(path)) as database:
            database.execute("PRAGMA user_version")
        journal.unlink(missing_ok=True)


def _connect(path: Path) -> sqlite3.Connection:
    # Never creates the file. It is not read-only, because then SQLite could not undo a killed update.
    address = path.resolve().as_uri().removeprefix("file:")
    # SQLite takes a network path only after an empty host name.
    address = f"file:{'' if address.startswith('///') else '//'}{address}?mode=rw"
    return sqlite3.connect(address, _SECONDS_TO_WAIT_FOR_A_LOCK, uri=True)


def _store(database: sqlite3.Connection, saved: Saved) -> None:
    held = dict(database.execute("SELECT position, checksum FROM turns"))
    checksums = enumerate(Records(saved.records).checksums())
    fresh = ((place, *saved.records[place]) for place, checksum in checksums if held.get(place) != checksum)
    database.execute("DELETE FROM turns WHERE position >= ?", (len(saved.records),))
    database.executemany("REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)", fresh)
    _store_branches(database, saved)
    header = msgspec.json.encode(saved.header)
    database.execute(f"PRAGMA user_version = {FORMAT}")
    database.execute("DELETE FROM game")
    database.execute("INSERT INTO game VALUES (?, ?)", (header, zlib.crc32(header)))


def _store_branches(database: sqlite3.Connection, saved: Saved) -> None:
    if _version(database) < _FIRST_WITH_BRANCHES:
        for statement in _BRANCHES:
            database.execute(statement)
    held = set(database.execute("SELECT branch, position, checksum FROM branches"))
    wanted = {
        (one.label.number, one.after + 1 + index, checksum): (one.records, index)
        for one in saved.branches
        for index, checksum in enumerate(one.records.checksums())
    }
    database.executemany("DELETE FROM branches WHERE (branch, position, checksum) = (?, ?, ?)", held - wanted.keys())
    fresh = ((*key[:2], *records[index]) for key, (records, index) in wanted.items() if key not in held)
    database.executemany("INSERT INTO branches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", fresh)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _header(database: sqlite3.Connection) -> Header:
    header, checksum = database.execute("SELECT header, checksum FROM game").fetchone() or (b"", None)
    require(isinstance(header, bytes) and zlib.crc32(header) == checksum, "its header has been altered")
    version = _version(database)
    try:
        return msgspec.json.decode(
            msgspec.json.encode(upgrade(msgspec.json.decode(header), version)), type=Header
        ).check()
    except (KeyError, TypeError, AttributeError, RecursionError):
        raise DamageError("its header has been altered") from None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    with blaming(path):
        try:
            yield
        except sqlite3.Error as error:
            raise InputError(str(error)) from None


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with blaming(path):
        _check_outside(path)
        try:
            with closing(_connect(path)) as database:
                database.execute("PRAGMA query_only = ON")
                database.execute("BEGIN")
                _check_format(database)
                (page_size,) = database.execute("PRAGMA page_size").fetchone()
                require(path.stat().st_size % page_size == 0, "it is cut short")
                yield database
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise InputError(tr("it is in use by another program; close it there, and try again")) from None
            raise DamageError(f"it is cut short or altered ({str(error)[:120]})") from None


def _check_outside(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(16)
    if not start:
        raise InputError(tr("the file is empty"))
    if start != b"SQLite format 3\0":
        raise InputError(tr("it is not a Wildgrid save"))
    if path.stat().st_size > MAX_BYTES:
        raise InputError("it is larger than the limit of 4 GiB")


def _check_format(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise InputError(tr("it is a database, but not a Wildgrid save"))
    if (version := _version(database)) > FORMAT:
        raise InputError(
            tr("it was saved by a newer Wildgrid, in format {n}; this one reads up to {most}", n=version, most=FORMAT)
        )
    # A view or a trigger in a table's place would be somebody else's SQL, run by us.
    entries = database.execute("SELECT sql FROM sqlite_master WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat?')")
    schema = {sql for (sql,) in entries}  # less the statistics that a viewer's ANALYZE leaves
    expected = {*_SCHEMA, *(_BRANCHES if version >= _FIRST_WITH_BRANCHES else ())}
    require(version > 0 and schema == expected, "its tables have been altered")
