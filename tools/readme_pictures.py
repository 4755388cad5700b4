"""Plays the real game, and writes the README's screenshot and animation: `python -m tools.readme_pictures`."""

import os
import tempfile
from pathlib import Path

from PIL import Image

from game.sim.state import EMPTY
from tools.driver import Driver, pygame

FOLDER = Path(__file__).parents[1] / "docs/pictures"
KEYS = {"up-left": "q", "up-right": "e", "down-left": "z", "down-right": "c"}
FRAME_SECONDS = 0.05


def careful_step(game: Driver) -> str:
    """The key of the safest move, onto something if that is as safe."""
    game.until(lambda: game.play.foresight.danger.chances and not game.play.foresight.is_working)
    danger, frame = game.play.foresight.danger.chances, game.frame
    cells = {word: frame.now.player + step for word, step in frame.board.grid.directions.items()}
    moves = [word for word in cells if cells[word] in danger]
    is_empty = frame.board.kinds == EMPTY
    word = min(moves, key=lambda word: (danger[cells[word]], is_empty[cells[word]], "right" not in word))
    return KEYS.get(word, word)


def screenshot() -> None:
    with Driver("play", "island", "--seed", "10", compiled=True) as game:
        game.press(*"n" * 13)
        game.until(lambda: game.play.foresight.danger.chances and not game.play.foresight.is_working)
        game.wait(1)
        pygame.image.save(game.picture(), FOLDER / "island.png")


def animation() -> None:
    pictures = []

    def film(seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            game.wait(FRAME_SECONDS)
            picture = game.picture()
            pictures.append(Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB")))

    with Driver("play", "classic", "--seed", "5", size=(960, 600), compiled=True) as game:
        for _ in range(12):
            game.press(careful_step(game))
            film(0.45)
        for _ in range(11):
            game.press("backspace")
            film(0.1)
    palette = pictures[len(pictures) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(FOLDER / "classic.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for make in (screenshot, animation):
        with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
            make()
