"""Scenarios from their tables: `like`, maps, species that join, and the changes that options ask for."""

import copy
import tomllib
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec

from game.content.mod import Source
from game.content.schema import sift_scenario
from game.content.species import lineage, overlay, resolve_species
from game.content.tables import MAX_TEXT_BYTES, Table, parse_toml
from game.errors import InputError, as_text, blaming, unknown
from game.sim import coherence, commands
from game.sim.scenario import Scenario
from game.sim.species import Ground

DEFAULT_PARENT = "classic"
_NOT_INHERITED = ("name", "description", "rank", "solution", "daily")

# By dotted key, as in {"species.wolf.strength": 7}.
Changes = Mapping[str, Any]


def parse_change(text: str) -> tuple[str, Any]:
    """KEY=VALUE, where a value that is not TOML is plain text, as shells strip quotes."""
    key, equals, value = as_text(text).partition("=")
    if not equals:
        raise InputError(f'"{text}" is not KEY=VALUE, such as species.wolf.strength=7')
    try:
        return key.strip(), tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key.strip(), value


class ScenarioResolver:
    def __init__(
        self, sources: dict[str, list[Source]], species: dict[str, list[Source]], grounds: list[Ground]
    ) -> None:
        self._sources, self._species, self._grounds = sources, species, grounds
        self._parents = {
            name: overlay(layers).get("like", None if name == DEFAULT_PARENT else DEFAULT_PARENT)
            for name, layers in sources.items()
        }
        self._joins = {name: overlay(layers).get("joins", {}) for name, layers in species.items()}

    def all(self, problems: list[str]) -> dict[str, Scenario]:
        """Those that resolve, in the menu's order."""
        of_species = {problem.rpartition(".toml: ")[2] for problem in problems}
        scenarios = []
        for name, joins in self._joins.items():
            strangers = [unknown("scenario", one, self._sources) for one in joins if one not in self._sources]
            problems += [f"{self._species[name][-1].file}: joins: {stranger}" for stranger in strangers]
        for name in self._sources:
            try:
                scenarios.append(self.named(name))
            except InputError as error:
                # A faulty species is in every scenario, and has been blamed on its own file.
                problems += [problem for problem in error.problems if not problem.endswith(tuple(of_species))]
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
            parent = table.get("like", DEFAULT_PARENT)
            if parent not in self._sources:
                raise InputError(*problems, f"like: {unknown('scenario', parent, self._sources)}")
            return self._resolve(
                as_text(path.stem), _merge(_heritage(self._flattened(parent)), table), changes or {}, problems
            )

    def _flattened(self, name: str) -> Table:
        table: Table = {}
        for one in reversed(lineage(name, self._parents, "scenario")):
            table = _heritage(table)
            for source in self._sources[one]:
                table = _merge(table, source.table)
            joining = {species: joins[one] for species, joins in self._joins.items() if one in joins}
            if joining and "map" not in table:
                table["population"] = table.get("population", {}) | joining
        return table

    def _resolve(self, name: str, table: Table, changes: Changes, problems: list[str]) -> Scenario:
        if changes:
            table = sift_scenario(_changed(table, changes), problems)
        traits = table.get("species", {})
        problems += [f"species: {unknown('species', one, self._species)}" for one in traits if one not in self._species]
        cast = resolve_species(self._species, traits, [])
        table = {"id": name, "name": name[:80] or "Untitled"} | table | {"species": cast, "grounds": self._grounds}
        for key in ("map", "ground_map"):
            if key in table:
                table[key] = _rows(table[key])
        if "map" in table:
            table["map"] = [row.translate(self._renamed({one.id: one.glyph for one in cast})) for row in table["map"]]
        try:
            scenario = coherence.check(msgspec.convert(table, Scenario))
            with blaming("solution"):
                for word in (scenario.solution or "").split() if not changes else ():
                    commands.parse(word, scenario)
        except msgspec.ValidationError as error:
            problems = problems or [str(error)]  # A key that was refused above is now missing as well.
        except InputError as error:
            problems += error.problems
        if problems:
            raise InputError(*problems)
        return scenario

    def _renamed(self, glyphs: dict[str, str]) -> dict[int, str]:
        """So that a mod which changes a glyph does not break the maps drawn with the old one."""
        return {
            ord(source.table["glyph"]): glyphs[name]
            for name, layers in self._species.items()
            for source in layers
            if "glyph" in source.table and source.table["glyph"] not in glyphs.values()
        }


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
            if not (rows := _rows(child[key])):
                raise InputError(f"{key}: it has no cells")
            merged |= {"width": len(rows[0]), "height": len(rows)}
    inherited = parent.get("species", {})
    own = {name: inherited.get(name, {}) | traits for name, traits in child.get("species", {}).items()}
    return merged | child | {"species": inherited | own}


def _changed(table: Table, changes: Changes) -> Table:
    table = copy.deepcopy(table)
    for dotted, value in sorted(changes.items(), key=lambda change: not change[0].endswith("map")):
        *path, key = dotted.split(".")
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
