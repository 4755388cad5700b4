"""A guess at how much will be saved from a sinking island. Less is better, and an animal is worth about 100."""

from typing import Final

from game.sim.rules.bearings import across, down
from game.sim.rules.ferry import find_ferry
from game.sim.rules.goals import last_turn
from game.sim.rules.hands import can_lift, carried, would_swap
from game.sim.rules.pouncing import is_transfixed
from game.sim.rules.senses import is_resting
from game.sim.state.arrays import EMPTY, NOWHERE, UNDECIDED, State
from game.solver.workspace import WORTHS, Workspace

_NOTHING_SAVED: Final = 50_000
_THE_LAST_HEART, _A_CHARGE = 400, 70
# The rest are shares of what one is worth, in hundredths.
_ALIVE, _IN_DANGER, _CARRIED = 15, 8, 85
_A_STEP_NEARER_THE_BOAT, _A_STEP_WITH_IT, _A_STEP_TO_IT = 1, 5, 4
_WET, _A_STEP_WHILE_WET = 20, 7
_SOON = 3  # turns
_NEAR: Final = 6  # steps
_ENDGAME: Final = 3  # turns, in which the hope for those ashore fades


def rescue_estimate(world: State, workspace: Workspace, verdict: int) -> int:
    cost = _NOTHING_SAVED + world.now.turn + _A_CHARGE * world.goal_progress[0].charges_used
    if len(world.vitals):
        cost += workspace.worths[EMPTY] * world.vitals[0].hearts_lost
    if world.now.player == NOWHERE:
        cost += _THE_LAST_HEART
    for kind in range(len(world.cargo)):
        for number in range(world.cargo[kind].delivered):
            cost -= workspace.worths[kind * WORTHS + min(number, WORTHS - 1)]
    return cost - _hope(world, workspace) // 100 if verdict == UNDECIDED else cost


def _worth_of_one_more(world: State, workspace: Workspace, kind: int) -> int:
    return workspace.worths[kind * WORTHS + min(world.cargo[kind].delivered, WORTHS - 1)]


def _steps(world: State, cell: int, other: int) -> int:
    return min(_NEAR, (abs(across(world, cell, other)) + abs(down(world, cell, other))) // 8)


def _hope(world: State, workspace: Workspace) -> int:
    """For those in his hands, for those ashore, and for the one that he could best pick up next."""
    player, ferry, turn = world.now.player, find_ferry(world), world.now.turn
    in_hand = ashore = next_to_lift = 0
    for hand in range(carried(world)):
        share = _CARRIED - _A_STEP_WITH_IT * _steps(world, player, ferry)
        in_hand += share * _worth_of_one_more(world, workspace, world.hands[hand].kind)
    for place in range(world.now.lined_up):
        cell = world.line[place]
        worth = _worth_of_one_more(world, workspace, world.kind[cell]) if cell != NOWHERE else 0
        if worth:
            ashore += worth * _outlook(world, cell, _NEAR - _steps(world, cell, ferry))
            if can_lift(world, cell, turn + 1) or would_swap(world, cell, turn + 1):
                next_to_lift = max(next_to_lift, worth * _A_STEP_TO_IT * (_NEAR - _steps(world, player, cell)))
    return in_hand + (ashore + next_to_lift) * min(_ENDGAME, last_turn(world) - turn) // _ENDGAME


def _outlook(world: State, cell: int, nearness: int) -> int:
    """Of one that is ashore, and so much nearer to the boat than is far."""
    kind, turn = world.kind[cell], world.now.turn
    if world.traits[kind].stalked_within and (is_resting(world, cell, turn + 1) or is_transfixed(world, cell, kind)):
        return _IN_DANGER
    if world.sinks[cell] <= turn + _SOON and world.traits[kind].boards:
        return _WET + _A_STEP_WHILE_WET * nearness
    return _ALIVE + _A_STEP_NEARER_THE_BOAT * nearness
