"""Which of the player's commands would do anything, asked between two turns."""

from game.sim.rules.ability import can_switch_on, turns_into_ability
from game.sim.rules.hands import can_do, can_step_to_ferry
from game.sim.rules.moving import jump_target, step_target
from game.sim.rules.senses import is_ferry, is_free
from game.sim.spec.verbs import PUT, STEP, SWITCH_ON
from game.sim.state.arrays import NOWHERE, State


def landing(world: State, step: int) -> int:
    """Where a step would take the player next turn, as a jump if it can be one. NOWHERE if he cannot take it."""
    cell = world.now.player
    if is_ferry(world, cell + step):
        return cell + step if can_step_to_ferry(world, cell + step) else NOWHERE
    jumps = turns_into_ability(world, world.now.turn + 1) < world.power.turns
    return (jump_target(world, cell, step) if jumps else NOWHERE) or step_target(world, cell, step)


def is_worthwhile(world: State, verb: int, subject: int, cell: int) -> bool:
    if verb == PUT:
        is_second_player = world.traits[subject].played and world.now.player
        has_stock = world.tally[subject].placed < world.traits[subject].stock
        return has_stock and is_free(world, subject, cell) and not is_second_player
    if verb == SWITCH_ON:
        return can_switch_on(world)
    if verb == STEP and subject == 0:
        return True
    if not world.now.player:
        return False
    if verb == STEP:
        return landing(world, subject) != NOWHERE
    return can_do(world, verb, subject, world.now.turn + 1)
