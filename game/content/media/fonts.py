"""Font files: which letters one has, and one plain face out of a collection or a variable font."""

import io
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro

from game.content.media import picture_cache

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_OWN_FONTS = {False: "SourceSansPro-Regular.ttf", True: "SourceSansPro-Semibold.ttf"}
_WEIGHTS = {False: 400, True: 600}


@cache
def own_font(bold: bool) -> bytes:
    # The package's own list of its files is empty when its path holds a bracket.
    return Path(font_source_sans_pro.font_directory, _OWN_FONTS[bold]).read_bytes()


@cache
def heading_font() -> bytes:
    return Path(font_source_serif_pro.font_directory, "SourceSerifPro-Bold.ttf").read_bytes()


@lru_cache(16)
def letters_of(font: bytes) -> frozenset[str]:
    from fontTools.ttLib import TTFont  # Only a mod's font or language needs it.

    try:
        return frozenset(map(chr, TTFont(io.BytesIO(font), fontNumber=0, lazy=True).getBestCmap() or ()))
    except Exception:  # It has no one error for a damaged font.
        return frozenset()


def lacking(texts: Iterable[str], fonts: Iterable[bytes]) -> list[str]:
    """The letters that neither those fonts nor the game's has."""
    letters = {letter for text in texts for letter in text if not letter.isascii()}
    letters = {letter for letter in letters if unicodedata.category(letter)[0] not in "CZ"}
    return sorted(letters.difference(*map(letters_of, [own_font(False), *fonts]))) if letters else []


@lru_cache(8)
def at_weight(font: bytes, bold: bool) -> bytes:
    """SDL would take a collection's first face, and a variable font's default, which is often its thinnest."""
    try:
        import uharfbuzz  # fontTools can do this too, but takes far longer over a font of many letters.
    except ImportError:  # as on Windows for ARM
        return font

    def oddness(face: uharfbuzz.Face) -> tuple[float, float]:
        style = uharfbuzz.Font(face).get_style_value
        return style(uharfbuzz.StyleTag.ITALIC), abs(style(uharfbuzz.StyleTag.WEIGHT) - weight)

    weight, blob = _WEIGHTS[bold], uharfbuzz.Blob(font)
    face = min((uharfbuzz.Face(blob, index) for index in range(max(1, uharfbuzz.Face(blob).count))), key=oddness)
    if not (face.index or face.has_var_data):
        return font
    maker = f"font 1 {weight}"
    if kept := picture_cache.recall(maker, font):
        return kept
    plan = uharfbuzz.SubsetInput()
    plan.keep_everything()
    if face.has_var_data:
        plan.pin_all_axes_to_default(face)
        plan.pin_axis_location(face, "wght", weight)
    try:
        made: bytes = uharfbuzz.subset(face, plan).blob.data
    except RuntimeError:  # SDL can still draw its default.
        return font
    picture_cache.keep(maker, {font: made})
    return made
