"""Plays the real game, and writes the README's pictures: `python -m tools.readme_pictures`."""

import os
import tempfile
from pathlib import Path

from PIL import Image

from game import folders
from tools.driver import Driver, pygame

FOLDER = Path(__file__).parents[1] / "docs/pictures"
SIZE = (1120, 672)
SEED, STOP, FRAME_SECONDS = 7, 3, 0.08


def shot(game: Driver) -> Image.Image:
    picture = game.picture()
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


def main() -> None:
    pictures = []

    def film(seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            game.wait(FRAME_SECONDS)
            pictures.append(shot(game))

    with Driver("voyage", "--seed", str(SEED), size=SIZE, compiled=True) as game:
        game.skip_to("chart", STOP)
        game.await_forecast()
        shot(game).save(FOLDER / "chart.webp", quality=85)
        game.land()
        game.wait(3)
        for word in game.solution[:-1]:
            game.play([word])
            film(0.48)
    first, *rest = pictures
    first.save(
        FOLDER / "voyage.webp", save_all=True, append_images=rest, duration=round(1000 * FRAME_SECONDS), quality=55
    )
    with Driver("play", "heath", "--seed", "1", size=SIZE, compiled=True) as game:
        game.press(*"n" * 20, "o", "return")
        game.wait(25)
        shot(game).save(FOLDER / "what-if.webp", quality=85)
    with Driver("play", "savanna", "--seed", "3", "--mod", str(folders.ASSETS / "examples/savanna"), size=SIZE) as game:
        game.press("n")
        game.wait(3)
        shot(game).save(FOLDER / "savanna.webp", quality=85)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
        main()
