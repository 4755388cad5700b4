"""The boat of a sinking island: it comes along the coast to the player, and takes those who are brought to it."""

from typing import Final

from game.sim.rules.bearings import squared_distance
from game.sim.rules.emit import emit_rare
from game.sim.rules.loads import spill
from game.sim.rules.senses import are_neighbours, is_ferry, is_sea
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, NOWHERE, State

_UNREACHED: Final = -1
_A_TURN: Final = 40  # It sails a turn longer to come so much nearer, in squared eighths of a cell.


def find_ferry(world: State) -> int:
    for place in range(world.now.lined_up):
        if is_ferry(world, world.line[place]):
            return world.line[place]
    return NOWHERE


def takes(world: State, cell: int, kind: int) -> bool:
    """Whether there is a boat in that cell that would take one of a kind."""
    return is_ferry(world, cell) and world.traits[kind].is_welcome != 0


def is_beside_ferry(world: State, cell: int) -> bool:
    return world.work.ferry != NOWHERE and are_neighbours(world, cell, world.work.ferry)


def can_board(world: State, cell: int) -> bool:
    """By itself, from where it is."""
    kind = world.kind[cell]
    return world.traits[kind].boards != 0 and takes(world, world.work.ferry, kind) and is_beside_ferry(world, cell)


def board(world: State, cell: int, ferry: int, how: int) -> None:
    kind = world.kind[cell]
    emit_rare(world, ev.DELIVERED, how, cell, ferry, kind, kind, 0, 0)
    spill(world, cell)


def sail_to_the_player(world: State, ferry: int) -> None:
    """One cell, which may be round a corner, on the shortest way to the best berth."""
    player = world.now.player
    if player and not are_neighbours(world, ferry, player):
        step = _first_step_to_berth(world, ferry, player)
        if step != ferry:
            emit_rare(world, ev.MOVED, ev.WALKED, ferry, step, world.kind[ferry], EMPTY, 0, 0)
            world.work.ferry = step


def _first_step_to_berth(world: State, ferry: int, player: int) -> int:
    """A search outwards over the open sea. `spare` holds each cell's first step, then its turns, then the queue."""
    spare, size = world.spare, len(world.kind)
    for cell in range(size):
        spare[size + cell] = _UNREACHED
    spare[ferry], spare[size + ferry], spare[2 * size] = ferry, 0, ferry
    best, least, done, queued = ferry, squared_distance(world, ferry, player), 0, 1
    while done < queued:
        cell = spare[2 * size + done]
        done, turns = done + 1, spare[size + cell] + 1
        if _A_TURN * turns >= least:
            break
        for index in range(8):
            near = cell + world.steps[index] if index < world.sides else _round_a_corner(world, cell, index)
            if spare[size + near] == _UNREACHED and world.kind[near] == EMPTY and is_sea(world, near):
                spare[near], spare[size + near] = near if cell == ferry else spare[cell], turns
                spare[2 * size + queued], queued = near, queued + 1
                cost = squared_distance(world, near, player) + _A_TURN * turns
                if cost < least:
                    best, least = near, cost
    return spare[best]


def _round_a_corner(world: State, cell: int, index: int) -> int:
    """On a grid with four sides, one of the diagonals, if the sea joins it. Else the cell itself."""
    upright, level = world.steps[index & 1], world.steps[2 + (index >> 1 & 1)]
    is_joined = world.sides == 4 and (is_sea(world, cell + upright) or is_sea(world, cell + level))
    return cell + upright + level if is_joined else cell
