"""Counts the waves of hunter and prey in the world of that name: `python -m tools.waves`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game import api

WORLD, HUNTER, PREY = "hunter-and-prey", "wolf", "sheep"
SEEDS, TURNS = range(1000, 1020), 1200
_SWING = 2  # A wave rises to so many times its trough, and then falls by as much.


class Waves(NamedTuple):
    count: int  # of the hunter's that come after one of the prey's, and before the next
    period: float
    lag: float


def peaks(counts: NDArray[np.int64]) -> list[int]:
    found, trough, top = [], counts[0], None
    for turn, count in enumerate(counts):
        if top is None:
            trough = min(trough, count)
            top = turn if count > _SWING * trough else None
        elif count > counts[top]:
            top = turn
        elif _SWING * count < counts[top]:
            found, trough, top = [*found, top], count, None
    return found


def measure(seed: int) -> Waves:
    world = api.load(WORLD, seed, engine="compiled")
    world.run(TURNS)
    prey, hunter = peaks(world.history[PREY]), peaks(world.history[HUNTER])
    spans = zip(prey, [*prey[1:], TURNS], strict=False)
    following = [[turn - start for turn in hunter if start < turn < end] for start, end in spans]
    lags = [some[0] for some in following if some]
    return Waves(len(lags), float(np.median(np.diff(prey))), float(np.median(lags)))


if __name__ == "__main__":
    runs = [measure(seed) for seed in SEEDS]
    print("Waves:", *sorted(one.count for one in runs))
    print(
        f"Median period {np.median([one.period for one in runs]):.0f}, lag {np.median([one.lag for one in runs]):.0f}"
    )
