"""The saves folder: the autosaves, the quick save and the named ones."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from game import folders
from game.errors import InputError, blaming
from game.history import savefile
from game.history.saved import Header, Saved
from game.history.savefile import SUFFIX
from game.language import tr

EARLIER_STEM = "autosave-earlier"


class Entry(NamedTuple):
    path: Path
    header: Header | None
    problem: str = ""

    @property
    def is_earlier_autosave(self) -> bool:
        return self.path.stem.startswith(EARLIER_STEM)

    @property
    def title(self) -> str:
        if self.header and self.header.name:
            return self.header.name
        if self.path.stem.startswith("autosave"):
            return tr("Earlier autosave") if self.is_earlier_autosave else tr("Autosave")
        return tr("Quick save") if self.path == quick_path() else self.path.stem


def quick_path() -> Path:
    return folders.saves_folder() / f"quick{SUFFIX}"


def named_path(name: str) -> Path:
    """The name itself lives inside the save, so the file's need only be safe everywhere and tell names apart."""
    plain = "".join(letter for letter in name.lower() if letter.isascii() and letter.isalnum())[:24]
    return folders.saves_folder() / f"save-{plain}-{hashlib.sha256(name.encode()).hexdigest()[:10]}{SUFFIX}"


def entries(pattern: str = "*") -> list[Entry]:
    """Newest first, and then those that cannot be read."""
    found = map(entry, folders.saves_folder().glob(pattern + SUFFIX))
    return sorted(found, key=lambda one: -one.header.saved_at if one.header else 0)


def to_continue(newest_first: list[Entry]) -> Entry | None:
    """The last game in which anything was done, so that a look into another world does not take its place."""
    readable = [(one, one.header) for one in newest_first if one.header]
    for one, header in readable:
        if header.is_settled:
            break
        if not header.is_unplayed:
            return one
    return readable[0][0] if readable else None


def entry(path: Path) -> Entry:
    try:
        return Entry(path, savefile.read_header(path))
    except InputError as error:
        return Entry(path, None, str(error).removeprefix(f"{path}: "))


def store(path: Path, saved: Saved) -> None:
    with blaming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    savefile.write(path, saved)
