"""Kept branches, and changes of traits along them."""

import random
import shutil
import sqlite3

import pytest
from msgspec.structs import replace

from game.errors import InputError
from game.history import savefile
from game.history.saved import Saved
from game.history.timeline import MOST_BRANCHES
from tests.worlds import ROOT, advance, game_after

SMALL = {"width": 10, "height": 6}
CHANGES = ["set:species.wolf.sight=1", "set:species.wolf.rests=2", "set:species.wolf.varies.reach=1", "clear:wolf"]


def ending(game):
    game.seek(game.timeline.last)
    return game.world.hash(), game.timeline.counts.tolist(), game.timeline.notes


@pytest.fixture
def forked():
    game = game_after("wait " * 20, "heath", **SMALL)
    game.seek(5)
    return advance(game, "set:species.wolf.rests=3 " + "wait " * 14)


def test_a_change_rewinds_and_is_marked(forked):
    assert forked.timeline.notes.marks == ((5, "set:species.wolf.rests=3"),)
    for position, rests in ((3, 0), (17, 3), (5, 0), (6, 3)):
        forked.seek(position)
        assert forked.world.scenario.of(forked.world.scenario.kind_named("wolf")).rests == rests


def test_every_line_of_a_tree_survives_switching_and_saving(tmp_path, run):
    dice, game, path = random.Random(4), game_after("wait " * 12, "heath", **SMALL), tmp_path / "a.wildgrid"
    endings = {0: ending(game)}
    savefile.write(path, Saved.of(game))
    for step in range(9):
        game.switch(dice.choice(list(endings)))
        game.seek(dice.randrange(game.timeline.last))
        advance(game, f"{dice.choice(CHANGES)} put:wolf:{step}:0 " + "wait " * dice.randrange(9))
        endings[game.timeline.line.number] = ending(game)
        savefile.update(path, Saved.of(game))
    game.timeline.rename(3, "Żadnych wilków")
    savefile.update(path, Saved.of(game))
    loaded = savefile.read(path).resume()
    assert len(endings) == 10 and loaded.timeline.forks == game.timeline.forks
    for number, expected in endings.items():
        loaded.switch(number)
        assert ending(loaded) == expected
    assert run("verify", path)[0] == 0


def test_deleting_a_branch_takes_those_that_leave_from_it(forked):
    forked.seek(10)
    advance(forked, "clear:sheep").switch(0)
    forked.timeline.drop(forked.timeline.replaced.label.number)
    assert forked.timeline.branches == [] and forked.timeline.last == 20


def test_too_many_branches_push_out_the_shortest_with_no_name():
    game = game_after("wait " * 9, map="@" + "." * 30)
    for x in range(1, 20):
        game.seek(0)
        advance(game, f"put:grass:{x}:0")
        game.timeline.rename(1, "Mine")
    assert len(game.timeline.branches) == MOST_BRANCHES
    assert {0, 1, 18} <= {one.label.number for one in game.timeline.branches}


def test_branches_share_the_budget_and_stay_within_reach():
    game, hashes = game_after("wait " * 60, "heath", budget=150_000, **SMALL), {}
    for number in range(4):
        game.timeline.rename(number, "Kept")
        hashes[number] = dict(enumerate(record.hash for record in game.timeline.records))
        game.seek(0)
        advance(game, f"put:wolf:{number}:0 " + "wait " * 90)
    assert game.timeline.weight <= 150_000
    for number, expected in hashes.items():
        game.switch(number, 60)
        assert game.timeline.line.number == number and game.world.hash() == expected[game.position]


def test_verify_plays_the_branches_too(forked, tmp_path, run):
    records = forked.timeline.replaced.records
    records[3] = records[3]._replace(commands="clear:sheep wait").sealed()
    savefile.write(tmp_path / "a.wildgrid", Saved.of(forked))
    status, output, _ = run("verify", tmp_path / "a.wildgrid")
    assert status == 1 and "branch 0: turn 9" in output


def test_a_damaged_branch_or_change_is_refused(forked, tmp_path):
    saved, path = Saved.of(forked), tmp_path / "a.wildgrid"
    orphan = replace(saved.header.forks[0], parent=7)
    for wrong in ({"forks": (orphan,)}, {"amendments": ()}, {"amendments": ("set:species.wolf.sight=99",)}):
        savefile.write(path, saved._replace(header=replace(saved.header, position=8, **wrong)))
        with pytest.raises(InputError, match="damaged"):
            savefile.read(path).resume()
    savefile.write(path, saved)
    with sqlite3.connect(path) as database:
        database.execute("DELETE FROM branches WHERE position = 20")
    database.close()
    with pytest.raises(InputError, match="damaged"):
        savefile.read(path)


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_an_older_save_gains_branches_in_place(tmp_path, name):
    path = shutil.copy(ROOT / f"tests/saves/{name}.wildgrid", tmp_path / "a.wildgrid")
    game = savefile.read(path).resume()
    before = ending(game)
    game.seek(2)
    savefile.update(path, Saved.of(advance(game, "ability left right")))
    loaded = savefile.read(path).resume()
    loaded.switch(0)
    assert ending(loaded) == before
