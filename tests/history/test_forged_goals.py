"""Saves of a game with hands, moods, a boat and seasons."""

import random

import numpy as np
import pytest

from game.errors import InputError
from game.history import columns, savefile
from game.history.game import Game
from game.history.saved import Saved
from tests.worlds import advance, drawn

MOVES = "unload:log drop:down " + "wait " * 12 + "lift:right wait throw:right lift:down stow wait"


@pytest.fixture(params=["square", "cross", "hex"])
def game(request):
    scenario = drawn(
        "@=...#SSSS/.....#S.WS",
        grid=request.param,
        boat=[0, 0],
        hold=["log"],
        goal={"kind": "survive", "turns": 99, "bonus": {"kind": "spare", "species": ["sheep"]}},
        seasons=[{"name": "Lean", "turns": 3}, {"name": "Fat", "turns": 3, "species": {"wolf": {"rests": 3}}}],
        wolf={"pounce": 2, "hunts": ["sheep"]},
        sheep={"leaves": "carcass"},
        events=[{"at": 1, "every": 2, "do": "put:sheep:9:0"}],
    )
    return advance(Game.start(scenario, 1), MOVES.replace("down", "down-right" if request.param == "hex" else "down"))


def test_it_verifies_and_goes_on_as_the_unbroken_game(run, tmp_path, game):
    savefile.write(tmp_path / "a.wildgrid", Saved.of(game))
    assert run("verify", tmp_path / "a.wildgrid")[0] == 0
    more = "unload:log throw:right wait wait"
    assert advance(Saved.of(game).resume(), more).world.hash() == advance(game, more).world.hash()


def test_forged_numbers_are_refused_or_change_nothing(game):
    """Plain Python raises IndexError where compiled code would crash, and that would fail this test."""
    dice, saved, refused = random.Random(3), Saved.of(game), 0
    for _ in range(300):
        position, part, count = dice.choice([(16, "keyframe", 13), *((turn, "events", 5) for turn in (17, 18, 19))])
        numbers = [
            one.astype(np.uint64) for one in columns.unsqueeze(getattr(saved.records[position], part), count, 10**6)
        ]
        column = dice.choice([one for one in numbers if len(one)])
        column[dice.randrange(len(column))] ^= np.uint64(
            1 << dice.choice([0, 1, 2, 3, 4, 8, 9, 16, 24, 31, 33, 40, 63])
        )
        records = list(saved.records)
        records[position] = records[position]._replace(**{part: columns.squeeze(numbers)})
        try:
            assert saved._replace(records=tuple(records)).resume().world.hash() == saved.records[-1].hash
        except InputError:
            refused += 1
    assert refused > 150
