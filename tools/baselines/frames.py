"""Plays a screen by keys and prints each frame's processor time. It runs in the released game's tree too.

`python tools/baselines/frames.py SCREEN [SEED...]`, with the tree on PYTHONPATH. `old-voyage` is the release's.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import chain, cycle, islice

from tools.driver import FRAME_SECONDS, Driver, pygame

_STROLL = ["right", "right", *["right", "right", "down", "left", "left", "up"] * 5]
_FRAMES_A_KEY, _SEEDS = 15, ("7", "8", "9")


def stroll(game: Driver) -> Iterator[str | None]:
    for key in _STROLL:
        if not game.snapshot.player or game.snapshot.outcome:
            return
        yield key


def old_voyage(game: Driver) -> Iterator[str | None]:
    game.press("return")
    return stroll(game)


def island(game: Driver) -> Iterator[str | None]:
    """The moves that it was proved with. Each is left to play out, and another is looked at before the next."""
    game.await_forecast()
    game.land()
    keys = {"wait": ["n"], "ability": ["f"], "unload": ["1"], "throw": ["t"]}
    looks, played = cycle(["shift+up", "shift+left", "shift+down", "shift+right"]), []
    for verb, _, subject in (word.partition(":") for word in game.solution[:-1]):
        played += [next(looks), *keys.get(verb, [verb]), *([subject] if verb == "throw" else []), None, None, None]
    return iter(played)


def home(game: Driver) -> Iterator[str | None]:
    """Looking over the chart, after three islands."""
    game.skip_to("chart", 3)
    game.await_forecast()
    return islice(cycle(["down", None, "up", None]), 32)


def play(game: Driver, keys: Iterator[str | None]) -> list[float]:
    """Four keys a second, from two seconds after the screen opens. Only the frames that draw are counted."""
    timer, times = pygame.time.Clock(), []
    for number, key in enumerate(chain([None] * 8, keys)):
        if key:
            game.post_key(key)
        for _ in range(_FRAMES_A_KEY):
            began = time.thread_time()
            game.app.frame(FRAME_SECONDS)
            if number >= 8 and not game.app._since_drawn:
                times.append(time.thread_time() - began)
            timer.tick(60)
    return times


SCREENS = {
    "old-voyage": (["voyage"], old_voyage),
    "island": (["voyage"], island),
    "home": (["voyage"], home),
    "wilds": (["play", "wilds"], stroll),
}

if __name__ == "__main__":
    arguments, keys_for = SCREENS[sys.argv[1]]
    for seed in sys.argv[2:] or _SEEDS:
        with (
            tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"],
            Driver(*arguments, "--seed", seed, size=(1920, 1080), compiled=True) as game,
        ):
            print(*play(game, keys_for(game)))
