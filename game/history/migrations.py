"""Brings the header of an older save up to the present format, one step at a time."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

# As the rules had them built in. A save must not change when the base game's files do.
_FIRST_ABILITIES: dict[str, Json] = {
    "potion": {"description": "Raises your strength to 10, fading by one a turn.", "strength": 10, "fades": 1},
    "shield": {"description": "Attackers are thrown aside. Poison and burns still kill.", "repels": True},
    "immortality": {"description": "No fight, poison or burn can kill you.", "dodges": True, "immune": True},
    "speed": {"description": "You jump two cells, over whatever lies between.", "jump": 2, "sure_jumps": 3},
    "purge": {"description": "After each move, everything beside you dies.", "purges": True},
}


def _spell_out_the_ability(header: Json) -> None:
    name = header["scenario"].get("ability", "potion")
    header["scenario"]["power"] = {"id": name, "name": name.title()} | _FIRST_ABILITIES[name]


def _begin_the_branches(header: Json) -> None:
    header |= {"amendments": [], "forks": []}


_STEPS: list[Callable[[Json], None]] = [_spell_out_the_ability, _begin_the_branches]
FORMAT = 1 + len(_STEPS)


def upgrade(header: Json, version: int) -> Json:
    for step in _STEPS[version - 1 :]:
        step(header)
    return header
