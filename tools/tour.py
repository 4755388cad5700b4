"""Visits every screen and saves a picture of each: `python -m tools.tour FOLDER [WxH]`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from game.content.voyage_files import STOPS
from tools.driver import Driver, pygame

STRAYS = Path(__file__).with_name("strays.toml")


def _await_marks(game: Driver) -> None:
    gauge = game.world.gauge
    game.until(lambda: gauge.danger.chances and not gauge.danger.is_rough and not game.world.view.is_moving)


def tour(size: tuple[int, int]) -> Iterator[tuple[str, Driver]]:
    """Yields at each screen."""
    with Driver("play", "classic", "--seed", "5", "--grid", "hex", size=size) as game:
        game.press(*"nnnnnnnn", "f")
        _await_marks(game)
        yield "hex", game
        game.press("j")
        yield "journal", game
        game.press("b")
        yield "brush", game
        game.click("export-scenario")
        yield "export", game
        game.press("escape")
        game.click("make-a-puzzle")
        game.click("board")
        yield "building", game
        game.press("escape", "b", "backspace", "backspace", "backspace", "left", "i", "left")
        yield "branch", game
        game.press("escape", "escape")
        yield "pause", game
        for name in ("settings", "help", "mods"):
            game.click(name)
            yield name, game
            game.press("escape")
        for id in ("mods", "mod:example:pixel-pack", "studio", "sprite:wolf"):
            game.click(id)
        yield "studio", game
        game.press("escape", "escape")
        game.click("settings")
        game.click("change-the-keys")
        yield "keys", game
        game.press("escape", "escape")
        game.click("save")
        yield "save", game
        game.press("return", "g", "down")
        yield "guide", game
        game.press("escape", "+", "+", "+", "+", "space")
        game.until(lambda: game.showing == "Ending")
        yield "death", game
        game.press("escape", "escape")
        game.click("main-menu")
        yield "menu", game
        for name in ("new-world", "challenges", "load"):
            game.click(name)
            yield name, game
            game.press("escape")
    for world in ("wolf-bridge", "small-sea"):
        with Driver("play", world, size=size) as game:
            game.press("right", "right")
            game.wait(1)
            game.point(
                game.cell(*[side // 2 for side in (game.snapshot.board.grid.width, game.snapshot.board.grid.height)])
            )
            game.wait(0.2)
            yield world, game
    with Driver("play", "wide-berth", size=size) as game:
        _await_marks(game)
        yield "wide-berth", game
        game.press("h")
        game.until(lambda: game.world.hinter.hint)
        yield "hint", game
        game.press(*"n" * 9, "h")
        game.until(lambda: game.showing == "DeadEnd")
        yield "dead-end", game
        game.press("escape", "shift+h")
        game.until(lambda: game.showing == "Ending")
        yield "solved", game
    with Driver("play", str(STRAYS), size=size) as game:
        game.press("x")
        game.wait(2)
        _await_marks(game)
        yield "pounce", game
        game.press("t")
        _await_marks(game)
        yield "throw", game
        game.press("right", "j")
        game.wait(1)
        yield "boat-journal", game
        game.press("j", "l")
        yield "sail", game
        game.click("sail-anyway")
        game.until(lambda: game.showing == "Ending")
        yield "sailed", game
    with Driver("play", "wilds", "--seed", "3", size=size) as game:
        game.wait(1)
        yield "wilds", game
    with Driver("play", "ocean", "--seed", "1", size=size) as game:
        game.wait(1)
        yield "ocean", game
    with Driver("play", "island", "--seed", "7", size=size) as game:
        game.press("n", "n")
        _await_marks(game)
        yield "island", game
        grid, player = game.snapshot.board.grid, game.snapshot.now.player
        nearest = min(set(game.snapshot.intents.strengths) - {player}, key=lambda cell: grid.distance(cell, player))
        game.point(game.cell(*grid.xy(nearest)))
        game.until(lambda: game.world.cursor.portrait)
        yield "inspector", game
        game.press("g")
        yield "island-guide", game
        game.press("escape", "home")
        game.wait(1)
        yield "island-whole", game
    yield from lab_tour(size)
    yield from voyage_tour(size)


def lab_tour(size: tuple[int, int], board: str = "16x10", turns: int = 18) -> Iterator[tuple[str, Driver]]:
    with Driver("play", "heath", "--seed", "1", "--size", board, size=size) as game:
        for _ in range(turns):
            game.world.session.move("wait")
        game.settle()
        grid, (cells, _) = game.snapshot.board.grid, next(iter(game.snapshot.inherited.values()))
        game.point(game.cell(*grid.xy(int(cells[len(cells) // 2]))))
        game.until(lambda: game.world.cursor.portrait)
        yield "heredity", game
        game.point((0, 0))
        game.press("k", "tab", "tab", "right", "n")
        yield "traits", game
        game.press("k", "o")
        game.click("change")
        game.click("value")
        game.click("turn")
        yield "what-if", game
        game.click("compare")
        game.until(lambda: game.showing == "SideBySide" and game.scene.futures and game.scene.futures.turn > turns)
        yield "side-by-side", game
        game.press("escape", "p")
        yield "timeline", game
        game.click("rename:0")
        yield "rename", game


def voyage_tour(size: tuple[int, int]) -> Iterator[tuple[str, Driver]]:
    with Driver(size=size, compiled=True) as game:
        game.click("voyage")  # A first voyage has no terms to choose.
        game.press("escape")
        game.click("main-menu")
        game.click("voyage")
        yield "setting-out", game
        game.click("seed")
        game.type("7")
        game.press("return")
        game.await_forecast()
        yield "chart", game
        game.land()
        game.wait(0.5)
        yield "landed", game
        game.press("escape")
        yield "voyage-pause", game
        game.click("help")
        yield "voyage-help", game
        game.press("escape", "escape")
        game.play(game.solution)
        yield "island-end", game
        game.click("go-on")
        game.await_forecast()
        yield "setting-down", game
        game.press("return")
        game.wait(1)
        yield "season", game
        game.skip_to("boon")
        game.await_forecast()
        yield "boons", game
        for name, phase, stop in (
            ("later-chart", "chart", 4),
            ("full-boat", "settling", STOPS),
            ("reckoning", "reckoning", 0),
        ):
            game.skip_to(phase, stop)
            game.await_forecast()
            yield name, game
        game.press("return", "return")
        yield "ending", game
        game.click("main-menu")
        yield "menu-with-a-voyage", game
        game.click("journal")
        game.until(lambda: not game.scene.frame_rate)
        yield "voyages", game


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    width, height = map(int, (sys.argv[2:] or ["1280x720"])[0].split("x"))
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
        for name, game in tour((width, height)):
            pygame.image.save(game.picture(), folder / f"{name}.png")
