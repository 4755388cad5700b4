"""Runs the parts that are named, or all the usual ones."""

import os
import sys
import tempfile

from tools.benchmark.commands import drawings, first_run, launch, parallel
from tools.benchmark.window import frames, idle, memory, soak, steady
from tools.benchmark.worlds import (
    against_the_release,
    heredity,
    large_seeks,
    reactions,
    scaling,
    seeking,
    solving,
    speed,
    wilds,
)

# Memory comes first, as a child process is charged with the peak of the parent that started it.
PARTS = [
    memory,
    speed,
    against_the_release,
    wilds,
    reactions,
    heredity,
    solving,
    scaling,
    seeking,
    large_seeks,
    frames,
    steady,
    launch,
    first_run,
    drawings,
    parallel,
    idle,
]

if __name__ == "__main__":
    known = {part.__name__: part for part in [*PARTS, soak]}
    if not known.keys() >= set(sys.argv[1:]):
        sys.exit(f"The parts are: {', '.join(known)}")
    with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
        for part in [part for name, part in known.items() if name in sys.argv[1:]] or PARTS:
            part()
