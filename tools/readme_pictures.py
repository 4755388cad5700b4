"""Plays the real game, and writes the README's animation: `python -m tools.readme_pictures`."""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from tools.driver import Driver, pygame

FOLDER = Path(__file__).parents[1] / "docs/pictures"
KEYS = {"up-left": "q", "up-right": "e", "down-left": "z", "down-right": "c"}
MOVES, FRAME_SECONDS = 8, 0.05


def careful_step(game: Driver) -> str:
    """The key of the safest move, and among those the one that leads towards the nearest animal that he can eat."""
    game.until(lambda: game.world.gauge.danger.chances and not game.world.gauge.is_working)
    danger, snapshot, grid = game.world.gauge.danger.chances, game.snapshot, game.snapshot.board.grid
    scenario, diet = snapshot.scenario, snapshot.scenario.of(snapshot.player.kind).diet
    prey = [kind for kind in map(scenario.kind_named, diet) if scenario.of(kind).is_animal]
    meals = np.flatnonzero(np.isin(snapshot.board.kinds, prey)).tolist()
    cells = {word: cell for word, step in grid.directions.items() if (cell := snapshot.now.player + step) in danger}
    word = min(cells, key=lambda word: (danger[cells[word]], min(grid.distance(cells[word], meal) for meal in meals)))
    return KEYS.get(word, word)


def animation() -> None:
    pictures = []

    def film(seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            game.wait(FRAME_SECONDS)
            picture = game.picture()
            pictures.append(Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB")))

    with Driver("play", "island", "--seed", "10", size=(1120, 672), compiled=True) as game:
        game.press(*"n" * 13)
        game.wait(1)
        for _ in range(MOVES):
            key = careful_step(game)
            film(0.3)
            game.press(key)
            film(0.35)
        for _ in range(MOVES):
            game.press("backspace")
            film(0.1)
    palette = pictures[len(pictures) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(FOLDER / "island.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
        animation()
