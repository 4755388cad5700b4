"""Deaths, wins and records."""

from game.sim.player import score
from tools.driver import Driver


def test_death_says_how_and_offers_to_go_back_first(world):
    game = world("@bW")
    game.press("right", "n", "n")
    game.wait(1)
    assert (game.showing, game.turn) == ("Ending", 1)
    assert "You ate Belladonna, which is poisonous." in game.texts()
    game.press("return")
    assert (game.showing, game.map) == ("World", "@bW")


def test_one_can_watch_on_after_death(world):
    game = world("@bW")
    game.press("right")
    game.wait(1)
    game.click("Watch on")
    game.wait(2)
    assert game.showing == "World" and game.turn > 3


def test_an_emptied_world_says_so(world):
    game = world("O")
    game.press("space")
    game.wait(3)
    assert (game.showing, game.frame.ending, game.turn) == ("Ending", "empty", 3)


def test_a_win_is_remembered_but_not_one_that_the_hint_played():
    with Driver("play", "first-steps") as game:
        game.press("h")
        game.until(lambda: game.showing == "Ending")
        assert (game.frame.outcome, game.context.settings.best_turns) == ("won", {})
        game.press("r")
        keys = dict(zip(("up-left", "up-right", "down-left", "down-right", "wait", "ability"), "qezcnf", strict=True))
        game.press(*(keys.get(word, word) for word in game.frame.scenario.solution.split()))
        game.wait(1)
        game.press("return")
        assert game.frame.scenario.id == "wolf-bridge"
    with Driver() as game:
        assert list(game.context.settings.best_turns) == ["first-steps"]


def test_stock_is_placed_by_keyboard_alone():
    with Driver("play", "hired-help") as game:
        game.press("b", "left", "return")
        assert game.frame.tally["placed"].sum() == 1


def test_the_best_score_is_kept(world):
    game = world("@g.", extra="scored = true")
    game.press("right", "right")
    assert game.context.settings.best_scores == {"a": score(game.frame.now)} == {"a": 7}


def test_changed_rules_set_no_record():
    with Driver("play", "last-stand", "--set", "goal.turns=1", "--set", "species.human.strength=99") as game:
        game.press("n")
        assert (game.frame.outcome, game.context.settings.best_turns) == ("won", {})


def test_a_slow_win_is_told_how_fast_it_can_be_done(world):
    game = world("@.", extra='solution = "right"\n[goal]\nkind = "reach"\nplace = [1, 0]\nturns = 9')
    game.press("n", "right")
    game.wait(1)
    assert "It can be done in 1 turn." in " ".join(game.texts())
