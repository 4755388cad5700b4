"""Plays a turn for each line of input, and prints its processor time. It runs in the released game's tree too.

`python tools/baselines/turns.py WORLD SIDE`, with the tree on PYTHONPATH.
"""

import sys
import time

from game.compiler import loader
from game.content.library import Library
from game.history.game import Game

if __name__ == "__main__":
    side = int(sys.argv[2])
    scenario = Library().resolver.named(sys.argv[1], {"width": side, "height": side})
    world = Game.start(scenario, 1, loader.load(loader.prepare_for("compiled", 0))).world
    for _ in sys.stdin:
        began = time.thread_time()
        world.play()
        print(time.thread_time() - began, flush=True)
