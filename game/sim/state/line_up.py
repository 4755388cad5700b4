"""The order in which everyone acts, made afresh as each turn begins."""

from game.sim.spec.species import MAX_INITIATIVE
from game.sim.state.arrays import EMPTY, NOWHERE, WALL, State, prefetch
from game.sim.state.genes import INITIATIVE, own

_LOOK_AHEAD = 32


def by_reading(world: State) -> None:
    place = 0
    for cell in range(len(world.kind)):
        # Written whether or not anyone is there: a branch on that would be mispredicted half the time.
        world.line[place] = cell
        world.place[cell] = place
        place += (world.kind[cell] != EMPTY) & (world.kind[cell] != WALL)
    world.now.lined_up = place


def by_initiative(world: State) -> None:
    """A stable counting sort. Children join the end of the line, so it keeps the order of birth."""
    starts, first, living = world.spare, MAX_INITIATIVE + 1, 0
    for initiative in range(first):
        starts[initiative] = 0
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if cell != NOWHERE:
            starts[own(world, cell, INITIATIVE, world.traits[world.kind[cell]].initiative)] += 1
            world.spare[first + living] = cell
            living += 1
    place = living
    for initiative in range(first):
        place -= starts[initiative]
        starts[initiative] = place
    for index in range(living):
        prefetch(world.place, world.spare[first + index + _LOOK_AHEAD])
        cell = world.spare[first + index]
        initiative = own(world, cell, INITIATIVE, world.traits[world.kind[cell]].initiative)
        place = starts[initiative]
        starts[initiative] += 1
        world.line[place] = cell
        world.place[cell] = place
    world.now.lined_up = living
