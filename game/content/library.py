"""The base game and its mods as one: later mods win, and everything is checked against everything else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec

from game import folders, language
from game.content import languages
from game.content.dependencies import in_order, naming_missing_mods, unmet
from game.content.glyphs import stacked
from game.content.languages import PoFile
from game.content.layers import overlay
from game.content.media.assets import Asset
from game.content.mod import Mod, Source, read_mod
from game.content.scenarios import Changes, ScenarioResolver
from game.content.species import as_species
from game.content.voyage_checks import voyage_problems
from game.errors import InputError, unknown
from game.sim.spec import coherence, trait_checks
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import MAX_GROUNDS, MAX_SPECIES, SPECIES_LISTS, Ground, Species

FONTS = ("fonts/regular", "fonts/bold")
_GROUND_PARTS = ("", "-detail", "-trim", "-offshore")


@cache
def base_game() -> Mod:
    return read_mod(folders.ASSETS / "base", is_sound=True)


class Recipe(NamedTuple):
    """How a scenario was asked for, so that it can be made again once a file or a mod has changed."""

    world: str
    changes: Changes | None = None

    def resolve(self, library: "Library") -> Scenario:
        return library.resolver.find(self.world, self.changes)


class Library:
    """Raises InputError, with every problem, if the mods do not fit together."""

    def __init__(self, mods: Sequence[Mod] = ()) -> None:
        numbered = {str(number): mod for number, mod in enumerate(mods)}
        self.mods = (base_game(), *(numbered[key] for key in in_order(numbered)))
        problems = [one for rank, mod in enumerate(self.mods) for one in unmet(mod, self.mods[:rank], self.mods)]
        if problems:
            raise InputError(*problems)
        for what, limit in (("species", MAX_SPECIES), ("grounds", MAX_GROUNDS)):
            count = sum(not overlay(layers).get("optional") for layers in self.sources(what).values())
            if count > limit:
                raise InputError(f"{self.mods[-1].path}: that makes {count} {what}; the limit is {limit}")
        self.resolver = ScenarioResolver(self.mods, problems)
        self.abilities = self.resolver.abilities
        grounds = self.resolver.grounds
        self.all_grounds = [msgspec.convert(table | {"id": name}, Ground) for name, table in grounds.items()]
        self.all_species = self._checked_species(problems)
        problems += self._boon_problems()
        problems += voyage_problems(self.mods, self.resolver)
        for what, things in (("species", self.all_species), ("grounds", self.all_grounds)):
            files = self.sources(what)
            problems += [f"{files[name][-1].file}: {problem}" for name, problem in coherence.glyph_clashes(things)]
        self.species = [one for one in self.all_species if not self.resolver.species.own[one.id].get("optional")]
        self.grounds = [one for one in self.all_grounds if not grounds[one.id].get("optional")]
        self.left_out: list[str] = []  # why any optional scenario is
        # The base game's own are known to be sound, and can wait until they are wanted unless a mod could spoil them.
        if any(isinstance(item, Source) and "/" in name for mod in mods for name, item in mod.items.items()):
            self.scenarios = self._listed(problems)
        if problems:
            raise InputError(*dict.fromkeys(problems))
        self.colours: dict[str, str] = overlay(self.versions("theme.toml"))

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        return self._listed([])

    def listed(self, name: str) -> Scenario | None:
        """One of `scenarios`, without the wait for all the rest."""
        if "scenarios" in vars(self):
            return self.scenarios.get(name)
        scenario = self.resolver.named(name) if f"scenarios/{name}" in self.mods[0].items else None
        return None if not scenario or scenario.hidden else scenario

    def _listed(self, problems: list[str]) -> dict[str, Scenario]:
        return {name: one for name, one in self.resolver.all(problems, self.left_out).items() if not one.hidden}

    def _checked_species(self, problems: list[str]) -> list[Species]:
        tables, sources = self.resolver.species.tables({}), self.resolver.species.sources
        faults: dict[str, list[str]] = {name: [] for name in tables}
        cast = [as_species(table, tables, list(tables), faults[name]) for name, table in tables.items()]
        # One in reserve is no reason to refuse a mod, which may have another use for the ids that it names.
        for one in (one for one in cast if len(self.mods) > 1 and not tables[one.id].get("reserve")):
            faults[one.id] += trait_checks.species_problems(one, cast, list(self.resolver.grounds))
            problems += [f"{sources[one.id][-1].file}: {fault}" for fault in faults[one.id]]
        return cast

    def _boon_problems(self) -> Iterator[str]:
        """Found now, and not only once some world grants it. A weather changes traits as a boon does."""
        tables = self.resolver.species.tables({})
        folders = (mod.under(folder) for mod in self.mods[1:] for folder in ("boons", "weathers"))
        for source in (source for folder in folders for source in folder.values()):
            for whom, traits in source.table["species"].items():
                if whom not in tables and not whom.startswith("#"):
                    yield f"{source.file}: species: {unknown('species', whom, tables)}"
                faults: list[str] = []
                # A tag may be one that only some world gives.
                lists = {key: [one for one in traits.get(key, ()) if not one.startswith("#")] for key in SPECIES_LISTS}
                sample = as_species(
                    {"id": whom, "name": "Sample", "glyph": "?"} | traits | lists, tables, list(tables), faults
                )
                faults += trait_checks.species_problems(sample, self.all_species, list(self.resolver.grounds))
                yield from (f"{source.file}: species.{whom}.{fault}" for fault in faults)

    def versions(self, name: str) -> list[Any]:
        """What each mod provides under a name. The last one wins."""
        return [mod.items[name] for mod in self.mods if name in mod.items]

    @property
    def languages(self) -> list[PoFile]:
        return [file for mod in self.mods for file in mod.under("languages").values()]

    def speak(self, asked: str | None, setting: str) -> str:
        """Sets the game's language, and returns its code."""
        code = languages.chosen(self.languages, asked, setting)
        language.speak(languages.catalogue_for(self.languages, code))
        return code

    def asset(self, name: str) -> Asset | None:
        versions = self.versions(name)
        return versions[-1] if versions else None

    def asset_names(self) -> list[str]:
        """Every picture, sound and font that the game would use."""
        return sorted(
            {name for name, item in base_game().items.items() if isinstance(item, Asset)}
            | {f"sprites/{species.id}" for species in self.all_species}
            | {f"sprites/{folder}/{name}" for name in self.abilities for folder in ("icons", "effects")}
            | {f"sprites/ground/{ground.id}{part}" for ground in self.all_grounds for part in _GROUND_PARTS}
            | {f"sounds/{species.id}/call" for species in self.all_species}
            | {f"sounds/ground/{ground.id}" for ground in self.all_grounds}
            | set(FONTS)
        )

    def unused_assets(self, mod: Mod) -> Iterator[str]:
        known = self.asset_names()
        for name, item in mod.items.items():
            if isinstance(item, Asset) and name not in known and name not in mod.linked:
                folder, _, stem = name.partition("/")
                near = [one.partition("/")[2] for one in known if one.startswith(folder)]
                near.sort(key=lambda one: "/" in one)  # the species before the icons
                yield f"{item.source}: nothing uses it: {unknown('name', stem, near)}"

    def sources(self, folder: str) -> dict[str, list[Source]]:
        return stacked(self.mods, folder)

    def is_from_reserve(self, species: Species) -> bool:
        """Whether it is the base game's, and not a mod's of the same id. A world may have changed its traits."""
        source = self.mods[0].items.get(f"species/{species.id}")
        return bool(source and source.table.get("reserve") and source.table.get("colour") == species.colour)


@cache
def unmodded() -> Library:
    return Library()


def fitted(mod: Mod, others: Sequence[Mod], previous: Mod | None = None) -> tuple[Library | None, list[str]]:
    """The library with one more mod, less any of its files that spoil only themselves, and what is wrong."""
    try:
        return Library([*others, mod]), []
    except InputError as error:
        problems = naming_missing_mods(error.problems, [one.path for one in (*others, mod)])
    rest = mod.without(problems, previous)
    library, more = fitted(rest, others, previous) if rest else (None, [])
    return library, list(dict.fromkeys([*problems, *more]))


def findings(mod: Mod, others: Sequence[Mod] = ()) -> tuple[list[str], list[str], Library | None]:
    """All of a mod's errors and warnings, and the library that it makes if its parts fit."""
    library, clashes = fitted(mod, others)
    errors = [*mod.errors, *clashes]
    # The sprite of a species whose own file is at fault is not to blame.
    spared = {f"sprites/{name}" for name in mod.species_named}
    looks = replace(mod, items={name: item for name, item in mod.items.items() if name not in spared})
    return errors, [*mod.warnings, *(library or Library(others)).unused_assets(looks)], library
