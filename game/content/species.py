"""Species and grounds from the tables of all mods: later files over earlier ones, and children over their `like`."""

import colorsys
import itertools
import zlib
from collections.abc import Iterable, Mapping

import msgspec

from game.content.mod import Source
from game.content.tables import Table
from game.errors import InputError, blaming, unknown
from game.sim.species import Ground, Species

_NOT_INHERITED = ("name", "short_name", "description", "glyph", "colour")


def overlay(sources: Iterable[Source]) -> Table:
    return {key: value for source in sources for key, value in source.table.items()}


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


def resolve_species(
    sources: Mapping[str, list[Source]], changes: Mapping[str, Table], problems: list[str]
) -> list[Species]:
    tables = _with_looks({name: overlay(sources[name]) | changes.get(name, {}) for name in sources})
    parents = {name: table.pop("like", None) for name, table in tables.items()}
    cast = []
    for name, own in tables.items():
        chain = [name]
        try:
            with blaming(sources[name][-1].file):
                chain = lineage(name, parents, "species")
        except InputError as error:
            problems += error.problems
        inherited = {k: v for one in reversed(chain[1:]) for k, v in tables[one].items() if k not in _NOT_INHERITED}
        table = inherited | own | {"id": name, "ancestors": chain[1:]}
        table.setdefault("reach", int(table.get("kind") != "plant"))
        cast.append(msgspec.convert(table, Species))
    return cast


def resolve_grounds(sources: Mapping[str, list[Source]]) -> list[Ground]:
    tables = _with_looks({name: overlay(sources[name]) for name in sources})
    return [msgspec.convert(table | {"id": name}, Ground) for name, table in tables.items()]


def _with_looks(tables: dict[str, Table]) -> dict[str, Table]:
    """Gives a name, a glyph and a colour of its own to each that lacks them."""
    taken = {table.get("glyph") for table in tables.values()}
    for name, table in tables.items():
        if "glyph" not in table:
            letters = itertools.chain(name.upper(), name, map(chr, itertools.count(ord("A"))))
            table["glyph"] = next(letter for letter in letters if letter.isalpha() and letter not in taken)
            taken.add(table["glyph"])
        table.setdefault("name", name.replace("-", " ").replace("_", " ").strip().capitalize() or name)
        red, green, blue = colorsys.hsv_to_rgb(zlib.crc32(name.encode()) % 360 / 360, 0.55, 240)
        table.setdefault("colour", f"#{int(red):02x}{int(green):02x}{int(blue):02x}")
    return tables
