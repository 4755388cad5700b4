"""One thing turning into another: by age, by death, by being spread onto, and by the scenario's own cues."""

from game.sim.rules.emit import emit_rare
from game.sim.rules.heredity import pass_on
from game.sim.rules.instincts import is_crowded, is_grown
from game.sim.rules.loads import put_aside, spill
from game.sim.rules.senses import can_live, free_neighbour, has_load, is_free, nearest_free, pick, reachable
from game.sim.spec.verbs import PAINT, PUT
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, FUEL, State
from game.sim.state.dice import happens
from game.sim.state.genes import SPREAD_CHANCE, SPREAD_TRIES, STRENGTH, WANES, own


def _remove(world: State, cause: int, cell: int, why: int) -> None:
    strength = world.body[cause].strength
    emit_rare(
        world, ev.DIED, why, cause, cell, world.kind[cause], world.kind[cell], strength, world.body[cell].strength
    )


def _add(world: State, parent: int, kind: int, source: int, cell: int, why: int) -> None:
    emit_rare(world, ev.BORN, why, source, cell, parent, kind, 0, world.traits[kind].strength)


def run_out(world: State, cell: int) -> None:
    kind = world.kind[cell]
    _remove(world, cell, cell, ev.ENDED)
    if world.traits[kind].becomes:
        _add(world, kind, world.traits[kind].becomes, cell, cell, ev.GREW)


def leave_remains(world: State, kind: int, cell: int) -> None:
    remains = world.traits[kind].leaves
    place = cell if is_free(world, remains, cell) else free_neighbour(world, cell, remains)
    if place:
        _add(world, kind, remains, cell, place, ev.LEFT)


def consume(world: State, cell: int) -> None:
    kind = world.kind[cell]
    traits = world.traits[kind]
    chance = own(world, cell, SPREAD_CHANCE, traits.spread_chance)
    for _ in range(own(world, cell, SPREAD_TRIES, traits.spread_tries)):
        fuel = reachable(world, cell, kind, FUEL)
        if fuel and happens(world, cell, chance) and is_grown(world, cell) and not is_crowded(world, cell):
            bed = pick(world, cell, fuel)
            if has_load(world, bed):  # or the newborn would have it
                put_aside(world, bed)
            _remove(world, cell, bed, ev.CONSUMED)
            _add(world, kind, traits.young, cell, bed, ev.SPREAD)
            if len(world.varied) and world.has_genes[kind]:
                pass_on(world, cell, cell, bed)


def paint(world: State, cell: int, ground: int, why: int) -> None:
    if world.ground[cell] != ground:
        emit_rare(world, ev.PAINTED, why, cell, cell, ground, EMPTY, 0, 0)


def wane(world: State, cell: int) -> None:
    kind, body = world.kind[cell], world.body[cell]
    is_due = (world.now.turn - body.born) % own(world, cell, WANES, world.traits[kind].wanes) == 0
    if is_due and body.strength > own(world, cell, STRENGTH, world.traits[kind].strength):
        emit_rare(world, ev.WANED, 0, cell, cell, kind, EMPTY, body.strength - 1, 0)


def take_cue(world: State, number: int) -> None:
    """It puts nothing on a taken cell, and no ground under one that could not live on it."""
    cue, since = world.cues[number], world.now.turn - world.cues[number].at
    if since < 0 or (since % cue.every if cue.every else since):
        return
    cell, occupant = cue.cell, world.kind[cue.cell]
    if cue.verb == PUT:
        if occupant == EMPTY and can_live(world, cue.subject, cell):
            _add(world, cue.subject, cue.subject, cell, cell, ev.CUED)
        elif len(world.sinks):
            _flush_out(world, cue.subject, cell)
    elif cue.verb == PAINT:
        habitat = world.traits[occupant].habitat
        if habitat == 0 or (habitat >> cue.subject) & 1:
            paint(world, cell, cue.subject, ev.CUED)
    elif occupant != EMPTY:
        _remove(world, cell, cell, ev.VANISHED)
        spill(world, cell)


def _flush_out(world: State, kind: int, burrow: int) -> None:
    """On a sinking island a newcomer always comes, on the nearest cell that it can."""
    place = nearest_free(world, burrow, kind)
    if place:
        _add(world, kind, kind, burrow, place, ev.CUED)
