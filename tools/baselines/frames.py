"""Plays a world by keys and prints what each frame cost. It runs in the released game's tree too, for the old look.

`python tools/baselines/frames.py ARGUMENTS...`, with the tree on PYTHONPATH.
"""

import sys
import time

from tools.driver import FRAME_SECONDS, Driver, pygame

_KEYS = ["right", "right", *["right", "right", "down", "left", "left", "up"] * 5]
_FRAMES_A_KEY, _SEEDS = 15, ("7", "8", "9")


def play(game: Driver) -> list[float]:
    """Four keys a second, from two seconds after the world opens, for as long as the player lives."""
    timer, times = pygame.time.Clock(), []
    for key in [None] * 8 + _KEYS:
        if key:
            game.post_key(key)
        for _ in range(_FRAMES_A_KEY):
            began = time.perf_counter()
            game.app.frame(FRAME_SECONDS)
            times += [time.perf_counter() - began] * bool(key)
            timer.tick(60)
        if not getattr(game, "snapshot" if hasattr(Driver, "snapshot") else "frame").player:
            break
    return times


if __name__ == "__main__":
    for seed in _SEEDS:
        with Driver(*sys.argv[1:], "--seed", seed, size=(1920, 1080), compiled=True) as game:
            if game.showing == "Chart":
                game.press("return")
            print(*play(game))
