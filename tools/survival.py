"""Measure how well a world stays alive when it is left alone, over a range of seeds.

Run it from the repository's root, as in ``python -m tools.survival island --first 1000 --count 100``.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.compiler import loader
from game.content.library import Library
from game.content.scenarios import Changes, parse_change
from game.errors import InputError
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.start import opening
from game.sim.world import World

TURNS = 2000
RECENT_TURNS = 500
LARGEST_SHARE = 0.6


@dataclass(frozen=True)
class Run:
    """One seed's history. Each array has a column for each lasting wild species, with its young counted in."""

    species: list[Species]
    counts: NDArray[np.int64]  # a row for each turn, from turn 0
    turnover: NDArray[np.int64]  # the recent births or the recent deaths, whichever are fewer
    player_turns: int  # how many turns the Human, who only waits, came through

    @property
    def animals(self) -> NDArray[np.int64]:
        return self.counts[:, [one.is_animal for one in self.species]]

    @property
    def largest_share(self) -> NDArray[np.float64]:
        """The commonest animal's share of the animals, in each turn."""
        return np.asarray(self.animals.max(axis=1) / np.maximum(1, self.animals.sum(axis=1)))

    @property
    def swing(self) -> NDArray[np.float64]:
        """The size of the waves: in the second half, the 95th percentile of a head count over its 5th."""
        low, high = np.percentile(self.counts[len(self.counts) // 2 :], [5, 95], axis=0)
        return np.asarray(high / np.maximum(1, low))

    @property
    def criteria(self) -> dict[str, bool]:
        last = self.counts[-1]
        return {
            "every animal alive": bool(self.animals[-1].all()),
            "every species alive": bool(last.all()),
            f"no animal over {LARGEST_SHARE:.0%} of the animals": bool(self.largest_share[-1] <= LARGEST_SHARE),
            f"every species renewed in the last {RECENT_TURNS} turns": bool((self.turnover >= last).all()),
        }


def scenario_of(world: str, changes: Changes) -> Scenario:
    return Library([]).resolver.find(world, changes)


def measure(scenario: Scenario, seed: int, turns: int = TURNS) -> Run:
    world = World(scenario, seed, loader.load(loader.prepare_for("compiled", scenario.cells * turns)))
    world.fold(opening(scenario, seed))
    wild = [one for one in map(scenario.of, scenario.taking_part) if not (one.played or one.is_thing or one.lasts)]
    families = np.array([[0, *(other.id in (one.id, one.young) for other in scenario.species)] for one in wild])
    alive, earlier, player_turns = world.tally["alive"], world.tally.copy(), 0
    counts = [families @ alive]
    for turn in range(1, turns + 1):
        world.play()
        counts.append(families @ alive)
        player_turns += bool(world.now.player)
        if turn == turns - RECENT_TURNS:
            earlier = world.tally.copy()
    grown = [scenario.kind_named(one.id) for one in wild]
    born, died = (world.tally[name][grown] - earlier[name][grown] for name in ("born", "died"))
    return Run(wild, np.array(counts), np.minimum(born, died), player_turns)


def report(runs: list[Run]) -> None:
    met: Counter[str] = Counter()
    for run in runs:
        met.update(run.criteria | {"all of these": all(run.criteria.values())})
    for criterion, count in met.items():
        print(f"{criterion}: {count:d} of {len(runs)}")
    last = np.array([run.counts[-1] for run in runs])
    print(f"species alive, mean: {np.count_nonzero(last) / len(runs):.1f} of {last.shape[1]}")
    print(f"commonest animal's share, median: {np.median([run.largest_share[-1] for run in runs]):.0%}")
    if lives := [run.player_turns for run in runs if run.player_turns]:
        lives += [0] * (len(runs) - len(lives))
        print(f"a waiting Human: alive at turn 20 in {sum(life >= 20 for life in lives)}; median {np.median(lives):g}")
    print(f"\n{'':12}{'alive in':>9}{'median':>8}{'lowest':>8}{'swing':>7}")
    lowest = np.min([run.counts.min(axis=0) for run in runs], axis=0)
    swing = np.median([run.swing for run in runs], axis=0)
    for one, ends, low, wave in zip(runs[0].species, last.T, lowest, swing, strict=True):
        print(f"{one.id:12}{np.count_nonzero(ends):9}{np.median(ends):8.0f}{low:8}{wave:7.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", nargs="?", default="island", help="a scenario's id or file; default: island")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--turns", type=int, default=TURNS)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="as in `python -m game sim`")
    options = parser.parse_args()
    if options.first < 0 or options.count < 1 or options.turns < 1:
        parser.error("--first must be at least 0, and --count and --turns at least 1")
    seeds = range(options.first, options.first + options.count)
    try:
        scenario = scenario_of(options.world, dict(map(parse_change, options.set)))
        runs = [measure(scenario, seed, options.turns) for seed in seeds]
    except InputError as error:
        sys.exit("\n".join(error.problems))
    board = f"{scenario.width}x{scenario.height} {scenario.grid}"
    print(f"{scenario.id}, {board}, seeds {seeds[0]} to {seeds[-1]}, at turn {options.turns}")
    report(runs)


if __name__ == "__main__":
    main()
