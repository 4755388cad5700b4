"""The tables that several mods give for one id: later files over earlier ones, and children over their `like`."""

import colorsys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import reduce

import numpy as np

from game.content.glyphs import Sources, assigned, in_tiers
from game.content.mod import Source
from game.content.tables import Table
from game.errors import InputError, unknown

_SHADES = ((0.55, 240), (0.9, 230), (0.3, 250), (0.8, 170), (0.45, 185))
_PALETTE = np.array([colorsys.hsv_to_rgb(hue / 60, *shade) for shade in _SHADES for hue in range(60)], np.int64)


def overlay(sources: Iterable[Source]) -> Table:
    return {key: value for source in sources for key, value in source.table.items()}


def merged_traits(under: Mapping[str, Table], over: Mapping[str, Table]) -> dict[str, Table]:
    return {name: under.get(name, {}) | over.get(name, {}) for name in (*under, *over)}


def overlay_with_traits(sources: Sequence[Source]) -> Table:
    """Under `species`, a later file changes only the traits that it gives."""
    return overlay(sources) | {"species": reduce(merged_traits, (source.table["species"] for source in sources))}


def lineage(name: str, parent_of: Callable[[str], str | None], known: Collection[str], what: str) -> list[str]:
    """A name, then its `like`, then the `like` of that, and so on."""
    chain = [name]
    while (parent := parent_of(chain[-1])) is not None:
        if parent not in known:
            raise InputError(f"like: {unknown(what, parent, known)}")
        if parent in chain:
            raise InputError(f"like: it goes in a circle: {' -> '.join([*chain, parent])}")
        chain.append(parent)
    return chain


def name_from(identifier: str) -> str:
    return identifier.replace("-", " ").replace("_", " ").strip().capitalize() or identifier


def with_looks(sources: Sources, changes: Mapping[str, Table], base_first: bool) -> dict[str, Table]:
    """Each one's table, with a name, a glyph and a colour. The optional ones come late, and those in reserve last."""
    usual, optional, reserve = in_tiers(sources)
    pinned = {name: traits["glyph"] for name, traits in changes.items() if "glyph" in traits}
    glyphs = assigned(sources, pinned, base_first)
    tables = {
        name: {"name": name_from(name)} | overlay(sources[name]) | changes.get(name, {}) | {"glyph": glyphs[name]}
        for name in (*usual, *optional, *reserve)
    }
    _give_colours([tables[name] for name in (*usual, *optional)])
    _give_colours(list(tables.values()))
    return tables


def _give_colours(tables: list[Table]) -> None:
    """Each gets the one that is farthest from all so far, so that a graph tells them apart."""
    distances = np.full(len(_PALETTE), 10**6)
    if any("colour" not in table for table in tables):
        for table in sorted(tables, key=lambda table: "colour" not in table):
            colour = table.setdefault("colour", "#" + bytes(_PALETTE[distances.argmax()].tolist()).hex())
            distances = np.minimum(distances, ((_PALETTE - list(bytes.fromhex(colour[1:]))) ** 2) @ (3, 4, 2))
