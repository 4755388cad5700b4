"""Species and grids, turned into the look-up tables that the rules read."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.sim import state
from game.sim.dice import CERTAIN
from game.sim.grid import Grid, surroundings
from game.sim.rules.senses import CHOICE_ROW
from game.sim.rules.turn import step_for_multiples
from game.sim.species import Ground, Species

TRAITS = np.dtype(state.Traits)
_WANDER = {"any": state.ANY, "safe": state.ANY, "free": state.FREE, "open": state.OPEN}


@lru_cache(maxsize=8)
def traits_table(cast: tuple[Species, ...], grounds: tuple[Ground, ...]) -> NDArray[Any]:
    table = np.zeros(len(cast) + 1, TRAITS)
    trails = 0
    for row, species in zip(table[1:], cast, strict=True):
        tracks = species.tracks and bool(species.hunts)
        instincts = bool(species.diet or species.flee_chance or species.litter_pause or species.herds)
        trails += tracks
        derived = {
            "habitat": sum(1 << index for index, ground in enumerate(grounds) if ground.id in species.habitat),
            "wander": _WANDER[species.wander],
            "cautious": species.wander == "safe",
            "animal": species.is_animal,
            "moves": bool(species.reach or species.hunts or species.played or instincts),
            "hunts": bool(species.hunts),
            "has_diet": bool(species.diet),
            "has_instincts": instincts,
            "breed_step": step_for_multiples(species.breed_every or 1),
            "trail": trails if tracks else 0,
        }
        if species.played:
            derived |= {"breed_every": 0, "spread_chance": 0, "sprout_chance": 0}
        for name in TRAITS.names or ():
            value = derived[name] if name in derived else getattr(species, name)
            row[name] = round(value * CERTAIN) if name.endswith("_chance") else value
    return table


@lru_cache(maxsize=8)
def relation_table(cast: tuple[Species, ...]) -> NDArray[np.uint8]:
    table = np.zeros((len(cast) + 1, state.RELATIONS, state.KINDS), np.uint8)
    table[:, [state.ANY, state.FREE, state.OPEN], state.EMPTY] = 1
    for kind, species in enumerate(cast, 1):
        for other_kind, other in enumerate(cast, 1):
            table[kind, _relations(species, other), other_kind] = 1
    return table.ravel()


def _relations(species: Species, other: Species) -> list[int]:
    poison = other.poisonous and other.id not in species.immune_to
    soft = max(other.strength, other.shell) <= species.strength
    holds = {
        state.ANY: True,
        state.LIVING: True,
        state.OPEN: not other.is_animal and not poison and soft and other is not species,
        state.KIN: other is species,
        state.HUNTED: other.id in species.hunts,
        state.FOOD: other.id in species.diet + species.hunts,
        state.THREAT: species.id in other.diet + other.hunts,
        state.POISON: poison,
        state.BURNABLE: other.is_animal and species.id not in other.immune_to,
    }
    return [relation for relation, true in holds.items() if true]


@lru_cache(maxsize=8)
def offsets_table(grid: Grid) -> NDArray[Any]:
    rows = [
        (across + down * grid.stride, down, steps, 8 * across + 4 * down * grid.skew, (8 - grid.skew) * down)
        for steps, across, down in surroundings(grid.shape)
    ]
    return np.array(rows, np.dtype(state.Offset))


@lru_cache(maxsize=8)
def steps_table(grid: Grid) -> NDArray[np.int32]:
    """The way to each neighbour, padded to eight with steps that go nowhere."""
    return np.array([*grid.directions.values(), 0, 0, 0, 0][:8], np.int32)


@lru_cache(maxsize=8)
def choices_table(grid: Grid) -> NDArray[np.int32]:
    table = np.zeros((256, CHOICE_ROW), np.int32)
    directions = list(enumerate(grid.directions.values()))
    for mask, row in enumerate(table):
        steps = [step for direction, step in directions if mask >> direction & 1]
        row[: 1 + len(steps)] = [len(steps), *steps]
    return table.ravel()
