"""Deaths, wins and records."""

import pytest

from game.sim.asking.player import score
from game.ui.world.hands import cargo
from tests.worlds import library, write_files
from tools.driver import Driver

KEYS = dict(zip(("up-left", "up-right", "down-left", "down-right", "wait", "ability"), "qezcnf", strict=True))


def press_for(game, word):
    verb, _, rest = word.partition(":")
    if verb == "unload":
        game.press(str(1 + cargo(game.snapshot).index(game.snapshot.scenario.kind_named(rest))))
    elif rest:
        game.press("t" if verb == "throw" else "x")
        if game.world.hands.choosing:
            game.press(KEYS.get(rest, rest))
    else:
        game.press((KEYS | {"stow": "v", "sail": "l"}).get(word, word))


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
    game.click("watch-on")
    game.wait(2)
    assert game.showing == "World" and game.turn > 3


def test_an_emptied_world_says_so(world):
    game = world("O")
    game.press("space")
    game.wait(3)
    assert (game.showing, game.snapshot.ending, game.turn) == ("Ending", "empty", 3)


def test_a_win_is_remembered_but_not_one_that_the_hint_played():
    with Driver("play", "first-steps") as game:
        game.press("shift+h")
        game.until(lambda: game.showing == "Ending")
        assert (game.snapshot.outcome, game.services.settings.best_turns) == ("won", {})
        game.press("r")
        game.press(*(KEYS.get(word, word) for word in game.snapshot.scenario.solution.split()))
        game.wait(1)
        game.press("return")
        assert game.snapshot.scenario.id == "hard-shell"
    with Driver() as game:
        assert list(game.services.settings.best_turns) == ["first-steps"]


def test_stock_is_placed_by_keyboard_alone():
    with Driver("play", "hired-help") as game:
        game.press("b", "left", "return")
        assert game.snapshot.tally["placed"].sum() == 1


def test_the_best_score_is_kept(world):
    game = world("@g.", extra="scored = true")
    game.press("right", "right")
    assert game.services.settings.best_scores == {"a": score(game.snapshot.now)} == {"a": 7}


def test_changed_rules_set_no_record():
    with Driver("play", "last-stand", "--set", "goal.turns=1", "--set", "species.human.strength=99") as game:
        game.press("n")
        assert (game.snapshot.outcome, game.services.settings.best_turns) == ("won", {})


def test_a_slow_win_is_told_how_fast_it_can_be_done(world):
    game = world("@.", extra='solution = "right"\n[goal]\nkind = "reach"\nplace = [1, 0]\nturns = 9')
    game.press("n", "right")
    game.wait(1)
    assert "Done in 2 turns. It can be done in 1." in " ".join(game.texts())


@pytest.mark.parametrize("name", [name for name, scenario in library().scenarios.items() if scenario.goal])
def test_every_challenge_can_be_won_with_keys_and_clicks(name):
    with Driver("play", name) as game:
        for word in game.snapshot.scenario.solution.split():
            if word.startswith("put"):
                brush, x, y = word.rsplit(":", 2)
                if game.world.cursor.brush != brush:
                    game.click(brush)
                game.click(game.cell(int(x), int(y)))
            else:
                if game.world.cursor.brush:
                    game.press("escape")
                press_for(game, word)
        assert game.snapshot.outcome == "won"


def test_a_picked_plant_stays_in_hand_until_the_last_is_placed(world):
    game = world("@...", extra='[goal]\nkind = "survive"\nturns = 9\n[stock]\ngrass = 2')
    for target in ("put:grass", game.cell(3, 0), game.cell(2, 0), game.cell(1, 0)):
        game.click(target)
    assert game.map == ".@gg"


def test_continue_passes_over_a_challenge_that_is_won():
    with Driver("play", "first-steps") as game:
        game.press(*(KEYS.get(word, word) for word in game.snapshot.scenario.solution.split()))
    Driver("play", "wolf-bridge").app.close()
    with Driver() as game:
        game.press("return")
        assert game.snapshot.scenario.id == "wolf-bridge"


def test_a_mod_that_changes_a_worlds_rules_sets_no_record_and_one_that_takes_no_part_does(home):
    for name, counts in (("orca", True), ("human", False)):
        write_files(home / "mods/mine", {f"species/{name}.toml": "strength = 999"})
        with Driver("play", "wolf-bridge") as game:
            assert game.snapshot.mode.records == counts


def test_a_shown_solution_does_not_count_after_saving_and_loading():
    with Driver("play", "first-steps") as game:
        game.press("shift+h")
        game.until(lambda: game.showing == "Ending")
        game.press("backspace", "f5", "f9", "c")
        assert (game.snapshot.outcome, game.services.settings.best_turns) == ("won", {})


def test_a_game_that_the_brush_has_touched_never_counts_again(world):
    game = world("@..", extra="scored = true")
    game.press("b", "right", "return", "b", "backspace", "f5", "f9", "n")
    assert (game.turn, game.services.settings.best_scores) == (1, {})
