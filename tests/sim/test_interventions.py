"""`add:` and `cull:`."""

import json

import pytest

from game.errors import InputError
from tests.worlds import drawn, odds, play, play_out


def test_add_fills_only_free_cells_of_its_habitat_and_takes_no_turn():
    result = play("g...", "add:wolf:2", ground=",,~,", wolf={"habitat": ["meadow"]})
    assert (result.map, result.world.turn) == ("gW.W", 0)
    assert result.world.hash() == play("g...", "put:wolf:1:0 put:wolf:3:0", ground=",,~,").world.hash()


@pytest.mark.parametrize(("share", "left"), [("0%", 10), ("25%", 7), ("33.3%", 7), ("100%", 0)])
def test_cull_removes_the_nearest_whole_number(share, left):
    board = play("S" * 10 + "W", f"cull:sheep:{share}").map
    assert (board.count("S"), board[-1]) == (left, "W")


@pytest.mark.parametrize(("rows", "word"), [("....", "add:wolf:1"), ("SSSS", "cull:sheep:25%")])
def test_every_cell_is_as_likely(rows, word):
    shares = odds(rows, word)
    assert len(shares) == 4 and all(0.18 < share < 0.32 for share in shares.values())


@pytest.mark.parametrize(
    ("word", "complaint"),
    [
        ("add:wolf", "write it as add:SPECIES:N"),
        ("add:wolf:-1", "a whole number"),
        ("add:wolf:9", "cannot fit in 3x1"),
        ("add:wolf:3", "room for only 2"),
        ("add:human:1", "one player at most"),
        ("cull:wolf:50", "from 0% to 100%"),
        ("cull:wolf:101%", "from 0% to 100%"),
        ("cull:wofl:5%", 'did you mean "wolf"'),
    ],
)
def test_what_cannot_be_done_is_refused(word, complaint):
    with pytest.raises(InputError, match=complaint):
        play_out(drawn("S.."), word)


def test_they_save_verify_and_are_the_same_on_both_engines(run, tmp_path, compiled):
    def sim(*more):
        changes = "--on", "2:cull:sheep:40%", "--on", "3:add:wolf:7"
        return json.loads(
            run("sim", "heath", "--size", "20x12", "--seed", 1, "--turns", 5, "--json", *changes, *more)[1]
        )

    assert sim("--engine", "python", "--save", tmp_path / "a.wildgrid") == sim("--engine", "compiled")
    assert run("verify", tmp_path / "a.wildgrid")[0] == 0
    assert "cannot be edited" in run("sim", "wolf-bridge", "--on", "0:add:wolf:1")[2]
