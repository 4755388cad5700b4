"""Fills a scenario's table with the species, grounds and seasons that it is to have."""

from collections.abc import Iterator, Mapping

import msgspec

from game.content.layers import merged_traits, name_from
from game.content.species import SpeciesResolver, as_species, tagged, with_successors
from game.content.tables import Table
from game.errors import blaming, unknown
from game.sim.spec.species import SPECIES_LISTS, Ground, Species

Tables = Mapping[str, Table]


def cast(table: Table, species: SpeciesResolver, grounds: Tables, boons: Tables, problems: list[str]) -> Table:
    """An optional species or ground is in it only if it is named, so that a new one changes no old world."""
    seasons = table.get("seasons", [])
    for changes in (table["species"], *(season["species"] for season in seasons)):
        problems += [f"species: {unknown('species', one, species.own)}" for one in changes if one not in species.own]
    problems += [f"boons: {unknown('boon', name, boons)}" for name in table.get("boons", ()) if name not in boons]
    granted = {name: boons[name] for name in table.get("boons", ()) if name in boons}
    years = [
        species.tables(_granted(merged_traits(table["species"], changes), granted, species))
        for changes in (Table(), *(season["species"] for season in seasons))
    ]
    tables, named = years[0], with_successors(_species_named(table, years[0]), years)
    entering = with_successors([*named, *_unasked(table, tables)], years, SPECIES_LISTS)
    present = [name for name in tables if name in entering]
    usual, *seasonal = ([_resolved(name, year, present, name in named, problems) for name in present] for year in years)
    problems[:] = dict.fromkeys(problems)
    used = set(_grounds_named(table, [one for cast in (usual, *seasonal) for one in cast], grounds))
    if "flood" in table:
        dry = tuple(name for name in grounds if name in used and name != table["flood"]["sea"])
        wet = _swimmers(granted, tables, table["flood"]["sea"])
        usual, *seasonal = ([_on_land(one, dry, wet) for one in cast] for cast in (usual, *seasonal))
    has_habitats = any(one.habitat for one in usual if one.id in table.get("population", {}))
    with blaming("cast"):
        shown = tagged(table.get("cast", ()), tables, present)
    return table | {
        "species": usual,
        "grounds": [msgspec.convert(one | {"id": name}, Ground) for name, one in grounds.items() if name in used],
        "seasons": [
            season | {"species": [one for one, before in zip(cast, usual, strict=True) if one != before]}
            for season, cast in zip(seasons, seasonal, strict=True)
        ],
        "boons": [{"name": name_from(name)} | boon | {"id": name} for name, boon in granted.items()],
        "cast": shown,
        "goal": _spelt_out(table["goal"], tables, present) if "goal" in table else None,
        "placement": 2 if has_habitats else 1,
    }


def _swimmers(boons: Tables, tables: Tables, sea: str) -> dict[str, str]:
    """The sea, for each species that a boon lets into it."""
    given = [
        whom for boon in boons.values() for whom, traits in boon["species"].items() if sea in traits.get("habitat", ())
    ]
    return {name: sea for whom in given for name in _meant_by(whom, tables)}


def _meant_by(whom: str, tables: Tables) -> list[str]:
    """A boon may be carried to a world that lacks its species or its tag."""
    return [
        name
        for name, table in tables.items()
        if whom == name or (whom[:1] == "#" and whom[1:] in table.get("tags", ()))
    ]


def _on_land(species: Species, dry: tuple[str, ...], swimmers: dict[str, str]) -> Species:
    """Where the sea rises, only a flier and one whose habitat names the sea can live in it."""
    if species.habitat or species.flies:
        return species
    return msgspec.structs.replace(species, habitat=(*dry, swimmers[species.id]) if species.id in swimmers else dry)


def _unasked(table: Table, candidates: Tables) -> list[str]:
    """The species or grounds that a world has without naming them."""
    return [name for name, one in candidates.items() if not (one.get("optional") or table.get("only_named"))]


def _granted(changes: dict[str, Table], boons: Tables, species: SpeciesResolver) -> dict[str, Table]:
    """A boon's lists add to those that there are, so that boons combine. No habitat already means anywhere."""
    for name, boon in boons.items():
        tables = species.tables(changes)
        for whom, traits in boon["species"].items():
            for one in _meant_by(whom, tables):
                changes = merged_traits(changes, {one: _added_to(tables[one], traits, name)})
    return changes


def _added_to(own: Table, traits: Table, boon: str) -> Table:
    lists = {key: more for key, more in traits.items() if isinstance(more, list) and key != "on"}
    added = traits | {key: list(dict.fromkeys([*own.get(key, ()), *more])) for key, more in lists.items()}
    if not own.get("habitat"):
        added["habitat"] = []
    if "on" in traits:
        added["on"] = [*own.get("on", ()), *(reaction | {"boon": boon} for reaction in traits["on"])]
    return added


def _resolved(name: str, tables: Tables, present: list[str], is_named: bool, problems: list[str]) -> Species:
    """One that the world does not name does not sprout there."""
    own: list[str] = []
    species = as_species({**tables[name], **({} if is_named else {"sprout_chance": 0})}, tables, present, own)
    problems += [f"species.{name}.{problem}" for problem in own]
    return species


def _species_named(table: Table, tables: Tables) -> Iterator[str]:
    glyphs = set("".join(table.get("map", ())))
    yield from (name for name, one in tables.items() if one["glyph"] in glyphs)
    for key in ("population", "stock", "species", "cast", "hold", "settlers"):
        yield from table.get(key, ())
    for season in table.get("seasons", ()):
        yield from season["species"]
    yield from (layer.get("scatter", "") for layer in table.get("terrain", ()))
    yield from (name for goal in _parts(table.get("goal")) for name in goal.get("species", ()))
    yield from _cued(table, "put:")


def _grounds_named(table: Table, species: list[Species], grounds: Tables) -> Iterator[str]:
    glyphs = set("".join(table.get("ground_map", ())))
    yield from (name for name, one in grounds.items() if one["glyph"] in glyphs)
    yield from _unasked(table, grounds)
    yield table.get("ground", "")
    yield from (layer.get(key, "") for layer in table.get("terrain", ()) for key in ("ground", "on", "around"))
    yield from (name for one in species for name in one.grounds_named)
    yield table.get("flood", {}).get("sea", "")
    yield from _cued(table, "paint:")


def _cued(table: Table, verb: str) -> list[str]:
    return [event["do"].split(":")[1] for event in table.get("events", ()) if event["do"].startswith(verb)]


def _parts(goal: Table | None) -> Iterator[Table]:
    if goal:
        yield goal
        for part in (*goal.get("also", ()), goal.get("then"), goal.get("bonus")):
            yield from _parts(part)


def _spelt_out(goal: Table, tables: Tables, present: list[str]) -> Table:
    """With species in place of tags."""
    with blaming("goal.species"):
        spelt: Table = {"species": tagged(goal.get("species", ()), tables, present)}
    spelt["also"] = [_spelt_out(other, tables, present) for other in goal.get("also", ())]
    return goal | spelt | {key: _spelt_out(goal[key], tables, present) for key in ("then", "bonus") if key in goal}
