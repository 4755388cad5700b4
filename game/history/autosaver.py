"""The autosave files: which one this copy of the game writes, and which earlier ones are kept."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from game import disk, folders
from game.errors import InputError, blaming
from game.history import database, savefile, slots
from game.history.locks import Lock, lock_file_of, try_lock
from game.history.saved import Header, Saved
from game.history.savefile import SUFFIX

EARLIER_AUTOSAVES = 5
_KINDS_KEPT = 10
_ABANDONED_SECONDS = 3600


class Autosaver:
    """Each running copy of the game locks a file of its own, so that two never write to the same one."""

    def __init__(self) -> None:
        self._claimed: tuple[Path, Lock] | None = None

    def save(self, saved: Saved, since: Header | None) -> None:
        """`since` is how this game was last saved or loaded. Another game's autosave is set aside, not overwritten."""
        with blaming(folders.saves_folder()):
            if self._claimed and not lock_file_of(self._claimed[0]).exists():  # The folder was deleted.
                self.close()
            self._claimed = self._claimed or _claim(folders.saves_folder())
        path = self._claimed[0]
        present = slots.entry(path).header
        if since and present == since:
            with suppress(InputError):  # A file that cannot be updated may still be replaced.
                savefile.update(path, saved)
                return
        with disk.draft_beside(path) as fresh:
            try:
                savefile.write(fresh, saved)
            except InputError as error:  # The draft's name would mean nothing to the player.
                raise InputError(str(error).replace(fresh.name, path.name)) from None
            with blaming(path):
                if path.exists() and not (present and present.is_unplayed):
                    database.move(path, path.with_name(f"{slots.EARLIER_STEM}-{time.time_ns()}{SUFFIX}"))
                database.move(fresh, path)
        _tidy(path.parent, saved.header)

    def close(self) -> None:
        if self._claimed:
            self._claimed[1].close()
            self._claimed = None


def _claim(folder: Path) -> tuple[Path, Lock]:
    folder.mkdir(parents=True, exist_ok=True)
    names = (f"autosave-{number}" if number > 1 else "autosave" for number in count(1))
    paths = (folder / f"{name}{SUFFIX}" for name in names)
    return next((path, lock) for path in paths if (lock := try_lock(lock_file_of(path))))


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
    """The earlier autosaves that may go. One that cannot be read is never among them."""
    distinct: dict[Path, Header] = {}
    for path in sorted(folder.glob(f"{slots.EARLIER_STEM}-*{SUFFIX}"), reverse=True):
        if not (header := slots.entry(path).header):
            continue
        is_a_copy = any(map(header.has_the_turns_of, [latest, *distinct.values()]))
        if is_a_copy:
            yield path
        else:
            distinct[path] = header
    yield from distinct.keys() - _worth_keeping(distinct)


def _worth_keeping(newest_first: dict[Path, Header]) -> set[Path]:
    """The last few; the newest of the last few games, and of the last few kinds of open world; and the longest."""
    of_game: dict[tuple[str, int], Path] = {}
    of_kind: dict[str, Path] = {}
    for path, header in newest_first.items():
        of_game.setdefault((header.scenario.id, header.seed), path)
        if not header.scenario.goal:
            of_kind.setdefault(header.scenario.id, path)
    longest_first = sorted(newest_first, key=lambda path: -newest_first[path].records)
    recent = [*islice(newest_first, EARLIER_AUTOSAVES), *islice(of_game.values(), EARLIER_AUTOSAVES)]
    return {*recent, *islice(of_kind.values(), _KINDS_KEPT), *longest_first[:1]}
