"""The journal: every voyage in the player's folder. What is open and what is best follow from those."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game import disk, folders
from game.errors import InputError, blaming
from game.voyage import storage
from game.voyage.catalogue import Catalogue
from game.voyage.state import Voyage
from game.voyage.verdict import Star, final_stars

LOSSES_FOR_A_WIN = 2  # towards a kit or a charter, as whoever is losing most needs something new to try


class Entry(NamedTuple):
    path: Path
    voyage: Voyage


class Journal(NamedTuple):
    entries: list[Entry]  # newest first
    problems: list[str]

    @classmethod
    def read(cls) -> "Journal":
        journal = cls([], [])
        for path in sorted(_paths(), reverse=True):
            try:
                journal.entries.append(Entry(path, storage.read_state(path)))
            except InputError as error:
                journal.problems.append(error.problems[0])
        return journal

    @property
    def wins(self) -> list[Voyage]:
        return [entry.voyage for entry in self.entries if entry.voyage.phase == "won"]

    def has_thrived(self, catalogue: Catalogue) -> dict[str, bool]:
        """In any Home, of each settler that has been on a chart or at Home."""
        voyages = [entry.voyage for entry in self.entries]
        charted = {name for voyage in voyages for ports in voyage.chart for port in ports for name in port.cast}
        thrived = {name for voyage in voyages if voyage.end for name in voyage.end.thriving}
        return {name: name in thrived for name in catalogue.settlers if name in charted | thrived}

    def has_met(self, catalogue: Catalogue) -> dict[str, bool]:
        """Of each weather."""
        met = {visit.weather for entry in self.entries for visit in entry.voyage.visits}
        return {name: name in met for name in catalogue.weathers}

    def open_tiers(self, catalogue: Catalogue) -> int:
        return min(len(catalogue.tiers), 1 + max((voyage.terms.tier for voyage in self.wins), default=0))

    @property
    def _earned(self) -> int:
        return len(self.wins) + sum(entry.voyage.phase == "lost" for entry in self.entries) // LOSSES_FOR_A_WIN

    def open_kits(self, catalogue: Catalogue) -> list[str]:
        return [name for name, kit in catalogue.kits.items() if kit.wins <= self._earned]

    def open_charters(self, catalogue: Catalogue) -> list[str]:
        """None before a first voyage, which begins at once."""
        return [name for name, charter in catalogue.charters.items() if self.entries and charter.wins <= self._earned]

    def next_charter(self, catalogue: Catalogue) -> str:
        """The last voyage's unless that was won, and then the first open one that he has yet to win."""
        last = self.entries[0].voyage if self.entries else None
        choices = ["", *self.open_charters(catalogue)]
        if last and last.phase != "won" and last.terms.charter in choices:
            return last.terms.charter
        won = {voyage.terms.charter for voyage in self.wins}
        return next((name for name in choices if name not in won), "")

    def most_stars(self, charter: str, is_relaxed: bool) -> list[Star]:
        """Of the best voyage under it, if any has ended."""
        voyages = [entry.voyage for entry in self.entries]
        ended = [
            final_stars(one) for one in voyages if (one.terms.charter, one.terms.is_relaxed) == (charter, is_relaxed)
        ]
        return max(ended, key=lambda stars: (sum(star.is_earned for star in stars), len(stars)), default=[])

    def best(self, tier: int, is_relaxed: bool) -> int:
        alike = [one for one in self.wins if (one.terms.tier, one.terms.is_relaxed) == (tier, is_relaxed)]
        return max((one.score for one in alike), default=0)


def _paths() -> list[Path]:
    return list(storage.folder().glob(f"*{storage.SUFFIX}"))


def is_empty() -> bool:
    return not _paths()


def played_at(path: Path) -> float:
    """A time that is yet to come was written by a wrong clock, and counts as long ago."""
    with suppress(OSError):
        if (moment := path.stat().st_mtime) <= time.time() + 60:
            return moment
    return 0


def played_last() -> Path | None:
    with suppress(OSError, ValueError):
        named = storage.folder() / Path(storage.last_played_file().read_text("utf-8")).name
        if named.is_file():
            return named
    return max(_paths(), key=lambda one: (played_at(one), one), default=None)


def under_way() -> Entry | None:
    """The one played last, if it can go on. Only its file is read."""
    path = played_last()
    if not path or (voyage := storage.read_state(path)).is_over:
        return None
    return Entry(path, voyage)


def taken_in(path: Path) -> Path:
    """The journal's own file for a voyage from elsewhere. An old copy gives way to one that has gone further."""
    if path.parent.resolve() == storage.folder().resolve():
        return storage.folder() / path.name
    voyage = storage.read_state(path)
    own = storage.new_path(voyage)
    with suppress(InputError):
        if _progress(storage.read_state(own)) >= _progress(voyage):
            return own
    with blaming(path):
        copy = folders.unused_path(own.parent, own.stem, own.suffix)
        with disk.draft_beside(copy) as draft:
            shutil.copyfile(path, draft)
            disk.move(draft, copy)
    return copy


def _progress(voyage: Voyage) -> tuple[int, int, bool]:
    return len(voyage.visits), voyage.stop, voyage.is_over
