"""What the benchmark's parts share."""

import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.compiler import loader
from game.sim.engine import Engine

TOP = Path(__file__).parents[2]
BASELINES = TOP / "tools/baselines"
RELEASED = "1173295"


def show(measure: str, figure: str, target: str) -> None:
    print(f"{measure:<74}{figure:<36}{target}", flush=True)


def compiled() -> Engine:
    return loader.load(loader.prepare_for("compiled", 0))


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def output_of(*command: object, **options: object) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True, **options).stdout


@contextmanager
def released_tree() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(f"git archive {RELEASED} | tar -xC {shlex.quote(folder)}", shell=True, check=True, cwd=TOP)
        yield folder
