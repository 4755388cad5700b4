"""The sea that takes a sinking island."""

from string import ascii_lowercase
from typing import Final

from msgspec import Struct

MAX_FLOODED_SIDE = 40
NEVER: Final = 2**31 - 1
# A map's letters are the turns at whose end the cells go under: "a" is the first.
TURNS = {letter: turn for turn, letter in enumerate(ascii_lowercase, 1)} | {".": NEVER}


class Flood(Struct, frozen=True, kw_only=True):
    sea: str  # a ground
    map: tuple[str, ...] = ()  # With none, nothing sinks, but the boat and the sea still take what is pushed in.
