"""Scenarios from their tables: `like`, maps, species that join, and the changes that options ask for."""

import copy
import tomllib
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from game.content import casting
from game.content.dependencies import naming_missing_mods
from game.content.glyphs import Legend, Sources, legend_of, stacked, standing
from game.content.layers import lineage, merged_traits, name_from, overlay, overlay_with_traits, with_looks
from game.content.mod import Mod, Source
from game.content.schema import SCENARIO_KEYS, TRAIT_KEYS, sift_scenario
from game.content.species import SpeciesResolver
from game.content.tables import MAX_TEXT_BYTES, MOST_DOTS, Table, is_text, keys_of, over_limits, parse_toml
from game.errors import InputError, as_text, blaming, unknown
from game.sim.spec import coherence, orders
from game.sim.spec.scenario import DEFAULT_ABILITY, Scenario
from game.sim.spec.species import Ability

DEFAULT_PARENT = "classic"
_NOT_INHERITED = ("name", "description", "rank", "solution", "daily", "hidden", "optional", "chapter", "needs")

_MAPS = {"map": "species", "ground_map": "grounds"}
_TEXT_KEYS = {"solution", *(key for key, kind in (SCENARIO_KEYS | TRAIT_KEYS).items() if is_text(kind))}

# By dotted key, as in {"species.wolf.strength": 7}.
Changes = Mapping[str, Any]


def parse_change(text: str) -> tuple[str, Any]:
    """KEY=VALUE, where a value that is not TOML is plain text, as shells strip quotes."""
    key, equals, value = as_text(text).partition("=")
    if not equals:
        raise InputError(f'"{text}" is not KEY=VALUE, such as species.wolf.strength=7')
    try:
        parsed = tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        parsed = value
    is_number_for_text = not isinstance(parsed, str) and key.strip().rpartition(".")[2] in _TEXT_KEYS
    return key.strip(), value if is_number_for_text else parsed


class _Stock(NamedTuple):
    """All that a world may be cast from."""

    species: SpeciesResolver
    grounds: dict[str, Table]
    ground_sources: Sources

    @classmethod
    def of(cls, mods: Sequence[Mod], uses_reserve: bool, problems: list[str]) -> "_Stock":
        species, grounds = (stacked(mods, folder, uses_reserve) for folder in ("species", "grounds"))
        return cls(SpeciesResolver(species, problems, uses_reserve), with_looks(grounds, {}, uses_reserve), grounds)


class ScenarioResolver:
    def __init__(self, mods: Sequence[Mod], problems: list[str]) -> None:
        """The first of the mods is the base game."""
        self._mods, self._sources = mods, stacked(mods, "scenarios")
        self._stocks = {False: _Stock.of(mods, False, problems)}
        self._legends: dict[tuple[int, str], Legend] = {}
        self.species, self.grounds, _ = self._stocks[False]
        abilities = {name: overlay(layers) for name, layers in stacked(mods, "abilities").items()}
        self.abilities = {
            name: msgspec.convert({"name": name_from(name)} | table | {"id": name}, Ability)
            for name, table in sorted(abilities.items(), key=lambda item: item[1].get("rank", 1000))
        }
        self._joins = {name: table["joins"] for name, table in self.species.own.items() if "joins" in table}

    @cached_property
    def boons(self) -> dict[str, Table]:
        return {name: overlay_with_traits(layers) for name, layers in stacked(self._mods, "boons").items()}

    def all(self, problems: list[str], left_out: list[str]) -> dict[str, Scenario]:
        """Those that resolve, in the menu's order. An optional one that the mods have broken is only left out."""
        of_species = {problem.rpartition(".toml: ")[2] for problem in problems}
        scenarios = []
        for name, joins in self._joins.items():
            strangers = [unknown("scenario", one, self._sources) for one in joins if one not in self._sources]
            problems += [f"{self.species.sources[name][-1].file}: joins: {stranger}" for stranger in strangers]
        for name, layers in self._sources.items():
            try:
                scenarios.append(self.named(name))
            except InputError as error:
                # A faulty species is in every scenario, and has been blamed on its own file.
                own = [problem for problem in error.problems if not problem.endswith(tuple(of_species))]
                (left_out if layers[-1].table.get("optional") else problems).extend(own)
        return {scenario.id: scenario for scenario in sorted(scenarios, key=lambda one: (one.rank, one.id))}

    def find(self, world: str, changes: Changes | None = None) -> Scenario:
        """By id, or from a file."""
        if world in self._sources:
            return self.named(world, changes)
        if world.lower().endswith(".toml"):
            return self.from_file(Path(world), changes)
        raise InputError(unknown("world", world, self._sources))

    def named(self, name: str, changes: Changes | None = None) -> Scenario:
        with blaming(name if changes else self._sources[name][-1].file):
            return self._resolve(name, self._flattened(name), changes or {}, [])

    def from_file(self, path: Path, changes: Changes | None = None) -> Scenario:
        with blaming(path), path.open("rb") as file:
            problems: list[str] = []
            if not (data := file.read(MAX_TEXT_BYTES + 1)):
                raise InputError("the file is empty")
            table = sift_scenario(parse_toml(data), problems)
            try:
                return self.from_table(as_text(path.stem), table, changes, problems)
            except InputError as error:
                raise InputError(*naming_missing_mods(error.problems, [mod.path for mod in self._mods])) from None

    def from_table(
        self, name: str, table: Table, changes: Changes | None = None, problems: list[str] | None = None
    ) -> Scenario:
        """From a table that has been sifted."""
        problems, parent = problems or [], table.get("like", DEFAULT_PARENT)
        if parent not in self._sources:
            raise InputError(*problems, f"like: {unknown('scenario', parent, self._sources)}")
        return self._resolve(name, _merge(_heritage(self._flattened(parent)), table), changes or {}, problems)

    def knowing(self, boons: Mapping[str, Table]) -> "ScenarioResolver":
        """The same, but with these boons whatever the mods now say."""
        twin = copy.copy(self)
        twin.boons = self.boons | dict(boons)
        return twin

    def _parent_of(self, name: str) -> str | None:
        usual = None if name == DEFAULT_PARENT else DEFAULT_PARENT
        parent: str | None = overlay(self._sources[name]).get("like", usual)
        return parent

    def _flattened(self, name: str) -> Table:
        table: Table = {}
        for one in reversed(lineage(name, self._parent_of, self._sources, "scenario")):
            table = _heritage(table)
            for source in self._sources[one]:
                table = _merge(table, source.table | self._legends_of(source))
            joining = {species: joins[one] for species, joins in self._joins.items() if one in joins}
            if joining and "map" not in table:
                table["population"] = table.get("population", {}) | joining
        return table

    def _legends_of(self, source: Source) -> Table:
        """They go with its maps, so that a glyph keeps the meaning that it has in that file's own mod."""
        drawn = [key for key in _MAPS if key in source.table and len(self._mods) > 1]
        for key in drawn:
            if (source.rank, key) not in self._legends:
                self._legends[source.rank, key] = legend_of(self._mods[: source.rank + 1], _MAPS[key])
        return {_legend_key(key): self._legends[source.rank, key] for key in drawn}

    def _stock(self, uses_reserve: bool) -> _Stock:
        if uses_reserve not in self._stocks:
            self._stocks[uses_reserve] = _Stock.of(self._mods, uses_reserve, [])
        return self._stocks[uses_reserve]

    def _resolve(self, name: str, table: Table, changes: Changes, problems: list[str]) -> Scenario:
        table = _changed(table, changes) if changes else dict(table)
        legends = {key: table.pop(_legend_key(key), {}) for key in _MAPS}
        if changes:
            table = sift_scenario(table, problems)
        table = {"id": name, "name": name[:80] or "Untitled"} | table
        stock = self._stock(table.get("uses_reserve", False))
        if "map" in table:
            pinned = {traits.get("glyph") for traits in table["species"].values()}
            legend = {glyph: one for glyph, one in legends["map"].items() if glyph not in pinned}
            table["map"] = _redrawn(table["map"], legend, stock.species.sources, stock.species.tables(table["species"]))
        if "ground_map" in table:
            legend = legends["ground_map"]
            table["ground_map"] = _redrawn(table["ground_map"], legend, stock.ground_sources, stock.grounds)
        if "flood" in table:
            table["flood"] = {"sea": ""} | table["flood"] | {"map": _rows(table["flood"].get("map", ""))}
        if (ability := table.get("ability", DEFAULT_ABILITY)) not in self.abilities:
            problems.append(f"ability: {unknown('ability', ability, self.abilities)}")
        table["power"] = self.abilities.get(ability, self.abilities[DEFAULT_ABILITY])
        try:
            table = casting.cast(table, stock.species, stock.grounds, self.boons if "boons" in table else {}, problems)
            problems += over_limits(table, keys_of(Scenario))
            scenario = coherence.check(msgspec.convert(table, Scenario))
            with blaming("solution"):
                for word in (scenario.solution or "").split() if not changes else ():
                    orders.parse(word, scenario)
        except msgspec.ValidationError as error:
            problems = problems or [str(error)]  # A key that was refused above is now missing as well.
        except InputError as error:
            problems += error.problems
        if problems:
            raise InputError(*problems)
        return scenario


def _legend_key(map_key: str) -> str:
    return f"legend of {map_key}"


def _redrawn(text: str, legend: Legend, sources: Sources, tables: Mapping[str, Table]) -> list[str]:
    """A map's rows, in the glyphs that this world has."""
    glyphs = {name: table["glyph"] for name, table in tables.items()}
    moved = {ord(glyph): glyphs[name] for glyph, name in (standing(sources, glyphs) | legend).items()}
    return [row.translate(moved) for row in _rows(text)]


def _rows(text: str) -> list[str]:
    return [row.strip() for row in text.strip().splitlines()]


def _heritage(table: Table) -> Table:
    return {key: value for key, value in table.items() if key not in _NOT_INHERITED}


def _merge(parent: Table, child: Table) -> Table:
    merged = dict(parent)
    if "map" in child:
        if clash := [key for key in ("width", "height", "population") if key in child]:
            raise InputError(f"map: it sets the size and the population, so leave out {' and '.join(clash)}")
        for key in ("population", "terrain", "ground_map"):
            merged.pop(key, None)
    elif "population" in child:
        merged.pop("map", None)
    for key in ("ground_map", "map"):
        if key in child:
            merged.pop(_legend_key(key), None)
            if not (rows := _rows(child[key])):
                raise InputError(f"{key}: it has no cells")
            merged |= {"width": len(rows[0]), "height": len(rows)}
    if "flood" in child:
        child = child | {"flood": parent.get("flood", {}) | child["flood"]}
    return merged | child | {"species": merged_traits(parent.get("species", {}), child.get("species", {}))}


def _changed(table: Table, changes: Changes) -> Table:
    table = copy.deepcopy(table)
    for dotted, value in sorted(changes.items(), key=lambda change: not change[0].endswith("map")):
        *path, key = dotted.split(".")
        if len(path) > MOST_DOTS:
            raise InputError(f"{dotted[:40]}: a key may have up to {MOST_DOTS} dots")
        if dotted in ("width", "height") and table.keys() & {"map", "ground_map"}:
            raise InputError("it has a map, so its size cannot be changed; leave out --size")
        if dotted == "like" or (dotted.startswith("population") and "map" in table):
            raise InputError(f"{dotted}: this cannot be changed here; write a scenario file")
        if dotted in ("map", "ground_map") and isinstance(value, str):
            table = _merge(table, {dotted: value})
        if not isinstance(inner := reduce(_within, path, table), dict):
            raise InputError(f"{dotted}: {'.'.join(path)} is not a table")
        inner[key] = value
    return table


def _within(outer: Any, part: str) -> Any:
    """A table's key, or a list's item counted from 1."""
    if isinstance(outer, list):
        return {str(number): item for number, item in enumerate(outer, 1)}.get(part)
    return outer.setdefault(part, {}) if isinstance(outer, dict) else None
