"""Diving: a flier marks the cell of its prey, and comes down on whatever is there some turns later."""

from game.sim.rules.emit import emit_rare, lay_to_rest
from game.sim.rules.instincts import is_hungry
from game.sim.rules.moving import can_enter
from game.sim.rules.senses import around, in_range, is_free, look, relates, row_of
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, FOOD, HUNTED, NOWHERE, THREAT, State
from game.sim.state.genes import SIGHT, WINDED, own


def mark_prey(world: State, cell: int, kind: int) -> bool:
    """The first of the nearest in sight. It passes over those that shelter beside something that it fears."""
    traits, row, index = world.traits[kind], row_of(world, cell), 0
    wanted = FOOD if is_hungry(world, cell) else HUNTED
    while in_range(world, index, own(world, cell, SIGHT, traits.sight)):
        seen = look(world, cell, row, index)
        if relates(world, kind, seen, wanted) and not around(world, seen, kind, THREAT):
            emit_rare(world, ev.MARKED, ev.AIMED, cell, seen, kind, world.kind[seen], traits.dives, 0)
            return True
        index += 1
    return False


def dive(world: State, cell: int, kind: int) -> int:
    """Returns what it strikes, or NOWHERE while it hovers, and if it comes down on nothing."""
    target = world.dives[cell].cell
    if world.now.turn < world.dives[cell].on:
        return NOWHERE
    emit_rare(world, ev.MARKED, ev.SPRANG, cell, target, kind, world.kind[target], 0, 0)
    if is_free(world, kind, target):
        emit_rare(world, ev.MOVED, ev.DIVED, cell, target, kind, EMPTY, 0, 0)
        if world.traits[kind].winded:
            lay_to_rest(world, target, target, own(world, target, WINDED, world.traits[kind].winded), ev.WINDED)
        return NOWHERE
    return target if world.kind[target] != kind and can_enter(world, kind, target) else NOWHERE


def is_marked(world: State, cell: int) -> bool:
    for place in range(world.now.lined_up):
        diver = world.line[place]
        if diver != NOWHERE and world.dives[diver].cell == cell:
            return True
    return False
