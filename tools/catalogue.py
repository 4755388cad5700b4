"""The catalogue of seeds and their hashes. `python -m tools.catalogue` rewrites it, for a change that is meant."""

import json
from pathlib import Path
from typing import Any

from game import api
from game.compiler.supply import Choice

PATH = Path(__file__).parents[1] / "tests/seeds.json"
SMALL = {"width": 24, "height": 16}
GAMES = [
    *(("classic", {"ability": ability}) for ability in ("potion", "shield", "immortality", "speed", "purge")),
    *((world, SMALL | {"grid": grid}) for world in ("classic", "sea", "island") for grid in ("square", "cross", "hex")),
    ("sea", {}),
    ("ocean", SMALL),
]
MOVES = ["ability", "left", "right", "wait", "right"] * 10


def hash_of(world: str, changes: dict[str, Any], seed: int, engine: Choice) -> str:
    game = api.load(world, seed, changes, engine=engine)
    for move in MOVES:
        game.step(move)
    return game.hash


if __name__ == "__main__":
    rows = [
        [world, changes, seed, hash_of(world, changes, seed, "python")] for seed, (world, changes) in enumerate(GAMES)
    ]
    PATH.write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")
