"""A scenario's `varies` and `costs`, turned into the tables that heredity reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.scenario import Scenario
from game.sim.spec.species import HERITABLE, OFF_AT_ZERO, RANGES, Species
from game.sim.state import genes
from game.sim.state.arrays import KINDS
from game.sim.state.table_rows import Gene

_DEAREST = 2**32  # A gene times a price must fit 63 bits.


def unit_of(trait: str) -> int:
    return 1 << genes.fraction_bits(HERITABLE.index(trait))


def is_on(species: Species, trait: str) -> bool:
    return trait not in OFF_AT_ZERO or getattr(species, trait) != 0


def varying(species: Species) -> list[str]:
    return [trait for trait in HERITABLE if trait in species.varies and is_on(species, trait)]


def individual(species: Species) -> list[str]:
    """The traits in which its members can differ: those that vary, and those that pay for them."""
    causes = varying(species)
    paying = {trait for cause in causes for trait in species.costs.get(cause, ())}
    return [trait for trait in HERITABLE if trait in causes or (trait in paying and is_on(species, trait))]


def has_instincts(species: Species) -> bool:
    wants = species.diet or species.litter_pause or species.herds or species.follows or species.lured_by
    shies = species.bolts or species.leaps
    return bool(wants or species.hauls_to or shies) or _may_have(species, "flee_chance")


def moves(species: Species) -> bool:
    """Whether it has anywhere to go. With a `move_chance` of 0 it may still never stir."""
    has_aim = _may_have(species, "reach") or bool(species.hunts) or has_instincts(species)
    return species.played or (has_aim and not species.is_thing)


def _may_have(species: Species, trait: str) -> bool:
    return bool(getattr(species, trait) or (species.varies and trait in individual(species)))


def farthest(species: Species, trait: str) -> int:
    """The most that any member can have of a range."""
    return RANGES[trait][1] if species.varies and trait in individual(species) else int(getattr(species, trait))


class Genome(NamedTuple):
    varied: NDArray[np.int32]  # the trait in each slot
    table: NDArray[Any]  # by kind and trait
    prices: NDArray[np.int64]  # by kind, the trait that pays, and the slot that it pays for

    @classmethod
    def of(cls, scenario: Scenario) -> "Genome":
        varied = scenario.varied
        table = np.zeros((len(scenario.species) + 1 if varied else 0, len(HERITABLE)), np.dtype(Gene))
        prices = np.zeros((*table.shape, len(varied)), np.int64)
        for kind, species in enumerate(scenario.species if varied else (), 1):
            for number, trait in enumerate(HERITABLE):
                if trait in varied or trait in individual(species):
                    for cause in varying(species):
                        price = round(species.costs.get(cause, {}).get(trait, 0) * unit_of(trait))
                        prices[kind, number, varied.index(cause)] = max(-_DEAREST, min(price, _DEAREST))
                    table[kind, number] = _gene(species, trait, scenario, prices[kind, number].any())
        return cls(np.array([HERITABLE.index(trait) for trait in varied], np.int32), table, prices)

    @property
    def has_genes(self) -> NDArray[np.uint8]:
        by_kind = np.zeros(KINDS, np.uint8)
        by_kind[: len(self.table)] = self.table["holds"].any(axis=1)
        return by_kind

    def carry_over(self, rows: NDArray[Any], kinds: NDArray[Any], before: "Genome") -> NDArray[np.int32]:
        """Organisms' genes under another genome, as this one lays them out. Each keeps what it still has a use for."""
        old = rows.view(np.int32).reshape(len(kinds), len(before.varied), genes.NUMBERS)
        new = np.full((len(kinds), len(self.varied), genes.NUMBERS), genes.NO_PARENT, np.int32)
        for slot, trait in enumerate(self.varied):
            new[:, slot, genes.OWN] = self.table["usual"][kinds, trait]
            if trait in before.varied:
                keeps = (self.table["holds"][kinds, trait] & before.table["holds"][kinds, trait]).astype(np.bool_)
                new[keeps, slot] = old[keeps, before.varied.tolist().index(trait)]
        return new.reshape(len(kinds), genes.NUMBERS * len(self.varied))


def _gene(species: Species, trait: str, scenario: Scenario, pays: bool) -> tuple[int, ...]:
    unit, high, heir = unit_of(trait), RANGES[trait][1], _heir(species, trait, scenario)
    usual = getattr(species if trait in individual(species) else heir or species, trait)
    slot = scenario.varied.index(trait) if trait in scenario.varied else 0
    spread, low = min(species.varies.get(trait, 0), high), trait in OFF_AT_ZERO
    numbers = (round(number * unit) for number in (usual, spread, low, high))
    return *numbers, slot, trait in varying(species), heir is not None, pays


def _heir(species: Species, trait: str, scenario: Scenario) -> Species | None:
    """Itself, or the first that it grows into, in which the trait varies."""
    for _ in scenario.species:
        if trait in varying(species):
            return species
        if not species.becomes:
            break
        species = scenario.named(species.becomes)
    return None
