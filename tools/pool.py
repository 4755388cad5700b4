"""Writes the pool of solved islands: `python -m tools.pool [TASK...]`. Run it after changing a task or the rules."""

import json
import sys

from tqdm import tqdm

from game.compiler import loader
from game.content.library import Library
from game.voyage import islands
from game.voyage.catalogue import catalogue_of
from game.voyage.dice import Dice

AT_THE_FIRST_STOP, ELSEWHERE = 16, 2  # islands for each task and level


def main(only: list[str]) -> None:
    catalogue, engine = catalogue_of(Library()), loader.load(loader.prepare_for("compiled", 0))
    wanted: dict[tuple[str, int], int] = {}
    for task in (task for task in catalogue.tasks.values() if task.id in only or not only):
        for stop in range(task.terms.to_stop, task.terms.from_stop - 1, -1):
            for level in {tier.levels[stop - 1] for tier in catalogue.tiers}:
                wanted[task.id, level] = AT_THE_FIRST_STOP if stop == 1 else ELSEWHERE
    pool = json.loads(islands.POOL.read_text()) if only else {}
    for (name, level), count in tqdm(wanted.items(), disable=None):
        made = (
            islands.fresh(catalogue.tasks[name], level, Dice(number, level), catalogue, engine)
            for number in range(count)
        )
        pool[f"{name} {level}"] = [(one.seed, one.moves) for one in made]
    lines = (f"{json.dumps(key)}: {json.dumps(pool[key])}" for key in sorted(pool))
    islands.POOL.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1:])
