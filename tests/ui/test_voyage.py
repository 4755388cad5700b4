"""A voyage in the window."""

import re
import shutil
from concurrent.futures import Future

import pygame
import pytest

from game.errors import InputError
from game.history import multisave
from game.play.settling import Settling
from game.sim.asking.rescue import animals_among
from game.sim.engine import PLAIN
from game.ui.devices.actions import Action
from game.ui.world.hands import throw_to_the_boat
from game.voyage import home as home_rules
from game.voyage import journal, storage, verdict
from game.voyage.events import Ended
from tests.released import unpack_voyage
from tests.voyage.runs import begun, moves_of, sailed_to, write
from tools.driver import Driver

SMALL = (960, 600)


def on_disk(game, path=None):
    game.finish_saving()
    return storage.read(path or game.sailing.file.path, PLAIN)


@pytest.fixture
def game(compiled):
    with Driver("voyage", "--seed", "7", size=SMALL, compiled=True) as game:
        game.press("return")
        yield game


def test_one_press_reaches_a_newcomers_chart_and_a_second_the_island_by_gamepad_too():
    with Driver(size=SMALL) as game:
        game.press("return")
        assert (game.showing, game.voyage.phase) == ("Home", "chart")
        fair = [port.weather for port in game.voyage.chart[0]].index("")
        assert game.scene.focus.id == f"port:1:{fair}"
        game.pad(pygame.CONTROLLER_BUTTON_DPAD_UP if fair else pygame.CONTROLLER_BUTTON_DPAD_DOWN)
        game.pad(pygame.CONTROLLER_BUTTON_A)
        assert (game.showing, on_disk(game).voyage.visits[0].row) == ("World", 1 - fair)


def test_the_chart_first_offers_an_island_that_has_a_ward_that_he_lacks():
    def only_the_unfair_one_has_sheep(seed):
        ports = begun(seed, charter="pack").voyage.chart[0]
        return all(("sheep" in port.cast) == bool(port.weather) and "wolf" not in port.cast for port in ports)

    seed = next(filter(only_the_unfair_one_has_sheep, range(99)))
    with Driver("voyage", "--seed", str(seed), "--charter", "pack", size=SMALL) as game:
        assert "sheep" in game.voyage.chart[0][int(game.scene.focus.id[-1])].cast


def test_a_weather_is_told_on_the_chart_and_on_its_island():
    with Driver("voyage", "--seed", "7", size=SMALL) as game:
        row, port = next((row, port) for row, port in enumerate(game.voyage.chart[0]) if port.weather)
        weather = game.sailing.catalogue.weathers[port.weather]
        game.point(f"port:1:{row}")
        assert f"{weather.name}: {weather.description}" in game.texts()
        game.land(row)
        assert weather.name in game.texts() and weather.description in " ".join(game.texts())


def test_the_storm_has_more_rewinds_and_tells_how_home_would_fare_as_more_are_saved(game):
    def thriving():
        game.await_forecast()
        return int(re.search(r"As it stands, (\d+)", " ".join(game.texts()))[1])

    game.skip_to("island", 7)
    at_first = thriving()
    assert game.voyage.stores.rewinds == 4
    game.play(game.solution)
    assert game.showing == "IslandEnd"
    foreseen, outlooks = thriving(), game.sailing.home.forecast.outlooks
    game.click("go-on")
    game.await_forecast()
    assert game.voyage.phase == "reckoning" and game.sailing.home.forecast.outlooks == outlooks
    assert at_first <= foreseen == len(verdict.thriving(game.voyage, game.sailing.home.web, game.sailing.home.forecast))


def test_a_voyage_that_rewinds_and_is_killed_resumes_at_the_same_turn(game, home):
    before = game.voyage.stores.rewinds
    game.play(game.solution[:4])
    game.press("backspace")
    board, turn, saved = game.map, game.turn, on_disk(game)  # before anything is closed
    assert (saved.voyage.stores.rewinds, saved.islands[0].world.turn, turn) == (before - 1, 3, 3)
    game.app.close()
    assert not list(home.glob("saves/*.wildgrid"))
    with Driver(size=SMALL) as again:
        again.press("return")
        assert (again.showing, again.turn, again.map) == ("World", turn, board)


def test_there_is_no_restart_or_load_and_no_clock_that_runs(game):
    island = game.scene
    game.press("space", "r", "shift+r", "f5", "f9", "ctrl+s", "y", "u", "p", "h")
    game.wait(0.6)
    assert (game.scene, game.turn) == (island, 1)
    game.press("escape")
    assert not {"restart", "save", "load"} & {control.id for control in game.scene.focus.controls}


@pytest.mark.parametrize("is_relaxed", [False, True])
def test_rewinds_run_out_unless_it_is_relaxed(is_relaxed):
    with Driver("voyage", "--seed", "7", *["--relaxed"] * is_relaxed, size=SMALL) as game:
        game.press("return")
        rewinds = game.voyage.stores.rewinds
        game.play(game.solution[:4])
        turn = game.turn
        game.press(*["backspace"] * 4)
        assert game.turn == (0 if is_relaxed else turn - rewinds)


def test_an_islands_end_is_written_before_it_is_shown_and_can_be_taken_back(game):
    game.play(game.solution)
    last = game.turn
    assert (game.showing, storage.read(game.sailing.file.path, PLAIN).islands[0].world.turn) == ("IslandEnd", last)
    game.click("rewind")
    assert (game.showing, game.turn, game.voyage.phase) == ("World", last - 1, "island")


def test_a_failed_write_is_told_and_play_goes_on_and_closing_tries_once_more(game, monkeypatch):
    def refuse(*_):
        raise InputError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(multisave, "update", refuse)
        game.play(["wait", "wait"])
        assert (game.turn, moves_of(on_disk(game))) == (2, [])
        assert "the disk is full" in game.toasts
    path = game.sailing.file.path
    game.post(pygame.QUIT)
    game.wait()
    assert moves_of(storage.read(path, PLAIN)) == ["wait", "wait"]


def test_a_voyage_writes_only_the_file_that_it_came_from(game):
    game.finish_saving()
    original = game.sailing.file.path
    conflict = shutil.copy(original, original.with_stem("z (conflict)"))
    game.play(["wait", "wait"])
    game.press("escape")
    game.click("main-menu")
    game.click("journal")
    game.click("voyage:0")
    game.play(["wait"])
    assert [len(moves_of(on_disk(game, path))) for path in (original, conflict)] == [2, 1]
    assert journal.under_way().path == conflict


def test_one_that_another_copy_is_playing_says_so(game):
    path = game.sailing.file.path
    game.press("escape")
    game.click("main-menu")
    (other := storage.VoyageFile(path)).claim()
    game.click("continue")
    other.close()
    assert (game.showing, "in use" in game.toasts) == ("Menu", True)


def test_continue_prefers_a_voyage_to_a_puzzle_that_was_finished_since(game):
    game.app.close()
    with Driver("play", "first-steps", size=SMALL) as puzzle:
        for word in puzzle.snapshot.scenario.solution.split():
            puzzle.scene.session.move(word)
        puzzle.settle()
    with Driver(size=SMALL) as again:
        again.press("return")
        assert again.voyage.terms.seed == 7


def test_enter_at_the_title_continues_a_released_voyage():
    unpack_voyage("base-island", storage.folder())
    with Driver(size=SMALL) as game:
        game.press("return")
        game.play(["right"])
        assert (game.turn, on_disk(game).islands[-1].world.turn) == (5, 5)


def test_those_saved_are_set_down_where_he_likes_and_a_season_passes(game):
    game.play(game.solution)
    game.click("go-on")
    name = next(iter(game.voyage.stores.aboard))
    if name not in game.scene.strip.settling.plan:
        game.click(f"aboard:{name}")
    game.click(f"place:{name}")
    before = game.scene.strip.settling.cell_in_hand
    game.press("left", "left", "return")
    assert game.scene.strip.settling.plan[name] == before - 2
    placed = {cell for cell, who in game.sailing.home.prospect.placed.items() if who == name}
    game.click("season")
    assert "A season passes" in game.texts()
    assert [set(event.cells) for event in on_disk(game).history if getattr(event, "species", "") == name] == [placed]
    game.click("skip")
    assert game.voyage.phase in ("chart", "boon") and not game.sailing.lapse


def test_a_species_that_dies_out_is_told_of_when_the_season_ends(compiled):
    run = sailed_to(begun(1, engine=compiled, charter="pack"), "settling", stop=2)
    for _ in home_rules.turns(run.home, 170):  # With nothing to eat, the wolves are near their end.
        pass
    write(run)
    with Driver(size=SMALL, compiled=True) as game:
        game.click("continue")
        for name in list(game.scene.strip.settling.plan):
            game.click(f"aboard:{name}")
        game.click("season")
        assert "died out" not in game.toasts
        game.click("skip")
        assert "The wolves died out this season." in game.toasts


def test_those_that_he_held_back_are_not_ticked_again(game):
    game.play(game.solution)
    game.click("go-on")
    name = next(iter(game.scene.strip.settling.plan))
    game.click(f"aboard:{name}")
    again = Settling(game.voyage, game.sailing.home, game.sailing.held_back)
    assert name in game.voyage.stores.aboard and name not in again.plan


def test_a_species_is_rounded_up_from_the_web_by_keys_and_the_forecast_follows(game):
    game.skip_to("settling", 3)
    herd = next(name for name in game.voyage.counts if game.sailing.home.web.level(name))
    heads = game.voyage.counts[herd] + game.voyage.stores.aboard.get(herd, 0)
    place = game.control(f"web:{herd}").rect
    plan = dict(game.scene.strip.settling.plan)
    for is_rounded_up in (True, False, True):
        game.scene.focus.id = f"web:{herd}"
        game.press("return")
        game.await_forecast()
        assert ("Rounded up" in game.texts()) == is_rounded_up
        assert (herd in game.sailing.home.forecast.outlooks) != is_rounded_up
        assert game.control(f"web:{herd}").rect == place
        assert is_rounded_up or game.scene.strip.settling.plan == plan
    game.click("season")
    kept = on_disk(game).voyage
    assert (kept.stores.aboard[herd], herd in kept.counts) == (heads, False)


def test_holding_the_key_waits_until_that_would_cost_a_life_and_a_held_step_never_repeats(game):
    game.post(pygame.KEYDOWN, key=pygame.K_n, mod=0, scancode=0)
    game.wait(12)
    stopped = game.turn
    assert stopped > 1 and not animals_among(game.snapshot.rescue.lost, game.snapshot.scenario)
    assert not game.scene.lets_repeat(Action.LEFT)
    game.wait(2)
    assert game.turn == stopped
    game.press("n", "n")
    assert animals_among(game.snapshot.rescue.lost, game.snapshot.scenario)


def test_a_throw_that_would_reach_the_boat_is_shown_and_so_is_what_his_ability_does(game):
    while not throw_to_the_boat(game.snapshot):
        assert "To the boat" not in game.texts()
        game.play(game.solution[game.turn :][:1])
    assert "To the boat" in game.texts() and game.scene.looking.foreseen().landings == [game.snapshot.rescue.ferry]
    game.press("t", "t", "f")
    assert game.scene.extras.lesson == game.snapshot.scenario.power.description


def test_the_island_counts_down_to_the_next_boon(game):
    assert "5 more for a boon" in game.texts()
    while not (saved := animals_among(game.snapshot.rescue.saved, game.snapshot.scenario)):
        game.play(game.solution[game.turn :][:1])
    assert f"{5 - saved} more for a boon" in game.texts()


@pytest.mark.parametrize(("stop", "is_told"), [(6, False), (7, True)])
def test_he_is_told_of_the_last_chance_to_set_anyone_down(game, stop, is_told):
    game.skip_to("settling", stop)
    assert any("The last season" in text for text in game.texts()) == is_told


def test_the_end_brings_a_score_a_story_and_a_home_to_walk_in(game):
    game.skip_to("reckoning")
    game.press("return", "return")
    ended = on_disk(game).voyage
    assert ended.is_over and any(f"{ended.score} point" in text for text in game.texts())
    game.click("keep-home")
    assert (game.showing, bool(game.snapshot.player), game.snapshot.mode.brush) == ("World", True, True)


def test_the_end_is_drawn_whole_again_once_a_slow_journal_has_been_read(game):
    game.skip_to("reckoning")
    game.press("return", "return")
    reading = game.scene.strip.journal = Future()
    game.picture()
    game.wait()
    assert game.app._touch_up()
    reading.set_result(journal.Journal.read())
    assert not game.app._touch_up()


def test_the_second_stop_waits_for_the_compiler_so_that_a_seed_has_one_voyage(game):
    game.skip_to("chart", 2)
    game.services.loader.settled.clear()
    game.post_key("return")
    game.wait()
    assert "On the first launch, this takes up to a minute." in game.texts()
    game.services.loader.settled.set()
    game.until(lambda: game.showing == "World")


def test_the_first_tip_names_the_keys(game):
    keyboard, tips = game.services.keyboard, game.sailing.catalogue.tips
    assert game.scene.extras.lesson in tips.values()
    assert [tip for tip in tips.values() if "{" in keyboard.fill(tip)] == []


def test_a_tip_is_given_in_the_first_voyage_and_no_other():
    is_given = []
    for _ in range(2):
        with Driver("voyage", "--seed", "7", size=SMALL) as game:
            game.press("return")
            is_given.append(game.scene.extras.lesson == game.sailing.catalogue.tips["sinking"])
    assert is_given == [True, False]


def test_a_new_voyage_starts_from_the_last_ones_kit_if_that_is_open():
    for kit in ("herbalist", "shepherd"):
        run = begun(1, kit=kit)
        run.history.append(Ended(is_won=True, reason="web"))
        write(run)
    with Driver(size=SMALL) as game:
        game.click("voyage")
        game.until(lambda: game.scene.has_read)
        assert (game.scene.kit, game.scene.tier) == ("shepherd", 1)


def test_a_charter_is_chosen_as_he_sets_out_and_its_wards_are_asked_for():
    run = begun(1)
    run.history.append(Ended(is_won=True, reason="web"))
    write(run)
    with Driver(size=SMALL) as game:
        game.click("voyage")
        game.until(lambda: game.scene.has_read)
        game.click("charter:crown")
        assert game.scene.charter == "pack"  # The last is not open yet.
        assert "with wolves and sheep among them" in " ".join(game.texts())
        game.scene.charter = "of-a-mod-that-has-gone"
        game.click("relaxed")
        assert game.scene.charter == ""
        game.click("charter:delta")
        game.click("set-sail")
        game.await_forecast()
        assert game.voyage.land == "The Delta"
        assert "0 of 9 thrive. You still need geese, boars, frogs and a hunter" in game.texts()
        assert game.control("web:boar").tip == "You cannot win unless the boars thrive."
