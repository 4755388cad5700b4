"""Which tasks, boons, kits and the like a voyage has, where a mod may replace all that came before it."""

from collections.abc import Sequence

from game.content.mod import Mod
from game.content.tables import Table
from game.content.voyage_files import Part


def on_offer(mods: Sequence[Mod], part: Part) -> Table:
    """By id. A task, a weather or a boon is its last file."""
    found: Table = {}
    for mod in mods:
        table = mod.items["voyage.toml"].table if "voyage.toml" in mod.items else {}
        if _unseats(table, part):
            found = {}
        found |= mod.under(part) if part in ("tasks", "weathers", "boons") else table.get(part, {})
    return found


def _unseats(table: Table, part: Part) -> bool:
    """Weathers and charters count on the tasks and the settlers that they were written for, and charters on lands."""
    replaced = set(table.get("replaces", ()))
    if part in ("weathers", "charters") and replaced & {"tasks", "settlers"}:
        return True
    return part in replaced or (part == "charters" and "home" in table)


def lands_of(mods: Sequence[Mod]) -> list[str]:
    """A mod that gives a `home`, or that replaces the tasks, has none of the lands that came before it."""
    lands: list[str] = []
    for table in (mod.items["voyage.toml"].table for mod in mods if "voyage.toml" in mod.items):
        if table.keys() & {"home", "lands"} or "tasks" in table.get("replaces", ()):
            lands = table.get("lands", [])
    return lands
