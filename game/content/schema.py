"""The keys that each kind of file may have."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from game.content.habits import tidied
from game.content.tables import Table, keys_of, sift
from game.content.voyage_files import Charter, Kit, Part, Region, Settler, TaskKeys, Tier, Weather
from game.sim.spec.flood import Flood
from game.sim.spec.goal import Goal
from game.sim.spec.scenario import Boon, Count, Happening, Layer, Scenario, Season, Share
from game.sim.spec.species import Ability, Colour, Ground, Name, Species, Text

COLOURS = (
    *("background", "panel", "control", "highlight", "text", "quiet", "accent", "on_accent"),
    *("ability", "good", "warning", "danger", "burn"),
)
Rank = Annotated[int, Meta(ge=0, le=9999)]
_Changes = dict[str, dict[str, Any]]  # traits by species, which `sift_changes` checks


class _SeasonTable(Season, frozen=True, kw_only=True):
    species: _Changes = {}  # type: ignore[assignment]


class _FloodTable(Flood, frozen=True, kw_only=True):
    sea: str = ""  # It may be inherited.
    map: str = ""  # type: ignore[assignment]


MANIFEST_KEYS: dict[str, Any] = {"name": Name, "version": Name, "description": Text, "author": Name, "licence": Name}
MANIFEST_KEYS |= {"id": Name, "depends": tuple[str, ...]}
THEME_KEYS: dict[str, Any] = dict.fromkeys(COLOURS, Colour)
GROUND_KEYS = keys_of(Ground, "id") | {"optional": bool, "reserve": bool}
TRAIT_KEYS = keys_of(Species, "id", "ancestors") | {"tags": tuple[str, ...]}
SPECIES_KEYS = TRAIT_KEYS | {"like": str, "joins": dict[str, Count | Share], "optional": bool, "reserve": bool}
ABILITY_KEYS = keys_of(Ability, "id") | {"rank": Rank}
BOON_KEYS = keys_of(Boon, "id") | {"species": _Changes, "from": str, "offered": bool}
WEATHER_KEYS = keys_of(Weather, "id")
SCENARIO_KEYS = keys_of(Scenario, "id", "grounds", "power", "placement", "changes") | {
    "like": str,
    "optional": bool,
    "only_named": bool,
    "uses_reserve": bool,
    "map": str,
    "ground_map": str,
    "terrain": list[Layer],
    "goal": Goal,
    "flood": _FloodTable,
    "species": _Changes,
    "seasons": list[_SeasonTable],
    "events": list[Happening],
    "boons": tuple[str, ...],
}
TASK_KEYS = SCENARIO_KEYS | keys_of(TaskKeys)
VOYAGE_KEYS: dict[str, Any] = {
    "replaces": list[Part],
    "description": Text,
    "guide": str,
    "home": str,
    "lands": list[str],
    "kits": dict[str, Kit],
    "charters": dict[str, Charter],
    "tiers": list[Tier],
    "settlers": dict[str, Settler],
    "regions": dict[str, Region],
    "tips": dict[str, Text],
}


def sift_changes(table: Table, problems: list[str], prefix: str = "") -> Table:
    """The same table, with only the sound traits under `species`."""
    changes = table.get("species", {})
    sound = {name: sift(changes[name], TRAIT_KEYS, problems, f"{prefix}species.{name}.") for name in changes}
    return table | {"species": sound}


def sift_scenario(table: Table, problems: list[str], keys: Mapping[str, Any] = SCENARIO_KEYS) -> Table:
    sound = sift_changes(sift(tidied(table), keys, problems), problems)
    if "seasons" in sound:
        seasons = enumerate(sound["seasons"], 1)
        sound["seasons"] = [sift_changes(season, problems, f"seasons[{number}].") for number, season in seasons]
    return sound
