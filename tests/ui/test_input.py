"""Keys, sticks, the wheel, the brush and input methods."""

import pytest

from game.ui.devices.actions import Action
from game.ui.world.scene import WorldScene
from tools.driver import Driver, pygame


def test_releasing_another_key_does_not_stop_a_repeat(world):
    game = world("@" + "." * 9)
    game.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
    game.post_key("m")
    game.wait(1)
    game.post(pygame.KEYUP, key=pygame.K_RIGHT)
    game.wait()
    turn = game.turn
    game.wait(1)
    assert game.turn == turn > 2


def test_each_drag_is_one_step_to_undo_and_starts_where_the_last_ended(world):
    game = world("..../...@")
    game.press("b")
    game.click("put:wolf")
    game.drag(game.cell(0, 0), game.cell(1, 0))
    game.click("put:grass")
    game.post(pygame.MOUSEBUTTONDOWN, pos=game.cell(1, 0), button=1)
    game.point(game.cell(2, 0))
    game.point(game.cell(3, 0))
    game.post(pygame.MOUSEBUTTONUP, pos=game.cell(3, 0), button=1)
    maps = [game.press(key) or game.map[:4] for key in ("m", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+y")]
    assert maps == ["Wggg", "WW..", "....", "WW..", "Wggg"]


def test_fine_scrolling_adds_up():
    zooms = []
    for notches in ([1], [0.02] * 50):
        with Driver("play", "classic", "--seed", "1") as game:
            game.point("board")
            for notch in notches:
                game.post(pygame.MOUSEWHEEL, y=int(notch), precise_y=notch)
                game.wait()
            zooms.append(game.world.view.camera.aim_zoom)
    assert zooms[1] == pytest.approx(zooms[0], rel=0.03)


def test_a_trembling_stick_neither_draws_nor_cancels_anothers_aim(world, monkeypatch):
    game, draws = world("@."), []
    game.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_LEFTX, value=30_000)
    game.until(lambda: game.scene.frame_rate == 0)
    monkeypatch.setattr(WorldScene, "draw", lambda *_: draws.append(1))
    for value in (200, -300):
        game.post(pygame.CONTROLLERAXISMOTION, instance_id=1, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)
        game.post(pygame.JOYAXISMOTION, instance_id=1, axis=0, value=value / 32768)
        game.wait()
    assert (game.services.gamepads.aim, draws) == (Action.RIGHT, [])


def test_on_azerty_the_hint_has_the_letters_on_the_keys(world, monkeypatch):
    monkeypatch.setattr("game.ui.devices.keyboard._layout", lambda: {"q": "a", "w": "z", "a": "q", "z": "w"})
    assert any("Arrows and A E W C move" in text for text in world("@.").texts())


def test_a_word_that_an_input_method_is_composing_is_shown(world):
    game = world("@.")
    game.press("ctrl+s")
    game.post(pygame.TEXTEDITING, text="ni", start=0, length=2)
    game.press("return")
    assert game.showing == "Save" and "ni" in game.texts()
    game.type("你")
    assert "你" in game.texts()


def test_a_dropped_path_that_is_not_text_gets_a_message(world, monkeypatch):
    game = world("@.")
    monkeypatch.setattr(pygame.event, "get", b"\xff".decode)
    game.wait()
    assert "not UTF-8" in game.toasts
