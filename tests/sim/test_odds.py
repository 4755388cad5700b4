import pytest

from game.sim.asking.odds import Odds
from tests.worlds import drawn, play_out


def chances(rows, moves="", engine=None, seed=1, **changes):
    world = play_out(drawn(rows, **changes), moves, seed).world
    world.engine, before = engine or world.engine, world.hash()
    odds = Odds(world)
    for _ in odds.refine():
        pass
    assert world.hash() == before
    return odds.chances


def near(expected):
    return pytest.approx(expected, abs=0.05)


def test_a_wolf_in_a_corridor_strikes_half_the_time():
    assert chances(".W@.") == near({"wait": 0.5, "left": 0.5, "right": 0.5})


def test_a_wolf_in_the_open(compiled):
    found = chances("...../...../..W@./...../.....", engine=compiled)
    assert (found["wait"], found["left"], found["up"], found["right"]) == near((1 / 8, 1 / 8, 2 / 8, 1 / 8))


def test_poison_and_burns_are_certain_and_walls_are_no_move(compiled):
    assert chances("b@.h", engine=compiled) == {"wait": 0, "left": 1, "right": 1}


def test_the_ability_is_counted(compiled):
    assert chances("W@b", "ability", compiled) == {"wait": 0, "left": 0, "right": 1}


def test_a_tracker_is_seen_heading_for_prey_far_out_of_sight(compiled):
    assert chances(".C@" + "." * 40 + "h", engine=compiled, cyber_sheep={"initiative": 9})["wait"] == 1


def test_odd_hex_rows_keep_their_neighbours_in_the_copy(compiled):
    found = chances("..../" * 9 + ".@../...h", engine=compiled, grid="hex")
    assert {move for move, chance in found.items() if chance} == {"right", "down-right"}


def test_the_odds_are_the_same_whatever_the_real_dice_hold(compiled):
    assert chances(".W@.", engine=compiled, seed=1) == chances(".W@.", engine=compiled, seed=2)
