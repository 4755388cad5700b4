"""Looking around. A set of neighbours is a bit mask, with a bit for each direction."""

from game.sim.state.arrays import EMPTY, FREE, KINDS, NOWHERE, RELATIONS, THREAT, WALL, State
from game.sim.state.dice import below

# `State.choices` has a row for each mask: how many directions it has, and then the step in each.
CHOICE_ROW = 9


def relates(world: State, kind: int, cell: int, relation: int) -> bool:
    return world.relation[(kind * RELATIONS + relation) * KINDS + world.kind[cell]] != 0


def can_live(world: State, kind: int, cell: int) -> bool:
    habitat = world.traits[kind].habitat
    return habitat == 0 or (habitat >> world.ground[cell]) & 1 != 0


def neighbour(world: State, cell: int, direction: int) -> int:
    return cell + world.steps[direction]


def are_neighbours(world: State, cell: int, other: int) -> bool:
    found = False
    for direction in range(world.sides):
        found |= neighbour(world, cell, direction) == other
    return found


def is_at(world: State, cell: int, place: int) -> bool:
    """On it or beside it."""
    return place != NOWHERE and (cell == place or are_neighbours(world, cell, place))


def is_free(world: State, kind: int, cell: int) -> bool:
    return world.kind[cell] == EMPTY and can_live(world, kind, cell)


def can_swim(world: State, kind: int) -> bool:
    habitat = world.traits[kind].habitat
    return habitat == 0 or (habitat >> world.sea) & 1 != 0


def is_sea(world: State, cell: int) -> bool:
    return len(world.sinks) > 0 and world.ground[cell] == world.sea and world.kind[cell] != WALL


def is_wet(world: State, cell: int) -> bool:
    """It is under water, or will be when this turn ends, or the next."""
    return len(world.sinks) > 0 and (world.ground[cell] == world.sea or world.sinks[cell] - 1 <= world.now.turn)


def is_doomed(world: State, kind: int, cell: int) -> bool:
    return len(world.sinks) > 0 and world.sinks[cell] == world.now.turn and not can_swim(world, kind)


def is_ferry(world: State, cell: int) -> bool:
    return len(world.sinks) > 0 and world.kind[cell] != WALL and world.traits[world.kind[cell]].ferries != 0


def has_load(world: State, cell: int) -> bool:
    return len(world.loads) > 0 and world.loads[cell].kind != EMPTY


def is_carrying(world: State, cell: int) -> bool:
    if cell == world.now.player:
        return len(world.hands) > 0 and world.hands[0].kind != EMPTY
    return has_load(world, cell)


def is_resting(world: State, cell: int, turn: int) -> bool:
    return len(world.mood) > 0 and world.mood[cell].rests_until >= turn


def around(world: State, cell: int, kind: int, relation: int) -> int:
    """The neighbours of a cell that hold something so related to `kind`."""
    relations, kinds, steps, row = world.relation, world.kind, world.steps, (kind * RELATIONS + relation) * KINDS
    mask = 0
    # Always eight, so that the compiler unrolls it; a smaller grid drops the extra bits.
    for direction in range(7, -1, -1):
        mask = 2 * mask + relations[row + kinds[cell + steps[direction]]]
    return mask & ((1 << world.sides) - 1)


def vacant(world: State, cell: int) -> int:
    """The same for the empty ones, which takes no table."""
    mask = 0
    for direction in range(7, -1, -1):
        mask = 2 * mask + (world.kind[cell + world.steps[direction]] == EMPTY)
    return mask & ((1 << world.sides) - 1)


def reachable(world: State, cell: int, kind: int, relation: int) -> int:
    """Like `around`, less the cells outside its habitat."""
    mask = around(world, cell, kind, relation)
    if world.traits[kind].habitat:
        for direction in range(world.sides):
            if not can_live(world, kind, neighbour(world, cell, direction)):
                mask &= ~(1 << direction)
        if len(world.sinks):
            mask &= footing(world, cell, kind)
    return mask


def footing(world: State, cell: int, kind: int) -> int:
    """The neighbours that will not go under it as this turn ends, and where nothing that it fears would burn it."""
    mask = 0
    for direction in range(world.sides):
        near = neighbour(world, cell, direction)
        if not (is_doomed(world, kind, near) or _is_too_hot(world, kind, near)):
            mask |= 1 << direction
    return mask


def _is_too_hot(world: State, kind: int, cell: int) -> bool:
    if world.kind[cell] == WALL:
        return False
    threats, burns = around(world, cell, kind, THREAT), False
    for index in range(how_many(world, threats)):
        burns |= world.traits[world.kind[nth(world, cell, threats, index)]].burns != 0
    return burns


def how_many(world: State, mask: int) -> int:
    return world.choices[mask * CHOICE_ROW]


def nth(world: State, cell: int, mask: int, index: int) -> int:
    return cell + world.choices[mask * CHOICE_ROW + 1 + index]


def pick(world: State, cell: int, mask: int) -> int:
    return nth(world, cell, mask, below(world, how_many(world, mask))) if mask else NOWHERE


def free_neighbour(world: State, cell: int, kind: int) -> int:
    return pick(world, cell, reachable(world, cell, kind, FREE))


def row_start(world: State, row: int) -> int:
    """This and `row_of` are `Grid.cell` and `Grid.xy`, in a form that compiles."""
    return (row + 1) * (world.width + 2) + 1 - world.skew * (row >> 1)


def row_of(world: State, cell: int) -> int:
    return 2 * (cell - row_start(world, 0)) // (2 * (world.width + 2) - world.skew)


def in_range(world: State, index: int, steps: int) -> bool:
    return index < len(world.offsets) and world.offsets[index].steps <= steps


def look(world: State, cell: int, row: int, index: int) -> int:
    """The cell at one of `State.offsets`, which may lie beyond the walls."""
    offset = world.offsets[index]
    seen, seen_row = cell + offset.cells, row + offset.rows
    on_board = 0 <= seen_row < world.height and 0 <= seen - row_start(world, seen_row) < world.width
    return seen if on_board else NOWHERE


def nearest_free(world: State, cell: int, kind: int) -> int:
    """The first of the nearest cells in range that it could stay on, or NOWHERE."""
    row = row_of(world, cell)
    for index in range(len(world.offsets)):
        seen = look(world, cell, row, index)
        if is_free(world, kind, seen) and not is_doomed(world, kind, seen):
            return seen
    return NOWHERE
