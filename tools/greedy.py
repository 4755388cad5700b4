"""Whether strength can be banked: a bot eats guarana, avoids marked cells, and tries to last.

Run it from the repository's root, as in ``python -m tools.greedy island wilds``.
"""

import argparse
import sys
from collections import Counter

import numpy as np

from game.compiler import loader
from game.errors import InputError
from game.sim import commands
from game.sim.asking.odds import Odds
from game.sim.asking.player import turns_lived
from game.sim.spec.scenario import Scenario
from game.sim.start import opening
from game.sim.world import World
from tools.survival import scenario_of

TURNS = 500
TRIALS = 8  # for each move's danger mark; the window has time for many more


def danger(world: World) -> Odds:
    odds = Odds(world)
    for _ in odds.refine():
        if odds.trials == TRIALS:
            break
    return odds


def wanted(world: World) -> np.ndarray:
    """The cells of whatever makes him stronger, or of any meal once he is half starved."""
    scenario, player = world.scenario, world.now.player
    hero = scenario.of(world.kind[player])
    is_hungry = 0 < hero.starve_after <= 2 * (world.turn - world.body["fed"][player])
    meals = [one for one in scenario.species if one.id in hero.diet and (one.boost or is_hungry)]
    return np.flatnonzero(np.isin(world.kind, [scenario.kind_named(one.id) for one in meals]))


def distances(world: World, goals: np.ndarray) -> np.ndarray:
    """The steps from each cell to the nearest goal, round water and solids, as far out as the player."""
    scenario, steps = world.scenario, np.array(list(world.grid.directions.values()))
    hero = scenario.of(world.kind[world.now.player])
    is_open = np.isin(world.kind, [0, *(kind for kind, one in enumerate(scenario.species, 1) if not one.solid)])
    is_open &= np.array([hero.lives_on(ground) for ground in scenario.grounds])[world.ground]
    found, edge, distance = np.full(world.grid.size, world.grid.size), goals[is_open[goals]], 0
    while len(edge) and distance <= found[world.now.player] + 1:
        found[edge], is_open[edge], distance = distance, False, distance + 1
        edge = np.unique(edge[:, None] + steps)
        edge = edge[is_open[edge]]
    return found


def choose(world: World) -> str:
    """Of the safest moves, the one that leads most directly to what he wants."""
    odds, away = danger(world), distances(world, wanted(world))
    return min(odds.cells, key=lambda move: (odds.chances[move], away[odds.cells[move]]))


def life(scenario: Scenario, seed: int) -> World:
    world = World(scenario, seed, loader.load(loader.prepare_for("compiled", 0)))
    world.fold(opening(scenario, seed))
    while world.now.player and world.turn < TURNS:
        commands.perform(world, commands.parse(choose(world), scenario))
    return world


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="+", help="scenarios' ids or files")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many seeds")
    options = parser.parse_args()
    for name in options.worlds:
        try:
            scenario = scenario_of(name, {})
        except InputError as error:
            sys.exit("\n".join(error.problems))
        ends = [life(scenario, seed).now for seed in range(options.first, options.first + options.count)]
        killers = Counter(scenario.of(now.killer).id for now in ends if now.killer)
        lasted, median = len(ends) - killers.total(), np.median([turns_lived(now) for now in ends])
        print(f"{name}: {lasted} of {len(ends)} last {TURNS} turns; median {median:g}; killers {dict(killers)}")


if __name__ == "__main__":
    main()
