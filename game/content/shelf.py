"""The mods that a user has: those in the mods folder, the examples, and any named on the command line."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game import home
from game.content.assets import Asset
from game.content.files import fingerprint, is_litter, read_files
from game.content.library import Library
from game.content.mod import Decoder, Mod, read_mod
from game.errors import InputError, blaming

EXAMPLE = "example:"


class Shelf:
    """`switches` says which mods are on, in order; one that is new to the mods folder is added to it, switched on."""

    def __init__(
        self, switches: dict[str, bool] | None, extra: Sequence[Path] = (), decode: Decoder | None = None
    ) -> None:
        """With no `switches`, only the `extra` mods are used."""
        self._uses_folder = switches is not None
        self.switches = switches if switches is not None else {}
        self.extra = {f"--mod {path}": path for path in extra}
        self.mods: dict[str, Mod] = {}
        self.in_use: dict[str, Mod] = {}
        self.notices: list[str] = []
        self._decode = decode
        self._seen: dict[str, object] = {}
        self.refresh()

    def refresh(self) -> bool:
        """Reads whatever has changed since the last time. True if there is a new `library`."""
        paths = self.paths()
        wanted = {key: path for key, path in paths.items() if self.switches.get(key, True)}
        seen = {key: fingerprint(path) for key, path in wanted.items()}
        if hasattr(self, "library") and list(seen.items()) == list(self._seen.items()):
            return False
        changed = [key for key in wanted if seen[key] != self._seen.get(key)]
        self.mods = {key: mod for key, mod in self.mods.items() if key in paths}
        for key in changed:
            self.mods[key] = read_mod(wanted[key], self._decode, self.in_use.get(key))
        self._seen = seen
        self._stack(list(wanted))
        for key in changed:
            self._report(key)
        return True

    def paths(self) -> dict[str, Path]:
        """Every mod at hand, in the order in which they apply."""
        found: dict[str, Path] = {}
        if self._uses_folder:
            found = {EXAMPLE + path.name: path for path in sorted((home.ASSETS / "examples").iterdir())}
            for path in sorted(home.mods_folder().glob("*")):
                if not is_litter(path.name) and (path.is_dir() or path.suffix.lower() == ".zip"):
                    found[path.name] = path
        for key in [key for key in self.switches if key not in found]:
            if self.switches.pop(key):
                self.notices.append(f"The mod {key} is gone, so the game runs without it.")
        for key in found:
            self.switches.setdefault(key, not key.startswith(EXAMPLE))
        return {key: found[key] for key in self.switches} | self.extra

    def catalogue(self) -> dict[str, Mod]:
        """All of them, read, whether on or off."""
        paths = self.paths()
        self.mods |= {key: read_mod(path, self._decode) for key, path in paths.items() if key not in self.mods}
        return {key: self.mods[key] for key in paths}

    def overridden(self, key: str) -> dict[str, list[str]]:
        """What a mod replaces, by the name of the mod that it takes each thing from."""
        keys = list(self.in_use)
        earlier = self.library.mods[: keys.index(key) + 1] if key in keys else self.library.mods
        taken: dict[str, list[str]] = {}
        for name in self.mods[key].items:
            if name != "mod.toml" and (owners := [mod for mod in earlier if name in mod.items]):
                taken.setdefault(owners[-1].name, []).append(name)
        return taken

    def move(self, key: str, by: int) -> None:
        order = list(self.switches.items())
        place = list(self.switches).index(key)
        order.insert(max(0, place + by), order.pop(place))
        self.switches.clear()
        self.switches.update(order)

    def _stack(self, keys: list[str]) -> None:
        before, self.in_use = self.in_use, {}
        self.library = Library()
        for key in keys:
            mod = self.mods[key]
            for version in [] if mod.is_broken else [mod, *([_new_looks(before[key], mod)] if key in before else [])]:
                try:
                    self.library = Library([*self.in_use.values(), version])
                    self.in_use[key] = version
                    break
                except InputError as error:
                    mod.errors = list(dict.fromkeys([*mod.errors, *error.problems]))

    def _report(self, key: str) -> None:
        mod = self.mods[key]
        if mod.errors:
            problem = mod.errors[0].replace(str(mod.path), mod.path.name)
            self.notices.append(problem if key in self.in_use else f"{mod.name} is left out. {problem}")


def _new_looks(old: Mod, new: Mod) -> Mod:
    """The last tables that worked, with the newest pictures and sounds."""
    return replace(old, items=old.items | {name: item for name, item in new.items.items() if isinstance(item, Asset)})


def findings(mod: Mod, others: Sequence[Mod] = ()) -> tuple[list[str], list[str], Library | None]:
    """All of a mod's errors and warnings, and the library that it makes if its parts fit."""
    try:
        library = Library([*others, mod])
    except InputError as error:
        species = {f"sprites/{name}" for name in mod.under("species")}
        looks = replace(mod, items={name: item for name, item in mod.items.items() if name not in species})
        return [*mod.errors, *error.problems], [*mod.warnings, *Library(others).unused_assets(looks)], None
    return mod.errors, [*mod.warnings, *library.unused_assets(mod)], library


def install(source: Path) -> str:
    """Copies a zip or a folder into the mods folder, beside anything of the same name, and returns its key."""
    folder = home.mods_folder()
    if source.resolve().parent == folder.resolve():
        return source.name
    mod = read_mod(source)
    if not mod.items:
        raise InputError(*mod.errors[:1] or [f"{source.name}: it holds nothing that a mod can have"])
    with blaming(folder):
        name = source.name if source.is_dir() else source.stem
        target = home.unused_path(folder, name.lstrip(".") or "mod", "")
        # A hidden folder first, so that a running game never sees half a mod.
        with tempfile.TemporaryDirectory(prefix=".", dir=folder) as staging:
            for file in read_files(source, []).values():
                path = Path(staging, "mod", file.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.data)
            shutil.move(Path(staging, "mod"), target)
    return target.name
