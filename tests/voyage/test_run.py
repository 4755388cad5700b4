"""The chart, boons, tiers, the storm and the end of a run."""

import json
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.content.voyage_files import STOPS
from game.play.home_words import stake
from game.play.story import story_of
from game.play.voyage_words import Names, tidings
from game.sim import commands
from game.sim.asking.player import outcome_of, player_of
from game.sim.asking.rescue import animals_among, rescue_of
from game.voyage import chart, landing
from game.voyage.boons import boons_for
from game.voyage.events import Ended, Failing, Visit
from game.voyage.journal import Entry, Journal
from game.voyage.verdict import is_enough, stars
from game.voyage.web import Web
from tests.voyage.runs import BASE, begun, sailed_to, savanna
from tools.driver import Driver, take_a_step


def web_of(run):
    return Web(run.home.world.scenario)


@pytest.mark.parametrize("seed", range(4))
def test_the_chart_is_whole_from_the_start_and_every_island_offers_a_choice(seed):
    voyage = begun(seed).voyage
    assert voyage.chart == begun(seed).voyage.chart != begun(seed + 1).voyage.chart
    assert len(list(chart.routes(voyage))) == 2**STOPS and voyage.has_storm
    for stop, ports in enumerate(voyage.chart[:STOPS]):
        assert len({port.task for port in ports}) == len(ports)
        assert {route[stop] for route in chart.routes(voyage)} == set(range(len(ports)))


def test_a_chart_has_islands_of_penguins_only_for_a_home_that_has_ice():
    def regions(charter):
        ports = [port for ports in begun(1, charter=charter).voyage.chart for port in ports]
        return {BASE.tasks[port.task].terms.region for port in ports}

    assert "floes" in regions("glacier") and "floes" not in regions("delta")


def test_a_mod_that_replaces_the_tasks_has_no_storm_and_keeps_its_home():
    run = begun(1, savanna())
    assert (run.voyage.has_storm, run.home.world.scenario.id, landing.tools_of(run.voyage)) == (
        False,
        "savanna-home",
        [],
    )


def test_five_animals_earn_a_boon_of_a_species_that_he_has_and_the_next_takes_eight(compiled):
    run = sailed_to(begun(3, BASE, compiled), "boon")
    voyage, web = run.voyage, web_of(run)
    animals = sum(count for name, count in voyage.saved.items() if web.species[name].is_animal)
    assert (voyage.credit, voyage.price_of_a_boon) == (animals - 5, 8)
    assert {boon.get("from", "grass") for boon in voyage.boons_offered.values()} <= {
        *voyage.counts,
        *voyage.stores.aboard,
    }


@pytest.mark.parametrize("seed", range(4))
def test_an_offer_of_boons_has_three_species_and_none_that_was_passed_over(seed):
    there = dict.fromkeys(["hare", "sheep", "frog", "goose", "fox", "wolf"], 4)
    voyage = replace(begun(seed).voyage, counts=there, boons_seen=frozenset({"bellwether", "in-file"}))
    offer = boons_for(voyage, BASE)
    assert len({boon["from"] for boon in offer.values()}) == 3 and voyage.boons_seen.isdisjoint(offer)


def test_the_tool_is_the_kits_or_one_from_home(compiled):
    run = begun(3, BASE, compiled)
    assert landing.tools_of(run.voyage) == [*run.voyage.stores.hold, "grass"]
    run.choose_tool("grass")
    assert sailed_to(run, "island").islands[0].world.scenario.hold == ("grass",)


def test_on_the_second_tier_nobody_waits_aboard(compiled):
    run = sailed_to(begun(3, BASE, compiled, tier=2), "settling")
    assert run.voyage.stores.aboard
    run.settle({}, BASE)
    assert run.voyage.stores.aboard == {}


def test_on_the_third_tier_hearts_must_last_the_run(compiled):
    run = begun(3, BASE, compiled, tier=3)
    run.voyage = replace(run.voyage, stores=replace(run.voyage.stores, hearts=3))
    assert player_of(sailed_to(run, "island").islands[0].world).hearts == 3
    assert sailed_to(run, "settling").voyage.stores.hearts == 3


def test_he_keeps_his_abilitys_uses_when_his_hearts_run_out(compiled):
    run = sailed_to(begun(3, BASE, compiled, tier=2), "island")
    island, charges = run.islands[-1], run.voyage.stores.charges
    while not outcome_of(island.world):
        island.do(commands.WAITING)
    run.leave()
    assert (run.voyage.visits[0].result.ending, run.voyage.stores.charges) == ("died", charges)


def test_a_win_needs_enough_species_and_a_hunter_among_them():
    run = begun(1)
    grazers = ["grass", "sheep", "hare", "goose", "frog", "boar", "reed", "penguin"][: run.voyage.tier.thriving]
    verdicts = [
        is_enough(run.voyage, web_of(run), names) for names in (grazers, [*grazers[1:], "fox"], ["fox", "hare"])
    ]
    assert verdicts == [False, True, False]


def test_when_no_route_can_win_the_game_says_so_and_offers_the_ending(compiled):
    with Driver("voyage", "--seed", "3", compiled=True) as game:
        run = game.sailing.run
        assert chart.can_still_win(run.voyage, web_of(run))
        run.voyage = game.sailing.voyage = replace(run.voyage, tier=replace(run.voyage.tier, thriving=30))
        game.wait(0.2)
        game.click("end-now")
        game.press("return")
        assert "No route was left" in " ".join(game.texts())


def test_the_storm_is_played_by_those_settled_and_the_story_tells_of_it(compiled):
    run = sailed_to(begun(3, BASE, compiled), "island", stop=STOPS + 1)
    before, scenario = run.voyage.counts, run.islands[-1].world.scenario
    take_a_step(run, BASE)
    result, took = run.voyage.visits[-1].result, run.voyage.storm_took
    assert {name for name in result.lost if scenario.of(scenario.kind_named(name)).is_animal} <= set(before)
    assert run.voyage.counts == Counter(before) - Counter(took) + Counter(run.voyage.made_good)
    run.reckon()
    story = " ".join(story_of(run.voyage, run.voyage.end, web_of(run), Names(BASE.library)))
    assert f"The storm took {sum(took.values())}" in story and "In the end" in story


def test_those_kept_aboard_make_good_what_the_storm_takes_of_their_kind_and_leaving_early_spares_nobody(compiled):
    run = sailed_to(begun(3, BASE, compiled), "island", stop=STOPS + 1)
    before, rescue = run.voyage.counts, rescue_of(run.islands[-1].world)
    few, many = [name for name in rescue.unsaved if name in before and web_of(run).level(name)][:2]
    run.voyage = replace(run.voyage, stores=replace(run.voyage.stores, aboard={few: 1, many: 500}))
    run.leave()
    voyage, took = run.voyage, run.voyage.storm_took
    assert rescue.coming and Counter(voyage.visits[-1].result.lost) >= Counter(rescue.coming)
    assert (voyage.counts[few], voyage.counts[many]) == (before[few] - took[few] + 1, before[many])
    assert voyage.stores.aboard == {many: 500 - took[many]}


def test_a_bots_line_has_home_and_who_was_saved_and_waiting_does_not_win(run, compiled):
    told = json.loads(run("voyage", "--bot", "waiting", "--seed", 5, "--route", "lot", "--json")[1])
    assert list(told) == ["seed", "won", "score", "boons", "home", "islands"]
    assert (told["won"], len(told["islands"])) == (False, STOPS + 1)
    assert all(0 not in one["saved"].values() and one["animals"] >= len(one["saved"]) - 1 for one in told["islands"])


def test_a_task_can_be_tried_by_itself(run, compiled):
    task = next(name for name, task in BASE.tasks.items() if task.terms.region)
    with Driver("voyage", "--task", task, "--seed", "2") as game:
        assert (game.showing, bool(game.snapshot.scenario.flood), game.sailing) == ("World", True, None)
    assert "did you mean" in run("voyage", "--task", task + "x")[2]


def test_the_story_of_a_loss_says_why_each_failed():
    run = begun(5)
    failing = {
        "sheep": Failing("starved", "grass", "hare"),
        "antelope": Failing("starved", "grass", "hare"),
        "fox": Failing("", "", ""),
    }
    end = Ended(is_won=False, reason="web", thriving=("hare",), failing=failing, counts={"hare": 9})
    voyage = replace(run.voyage, stores=replace(run.voyage.stores, aboard={"wolf": 1}))
    assert story_of(voyage, end, web_of(run), Names(BASE.library, run.home.world.scenario))[:4] == [
        "In the end, 1 of the 8 that you needed were thriving, and no hunter.",
        "Still aboard, with no mate: 1 wolf.",
        "The foxes had yet to breed.",
        "The hares left the antelopes and sheep short of grass.",
    ]


def test_the_story_names_who_lost_the_largest_share_and_tells_of_each_failure_once():
    run = begun(5)
    visit = Visit(row=0, task="storm", name="The great storm")
    end = Ended(is_won=False, reason="web", failing={"boar": Failing("alone", "", "")}, points={"boar": 0, "fox": 0})
    storm = {"before_the_storm": {"hare": 33, "boar": 13, "fox": 1}}
    storm["storm_took"] = {"hare": 15, "boar": 11, "fox": 1}
    voyage = replace(run.voyage, visits=(visit,) * (STOPS + 1), **storm)
    story = " ".join(story_of(voyage, end, web_of(run), Names(BASE.library, run.home.world.scenario)))
    assert "The storm took 27, and the boars suffered most." in story
    assert story.count("The boars were too few.") == 1 and "The foxes did not last." in story
    swept = replace(voyage, storm_took={"hare": 15, "boar": 13})
    assert "The storm took 28, and left none of the boars." in story_of(swept, end, web_of(run), Names(BASE.library))
    made_good = replace(voyage, made_good=voyage.storm_took)
    assert "made up for them all" in " ".join(story_of(made_good, end, web_of(run), Names(BASE.library)))


def test_the_story_explains_one_that_counts_though_it_is_gone():
    run = begun(5)
    end = Ended(is_won=True, reason="web", thriving=("fox", "hare"), counts={"hare": 9}, points={"fox": 0, "hare": 2})
    story = story_of(run.voyage, end, web_of(run), Names(BASE.library, run.home.world.scenario))
    assert story[1] == "The foxes outlasted the storm and count, though they died later."


@pytest.mark.parametrize(
    ("saved", "aboard", "remark"),
    [
        (3, 0, ("None lost", "good")),
        (2, 3, ("Reserve covers", "good")),
        (2, 0, ("Keeps 6 of 8", "text")),
        (1, 0, ("Keeps 3 of 8", "warning")),
        (0, 0, ("Keeps 1 of 8", "danger")),
    ],
)
def test_the_storm_says_what_home_would_keep(saved, aboard, remark):
    voyage = begun(5).voyage
    voyage = replace(voyage, counts={"fox": 8}, stores=replace(voyage.stores, aboard={"fox": aboard}))
    rescue = SimpleNamespace(saved={"fox": saved}, unsaved={"fox": 3 - saved})
    assert stake("fox", voyage, rescue) == remark


@pytest.mark.parametrize(
    ("alive", "is_won", "saved", "earned"),
    [(8, True, 49, "web"), (10, True, 50, "web rich saved"), (11, False, 50, "saved"), (7, False, 0, "")],
)
def test_stars_are_for_a_win_a_rich_web_and_many_saved(alive, is_won, saved, earned):
    voyage = replace(begun(5).voyage, animals_saved=saved)
    assert [star.kind for star in stars(voyage, alive, is_won) if star.is_earned] == earned.split()


def test_the_animals_saved_are_those_of_the_six_islands(compiled):
    run = sailed_to(begun(3, BASE, compiled), "reckoning")
    assert run.voyage.animals_saved == animals_among(run.voyage.saved, run.home.world.scenario) > 0


def test_the_usual_tool_does_not_change_with_who_lives_at_home():
    voyage = begun(5).voyage
    bare = replace(voyage, stores=replace(voyage.stores, hold=()), counts={"dandelion": 9, "grass": 5})
    assert landing.tool_of(bare) == "grass"


def test_the_second_loss_opens_a_kit_and_no_tier():
    lost = replace(begun(5).voyage, phase="lost")
    first, second = (Entry(Path(), replace(lost, began_at=at)) for at in (1, 2))
    journal = Journal([second, first], [])
    assert (tidings(first, journal, BASE), journal.open_tiers(BASE)) == (["This voyage opens 2 charters."], 1)
    assert tidings(second, journal, BASE) == ["This voyage opens 1 charter and the Shepherd kit."]


def test_the_journal_collects_the_species_that_have_thrived():
    voyage = begun(5).voyage

    def ended(at, *thriving):
        return Entry(Path(), replace(voyage, began_at=at, end=Ended(is_won=False, reason="web", thriving=thriving)))

    entries = [ended(3, "hare"), ended(2, "grass", "hare", "fox"), ended(1, "grass")]
    journal = Journal(entries, [])
    assert {name for name, has in journal.has_thrived(BASE).items() if has} == {"grass", "hare", "fox"}
    assert "orca" not in journal.has_thrived(BASE)  # No chart has one to save.
    told = f"2 species thrive for the first time, making 3 of {len(journal.has_thrived(BASE))}."
    assert [tidings(entry, journal, BASE) for entry in entries[:2]] == [[], [told]]
