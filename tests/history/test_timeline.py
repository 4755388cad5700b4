import pytest

from game.history import savefile
from game.history.game import first_divergence
from game.history.saved import Saved
from game.sim.engine import PLAIN
from tests.worlds import advance, game_after

WALK = "right ability down wait left put:fox:0:0 up " * 8
SMALL = {"width": 12, "height": 8}


def test_seeking_gives_each_turn_again_without_the_rules():
    game = game_after(WALK, **SMALL)
    game.world.engine = PLAIN._replace(begin_turn=None, play_on=None)
    for turn in (39, 0, 17, 16, 15, 33, 40):
        game.seek(turn)
        assert (game.world.turn, game.world.hash()) == (turn, game.timeline.records[turn].hash)


def test_a_seek_folds_few_turns_however_long_the_game():
    game, folded = game_after("wait " * 200, "sea"), []
    game.world.engine = PLAIN._replace(fold=lambda *arguments: folded.append(PLAIN.fold(*arguments)))
    game.seek(191)
    assert 0 < len(folded) < 16


def test_a_new_move_branches_and_the_old_future_can_be_brought_back():
    game = game_after("wait " * 20, **SMALL)
    ending = game.world.hash()
    game.seek(5)
    advance(game, "clear:0:0 put:wolf:1:1 left")
    assert game.timeline.last == 6
    branch = game.world.hash()
    for last, expected in ((20, ending), (6, branch)):
        game.bring_back()
        assert (game.position, game.timeline.last) == (5, last)
        game.seek(last)
        assert game.world.hash() == expected


def test_the_same_move_again_is_no_branch():
    game = game_after("wait wait wait", **SMALL)
    game.seek(1)
    advance(game, "wait")
    assert (game.position, game.timeline.last, game.timeline.replaced) == (2, 3, None)


def test_commands_since_the_last_turn_rewind_and_save():
    game = game_after("wait put:wolf:0:0 paint:ice:1:1", **SMALL)
    edited = game.world.hash()
    assert Saved.of(game).resume().world.hash() == edited
    game.seek(1)
    assert game.world.hash() == game_after("wait", **SMALL).world.hash()
    game.replay()
    assert game.world.hash() == edited


@pytest.fixture(scope="module")
def thinned():
    return game_after("wait " * 300, "island", budget=260_000, width=24, height=16)


def test_past_the_budget_the_oldest_turns_thin_out_and_the_graph_stays(thinned):
    timeline = thinned.timeline
    assert timeline.weight <= 260_000
    assert timeline.kept[0] and not timeline.kept[1] and timeline.kept[-16:].all()
    assert len(timeline.counts) == 301 and timeline.counts.sum(axis=1).all()


def test_a_seek_into_thinned_turns_lands_on_one_that_is_kept(thinned):
    thinned.seek(20)
    assert thinned.position < 20 and thinned.timeline.kept[thinned.position]
    before = thinned.position
    thinned.replay()
    assert thinned.position > before + 1


def test_an_ordinary_game_keeps_every_turn():
    assert game_after("wait " * 60).timeline.kept.all()


def test_a_replaced_future_stays_within_reach_when_the_past_thins_out():
    game = game_after("wait " * 12, "island", budget=200_000, width=24, height=16)
    ending = game.world.hash()
    game.seek(5)
    advance(game, "paint:ice:0:0 paint:woods:0:0 " + "wait " * 260)
    assert not game.timeline.kept[4]
    game.bring_back()
    game.seek(12)
    assert game.world.hash() == ending


def test_a_long_game_holds_its_budget_keeps_its_newest_turns_and_still_verifies(tmp_path):
    game = game_after("wait " * 2200, budget=2**19, map="@.")  # as 70,000 turns are to 16 MiB
    assert game.timeline.weight <= 2**19 and game.timeline.kept[-64:].all()
    savefile.write(tmp_path / "a.wildgrid", Saved.of(game))
    records = savefile.read(tmp_path / "a.wildgrid").records
    assert first_divergence(game.world.scenario, 3, records, PLAIN) is None
    ending = game.world.hash()
    game.seek(0)
    advance(game, "right").bring_back()
    game.seek(2200)
    assert game.world.hash() == ending and game.timeline.records[1:] == list(records[1:])


def test_a_graph_that_was_handed_out_never_changes():
    game = game_after("put:wolf:0:0", map="..@")
    graph, before = game.timeline.counts, game.timeline.counts.tolist()
    advance(game, "put:fox:1:0 wait")
    assert graph.tolist() == before
