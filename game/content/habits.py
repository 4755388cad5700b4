"""What people type when they mean what the manual says: `color`, "#f80", "orange", "Fox"."""

import difflib
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from game.content.tables import Table
from game.sim.spec.species import SPECIES_LISTS, SUCCESSORS

_SPELLINGS = {"color": "colour", "license": "licence", "authors": "author"}
_COLOURS = ("colour", "tint")
# Keys whose values are ids or fixed words, and those whose own keys are ids.
_IDS = {*SPECIES_LISTS, *SUCCESSORS, "like", "habitat", "paints", "kind", "wander", "grid", "ability", "ground", "cast"}
_IDS |= {"species", "hold", "boons", "on", "around", "scatter", "put", "near"}
_IDS |= {"home", "guide", "replaces", "land", "wards", "needs", "falling"}
_BY_ID = ("species", "population", "stock", "joins", "settlers")
_FREE = ("kits", "charters", "tips")  # Their keys are whatever the author likes.
_DEEPEST = 8


def tidied(table: Table, depth: int = 0) -> Table:
    """A key that is also given in its proper spelling is left, to be complained of."""
    tidy: Table = {}
    for typed, value in table.items():
        key = typed.lower().replace("-", "_")
        key = _SPELLINGS.get(key, key)
        tidy[typed if key in table or key in tidy else key] = _value(key, value, depth + 1)
    return tidy


def _value(key: str, value: Any, depth: int) -> Any:
    if depth > _DEEPEST or isinstance(value, int | float):
        return value
    if isinstance(value, list):
        return [_value(key, one, depth + 1) for one in value]
    if isinstance(value, dict) and key in (*_BY_ID, *_FREE):
        names = {name: name if key in _FREE or _id(name) in value else _id(name) for name in value}
        return {names[name]: _value("", one, depth) for name, one in value.items()}
    if isinstance(value, dict):
        return tidied(value, depth)
    if isinstance(value, str) and key in _IDS:
        return _id(value)
    return as_colour(value) if key in _COLOURS else value


def _id(name: str) -> str:
    return name if name.startswith("#") else name.strip().lower()


def as_colour(value: Any) -> Any:
    """As "#rrggbb" if CSS would understand it, or else as it was."""
    if not isinstance(value, str) or re.fullmatch("#[0-9a-fA-F]{6}", value):
        return value
    from PIL import ImageColor  # It is slow to import.

    for spelling in (value.replace(" ", ""), f"#{value.strip()}"):
        with suppress(ValueError):
            return "#" + bytes(ImageColor.getrgb(spelling)[:3]).hex()
    return value


def as_manifest(table: Table) -> Table:
    """With text for `version = 1.0` and for a list of authors."""
    tidy = tidied(table)
    needed = {key: [one] if isinstance(one, str) else one for key, one in tidy.items() if key == "depends"}
    words = {key: ", ".join(map(str, one)) if isinstance(one, list) else one for key, one in tidy.items()}
    return {key: one if isinstance(one, dict) else str(one) for key, one in words.items() if one != ""} | needed


def is_meant_for(keys: Mapping[str, Any], table: Table) -> bool:
    """Whether a file is one of ours, perhaps with slips in it, and not something else that happens to be there."""
    return all(key in keys or difflib.get_close_matches(key[:60], keys, 1, 0.8) for key in table)
