"""The tables that several mods give for one id: later files over earlier ones, and children over their `like`."""

import colorsys
import itertools
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

import numpy as np

from game.content.mod import Source
from game.content.tables import Table
from game.errors import InputError, unknown

Sources = Mapping[str, list[Source]]
_SHADES = ((0.55, 240), (0.9, 230), (0.3, 250), (0.8, 170), (0.45, 185))
_PALETTE = np.array([colorsys.hsv_to_rgb(hue / 60, *shade) for shade in _SHADES for hue in range(60)], np.int64)


def overlay(sources: Iterable[Source]) -> Table:
    return {key: value for source in sources for key, value in source.table.items()}


def merged_traits(under: Mapping[str, Table], over: Mapping[str, Table]) -> dict[str, Table]:
    return {name: under.get(name, {}) | over.get(name, {}) for name in (*under, *over)}


def overlay_with_traits(sources: Sequence[Source]) -> Table:
    """Under `species`, a later file changes only the traits that it gives."""
    return overlay(sources) | {"species": reduce(merged_traits, (source.table["species"] for source in sources))}


def lineage(name: str, parents: Mapping[str, str | None], what: str) -> list[str]:
    """A name, then its `like`, then the `like` of that, and so on."""
    chain = [name]
    while (parent := parents[chain[-1]]) is not None:
        if parent not in parents:
            raise InputError(f"like: {unknown(what, parent, parents)}")
        if parent in chain:
            raise InputError(f"like: it goes in a circle: {' -> '.join([*chain, parent])}")
        chain.append(parent)
    return chain


def name_from(identifier: str) -> str:
    return identifier.replace("-", " ").replace("_", " ").strip().capitalize() or identifier


def with_looks(sources: Sources, changes: Mapping[str, Table] | None = None) -> dict[str, Table]:
    """Each one's table, with a name, a glyph and a colour. The optional ones come last, and give way to the rest."""
    tables = {name: overlay(layers) | (changes or {}).get(name, {}) for name, layers in sources.items()}
    usual = {name: table for name, table in tables.items() if not table.get("optional")}
    optional = {name: table for name, table in tables.items() if name not in usual}
    taken = _give_glyphs(usual, set())
    taken |= {source.table.get("glyph") for name in usual for source in sources[name]}
    for name, table in optional.items():
        if table.get("glyph") in taken and "glyph" not in (changes or {}).get(name, {}):
            del table["glyph"]
    _give_glyphs(optional, taken)
    _give_colours(list((usual | optional).values()))
    return {name: {"name": name_from(name)} | table for name, table in (usual | optional).items()}


def _give_glyphs(tables: dict[str, Table], taken: set[str | None]) -> set[str | None]:
    taken = taken | {table.get("glyph") for table in tables.values()}
    for name, table in tables.items():
        if "glyph" not in table:
            letters = itertools.chain(name.upper(), name, map(chr, itertools.count(ord("A"))))
            table["glyph"] = next(letter for letter in letters if letter.isalpha() and letter not in taken)
            taken.add(table["glyph"])
    return taken


def _give_colours(tables: list[Table]) -> None:
    """Each gets the one that is farthest from all so far, so that a chart tells them apart."""
    distances = np.full(len(_PALETTE), 10**6)
    if any("colour" not in table for table in tables):
        for table in sorted(tables, key=lambda table: "colour" not in table):
            colour = table.setdefault("colour", "#" + bytes(_PALETTE[distances.argmax()].tolist()).hex())
            distances = np.minimum(distances, ((_PALETTE - list(bytes.fromhex(colour[1:]))) ** 2) @ (3, 4, 2))
