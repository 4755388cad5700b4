"""Checks the names in a mod's `voyage.toml` and weathers, so that a slip is told at once and not six islands on."""

from collections.abc import Iterable, Iterator, Sequence

from game.content.layers import overlay
from game.content.mod import Mod
from game.content.scenarios import ScenarioResolver
from game.content.tables import Table
from game.content.voyage_parts import lands_of, on_offer
from game.errors import InputError, unknown


def voyage_problems(mods: Sequence[Mod], resolver: ScenarioResolver) -> Iterator[str]:
    """The first file is the base game's, which is no reason to refuse a mod."""
    for source in (source for mod in mods[1:] for source in mod.under("weathers").values()):
        yield from (f"{source.file}: {problem}" for problem in _weather_problems(source.table, resolver))
    files = [mod.items["voyage.toml"] for mod in mods if "voyage.toml" in mod.items]
    for file, table in ((source.file, source.table) for source in files[1:]):
        for part in table.get("replaces", ()):
            if part in ("tasks", "kits") and not on_offer(mods, part):
                yield f"{file}: replaces: that leaves no {part}; give at least one"
        if table.get("guide"):
            try:
                resolver.find(table["guide"])
            except InputError as error:
                yield f"{file}: guide: {error.problems[0]}"
        if table.get("tiers") == []:
            yield f"{file}: tiers: give at least one"
        for tier in table.get("tiers", ()):
            yield from (f"{file}: tiers.{problem}" for problem in _ward_problems(tier, mods))
        for name, kit in table.get("kits", {}).items():
            yield from (f"{file}: kits.{name}.{problem}" for problem in _kit_problems(kit, resolver))
        for name, charter in table.get("charters", {}).items():
            yield from (f"{file}: charters.{name}.{problem}" for problem in _charter_problems(charter, mods, resolver))
        for land in table.get("lands", ()):
            yield from (f"{file}: {problem}" for problem in _home_problems("lands", land, {}, resolver))
        if lands_of(mods):  # A land takes in any species.
            known, settlers = _cargo(resolver), table.get("settlers", {})
            strangers = [name for name, settler in settlers.items() if settler["points"] and name not in known]
            yield from (f"{file}: settlers: {unknown('species', name, known)}" for name in strangers)
        elif table.keys() & {"home", "settlers"}:
            found = _home_problems("home", overlay(files)["home"], table.get("settlers", {}), resolver)
            yield from (f"{file}: {problem}" for problem in found)


def _cargo(resolver: ScenarioResolver) -> list[str]:
    return [name for name, one in resolver.species.tables({}).items() if not one.get("played")]


def _unknown_names(key: str, what: str, names: Iterable[str], known: list[str]) -> Iterator[str]:
    return (f"{key}: {unknown(what, name, known)}" for name in names if name not in known)


def _weather_problems(weather: Table, resolver: ScenarioResolver) -> Iterator[str]:
    yield from _unknown_names("needs", "species", weather.get("needs", ()), _cargo(resolver))
    for number, feature in enumerate(weather.get("features", ()), 1):
        key, anchors = f"features[{number}]", [*resolver.species.tables({}), "animals", "boat", "flag", "end"]
        grounds = filter(None, [feature.get("ground"), *feature.get("on", ())])
        yield from _unknown_names(f"{key}.put", "species", feature.get("put", ()), _cargo(resolver))
        yield from _unknown_names(f"{key}.near", "species", filter(None, [feature.get("near")]), anchors)
        yield from _unknown_names(key, "ground", grounds, list(resolver.grounds))


def _kit_problems(kit: Table, resolver: ScenarioResolver) -> Iterator[str]:
    yield from _unknown_names("ability", "ability", [kit["ability"]], list(resolver.abilities))
    yield from _unknown_names("hold", "species", kit.get("hold", ()), _cargo(resolver))
    yield from _unknown_names("boons", "boon", kit.get("boons", ()), list(resolver.boons))


def _charter_problems(charter: Table, mods: Sequence[Mod], resolver: ScenarioResolver) -> Iterator[str]:
    yield from _home_problems("land", charter["land"], {}, resolver)
    yield from _ward_problems(charter, mods)
    yield from _unknown_names("boons", "boon", charter.get("boons", ()), list(resolver.boons))


def _ward_problems(table: Table, mods: Sequence[Mod]) -> Iterator[str]:
    known = [name for name, settler in on_offer(mods, "settlers").items() if settler["points"]]
    return _unknown_names("wards", "settler", table.get("wards", ()), known)


def _home_problems(key: str, home: str, settlers: Table, resolver: ScenarioResolver) -> Iterator[str]:
    try:
        scenario = resolver.find(home)
    except InputError as error:
        yield f"{key}: {error.problems[0]}"
        return
    if scenario.map:
        yield f"{key}: {home} has a map, which leaves no place for settlers; give it a ground_map or terrain"
    known = [one.id for one in scenario.species if not one.played]
    for name, settler in settlers.items():
        if settler["points"] and name not in known:
            yield f"settlers: in {home}: {unknown('species', name, known)}"
