"""Checks that the parts of a scenario fit each other, whether it comes from a file, an option or a save."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from game.errors import MOST_PROBLEMS, InputError, unknown
from game.sim.scenario import MAX_CELLS, Goal, Scenario, share_of
from game.sim.species import Ground, Species


def check(scenario: Scenario) -> Scenario:
    if problems := list(islice(_problems(scenario), MOST_PROBLEMS)):
        raise InputError(*problems)
    return scenario


def species_problems(species: Species, kinds: Sequence[str], grounds: Sequence[str]) -> Iterator[str]:
    for trait in ("hunts", "immune_to", "diet"):
        yield from _names(trait, "species", getattr(species, trait), kinds)
    yield from _names("habitat", "ground", species.habitat, grounds)


def glyph_clashes(things: Iterable[Species | Ground]) -> Iterator[tuple[str, str]]:
    """The id of each one whose glyph an earlier one has, with the complaint."""
    owners: dict[str, str] = {}
    for thing in things:
        if owners.setdefault(thing.glyph, thing.id) != thing.id:
            yield thing.id, f'glyph: "{thing.glyph}" already belongs to {owners[thing.glyph]}; choose another'


def _problems(scenario: Scenario) -> Iterator[str]:
    if scenario.cells > MAX_CELLS:
        yield f"size: {scenario.width}x{scenario.height} is {scenario.cells:,} cells; the limit is {MAX_CELLS:,}"
        return
    kinds = [species.id for species in scenario.species]
    grounds = [ground.id for ground in scenario.grounds]
    for species in scenario.species:
        yield from (f"species.{species.id}.{problem}" for problem in species_problems(species, kinds, grounds))
    yield from (f"species.{name}.{problem}" for name, problem in glyph_clashes(scenario.species))
    yield from _names("population", "species", scenario.population, kinds)
    yield from _names("stock", "species", scenario.stock, kinds)
    yield from _names("ground", "ground", [scenario.ground], grounds)
    for layer in scenario.terrain:
        yield from _names("terrain", "ground", [layer.ground, layer.on], grounds)
    yield from _map("map", scenario.map, [".", *(species.glyph for species in scenario.species)], scenario)
    yield from _map("ground_map", scenario.ground_map, [".", *(ground.glyph for ground in scenario.grounds)], scenario)
    yield from _head_count(scenario)
    if scenario.goal:
        yield from _names("goal.species", "species", scenario.goal.species, kinds)
        yield from _goal(scenario.goal, scenario)


def _names(key: str, what: str, names: Iterable[str], known: Sequence[str]) -> Iterator[str]:
    strangers = islice((name for name in names if name not in known), MOST_PROBLEMS)
    return (f"{key}: {unknown(what, name, known)}" for name in strangers)


def _map(key: str, rows: Sequence[str], glyphs: list[str], scenario: Scenario) -> Iterator[str]:
    if rows and len(rows) != scenario.height:
        yield f"{key}: it has {len(rows)} rows, but the board is {scenario.height} high"
    known = set(glyphs)
    for number, row in enumerate(rows, 1):
        if strangers := set(row) - known:
            column = min(row.index(stranger) for stranger in strangers)
            choices = " ".join(glyphs)
            yield f'{key}: row {number}, column {column + 1}: unknown glyph "{row[column]}"; choose from {choices}'
            return
        if len(row) != scenario.width:
            yield f"{key}: row {number} has {len(row)} cells, but the board is {scenario.width} wide"
            return


def _head_count(scenario: Scenario) -> Iterator[str]:
    wanted = {
        name: amount if isinstance(amount, int) else int(share_of(amount, scenario.cells))
        for name, amount in scenario.population.items()
    }
    if (total := sum(wanted.values())) > scenario.cells:
        yield f"population: {total:,} organisms cannot fit in {scenario.width}x{scenario.height} cells"
    played = [species for species in scenario.species if species.played]
    for species in played:
        if isinstance(scenario.population.get(species.id), str):
            yield f"population.{species.id}: there is one player at most, so give 0 or 1, not a share"
            return
    players = sum(wanted.get(species.id, 0) + "".join(scenario.map).count(species.glyph) for species in played)
    if players > 1:
        names = " or ".join(species.id for species in played)
        yield f"{'map' if scenario.map else 'population'}: there may be one {names} at most, not {players}"


def _goal(goal: Goal, scenario: Scenario) -> Iterator[str]:
    if goal.kind in ("clear", "keep") and not goal.species:
        yield f'goal.species: a "{goal.kind}" goal needs at least one species'
    if goal.kind in ("survive", "reach") and not scenario.has_player:
        yield f'goal.kind: a "{goal.kind}" goal needs the player on the board'
    if goal.kind == "reach" and goal.place is None:
        yield 'goal.place: a "reach" goal needs a place, such as [3, 0]'
    if goal.place and (goal.place[0] >= scenario.width or goal.place[1] >= scenario.height):
        yield f"goal.place: {list(goal.place)} is off the {scenario.width}x{scenario.height} board"
