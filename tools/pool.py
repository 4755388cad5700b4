"""Writes the pool of solved islands: `python -m tools.pool [TASK...]`. Run it after changing a task or the rules."""

import json
import sys

from tqdm import tqdm

from game.compiler import loader
from game.content.library import Library
from game.voyage import islands, pool
from game.voyage.catalogue import catalogue_of

AT_THE_FIRST_STOP = 16  # islands for each task and level


def main(only: list[str]) -> None:
    catalogue, engine = catalogue_of(Library()), loader.load(loader.prepare_for("compiled", 0))
    kept = json.loads(islands.POOL.read_text()) if only else {}
    made = pool.filled(tqdm(only or catalogue.tasks, disable=None), catalogue, engine, AT_THE_FIRST_STOP)
    islands.POOL.write_bytes(pool.as_json(kept | made))


if __name__ == "__main__":
    main(sys.argv[1:])
