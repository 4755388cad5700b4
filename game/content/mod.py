"""One mod, read into memory with each file checked on its own."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from posixpath import splitext
from typing import Any, NamedTuple

import msgspec

from game import folders
from game.content import schema
from game.content.files import ROOT_NAMES, File, read_files
from game.content.habits import as_colour, as_manifest, is_meant_for, tidied
from game.content.languages import PoFile
from game.content.locales import as_code
from game.content.media.asset_files import COMPANIONS, PICTURES, SUFFIXES, AssetReader
from game.content.media.asset_files import Decoder as Decoder
from game.content.media.assets import Asset
from game.content.media.rendering import render
from game.content.tables import Table, parse_toml, sift
from game.content.voyage_files import POOL_FILE, Pool
from game.errors import MOST_PROBLEMS, InputError, as_text, blaming, unknown


class Source(NamedTuple):
    """A table, and the file to blame for it."""

    file: str
    content: Table | Callable[[], Table]  # or the way to parse it
    rank: int = 0  # its mod's place in the order, once it has one

    @property
    def table(self) -> Table:
        return self.content() if callable(self.content) else self.content


_ID = re.compile(r"\w[\w-]{0,39}")
_CSV_COLUMNS = ("seed", "turn")
# Unused, but no mistake. A translator's editor writes a .mo at each save.
_NOTES = re.compile(r"(readme|licen[cs]e|copying|credits|changelog)[^/]*|languages/[^/]*\.(mo|pot)")
_KEYS: dict[str, Mapping[str, Any]] = {
    "mod.toml": schema.MANIFEST_KEYS,
    "theme.toml": schema.THEME_KEYS,
    "species": schema.SPECIES_KEYS,
    "grounds": schema.GROUND_KEYS,
    "abilities": schema.ABILITY_KEYS,
    "boons": schema.BOON_KEYS,
    "scenarios": schema.SCENARIO_KEYS,
    "tasks": schema.TASK_KEYS,
    "weathers": schema.WEATHER_KEYS,
    "voyage.toml": schema.VOYAGE_KEYS,
}
# A mod may use these for something of its own.
_COMMON_NAMES = ("abilities", "boons", "tasks", "weathers", "voyage.toml")


@dataclass
class Mod:
    """`items` has what it provides, by name: "theme.toml", "species/wolf", "sprites/icons/run" and so on."""

    path: Path
    items: dict[str, Any] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    species_named: list[str] = field(default_factory=list)  # also by files that could not be read
    linked: set[str] = field(default_factory=set)  # the pictures that its SVGs show
    is_broken: bool = False  # its tables cannot be relied on; a bad picture or sound spoils only itself

    @property
    def manifest(self) -> Table:
        return dict(self.items["mod.toml"].table) if "mod.toml" in self.items else {}

    @property
    def name(self) -> str:
        return str(self.manifest.get("name", self.path.name))

    @property
    def id(self) -> str:
        return str(self.manifest.get("id") or id_from(self.path)).lower()

    @property
    def depends(self) -> list[str]:
        return [name.lower() for name in self.manifest.get("depends", ())]

    def without(self, problems: Sequence[str], previous: "Mod | None") -> "Mod | None":
        """The same, less the files blamed that the rest can do without. Each keeps any version from `previous`."""
        spare = {name: item for name, item in self.items.items() if name.partition("/")[0] in _COMMON_NAMES}
        blamed = [name for name, item in spare.items() if any(one.startswith(f"{item.file}: ") for one in problems)]
        rest = replace(self, items=dict(self.items))
        for name in blamed:
            before = previous.items.get(name) if previous else None
            _fall_back(rest, name, None if before == spare[name] else before)
        return rest if blamed else None

    def under(self, folder: str) -> dict[str, Any]:
        return {name.partition("/")[2]: item for name, item in self.items.items() if name.startswith(f"{folder}/")}


def id_from(path: Path) -> str:
    name = Path(os.path.abspath(path)).name.lower()
    return as_text(name.removesuffix(".zip"))


def read_mod(path: Path, decode: Decoder | None = None, previous: Mod | None = None, is_sound: bool = False) -> Mod:
    """Never raises. What is wrong goes in `errors`, and a bad file keeps its version from `previous`.

    If it is known to be sound, each table waits until it is wanted.
    """
    mod, notes = Mod(path), list[str]()
    try:
        with blaming(path):
            files = read_files(path, notes)
    except InputError as error:
        return Mod(path, previous.items if previous else {}, list(error.problems), is_broken=previous is None)
    mod.warnings += [f"{path}/{note}" for note in notes]
    reader, before, unused = AssetReader(path, files, decode), previous.items if previous else {}, []
    for key in sorted(files, key=_precedence):
        top, suffix, name = key.partition("/")[0], splitext(key)[1], _name_of(key)
        is_table = top in _KEYS and suffix == ".toml" and key.count("/") == (top != key)
        if is_table and is_sound:
            mod.items[name] = Source(f"{path}/{key}", cache(partial(_parsed, top, files[key])))
        elif is_table:
            _read_table(mod, name, files[key], previous)
        elif key == POOL_FILE:
            _read_pool(mod, files[key])
        elif top == "languages" and suffix == ".po" and key.count("/") == 1:
            words = PoFile(as_code(PurePosixPath(key).stem), files[key].data, f"{path}/{files[key].name}")
            mod.items[name] = words
            if not reader.is_base:  # Its own are known to be sound, and can wait until they are wanted.
                mod.errors += [f"{words.file}: {problem}" for problem in words.problems[:MOST_PROBLEMS]]
                mod.warnings += [f"{words.file}: {doubt}" for doubt in words.doubts[:MOST_PROBLEMS]]
        elif suffix in SUFFIXES.get(top, ()) and name not in mod.items:
            _read_asset(mod, key, reader, before.get(name))
        elif not (_NOTES.fullmatch(key) or (suffix in COMPANIONS and any(name + one in files for one in PICTURES))):
            unused.append(key)
    for key in (key for key in unused if key not in reader.linked):
        mod.warnings.append(f"{path}/{files[key].name}: nothing uses it{_why_unused(key, mod)}")
    mod.linked = set(map(_name_of, reader.linked))
    if not reader.is_base:
        _render_drawings(mod, before, decode)
    return mod


def _name_of(key: str) -> str:
    return splitext(key)[0] if "/" in key else key


def _precedence(key: str) -> tuple[str, int]:
    suffixes, suffix = SUFFIXES.get(key.partition("/")[0], ()), splitext(key)[1]
    return f"{_name_of(key)}.", suffixes.index(suffix) if suffix in suffixes else len(suffixes)


def _why_unused(key: str, mod: Mod) -> str:
    top, _, rest = key.partition("/")
    if top == "languages":
        return "; a translation is languages/CODE.po"
    if winner := mod.items.get(_name_of(key)):
        file = winner.source if isinstance(winner, Asset) else winner.file
        return f", as another file has the same name: {PurePosixPath(file).name}"
    if top in SUFFIXES:
        return f"; files there end in {', '.join(SUFFIXES[top][:-1])} or {SUFFIXES[top][-1]}"
    return "" if top in ROOT_NAMES else f": {unknown('folder' if rest else 'file', top, sorted(ROOT_NAMES))}"


def _sifted(top: str, table: Table, problems: list[str]) -> Table:
    match top:
        case "mod.toml":
            return sift(as_manifest(table), _KEYS[top], problems)
        case "theme.toml":
            return sift({key: as_colour(value) for key, value in table.items()}, _KEYS[top], problems)
        case "scenarios" | "tasks":
            return schema.sift_scenario(table, problems, _KEYS[top])
        case "species" | "grounds" if table.get("reserve") is True:
            return sift(table | {"optional": True}, _KEYS[top], problems)
        case "boons" | "weathers":
            return schema.sift_changes(sift(table, _KEYS[top], problems), problems)
    return sift(table, _KEYS[top], problems)


def _parsed(top: str, file: File) -> Table:
    return _sifted(top, tidied(parse_toml(file.data)), [])


def _read_table(mod: Mod, name: str, file: File, previous: Mod | None) -> None:
    label, problems, table = f"{mod.path}/{file.name}", list[str](), None
    top, _, identifier = name.partition("/")
    if top == "species":
        mod.species_named.append(identifier)
    try:
        if identifier and (not _ID.fullmatch(identifier) or identifier in _CSV_COLUMNS):
            raise InputError('rename the file: an id is up to 40 letters, digits and hyphens, and not "seed" or "turn"')
        table = tidied(parse_toml(file.data))
        if top == "tasks" and table.keys() <= {"name", "description"} and not _is_in_base(name):
            table, problems = None, ["it gives no rules for a task"]
        else:
            mod.items[name] = Source(label, _sifted(top, table, problems))
    except InputError as error:
        problems += error.problems
    if top == "mod.toml":  # No rule depends on it.
        mod.warnings += [f"{label}: {problem}" for problem in problems]
    elif problems and top in _COMMON_NAMES and not (table and is_meant_for(_KEYS[top], table)):
        mod.warnings.append(f"{label}: it is left out: {problems[0]}")
        _fall_back(mod, name, previous.items.get(name) if previous else None)
    elif problems:
        mod.errors += [f"{label}: {problem}" for problem in problems]
        if previous or top in _COMMON_NAMES:
            _fall_back(mod, name, previous.items.get(name) if previous else None)
        else:
            mod.is_broken = True


def _read_pool(mod: Mod, file: File) -> None:
    """A voyage can do without it."""
    label = f"{mod.path}/{file.name}"
    try:
        mod.items[POOL_FILE] = Source(label, msgspec.json.decode(file.data, type=Pool))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        mod.warnings.append(f"{label}: it is left out: {error}")


def _is_in_base(name: str) -> bool:
    return (folders.ASSETS / "base" / f"{name}.toml").exists()


def _fall_back(mod: Mod, name: str, before: object) -> None:
    if before:
        mod.items[name] = before
    else:
        mod.items.pop(name, None)


def _read_asset(mod: Mod, key: str, reader: AssetReader, before: Asset | None) -> None:
    try:
        mod.items[_name_of(key)] = reader.read(key, before, mod.warnings)
    except InputError as error:
        (mod.warnings if key.startswith("music/") else mod.errors).extend(error.problems)
        _fall_back(mod, _name_of(key), before)


def _render_drawings(mod: Mod, before: Mapping[str, Any], decode: Decoder | None) -> None:
    """All at once, as the renderer takes a moment to start."""
    assets = {name: item for name, item in mod.items.items() if isinstance(item, Asset) and item.drawings}
    made = render(drawing for asset in assets.values() for drawing in asset.drawings)
    for name, asset in assets.items():
        results = [made[drawing] for drawing in asset.drawings]
        if problem := next((one for one in results if isinstance(one, str)), None):
            mod.errors.append(f"{asset.source}: {problem}")
            _fall_back(mod, name, before.get(name))
        elif not all(results):
            mod.warnings.append(f"{asset.source}: resvg does not load on this system, so only plain shapes are drawn")
        else:
            mod.items[name] = replace(asset, renderings=tuple(one for one in results if isinstance(one, tuple)))
            if decode:
                decode(".png", mod.items[name].renderings[0][0])
