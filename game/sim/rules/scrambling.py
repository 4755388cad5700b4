"""What the rising water makes an animal do, before any wish of its own."""

from game.sim.rules.ferry import board, can_board
from game.sim.rules.instincts import make_for_the_boat
from game.sim.rules.sailing import sail_to_the_player
from game.sim.rules.senses import is_doomed, is_resting, is_sea, is_wet, neighbour, reachable
from game.sim.state import events as ev
from game.sim.state.arrays import NOWHERE, OPEN, State


def meets_the_boat(world: State, cell: int, kind: int) -> bool:
    """The boat sails, or one that is wet and beside it climbs in, however slow it is. Either is its whole action."""
    if world.traits[kind].ferries:
        sail_to_the_player(world, cell)
        return True
    if is_wet(world, cell) and can_board(world, cell) and not is_resting(world, cell, world.now.turn):
        board(world, cell, world.work.ferry, ev.SWAM if is_sea(world, cell) else ev.CLIMBED)
        return True
    return False


def scramble(world: State, cell: int, kind: int) -> int:
    """A swimmer heads for the boat, and one whose cell is going under takes the highest beside it. Else NOWHERE."""
    if is_sea(world, cell) and world.traits[kind].boards and world.work.ferry:
        return make_for_the_boat(world, cell, ev.SWAM)
    if not is_doomed(world, kind, cell):
        return NOWHERE
    ways, highest, height = reachable(world, cell, kind, OPEN), NOWHERE, 0
    for direction in range(world.sides):
        near = neighbour(world, cell, direction)
        if (ways >> direction) & 1 and world.sinks[near] > height:
            highest, height = near, world.sinks[near]
    return highest
