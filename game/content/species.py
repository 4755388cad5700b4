"""The species of one world: which are in it, and their traits once `like`, tags and the world's changes have told."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from game.content.glyphs import Sources
from game.content.layers import lineage, with_looks
from game.content.tables import Table
from game.errors import InputError, blaming, unknown
from game.sim.spec.reaction import NEWBORNS
from game.sim.spec.species import SPECIES_LISTS, SUCCESSORS, Species

Changes = Mapping[str, Table]  # traits by species
_NOT_INHERITED = ("name", "short_name", "plural", "description", "glyph", "colour", "optional", "reserve")


class SpeciesResolver:
    def __init__(self, sources: Sources, problems: list[str], base_first: bool) -> None:
        self.sources, self.own, self._base_first = sources, with_looks(sources, {}, base_first), base_first
        parents = {name: table.get("like") for name, table in self.own.items()}
        self._lineages = {name: [name] for name in self.own}
        for name in self.own:
            try:
                with blaming(sources[name][-1].file):
                    self._lineages[name] = lineage(name, parents.get, parents, "species")
            except InputError as error:
                problems += error.problems
        self._unchanged = {name: self._table(name, self.own, {}) for name in self.own}

    def tables(self, changes: Changes) -> dict[str, Table]:
        """Of every species, the optional ones last."""
        has_glyphs = any("glyph" in traits for traits in changes.values())
        own = with_looks(self.sources, changes, self._base_first) if has_glyphs else self.own
        is_plain = {name: own is self.own and changes.keys().isdisjoint(self._lineages[name]) for name in own}
        return {name: self._unchanged[name] if is_plain[name] else self._table(name, own, changes) for name in own}

    def _table(self, name: str, own: Mapping[str, Table], changes: Changes) -> Table:
        table: Table = {}
        for one in reversed(self._lineages[name]):
            table = {key: table[key] for key in table if key not in _NOT_INHERITED} | own[one] | changes.get(one, {})
        reach = int(table.get("kind", "animal") == "animal")
        return {"reach": reach} | table | {"id": name, "ancestors": self._lineages[name][1:]}


def with_successors(names: Iterable[str], years: Sequence[Mapping[str, Table]], keys: Iterable[str] = ()) -> set[str]:
    """Those species, and all that can come of them in any season, or that those other traits of theirs name."""
    found, waiting = set[str](), list(names)
    while waiting:
        if (name := waiting.pop()) not in found and name in years[0]:
            found.add(name)
            for table in (tables[name] for tables in years):
                waiting += [table.get(key, "") for key in SUCCESSORS]
                waiting += [other for key in keys for other in table.get(key, ())]
                for reaction in table.get("on", ()):
                    waiting += [reaction.get(effect, "") for effect in NEWBORNS]
                    waiting += reaction.get("whom", ()) if keys else ()
    return found


def tagged(names: Iterable[str], tables: Mapping[str, Table], present: Iterable[str]) -> list[str]:
    """The names, with each "#tag" replaced by the species present that have it."""
    spelt = []
    for name in names:
        if not name.startswith("#"):
            spelt.append(name)
        elif name[1:] in (tags := {tag for table in tables.values() for tag in table.get("tags", ())}):
            spelt += [one for one in present if name[1:] in tables[one].get("tags", ())]
        else:
            advice = unknown("tag", name, sorted(f"#{tag}" for tag in tags))
            raise InputError(advice if tags else f'no species has the tag "{name[1:]}"')
    return list(dict.fromkeys(spelt))


def as_species(table: Table, tables: Mapping[str, Table], present: Sequence[str], problems: list[str]) -> Species:
    """A problem starts with its trait."""
    for key in SPECIES_LISTS:
        if any(name.startswith("#") for name in table.get(key, ())):
            try:
                table = table | {key: tagged(table[key], tables, present)}
            except InputError as error:
                table = table | {key: ()}
                problems.append(f"{key}: {error}")
    reactions = [_with_species_for_tags(reaction, tables, present) for reaction in table.get("on", ())]
    return msgspec.convert(table | {"on": reactions}, Species)


def _with_species_for_tags(reaction: Table, tables: Mapping[str, Table], present: Sequence[str]) -> Table:
    """A tag that nobody has is no error here, as it may be meant for another mod's species."""
    if "whom" not in reaction:
        return reaction
    tags = {name[1:] for name in reaction["whom"] if name.startswith("#")}
    by_tag = [name for name in present if tags.intersection(tables[name].get("tags", ()))]
    by_id = [name for name in reaction["whom"] if not name.startswith("#")]
    return reaction | {"whom": list(dict.fromkeys(by_id + by_tag))}
