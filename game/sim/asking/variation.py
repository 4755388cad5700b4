"""What a world's organisms have inherited, in the traits' own units."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.scenario import Scenario
from game.sim.spec.species import HERITABLE
from game.sim.state import genes
from game.sim.state.genome import unit_of, varying
from game.sim.world import World

# How a trait stood in a species on one turn: its mean, and the ends of the middle 80%.
SAMPLE = np.dtype({"names": ["turn", "kind", "trait", "low", "mean", "high"], "formats": ["<i4"] * 3 + ["<f4"] * 3})


class Inheritance(NamedTuple):
    trait: str
    value: float
    parents: tuple[float, ...]  # none, one or two


def variables(scenario: Scenario) -> list[tuple[int, str]]:
    """Each kind with each trait that varies in it."""
    return [(kind, trait) for kind, one in enumerate(scenario.species, 1) if one.varies for trait in varying(one)]


def values(world: World, trait: str, cells: NDArray[np.integer]) -> NDArray[np.float64]:
    """Only those of a species in which it varies mean anything."""
    own: NDArray[np.int32] = world.genes["numbers"][cells, genes.NUMBERS * world.scenario.varied.index(trait)]
    return own / unit_of(trait)


def _populations(world: World) -> Iterator[tuple[int, str, NDArray[np.float64]]]:
    for kind, trait in variables(world.scenario):
        found = values(world, trait, np.flatnonzero(world.kind == kind))
        if len(world.hand_genes):
            held = world.hand_genes["numbers"][world.hands["kind"] == kind]
            found = np.r_[found, held[:, genes.NUMBERS * world.scenario.varied.index(trait)] / unit_of(trait)]
        if len(found):
            yield kind, trait, found


def means(world: World) -> dict[str, dict[str, float]]:
    """By species and trait. A species with no members is left out."""
    found: dict[str, dict[str, float]] = {}
    for kind, trait, numbers in _populations(world):
        found.setdefault(world.scenario.of(kind).id, {})[trait] = round(float(numbers.mean()), 6)
    return found


def sample(turn: int, kind: int, trait: str, numbers: NDArray[np.float64]) -> NDArray[np.void]:
    ranked, tenth = np.sort(numbers), len(numbers) // 10
    return np.array([(turn, kind, HERITABLE.index(trait), ranked[tenth], ranked.mean(), ranked[-1 - tenth])], SAMPLE)


def samples(world: World) -> bytes:
    return b"".join(sample(world.turn, *population).tobytes() for population in _populations(world))


def inheritance_of(world: World, cell: int) -> tuple[Inheritance, ...]:
    found = []
    for trait in varying(world.scenario.of(int(world.kind[cell]))):
        first = genes.NUMBERS * world.scenario.varied.index(trait)
        own, *parents = world.genes["numbers"][cell, first : first + genes.NUMBERS].tolist()
        known = tuple(parent / unit_of(trait) for parent in parents if parent != genes.NO_PARENT)
        found.append(Inheritance(trait, own / unit_of(trait), known))
    return tuple(found)
