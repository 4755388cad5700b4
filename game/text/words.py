"""Small pieces of sentences."""

from collections.abc import Iterable
from functools import reduce

from game.language import tr, trn
from game.sim.spec.species import Species


def listed(names: Iterable[str]) -> str:
    return both(_all_but_the_last_joined(names))


def one_of(names: Iterable[str]) -> str:
    return either(_all_but_the_last_joined(names))


def _all_but_the_last_joined(names: Iterable[str]) -> list[str]:
    *first, last = list(names) or [""]
    return [reduce(lambda one, other: tr("{one}, {other}", one=one, other=other), first), last] if first else [last]


def both(names: Iterable[str]) -> str:
    """With "and" between every two."""
    return reduce(lambda one, other: tr("{one} and {other}", one=one, other=other), list(names) or [""])


def either(names: Iterable[str]) -> str:
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), list(names) or [""])


def in_turn(steps: Iterable[str]) -> str:
    return reduce(lambda one, other: tr("{one}, then {other}", one=one, other=other), list(steps) or [""])


def several(species: Species, count: int) -> str:
    if count == 1 or species.plural:
        return trn("{n} {one:lower}", "{n} {many}", count, one=tr(species.label), many=tr(species.plural))
    return trn("{one} ×{n}", "{one} ×{n}", count, one=tr(species.label))  # Other languages may know its plural.


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
