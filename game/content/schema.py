"""The keys that each kind of file may have."""

from typing import Any

from game.content.tables import Table, keys_of, sift
from game.sim.scenario import Count, Goal, Layer, Scenario, Share
from game.sim.species import Colour, Ground, Name, Species, Text

COLOURS = (
    *("background", "panel", "control", "highlight", "text", "quiet", "accent", "on_accent"),
    *("ability", "good", "warning", "danger", "burn"),
)
MANIFEST_KEYS: dict[str, Any] = {"name": Name, "version": Name, "description": Text, "author": Name, "licence": Name}
THEME_KEYS: dict[str, Any] = dict.fromkeys(COLOURS, Colour)
GROUND_KEYS = keys_of(Ground, "id")
TRAIT_KEYS = keys_of(Species, "id", "ancestors")
SPECIES_KEYS = TRAIT_KEYS | {"like": str, "joins": dict[str, Count | Share]}
SCENARIO_KEYS = keys_of(Scenario, "id", "grounds") | {
    "like": str,
    "map": str,
    "ground_map": str,
    "terrain": list[Layer],
    "goal": Goal,
    "species": dict[str, dict[str, Any]],
}


def sift_scenario(table: Table, problems: list[str]) -> Table:
    sound = sift(table, SCENARIO_KEYS, problems)
    changes = sound.get("species", {})
    sound["species"] = {name: sift(changes[name], TRAIT_KEYS, problems, f"species.{name}.") for name in changes}
    return sound
