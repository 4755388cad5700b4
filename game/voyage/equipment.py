"""What the player lands with."""

from typing import NamedTuple

from game.content.tables import Table


class Equipment(NamedTuple):
    ability: str
    charges: int
    hold: tuple[str, ...] = ()
    boons: dict[str, Table] = {}  # whole, so that they outlast their mods
    hearts: int | None = None  # None for the island's own
