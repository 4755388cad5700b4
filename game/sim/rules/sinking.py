"""The flood: it takes the lowest cells as each turn ends, and sweeps away those who cannot swim."""

from game.sim.rules.emit import emit_rare, is_only_hurt
from game.sim.rules.loads import spill
from game.sim.rules.senses import can_swim, is_sea, nearest_free
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, NOWHERE, State


def rise(world: State) -> None:
    for cell in range(len(world.sinks)):
        if world.sinks[cell] == world.now.turn and not is_sea(world, cell):
            emit_rare(world, ev.PAINTED, ev.FLOODED, cell, cell, world.sea, EMPTY, 0, 0)
    for place in range(world.now.lined_up):
        if is_sea(world, world.line[place]):
            sweep(world, world.line[place])


def sweep(world: State, cell: int) -> None:
    """Of one that is in the sea. The player, while he has hearts, is put on the nearest dry cell."""
    kind = world.kind[cell]
    if can_swim(world, kind):
        return
    if not is_only_hurt(world, cell, cell, ev.SWEPT):
        emit_rare(world, ev.DIED, ev.SWEPT, cell, cell, kind, kind, 0, 0)
        spill(world, cell)
        return
    shore = nearest_free(world, cell, kind)
    if shore != NOWHERE:
        emit_rare(world, ev.MOVED, ev.WASHED, cell, shore, kind, EMPTY, 0, 0)
