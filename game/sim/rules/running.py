"""Going some cells in a straight line, by a push or in fright. The boat and the sea may be at the end of it."""

from game.sim.rules.emit import emit_rare, stun
from game.sim.rules.ferry import board, takes
from game.sim.rules.senses import is_doomed, is_free, is_sea
from game.sim.rules.sinking import sweep
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, WALL, State


def push(world: State, pusher: int, cell: int, step: int, cells: int) -> None:
    """`pusher` is a kind. One that `slides` goes on for as long as it is on such ground."""
    kind, end = world.kind[cell], cell
    while (cells > 0 or _is_slippery(world, kind, end)) and is_free(world, kind, end + step):
        end, cells = end + step, cells - 1
    is_stopped, beyond = cells > 0 or _is_slippery(world, kind, end), end + step
    falls_in = is_stopped and world.kind[beyond] == EMPTY and is_sea(world, beyond)
    if falls_in or end != cell:
        emit_rare(world, ev.MOVED, ev.PUSHED, cell, beyond if falls_in else end, kind, pusher, 0, 0)
    if falls_in:
        sweep(world, beyond)
    elif is_stopped and takes(world, beyond, kind):
        board(world, end, beyond, ev.PUSHED_IN)
    elif is_stopped and world.traits[kind].slides and world.traits[kind].stuns and _is_animal(world, beyond):
        stun(world, kind, end, beyond, world.traits[kind].stuns, ev.STUNNED)


def bolt(world: State, cell: int, step: int) -> bool:
    """Returns whether it had room to."""
    kind, end, cells = world.kind[cell], cell, world.traits[world.kind[cell]].bolts
    while cells and is_free(world, kind, end + step):
        end, cells = end + step, cells - 1
    is_aboard = cells > 0 and takes(world, end + step, kind)
    while end != cell and is_doomed(world, kind, end) and not is_aboard:
        end -= step
    if end != cell:
        emit_rare(world, ev.MOVED, ev.BOLTED, cell, end, kind, EMPTY, 0, 0)
    if is_aboard:
        board(world, end, end + step, ev.DRIVEN)
    return is_aboard or end != cell


def leap_over(world: State, cell: int, step: int) -> bool:
    """Over its neighbour in that direction. Returns whether it had room to."""
    kind, beyond = world.kind[cell], cell + 2 * step
    if takes(world, beyond, kind):
        board(world, cell, beyond, ev.DRIVEN)
        return True
    if is_free(world, kind, beyond) and not is_doomed(world, kind, beyond):
        emit_rare(world, ev.MOVED, ev.LEAPT, cell, beyond, kind, EMPTY, 0, 0)
        return True
    return False


def _is_slippery(world: State, kind: int, cell: int) -> bool:
    return (world.traits[kind].slides >> world.ground[cell]) & 1 != 0


def _is_animal(world: State, cell: int) -> bool:
    return world.kind[cell] != WALL and world.traits[world.kind[cell]].animal != 0
