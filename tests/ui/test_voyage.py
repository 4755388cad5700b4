"""A voyage in the window."""

from dataclasses import replace

import pygame
import pytest

from game.errors import InputError
from game.play.danger import Danger, DangerGauge
from game.play.voyage_words import prospect
from game.sim.engine import PLAIN
from game.voyage import logbook
from game.voyage.layout import LONGEST_TIDE
from game.voyage.logbook import Journal
from game.voyage.run import MOST_UNDONE, STOPS
from tools.driver import Driver
from tools.tour import skip_to

SMALL = (960, 600)


def on_disk(game):
    game.finish_saving()
    return Journal.read().voyages[0]


@pytest.fixture
def game():
    with Driver("voyage", "--seed", "7", size=SMALL) as game:
        game.press("return")
        yield game


def test_one_press_reaches_a_newcomers_chart_and_a_second_the_island_by_gamepad_too():
    with Driver(size=SMALL) as game:
        game.press("return")
        assert (game.showing, len(game.scene.cards)) == ("Chart", 2)
        second = game.scene.voyage.offers[1]
        game.pad(pygame.CONTROLLER_BUTTON_DPAD_RIGHT, pygame.CONTROLLER_BUTTON_A)
        assert game.showing == "Island"
        assert on_disk(game).legs[0].offer.scenario == second.scenario


def test_a_voyage_that_rewinds_and_is_killed_resumes_at_the_same_turn_and_verifies(game, home):
    game.play(game.solution[:4])
    game.press("backspace")
    board, saved = game.map, on_disk(game)  # before anything is closed
    assert (saved.rewinds, saved.legs[0].moves) == (2, game.solution[:3])
    assert logbook.first_divergence(saved, PLAIN) is None
    game.app.close()
    assert Journal.read().voyages == [saved]
    assert not list(home.glob("saves/*.wildgrid"))
    with Driver(size=SMALL) as again:
        again.press("return")
        assert (again.showing, again.turn, again.map) == ("Island", 3, board)


def test_there_is_no_restart_or_load_and_no_clock_that_runs(game):
    island = game.scene
    game.press("space", "r", "shift+r", "f5", "f9", "ctrl+s", "y", "u")
    game.wait(0.6)
    assert (game.scene, game.turn) == (island, 1)
    game.press("escape")
    assert not {"restart", "save", "load"} & {control.id for control in game.scene.focus.controls}


@pytest.mark.parametrize(("options", "turn"), [((), 1), (("--relaxed",), 0)])
def test_rewinds_run_out_unless_it_is_relaxed(options, turn):
    with Driver("voyage", "--seed", "7", *options, size=SMALL) as game:
        game.press("return")
        game.play(["wait"] * 4)
        game.press(*["backspace"] * 4)
        assert game.turn == turn


def test_a_loss_is_written_before_it_is_shown_and_can_be_stepped_through_and_taken_back(game):
    for _ in range(LONGEST_TIDE):
        game.scene.session.move("wait")
    game.wait()
    assert (game.showing, Journal.read().voyages[0].phase) == ("Island", "lost")  # with no wait for the disk
    last = game.turn
    game.play([])
    game.press("up", "left", "left", "right")
    assert (game.showing, game.scene.snapshot.now.turn, on_disk(game).rewinds) == ("Wreck", last - 1, 3)
    game.click("rewind")
    assert (game.showing, game.turn, on_disk(game).rewinds) == ("Island", last - 1, 2)


def test_sailing_warns_when_it_would_lose_the_voyage(game):
    for warning in ("1 more undone", "every task that is left", "the voyage is lost"):
        game.press("l")
        assert warning in " ".join(game.texts())
        game.click("sail-anyway")
        game.play([])
        if game.showing == "Chart":
            game.press("return")
    assert (game.showing, on_disk(game).phase) == ("Wreck", "lost")


def test_a_task_brings_a_boon_and_home_brings_a_score_and_a_world_to_keep(game, monkeypatch):
    monkeypatch.setattr("game.voyage.settling.TURNS", 5)
    game.play(game.solution)
    second = list(game.scene.voyage.boons_offered)[1]
    game.press("right", "return")
    assert (game.showing, list(on_disk(game).boons)) == ("Chart", [second])
    skip_to(game, STOPS + 1)
    game.press("return", "return")
    game.until(lambda: game.scene.is_over)
    won = on_disk(game)
    assert won.score > 0
    assert logbook.first_divergence(won, PLAIN) is None
    assert f"{won.score} points" in game.texts()
    assert "This win opens the tier" in " ".join(game.texts())
    game.click("keep-home")
    assert (game.showing, game.turn, game.snapshot.mode.brush) == ("World", 5, True)


def test_a_failed_write_is_told_and_play_goes_on(game, monkeypatch):
    def refuse(*_):
        raise InputError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(logbook, "write", refuse)
        game.press("n", "n")
        assert (game.turn, on_disk(game).legs[0].moves) == (2, [])
        assert "the disk is full" in game.toasts
    game.press("escape")
    game.click("main-menu")
    assert on_disk(game).legs[0].moves == ["wait", "wait"]


def test_a_chart_with_no_island_says_why_and_keeps_the_voyage(game, monkeypatch):
    monkeypatch.setattr("game.voyage.islands.pooled", lambda *_: None)
    game.press("l")
    game.click("sail-anyway")
    game.scene.passage._ahead = None
    game.play([])
    assert "No island can be made" in " ".join(game.texts())
    assert (on_disk(game).phase, on_disk(game).stop) == ("chart", 2)


def test_the_second_stop_waits_for_the_compiler_so_that_a_seed_has_one_voyage(game):
    passage = game.scene.passage
    game.services.loader.settled.clear()
    game.press("l")
    game.click("sail-anyway")
    game.until(lambda: game.showing == "Chart")
    passage._prospects().result()
    assert not passage.fill_chart()
    assert "On the first launch, this takes up to a minute." in game.texts()
    game.services.loader.settled.set()
    assert passage.fill_chart()


def test_the_first_tip_names_the_keys_and_gives_way_to_the_hint(game):
    keyboard, tips = game.services.keyboard, game.scene.passage.catalogue.tips
    assert game.scene.extras.lesson == tips["start"]
    assert [tip for tip in tips.values() if "{" in keyboard.fill(tip)] == []
    game.press("n")
    assert game.scene.extras.lesson in (game.scene.voyage.legs[0].offer.hint, tips["beside"])


def test_a_fatal_step_is_made_only_when_asked_for_again_after_a_moment(game, monkeypatch):
    here = game.snapshot.now.player
    monkeypatch.setattr(DangerGauge, "danger", Danger({here: 1.0, here + 1: 0.0}))
    game.press("n", "n")
    assert (game.turn, "looks fatal" in game.toasts) == (0, True)
    game.wait(0.5)
    game.press("n")
    assert game.turn == 1


def test_stepping_towards_the_boat_asks_to_sail(game):
    is_west = game.snapshot.scenario.boat[0] < game.snapshot.board.grid.xy(game.snapshot.now.player)[0]
    game.pad(pygame.CONTROLLER_BUTTON_DPAD_LEFT if is_west else pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    assert (game.showing, game.turn) == ("Sailing", 0)


def test_a_voyage_goes_on_when_the_mod_of_its_boon_and_settlers_is_gone(game):
    game.press("l")
    game.click("sail-anyway")
    game.play([])
    voyage = on_disk(game)
    voyage.settlers, voyage.hold = {"yak": 3}, ["yak"]
    voyage.boons = {"yodel": {"name": "Yodel", "species": {"yak": {"strength": 1}}}}
    logbook.write(logbook.path_of(voyage), logbook.encoded(voyage))
    game.app.close()
    with Driver(size=SMALL) as again:
        again.press("return", "return")
        assert (again.showing, on_disk(again).hold, on_disk(again).settlers) == ("Island", ["yak"], {"yak": 3})
        assert "the mods have changed" in again.toasts


def test_the_last_turn_at_the_boat_is_not_let_slip(game):
    last = game.snapshot.scenario.goal.last_turn
    game.play(["wait"] * (last - 1))
    game.press("n")
    assert (game.turn, "last turn" in game.toasts) == (last - 1, True)
    game.press("l")
    game.click("sail-anyway")
    assert on_disk(game).legs[0].ending == "undone"


def test_beside_what_he_came_for_he_is_told_to_lift_it_and_a_step_onto_it_asks_twice():
    with Driver("voyage", "--seed", "335436", size=SMALL) as game:
        game.press("return")
        tips = game.scene.passage.catalogue.tips
        game.play(["unload:belladonna", "throw:right", *["right"] * 5])
        assert game.scene.extras.lesson != tips["beside"]  # which is not spent on a belladonna
        game.play(["up-right", "right", "right", "down"])
        assert game.scene.extras.lesson == tips["beside"]
        game.press("c")
        assert (game.turn, "X lifts it" in game.toasts) == (11, True)
        game.wait(0.5)
        game.press("c")
        assert (game.turn, game.toasts) == (12, "")


def test_a_hunter_is_said_to_starve_for_want_of_fed_prey_when_the_prey_is_aboard(game):
    passage = game.scene.passage
    passage.voyage.settlers = {"antelope": 6}
    assert "as your antelope would" in prospect(passage.voyage, "wolf", passage.catalogue)[1]


def test_a_lift_in_the_line_of_a_pounce_asks_twice_as_a_wait_does():
    with Driver("voyage", "--seed", "479002", size=SMALL) as game:
        game.press("return")
        game.play(["wait", "up-right", "up-right", "right", "down"])
        game.press("x")
        assert (game.turn, "looks fatal" in game.toasts) == (5, True)
        game.wait(0.5)
        game.press("x")
        assert game.turn == 6


@pytest.mark.parametrize(("undone", "tip"), [(0, "late"), (MOST_UNDONE, "hurry")])
def test_he_is_not_told_to_sail_from_a_task_that_cannot_be_skipped(game, monkeypatch, undone, tip):
    monkeypatch.setattr(type(game.scene.voyage), "undone", undone)
    game.play(["wait"] * (game.snapshot.scenario.goal.last_turn - 2))
    assert game.scene.extras.lesson == game.scene.passage.catalogue.tips[tip]


def test_he_is_told_to_stay_only_for_a_bonus_that_can_still_be_won(game):
    game.play(game.solution[:-1])
    passage, done = game.scene.passage, game.snapshot
    tips, barren = passage.catalogue.tips, done.tally.copy()
    barren["alive"] = 0
    snapshots = done, replace(done, tally=barren), replace(done, standing=done.standing._replace(bonus="lost"))
    told = [passage.teacher.tip(tips, passage.voyage, one, False) for one in snapshots]
    assert told == [tips["done"], tips["finished"], tips["finished"]]
