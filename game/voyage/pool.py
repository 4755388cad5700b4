"""A mod's own solved islands, with which its voyage needs no compiler. `python -m game.voyage.pool MOD` writes them."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from game import disk
from game.compiler import loader
from game.content.library import Library
from game.content.mod import Mod, read_mod
from game.content.voyage_files import POOL_FILE, Pool
from game.errors import InputError, blaming
from game.sim.engine import PLAIN, Engine
from game.voyage import islands
from game.voyage.catalogue import Catalogue, Task, catalogue_of
from game.voyage.dice import Dice

_AT_THE_FIRST_STOP, _ELSEWHERE = 6, 2  # islands for each task and level


def _wanted(mod: Mod, catalogue: Catalogue) -> Iterator[tuple[Task, int, int]]:
    """Each of its tasks, each level that it is met at, and how many islands to keep for that."""
    for task in (catalogue.tasks[name] for name in mod.under("tasks")):
        stops = range(task.terms.from_stop, task.terms.to_stop + 1)
        first = {tier.levels[0] for tier in catalogue.tiers if 1 in stops}
        for level in sorted({tier.levels[stop - 1] for tier in catalogue.tiers for stop in stops}):
            yield task, level, _AT_THE_FIRST_STOP if level in first else _ELSEWHERE


def filled(mod: Mod, catalogue: Catalogue, engine: Engine) -> Pool:
    pool: Pool = {}
    for task, level, count in _wanted(mod, catalogue):
        made = (islands.fresh(task, level, Dice(number, level), catalogue, engine) for number in range(count))
        pool[f"{task.id} {level}"] = [(one.seed, one.moves) for one in made]
    return pool


def stale(mod: Mod, catalogue: Catalogue) -> list[str]:
    """Its tasks for which it gives no island, at the first level that each is met at."""
    easiest = {task.id: (task, level) for task, level, _ in reversed(list(_wanted(mod, catalogue)))}
    return sorted(name for name, (task, level) in easiest.items() if not _has_one(task, level, catalogue))


def _has_one(task: Task, level: int, catalogue: Catalogue) -> bool:
    try:
        return islands.pooled(task, level, Dice(0), catalogue, PLAIN) is not None
    except InputError:
        return False


def write(folder: Path) -> None:
    mod = read_mod(folder)
    if mod.errors or not (folder.is_dir() and mod.under("tasks")):
        raise InputError(*mod.errors or [f"{folder}: it is not the folder of a mod with tasks"])
    engine = loader.load(loader.prepare_for("compiled", 0))
    pool = filled(mod, catalogue_of(Library([mod])), engine)
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(pool[key])}" for key in sorted(pool))
    with blaming(folder / POOL_FILE):
        disk.write(folder / POOL_FILE, f"{{\n{lines}\n}}\n".encode())


if __name__ == "__main__":
    try:
        if len(sys.argv) != 2:
            raise InputError("give one mod's folder, as in: python -m game.voyage.pool mine")
        write(Path(sys.argv[1]))
    except InputError as error:
        sys.exit("\n".join(error.problems))
