"""One mod, read into memory with each file checked on its own."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from game.content import schema
from game.content.assets import read_asset, read_layout, read_sheet
from game.content.files import ROOT_NAMES, File, read_files
from game.content.tables import Table, parse_toml, sift
from game.errors import InputError, blaming, unknown


class Source(NamedTuple):
    """A table, and the file to blame for it."""

    file: str
    table: Table


# Raises InputError if the data of a file with that suffix cannot be decoded. Only the window's side knows how.
Decoder = Callable[[str, bytes], object]

_ID = re.compile(r"\w[\w-]{0,39}")
_CSV_COLUMNS = ("seed", "turn")
_NOTES = re.compile(r"(readme|licen[cs]e|copying|credits|changelog)[^/]*")
_AUDIO = (".ogg", ".wav")
_SUFFIXES = {"sprites": (".png", ".svg"), "sounds": _AUDIO, "music": _AUDIO, "fonts": (".ttf", ".otf")}
_SIFTERS: dict[str, Callable[[Table, list[str]], Table]] = {
    "mod.toml": lambda table, problems: sift(table, schema.MANIFEST_KEYS, problems),
    "theme.toml": lambda table, problems: sift(table, schema.THEME_KEYS, problems),
    "species": lambda table, problems: sift(table, schema.SPECIES_KEYS, problems),
    "grounds": lambda table, problems: sift(table, schema.GROUND_KEYS, problems),
    "abilities": lambda table, problems: sift(table, schema.ABILITY_KEYS, problems),
    "boons": lambda table, problems: schema.sift_changes(sift(table, schema.BOON_KEYS, problems), problems),
    "scenarios": schema.sift_scenario,
    "tasks": lambda table, problems: schema.sift_scenario(table, problems, schema.TASK_KEYS),
    "voyage.toml": lambda table, problems: sift(table, schema.VOYAGE_KEYS, problems),
}


@dataclass
class Mod:
    """`items` has what it provides, by name: "theme.toml", "species/wolf", "sprites/icons/run" and so on."""

    path: Path
    items: dict[str, Any] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    species_named: list[str] = field(default_factory=list)  # also by files that could not be read
    is_broken: bool = False  # its tables cannot be relied on; a bad picture or sound spoils only itself

    @property
    def manifest(self) -> Table:
        return dict(self.items["mod.toml"].table) if "mod.toml" in self.items else {}

    @property
    def name(self) -> str:
        return str(self.manifest.get("name", self.path.name))

    def under(self, folder: str) -> dict[str, Any]:
        return {name.partition("/")[2]: item for name, item in self.items.items() if name.startswith(f"{folder}/")}


def read_mod(path: Path, decode: Decoder | None = None, previous: Mod | None = None) -> Mod:
    """Never raises. What is wrong goes in `errors`, and a bad file keeps its version from `previous`."""
    mod, notes = Mod(path), list[str]()
    try:
        with blaming(path):
            files = read_files(path, notes)
    except InputError as error:
        return Mod(path, previous.items if previous else {}, list(error.problems), is_broken=previous is None)
    mod.warnings += [f"{path}/{note}" for note in notes]
    for key, file in files.items():
        top, suffix = key.partition("/")[0], PurePosixPath(key).suffix
        name = key.removesuffix(suffix) if "/" in key else key
        if top in _SIFTERS and suffix == ".toml" and key.count("/") == (top != key):
            _read_table(mod, name, file, previous)
        elif suffix in _SUFFIXES.get(top, ()) and name not in mod.items:
            _read_asset(mod, name, file, files, decode, previous)
        elif not (_NOTES.fullmatch(key) or _describes_a_picture(name, suffix, files)):
            mod.warnings.append(f"{path}/{file.name}: nothing uses it{_why_unused(key, name, mod)}")
    return mod


def _describes_a_picture(name: str, suffix: str, files: dict[str, File]) -> bool:
    return any(name + ending in files for ending in {".json": (".png",), ".toml": (".png", ".svg")}.get(suffix, ()))


def _why_unused(key: str, name: str, mod: Mod) -> str:
    top, _, rest = key.partition("/")
    if name in mod.items:
        return ", as another file has the same name"
    if top in _SUFFIXES:
        return f"; files there end in {' or '.join(_SUFFIXES[top])}"
    return "" if top in ROOT_NAMES else f": {unknown('folder' if rest else 'file', top, sorted(ROOT_NAMES))}"


def _read_table(mod: Mod, name: str, file: File, previous: Mod | None) -> None:
    label, problems = f"{mod.path}/{file.name}", list[str]()
    top, _, identifier = name.partition("/")
    if top == "species":
        mod.species_named.append(identifier)
    try:
        if identifier and (not _ID.fullmatch(identifier) or identifier in _CSV_COLUMNS):
            raise InputError('rename the file: an id is up to 40 letters, digits and hyphens, and not "seed" or "turn"')
        mod.items[name] = Source(label, _SIFTERS[top](parse_toml(file.data), problems))
    except InputError as error:
        problems += error.problems
    mod.errors += [f"{label}: {problem}" for problem in problems]
    if problems and previous and name in previous.items:
        mod.items[name] = previous.items[name]
    elif problems and previous:
        mod.items.pop(name, None)
    elif problems:
        mod.is_broken = True


def _read_asset(
    mod: Mod, name: str, file: File, files: dict[str, File], decode: Decoder | None, previous: Mod | None
) -> None:
    label, suffix = f"{mod.path}/{file.name}", PurePosixPath(file.name).suffix.lower()
    before = previous.items.get(name) if previous else None
    notes: list[str] = []
    try:
        with blaming(label):
            asset = read_asset(label, suffix, file.data, notes, is_music=name.startswith("music/"))
            if decode and not (before and before.data == file.data):
                decode(suffix, file.data)
        if (layout := files.get(f"{name}.toml")) and name.startswith("sprites/"):
            with blaming(f"{mod.path}/{layout.name}"):
                asset = read_layout(asset, layout.data, notes)
        if (sheet := files.get(f"{name}.json")) and suffix == ".png":
            label, notes = f"{mod.path}/{sheet.name}", []
            with blaming(label):
                asset = read_sheet(asset, sheet.data, notes)
        mod.items[name] = asset
        mod.warnings += [f"{label}: {note}" for note in notes]
    except InputError as error:
        mod.errors += error.problems
        if before:
            mod.items[name] = before
