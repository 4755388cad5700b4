"""Stepping through the strokes of the brush, and through commands that take no turn."""

from game.history import savefile
from game.history.game import first_divergence
from game.history.saved import Saved
from game.sim.commands import parse
from game.sim.engine import PLAIN
from tests.worlds import advance, game_after, map_of

EMPTY = {"map": "....\n...@"}


def painted(strokes):
    game = game_after("", **EMPTY)
    for x in range(strokes):
        game.edit([parse(f"put:wolf:{x}:0", game.world.scenario)])
        game.edit([parse(f"paint:ice:{x}:1", game.world.scenario)], continues=True)
    return game


def wolves_after(game, *steps):
    return [game.step_through_time(by) or map_of(game.world).count("W") for by in steps]


def test_each_stroke_is_a_step_both_ways():
    game = painted(3)
    whole = game.world.hash()
    assert wolves_after(game, -1, -1, -1, -1, 1, 1, 1, 1) == [2, 1, 0, 0, 1, 2, 3, 3]
    assert game.world.hash() == whole


def test_taking_back_a_turn_leaves_the_strokes_before_it():
    game = painted(2)
    before = game.world.hash()
    advance(game, "wait").step_through_time(-1)
    assert game.world.hash() == before


def test_a_new_stroke_keeps_those_not_undone_and_the_rest_can_be_brought_back():
    game = painted(3)
    game.step_through_time(-1)
    advance(game, "put:fox:3:0")
    assert map_of(game.world) == "WW.F/...@"
    assert first_divergence(game.world.scenario, 3, game.timeline.records, PLAIN) is None
    assert wolves_after(game, -1, -1) == [2, 1]
    game.bring_back()
    assert wolves_after(game, 1, 1, 1) == [1, 2, 3]


def test_a_save_between_strokes_opens_there_with_the_rest_to_redo(tmp_path):
    game = painted(3)
    game.step_through_time(-1)
    savefile.write(tmp_path / "a.wildgrid", Saved.of(game))
    loaded = savefile.read(tmp_path / "a.wildgrid").resume()
    assert loaded.world.hash() == game.world.hash()
    assert wolves_after(loaded, 1, -1, -1) == [3, 2, 1]


def test_the_same_ability_and_move_again_is_no_branch_but_another_move_is():
    game = game_after("ability left wait", **EMPTY)
    game.seek(0)
    advance(game, "ability left")
    assert (game.position, game.timeline.last, game.timeline.replaced) == (1, 2, None)
    game.seek(0)
    advance(game, "ability up")
    assert game.timeline.records[1:] == game_after("ability up", **EMPTY).timeline.records[1:]
