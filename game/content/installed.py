"""The mods that a user has: those in the mods folder, the examples, and any named on the command line."""

import errno
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game.content.dependencies import EXAMPLE, at_hand, in_order, unmet
from game.content.files import fingerprint
from game.content.library import fitted, unmodded
from game.content.media.assets import Asset
from game.content.mod import Decoder, Mod, read_mod
from game.language import tr


class InstalledMods:
    """`switches` says which mods are on, in order; one that is new to the mods folder is added to it, switched on."""

    def __init__(
        self,
        switches: dict[str, bool] | None,
        extra: Sequence[Path] = (),
        decode: Decoder | None = None,
        warns: bool = False,
    ) -> None:
        """With no `switches`, only the `extra` mods are used. If it `warns`, new warnings are notices too."""
        self.uses_folder = switches is not None
        self.switches = switches if switches is not None else {}
        self.extra = {f"--mod {path}": path for path in extra}
        self.mods: dict[str, Mod] = {}
        self.in_use: dict[str, Mod] = {}
        self.notices: list[str] = []
        self._decode, self._warns, self._is_starting = decode, warns, True
        self._seen: dict[str, object] = {}
        self._clashes: dict[str, tuple[str, ...]] = {}
        self._told: dict[str, set[str]] = {}
        self.library = self._bare = unmodded()
        self.refresh()
        self._is_starting = False

    def refresh(self) -> bool:
        """Reads whatever has changed since the last time. True if there is a new `library`."""
        paths = self.paths()
        wanted = {key: path for key, path in paths.items() if self.switches.get(key, True)}
        seen = {key: fingerprint(path) for key, path in wanted.items()}
        for key in filter(self._is_unlocked, wanted):
            self._seen[key] = None
        if list(seen.items()) == list(self._seen.items()):
            return False
        changed = [key for key in wanted if seen[key] != self._seen.get(key)]
        self.mods = {key: mod for key, mod in self.mods.items() if key in paths}
        for key in changed:
            self.mods[key] = read_mod(wanted[key], self._decode, self.in_use.get(key))
        self._seen = seen
        was_in_use = set(self.in_use)
        self._stack(list(wanted))
        for key in dict.fromkeys([*changed, *(key for key in wanted if key in was_in_use - self.in_use.keys())]):
            self._report(key)
        return True

    def _is_unlocked(self, key: str) -> bool:
        """An editor on Windows may hold a file for a while, and nothing about the file changes when it lets go."""
        mod = self.mods.get(key)
        if not mod or not any(error.endswith(os.strerror(errno.EACCES)) for error in mod.errors):
            return False
        return read_mod(mod.path).errors != mod.errors

    def paths(self) -> dict[str, Path]:
        """Every mod at hand, in the order in which they apply."""
        found = at_hand() if self.uses_folder else {}
        for key in [key for key in self.switches if key not in found]:
            if self.switches.pop(key):
                self.notices.append(tr("The mod {name} is gone, so the game runs without it.", name=key))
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
            if (
                name != "mod.toml"
                and not name.startswith("languages/")
                and (owners := [mod for mod in earlier if name in mod.items])
            ):
                taken.setdefault(owners[-1].name, []).append(name)
        return taken

    def move(self, key: str, by: int) -> None:
        order = list(self.switches.items())
        place = list(self.switches).index(key)
        order.insert(max(0, place + by), order.pop(place))
        self.switches.clear()
        self.switches.update(order)

    def errors(self, key: str) -> list[str]:
        """A mod's own, and those that come of the mods before it."""
        return [*self.mods[key].errors, *self._clashes.get(key, ())]

    def warnings(self, key: str) -> list[str]:
        mod = self.mods[key]
        return [*mod.warnings, *(self.library.unused_assets(mod) if key in self.in_use else ())]

    def errors_hiding(self, world: str) -> list[str]:
        """Those of the mods that would provide a scenario, were they not left out."""
        name = f"scenarios/{world}"
        return [
            error
            for key in self._seen
            if key not in self.in_use
            and (name in self.mods[key].items or any(f"/{name}.toml: " in error for error in self.errors(key)))
            for error in self.errors(key)
        ]

    def _stack(self, keys: list[str]) -> None:
        before, self.in_use, self._clashes = self.in_use, {}, {}
        self.library = self._bare
        for key in in_order({key: self.mods[key] for key in keys}):
            mod = self.mods[key]
            if missing := unmet(mod, self.library.mods, [self.mods[one] for one in keys]):
                self._clashes[key] = tuple(missing)
            elif not mod.is_broken and not self._add(key, mod, before.get(key)) and key in before:
                self._add(key, _new_looks(before[key], mod), None)

    def _add(self, key: str, version: Mod, previous: Mod | None) -> bool:
        try:
            library, problems = fitted(version, list(self.in_use.values()), previous)
        except Exception as error:  # A fault of ours that a mod brings out must not keep the game from starting.
            library, problems = None, [f"{version.path}: the game failed to load it: {error!r}"]
        if problems:
            self._clashes.setdefault(key, tuple(problems))
        if library:
            self.library, self.in_use[key] = library, library.mods[-1]
        return bool(library)

    def _report(self, key: str) -> None:
        mod = self.mods[key]
        if errors := self.errors(key):
            problem = errors[0].replace(str(mod.path), mod.path.name)
            self.notices.append(
                problem if key in self.in_use else tr("{name} is left out. {why}", name=mod.name, why=problem)
            )
        if self._warns:
            warnings = self.warnings(key)
            news = [warning for warning in warnings if warning not in self._told.get(key, ())]
            self._told[key] = set(warnings)
            # Those of an installed mod would nag at every launch.
            if news and not errors and (key in self.extra or not self._is_starting):
                self.notices.append(news[0].replace(str(mod.path), mod.path.name))


def _new_looks(old: Mod, new: Mod) -> Mod:
    """The last tables that worked, with the newest pictures and sounds."""
    return replace(old, items=old.items | {name: item for name, item in new.items.items() if isinstance(item, Asset)})
