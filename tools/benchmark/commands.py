"""How long whole commands take, from the start of their process."""

import os
import shutil
import sys
import tempfile

import numpy as np

from game import folders
from tools.benchmark.measuring import TOP, compiled, output_of, show, timed

BARE = "import os, numpy, pygame; pygame.display.init(); w = pygame.Window(size=(1280, 720)); w.get_surface(); w.flip()"
FIRST_FRAME = """
import os, game.cli.main, game.ui.services
game.ui.services.Services.start_compiling = lambda self: os._exit(0)  # called after the first frame
game.cli.main.main(["play", "classic"])
"""


def first_run() -> None:
    command = sys.executable, "-m", "game", "sim", "island", "--turns", 300, "--seed", 1
    with tempfile.TemporaryDirectory() as empty:
        env = os.environ | {"XDG_CACHE_HOME": empty}
        first, second = (timed(lambda: output_of(*command, env=env, cwd=TOP)) for _ in range(2))
    show("First `sim island --turns 300`, with no cache, and the second", f"{first:.1f} s, then {second:.1f} s", "")


def launch() -> None:
    with tempfile.TemporaryDirectory() as empty:
        # Python's own bytecode cache is on, as it is for players; the first launch fills it, and the median skips that.
        env = os.environ | {"XDG_CACHE_HOME": empty, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": empty}
        times = [
            [
                timed(lambda code=code: output_of(sys.executable, "-c", code, env=env))
                for code in (FIRST_FRAME, f"{BARE}; os._exit(0)")
            ]
            for _ in range(25)
        ]
    ours, bare = np.median(times, axis=0)
    show(
        "Launch to a playable classic, no cache, against a bare window",
        f"{ours / bare:.2f}x ({ours:.2f} s)",
        "at most 2.5x",
    )


def drawings() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        mod = shutil.copytree(folders.ASSETS / "base/sprites", f"{scratch}/mod/sprites")
        env = os.environ | {"XDG_CACHE_HOME": scratch, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
        codes = (FIRST_FRAME, FIRST_FRAME.replace('"classic"', f'"classic", "--mod", {os.path.dirname(mod)!r}'))
        times = [
            [timed(lambda code=code: output_of(sys.executable, "-c", code, env=env)) for code in codes]
            for _ in range(8)
        ]
    plain, modded = np.median(times[1:], axis=0)
    figure = f"{modded / plain:.2f}x ({times[0][1] / plain:.1f}x the first time)"
    show("Launch with a mod that redraws every sprite as an SVG, against none", figure, "about 1x")


def parallel() -> None:
    compiled()
    command, outputs = (
        [sys.executable, "-m", "game", "sim", "sea", "--size", "300x300", "--turns", 1000, "--runs", 16],
        [],
    )
    one, two = (
        timed(lambda jobs=jobs: outputs.append(output_of(*command, "--seed", 1, "--json", "--jobs", jobs)))
        for jobs in (1, 2)
    )
    verdict = "the same output" if outputs[0] == outputs[1] else "DIFFERENT OUTPUT"
    show("16 long runs on two cores against one", f"{one / two:.2f}x, {verdict}", "at least 1.7x")
