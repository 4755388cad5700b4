"""A mod's files, from a folder or a zip. Limits are checked before anything is read, and nothing outside is."""

import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from game.errors import InputError

MAX_FILES = 10_000
MAX_BYTES = 256 * 2**20
_PLAINEST_NAMES = frozenset({"mod.toml", "theme.toml", "sprites", "sounds", "fonts", "species", "grounds", "scenarios"})
_VOYAGE_NAMES = frozenset({"boons", "tasks", "weathers", "voyage.toml", "islands.json"})
ROOT_NAMES = _PLAINEST_NAMES | _VOYAGE_NAMES | {"music", "abilities", "languages"}
_LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini"})
_LITTER_ENDINGS = ("~", ":zone.identifier", "\uf03azone.identifier")  # Windows marks its downloads so.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class File(NamedTuple):
    name: str  # within the mod, as its author spelled it
    data: bytes


class _Entry(NamedTuple):
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]


def read_files(path: Path, warnings: list[str]) -> dict[str, File]:
    """By lower-case name, so that a mod works alike on every system."""
    if path.is_dir():
        return _collect(_folder_entries(path), warnings)
    try:
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            return _collect(_zip_entries(archive), warnings)
    except UnicodeDecodeError:
        raise InputError("a file's name in it is not UTF-8; unpack it, or zip it again with plain names") from None
    except _ZIP_FAULTS as error:
        raise InputError(f"it is neither a folder nor a zip that can be read ({error})") from None


def fingerprint(path: Path) -> object:
    """Differs once any file of a mod has been changed, added, removed or replaced."""
    try:
        files = [file.path for _, file in islice(_walk(path), MAX_FILES + 1)] if path.is_dir() else [path]
        return [(file, (s := os.stat(file)).st_mtime_ns, s.st_ctime_ns, s.st_size, s.st_ino) for file in files]
    except OSError as error:
        return error.filename


def is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower().endswith(_LITTER_ENDINGS) or name.lower() in _LITTER


def _walk(folder: str | Path, within: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], os.DirEntry[str]]]:
    """Each file and link, with the names that lead to it. A folder that cannot be listed counts as empty."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in (entry for entry in entries if not is_litter(entry.name)):
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(entry.path, (*within, entry.name))
            else:
                yield (*within, entry.name), entry


def _folder_entries(folder: Path) -> Iterator[_Entry]:
    root = folder.resolve()
    is_inside = cache(lambda path: Path(os.path.realpath(path)).is_relative_to(root))
    for parts, file in _walk(folder):
        if not is_inside(file.path if file.is_symlink() else os.path.dirname(file.path)):
            raise InputError(f"{'/'.join(parts)} is a link that leads outside the mod")
        if os.path.isfile(file):
            yield _Entry(parts, file.stat().st_size, partial(_read, file.path))


def _read(path: str) -> bytes:
    """Making a `Path` of each would double the time that the base game's files take."""
    with open(path, "rb", buffering=0) as file:
        return file.read()


def _zip_entries(archive: zipfile.ZipFile) -> Iterator[_Entry]:
    for info in archive.infolist():
        path = PurePosixPath(info.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or PureWindowsPath(info.filename).drive:
            raise InputError(f"{info.filename} leads outside the mod")
        if any(map(is_litter, path.parts)):
            continue
        if ":" in info.filename:
            raise InputError(f"{info.filename} has a colon in its name, which Windows does not allow")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other methods with no bound on memory, whatever size the entry claims.
            raise InputError(f"{info.filename} is packed in an unusual way; zip it again with the default method")
        if path.parts and not info.filename.endswith(("/", "\\")):
            yield _Entry(path.parts, info.file_size, partial(_unpack, archive, info))


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size)


def _collect(found: Iterator[_Entry], warnings: list[str]) -> dict[str, File]:
    entries, size = [], 0
    for entry in found:
        entries.append(entry)
        size += entry.size
        if len(entries) > MAX_FILES:
            raise InputError(f"it has more than the limit of {MAX_FILES:,} files")
        if size > MAX_BYTES:
            raise InputError("it is larger than the limit of 256 MiB, unpacked")
    root = _root([entry.parts for entry in entries])
    files: dict[str, File] = {}
    for entry in sorted(entries, key=lambda entry: entry.parts):
        parts = entry.parts[len(root) :] if entry.parts[: len(root)] == root else entry.parts
        name = unicodedata.normalize("NFC", "/".join(parts))
        if twin := files.get(name.lower()):
            warnings.append(f"{twin.name}: it differs from {name} only in letter case, and {name} is used")
        files[name.lower()] = File(name, entry.read())
    return dict(sorted(files.items()))


def _root(paths: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The folders that wrap the mod: those before the shallowest name that a mod has at its top."""
    names = ((part.lower(), parts, depth) for parts in paths for depth, part in enumerate(parts))
    found = [(name, parts[:depth]) for name, parts, depth in names if name in ROOT_NAMES]
    # A folder of somebody's music or tasks may lie beside the mod.
    roots = {root for name, root in found if name in _PLAINEST_NAMES}
    roots = roots or {root for _, root in found}
    shallowest = min(map(len, roots), default=0)
    nearest = [root for root in roots if len(root) == shallowest]
    return nearest[0] if len(nearest) == 1 else ()
