"""Trails: each cell's distance to the nearest prey, found once a turn and shared by a species' trackers."""

from typing import Final

from game.sim.rules.senses import can_live, neighbour, pick, relates
from game.sim.state import ANY, HUNTED, POISON, State

UNREACHED: Final = 2**31 - 2
BLOCKED: Final = UNREACHED + 1


def lay_trails(world: State) -> None:
    for kind in range(len(world.traits)):
        if world.traits[kind].trail and world.tally[kind].alive:
            _lay_trail(world, kind)


def _trail_start(world: State, kind: int) -> int:
    return (world.traits[kind].trail - 1) * len(world.kind)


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
            trails[start + cell] = BLOCKED if relates(world, kind, cell, POISON) else UNREACHED
    done = 0
    while done < queued:
        cell = queue[done]
        done += 1
        for direction in range(world.sides):
            step = neighbour(world, cell, direction)
            if trails[start + step] == UNREACHED:
                trails[start + step] = trails[start + cell] + 1
                queue[queued] = step
                queued += 1


def follow_trail(world: State, cell: int, kind: int) -> int:
    start, nearer = _trail_start(world, kind), 0
    own = min(world.trails[start + cell], UNREACHED)
    for direction in range(world.sides):
        nearer |= (world.trails[start + neighbour(world, cell, direction)] < own) << direction
    return pick(world, cell, nearer)
