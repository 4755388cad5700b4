"""Checks that the parts of a scenario fit each other, whether it comes from a file, an option or a save."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from game.errors import MOST_PROBLEMS, InputError
from game.sim.spec.flood import MAX_FLOODED_SIDE, TURNS, Flood
from game.sim.spec.goal import BONUS, MAX_CLAUSES, Goal, Place
from game.sim.spec.orders import parse
from game.sim.spec.scenario import MAX_CELLS, Scenario, share_of
from game.sim.spec.species import FIXED, Ground, Species
from game.sim.spec.trait_checks import not_played, species_problems, unknown_names
from game.sim.spec.verbs import PUT


def check(scenario: Scenario) -> Scenario:
    if problems := list(islice(_problems(scenario), MOST_PROBLEMS)):
        raise InputError(*problems)
    return scenario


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
        found = species_problems(species, scenario.species, grounds)
        yield from (f"species.{species.id}.{problem}" for problem in found)
    yield from _seasons(scenario, grounds)
    yield from (f"species.{name}.{problem}" for name, problem in glyph_clashes(scenario.species))
    yield from unknown_names("population", "species", scenario.population, kinds)
    yield from unknown_names("stock", "species", scenario.stock, kinds)
    yield from unknown_names("cast", "species", scenario.cast, kinds)
    yield from not_played("hold", scenario.hold, scenario.species)
    yield from not_played("settlers", scenario.settlers, scenario.species)
    yield from _place("boat", scenario.boat, scenario)
    yield from _events(scenario)
    yield from unknown_names("ground", "ground", [scenario.ground], grounds)
    for number, layer in enumerate(scenario.terrain, 1):
        if bool(layer.ground) == bool(layer.scatter):
            yield f"terrain[{number}]: give it either a ground or a species to scatter"
        named = filter(None, [layer.ground, layer.on or '""', layer.around])
        yield from unknown_names("terrain", "ground", named, grounds)
        yield from not_played("terrain", filter(None, [layer.scatter]), scenario.species)
    yield from _map("map", scenario.map, [".", *(species.glyph for species in scenario.species)], scenario)
    yield from _map("ground_map", scenario.ground_map, [".", *(ground.glyph for ground in scenario.grounds)], scenario)
    yield from _head_count(scenario)
    if scenario.flood:
        yield from _flood(scenario.flood, scenario)
    if scenario.goal:
        yield from _goal(scenario.goal, scenario)


def _place(key: str, place: Place | None, scenario: Scenario) -> Iterator[str]:
    if place and (place[0] >= scenario.width or place[1] >= scenario.height):
        yield f"{key}: {list(place)} is off the {scenario.width}x{scenario.height} board"


def _seasons(scenario: Scenario, grounds: Sequence[str]) -> Iterator[str]:
    usual = {one.id: one for one in scenario.species}
    for number, season in enumerate(scenario.seasons, 1):
        for one in season.species:
            key = f"seasons[{number}].species.{one.id}"
            yield from (f"{key}.{problem}" for problem in species_problems(one, scenario.species, grounds))
            for trait in (*FIXED, "varies", "costs"):
                if getattr(one, trait) != getattr(usual.get(one.id), trait, None):
                    yield f"{key}.{trait}: a season cannot change this"


def _events(scenario: Scenario) -> Iterator[str]:
    for number, event in enumerate(scenario.events, 1):
        try:
            command = parse(event.do, scenario)
        except InputError as error:
            yield f"events[{number}].do: {error}"
            continue
        if not command.cell:
            yield f'events[{number}].do: "{event.do}" is a move of the player\'s; an event can put, clear or paint'
        elif command.verb == PUT:
            yield from not_played(f"events[{number}].do", [scenario.of(command.subject).id], scenario.species)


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


def _flood(flood: Flood, scenario: Scenario) -> Iterator[str]:
    yield from unknown_names("flood.sea", "ground", [flood.sea], [ground.id for ground in scenario.grounds])
    yield from _map("flood.map", flood.map, list(TURNS), scenario)
    if max(scenario.width, scenario.height) > MAX_FLOODED_SIDE:
        yield f"flood: a board that sinks may be up to {MAX_FLOODED_SIDE} cells a side"
    if scenario.boat:
        yield "boat: with a flood the boat moves, so leave this out, and put a species that `ferries` on the map"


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


def _goal(whole: Goal, scenario: Scenario) -> Iterator[str]:
    clauses = list(islice(whole.clauses(), MAX_CLAUSES + 1))
    if not whole.turns:
        yield "goal: turns is missing"
    if len(clauses) > MAX_CLAUSES:
        yield f"goal: it has more than the limit of {MAX_CLAUSES} parts"
    for goal, stage, _, key in clauses:
        yield from unknown_names(f"{key}.species", "species", goal.species, [one.id for one in scenario.species])
        yield from _place(f"{key}.place", goal.place, scenario)
        if goal.kind not in ("survive", "reach", "rescue") and not goal.species:
            yield f'{key}.species: a "{goal.kind}" goal needs at least one species'
        if goal.kind in ("survive", "reach", "deliver", "rescue") and not scenario.has_player:
            yield f'{key}.kind: a "{goal.kind}" goal needs the player on the board'
        if goal.kind == "rescue" and not scenario.flood:
            yield f'{key}.kind: a "rescue" goal needs a flood'
        has_place = goal.place or scenario.boat or (scenario.flood and goal.kind == "deliver")
        if goal.kind in ("reach", "deliver") and not has_place:
            yield f'{key}.place: a "{goal.kind}" goal needs a place, such as [3, 0]'
        if (goal.then and (stage == BONUS or ".also" in key)) or (goal.bonus and goal is not whole):
            yield f"{key}: only the goal itself has a bonus, and only it and its `then` have a `then`"
