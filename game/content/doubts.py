"""What a mod's files allow, but its maker cannot have meant."""

from collections.abc import Iterator
from itertools import product

from game.content.library import Library
from game.content.media.fonts import lacking
from game.content.mod import Mod, Source
from game.content.phrasebook import texts_of
from game.content.tables import Table
from game.errors import unknown
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import OF_THE_PLAYER

_ICONS = "sprites/icons/"


def doubts(mod: Mod, library: Library) -> Iterator[str]:
    yield from _idle_traits(mod, library)
    yield from _children_of_the_optional(mod, library)
    yield from _boxes(mod, library)
    for name, source in mod.under("boons").items():
        yield from (f"{source.file}: {doubt}" for doubt in _of_boon(library.resolver.boons.get(name), library))
    for source in mod.under("weathers").values():
        yield from (f"{source.file}: {doubt}" for doubt in _of_icon(source.table, library))


def _changes(source: Source) -> Iterator[tuple[str, Table]]:
    for table in (source.table, *source.table.get("seasons", ())):
        yield from table["species"].items()


def _idle_traits(mod: Mod, library: Library) -> Iterator[str]:
    """Those of the player, on a species that no world lets him be."""
    folders, tables = ("scenarios", "tasks", "boons", "weathers"), library.resolver.species.tables({})
    everywhere = (one for folder in folders for layers in library.sources(folder).values() for one in layers)
    played = {name for source in everywhere for name, traits in _changes(source) if traits.get("played")}
    played |= {name for name, one in tables.items() if one.get("played") or played & set(one["ancestors"])}
    played |= {ancestor for name in played & tables.keys() for ancestor in tables[name]["ancestors"]}
    given = [(source.file, "", name, source.table) for name, source in mod.under("species").items()]
    for source in (source for folder in folders for source in mod.under(folder).values()):
        given += [(source.file, f"species.{name}.", name, traits) for name, traits in _changes(source)]
    for file, prefix, name, traits in given:
        if name in tables and name not in played:
            idle = (trait for trait in OF_THE_PLAYER if traits.get(trait))
            yield from (f"{file}: {prefix}{trait}: it does nothing, as {name} is not played" for trait in idle)


def _children_of_the_optional(mod: Mod, library: Library) -> Iterator[str]:
    tables = library.resolver.species.own
    for name, source in mod.under("species").items():
        parent = source.table.get("like")
        if tables.get(parent, {}).get("optional") and not tables[name].keys() & {"optional", "joins"}:
            yield (
                f"{source.file}: like: {parent} is optional, but that is not inherited, so {name} is in every world "
                "and its CSV; say optional = true, or optional = false"
            )


def _boxes(mod: Mod, library: Library) -> Iterator[str]:
    """Letters that no font has."""
    fonts = [asset.data for asset in library.versions("fonts/regular")]
    texts = {str(mod.path): [text for message in texts_of(mod) for text in message]}
    for file in mod.under("languages").values():
        texts[file.file] = [text for one in file.catalogue.values() for text in one.texts]
    for place, some in texts.items():
        if letters := lacking(some, fonts):
            sample = " ".join(letters[:8]) + (" …" if letters[8:] else "")
            yield f"{place}: no font has {sample}, so they show as boxes; add a fonts/regular.ttf that has them"


def _of_boon(boon: Table | None, library: Library) -> Iterator[str]:
    if boon is None:
        return
    if not any(boon["species"].values()):
        yield "it changes nothing; give it a table such as [species.human]"
    yield from _of_icon(boon, library)


def _of_icon(table: Table, library: Library) -> Iterator[str]:
    icons = [name.removeprefix(_ICONS) for mod in library.mods for name in mod.items if name.startswith(_ICONS)]
    if "icon" in table and table["icon"] not in icons:
        yield f"icon: {unknown('icon', table['icon'], icons)}"


def walls(world: Scenario, source: Source, mod: Mod) -> Iterator[str]:
    """The mod's dry grounds that the player cannot enter, only because his habitat was listed without them in mind."""
    files = (*mod.under("scenarios").values(), source)
    listed = {name for one in files for name, traits in _changes(one) if "habitat" in traits}
    listed |= {name for name, one in mod.under("species").items() if "habitat" in one.table}
    players = [one for one in map(world.of, world.taking_part) if one.played and one.id not in listed]
    for player, ground in product(players, world.grounds):
        is_new = ground.id in mod.under("grounds") and ground.id in _grounds_laid(world)
        if is_new and not ground.liquid and not player.lives_on(ground):
            yield (
                f"{source.file}: {ground.id} is a wall to {player.id}, whose habitat does not list it; "
                f"give [species.{player.id}] a habitat here, with or without it"
            )


def _grounds_laid(world: Scenario) -> set[str]:
    glyphs = set("".join(world.ground_map))
    painted = {event.do.split(":")[1] for event in world.events if event.do.startswith("paint:")}
    painted |= {world.of(kind).paints for kind in world.taking_part}
    drawn = {one.id for one in world.grounds if one.glyph in glyphs}
    return {world.ground, *drawn, *painted, *(layer.ground for layer in world.terrain)}
