"""What the studio shows of one mod, whether that is on or off: its sprites, and what is wrong with each."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from game import folders
from game.content.files import fingerprint
from game.content.installed import InstalledMods
from game.content.library import Library, findings
from game.content.media.asset_files import COMPANIONS, PICTURES
from game.content.media.assets import Asset
from game.content.mod import Mod, read_mod
from game.content.scenarios import DEFAULT_PARENT
from game.errors import InputError
from game.language import tr
from game.sim.spec.species import Species
from game.ui.draw.sprites import Art, Sprite, decode


class Problem(NamedTuple):
    text: str  # It starts with its file's name within the mod.
    is_error: bool

    @property
    def sprite(self) -> str | None:
        file = PurePosixPath(self.text.partition(": ")[0].lower())
        is_picture = file.parts[:1] == ("sprites",) and file.suffix in (*PICTURES, *COMPANIONS)
        return file.with_suffix("").as_posix().removeprefix("sprites/") if is_picture else None


class Entry(NamedTuple):
    name: str  # under `sprites/`
    sprite: Sprite
    species: Species | None
    problems: list[Problem]

    @property
    def label(self) -> str:
        return tr(self.species.name) if self.species else self.name


class Showcase:
    def __init__(self, installed: InstalledMods, key: str) -> None:
        self._installed, self.key = installed, key
        self.mod: Mod = installed.catalogue().get(key) or Mod(folders.mods_folder() / key)
        self._seen: object = None
        self._others: object = None
        self.refresh()

    def refresh(self) -> None:
        """Reads the mod again if a file has changed."""
        installed, seen = self._installed, fingerprint(self.mod.path)
        if (seen, installed.library) == (self._seen, self._others):
            return
        if seen != self._seen:
            self.mod = read_mod(self.mod.path, decode, None if self.mod.is_broken else self.mod)
        if not installed.switches.get(self.key, True):  # Nothing else watches one that is off.
            installed.mods[self.key] = self.mod
        self._seen, self._others = seen, installed.library
        self._sort_out([mod for key, mod in installed.in_use.items() if key != self.key])

    def _sort_out(self, others: list[Mod]) -> None:
        mod = self.mod
        errors, warnings, library = findings(mod, _fitting(others))
        looks = replace(mod, items={name: item for name, item in mod.items.items() if isinstance(item, Asset)})
        self.art = art = Art(library or Library([looks]))
        self.usual_ground = art.library.resolver.named(DEFAULT_PARENT).ground
        self.problems = [
            Problem(text.removeprefix(f"{mod.path}/"), texts is errors)
            for texts in (errors, warnings)
            for text in texts
        ]
        of_sprites: dict[str | None, list[Problem]] = {}
        for problem in self.problems:
            of_sprites.setdefault(problem.sprite, []).append(problem)
        species = {one.id: one for one in art.library.all_species}

        def entry(name: str) -> Entry:
            sprite = art.of(species[name]) if name in species else art.named(name)
            return Entry(name, sprite, species.get(name), of_sprites.get(name, []))

        names = {*mod.under("sprites"), *filter(None, of_sprites), *(species.keys() & mod.under("species"))}
        self.own = [entry(name) for name in sorted(names, key=lambda name: ("/" in name, name))]
        self.rest = [entry(name) for name in species if name not in names]


def _fitting(mods: list[Mod]) -> list[Mod]:
    """Without this one, those that build on it may not fit together."""
    with suppress(InputError):
        Library(mods)
        return mods
    return []
