"""Saving and loading in the window."""

import gc
import weakref

import pytest

from game.history import savefile, slots
from game.ui.world.scene import WorldScene
from tests.worlds import png, write_files
from tools.driver import Driver, pygame


def test_quick_save_and_load(world):
    game = world("@...")
    game.press("f9")
    assert "no quick save" in game.toasts
    game.press("right", "f5", "right", "f9")
    assert game.map == ".@.."


def test_a_named_save_is_listed_as_typed_and_deleted_only_after_asking(world):
    game = world("@...")
    game.press("right", "escape")
    game.click("save")
    game.press("r", "space")  # Letters are text here, not commands.
    game.type("../<b>Żubr</b>!")
    game.press("backspace", "return", "escape")
    game.click("load")
    number = [entry.title for entry in game.scene.entries].index("../<b>Żubr</b>")
    path = game.scene.entries[number].path
    game.click(f"delete:{number}")
    game.press("return")
    assert path.exists()
    game.click(f"delete:{number}")
    game.click("delete-for-good")
    assert not path.exists()


def test_play_is_autosaved_within_seconds_and_continue_comes_first(world, home):
    game = world("@...")
    game.press("right")
    game.wait(3.1)
    game.finish_saving()
    assert savefile.read(home / "saves/autosave.wildgrid").header.turn == 1
    game.press("right")
    game.post(pygame.QUIT)
    game.wait()
    game.app.close()
    with Driver() as again:
        again.press("return")
        assert again.map == "..@."
        again.press("backspace", "backspace")
        assert again.map == "@..."
    assert len(slots.entries()) == 1


def test_when_saving_fails_the_player_is_told_and_plays_on(world, home):
    write_files(home, {"saves": "a file in the folder's way"})
    game = world("@...")
    game.press("right", "f5")
    game.wait(3.1)
    game.finish_saving()
    assert "could not be saved" in game.toasts and "Autosave failed" in game.toasts
    game.press("right")
    assert game.turn == 2


def test_an_unexpected_error_saves_the_game_and_writes_a_report(world, home, monkeypatch):
    game = world("@...", "--engine", "python")
    game.press("right")
    monkeypatch.setattr(WorldScene, "update", lambda *_: 1 / 0)
    assert game.app.run() == 1
    assert "ZeroDivisionError" in next(home.glob("crash-*.txt")).read_text()
    assert savefile.read(home / "saves/autosave.wildgrid").header.turn == 1


def test_dropped_files_open_or_install_or_are_explained(run, tmp_path):
    run("sim", "sea", "--turns", 2, "--save", tmp_path / "a.wildgrid")
    write_files(tmp_path, {"pack/sprites/orca.png": png("red"), "notes.txt": "some notes"})
    with Driver() as game:
        for name in ("a.wildgrid", "pack", "notes.txt"):
            game.post(pygame.DROPFILE, file=str(tmp_path / name))
            game.settle()
        assert game.turn == 2
        assert "pack" in game.services.installed.in_use and "not a Wildgrid save" in game.toasts


def test_minimising_a_running_world_saves_it_once(monkeypatch):
    with Driver("play", "ocean", "--size", "30x30") as game:
        saves = []
        monkeypatch.setattr(game.services.save_queue.autosaver, "save", lambda *_: saves.append(1))
        game.press("n")
        game.post_key("space")
        game.post(pygame.WINDOWMINIMIZED)
        game.wait(3)
        game.finish_saving()
        assert len(saves) == 1


def test_a_deep_branch_keeps_the_long_game_in_the_autosave(world):
    game = world("@.")
    game.press(*"n" * 30, "escape", "escape", *["backspace"] * 30, "f")
    game.app.close()
    assert [(entry.header.turn, entry.header.forks[0].last) for entry in slots.entries()] == [(0, 30)]


def test_a_save_that_fails_on_closing_is_told_on_the_terminal(world, home, capfd):
    write_files(home, {"saves": "a file in the folder's way"})
    world("@.").app.close()
    assert "Autosave failed" in capfd.readouterr().err


def test_a_look_into_another_world_does_not_take_over_continue(world):
    game = world("@.")
    game.press("right")
    game.app.close()
    Driver("play", "first-steps").app.close()
    with Driver() as game:
        game.press("return")
        assert game.map == ".@"


def test_continuing_after_a_death_tells_of_it_and_shows_the_place(world):
    game = world("@b" + "." * 200)
    game.press("right")
    game.app.close()
    with Driver() as game:
        game.press("return")
        game.wait(1)
        assert game.showing == "Ending" and game.world.view.shows_sprites
        assert game.world.view.camera.view.collidepoint(game.cell(0, 0))


def test_a_damaged_quick_save_leaves_the_game_as_it_is(world, home):
    write_files(home, {"saves/quick.wildgrid": "damaged"})
    game = world("@..")
    game.press("right", "f9")
    assert (game.showing, game.map) == ("World", ".@.") and "not a Wildgrid save" in game.toasts


@pytest.mark.parametrize("size", ["20x20", "40x40"])
def test_a_world_that_is_left_is_freed_without_waiting_for_the_collector(size):
    gc.disable()
    try:
        with Driver("play", "classic", "--size", size) as game:
            game.press("n", "ctrl+s", "escape", "escape", "escape")
            left = weakref.ref(game.scene.session.ask(lambda runner: runner.game).result())
            game.press("r")
            game.until(lambda: left() is None, seconds=20)
            assert game.turn == 0
    finally:
        gc.enable()
