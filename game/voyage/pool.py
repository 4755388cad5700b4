"""A mod's own solved islands, with which its voyage needs no compiler. `wildgrid mod islands` writes them."""

import json
from collections.abc import Iterable

from game.content.voyage_files import Pool
from game.errors import InputError
from game.sim.engine import PLAIN, Engine
from game.voyage import islands
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice
from game.voyage.sinking.casting import is_sinking

_AT_THE_FIRST_STOP, _ELSEWHERE = 6, 2  # islands for each task and level


def _with_a_tide(names: Iterable[str], catalogue: Catalogue) -> list[Task]:
    """A sinking island needs no pool."""
    return [catalogue.tasks[name] for name in names if not is_sinking(catalogue.tasks[name])]


def _levels(task: Task, catalogue: Catalogue) -> list[int]:
    """Those that it is met at, the easiest first."""
    stops = slice(task.terms.from_stop - 1, task.terms.to_stop)
    return sorted({level for tier in catalogue.tiers for level in tier.levels[stops]})


def filled(tasks: Iterable[str], catalogue: Catalogue, engine: Engine, at_first: int = _AT_THE_FIRST_STOP) -> Pool:
    pool: Pool = {}
    for task in _with_a_tide(tasks, catalogue):
        first = {tier.levels[0] for tier in catalogue.tiers if task.terms.from_stop == 1}
        for level in _levels(task, catalogue):
            dice = (Dice(number, level) for number in range(at_first if level in first else _ELSEWHERE))
            made = (islands.fresh(task, level, one, catalogue, engine) for one in dice)
            pool[f"{task.id} {level}"] = [(one.seed, one.moves) for one in made]
    return pool


def stale(tasks: Iterable[str], catalogue: Catalogue) -> list[str]:
    """Those for which the pool has no island that wins, at the easiest level."""
    return sorted(task.id for task in _with_a_tide(tasks, catalogue) if not _has_one(task, catalogue))


def _has_one(task: Task, catalogue: Catalogue) -> bool:
    try:
        return all(islands.pooled(task, level, Dice(0), catalogue, PLAIN) for level in _levels(task, catalogue)[:1])
    except InputError:
        return False


def as_json(pool: Pool) -> bytes:
    """A line for each task and level, so that a change reads well in a diff."""
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(pool[key])}" for key in sorted(pool))
    return f"{{\n{lines}\n}}\n".encode()
