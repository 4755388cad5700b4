"""How the boat of a sinking island comes along the coast to the player."""

from typing import Final

from game.sim.rules.bearings import squared_distance
from game.sim.rules.emit import emit_rare
from game.sim.rules.ferry import can_board
from game.sim.rules.hands import could_throw_to
from game.sim.rules.senses import are_neighbours, is_carrying, is_sea, neighbour
from game.sim.spec.verbs import STEP
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, State

_UNREACHED: Final = -1
# It weighs berths by their squared distance from him, in eighths of a cell, and adds these.
_A_TURN: Final = 40
_OUT_OF_LINE: Final = 520  # so that three cells off in line, and a turn away, beats a corner
_TURNS_TO_LINE_UP: Final = 2  # Any further, and it would seem to leave him.


def sail_to_the_player(world: State, ferry: int) -> None:
    """One cell, which may be round a corner, on the shortest way to the best berth."""
    player = world.now.player
    if not player or are_neighbours(world, ferry, player):
        return
    if _awaits_a_throw(world, ferry) or _awaits_a_swimmer(world, ferry):
        return
    step = _first_step_to_berth(world, ferry, player)
    if step != ferry:
        emit_rare(world, ev.MOVED, ev.WALKED, ferry, step, world.kind[ferry], EMPTY, 0, 0)
        world.work.ferry = step


def _awaits_a_throw(world: State, ferry: int) -> bool:
    """Unless he has waited for it to come nearer."""
    has_waited = world.work.verb == STEP and world.work.subject == 0
    return not has_waited and could_throw_to(world, ferry)


def _awaits_a_swimmer(world: State, ferry: int) -> bool:
    """One that is alongside, and would otherwise never catch it up."""
    is_alongside = False
    for direction in range(world.sides if world.traits[world.kind[ferry]].obliges else 0):
        near = neighbour(world, ferry, direction)
        is_alongside |= is_sea(world, near) and can_board(world, near)
    return is_alongside


def _cost_of_berth(world: State, ferry: int, berth: int, player: int, turns: int) -> int:
    cost = squared_distance(world, berth, player) + _A_TURN * turns
    if not (world.traits[world.kind[ferry]].obliges and is_carrying(world, player)):
        return cost
    return cost if turns <= _TURNS_TO_LINE_UP and could_throw_to(world, berth) else cost + _OUT_OF_LINE


def _first_step_to_berth(world: State, ferry: int, player: int) -> int:
    """A search outwards over the open sea. `spare` holds each cell's first step, then its turns, then the queue."""
    spare, size = world.spare, len(world.kind)
    for cell in range(size):
        spare[size + cell] = _UNREACHED
    spare[ferry], spare[size + ferry], spare[2 * size] = ferry, 0, ferry
    best, least, done, queued = ferry, _cost_of_berth(world, ferry, ferry, player, 0), 0, 1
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
                cost = _cost_of_berth(world, ferry, near, player, turns)
                if cost < least:
                    best, least = near, cost
    return spare[best]


def _round_a_corner(world: State, cell: int, index: int) -> int:
    """On a grid with four sides, one of the diagonals, if the sea joins it. Else the cell itself."""
    upright, level = world.steps[index & 1], world.steps[2 + (index >> 1 & 1)]
    is_joined = world.sides == 4 and (is_sea(world, cell + upright) or is_sea(world, cell + level))
    return cell + upright + level if is_joined else cell
