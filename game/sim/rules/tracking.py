"""Trails: each cell's distance to the nearest prey, found once a turn and shared by a species' trackers.

Neighbours' distances differ by one at most, so only the remainder by three is kept. That fits a byte, and a large
board's trail fits the processor's cache.
"""

from typing import Final

from game.sim.rules.senses import can_live, neighbour, pick, relates
from game.sim.state.arrays import ANY, HUNTED, POISON, State

UNREACHED: Final = 3
BLOCKED: Final = 4


def lay_trails(world: State) -> None:
    for kind in range(len(world.traits)):
        if world.traits[kind].trail and world.tally[kind].alive:
            _lay_trail(world, kind)


def _trail_start(world: State, kind: int) -> int:
    return (world.traits[kind].trail - 1) * len(world.kind)


def _is_in_the_way(world: State, kind: int, cell: int) -> bool:
    other = world.kind[cell]
    return relates(world, kind, cell, POISON) and other != kind and not world.traits[other].animal


def _lay_trail(world: State, kind: int) -> None:
    trails, start, queue, queued = world.trails, _trail_start(world, kind), world.spare, 0
    for cell in range(len(world.kind)):
        if not (relates(world, kind, cell, ANY) and can_live(world, kind, cell)):
            trails[start + cell] = BLOCKED
        elif relates(world, kind, cell, HUNTED):
            trails[start + cell] = 0
            queue[queued] = cell
            queued += 1
        else:
            trails[start + cell] = BLOCKED if _is_in_the_way(world, kind, cell) else UNREACHED
    done = 0
    while done < queued:
        cell = queue[done]
        done += 1
        farther = (trails[start + cell] + 1) % 3
        for direction in range(world.sides):
            step = neighbour(world, cell, direction)
            if trails[start + step] == UNREACHED:
                trails[start + step] = farther
                queue[queued] = step
                queued += 1


def follow_trail(world: State, cell: int, kind: int) -> int:
    start, nearer = _trail_start(world, kind), 0
    own = world.trails[start + cell]
    for direction in range(world.sides):
        there = world.trails[start + neighbour(world, cell, direction)]
        nearer |= ((there < UNREACHED) & ((own >= UNREACHED) | ((there + 1) % 3 == own))) << direction
    return pick(world, cell, nearer)
