"""Lifting, throwing and the boat, by keys, mouse and gamepad."""

import pytest

from game.ui.board import signs
from game.ui.world.cards import Extras
from game.ui.world.scene import WorldScene
from tools.driver import Driver, pygame
from tools.tour import STRAYS

TORTOISE = "[species.tortoise]\nportable = true\nmove_chance = 0\n"
ERRAND = f'boat = [0, 0]\n[goal]\nkind = "deliver"\nspecies = ["tortoise"]\nplace = [0, 0]\nturns = 20\n{TORTOISE}'


@pytest.fixture
def island():
    with Driver("play", str(STRAYS)) as game:
        yield game


def carrying(game):
    return [game.snapshot.scenario.of(kind).id for kind in game.snapshot.player.carrying]


def test_one_way_is_taken_at_once_and_several_are_asked_about(world):
    game = world(".@T", extra=TORTOISE)
    game.press("x")
    assert (game.map, carrying(game)) == (".@.", ["tortoise"])
    game.press("x", "up")
    assert "Put down: choose a direction · Esc cancels" in game.texts()
    assert game.toasts == "Not that way. Choose a marked cell."
    game.press("escape", "x", "left")
    assert (game.showing, game.map, game.turn) == ("World", "T@.", 2)


def test_what_cannot_be_done_costs_no_turn_and_says_why(world):
    game = world("...@.", extra=ERRAND)
    game.press("x", "t", "l", "v", "1")
    assert game.turn == 0
    assert game.toasts == "Nothing beside you can be lifted.\nYou have nothing to throw.\nGo to the boat first."


def test_the_mouse_lifts_and_throws(world):
    game = world("T@....", extra=TORTOISE)
    for target in (game.cell(0, 0), "throw", game.cell(3, 0)):
        game.click(target)
    assert game.map == ".@..T."


def test_a_trigger_acts_once_a_pull_where_the_stick_aims(world):
    game = world("T@....", extra=TORTOISE)
    right, left = pygame.CONTROLLER_AXIS_TRIGGERRIGHT, pygame.CONTROLLER_AXIS_TRIGGERLEFT
    for axis, value in ((right, 25000), (right, 30000), (pygame.CONTROLLER_AXIS_LEFTX, 30000), (left, 30000)):
        game.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=value, instance_id=0)
        game.settle()
    assert (game.map, game.turn) == (".@..T.", 2)


def test_a_throw_on_hex_goes_straight(world):
    game = world("@T../..../..../....", "--grid", "hex", extra=TORTOISE)
    game.press("x", "t", "c")
    assert game.map == "@.../..../..../.T.."


def test_the_marks_show_which_throw_stops_a_pounce(island):
    island.press("x", "t")
    island.until(lambda: island.world.gauge.danger.chances and not island.world.gauge.danger.is_rough)
    safe = [cell for cell, chance in island.world.gauge.danger.chances.items() if not chance]
    assert safe == [island.snapshot.board.grid.cell(5, 4)]
    island.press("right")
    assert island.snapshot.player and "W" not in island.map


def test_the_inspector_tells_of_a_crouch(island):
    island.press("x")
    island.point(island.cell(6, 4))
    island.until(lambda: island.world.cursor.portrait)
    assert any(text.startswith("Crouching") for text in island.texts())


def test_the_hold_is_unloaded_by_digit_or_click_and_stowed_again(world):
    game = world("@.T", extra='hold = ["grass", "sheep"]\n' + ERRAND)
    game.press("2")
    assert carrying(game) == ["sheep"]
    game.press("1", "v")
    game.click("unload:0")
    assert (carrying(game), game.turn) == (["grass"], 3)


def test_sailing_asks_only_while_the_task_is_undone(world, monkeypatch):
    game, heard = world(".@.T", extra=ERRAND), []
    monkeypatch.setattr(game.services, "play_sound", lambda name, *_: heard.append(name))
    game.press("l")
    assert game.showing == "Sailing"
    game.press("return", "right")
    grid, camera = game.snapshot.board.grid, game.world.view.camera
    assert signs.wanted_cells(game.snapshot, camera) == [grid.cell(3, 0)]
    game.press("x")
    assert signs.wanted_cells(game.snapshot, camera) == [grid.cell(0, 0)]
    game.press("left", "l")
    game.wait(2)
    assert (game.showing, game.snapshot.outcome) == ("Ending", "won")
    assert heard == ["step", "lift", "rescue", "sail", "win"]


@pytest.mark.parametrize("size", [(960, 600), (1500, 600), (1000, 900)])
def test_no_card_or_ending_hides_a_small_board(island, size):
    island.resize(size)
    for keys in ((), ("j",), ("j", "n", "n")):
        island.press(*keys)
        island.wait(2)
        board = pygame.FRect([side / island.scale for side in island.world.view.camera.board_rect])
        assert [one.id for one in island.scene.focus.controls if one.rect.colliderect(board)] in (["board"], [])
    assert island.showing == "Ending"


def test_the_cards_can_show_a_lesson_and_a_count_of_rewinds(island, monkeypatch):
    monkeypatch.setattr(WorldScene, "extras", Extras("Press {throw}.", 17))
    assert {"Press T.", "×17"} <= set(island.texts())


def test_reduced_motion_holds_fire_snow_and_the_boat_still(world):
    game = world("@..!", extra='boat = [0, 0]\n[[seasons]]\nname = "Winter"\nturns = 9\nweather = "snow"')
    for is_still in (False, True):
        game.services.settings.reduced_motion = is_still
        game.until(lambda: not game.world.is_lively)
        game.wait()
        before = pygame.image.tobytes(game.picture(), "RGB")
        game.wait(0.5)
        assert (before == pygame.image.tobytes(game.picture(), "RGB")) == is_still


def test_music_follows_the_scene_at_a_volume_of_its_own(island, monkeypatch):
    asked = []
    monkeypatch.setattr(island.services.speaker, "set_music", lambda _, *music: asked.append(music))
    island.press("escape")
    island.click("settings")
    island.click("music_volume")
    assert (asked[-1], island.services.settings.volume) == (("island", 0.7, 0), 60)
    island.press("escape")
    island.click("main-menu")
    island.wait()
    assert asked[-1] == ("harbour", 0.7, 0)
