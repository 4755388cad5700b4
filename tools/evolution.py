"""Measures a world with heredity: `python -m tools.evolution [WORLD] [FIRST_SEED]`.

Each trait that varies is followed with and without the species that eat its own, and then the world is left to run.
"""

import sys

import numpy as np

from game import api
from game.content.library import Library
from game.sim.asking import variation
from game.sim.spec.scenario import Scenario

PAIRS, TURNS = 20, (150, 300, 1000, 3000)
LONG_RUNS, LONG_TURNS = 100, 10_000


def means(scenario: Scenario, seed: int, name: str, trait: str, cleared: list[str]) -> list[float]:
    world, found = api.Simulation(scenario, seed, "compiled"), []
    for hunter in cleared:
        world.step(f"clear:{hunter}")
    for turn in TURNS:
        world.run(turn - world.turn)
        found.append(world.traits.get(name, {}).get(trait, np.nan))
    return found


def selection(scenario: Scenario, name: str, trait: str, seeds: range) -> None:
    """The drift is the highest that any control reaches."""
    hunters = [one.id for one in scenario.species if name in one.diet + one.hunts]
    hunted, control = (np.array([means(scenario, seed, name, trait, gone) for seed in seeds]) for gone in ([], hunters))
    start = getattr(scenario.of(scenario.kind_named(name)), trait)
    for turn, one, other in zip(TURNS, hunted.T, control.T, strict=True):
        print(
            f"{name}'s {trait} on turn {turn}: {np.nanmean(one):.2f} hunted, {np.nanmean(other):.2f} not;"
            f" above its own control in {(one > other).sum()} of {len(seeds)},"
            f" and above every control and its start in {(one > max(np.nanmax(other), start)).sum()}",
            flush=True,
        )


def survival(scenario: Scenario, seeds: range) -> None:
    ends = []
    for seed in seeds:
        world = api.Simulation(scenario, seed, "compiled")
        world.run(LONG_TURNS)
        if all(world.history[name].all() for name in scenario.population):
            ends.append([mean for traits in world.traits.values() for mean in traits.values()])
    print(f"Every species lasts {LONG_TURNS:,} turns in {len(ends)} of {len(seeds)}")
    if ends:
        print(f"There the means end from {np.min(ends, axis=0).round(2)} to {np.max(ends, axis=0).round(2)}")


if __name__ == "__main__":
    world_name, first = [*sys.argv[1:], *["heath", "1000"][len(sys.argv) - 1 :]]
    chosen = Library().resolver.find(world_name)
    for kind, varied in variation.variables(chosen):
        selection(chosen, chosen.of(kind).id, varied, range(int(first), int(first) + PAIRS))
    survival(chosen, range(int(first), int(first) + LONG_RUNS))
