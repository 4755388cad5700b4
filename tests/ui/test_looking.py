"""The timeline, the camera, and what the screen tells."""

import pytest

from game.ui.world.scene import WorldScene
from tools.driver import Driver, pygame


def test_a_held_world_and_a_minimised_one_draw_nothing(world, monkeypatch):
    game, draws = world("@."), []
    game.until(lambda: game.scene.frame_rate == 0)
    monkeypatch.setattr(WorldScene, "draw", lambda *_: draws.append(1))
    game.wait(1)
    assert not draws
    game.press("space")
    game.post(pygame.WINDOWMINIMIZED)
    game.wait(0.1)
    before = len(draws), game.turn
    game.wait(2)
    assert (len(draws), game.turn) == before


def test_the_timeline_is_dragged_replayed_branched_and_restored(world):
    game = world("@" + "." * 12 + "/g" + "." * 12)
    game.press("j", *["right"] * 10)
    plot = game.control("timeline").rect.inflate(-12, 0)
    game.drag(plot.center, (plot.x + plot.width * 4 / 50, plot.centery))
    assert game.map.index("@") == game.turn == 4
    game.press("space")
    game.wait(4)
    assert game.map.index("@") == game.turn == 10
    game.press("backspace", "backspace", "y", "left")
    assert game.map.index("@") == 8
    game.click("undo-branch")
    game.press("y")
    assert game.map.index("@") == 10


def test_the_log_follows_the_timeline_and_a_click_shows_the_place(world):
    game = world("@g" + "." * 5)
    game.press("j", "right", "right")
    game.click("event:0")
    assert game.world.view.spotlit == game.snapshot.board.grid.cell(1, 0)
    game.press("backspace")
    assert [line.text for line in game.snapshot.lines] == ["You ate Grass"]
    game.press("backspace")
    assert game.snapshot.lines == ()


def test_the_camera_follows_the_human_and_zooms_out_to_the_whole_board(world):
    game = world("@" + "." * 199)
    game.press(*["right"] * 40)
    game.wait(1)
    camera = game.world.view.camera
    assert camera.view.collidepoint(game.cell(40, 0)) and not camera.shows_all
    game.point("board")
    game.wheel(-30)
    game.wait(1)
    assert camera.shows_all


def test_the_inspector_tells_of_a_meeting_and_the_camera_follows(world):
    game = world("@.W/.../S..")
    game.point(game.cell(2, 0))
    game.until(lambda: game.world.cursor.portrait)
    assert game.world.cursor.portrait[2:7] == (9, 0, 0, 1, 3)
    game.click(game.cell(0, 2), 3)
    game.press("n")
    assert game.snapshot.board.kinds[game.snapshot.followed] == game.snapshot.scenario.kind_named("sheep")


def test_danger_marks_appear_and_can_be_switched_off(world):
    game = world("b@.")
    game.until(lambda: game.world.gauge.danger.chances)
    assert sorted(game.world.gauge.danger.chances.values()) == [0, 0, 1]
    game.press("m")
    assert game.world.gauge.danger.chances == {}


def test_the_players_deeds_are_heard_and_the_rest_only_faintly(world, monkeypatch):
    game, heard = (
        world("@g./...", extra="[species.tortoise]\nmove_chance = 0\n[species.sheep]\nhunts = ['tortoise']"),
        [],
    )
    monkeypatch.setattr(
        game.services.speaker, "play", lambda _, name, volume, background: heard.append((name, background))
    )
    game.press("f", "right", "right", "n")
    game.world.session.edit(["put:sheep:0:0", "put:tortoise:0:1"])
    game.press("n")
    assert heard == [("ability", False), ("meal", False), ("step", False), ("fight", True)]


def test_until_the_odds_are_sound_the_marks_give_no_figure_and_promise_no_safety(world, monkeypatch):
    monkeypatch.setattr("game.play.danger._TRIALS_FOR_A_FIGURE", 10**6)
    game = world("b@.")
    game.until(lambda: game.world.gauge.danger.is_rough)
    assert {"!", "Weighing the moves…"} <= set(game.texts())
    assert len(game.world.gauge.danger.chances) == 1


def test_a_starving_player_is_not_sent_to_his_ability(world):
    game = world("@.", extra="[species.human]\nstarve_after = 1")
    game.until(lambda: "You are starving" in game.texts())
    assert not any("may help" in text for text in game.texts())


def test_in_a_small_window_the_inspector_leaves_the_log_in_sight():
    with Driver("play", "island", "--seed", "7", size=(960, 600)) as game:
        game.press("j")
        game.point(game.cell(*game.snapshot.board.grid.xy(game.snapshot.now.player)))
        game.until(lambda: game.world.cursor.portrait)
        assert {"EVENTS", "Strength 5 · age 0"} <= set(game.texts())


def test_a_world_with_no_player_opens_close_enough_for_sprites():
    with Driver("play", "ocean") as game:
        assert game.world.view.shows_sprites


def test_with_speed_the_marks_are_where_he_would_land(world):
    game = world(".@.b", "--ability", "speed")
    game.press("f")
    game.until(lambda: len(game.world.gauge.danger.chances) == 3)
    grid = game.snapshot.board.grid
    assert game.world.gauge.danger.chances == {grid.cell(0, 0): 0, grid.cell(1, 0): 0, grid.cell(3, 0): 1}


def test_the_log_is_the_same_after_a_rewind(world):
    game = world("@g..")
    game.press("n", "f", "right")
    lines = game.snapshot.lines
    game.press("n", "backspace")
    assert game.snapshot.lines == lines and [line.turn for line in lines] == [1, 2]


@pytest.mark.parametrize("name", ["classic", "island"])
def test_a_picture_that_was_only_touched_up_is_the_same_as_a_whole_one(name, monkeypatch):
    touch_ups, touch_up = [], WorldScene.touch_up
    monkeypatch.setattr(WorldScene, "touch_up", lambda *both: touch_ups.append(touch_up(*both)) or touch_ups[-1])
    # With no player to die, the clock never stops, and so every frame is drawn.
    with Driver("play", name, "--seed", "3", "--set", "population.human=0") as game:
        game.press("space")
        for _ in range(6):
            for _ in range(9):
                game.wait()
            game.settle()
            touched = game.services.display.surface.copy()
            with monkeypatch.context() as frozen:
                frozen.setattr(WorldScene, "update", lambda *_: None)
                assert pygame.image.tobytes(touched, "RGB") == pygame.image.tobytes(game.picture(), "RGB")
    assert any(touch_ups)


def test_a_pointer_left_on_a_running_world_stops_inspecting(world):
    game = world("@.W")
    game.press("space")
    game.point(game.cell(2, 0))
    game.until(lambda: game.world.cursor.portrait)
    game.wait(2)
    assert game.world.cursor.portrait is None


def test_the_inspector_counts_down_to_breeding_age_and_gives_a_log_no_place_in_the_turn(world):
    extra = "[species.sheep]\nmove_chance = 0\nmatures_at = 5\nescape_chance = 1"
    game = world("@.S.=", extra=extra)
    game.press("n")
    game.point(game.cell(2, 0))
    game.until(lambda: game.world.cursor.portrait)
    assert {"Old enough for young in 4 turns.", "Attack it: it gets away, if it has room."} <= set(game.texts())
    game.point(game.cell(4, 0))
    game.until(lambda: game.world.cursor.portrait.species.id == "log")
    assert "to act next turn" not in " ".join(game.texts())
