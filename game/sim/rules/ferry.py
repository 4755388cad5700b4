"""The boat of a sinking island: whom it takes, and from where."""

from game.sim.rules.emit import emit_rare
from game.sim.rules.loads import spill
from game.sim.rules.senses import are_neighbours, is_ferry
from game.sim.state import events as ev
from game.sim.state.arrays import NOWHERE, State


def find_ferry(world: State) -> int:
    for place in range(world.now.lined_up):
        if is_ferry(world, world.line[place]):
            return world.line[place]
    return NOWHERE


def takes(world: State, cell: int, kind: int) -> bool:
    """Whether there is a boat in that cell that would take one of a kind."""
    return is_ferry(world, cell) and world.traits[kind].is_welcome != 0


def is_beside_ferry(world: State, cell: int) -> bool:
    return world.work.ferry != NOWHERE and are_neighbours(world, cell, world.work.ferry)


def can_board(world: State, cell: int) -> bool:
    """By itself, from where it is."""
    kind = world.kind[cell]
    return world.traits[kind].boards != 0 and takes(world, world.work.ferry, kind) and is_beside_ferry(world, cell)


def board(world: State, cell: int, ferry: int, how: int) -> None:
    kind = world.kind[cell]
    emit_rare(world, ev.DELIVERED, how, cell, ferry, kind, kind, 0, 0)
    spill(world, cell)
