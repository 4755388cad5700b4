"""The base game and its mods as one: later mods win, and everything is checked against everything else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from game import home
from game.content.assets import Asset
from game.content.mod import Mod, Source, read_mod
from game.content.scenarios import Changes, ScenarioResolver
from game.content.species import overlay, resolve_grounds, resolve_species
from game.errors import InputError, unknown
from game.sim import coherence
from game.sim.scenario import Scenario
from game.sim.species import MAX_GROUNDS, MAX_SPECIES

FONTS = ("fonts/regular", "fonts/bold")


@cache
def base_game() -> Mod:
    return read_mod(home.ASSETS / "base")


class Recipe(NamedTuple):
    """How a scenario was asked for, so that it can be made again once a file or a mod has changed."""

    world: str
    changes: Changes | None = None

    def resolve(self, library: "Library") -> Scenario:
        return library.resolver.find(self.world, self.changes)


class Library:
    """Raises InputError, with every problem, if the mods do not fit together."""

    def __init__(self, mods: Sequence[Mod] = ()) -> None:
        self.mods = (base_game(), *mods)
        species, grounds, problems = self._sources("species"), self._sources("grounds"), list[str]()
        for what, sources, limit in (("species", species, MAX_SPECIES), ("grounds", grounds, MAX_GROUNDS)):
            if len(sources) > limit:
                raise InputError(f"{self.mods[-1].path}: that makes {len(sources)} {what}; the limit is {limit}")
        self.species = resolve_species(species, {}, problems)
        self.grounds = resolve_grounds(grounds)
        for one in self.species:
            found = coherence.species_problems(one, list(species), list(grounds))
            problems += [f"{species[one.id][-1].file}: {problem}" for problem in found]
        for sources, things in ((species, self.species), (grounds, self.grounds)):
            problems += [f"{sources[name][-1].file}: {problem}" for name, problem in coherence.glyph_clashes(things)]
        self.resolver = ScenarioResolver(self._sources("scenarios"), species, self.grounds)
        self.scenarios: dict[str, Scenario] = self.resolver.all(problems)
        if problems:
            raise InputError(*dict.fromkeys(problems))
        self.colours: dict[str, str] = overlay(self.versions("theme.toml"))

    def versions(self, name: str) -> list[Any]:
        """What each mod provides under a name. The last one wins."""
        return [mod.items[name] for mod in self.mods if name in mod.items]

    def asset(self, name: str) -> Asset | None:
        versions = self.versions(name)
        return versions[-1] if versions else None

    def asset_names(self) -> list[str]:
        """Every picture, sound and font that the game would use."""
        return sorted(
            {name for name, item in base_game().items.items() if isinstance(item, Asset)}
            | {f"sprites/{species.id}" for species in self.species}
            | {f"sprites/ground/{ground.id}{part}" for ground in self.grounds for part in ("", "-detail")}
            | set(FONTS)
        )

    def unused_assets(self, mod: Mod) -> Iterator[str]:
        known = self.asset_names()
        for name, item in mod.items.items():
            if isinstance(item, Asset) and name not in known:
                folder, _, stem = name.partition("/")
                near = [one.partition("/")[2] for one in known if one.startswith(folder)]
                near.sort(key=lambda one: "/" in one)  # the species before the icons
                yield f"{item.source}: nothing uses it: {unknown('name', stem, near)}"

    def _sources(self, folder: str) -> dict[str, list[Source]]:
        found: dict[str, list[Source]] = {}
        for mod in self.mods:
            for name, source in mod.under(folder).items():
                found.setdefault(name, []).append(source)
        return found


def findings(mod: Mod, others: Sequence[Mod] = ()) -> tuple[list[str], list[str], Library | None]:
    """All of a mod's errors and warnings, and the library that it makes if its parts fit."""
    try:
        library, errors = Library([*others, mod]), mod.errors
    except InputError as error:
        library, errors = None, [*mod.errors, *error.problems]
    # The sprite of a species whose own file is at fault is not to blame.
    spared = {f"sprites/{name}" for name in mod.species_named}
    looks = replace(mod, items={name: item for name, item in mod.items.items() if name not in spared})
    return errors, [*mod.warnings, *(library or Library(others)).unused_assets(looks)], library
