"""What every SQLite file of the game shares: making, opening, checking and moving one, safe from a kill."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from game import disk
from game.errors import InputError, blaming
from game.history.damage import DamageError, require
from game.history.records import Record
from game.language import tr

MAX_BYTES = 4 * 2**30
SIGNATURE = b"SQLite format 3\0"
_SECONDS_TO_WAIT_FOR_A_LOCK = 1.0


@contextmanager
def creating(path: Path, draft: Path, application: int, schema: Collection[str]) -> Iterator[sqlite3.Connection]:
    """The file is built as the draft, and then moved into its place."""
    with _writing(path):
        draft.write_bytes(b"")  # for the system's own word on why it cannot be made
        with closing(sqlite3.connect(draft)) as database, database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("PRAGMA auto_vacuum = FULL")
            database.execute("PRAGMA fullfsync = ON")
            database.execute(f"PRAGMA application_id = {application}")
            database.execute("BEGIN")
            for statement in schema:
                database.execute(statement)
            yield database
        move(draft, path)


@contextmanager
def updating(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with _writing(path), closing(connect(path)) as database, database:
        database.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the drive's cache
        database.execute("BEGIN IMMEDIATE")
        yield database


@contextmanager
def reading(path: Path, application: int, newest_format: int) -> Iterator[sqlite3.Connection]:
    with blaming(path):
        _check_outside(path)
        try:
            with closing(connect(path)) as database:
                database.execute("PRAGMA query_only = ON")
                database.execute("BEGIN")
                if database.execute("PRAGMA application_id").fetchone() != (application,):
                    raise InputError(tr("it is a database, but not a Wildgrid save"))
                refuse_newer(version_of(database), newest_format)
                (page_size,) = database.execute("PRAGMA page_size").fetchone()
                require(path.stat().st_size % page_size == 0, "it is cut short")
                yield database
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise InputError(tr("it is in use by another program; close it there, and try again")) from None
            raise DamageError(f"it is cut short or altered ({str(error)[:120]})") from None


def refuse_newer(version: int, newest: int) -> None:
    if version > newest:
        raise InputError(
            tr("it was saved by a newer Wildgrid, in format {n}; this one reads up to {most}", n=version, most=newest)
        )


def require_schema(database: sqlite3.Connection, expected: Collection[str]) -> None:
    """A view or a trigger in a table's place would be somebody else's SQL, run by us."""
    entries = database.execute("SELECT sql FROM sqlite_master WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat?')")
    schema = {sql for (sql,) in entries}  # less the statistics that a viewer's ANALYZE leaves
    require(version_of(database) > 0 and schema == set(expected), "its tables have been altered")


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def records_in(rows: sqlite3.Cursor) -> tuple[Record, ...]:
    """From rows that end in a record's fields."""
    fields = [row[-len(Record._fields) :] for row in rows]
    return msgspec.convert(fields, tuple[Record, ...], builtin_types=(bytes,))


def move(source: Path, target: Path) -> None:
    for path in (source, target):
        _settle(path)
    disk.move(source, target)


def delete(path: Path) -> None:
    with blaming(path):
        _settle(path)
        path.unlink()


def connect(path: Path) -> sqlite3.Connection:
    # Never creates the file. It is not read-only, because then SQLite could not undo a killed update.
    address = path.resolve().as_uri().removeprefix("file:")
    # SQLite takes a network path only after an empty host name.
    address = f"file:{'' if address.startswith('///') else '//'}{address}?mode=rw"
    return sqlite3.connect(address, _SECONDS_TO_WAIT_FOR_A_LOCK, uri=True)


def _settle(path: Path) -> None:
    """A killed update leaves a journal, which must be played back into its own file and meet no other."""
    journal = path.with_name(f"{path.name}-journal")
    if journal.exists():
        with suppress(sqlite3.Error), closing(connect(path)) as database:
            database.execute("PRAGMA user_version")
        journal.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    with blaming(path):
        try:
            yield
        except sqlite3.Error as error:
            raise InputError(str(error)) from None


def _check_outside(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(len(SIGNATURE))
    if not start:
        raise InputError(tr("the file is empty"))
    if start != SIGNATURE:
        raise InputError(tr("it is not a Wildgrid save"))
    if path.stat().st_size > MAX_BYTES:
        raise InputError("it is larger than the limit of 4 GiB")
