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
    world.work.dice = key_of(seed, occasion)
    world.work.stream = scramble(world.work.dice ^ GOLDEN)


def roll(world: State) -> int:
    work = world.work
    work.dice = (work.dice + GOLDEN) & MASK
    return scramble(work.dice ^ work.stream)


def below(world: State, count: int) -> int:
    return (roll(world) * count) >> 32


def happens(world: State, chance: int) -> bool:
    return chance == CERTAIN or (chance != 0 and roll(world) < chance)
