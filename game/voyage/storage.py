"""A voyage's file: reading one of any format, checking it against the rules, and writing it under a lock."""

from contextlib import suppress
from pathlib import Path

import msgspec

from game import disk, folders
from game.errors import InputError, blaming
from game.history import database, locks, multisave
from game.history.damage import DamageError, require
from game.history.game import first_divergence
from game.history.multisave import MultiSave
from game.history.saved import Saved
from game.language import tr
from game.sim.engine import Engine
from game.voyage import format1
from game.voyage.events import Event
from game.voyage.run import Run
from game.voyage.state import Voyage, folded

SUFFIX = ".voyage"
_EVENTS = msgspec.json.Decoder(Event)


def folder() -> Path:
    return folders.user_folder() / "voyages"


def last_played_file() -> Path:
    """It names that voyage, as the clock may have been wrong when any of them was written."""
    return folder() / ".last"


def new_path(voyage: Voyage) -> Path:
    return folder() / f"{round(1000 * voyage.began_at):015}-{voyage.terms.seed}{SUFFIX}"


def _is_format_1(path: Path) -> bool:
    with blaming(path), path.open("rb") as file:
        return file.read(len(database.SIGNATURE)) != database.SIGNATURE


def _decoded(log: tuple[bytes, ...]) -> list[Event]:
    try:
        return [_EVENTS.decode(entry) for entry in log]
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise DamageError(str(error)) from None


def read_state(path: Path) -> Voyage:
    """Without its games, which is quick."""
    old, log = (format1.read(path), ()) if _is_format_1(path) else (None, multisave.read_log(path))
    with blaming(path):
        return folded(format1.events_of(old) if old else _decoded(log))


def read(path: Path, engine: Engine) -> Run:
    """Its games come back from their keyframes and events, so they stand as they were even if a rule has changed."""
    if _is_format_1(path):
        old = format1.read(path)
        with blaming(path):
            return Run(format1.events_of(old), *format1.games_of(old, engine))
    whole = multisave.read(path)
    with blaming(path):
        history, games = _decoded(whole.log), {number: saved.resume(engine) for number, saved in whole.games.items()}
        stops = range(1, len(folded(history).visits) + 1)
        require(games.keys() - {0} == set(stops), "an island is missing")
        return Run(history, [games[stop] for stop in stops], games.get(0))


def divergence(path: Path, run: Run, engine: Engine) -> int | None:
    """The first stop whose moves no longer give the worlds that they gave. Home comes after the last."""
    games = [*run.islands, *([run.home] if run.has_home else [])]
    recorded = [visit.result.hash if visit.result else "" for visit in run.voyage.visits]
    if _is_format_1(path):
        recorded = format1.hashes_of(format1.read(path))
    for stop, game in enumerate(games, 1):
        world = game.world
        if first_divergence(world.origin, world.seed, game.timeline.records, engine) is not None:
            return stop
        if recorded[stop - 1 : stop] not in ([], [""], [world.hash()]):
            return stop
    return None


def at_rest(run: Run) -> MultiSave:
    """An unchanging copy, to be written while play goes on."""
    games = {number: Saved.of(game) for number, game in run.games.items()}
    return MultiSave(tuple(map(msgspec.json.encode, run.history)), games)


class VoyageFile:
    """A voyage writes only the file that it came from, and only while it holds that file's lock."""

    def __init__(self, path: Path) -> None:
        self.path, self._is_marked = path, False
        self._lock: locks.Lock | None = None

    def claim(self) -> None:
        with blaming(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or locks.try_lock(locks.lock_file_of(self.path))
            if not self._lock:
                raise InputError(tr("it is in use by another program; close it there, and try again"))

    def write(self, whole: MultiSave) -> None:
        self.claim()
        if self.path.exists() and not _is_format_1(self.path):
            multisave.update(self.path, whole)
        else:
            multisave.write(self.path, _draft_of(self.path), whole)
        if not self._is_marked:
            self._is_marked = True
            _sweep(self.path.parent)
            with suppress(OSError):  # The files' own times will do.
                disk.write(last_played_file(), self.path.name.encode(errors="replace"))

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            for leftover in (_draft_of(self.path), locks.lock_file_of(self.path)):
                with suppress(OSError):
                    leftover.unlink()


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.stem}.tmp")


def _sweep(voyages: Path) -> None:
    """A kill leaves a lock, and perhaps a draft. They are dead if nobody holds the lock."""
    for leftover in [*voyages.glob(".*.tmp"), *voyages.glob(".*.lock")]:
        abandoned = VoyageFile(voyages / f"{leftover.stem.removeprefix('.')}{SUFFIX}")
        with suppress(InputError):
            abandoned.claim()
            abandoned.close()
