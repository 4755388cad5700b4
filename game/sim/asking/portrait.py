"""Organisms as the next turn will find them."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from game.sim.asking.rehearsal import Rehearsal, rehearse
from game.sim.asking.variation import Inheritance, inheritance_of
from game.sim.engine import PLAIN
from game.sim.rules.ability import strength_on
from game.sim.rules.pouncing import end_of_run, in_the_way
from game.sim.spec.grid import Area
from game.sim.spec.species import HERITABLE, Species
from game.sim.state.arrays import EMPTY, NOWHERE, WALL, State
from game.sim.state.dice import CERTAIN
from game.sim.state.genes import INITIATIVE, expressed, is_individual, own
from game.sim.world import World


class Portrait(NamedTuple):
    cell: int
    species: Species  # with its own values of the traits that vary
    strength: int
    age: int
    unfed: int
    place: int  # in the line-up, from 1
    among: int
    rests: int  # turns more
    is_crouching: bool
    rehearsal: Rehearsal | None  # of a meeting with the player
    inherited: tuple[Inheritance, ...] = ()
    load: int = EMPTY  # the kind that it carries


def portray(world: World, cell: int) -> Portrait | None:
    if world.kind[cell] in (EMPTY, WALL):
        return None
    state, turn = world.state(PLAIN), world.turn
    scenario = world.scenario.during(world.scenario.season_on(turn + 1))
    body, species, strength = state.body[cell], scenario.of(state.kind[cell]), strength_on(state, cell, turn + 1)
    if species.varies:
        species = replace(species, **_own_traits(state, cell))
    place = 1 + _ahead_of(world, cell, species.initiative)
    rehearsal = rehearse(world, cell) if world.now.player not in (NOWHERE, cell) else None
    mood = (max(0, state.mood[cell].rests_until - turn), bool(state.mood[cell].aim)) if len(state.mood) else (0, False)
    among = int(world.counts.sum())
    load = state.loads[cell].kind if len(state.loads) else EMPTY
    times, inherited = (turn - body.born, turn - body.fed), inheritance_of(world, cell)
    return Portrait(cell, species, strength, *times, place, among, *mood, rehearsal, inherited, load)


def _own_traits(state: State, cell: int) -> dict[str, Any]:
    values = {name: expressed(state, cell, at) for at, name in enumerate(HERITABLE) if is_individual(state, cell, at)}
    return {name: value / CERTAIN if name.endswith("_chance") else value for name, value in values.items()}


class Mark(NamedTuple):
    diver: int
    cell: int
    turns: int  # until it comes down, 1 being the next


class Intents(NamedTuple):
    """What can be read off the animals a turn ahead."""

    sleepers: tuple[int, ...] = ()  # cells
    pounces: tuple[tuple[int, ...], ...] = ()  # each from the hunter's cell, to the last that it would enter or attack
    strengths: dict[int, int] = {}  # by cell
    loads: dict[int, int] = {}  # the kind that is carried, by its carrier's cell
    dives: tuple[Mark, ...] = ()


def intents_in(world: World, area: Area) -> Intents:
    state, cells = world.state(PLAIN), world.grid.cells(area).ravel()
    cells = cells[world.kind[cells] != EMPTY]
    animals = cells[world.traits["animal"][world.kind[cells]] != 0]
    strengths = dict(zip(animals.tolist(), world.body["strength"][animals].tolist(), strict=True))
    carriers = cells[world.loads["kind"][cells] != EMPTY].tolist() if len(world.loads) else []
    loads = {cell: state.loads[cell].kind for cell in carriers}
    if not len(world.mood):
        return Intents(strengths=strengths, loads=loads)
    moods, pounces = world.mood[cells], []
    for cell in cells[moods["aim"] != 0].tolist():
        step = state.mood[cell].aim
        player = world.now.player  # The line goes on past him, as he may step out of it or along it.
        end = in_the_way(state, cell, step, player) or end_of_run(state, cell, step, player)
        pounces.append(tuple(range(cell, end + step, step)))
    divers = cells[world.dives["cell"][cells] != 0].tolist() if len(world.dives) else []
    dives = tuple(Mark(cell, state.dives[cell].cell, state.dives[cell].on - world.turn) for cell in divers)
    return Intents(tuple(cells[moods["rests_until"] > world.turn].tolist()), tuple(pounces), strengths, loads, dives)


def _ahead_of(world: World, cell: int, initiative: int) -> int:
    line = world.line[: world.now.lined_up]
    if world.scenario.order == "reading":
        return int(((line < cell) & (line != NOWHERE)).sum())
    if (world.traits["individual"] >> INITIATIVE & 1).any():
        state, cells = world.state(PLAIN), world.living.tolist()
        ranks = {one: -own(state, one, INITIATIVE, state.traits[state.kind[one]].initiative) for one in cells}
        return sorted(cells, key=ranks.__getitem__).index(cell)
    elders = line[: world.place[cell]]
    initiatives = world.traits["initiative"]
    peers = initiatives.take(world.kind.take(elders[elders != NOWHERE])) == initiative
    return int(world.tally["alive"][initiatives > initiative].sum() + peers.sum())
