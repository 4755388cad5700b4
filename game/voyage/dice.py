"""Dice for laying out a voyage, the same on every machine."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from game.sim.state.dice import key_of

Item = TypeVar("Item")


class Purpose(IntEnum):
    """Each has dice of its own, so that one more roll for one changes nothing for the others."""

    TASKS = 0
    ISLANDS = 1
    REWARDS = 2
    BOONS = 3
    LAND = 4
    ROUTES = 5
    STORM = 6
    WEATHERS = 7
    BOT = 99


class Dice:
    def __init__(self, seed: int, *purpose: int) -> None:
        self._key, self._rolls = seed, 0
        for number in purpose:
            self._key = key_of(self._key, number)

    def roll(self) -> int:
        self._rolls += 1
        return key_of(self._key, self._rolls)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.roll() * len(items) >> 32]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return [items[index] for _, index in sorted((self.roll(), index) for index in range(len(items)))]
