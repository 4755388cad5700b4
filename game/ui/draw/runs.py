"""A line of text as runs that SDL can shape: each in one font, one script and one direction."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from game.content.media.fonts import letters_of

_BACKWARDS = ("R", "AL", "AN")
_A_MARK = "\u0300"


class Run(NamedTuple):
    text: str  # in the order of reading
    font: int
    script: str
    is_backwards: bool


def runs_of(text: str, fonts: Sequence[bytes]) -> list[Run]:
    """From left to right. Each letter has the first font that has it, or else the first."""
    styles, font, script = [], 0, next(filter(None, map(_script_of, text)), "Latn")
    for letter in text:
        if unicodedata.category(letter) not in ("Mn", "Mc", "Cf") or letter not in letters_of(fonts[font]):
            having = (number for number, one in enumerate(fonts) if letter in letters_of(one))
            font = next(having, font if unicodedata.category(letter) == "Cf" else 0)
        script = _script_of(letter) or script
        styles.append((font, script))
    runs = []
    for (style, is_backwards), group in groupby(_as_shown(text), lambda one: (styles[one[0]], one[1])):
        letters = [text[index] for index, _ in group]
        runs.append(Run("".join(reversed(letters) if is_backwards else letters), *style, is_backwards))
    return runs


def _as_shown(text: str) -> list[tuple[int, bool]]:
    """Each letter's index from left to right, and whether it is read the other way."""
    if not any(unicodedata.bidirectional(letter) in _BACKWARDS for letter in text):
        return [(index, False) for index in range(len(text))]
    from bidi import algorithm

    # The algorithm drops joiners, which shaping needs. As marks, they stay with their letters.
    marked = "".join(_A_MARK if unicodedata.bidirectional(letter) in ("BN", "") else letter for letter in text)
    line = algorithm.get_empty_storage()
    line["base_level"] = algorithm.get_base_level(marked)
    line["base_dir"] = "R" if line["base_level"] else "L"
    algorithm.get_embedding_levels(marked, line)
    for index, letter in enumerate(line["chars"]):
        letter["index"] = index
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(line, False)
    return [(letter["index"], letter["level"] % 2 == 1) for letter in line["chars"]]


@lru_cache(4096)
def _script_of(letter: str) -> str | None:
    """None for spaces, digits and the like, which go with their neighbours."""
    from fontTools.unicodedata import script

    return None if script(letter) in ("Zyyy", "Zinh", "Zzzz") else str(script(letter))
