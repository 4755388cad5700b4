"""A board, written as a scenario file that plays."""

from typing import Any

import msgspec
import numpy as np
import tomli_w
from numpy.typing import NDArray

from game.content.library import Library
from game.content.schema import TRAIT_KEYS
from game.content.tables import MAX_TEXT_BYTES
from game.errors import InputError
from game.sim.scenario import Scenario


def draw_map(rows: NDArray[np.uint8], glyphs: list[str]) -> list[str]:
    table = dict(enumerate(glyphs))
    return [row.tobytes().decode("latin-1").translate(table) for row in rows]


def species_map(scenario: Scenario, kinds: NDArray[np.uint8]) -> list[str]:
    return draw_map(kinds, [".", *(species.glyph for species in scenario.species)])


def scenario_file(scenario: Scenario, kinds: NDArray[np.uint8], ground: NDArray[np.uint8], library: Library) -> bytes:
    table: dict[str, Any] = {"name": f"{scenario.name[:70]}, edited"}
    table |= {key: getattr(scenario, key) for key in ("grid", "order", "ability", "ground")}
    table["map"] = "\n".join(species_map(scenario, kinds)) + "\n"
    if (ground != scenario.ground_named(scenario.ground)).any():
        table["ground_map"] = "\n".join(draw_map(ground, [one.glyph for one in scenario.grounds])) + "\n"
    usual = {species.id: msgspec.structs.asdict(species) for species in library.species}
    changes = {
        species.id: {
            key: getattr(species, key) for key in TRAIT_KEYS if getattr(species, key) != usual[species.id][key]
        }
        for species in scenario.species
        if species.id in usual
    }
    table["species"] = {name: traits for name, traits in changes.items() if traits}
    data = tomli_w.dumps(table, multiline_strings=True).encode()
    if len(data) > MAX_TEXT_BYTES:
        raise InputError("this board is too large for a scenario file, which may be 8 MiB")
    return data
