"""The player's ability: when it works, and what the potion does to his strength."""

from typing import Final

from game.sim.state import POTION, State

ACTIVE_TURNS: Final = 5
LOCKED_TURNS: Final = 5
POTION_STRENGTH: Final = 10
SURE_JUMPS: Final = 3


def turns_into_ability(world: State, turn: int) -> int:
    return turn - world.now.ability_began


def is_using(world: State, cell: int, ability: int) -> bool:
    return (
        cell == world.now.player
        and world.ability == ability
        and turns_into_ability(world, world.now.turn) < ACTIVE_TURNS
    )


def strength_on(world: State, cell: int, turn: int) -> int:
    own = world.body[cell].strength
    if cell == world.now.player and world.ability == POTION and 0 <= turns_into_ability(world, turn) < ACTIVE_TURNS:
        return max(own, POTION_STRENGTH - turns_into_ability(world, turn))
    return own


def strength_at(world: State, cell: int) -> int:
    return strength_on(world, cell, world.now.turn)
