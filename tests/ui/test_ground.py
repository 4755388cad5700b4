import numpy as np
import pytest
from msgspec.structs import replace

from game.content.library import Library
from game.content.mod import read_mod
from game.play.snapshot import Board
from game.sim.start import opening
from game.sim.world import World
from game.ui.board import coasts
from game.ui.board.overview import Overview, shade_of
from game.ui.board.view import BoardView
from game.ui.draw.sprites import Art
from game.ui.offscreen import stills
from tests.worlds import png, write_files
from tools.driver import pygame

ISLAND = "~~~~~~~/~:::::~/~:,,,:~/~:::::~/~~~~~~~"
TREE = {
    "species/tree.toml": 'kind = "plant"\nglyph = "1"',
    "sprites/tree.png": png("red", size=(8, 16)),
    "sprites/tree.toml": "scale = 2",
}


@pytest.fixture
def show(tmp_path):
    """A board in the middle of a magenta page, 40 pixels to a cell."""

    stills.decode(".png", png("red"))  # Opens the unseen display that pictures need.

    def show(ground, rows=None, files=None, grid="square", seconds=None, goal=""):
        rows = rows or "/".join("." * len(row) for row in ground.split("/"))
        text = f'grid = "{grid}"\nmap = """\n{rows}\n"""\nground_map = """\n{ground}\n"""'.replace("/", "\n")
        text += f"\n{goal}"
        library = Library([read_mod(write_files(tmp_path, {"scenarios/a.toml": text, **(files or {})}), stills.decode)])
        world, page, art = World(library.scenarios["a"], 1), pygame.Surface((640, 480)), Art(library)
        world.fold(opening(world.scenario, 1))
        view = BoardView(Board(world.scenario, world.grid, world.kind, world.ground))
        view.place(page.get_rect(), 1)
        view.camera.zoom = view.camera.aim_zoom = 40
        view.seconds = seconds
        page.fill("magenta")
        view.draw_ground(page, art)
        view.draw_organisms(page, art)

        def at(x, y, right=0, down=0):
            return page.get_at(view.camera.pixel_of(world.grid.cell(x, y)) + 40 * pygame.Vector2(right, down))

        at.page, at.view = page, view
        return at

    return show


def light(colour):
    return colour.grayscale().r


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_the_sea_deepens_from_foam_and_fills_the_view(show, grid):
    at = show(ISLAND, grid=grid)
    foam, shallow, deep = (at(3, 3, down=down) for down in (0.62, 0.85, 3.9))
    assert min(foam[:3]) > 200
    assert light(foam) > light(shallow) > light(deep) + 40
    assert at.page.get_at((2, 2)).b > 100


def test_a_board_with_a_dry_edge_lies_in_the_sea_unless_a_mod_made_that_edge(show, monkeypatch):
    beyond = show(",,,/,~,/,,,")(0, 0, right=-1)
    assert beyond.b > beyond.g
    monkeypatch.setattr(Art, "is_modded", lambda _, name: name == "grounds/meadow")
    at = show(",,,/,~,/,,,")
    beyond = at(0, 0, right=-1)
    assert beyond.g > beyond.b and light(beyond) < light(at(0, 0)) / 2


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_single_cell_shows_its_own_ground(show, grid):
    pond, islet = show(",,,/,~,/,,,", grid=grid)(1, 1), show("~~~/~,~/~~~", grid=grid)(1, 1)
    assert pond.b > pond.r + 60
    assert islet.g > islet.b + 60


def test_a_cliff_hangs_under_high_ground_only_on_the_near_side(show):
    at = show(ISLAND)
    assert light(at(3, 2, down=0.6)) < 120 < 190 < light(at(3, 2, down=-0.6))


def test_a_mods_lava_gets_shallows_of_its_own_colour(show):
    lava = {"grounds/lava.toml": 'glyph = "!"\ncolour = "#c03010"\nliquid = true\nheight = 5'}
    at = show(ISLAND.replace("~", "!"), files=lava)
    shallow, deep = at(3, 3, down=0.85), at(3, 3, down=3.9)
    assert shallow.r > shallow.g > shallow.b
    assert light(shallow) > light(deep) + 40


@pytest.mark.parametrize("skew", [0, 1])
def test_chunks_agree_along_their_joins(skew):
    side = coasts.CHUNK + 2 * coasts.BORDER
    land = (np.random.default_rng(1).random((side + coasts.CHUNK,) * 2) < 0.2).astype(np.uint8)

    def bands(x, y):
        region = coasts.Region(land[y : y + side, x : x + side].tobytes(), 30, skew)
        return pygame.surfarray.array3d(coasts.shallows(region, pygame.Color("blue"))).astype(int)

    assert np.abs(bands(0, 0)[-1] - bands(coasts.CHUNK, 0)[0]).max() <= 2
    assert np.abs(bands(0, 0)[:, -1] - bands(0, coasts.CHUNK)[:, 0]).max() <= 2


def test_the_sea_moves_unless_motion_is_reduced(show):
    at = show(ISLAND)
    art = at.view._ground.art

    def after(seconds, is_still):
        at.view.update(seconds, is_still)
        at.view.draw_ground(at.page, art)
        return pygame.image.tobytes(at.page, "RGB")

    assert after(1, False) != after(1, False)
    assert after(1, True) == after(1, True)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_tree_rises_over_the_row_behind_and_fades_for_an_animal(show, grid):
    at = show(",,,,,/,,,,,/,,,,,", "...S./.1.1./.....", TREE, grid)
    assert at(1, 1, down=-1) == at(1, 1) == pygame.Color("red")
    assert at(3, 1).g > 80


@pytest.mark.parametrize(
    "goal",
    [
        'goal = { kind = "reach", place = [3, 0], turns = 9 }',
        'goal = { kind = "survive", turns = 9, bonus = { kind = "reach", place = [3, 0] } }',
        'goal = { kind = "clear", species = ["reed"], turns = 9 }',
        "boat = [3, 0]",
    ],
)
def test_a_tree_fades_for_what_the_goal_names(show, goal):
    files = TREE | {"species/reed.toml": 'kind = "plant"\nglyph = "2"'}
    rows = f"...{'2' if 'reed' in goal else '.'}./.1.1./..@.."
    at = show(",,,,,/,,,,,/,,,,,", rows, files, goal=goal)
    assert at(1, 1) == pygame.Color("red")
    assert at(3, 1).g > 80


def test_trees_that_the_goal_names_do_not_fade_for_each_other(show):
    at = show(",,,/,,,/,,,", ".1./.1./@..", TREE, goal='goal = { kind = "clear", species = ["tree"], turns = 9 }')
    assert at(1, 1) == pygame.Color("red")


def test_a_repainted_tree_keeps_its_height_and_a_square_picture_does_not(show):
    files = {"species/oak.toml": 'kind = "plant"\nglyph = "1"'}
    tall = show(",/,", "./1", files | {"sprites/oak.png": png("red", size=(8, 12))})
    square = show(",/,", "./1", files | {"sprites/oak.png": png("red")})
    assert tall(0, 1, down=-0.9) == pygame.Color("red") != square(0, 1, down=-0.9)


def test_the_grounds_in_view_are_shared_out(show):
    assert show("~~,,/~~,,").view.ground_shares() == {"meadow": 0.5, "water": 0.5}


def test_a_sleeper_lies_down(show):
    at = show(",,,/,,,", ".../.S.", {"sprites/sheep.png": png("red")})
    assert at(1, 1, -0.3, -0.42) == pygame.Color("red")
    at.view.organisms.sleepers = [at.view.board.grid.cell(1, 1)]
    at.page.fill("blue")
    at.view.draw_organisms(at.page, at.view._ground.art)
    assert (at(1, 1, -0.3, -0.42), at(1, 1)) == (pygame.Color("blue"), pygame.Color("red"))


def test_the_overview_keeps_250_species_apart_from_30_grounds(show):
    at = show(",,")
    board, art, page = at.view.board, Art(Library([])), at.page
    one, ground = board.scenario.species[0], board.scenario.grounds[0]
    species = [replace(one, id=f"s{n}", kind="animal", colour="#ff0000" if n % 2 else "#00ff00") for n in range(250)]
    grounds = [replace(ground, id=f"g{n}", colour="#0000ff") for n in range(30)]
    scenario = replace(board.scenario, species=tuple(species), grounds=tuple(grounds), ground="g0")
    crowded = Board.from_rows(scenario, np.array([[250, 0]], np.uint8), np.array([[29, 29]], np.uint8))
    Overview().draw(page, at.view.camera, art, crowded)
    assert (at(0, 0), at(1, 0)) == (pygame.Color("red"), shade_of(art, grounds[29]))
