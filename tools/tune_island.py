"""Search for traits that keep the island alive and lively, starting from those in its file.

Run it from the repository's root with ``python -m tools.tune_island``. Each generation tries random variations on
new seeds, and moves to the mean of the best quarter. It prints the result as `--set` changes, and edits no file.
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.survival import Run, measure, scenario_of

TURNS = 1200
SETTLING_TURNS = 200
USUAL_CELLS = 96 * 64
# The small hex board is where species die out first.
BOARDS: list[dict[str, Any]] = [{}, {"width": 64, "height": 48, "grid": "hex"}]

# The limits keep each animal believable, and every lifespan short enough for its species to be renewed.
ANIMAL_RANGES = {
    "sight": (2, 8),
    "flee_chance": (0.1, 0.8),
    "hungry_after": (3, 60),
    "starve_after": (12, 200),
    "matures_at": (6, 120),
    "litter_pause": (5, 80),
    "crowd_limit": (2, 24),
    "lifespan": (60, 270),
}
PLANT_RANGES = {"spread_chance": (0.002, 0.3), "sprout_chance": (0.0001, 0.01)}
# The mean head counts that look right on the usual board.
WANTED = {
    "wolf": (30, 50),
    "sheep": (110, 200),
    "fox": (30, 55),
    "tortoise": (35, 60),
    "antelope": (60, 110),
    "cyber-sheep": (18, 30),
    "penguin": (110, 220),
    "orca": (30, 60),
    "grass": (550, 900),
    "dandelion": (170, 320),
    "guarana": (15, 30),
    "belladonna": (15, 35),
    "hogweed": (12, 16),
}
SAFE_TROUGH, SAFE_SHARE = 14, 0.5
WAVES, WANTED_SWING = ("sheep", "wolf", "penguin", "orca", "grass"), 2.0


def shortfall(value: float, wanted: float) -> float:
    return max(0.0, float(np.log((wanted + 1) / (value + 1))))


def loss(run: Run, cells: int) -> float:
    """Unlike the pass or fail of the criteria, it tells a near miss from a safe run."""
    total = 10 * max(0.0, float(run.largest_share[SETTLING_TURNS:].max()) - SAFE_SHARE)
    for one, counts, swing in zip(run.species, run.counts.T, run.swing, strict=True):
        fewest, most = WANTED[one.id]
        mean = counts[SETTLING_TURNS:].mean() * USUAL_CELLS / cells
        total += 2 * (shortfall(mean, fewest) + shortfall(most, mean))
        if one.is_animal:
            total += shortfall(counts.min(), SAFE_TROUGH) ** 2 + 3 * np.mean(counts == 0)
        if one.id in WAVES:
            total += 2 * shortfall(swing, WANTED_SWING)
    return total


def trial(changes: dict[str, float], seed: int) -> float:
    scenarios = [scenario_of("island", changes | board) for board in BOARDS]
    return sum(loss(measure(scenario, seed, TURNS), scenario.cells) for scenario in scenarios)


def knobs() -> dict[str, tuple[float, float, float]]:
    """The value, least and most of each trait that the island has switched on."""
    return {
        f"species.{one.id}.{trait}": (getattr(one, trait), *limits)
        for one in scenario_of("island", {}).species
        for trait, limits in (ANIMAL_RANGES if one.is_animal else PLANT_RANGES).items()
        if one.id in WANTED and getattr(one, trait)
    }


def changes_of(keys: list[str], logs: NDArray[np.float64]) -> dict[str, float]:
    values = zip(keys, np.exp(logs).tolist(), strict=True)
    return {key: float(f"{value:.2g}") if key.endswith("_chance") else round(value) for key, value in values}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--trials", type=int, default=32, help="variations in a generation")
    parser.add_argument("--step", type=float, default=0.2, help="how far a trait varies, as a share of itself")
    parser.add_argument("--first", type=int, default=0, help="the first seed; each generation takes the next")
    options = parser.parse_args()
    tuned = knobs()
    keys, (centre, least, most) = list(tuned), np.log(list(tuned.values())).T
    random = np.random.default_rng(options.first)
    for seed in range(options.first, options.first + options.generations):
        tried = np.clip(random.normal(centre, options.step, (options.trials, len(keys))), least, most)
        losses = [trial(changes_of(keys, logs), seed) for logs in tried]
        centre = tried[np.argsort(losses)[: max(1, options.trials // 4)]].mean(axis=0)
        print(f"seed {seed}: median loss {np.median(losses):.1f}, best {min(losses):.1f}", flush=True)
    for key, value in changes_of(keys, centre).items():
        print(f"--set {key}={value}")


if __name__ == "__main__":
    main()
