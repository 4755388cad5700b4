"""What is typed or pasted as a seed. A number is itself, and any other text stands for one."""

import hashlib
import re
import unicodedata

from game.sim.spec.scenario import MAX_SEED
from game.ui.widgets.focus import ERASE

_LONGEST, _SEEDS_OF_WORDS = 40, 10**9


def typed_into(text: str, more: str) -> str:
    return text[:-1] if more == ERASE else (text + more).lstrip()[:_LONGEST]


def seed_of(text: str) -> int | None:
    """None if it is blank. Case does not matter, so that a word can be passed on by mouth."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if re.fullmatch(r"[0-9]+|[0-9]{1,3}([ ,][0-9]{3})+", plain):
        number = int(re.sub("[ ,]", "", plain))
        if number <= MAX_SEED:
            return number
    return int.from_bytes(hashlib.sha256(plain.encode(errors="replace")).digest()) % _SEEDS_OF_WORDS if plain else None
