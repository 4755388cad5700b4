"""Finding a way round whatever is in the way, which only those who are led on a sinking island do."""

from typing import Final

from game.sim.rules.senses import are_neighbours, neighbour, reachable
from game.sim.state.arrays import OPEN, State

_UNREACHED: Final = -1


def way_round(world: State, cell: int, goal: int, straight_on: int) -> int:
    """The first step of a shortest open way to the goal. It is `straight_on` if that is one, or if there is none.

    The search spreads from the goal. `spare` holds each cell's steps from there, and then the queue.
    """
    spare, size, kind = world.spare, len(world.kind), world.kind[cell]
    for other in range(size):
        spare[other] = _UNREACHED
    spare[goal], spare[size], done, queued = 0, goal, 0, 1
    while done < queued:
        here, done = spare[size + done], done + 1
        if are_neighbours(world, here, cell):
            return straight_on if here == goal or spare[straight_on] == spare[here] else here
        ways = reachable(world, here, kind, OPEN)
        for direction in range(world.sides):
            near = neighbour(world, here, direction)
            if (ways >> direction) & 1 and spare[near] == _UNREACHED:
                spare[near], spare[size + queued], queued = spare[here] + 1, near, queued + 1
    return straight_on
