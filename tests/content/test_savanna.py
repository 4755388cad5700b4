"""The Savanna example: a whole country, with no base species in it."""

import re

import pytest

from game import language
from game.content import export, phrasebook
from game.content.library import Library, unmodded
from game.content.mod import read_mod
from game.folders import ASSETS
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.engine import PLAIN
from game.sim.start import begun, first_board
from game.solver.solve import solve
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms
from game.voyage.run import Run
from tests.worlds import write_files
from tools import survival
from tools.driver import Driver, take_a_step

PATH = ASSETS / "examples/savanna"
BASE = {one.id for one in (*unmodded().all_species, *unmodded().all_grounds)} - {"boat"}


@pytest.fixture(scope="module")
def savanna():
    return Library([read_mod(PATH)])


def ids(scenario):
    return {one.id for one in (*scenario.species, *scenario.grounds)}


def outcome(scenario):
    world = begun(scenario, 1, PLAIN)
    for word in scenario.solution.split():
        commands.perform(world, commands.parse(word, scenario))
    return outcome_of(world)


def test_the_base_games_worlds_are_as_they_were(savanna):
    assert {name: savanna.scenarios[name] for name in unmodded().scenarios} == unmodded().scenarios


def test_none_of_its_worlds_has_a_base_species_or_ground(savanna):
    assert [name for name in savanna.mods[1].under("scenarios") if ids(savanna.resolver.find(name)) & BASE] == []


def test_its_voyage_reaches_home_with_no_compiler_and_no_base_species(savanna, monkeypatch):
    monkeypatch.setattr("game.voyage.home.SEASON_TURNS", 1)
    catalogue = catalogue_of(savanna)
    run = Run.begin(Terms(seed=1), catalogue, PLAIN)
    while run.voyage.phase != "reckoning":
        take_a_step(run, catalogue)
        assert run.voyage.boons_offered.keys() <= savanna.mods[1].under("boons").keys()
    assert [name for game in run.games.values() for name in ids(game.world.scenario) & BASE] == []


def test_switching_it_on_changes_the_title_the_guide_and_the_voyages_words():
    strangers = [one.label for one in unmodded().all_species if not one.ferries]
    named = re.compile("|".join(rf"\b{label}s?\b" for label in strangers) + "|wolves", re.IGNORECASE)
    with Driver() as game:
        game.click("mods")
        game.click("switch:example:savanna")
        game.press("escape")
        assert game.scene._scenery[0].scenario.id == "savanna"
        game.click("voyage")  # Only a second voyage has a sheet of terms.
        game.press("escape")
        game.click("main-menu")
        for button in ("field-guide", "voyage"):
            game.click(button)
            words = " ".join(game.texts()).replace("Oat grass", "").replace("Lion cub", "")
            assert ("baboon" in words.lower(), named.findall(words)) == (True, [])
            game.press("escape")


def test_its_world_lasts(savanna, compiled):
    assert survival.measure(savanna.scenarios["savanna"], 10000).criteria["every animal alive"]


@pytest.mark.parametrize(
    ("puzzle", "trait"),
    [("right-of-way", "rhino.pounce"), ("borrowed-horn", "rhino.pounce"), ("one-shield", "baboon.carries")],
)
def test_a_puzzle_cannot_be_won_without_its_idea(savanna, compiled, puzzle, trait):
    answer = solve(begun(savanna.resolver.find(puzzle, {f"species.{trait}": 0}), 1, compiled), nodes=100_000)
    assert answer.is_proved and not answer.moves


def test_its_maps_survive_a_mod_that_takes_a_glyph(savanna, tmp_path):
    lynx = read_mod(write_files(tmp_path, {"species/lynx.toml": 'like = "fox"\nglyph = "L"'}))
    for mods in ([savanna.mods[1], lynx], [lynx, savanna.mods[1]]):
        puzzle = Library(mods).scenarios["borrowed-horn"]
        assert ("lynx" in ids(puzzle), outcome(puzzle)) == (False, "won")


def test_an_exported_board_plays_alone_and_leaves_the_savanna_whole(savanna):
    puzzle = savanna.scenarios["one-shield"]
    mine = read_mod(export.export("Copy", puzzle, *first_board(puzzle, 1)))
    alone = Library([mine]).scenarios["my-copy"]
    assert (ids(alone), outcome(alone)) == (ids(puzzle), "won")
    assert Library([savanna.mods[1], mine]).scenarios["savanna"] == savanna.scenarios["savanna"]


def test_its_polish_is_whole_with_each_species_forms(savanna):
    savanna.speak("pl", "")
    own = [one for one in savanna.all_species if one.id not in BASE]
    wanted = [("", text) for (text,) in phrasebook.texts_of(savanna.mods[1])]
    wanted += [(form, one.name) for one in own for form in ("acc", "gen", "pl", "genpl")]
    wanted += [("genpl", one.plural) for one in own if one.plural]
    assert [key for key in wanted if key not in language.spoken()] == []


def test_every_species_has_a_picture_and_every_animal_a_voice(savanna):
    own = [one for one in savanna.all_species if one.id not in BASE]
    wanted = [f"sprites/{one.id}" for one in own] + [f"sounds/{one.id}/call" for one in own if one.is_animal]
    assert [name for name in wanted if not savanna.asset(name)] == []
