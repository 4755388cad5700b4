"""The rules' dice: a counter, scrambled with the seed and the turn.

No generator state outlives a turn, and masked 32-bit arithmetic gives the same rolls on every engine and machine.
"""

from typing import Final, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.sim.state.arrays import State

CERTAIN: Final = 1 << 32
MASK: Final = CERTAIN - 1
GOLDEN: Final = 0x9E3779B9

Bits = TypeVar("Bits", int, NDArray[np.int64])


def scramble(bits: Bits) -> Bits:
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & MASK
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & MASK
    return bits ^ (bits >> 15)


def key_of(seed: int, occasion: int) -> int:
    return scramble((seed & MASK) ^ scramble((seed >> 32) ^ scramble((occasion + GOLDEN) & MASK)))


def shake(world: State, seed: int, occasion: int) -> None:
    world.work.dice = key_of(0 if world.is_certain else seed, occasion)
    world.work.tie_breaker = 0 if world.is_certain else MASK
    world.work.stream = scramble(world.work.dice ^ GOLDEN)


def roll(world: State) -> int:
    work = world.work
    work.dice = (work.dice + GOLDEN) & MASK
    return scramble(work.dice ^ work.stream)


def below(world: State, count: int) -> int:
    """One of so many equals. In a world that is certain, the first."""
    return ((roll(world) & world.work.tie_breaker) * count) >> 32


def anywhere_below(world: State, count: int) -> int:
    """For what would be absurd if it were always the first. A certain world rolls it as seed 0 would."""
    return (roll(world) * count) >> 32


def happens(world: State, cell: int, chance: int) -> bool:
    """To the organism in that cell."""
    return chance == CERTAIN or (chance != 0 and _comes_up(world, cell, chance))


def _comes_up(world: State, cell: int, chance: int) -> bool:
    return _is_due(world.now.turn - world.body[cell].born, chance) if world.is_certain else roll(world) < chance


def happens_at(world: State, age: int, chance: int) -> bool:
    """To something of that age."""
    return chance == CERTAIN or (chance != 0 and (_is_due(age, chance) if world.is_certain else roll(world) < chance))


def _is_due(age: int, chance: int) -> bool:
    """Whether the whole part of age × chance has risen. A fifth is stored rounded down, and must come to 1 at five."""
    return age > 0 and (age * (chance + 1)) >> 32 > ((age - 1) * (chance + 1)) >> 32
