"""Mods and the brush in the window."""

import json

import pytest

from game.folders import ASSETS
from tests.worlds import png, write_files
from tools.driver import Driver, pygame


def test_a_mod_edit_shows_within_a_second_and_new_rules_wait_for_restart(world, home):
    game = world("@.W")
    write_files(home / "mods/mine", {"sprites/wolf.png": png("red"), "theme.toml": 'panel = "#123456"'})
    game.wait(1)
    assert game.picture().get_at(game.cell(2, 0)) == pygame.Color("red")
    assert game.picture().get_at(
        pygame.Vector2(game.control("card:clock").rect.midleft) * game.scale + (6, 0)
    ) == pygame.Color("#123456")
    write_files(home / "mods/mine", {"species/human.toml": "strength = 50"})
    game.wait(1)
    assert "Restart" in game.toasts and game.snapshot.player.strength == 5
    write_files(home / "mods/mine", {"species/human.toml": "strenght = 60"})
    game.wait(1)
    assert 'did you mean "strength"' in game.toasts
    game.press("r")
    assert game.snapshot.player.strength == 50


def test_the_mods_screen_switches_and_orders_and_remembers(home):
    with Driver() as game:
        game.click("mods")
        for name in ("switch:example:bear", "switch:example:pixel-pack", *["down:example:bear"] * 3):
            game.click(name)
        assert "sprites/wolf" in game.services.installed.overridden("example:pixel-pack")["Wildgrid"]
    with Driver() as game:
        assert list(game.services.installed.in_use) == ["example:pixel-pack", "example:bear"]


def test_the_brush_paints_rewinds_and_exports_a_scenario_that_plays(world, run):
    game = world("@.../....")
    game.press("b")
    game.click("put:wolf")
    game.drag(game.cell(0, 0), game.cell(3, 0))
    game.click(game.cell(2, 0), 3)
    game.click("paint:water")
    game.press("down", "return")
    assert game.map == "@W.W/...."
    game.click("export-scenario")
    game.press("return")
    assert json.loads(run("sim", "my-world", "--turns", 2, "--json")[1])["map"] == ["@W.W", "...."]
    game.press(*["backspace"] * 3)
    assert game.map == "@.../...."


def test_a_restart_that_cannot_be_set_up_says_why_and_keeps_the_game(tmp_path):
    path = write_files(tmp_path, {"a.toml": "[population]\norca = 2\n"}) / "a.toml"
    with Driver("play", str(path)) as game:
        path.write_text(path.read_text() + '[species.orca]\nhabitat = ["ice"]')
        game.press("r")
        assert game.showing == "World" and "cannot fit" in game.toasts


def test_a_board_with_a_mods_species_exports_to_one_that_needs_no_mod(run):
    with Driver("play", "classic", "--mod", str(ASSETS / "examples/bear")) as game:
        game.press("b")
        game.click("export-scenario")
        game.press("return", "b", "n")
        expected, seed = game.map, game.snapshot.seed
    assert "/".join(json.loads(run("sim", "my-world", "--seed", seed, "--turns", 1, "--json")[1])["map"]) == expected


def test_an_exported_board_has_its_name_and_never_replaces_a_world(world, run):
    game = world("@.")
    game.press("b")
    for name in ("Classic", "Żółw/CON"):
        game.click("export-scenario")
        game.type(name)
        game.press("return")
    worlds = {row["id"]: row["name"] for row in map(json.loads, run("list", "--json")[1].splitlines())}
    assert worlds.items() >= {"classic": "Classic", "my-classic": "Classic", "my-w-con": "Żółw/CON"}.items()


@pytest.mark.parametrize(
    ("options", "told", "strength"),
    [((), "Restart", 50), (("--set", "species.human.strength=6"), "keeps the rules", 6)],
)
def test_a_loaded_game_takes_up_a_new_mod_on_restart_unless_it_has_rules_of_its_own(home, options, told, strength):
    with Driver("play", "classic", "--size", "12x9", "--grid", "hex", *options) as game:
        game.press("f5", "f9")
        write_files(home / "mods/mine", {"species/human.toml": "strength = 50"})
        game.wait(1)
        assert told in game.toasts
        game.press("r")
        assert (game.snapshot.player.strength, game.snapshot.scenario.width) == (strength, 12)


def test_the_brush_is_picked_by_keyboard_alone(world):
    game = world("@.")
    game.press("b", "tab", "right", "return", "right", "return")
    assert game.map == "@b"
