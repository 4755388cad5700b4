"""The window when the disk, a mod or the compiler lets it down, and what the log keeps."""

import os
import shutil
import subprocess
import sys

import font_source_sans_pro
import pygame

from game.compiler import loader
from tests.worlds import ROOT, write_files
from tools.driver import Driver


def test_a_game_that_cannot_be_saved_is_replaced_only_after_asking(world, home):
    write_files(home, {"saves": "a file in the folder's way"})
    game = world("@.")
    game.press(*"n" * 20, "r")
    assert "This game could not be saved" in game.texts()
    game.press("return", "escape")
    game.click("main-menu")
    assert (game.showing, game.turn) == ("Unsaved", 20)
    game.press("escape", "escape", "r")
    game.click("leave-anyway")
    assert (game.showing, game.turn) == ("World", 0) and "under Load" not in game.toasts


def close_the_window(game):
    game.post(pygame.WINDOWCLOSE)
    game.post(pygame.QUIT)  # as SDL does
    game.wait()


def test_closing_the_window_asks_first_only_if_the_game_cannot_be_saved(world, home):
    write_files(home, {"saves": "a file in the folder's way"})
    game = world("@.")
    game.press("n")
    close_the_window(game)
    assert game.showing == "Unsaved"
    game.click("leave-anyway")
    assert not game.app.stack.scenes
    (home / "saves").unlink()
    game = world("@.")
    game.press("n")
    close_the_window(game)
    assert not game.app.stack.scenes and (home / "saves/autosave.wildgrid").exists()


def test_a_game_whose_mod_is_deleted_restarts_on_its_own_rules(home):
    mod = write_files(home / "mods/mine", {"scenarios/cave.toml": 'map = "@.."'})
    with Driver("play", "cave") as game:
        game.press("right")
        shutil.rmtree(mod)
        game.wait(1)
        game.press("r")
        assert game.map == "@.." and "unknown world" not in game.toasts.split("\n")[0]


def test_saving_the_scenario_file_is_noticed(world, tmp_path):
    game = world("@.")
    write_files(tmp_path, {"a.toml": 'map = ".@."'})
    game.wait(1)
    assert "scenario file has changed" in game.toasts
    game.press("r")
    assert (game.map, game.toasts) == (".@.", "")


def test_new_world_works_when_a_mod_gives_classic_a_goal(home):
    write_files(home / "mods/mine", {"scenarios/classic.toml": '[goal]\nkind = "keep"\nspecies = ["wolf"]\nturns = 5'})
    with Driver() as game:
        assert "mine" in game.services.installed.in_use
        game.press("down", "return", "return")
        assert game.showing == "World"


def test_with_no_compiler_a_small_world_plays_and_a_large_one_says_why_not(monkeypatch):
    monkeypatch.setattr(loader, "has_compiler", lambda: False)
    with Driver("play", "island", compiled=True) as game:
        game.press("n")
        assert (game.turn, game.toasts) == (1, "")
    with Driver("play", "expanse") as game:
        assert game.showing == "Menu" and "Numba, is not installed" in game.toasts


def test_the_players_lines_outlast_a_sprint_and_a_load(world):
    game = world("@" + "g" * 3)
    game.press(*["right"] * 3, *"n" * 30)
    game.world.session.seek(0)
    game.world.session.clock.speed = "Max"
    game.press("space")
    game.until(lambda: game.turn == 33)
    meals = [(turn, "You ate Grass") for turn in (1, 2, 3)]
    assert [line[:2] for line in game.snapshot.lines] == meals
    game.press("f5", "f9")
    assert [line[:2] for line in game.snapshot.lines] == meals


def test_the_font_is_found_under_a_path_with_brackets(tmp_path):
    shutil.copytree(font_source_sans_pro.__path__[0], tmp_path / "[games]/font_source_sans_pro")
    env = os.environ | {"PYTHONPATH": str(tmp_path / "[games]")}
    command = [sys.executable, "-m", "game", "sim", "sea", "--turns=1", "--plot", tmp_path / "a.png"]
    assert subprocess.run(command, cwd=ROOT, env=env, capture_output=True).returncode == 0
