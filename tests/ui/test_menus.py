"""The menu, its forms and the settings."""

from contextlib import closing
from functools import partial
from itertools import permutations
from unittest import mock

import pytest

from game import settings
from game.cli.options import parser
from game.cli.play import open_app
from tests.worlds import write_files
from tools.driver import Driver, pygame


def test_keys_start_the_first_world_even_within_one_frame():
    with Driver() as game:
        game.post_key("down")
        game.post_key("return")
        game.press("return")
        assert (game.showing, game.snapshot.scenario.id, game.turn) == ("World", "wilds", 0)
        assert game.services.display.window.title.startswith("Wildgrid")


def test_the_form_changes_the_world_by_mouse_and_typing():
    with Driver() as game:
        for name in ("new-world", "world:classic", "width"):
            game.click(name)
        game.type("9")
        game.click("seed")
        game.type("42")
        for name in ("less:height", "grid", "ability", "population.wolf", "population.orca", "start"):
            game.click(name)
        scenario = game.snapshot.scenario
        assert (scenario.width, scenario.height, game.snapshot.seed) == (9, 19, 42)
        assert (scenario.grid, scenario.ability, scenario.population["wolf"]) == ("cross", "shield", 0)
        assert game.snapshot.tally["alive"][scenario.kind_named("orca")] == 2


def test_a_form_that_cannot_start_says_why_and_stays():
    with Driver() as game:
        game.click("new-world")
        game.click("width")
        game.type("9999999")
        game.press("return")
        assert game.showing == "NewWorld" and "4194304" in " ".join(game.texts())


def test_a_gamepad_drives_the_menu_and_the_game():
    with Driver() as game:
        game.post(pygame.CONTROLLERDEVICEADDED, device_index=0)
        game.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
        game.pad(pygame.CONTROLLER_BUTTON_DPAD_DOWN, pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_A)
        start = pygame.Vector2(game.snapshot.board.grid.xy(game.snapshot.player.cell))
        for axis in (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY):
            game.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=23000)
        game.pad(pygame.CONTROLLER_BUTTON_A)
        assert game.snapshot.board.grid.xy(game.snapshot.player.cell) == start + pygame.Vector2(1, 1)
        game.pad(pygame.CONTROLLER_BUTTON_B, pygame.CONTROLLER_BUTTON_START)
        assert (game.turn, game.showing) == (0, "Pause")


def test_a_key_can_be_changed_and_no_action_is_left_without_one(world):
    game = world("@.")
    game.press("escape")
    for name in ("settings", "change-the-keys", "step"):
        game.click(name)
    game.press("f", "escape", "escape", "escape", "n", "f")
    assert (game.turn, game.snapshot.player.ability) == (1, "active")


def test_fullscreen_is_remembered_unless_a_flag_overrides_it():
    with Driver() as game:
        game.press("alt+return")
    for options, expected in (((), True), (("--windowed",), False), ((), True)):
        with Driver(*options) as game:
            assert game.services.display.is_fullscreen == expected


@pytest.mark.parametrize("damage", ["{", '{"volume": 900}', "[]", b"\xff\xfe"])
def test_damaged_settings_fall_back_to_the_defaults_and_say_so(home, damage):
    write_files(home, {"settings.json": damage})
    with Driver() as game:
        assert "damaged" in game.toasts and game.services.settings.volume == 60
    assert (home / "settings.damaged").exists()


def test_f12_takes_a_screenshot(world, home):
    world("@").press("f12")
    assert pygame.image.load(next(home.glob("screenshots/*.png"))).size == (1280, 720)


def test_on_azerty_a_changed_key_swaps_with_the_move_that_had_it(world):
    game = world("./@")
    game.press("escape")
    for name in ("settings", "change-the-keys", "ability"):
        game.click(name)
    game.post_key("z", pygame.KSCAN_W)
    game.click("step")
    game.post(pygame.KEYDOWN, key=ord("é"), mod=0, scancode=pygame.KSCAN_2)
    game.settle()
    assert game.services.settings.keys == {"up": "f", "ability": "z", "step": "é"}


def test_settings_that_could_not_be_stored_are_stored_later(world, home):
    game = world("@")
    (home / "settings.json").mkdir(parents=True)
    game.press("f11")
    assert "could not be stored" in game.toasts
    (home / "settings.json").rmdir()
    game.app.close()
    assert settings.load([]).fullscreen


def test_an_input_method_is_off_in_a_world_and_on_in_a_form(world, monkeypatch):
    calls = []
    for name in ("start", "stop"):
        monkeypatch.setattr(pygame.key, f"{name}_text_input", partial(calls.append, name))
    world("@").press("ctrl+s", "escape")
    assert calls == ["stop", "start", "stop"]


def test_the_window_opens_at_the_size_that_it_had_when_last_neither_maximised_nor_fullscreen():
    Driver(size=(1000, 700)).app.close()
    with Driver(size=(1024, 768)) as game:
        game.post(pygame.WINDOWMAXIMIZED)
        game.wait()
    Driver("--fullscreen").app.close()
    with closing(open_app(parser().parse_args(["--windowed"]))) as app:
        assert app.services.display.window.size == (1000, 700)


@pytest.mark.parametrize("order", list(permutations([pygame.WINDOWRESTORED, pygame.WINDOWSIZECHANGED])))
def test_a_window_that_lost_its_place_in_fullscreen_finds_it_whichever_news_comes_first(order):
    with Driver() as game:
        display = game.services.display
        place, window = display.window.position, mock.Mock(position=(0, 0), size=pygame.display.get_desktop_sizes()[0])
        with mock.patch.object(display, "window", window):
            display.notice(pygame.Event(pygame.WINDOWMAXIMIZED))
            display.toggle_fullscreen()
            display.toggle_fullscreen()
            for news in order:
                if news == pygame.WINDOWSIZECHANGED:
                    window.size = (600, 400)
                display.notice(pygame.Event(news))
        assert window.position == place


def test_up_from_start_goes_through_the_form():
    with Driver() as game:
        game.press("down", "return", *["up"] * 3)
        assert game.scene.focus.id == "ability"
        switches = {control.id.removeprefix("population.") for control in game.scene.focus.controls}
        assert "wolf" in switches and not switches & {"oak", "pine", "lamb", "carcass"}
