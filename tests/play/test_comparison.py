from game.history.game import first_divergence
from game.history.saved import Saved
from game.play.comparison import Comparison
from game.sim.engine import PLAIN
from tests.worlds import game_after


def test_a_comparison_over_thinned_turns_and_an_open_record_verifies():
    game = game_after("wait " * 120 + "put:wolf:0:0", "heath", budget=60_000, width=10, height=6)
    assert not game.timeline.kept[5]
    comparison = Comparison(game, 5, "set:species.sheep.lifespan=9")
    futures = [comparison.go_on() for _ in range(124)][-1]
    comparison.finish("Short lives", takes_change=True)
    assert (futures.first, game.world.turn, game.timeline.line.name) == (0, 124, "Short lives")
    saved = Saved.of(game).check()
    assert [first_divergence(saved.header.scenario, 3, saved.records_of(line), PLAIN) for line in (0, 1)] == [None] * 2
