"""A board, as glyphs, and as a scenario that plays."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w
from numpy.typing import NDArray

from game import disk, home
from game.content.library import Library
from game.content.schema import GROUND_KEYS, TRAIT_KEYS
from game.content.tables import MAX_TEXT_BYTES
from game.errors import InputError, blaming
from game.sim.scenario import Scenario

Rows = NDArray[np.uint8]


def draw_map(rows: Rows, glyphs: list[str]) -> list[str]:
    table = dict(enumerate(glyphs))
    return [row.tobytes().decode("latin-1").translate(table) for row in rows]


def species_map(scenario: Scenario, kinds: Rows) -> list[str]:
    return draw_map(kinds, [".", *(species.glyph for species in scenario.species)])


def export(name: str, scenario: Scenario, kinds: Rows, ground: Rows) -> Path:
    """Writes a new mod with the board as its scenario. It plays the same with no other mod switched on."""
    # The prefix keeps the id clear of the game's own scenarios, and of the file names that Windows reserves.
    words = [word for word in re.findall("[a-z0-9]+", name.lower()[:30]) if word != "my"]
    with blaming(home.mods_folder()):
        mod = home.unused_path(home.mods_folder(), "-".join(["my", *(words or ["world"])]), "")
        disk.write_folder(mod, _files(mod.name, name, scenario, kinds, ground))
    return mod


def _files(identifier: str, name: str, scenario: Scenario, kinds: Rows, ground: Rows) -> dict[str, bytes]:
    base = Library()
    usual = {species.id: species for species in base.species}
    table: dict[str, Any] = {"name": name, "description": f"Made with the brush, from {scenario.name}."}
    table |= {key: getattr(scenario, key) for key in ("grid", "order", "ability", "ground", "scored")}
    table["map"] = "\n".join(species_map(scenario, kinds)) + "\n"
    if (ground != scenario.ground_named(scenario.ground)).any():
        table["ground_map"] = "\n".join(draw_map(ground, [one.glyph for one in scenario.grounds])) + "\n"
    changes = {one.id: _differences(one, usual.get(one.id), TRAIT_KEYS) for one in scenario.species}
    table["species"] = {species: traits for species, traits in changes.items() if traits}
    files = {f"scenarios/{identifier}.toml": table}
    for one in scenario.species:
        if one.id not in usual:
            # Only enough for it to exist: more would override its own mod wherever that is on.
            parent = {"like": one.ancestors[0]} if one.ancestors and one.ancestors[0] in usual else {}
            files[f"species/{one.id}.toml"] = {"glyph": one.glyph} | parent
    for soil in scenario.grounds:
        if soil not in base.grounds:
            files[f"grounds/{soil.id}.toml"] = _differences(soil, None, GROUND_KEYS)
    written = {path: tomli_w.dumps(content, multiline_strings=True).encode() for path, content in files.items()}
    if max(map(len, written.values())) > MAX_TEXT_BYTES:
        raise InputError("this board is too large for a scenario file, which may be 8 MiB")
    return written


def _differences(thing: object, usual: object, keys: Iterable[str]) -> dict[str, Any]:
    return {key: getattr(thing, key) for key in keys if getattr(thing, key) != getattr(usual, key, None)}
