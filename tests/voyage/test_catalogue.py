import pytest

from game.content.library import Library, findings
from game.content.mod import read_mod
from game.errors import InputError
from game.voyage.catalogue import catalogue_of
from tests.worlds import library, write_files

TINY = 'like = "voyage-rules"\nwidth = 5\n[goal]\nkind = "survive"'
KIT = '[kits.mine]\nname = "Mine"\n'
TIER = '[[tiers]]\nname = "Mine"\nlevels = [0, 0, 0, 0, 0, 0]\nslack = [9, 9, 9, 9, 9, 9]\n'
CHARTER = '[charters.mine]\nname = "Mine"\n'


def test_a_mod_changes_only_what_it_gives_of_a_task_or_a_boon(tmp_path):
    files = {"tasks/pair.toml": "slack = 2", "boons/pipe.toml": 'name = "Flute"\n[species."#flock"]\nsight = 6'}
    base, modded = catalogue_of(library()), catalogue_of(Library([read_mod(write_files(tmp_path, files))]))
    assert modded.tasks["pair"].terms.slack == 2
    assert modded.tasks["pair"].table["species"] == base.tasks["pair"].table["species"] != {}
    traits = base.boons["pipe"]["species"]
    assert modded.boons["pipe"]["species"] == traits | {"#flock": traits["#flock"] | {"sight": 6}}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("tiers = []", "tiers: give at least one"),
        ('home = "iland"', 'home: unknown world "iland"'),
        ('home = "first-steps"', "home: first-steps has a map"),
        (KIT + 'ability = "poton"', 'kits.mine.ability: unknown ability "poton"'),
        (KIT + 'ability = "potion"\nhold = ["shep"]', 'kits.mine.hold: unknown species "shep"'),
        (KIT + 'ability = "potion"\nboons = ["pip"]', 'kits.mine.boons: unknown boon "pip"'),
        (CHARTER + 'land = "home-dri"', 'charters.mine.land: unknown world "home-dri"'),
        (CHARTER + 'land = "home-dry"\nwards = ["oak"]', 'charters.mine.wards: unknown settler "oak"'),
        (CHARTER + 'land = "home-dry"\nboons = ["pip"]', 'charters.mine.boons: unknown boon "pip"'),
        (TIER + 'wards = ["wolff"]', 'tiers.wards: unknown settler "wolff"'),
        ("settlers.shep = { count = 3, points = 2 }", 'settlers: unknown species "shep"'),
        ("settlers.human = { count = 3, points = 2 }", 'settlers: unknown species "human"'),
    ],
)
def test_a_slip_in_voyage_toml_is_told_when_the_mod_is_read(tmp_path, text, complaint):
    (error,) = findings(read_mod(write_files(tmp_path, {"voyage.toml": text})))[0]
    assert f"voyage.toml: {complaint}" in error


def test_a_mod_may_give_the_base_games_voyage_toml_and_settlers_of_its_own(tmp_path):
    text = (library().mods[0].path / "voyage.toml").read_text(encoding="utf-8")
    files = {"voyage.toml": text + "\n[settlers.goat]\ncount = 4\npoints = 3", "species/goat.toml": 'like = "sheep"'}
    assert "goat" in catalogue_of(Library([read_mod(write_files(tmp_path, files))])).settlers


def test_a_bot_says_why_no_island_can_be_made(run, tmp_path):
    mod = write_files(tmp_path / "mod", {"voyage.toml": 'replaces = ["tasks"]', "tasks/tiny.toml": TINY})
    status, _, errors = run("voyage", "--bot", "waiting", "--seed", 1, "--mod", mod, "--engine", "python")
    assert status == 2 and "A task is left out" in errors and "No island can be made" in errors


def test_a_goal_nested_without_end_is_refused():
    with pytest.raises(InputError, match="up to 100 dots"):
        library().resolver.find("classic", {"goal" + ".then" * 2000: 1})
