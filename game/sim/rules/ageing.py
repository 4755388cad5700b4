"""What time does to an organism: hunger, old age, and the turns on which it breeds."""

from typing import Final

from game.sim.rules.senses import is_resting
from game.sim.state import genes
from game.sim.state.arrays import State
from game.sim.state.genes import own

_DIAL: Final = 2**62


def is_starving(world: State, cell: int, after: int) -> bool:
    return world.now.turn - world.body[cell].fed >= after and not is_resting(world, cell, world.now.turn)


def age(world: State, cell: int) -> int:
    return world.now.turn - world.body[cell].born


def is_old(world: State, cell: int, lifespan: int) -> bool:
    return age(world, cell) >= own(world, cell, genes.LIFESPAN, lifespan)


def is_due_to_breed(world: State, cell: int, step: int) -> bool:
    if genes.is_individual(world, cell, genes.BREED_EVERY):
        return age(world, cell) % genes.expressed(world, cell, genes.BREED_EVERY) == 0
    return is_multiple(age(world, cell), step)


def step_for_multiples(period: int) -> int:
    return _DIAL // period + 1


def is_multiple(number: int, step: int) -> bool:
    """`number % period == 0` without the slow division: so many steps round a dial end just past its zero."""
    return (number * step) & (_DIAL - 1) < step
