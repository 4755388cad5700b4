"""A sinking island in the window. A ~ is the sea."""

import numpy as np
import pygame
import pytest

from game.sim.asking.preview import previews
from game.ui.board.island.terraces import levels_of
from tests.sim.test_sinking import island as scenario_of
from tests.worlds import write_files
from tools.driver import Driver


@pytest.fixture
def island(tmp_path):
    opened = []

    def island(rows, sinks="", extra=""):
        ground = "".join("~" if glyph in "~YO" else glyph if glyph == "/" else "," for glyph in rows)
        maps = {"map": rows.replace("~", "."), "ground_map": ground, "flood.map": sinks}
        keys = "".join(f'{key} = """\n{text.replace("/", chr(10))}\n"""\n' for key, text in maps.items() if text)
        folder = write_files(tmp_path, {"a.toml": f'like = "sinking"\n{keys}{extra}'})
        opened.append(game := Driver("play", str(folder / "a.toml"), "--seed", "1", size=(960, 600)))
        game.services.settings.reduced_motion = True
        return foresee(game)

    yield island
    for game in opened:
        game.app.close()


def foresee(game):
    game.until(lambda: not game.world.looking.foresight.is_working and not game.world.view.is_moving)
    game.picture()
    return game


def outlook(game):
    return foresee(game).world.view.foreseen.outlook


def words(game):
    return {game.snapshot.board.grid.xy(one.cell): one.text for one in outlook(game).callouts}


def test_at_rest_it_shows_what_waiting_would_do(island):
    game = island("W..S./~..../Y...@")
    game.press("n")
    assert words(game) == {(3, 0): "Eaten in 4"}
    assert [threat.shape for threat in outlook(game).threats] == ["pounce"]


def test_shift_looks_at_a_move_without_making_it_until_it_is_let_go(island):
    game = island("Y.A..@")
    game.press("shift+left")
    assert (game.turn, words(game)) == (0, {(2, 0): "Aboard!"})
    world = game.world.session.ask(lambda runner: runner.game.world).result()
    assert outlook(game).preview.hash == previews(world)["left"].hash
    game.post(pygame.KEYUP, key=pygame.K_LSHIFT)
    game.wait()
    assert words(game) == {}


def test_the_stick_and_the_pointer_look_too(island):
    game = island("Y.A..@")
    game.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-32000)
    game.wait()
    assert words(game) == {(2, 0): "Aboard!"}
    game.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_LEFTX, value=0)
    game.point(game.cell(4, 0))
    game.wait()
    assert words(game) == {(2, 0): "Aboard!"}


def test_a_step_that_would_cost_a_heart_is_marked_before_it_is_looked_at(island):
    game = island("Y.@..", sinks=".a...")
    assert foresee(game).world.view.foreseen.hurting == [game.snapshot.board.grid.cell(1, 0)]
    game.press("shift+left")
    assert list(words(game).values()) == ["Lose a heart"]


@pytest.mark.parametrize("way", ["twice", "direction", "click"])
def test_a_throw_into_the_boat_is_quick(island, way):
    game = island("Y..H@")
    game.press("left")
    if way == "click":
        game.click(game.cell(0, 0))
    else:
        game.press("t", "t" if way == "twice" else "left")
    assert game.snapshot.rescue.saved == {"hare": 1}


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("Y.S@/....", "too heavy"),
        ("Y#H@/....", "stands between"),
        ("Y####/####./###H@", "not in line"),
        ("Y####H@", "too far"),
    ],
)
def test_a_throw_that_would_miss_the_boat_says_why(island, rows, reason):
    game = island(rows)
    game.press("left", "t", "t")
    assert reason in game.toasts


def test_the_tool_is_taken_anywhere_by_its_digit(island):
    game = island("Y...@", extra='hold = ["log"]')
    game.press("1")
    assert (game.turn, len(game.snapshot.player.carrying)) == (0, 1)


def test_pointing_at_a_creature_tells_what_it_sees_and_is_after(island):
    game = island("W..S/..../Y.@.")
    game.point(game.cell(0, 0))
    game.wait(0.2)
    assert game.snapshot.board.grid.cell(3, 0) in foresee(game).world.view.foreseen.sight
    assert "It is after: Sheep" in game.texts()


def test_a_quarry_that_has_just_moved_is_not_looked_for_where_it_was(island):
    game = island("W..S./...../Y.@..")
    game.point(game.cell(0, 0))
    foresee(game).wait(0.2)
    assert game.scene.extras.quarry
    game.scene.session.move("wait")
    list(game.scene.session.arrivals())
    assert not game.scene.extras.quarry


def test_a_lone_island_ends_with_its_tally(island):
    game = island("Y@H.S")
    game.press("right", "t", "t", "left", "left")
    game.until(lambda: game.showing == "LoneIslandEnd")
    assert {"1", "saved, of 2 animals"} <= set(game.texts())


def test_the_terraces_rise_with_the_turn_on_which_they_sink():
    levels = levels_of(scenario_of("Y@.......", sinks=".abcdefg."))[0, 1:]
    assert (levels[0], levels[-1]) == (0, 3)
    assert (np.diff(levels) >= 0).all()


def test_the_two_kinds_of_wet_cell_differ_from_dry_land_and_each_other_in_grey(island):
    game = island("Y@...../~....../~......", sinks="......./..a.b../.......")
    grey, camera = pygame.transform.grayscale(game.picture()), game.world.view.camera

    def marks_in(x):
        area = pygame.Rect(0, 0, 0.8 * camera.tile, 0.8 * camera.tile)
        area.center = camera.pixel_of(camera.grid.cell(x, 1))
        return int((pygame.surfarray.array_red(grey.subsurface(area)) > 235).sum())

    assert marks_in(2) > 2 * marks_in(4) > 0 == marks_in(5)


@pytest.mark.parametrize("task", ["oakwood", "thaw"])
def test_no_card_or_word_hides_a_cell_or_a_creature_at_any_size(task):
    with Driver("voyage", "--task", task, "--seed", "3") as game:
        game.services.settings.reduced_motion = True
        game.press("n", "n", "n")
        for size in ((960, 600), (1280, 1024), (2560, 1080)):
            game.resize(size)
            view, board = foresee(game).world.view, game.snapshot.board
            camera, window = view.camera, pygame.Rect((0, 0), size)
            frame = pygame.Rect(camera.origin + pygame.Vector2(view.frame.topleft) * camera.tile, (0, 0))
            frame.size = pygame.Vector2(view.frame.size) * camera.tile
            cards = [one.rect for one in game.world.focus.controls if one.id != "board"]
            assert window.contains(frame)
            assert frame.collidelist([pygame.Rect([side * game.scale for side in card]) for card in cards]) == -1
            for cell in board.grid.cells().ravel().tolist():
                if board.kinds[cell]:
                    middle = pygame.Rect(0, 0, camera.tile / 2, camera.tile / 2).move_to(center=camera.pixel_of(cell))
                    assert frame.contains(middle)
                    assert middle.collidelist([place for *_, place in view.callouts.placed]) == -1


def test_a_tree_and_the_sail_stay_out_of_the_cell_above(island):
    def above(rows):
        game = island(rows)
        camera = game.world.view.camera
        area = pygame.Rect(0, 0, 0.7 * camera.tile, 0.7 * camera.tile)
        picture = game.picture()
        return [
            pygame.image.tobytes(picture.subsurface(area.move_to(center=camera.pixel_of(camera.grid.cell(*at)))), "RGB")
            for at in ((0, 0), (3, 1))
        ]

    assert above("..../&.@./~~~Y") == above("..../..@./~~Y~")


def test_a_hint_can_be_to_take_the_tool(island):
    game = island("Y@.W", extra='hold = ["log"]\nsolution = "unload:log throw:right left"')
    game.press("h")
    game.until(lambda: game.world.hinter.hint, 5)
    assert "take the log in hand" in game.world.hinter.text


def test_the_camera_lets_go_of_one_that_is_lifted(island):
    game = island("Y@S.")
    game.click(game.cell(2, 0), 3)
    assert game.snapshot.followed
    game.press("right")
    assert game.snapshot.player.carrying and not game.snapshot.followed


def test_an_island_with_no_boat_comes_to_rest(island):
    assert not island("~@.~").world.is_lively


def test_help_tells_of_the_rescue_and_not_of_fights(island):
    game = island("Y.@..")
    game.press("f1")
    told = " ".join(game.texts())
    assert "Each island sinks" in told and "attack or eat" not in told


def test_a_puzzle_says_so_once_too_few_are_left(island):
    game = island("Y@~H", "...a", extra='goal = { kind = "deliver", species = ["hare"], turns = 5 }')
    assert "Too few" not in game.scene.extras.lesson
    game.press("n")
    assert "Too few" in game.scene.extras.lesson


def test_the_line_to_share_counts_the_animals_that_the_tally_does(island):
    game = island("Y@H.S/~~~~O", extra='goal = { kind = "rescue", turns = 1 }')
    game.press("n")
    game.until(lambda: game.showing == "LoneIslandEnd")
    assert "saved, of 2 animals" in game.texts()
    game.click("share")
    assert "Wildgrid 0, a: I saved 0 of 2." in game.toasts


def test_nobody_is_after_a_player_who_is_gone(island):
    game = island("Y.@.H", sinks="..a..", extra="[species.human]\nhearts = 1")
    game.press("n")
    game.until(lambda: game.showing == "LoneIslandEnd")
    game.press("escape")
    game.point(game.cell(4, 0))
    game.wait(0.2)
    assert not game.snapshot.player
    assert "Hare" in game.texts() and "It is after you." not in game.texts()


def test_one_that_he_would_change_places_with_is_not_said_to_be_lifted(island):
    game = island("Y@P#")
    game.point(game.cell(2, 0))
    assert words(game)[2, 0] == "Swaps"
