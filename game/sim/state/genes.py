"""An organism's own value of a trait: what it inherited, and what its other traits cost it. Written like the rules.

`State.genes` has a row for each cell, with three numbers for each trait that varies anywhere in the world: the
organism's own, and its two parents'. They are in fixed point, so that a whole number can drift by fractions.
"""

from typing import Final

from game.sim.spec.species import HERITABLE
from game.sim.state.arrays import Array, State

TRAITS: Final = len(HERITABLE)
(
    MOVE_CHANCE, ESCAPE_CHANCE, SPREAD_CHANCE, FLEE_CHANCE,
    STRENGTH, INITIATIVE, REACH, SHELL, BOOST, SIGHT, SPREAD_TRIES, HUNGRY_AFTER, MATURES_AT,
    STARVE_AFTER, BREED_EVERY, LITTER_PAUSE, CROWD_LIMIT, LIFESPAN, LASTS, RESTS, POUNCE, WINDED, WANES,
) = range(TRAITS)  # fmt: skip
OWN, FIRST_PARENT, SECOND_PARENT = range(3)
NUMBERS: Final = 3
NO_PARENT: Final = -1
_CHANCE_BITS: Final = 30
_WHOLE_BITS: Final = 10


def fraction_bits(trait: int) -> int:
    return _CHANCE_BITS if trait < STRENGTH else _WHOLE_BITS


def gene_at(world: State, cell: int, slot: int) -> int:
    return (cell * len(world.varied) + slot) * NUMBERS


def is_individual(world: State, cell: int, trait: int) -> bool:
    return len(world.varied) > 0 and (world.traits[world.kind[cell]].individual >> trait) & 1 != 0


def own(world: State, cell: int, trait: int, usual: int) -> int:
    """`usual` is its species' value. Both are as `Traits` has them."""
    if len(world.varied) and (world.traits[world.kind[cell]].individual >> trait) & 1:
        return expressed(world, cell, trait)
    return usual


def expressed(world: State, cell: int, trait: int) -> int:
    gene = world.genome[world.kind[cell] * TRAITS + trait]
    value = world.genes[(cell * len(world.varied) + gene.slot) * NUMBERS] if gene.varies else gene.usual
    if gene.pays:
        value += price(world, cell, trait)
    value = max(gene.low, min(value, gene.high))
    return value << (32 - _CHANCE_BITS) if trait < STRENGTH else (value + (1 << _WHOLE_BITS - 1)) >> _WHOLE_BITS


def price(world: State, cell: int, trait: int) -> int:
    """What a trait gains or loses by those that vary."""
    first, slots, total = world.kind[cell] * TRAITS, len(world.varied), 0
    for slot in range(slots):
        cause = world.varied[slot]
        excess = world.genes[(cell * slots + slot) * NUMBERS] - world.genome[first + cause].usual
        total += (excess * world.prices[(first + trait) * slots + slot]) >> fraction_bits(cause)
    return total


def found(world: State, genes: Array[int], row: int, kind: int) -> None:
    """One with no parents has its species' values."""
    for slot in range(len(world.varied)):
        at = gene_at(world, row, slot)
        genes[at] = world.genome[kind * TRAITS + world.varied[slot]].usual
        genes[at + FIRST_PARENT] = genes[at + SECOND_PARENT] = NO_PARENT


def copy_row(world: State, source: Array[int], row: int, target: Array[int], to: int) -> None:
    length = NUMBERS * len(world.varied)
    old, new, end = row * length, to * length, (to + 1) * length
    while new < end:  # Rows are too short to repay the vector loop that a `for` would be compiled to.
        target[new], target[new + 1], target[new + 2] = source[old], source[old + 1], source[old + 2]
        old, new = old + NUMBERS, new + NUMBERS
