"""The window, driven by real key and mouse events."""

import json

import pytest

from game.history import savefile, slots
from game.home import ASSETS
from game.sim.player import score
from game.ui.scenes.world import WorldScene
from tests.worlds import map_of, png, write_files
from tools.driver import Driver, pygame

STILL = "".join(f"[species.{name}]\nmove_chance = 0\nspread_chance = 0\n" for name in ("wolf", "belladonna", "grass"))


@pytest.fixture
def world(tmp_path):
    """Opens a map in the window."""
    opened = []

    def world(rows, *options, extra=""):
        text = f'map = """\n{rows.replace("/", chr(10))}\n"""\n{extra}\n{STILL}'
        opened.append(Driver("play", str(write_files(tmp_path, {"a.toml": text}) / "a.toml"), "--seed", "1", *options))
        return opened[-1]

    yield world
    for game in opened:
        game.app.close()


def board(game):
    return game.scene.session.ask(lambda director: map_of(director.game.world)).result()


def turn(game):
    return game.frame.now.turn


def test_two_presses_of_enter_start_the_island_even_within_one_frame():
    with Driver() as game:
        game.post_key("return")
        game.press("return")
        assert (game.showing, game.frame.scenario.id, turn(game)) == ("World", "island", 0)
        assert game.context.display.window.title.startswith("Wildgrid")


def test_the_form_changes_the_world_by_mouse_and_typing():
    with Driver() as game:
        for name in ("New world", "World classic", "Width"):
            game.click(name)
        game.type("9")
        game.click("Seed")
        game.type("42x")
        for name in ("Less Height", "Grid", "Ability", "population.wolf", "population.orca", "Start"):
            game.click(name)
        scenario = game.frame.scenario
        assert (scenario.width, scenario.height, game.frame.seed) == (9, 19, 42)
        assert (scenario.grid, scenario.ability, scenario.population["wolf"]) == ("cross", "shield", 0)
        assert game.frame.tally["alive"][scenario.kind_named("orca")] == 2


def test_a_form_that_cannot_start_says_why_and_stays():
    with Driver() as game:
        game.press("return")
        game.click("Width")
        game.type("9999999")
        game.press("return")
        assert game.showing == "NewWorld" and "4194304" in game.scene._problem


def test_no_key_is_lost_to_an_animation_and_a_wall_costs_no_turn(world):
    game = world("@...")
    for key in ("left", "right", "right", "right", "right", "up"):
        game.post_key(key)
    game.settle()
    assert (board(game), turn(game)) == ("...@", 3)


def test_a_held_key_walks_on_until_it_is_let_go(world):
    game = world("@" + "." * 30)
    game.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0, scancode=0)
    game.wait(1)
    game.post(pygame.KEYUP, key=pygame.K_RIGHT, mod=0, scancode=0)
    game.wait(1)
    assert 3 < turn(game) < 9


def test_movement_letters_go_by_position_and_ctrl_z_by_name(world):
    game = world(".../.@./...")
    game.post_key("z", pygame.KSCAN_W)  # AZERTY
    game.settle()
    assert board(game) == ".@./.../..."
    game.post_key("ctrl+z", pygame.KSCAN_W)
    game.settle()
    assert turn(game) == 0


def test_up_and_down_zigzag_on_hex(world):
    game = world(".../.../.@.", "--grid", "hex")
    game.press("up", "up")
    assert board(game) == ".@./.../..."


def test_the_mouse_alone_plays(world):
    game = world("@../...")
    game.click(game.cell(1, 1))
    game.click("Ability")
    game.click("Next step")
    assert (board(game), turn(game), game.frame.player.strength) == (".../.@.", 2, 9)
    game.click("Back")
    assert turn(game) == 1
    game.click("Restart")
    assert (board(game), turn(game)) == ("@../...", 0)


def test_run_plays_at_its_speed_and_pause_stops_the_clock(world):
    game = world("@.")
    game.press("+", "space")
    game.wait(2)
    assert turn(game) in (10, 11)
    game.press("escape")
    paused_at = turn(game)
    game.wait(2)
    assert (game.showing, turn(game), game.scene.frame_rate) == ("Pause", paused_at, 0)


def test_a_long_stall_brings_no_burst_of_turns(world):
    game = world("@.")
    game.press("+", "+", "space")
    before = turn(game)
    game.app.frame(10)
    game.wait(0.02)
    assert turn(game) - before <= 2


def test_a_held_world_and_a_minimised_one_draw_nothing(world, monkeypatch):
    game, draws = world("@."), []
    game.until(lambda: game.scene.frame_rate == 0)
    monkeypatch.setattr(WorldScene, "draw", lambda *_: draws.append(1))
    game.wait(1)
    assert not draws
    game.press("space")
    game.post(pygame.WINDOWMINIMIZED)
    game.wait(0.1)
    before = len(draws), turn(game)
    game.wait(2)
    assert (len(draws), turn(game)) == before


def test_death_says_how_and_offers_to_go_back_first(world):
    game = world("@bW")
    game.press("right", "n", "n")
    game.wait(1)
    assert (game.showing, turn(game)) == ("Ending", 1)
    assert game.scene._verdict() == "You ate Belladonna, which is poisonous."
    game.press("return")
    assert (game.showing, board(game)) == ("World", "@bW")


def test_one_can_watch_on_after_death(world):
    game = world("@bW")
    game.press("right")
    game.wait(1)
    game.click("Watch on")
    game.wait(2)
    assert game.showing == "World" and turn(game) > 3


def test_an_emptied_world_says_so(world):
    game = world("O")
    game.press("space")
    game.wait(3)
    assert (game.showing, game.frame.ending, turn(game)) == ("Ending", "empty", 3)


def test_the_timeline_is_dragged_replayed_branched_and_restored(world):
    game = world("@" + "." * 12 + "/g" + "." * 12)
    game.press(*["right"] * 10)
    plot = game.control("Timeline").rect.inflate(-12, 0)
    game.drag(plot.center, (plot.x + plot.width * 4 / 50, plot.centery))
    assert board(game).index("@") == turn(game) == 4
    game.press("space")
    game.wait(4)
    assert board(game).index("@") == turn(game) == 10
    game.press("backspace", "backspace", "y", "left")
    assert board(game).index("@") == 8
    game.click("Undo branch")
    game.press("y")
    assert board(game).index("@") == 10


def test_the_log_follows_the_timeline_and_a_click_shows_the_place(world):
    game = world("@g" + "." * 5)
    game.press("right", "right")
    game.click("Event 0")
    assert game.play.shown_place == game.frame.board.grid.cell(1, 0)
    game.press("backspace")
    assert [line.text for line in game.frame.lines] == ["You ate Grass"]
    game.press("backspace")
    assert game.frame.lines == ()


def test_the_camera_follows_the_human_and_zooms_out_to_the_whole_board(world):
    game = world("@" + "." * 199)
    game.press(*["right"] * 40)
    game.wait(1)
    camera = game.play.view.camera
    assert camera.view.collidepoint(game.cell(40, 0)) and not camera.shows_all
    game.point("Board")
    game.post(pygame.MOUSEWHEEL, y=-30)
    game.wait(1)
    assert camera.shows_all


def test_quick_save_and_load(world):
    game = world("@...")
    game.press("f9")
    assert "no quick save" in game.toasts
    game.press("right", "f5", "right", "f9")
    assert board(game) == ".@.."


def test_a_named_save_is_listed_as_typed_and_deleted_only_after_asking(world):
    game = world("@...")
    game.press("right", "escape")
    game.click("Save")
    game.press("r", "space")  # Letters are text here, not commands.
    game.type("../<b>Żubr</b>!")
    game.press("backspace", "return", "escape")
    game.click("Load")
    number = [entry.title for entry in game.scene.entries].index("../<b>Żubr</b>")
    path = game.scene.entries[number].path
    game.click(f"Delete {number}")
    game.press("return")
    assert path.exists()
    game.click(f"Delete {number}")
    game.click("Delete for good")
    assert not path.exists()


def test_play_is_autosaved_within_seconds_and_continue_comes_first(world, home):
    game = world("@...")
    game.press("right")
    game.wait(3.1)
    game.context.finish_saving()
    assert savefile.read(home / "saves/autosave.wildgrid").header.turn == 1
    game.press("right")
    game.post(pygame.QUIT)
    game.wait()
    game.app.close()
    with Driver() as again:
        again.press("return")
        assert board(again) == "..@."
        again.press("backspace", "backspace")
        assert board(again) == "@..."
    assert len(slots.entries()) == 1


def test_when_saving_fails_the_player_is_told_and_plays_on(world, home):
    write_files(home, {"saves": "a file in the folder's way"})
    game = world("@...")
    game.press("right", "f5")
    game.wait(3.1)
    game.context.finish_saving()
    assert "could not be saved" in game.toasts and "Autosave failed" in game.toasts
    game.press("right")
    assert turn(game) == 2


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
        assert turn(game) == 2
        assert "pack" in game.context.shelf.in_use and "not a Wildgrid save" in game.toasts


def test_a_mod_edit_shows_within_a_second_and_new_rules_wait_for_restart(world, home):
    game = world("@.W")
    write_files(home / "mods/mine", {"sprites/wolf.png": png("red"), "theme.toml": 'background = "#123456"'})
    game.wait(1)
    assert game.picture().get_at(game.cell(2, 0)) == pygame.Color("red")
    assert game.picture().get_at((0, 0)) == pygame.Color("#123456")
    write_files(home / "mods/mine", {"species/human.toml": "strength = 50"})
    game.wait(1)
    assert "Restart" in game.toasts and game.frame.player.strength == 5
    write_files(home / "mods/mine", {"species/human.toml": "strenght = 60"})
    game.wait(1)
    assert 'did you mean "strength"' in game.toasts
    game.press("r")
    assert game.frame.player.strength == 50


def test_the_mods_screen_switches_and_orders_and_remembers(home):
    with Driver() as game:
        game.click("Mods")
        for name in ("Switch example:bear", "Switch example:pixel-pack", "down example:bear"):
            game.click(name)
        assert "sprites/wolf" in game.context.shelf.overridden("example:pixel-pack")["Wildgrid"]
    with Driver() as game:
        assert list(game.context.shelf.in_use) == ["example:pixel-pack", "example:bear"]


def test_the_brush_paints_rewinds_and_exports_a_scenario_that_plays(world, run):
    game = world("@.../....")
    game.press("b")
    game.click("put:wolf")
    game.drag(game.cell(0, 0), game.cell(3, 0))
    game.click(game.cell(2, 0), 3)
    game.click("paint:water")
    game.press("down", "return")
    assert board(game) == "@W.W/...."
    game.click("Export scenario")
    assert json.loads(run("sim", "my-world", "--turns", 2, "--json")[1])["map"] == ["@W.W", "...."]
    game.press("backspace")
    assert board(game) == "@.../...."


def test_the_inspector_tells_of_a_meeting_and_the_camera_follows(world):
    game = world("@.W/.../S..")
    game.point(game.cell(2, 0))
    game.until(lambda: game.play.hand.portrait)
    assert game.play.hand.portrait[2:] == (9, 0, 0, 1, 3)
    game.click(game.cell(0, 2), 3)
    game.press("n")
    assert game.frame.board.kinds[game.frame.followed] == game.frame.scenario.kind_named("sheep")


def test_danger_marks_appear_and_can_be_switched_off(world):
    game = world("b@.")
    game.until(game.play.foresight.by_cell)
    assert sorted(game.play.foresight.by_cell().values()) == [0, 0, 1]
    game.press("m")
    assert game.play.foresight.by_cell() == {}


def test_a_win_is_remembered_but_not_one_that_the_hint_played():
    with Driver("play", "first-steps") as game:
        game.press("h")
        game.until(lambda: game.showing == "Ending")
        assert (game.frame.outcome, game.context.settings.best_turns) == ("won", {})
        game.press("r")
        keys = dict(zip(("up-left", "up-right", "down-left", "down-right", "wait", "ability"), "qezcnf", strict=True))
        game.press(*(keys.get(word, word) for word in game.frame.scenario.solution.split()))
        game.wait(1)
        game.press("return")
        assert game.frame.scenario.id == "wolf-bridge"
    with Driver() as game:
        assert list(game.context.settings.best_turns) == ["first-steps"]


def test_stock_is_placed_by_keyboard_alone():
    with Driver("play", "hired-help") as game:
        game.press("b", "left", "return")
        assert game.frame.tally["placed"].sum() == 1


def test_the_best_score_is_kept(world):
    game = world("@g.", extra="scored = true")
    game.press("right", "right")
    assert game.context.settings.best_scores == {"a": score(game.frame.now)} == {"a": 7}


def test_a_gamepad_drives_the_menu_and_the_game():
    with Driver() as game:
        game.post(pygame.CONTROLLERDEVICEADDED, device_index=0)
        game.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
        game.pad(pygame.CONTROLLER_BUTTON_DPAD_DOWN, pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_A)
        start = pygame.Vector2(game.frame.board.grid.xy(game.frame.player.cell))
        for axis in (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY):
            game.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=23000)
        game.pad(pygame.CONTROLLER_BUTTON_A)
        assert game.frame.board.grid.xy(game.frame.player.cell) == start + pygame.Vector2(1, 1)
        game.pad(pygame.CONTROLLER_BUTTON_B, pygame.CONTROLLER_BUTTON_START)
        assert (turn(game), game.showing) == (0, "Pause")


def test_a_key_can_be_changed_and_no_action_is_left_without_one(world):
    game = world("@.")
    game.press("escape")
    for name in ("Settings", "Change the keys", "Wait a turn"):
        game.click(name)
    game.press("f", "escape", "escape", "escape", "n", "f")
    assert (turn(game), game.frame.player.ability) == (1, "active")


def test_fullscreen_is_remembered_unless_a_flag_overrides_it():
    with Driver() as game:
        game.press("alt+return")
    for options, expected in (((), True), (("--windowed",), False), ((), True)):
        with Driver(*options) as game:
            assert game.context.display.is_fullscreen == expected


@pytest.mark.parametrize("damage", ["{", '{"volume": 900}', "[]", b"\xff\xfe"])
def test_damaged_settings_fall_back_to_the_defaults_and_say_so(home, damage):
    write_files(home, {"settings.json": damage})
    with Driver() as game:
        assert "damaged" in game.toasts and game.context.settings.volume == 60
    assert (home / "settings.damaged").exists()


def test_f12_takes_a_screenshot(world, home):
    world("@").press("f12")
    assert pygame.image.load(next(home.glob("screenshots/*.png"))).size == (1280, 720)


def test_the_players_deeds_are_heard_and_the_rest_only_faintly(world, monkeypatch):
    game, heard = (
        world("@g./...", extra="[species.tortoise]\nmove_chance = 0\n[species.sheep]\nhunts = ['tortoise']"),
        [],
    )
    monkeypatch.setattr(
        game.context.speaker, "play", lambda _, name, volume, background: heard.append((name, background))
    )
    game.press("f", "right", "right", "n")
    game.play.session.send(lambda director: director.edit(["put:sheep:0:0", "put:tortoise:0:1"]))
    game.press("n")
    assert heard == [("ability", False), ("meal", False), ("step", False), ("fight", True)]


def test_minimising_a_running_world_saves_it_once(monkeypatch):
    with Driver("play", "ocean", "--size", "30x30") as game:
        saves = []
        monkeypatch.setattr(game.context.autosaver, "save", lambda *_: saves.append(1))
        game.press("n")
        game.post_key("space")
        game.post(pygame.WINDOWMINIMIZED)
        game.wait(3)
        game.context.finish_saving()
        assert len(saves) == 1


def test_a_deep_branch_leaves_the_long_game_among_the_autosaves(world):
    game = world("@.")
    game.press(*"n" * 30, "escape", "escape", *["backspace"] * 30, "f")
    game.app.close()
    assert sorted(entry.header.turn for entry in slots.entries()) == [0, 30]


def test_a_save_that_fails_on_closing_is_told_on_the_terminal(world, home, capfd):
    write_files(home, {"saves": "a file in the folder's way"})
    world("@.").app.close()
    assert "Autosave failed" in capfd.readouterr().err


def test_a_restart_that_cannot_be_set_up_says_why(tmp_path):
    path = write_files(tmp_path, {"a.toml": "[population]\norca = 2\n"}) / "a.toml"
    with Driver("play", str(path)) as game:
        path.write_text(path.read_text() + '[species.orca]\nhabitat = ["ice"]')
        game.press("r")
        assert game.showing == "Menu" and "cannot fit" in game.toasts


def test_changed_rules_set_no_record():
    with Driver("play", "last-stand", "--set", "goal.turns=1", "--set", "species.human.strength=99") as game:
        game.press("n")
        assert (game.frame.outcome, game.context.settings.best_turns) == ("won", {})


def test_an_action_whose_letter_is_a_movement_key_keeps_its_position(world):
    game = world("@.")
    game.post_key("t", pygame.KSCAN_F)  # Colemak has its F where QWERTY has E.
    game.settle()
    assert game.frame.player.ability == "active"


def test_a_board_with_a_mods_species_exports_to_one_that_needs_no_mod(run):
    with Driver("play", "den", "--mod", str(ASSETS / "examples/bear")) as game:
        game.play.export()
        game.press("n")
        expected, seed = board(game), game.frame.seed
    assert "/".join(json.loads(run("sim", "my-world", "--seed", seed, "--turns", 1, "--json")[1])["map"]) == expected


def test_a_look_into_another_world_does_not_take_over_continue(world):
    game = world("@.")
    game.press("right")
    game.app.close()
    Driver("play", "first-steps").app.close()
    with Driver() as game:
        game.press("return")
        assert board(game) == ".@"
