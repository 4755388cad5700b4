"""Where one cell lies from another, as the board is drawn, in eighths of a cell."""

from game.sim.rules.senses import row_of
from game.sim.state.arrays import State


def across(world: State, cell: int, other: int) -> int:
    rows = row_of(world, other) - row_of(world, cell)
    return 8 * (other - cell - rows * (world.width + 2)) + 4 * rows * world.skew


def down(world: State, cell: int, other: int) -> int:
    return (8 - world.skew) * (row_of(world, other) - row_of(world, cell))


def squared_distance(world: State, cell: int, other: int) -> int:
    x, y = across(world, cell, other), down(world, cell, other)
    return x * x + y * y


def step_along(world: State, cell: int, other: int) -> int:
    """The grid's direction that is nearest to the line from one cell through another."""
    x, y, best, best_fit = across(world, cell, other), down(world, cell, other), 0, 0
    for direction in range(world.sides):
        way = world.offsets[direction]
        along = max(0, x * way.x + y * way.y)
        fit = 16 * along * along // (way.x * way.x + way.y * way.y)
        if fit > best_fit:
            best, best_fit = direction, fit
    return world.steps[best]
