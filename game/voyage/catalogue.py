"""All that the mods say of voyages: tasks, weathers, boons, kits, charters, tiers and settlers."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from game.content.layers import name_from, overlay, overlay_with_traits
from game.content.library import Library
from game.content.tables import Table, keys_of
from game.content.voyage_files import POOL_FILE, Charter, Kit, Pool, Settler, TaskKeys, Tier, Weather
from game.content.voyage_parts import lands_of, on_offer
from game.errors import InputError, unknown
from game.sim.spec.scenario import Scenario


class Task(NamedTuple):
    id: str
    file: str  # to blame
    terms: TaskKeys
    table: Table  # its keys of a scenario
    weather: Weather | None = None  # of one island


class Catalogue(NamedTuple):
    library: Library
    tasks: dict[str, Task]
    weathers: dict[str, Weather]
    boons: dict[str, Table]
    kits: dict[str, Kit]
    charters: dict[str, Charter]
    tiers: list[Tier]
    settlers: dict[str, Settler]
    home: str
    lands: list[str]  # one of which is Home, in place of `home`
    tips: dict[str, str]
    description: str
    pool: Pool  # the mods' own

    @property
    def guide(self) -> Scenario | None:
        """Whose species the field guide has outside any world. The base game's is joined by all that it lacks."""
        files, library = self.library.versions("voyage.toml"), self.library
        if not (name := overlay(files).get("guide")):
            return None
        try:
            guide = library.resolver.find(name)
        except InputError:  # The base game's is optional, so a mod may have spoilt it.
            return None
        if any("guide" in source.table for source in files[1:]):
            return guide
        known = {one.id for one in guide.species} | {one.id for one in guide.grounds}
        species = (*guide.species, *(one for one in library.all_species if one.id not in known))
        grounds = (*guide.grounds, *(one for one in library.all_grounds if one.id not in known))
        return msgspec.structs.replace(guide, species=species, grounds=grounds)

    def task(self, name: str, weather: str = "") -> Task:
        """A weather whose mod has gone is fair."""
        return self.tasks[name]._replace(weather=self.weathers.get(weather))

    def kit(self, name: str | None) -> tuple[str, Kit]:
        name = name or next(iter(self.kits))
        if name not in self.kits:
            raise InputError(unknown("kit", name, self.kits))
        return name, self.kits[name]

    def charter(self, name: str | None) -> Charter | None:
        if name and name not in self.charters:
            raise InputError(unknown("charter", name, self.charters))
        return self.charters[name] if name else None

    @property
    def known_boons(self) -> dict[str, Table]:
        """A kit or a charter may give one that is not on offer."""
        return self.library.resolver.boons | self.boons

    def tier(self, number: int) -> Tier:
        if not 1 <= number <= len(self.tiers):
            raise InputError(f"there is no tier {number}; they run from 1 to {len(self.tiers)}")
        return self.tiers[number - 1]


@lru_cache(2)
def catalogue_of(library: Library) -> Catalogue:
    """Of `voyage.toml`, a later mod's `tiers`, `home` and `description` replace those before."""
    files = library.versions("voyage.toml")
    kits, tips = on_offer(library.mods, "kits"), on_offer(library.mods, "tips")
    settlers = msgspec.convert(on_offer(library.mods, "settlers"), dict[str, Settler])
    settlers = {name: one for name, one in settlers.items() if one.points}
    charters = msgspec.convert(on_offer(library.mods, "charters"), dict[str, Charter])
    tasks, sources = {}, library.sources("tasks")
    for name in sorted(on_offer(library.mods, "tasks")):
        layers = sources[name]
        table = {"name": name_from(name)} | overlay_with_traits(layers)
        own = {key: value for key, value in table.items() if key not in keys_of(TaskKeys)}
        tasks[name] = Task(name, layers[-1].file, msgspec.convert(table, TaskKeys), own)
    weathers = {
        name: {"name": name_from(name), "id": name} | overlay_with_traits(library.sources("weathers")[name])
        for name in sorted(on_offer(library.mods, "weathers"))
    }
    tiers = msgspec.convert(overlay(files)["tiers"], list[Tier])
    is_judged = any(task.terms.storm for task in tasks.values()) and all(tier.thriving for tier in tiers)
    return Catalogue(
        library,
        tasks,
        msgspec.convert(weathers, dict[str, Weather]),
        {
            name: {"name": name_from(name), "icon": "star", "description": ""} | library.resolver.boons[name]
            for name in sorted(on_offer(library.mods, "boons"))
        },
        msgspec.convert(kits, dict[str, Kit]),
        {name: one for name, one in charters.items() if is_judged and all(ward in settlers for ward in one.wards)},
        tiers,
        settlers,
        overlay(files)["home"],
        lands_of(library.mods),
        tips,
        overlay(files)["description"],
        overlay(library.versions(POOL_FILE)),
    )
