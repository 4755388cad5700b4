"""Plays the real game, and writes the pictures of the README and the manual: `python -m tools.pictures [NAME ...]`."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from game import folders
from game.solver.bots import play_out
from game.voyage import chart
from game.voyage.navigators import ByForecast
from game.voyage.sinking.making import best_moves
from tools.driver import Driver, pygame

FOLDER = Path(__file__).parents[1] / "docs/pictures"
SIZE = (1200, 750)
ISLAND_SEED, HOME_SEED, FRAME_SECONDS = "12", "4", 0.1
DRAWN_FOR_A_FRAME = 6  # as in the window, where the sea darkens by a few cells in each
EXAMPLES = folders.ASSETS / "examples"
Game = partial(Driver, size=SIZE, compiled=True)


def shot(game: Driver) -> Image.Image:
    picture = game.picture()
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


def save(game: Driver, name: str) -> None:
    game.services.toasts.withdraw(game.toasts.split("\n"))
    shot(game).save(FOLDER / f"{name}.webp", quality=85)


def sail_well(game: Driver, stop: int) -> None:
    """To the chart before that stop."""
    run, catalogue = game.sailing.run, game.sailing.catalogue
    run.use(game.services.loader.engine)
    navigator = ByForecast(run)
    while run.voyage.stop < stop:
        run.land(navigator.row(), catalogue, [], with_best=False)
        for command in play_out("planner", run.islands[-1].world.copy(), navigator.wanted()):
            run.islands[-1].do(command)
        run.leave()
        run.settle(navigator.plan(), catalogue)
        while run.voyage.phase == "boon":
            run.take_boon(next(iter(run.voyage.boons_offered)), catalogue)
    game.skip_to("chart", stop)
    game.await_forecast()


def island() -> None:
    frames = []
    with Game("voyage", "--seed", ISLAND_SEED) as game:
        sail_well(game, 3)
        game.click(f"port:3:{chart.open_rows(game.voyage)[0]}")
        game.wait(3)
        for move in best_moves(game.sailing.run.islands[-1].world.copy())[:-1]:
            game.play([move.word])
            for _ in range(8 if move.takes_turn else 1):
                for _ in range(DRAWN_FOR_A_FRAME):
                    game.wait(FRAME_SECONDS / DRAWN_FOR_A_FRAME)
                frames.append(shot(game))
    first, *rest = (frame.resize((960, 600), Image.Resampling.LANCZOS) for frame in frames)
    first.save(FOLDER / "island.webp", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, quality=45)


def at_home() -> None:
    with Game("voyage", "--seed", HOME_SEED) as game:
        sail_well(game, 5)
        save(game, "home")
        game.press("g", "down", "down", "down")
        save(game, "guide")


def preview() -> None:
    with Game("play", "bodyguard") as game:
        game.press("down", "down")
        game.wait(2)
        game.post(pygame.KEYDOWN, key=pygame.K_DOWN, mod=pygame.KMOD_SHIFT, scancode=0)
        game.wait(0.5)
        save(game, "preview")


def menus() -> None:
    with Game() as game:
        game.click("challenges")
        save(game, "puzzles")
        game.press("escape")
        for id in ("mods", "mod:example:pixel-pack", "studio", "sprite:wolf"):
            game.click(id)
        save(game, "studio")


def what_if() -> None:
    with Game("play", "heath", "--seed", "1") as game:
        game.press(*"n" * 20, "o", "return")
        game.wait(25)
        save(game, "what-if")


def worlds() -> None:
    for name, world, mods in (
        ("world", "wilds", []),
        ("savanna", "savanna", ["savanna"]),
        ("marsh", "marsh", ["marsh"]),
    ):
        with Game("play", world, "--seed", "3", *(f"--mod={EXAMPLES / mod}" for mod in mods)) as game:
            game.press("n")
            game.wait(3)
            save(game, name)


if __name__ == "__main__":
    for take in (island, at_home, preview, menus, what_if, worlds):
        if take.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
                take()
