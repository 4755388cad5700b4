"""Refusing what a damaged save holds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.language import tr


class DamageError(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(tr("the save is damaged: {cause}", cause=cause))


def require(sound: Any, what: str) -> None:
    if not np.all(sound):
        raise DamageError(what)


def within(numbers: NDArray[Any], low: int, high: int) -> bool:
    return not len(numbers) or bool(low <= numbers.min() and numbers.max() <= high)
