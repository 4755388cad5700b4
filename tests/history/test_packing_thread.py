from game.content.library import unmodded
from game.history.game import Game, first_divergence
from game.history.saved import Saved
from game.sim import commands


def test_turns_packed_on_the_other_thread_are_the_same_even_as_they_are_thinned_and_branched(compiled, monkeypatch):
    def records():
        game = Game.start(sea, 1, compiled, budget=60_000)
        for number, word in enumerate(("wait " * 30 + "clear:3:3 " + "wait " * 30).split()):
            game.do(commands.parse(word, sea))
            if number == 29:
                game.seek(27)
        return list(Saved.of(game).check().records)

    sea = unmodded().resolver.named("sea", {"width": 40, "height": 40})
    at_once = records()
    monkeypatch.setattr("game.history.game._EVENTS_WORTH_A_THREAD", 0)
    later = records()
    assert [one.hash for one in later] == [one.hash for one in at_once]
    assert later[-5:] == at_once[-5:] and any(one.events is None for one in later)
    assert first_divergence(sea, 1, later, compiled) is None


def test_a_seek_does_not_aim_at_a_turn_that_the_last_ones_packing_thins_out(compiled, monkeypatch):
    monkeypatch.setattr("game.history.game._EVENTS_WORTH_A_THREAD", 0)
    sea = unmodded().resolver.named("sea", {"width": 40, "height": 40})
    game = Game.start(sea, 1, compiled, budget=60_000)
    while game.timeline.kept.all():
        game.seek(game.timeline.last)
        game.do(commands.parse("wait", sea))
        game.seek(1)
    assert game.position == game.world.turn == 0
