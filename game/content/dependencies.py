"""Mods that need other mods: their order, and naming one that is missing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from posixpath import splitext

from game import folders
from game.content.files import is_litter, read_files
from game.content.mod import Mod, id_from
from game.errors import InputError, as_text

EXAMPLE = "example:"
_NOUNS = {"species": "species", "grounds": "ground", "scenarios": "scenario", "abilities": "ability", "boons": "boon"}


def at_hand() -> dict[str, Path]:
    """The examples and the mods folder, by the keys that the settings give them."""
    found = {EXAMPLE + path.name: path for path in sorted((folders.ASSETS / "examples").iterdir())}
    for path in sorted(folders.mods_folder().glob("*")):
        if not is_litter(path.name) and (path.is_dir() or path.suffix.lower() == ".zip"):
            found[as_text(path.name)] = path
    return found


def in_order(mods: Mapping[str, Mod]) -> list[str]:
    """Their keys as they stand, but that each waits for the mods that it depends on. A circle comes last."""
    ordered, waiting = list[str](), dict(mods)
    while waiting:
        ready = (
            key
            for key, mod in waiting.items()
            if not any(other.id in mod.depends for other in waiting.values() if other is not mod)
        )
        ordered.append(next(ready, next(iter(waiting))))
        del waiting[ordered[-1]]
    return ordered


def unmet(mod: Mod, earlier: Iterable[Mod], wanted: Collection[Mod]) -> list[str]:
    loaded = {one.id for one in earlier}
    missing = [f'it needs the mod "{name}"{_remedy(name, wanted)}' for name in mod.depends if name not in loaded]
    return [f"{mod.items['mod.toml'].file}: depends: {problem}" for problem in missing]


def _remedy(name: str, wanted: Collection[Mod]) -> str:
    if any(one.id == name for one in wanted):
        return ", which has errors, or else they depend on each other"
    path = next((path for path in at_hand().values() if id_from(path) == name), None)
    return f', which is not in use; switch it on, or add --mod "{path or "PATH"}"'


def naming_missing_mods(problems: Sequence[str], in_use: Collection[Path]) -> list[str]:
    """Names that only some other mod at hand has are one problem: that mod is missing."""
    strange = [problem for problem in problems if "unknown " in problem]
    used = {path.resolve() for path in in_use}
    for path in at_hand().values() if strange else ():
        names = _provided(path) if path.resolve() not in used else []
        found = {name: one for noun, name in names for one in strange if f'unknown {noun} "{name}"' in one}
        if found:
            first = next(iter(found.values()))
            advice = f'it is in the mod "{id_from(path)}"; switch that on and put it first, or add --mod "{path}"'
            rest = [one for one in problems if one not in found.values() and "unknown glyph" not in one]
            rest = [one for one in rest if not any(f'unknown {noun} "{name}"' in one for noun, name in names)]
            return [f"{first.partition('; ')[0]}; {advice}", *naming_missing_mods(rest, [*in_use, path])]
    return list(problems)


def _provided(path: Path) -> list[tuple[str, str]]:
    with suppress(InputError, OSError):
        parts = [splitext(key)[0].partition("/") for key in read_files(path, []) if key.endswith(".toml")]
        return [(_NOUNS[folder], name) for folder, _, name in parts if folder in _NOUNS]
    return []
