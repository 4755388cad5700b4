"""Many runs across the cores, in order. Each process has a pipe of its own, as a pool hangs if one is killed."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from game.cli.options import MOST_JOBS
from game.cli.runs import Plan, Result, run
from game.compiler import loader
from game.errors import InputError


def cores() -> int:
    return min(MOST_JOBS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def run_all(plan: Plan, seeds: range, jobs: int) -> Iterator[Result]:
    spawning = multiprocessing.get_context("spawn")
    with ExitStack() as cleanup:
        owed: dict[Connection, range] = {}
        for job in range(jobs):
            ours, theirs = spawning.Pipe(duplex=False)
            worker = spawning.Process(target=_serve, args=(plan, seeds[job::jobs], theirs), daemon=True)
            with theirs, loader.deaf_to_interrupts():
                worker.start()
            cleanup.callback(worker.kill)
            owed[ours] = seeds[job::jobs]
        yield from _in_order(seeds, owed)


def _in_order(seeds: range, owed: dict[Connection, range]) -> Iterator[Result]:
    """Results that come early are taken at once, so that no process waits for a slower one."""
    arrived: dict[int, Result | InputError] = {}
    for seed in seeds:
        while seed not in arrived:
            for pipe in cast(list[Connection], wait([pipe for pipe in owed if owed[pipe]])):
                result = arrived[owed[pipe][0]] = _receive(pipe)
                owed[pipe] = range(0) if isinstance(result, InputError) else owed[pipe][1:]
        if isinstance(result := arrived.pop(seed), InputError):
            raise result
        yield result


def _receive(pipe: Connection) -> Result | InputError:
    try:
        result: Result | InputError = pipe.recv()
    except (EOFError, OSError):
        return InputError("--jobs: a process ended early, perhaps for want of memory; try fewer")
    return result


def _serve(plan: Plan, seeds: range, pipe: Connection) -> None:
    loader.serve_parent()
    with suppress(BrokenPipeError):  # The parent has had enough.
        try:
            for seed in seeds:
                pipe.send(run(plan, seed))
        except InputError as error:
            pipe.send(error)
