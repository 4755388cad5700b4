"""A mod whose voyage replaces the base game's."""

import json

import pytest

from game.content.library import Library
from game.content.mod import read_mod
from game.errors import InputError
from game.folders import ASSETS
from game.voyage import pool
from game.voyage.catalogue import catalogue_of
from tests.voyage.runs import begun
from tests.worlds import library, write_files

BASE = catalogue_of(library())
ALONE = {
    "voyage.toml": 'replaces = ["tasks"]',
    "tasks/stroll.toml": 'like = "voyage-rules"\nshortest = 1\nfeatures = [{ flag = true, x = [5, 5] }]\n'
    '[goal]\nkind = "reach"',
}


def catalogue_with(*folders):
    return catalogue_of(Library([read_mod(folder) for folder in folders]))


@pytest.mark.parametrize("part", ["boons", "settlers", "tips"])
def test_it_replaces_only_the_parts_that_it_lists(tmp_path, part):
    made = catalogue_with(write_files(tmp_path, {"voyage.toml": f'replaces = ["{part}"]'}))
    for other in ("tasks", "boons", "kits", "settlers", "tips"):
        assert list(getattr(made, other)) == ([] if other == part else list(getattr(BASE, other)))


def test_a_later_mod_still_adds_and_an_earlier_one_does_not(tmp_path):
    alone, harvest = write_files(tmp_path, ALONE), ASSETS / "examples/harvest"
    assert list(catalogue_with(alone, harvest).tasks) == ["harvest", "stroll"]
    assert list(catalogue_with(harvest, alone).tasks) == ["stroll"]


def test_a_kit_keeps_a_boon_that_is_no_longer_offered(tmp_path):
    made = catalogue_with(write_files(tmp_path, {"voyage.toml": 'replaces = ["boons"]'}))
    assert list(begun(1, made, kit="shepherd").voyage.boons) == ["bellwether"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('replaces = ["kits"]', "voyage.toml: replaces: that leaves no kits"),
        ('replaces = ["tasks"]', "voyage.toml: replaces: that leaves no tasks"),
        ('replaces = ["task"]', "voyage.toml: replaces"),
        ('guide = "iland"', 'voyage.toml: guide: unknown world "iland"'),
    ],
)
def test_a_slip_is_told_at_once(run, tmp_path, text, complaint):
    status, _, errors = run("mod", "check", write_files(tmp_path, {"voyage.toml": text}))
    assert (status, complaint in errors) == (2, True)


def test_the_check_finds_a_stop_with_no_task(run, tmp_path, compiled):
    files = ALONE | {"tasks/stroll.toml": "to_stop = 5\n" + ALONE["tasks/stroll.toml"]}
    status, _, errors = run("mod", "check", write_files(tmp_path, files))
    assert (status, "no task is offered at stop 6" in errors) == (2, True)


def test_with_no_compiler_it_needs_its_own_solved_islands_and_says_so(run, tmp_path, compiled):
    folder, notices = write_files(tmp_path / "mod", ALONE), []
    with pytest.raises(InputError, match="No island can be made"):
        begun(1, made := catalogue_with(folder)).land(0, made, notices)
    assert "only the compiled rules can make one" in notices[0]
    assert "no solved island for stroll" in run("mod", "check", folder)[2]

    assert run("mod", "islands", folder)[1].endswith(" solved islands\n")
    assert run("mod", "check", folder)[::2] == (0, "")
    made = catalogue_with(folder)
    (sailed := begun(1, made)).land(0, made, [])
    assert sailed.voyage.visits[0].task == "stroll"


def test_only_a_mod_with_tasks_has_islands_to_solve(run, tmp_path):
    assert run("mod", "islands", write_files(tmp_path, {"mod.toml": ""}))[::2] == (
        2,
        f"{tmp_path}: it is not the folder of a mod with tasks\n",
    )


@pytest.mark.parametrize("text", ["{", "[1]", json.dumps({"stroll 0": [[-1, "up"]]})])
def test_a_bad_pool_is_only_a_warning(tmp_path, text):
    mod = read_mod(write_files(tmp_path, ALONE | {"islands.json": text}))
    assert mod.errors == []
    assert "islands.json: it is left out" in mod.warnings[0]


@pytest.mark.parametrize("moves", ["wait", "fly"])
def test_moves_that_do_not_win_are_stale(tmp_path, moves):
    mod = read_mod(write_files(tmp_path, ALONE | {"islands.json": json.dumps({"stroll 0": [[1, moves]]})}))
    assert pool.stale(["stroll"], catalogue_of(Library([mod]))) == ["stroll"]
