"""What an organism other than the player carries. It is never lost sight of: it is set down, or it dies."""

from game.sim.rules.emit import emit_rare
from game.sim.rules.senses import free_neighbour, has_load, is_free, nearest_free
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, State


def take(world: State, carrier: int, cell: int) -> None:
    emit_rare(world, ev.TOOK, 0, carrier, cell, world.kind[carrier], world.kind[cell], 0, 0)
    spill(world, cell)


def put_down(world: State, carrier: int) -> None:
    """On a free neighbour. With none, it keeps it."""
    place = free_neighbour(world, carrier, world.loads[carrier].kind)
    if place:
        release(world, carrier, place, ev.SET_DOWN)


def release(world: State, cell: int, place: int, why: int) -> None:
    emit_rare(world, ev.RELEASED, why, cell, place, world.kind[cell], world.loads[cell].kind, 0, 0)


def spill(world: State, cell: int) -> None:
    """A load whose carrier is gone comes down where it is, or else as near as it can."""
    if world.kind[cell] == EMPTY and has_load(world, cell):
        if is_free(world, world.loads[cell].kind, cell):
            release(world, cell, cell, ev.SET_DOWN)
        else:
            put_aside(world, cell)


def put_aside(world: State, cell: int) -> None:
    """With nowhere to go, it dies."""
    place = nearest_free(world, cell, world.loads[cell].kind)
    release(world, cell, place or cell, ev.SET_DOWN if place else ev.LOST)


def spill_since(world: State, first: int) -> None:
    """In each cell that has been left since that event."""
    for index in range(first, world.work.logged if len(world.loads) else 0):
        spill(world, world.log[index].at)
        spill(world, world.log[index].to)
