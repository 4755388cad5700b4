"""The catalogue of seeds and their hashes. `python -m tools.catalogue` rewrites it, for a change that is meant."""

import json
from pathlib import Path
from typing import Any

from game import api
from game.compiler.loader import Choice
from game.folders import ASSETS

PATH = Path(__file__).parents[1] / "tests/seeds.json"
ABILITIES = ("potion", "shield", "immortality", "speed", "purge")
SHAPES = ("square", "cross", "hex")
SMALL = {"width": 24, "height": 16}
# So full that every move is a meeting.
CROWD = {
    "width": 7,
    "height": 5,
    "population": {"human": 1, "wolf": 5, "sheep": 4, "antelope": 3, "tortoise": 2, "guarana": 3, "belladonna": 2},
}
GAMES = [
    *(("classic", {"ability": ability}, []) for ability in ABILITIES),
    *((world, SMALL | {"grid": grid}, []) for world in ("classic", "sea", "island") for grid in SHAPES),
    ("sea", {}, []),
    ("ocean", SMALL, []),
    *(("classic", CROWD | {"ability": ability, "grid": grid}, []) for ability in ABILITIES for grid in SHAPES),
    ("classic", SMALL, ["bear"]),
    ("classic", SMALL, ["restless-plants", "bear"]),
    ("den", {"goal.turns": 99}, ["bear"]),
]
MOVES = ["ability", "left", "right", "wait", "right"] * 10


def play(world: str, changes: dict[str, Any], mods: list[str], seed: int, engine: Choice) -> tuple[str, list[str]]:
    """The last hash, and the log."""
    game, log = api.load(world, seed, changes, [ASSETS / "examples" / mod for mod in mods], engine), []
    for move in MOVES:
        if not game.outcome:
            game.step(move)
            log += game.log
    return game.hash, log


if __name__ == "__main__":
    rows = [[*game, seed, play(*game, seed, "python")[0]] for seed, game in enumerate(GAMES)]
    PATH.write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")
