"""Many runs across the cores, in order. Each process has a pipe of its own, as a pool hangs if one is killed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import cycle

from game import language
from game.children import Child
from game.cli.options import MOST_JOBS
from game.cli.runs import Plan, Result, run
from game.errors import InputError


def cores() -> int:
    return min(MOST_JOBS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def run_all(plans: Sequence[Plan], seeds: range, jobs: int) -> Iterator[Result]:
    numbers = range(len(plans) * len(seeds))
    with ExitStack() as cleanup:
        children = [
            cleanup.enter_context(closing(Child(_serve, plans, seeds, numbers[job::jobs], language.spoken())))
            for job in range(jobs)
        ]
        for _, child in zip(numbers, cycle(children)):
            try:
                result = child.receive()
            except ChildProcessError as error:
                raise InputError(f"--jobs: a run ended early ({error}); if memory ran out, try fewer") from None
            if isinstance(result, InputError):
                raise result
            yield result


def _serve(
    plans: Sequence[Plan], seeds: range, numbers: range, words: language.Catalogue
) -> Iterator[Result | InputError]:
    language.speak(words)
    try:
        for number in numbers:
            yield run(plans[number // len(seeds)], seeds[number % len(seeds)])
    except InputError as error:
        yield error
