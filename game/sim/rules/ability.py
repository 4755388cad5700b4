"""The player's ability: when it works, and what it does to his strength."""

from game.sim.rules.senses import is_carrying
from game.sim.state.arrays import State


def turns_into_ability(world: State, turn: int) -> int:
    return turn - world.now.ability_began


def is_empowered(world: State, cell: int) -> bool:
    return cell == world.now.player and turns_into_ability(world, world.now.turn) < world.power.turns


def has_charges(world: State) -> bool:
    return world.power.charges < 0 or world.goal_progress[0].charges_used < world.power.charges


def is_burdened(world: State) -> bool:
    player = world.now.player
    return is_carrying(world, player) and world.traits[world.kind[player]].burdened != 0


def can_switch_on(world: State) -> bool:
    is_rested = turns_into_ability(world, world.now.turn + 1) >= world.power.turns + world.power.locked
    return world.now.player != 0 and is_rested and has_charges(world) and not is_burdened(world)


def strength_on(world: State, cell: int, turn: int) -> int:
    own, power = world.body[cell].strength, world.power
    if cell == world.now.player and 0 <= turns_into_ability(world, turn) < power.turns:
        return max(own, power.strength - power.fades * turns_into_ability(world, turn))
    return own


def strength_at(world: State, cell: int) -> int:
    return strength_on(world, cell, world.now.turn)
