"""A board, as glyphs, and as a scenario that plays."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import tomli_w
from numpy.typing import NDArray

from game import disk, folders
from game.content.library import unmodded
from game.content.schema import ABILITY_KEYS, GROUND_KEYS, TRAIT_KEYS
from game.content.tables import MAX_TEXT_BYTES, Table
from game.errors import InputError, blaming
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species

Rows = NDArray[np.uint8]
_KEPT = ("grid", "order", "ability", "ground", "scored", "charges", "cast", "events", "goal", "stock", "boat", "hold")


def draw_map(rows: Rows, glyphs: list[str]) -> list[str]:
    table = dict(enumerate(glyphs))
    return [row.tobytes().decode("latin-1").translate(table) for row in rows]


def species_map(scenario: Scenario, kinds: Rows) -> list[str]:
    return draw_map(kinds, [".", *(species.glyph for species in scenario.species)])


def as_table(scenario: Scenario, kinds: Rows, ground: Rows) -> Table:
    """That board under the scenario's rules, as a file would say it. Boons are left in the traits."""
    usual = _known_to_the_base_game(scenario)
    table: Table = {"name": scenario.name, "description": scenario.description}
    whole = msgspec.to_builtins(msgspec.structs.replace(scenario, species=(), seasons=()))
    table |= {key: whole[key] for key in (*_KEPT, "settlers", "seed", "solution", "certain") if key in whole}
    table["map"] = "\n".join(species_map(scenario, kinds)) + "\n"
    if (ground != scenario.ground_named(scenario.ground)).any():
        table["ground_map"] = "\n".join(draw_map(ground, [one.glyph for one in scenario.grounds])) + "\n"
    if scenario.flood:
        table["flood"] = {"sea": scenario.flood.sea, "map": "".join(f"{row}\n" for row in scenario.flood.map)}
    changes = {one.id: _differences(one, usual.get(one.id), TRAIT_KEYS) for one in scenario.species}
    for one in scenario.species:
        if one.ancestors:  # It would inherit what is changed in them.
            changes[one.id] |= {key: _as_written(one, key) for name in one.ancestors for key in changes.get(name, ())}
    plain = {species.id for species in unmodded().species}
    if not plain <= changes.keys():
        table["only_named"], plain = True, set()
    table["species"] = {name: traits for name, traits in changes.items() if traits or name not in plain}
    reserved = [one for one in scenario.species if unmodded().resolver.species.own.get(one.id, {}).get("reserve")]
    if reserved and all(one.id in usual for one in reserved):
        table["uses_reserve"] = True
    if scenario.seasons:
        table["seasons"] = [_season_table(scenario, number) for number in range(len(scenario.seasons))]
    return table


def _known_to_the_base_game(scenario: Scenario) -> dict[str, Species]:
    """A mod's namesake of a species in reserve is not."""
    base = unmodded()
    ours = {one.id for one in scenario.species if base.is_from_reserve(one)}
    tables = base.resolver.species.own
    return {one.id: one for one in base.all_species if one.id in ours or not tables[one.id].get("reserve")}


def _season_table(scenario: Scenario, number: int) -> Table:
    season = scenario.seasons[number]
    pairs = list(zip(scenario.during(season).species, scenario.species, strict=True))
    changes = {one.id: _differences(one, usual, TRAIT_KEYS) for one, usual in pairs if one != usual}
    table: Table = msgspec.to_builtins(msgspec.structs.replace(season, species=()))
    return table | {"species": changes}


def as_toml(table: Table) -> bytes:
    return tomli_w.dumps(table, multiline_strings=True).encode()


def export(name: str, scenario: Scenario, kinds: Rows, ground: Rows) -> Path:
    """Writes a new mod with the board as its scenario. It plays the same with no other mod switched on."""
    # The prefix keeps the id clear of the game's own scenarios, and of the file names that Windows reserves.
    words = [word for word in re.findall("[a-z0-9]+", name.lower()[:30]) if word != "my"]
    with blaming(folders.mods_folder()):
        mod = folders.unused_path(folders.mods_folder(), "-".join(["my", *(words or ["world"])]), "")
        disk.write_folder(mod, _files(mod.name, name, scenario, kinds, ground))
    return mod


def _files(identifier: str, name: str, scenario: Scenario, kinds: Rows, ground: Rows) -> dict[str, bytes]:
    base, table = unmodded(), as_table(scenario, kinds, ground)
    usual = _known_to_the_base_game(scenario)
    table |= {"name": name, "description": f"Made with the brush, from {scenario.name}."}
    if not scenario.goal:
        table.pop("seed", None)
    files = {f"scenarios/{identifier}.toml": table, "mod.toml": {"depends": []}}
    optional = {"optional": True} if "only_named" in table else {}  # Or they would replace their own mod's whole.
    for one in scenario.species:
        if one.id not in usual:
            # Only enough for it to exist: more would override its own mod wherever that is on.
            parent = {"like": one.ancestors[0]} if one.ancestors and one.ancestors[0] in usual else {}
            files[f"species/{one.id}.toml"] = {"glyph": one.glyph} | parent | optional
    for soil in scenario.grounds:
        if soil not in base.all_grounds:
            files[f"grounds/{soil.id}.toml"] = _differences(soil, None, GROUND_KEYS) | optional
    if scenario.power not in base.abilities.values():
        files[f"abilities/{scenario.ability}.toml"] = _differences(scenario.power, None, ABILITY_KEYS)
    written = {path: as_toml(content) for path, content in files.items()}
    if max(map(len, written.values())) > MAX_TEXT_BYTES:
        raise InputError("this board is too large for a scenario file, which may be 8 MiB")
    return written


def _differences(thing: object, usual: object, keys: Iterable[str]) -> dict[str, Any]:
    return {key: _as_written(thing, key) for key in keys if getattr(thing, key, None) != getattr(usual, key, None)}


def _as_written(thing: object, key: str) -> Any:
    return msgspec.to_builtins(getattr(thing, key))
