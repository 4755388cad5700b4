"""Keys, the mouse and the clock in a world."""

from game.ui.devices.keyboard import DEFAULTS
from tools.driver import pygame


def test_no_key_is_lost_to_an_animation_and_a_wall_costs_no_turn(world):
    game = world("@...")
    for key in ("left", "right", "right", "right", "right", "up"):
        game.post_key(key)
    game.settle()
    assert (game.map, game.turn) == ("...@", 3)


def test_a_held_key_walks_on_until_it_is_let_go(world):
    game = world("@" + "." * 30)
    game.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0, scancode=0)
    game.wait(1)
    game.post(pygame.KEYUP, key=pygame.K_RIGHT, mod=0, scancode=0)
    game.wait(1)
    assert 3 < game.turn < 9


def test_movement_letters_go_by_position_and_ctrl_z_by_name(world):
    game = world(".../.@./...")
    game.post_key("z", pygame.KSCAN_W)  # AZERTY
    game.settle()
    assert game.map == ".@./.../..."
    game.post_key("ctrl+z", pygame.KSCAN_W)
    game.settle()
    assert game.turn == 0


def test_up_and_down_zigzag_on_hex(world):
    game = world(".../.../.@.", "--grid", "hex")
    game.press("up", "up")
    assert game.map == ".@./.../..."


def test_the_mouse_alone_plays(world):
    game = world("@../...")
    game.click(game.cell(1, 1))
    game.click("ability")
    game.click("next-step")
    assert (game.map, game.turn, game.snapshot.player.strength) == (".../.@.", 2, 9)
    game.click("back")
    assert game.turn == 1
    game.click("restart")
    assert (game.map, game.turn) == ("@../...", 0)


def test_run_plays_at_its_speed_and_pause_stops_the_clock(world):
    game = world("@.")
    game.press("+", "space")
    game.wait(2)
    assert game.turn in (10, 11)
    game.press("escape")
    paused_at = game.turn
    game.wait(2)
    assert (game.showing, game.turn, game.scene.frame_rate) == ("Pause", paused_at, 0)


def test_a_long_stall_brings_no_burst_of_turns(world):
    game = world("@.")
    game.press("+", "+", "space")
    before = game.turn
    game.app.frame(10)
    game.wait(0.02)
    assert game.turn - before <= 2


def test_an_action_whose_letter_is_a_movement_key_keeps_its_position(world, monkeypatch):
    colemak = dict(zip("qwertyuiopasdfghjklzxcvbnm", "qwfpgjluy;arstdhneizxcvbkm", strict=True))
    monkeypatch.setattr("game.ui.devices.keyboard._layout", lambda: colemak)
    game = world("@.")
    assert len({game.services.keyboard.label(action) for action in DEFAULTS}) == len(DEFAULTS)
    game.post_key("t", pygame.KSCAN_F)  # Colemak has its F where QWERTY has E.
    game.settle()
    assert game.snapshot.player.ability == "active"


def walked(game, x, y):
    game.click(game.cell(x, y))
    game.until(lambda: not game.world.cursor.walk)
    return game.map


def test_a_click_on_a_far_cell_walks_there_round_what_is_in_the_way(world):
    assert walked(world("@.g../....."), 4, 0) == "..g.@/....."


def test_a_walk_goes_on_past_poison_and_round_a_burn_zone(world):
    assert walked(world("@......./....b..."), 7, 0) == ".......@/....b..."
    game = world("@....../...h.../......./.......", extra="[species.hogweed]\nspread_chance = 0")
    assert walked(game, 6, 0) == "......@/...h.../......./......."


def test_a_walk_does_not_wait_for_the_last_trial_of_the_danger_marks(world, monkeypatch):
    monkeypatch.setattr("game.sim.asking.odds.TRIALS", 10**9)
    assert walked(world("@.."), 2, 0) == "..@"


def test_a_walk_stops_at_a_new_danger_and_at_any_key(world):
    game = world("@......./....W...")
    assert walked(game, 7, 0) == "...@..../....W..."
    game.click(game.cell(0, 0))
    game.press("m")
    game.wait(1)
    assert game.map == "..@...../....W..."


def test_tab_passes_over_buttons_that_do_nothing(world):
    game = world("@.")
    game.press("tab", "tab")
    assert game.scene.focus.id == "next-step"


def test_keys_pressed_while_a_world_gets_ready_are_kept(world):
    game = world("@..")
    game.services.engine_choice = "compiled"
    game.services.loader.settled.clear()
    for key in ("r", "right", "right"):
        game.post_key(key)
    game.wait(0.2)
    assert game.showing == "Opening"
    game.services.loader.settled.set()
    game.settle()
    assert game.map == "..@"
