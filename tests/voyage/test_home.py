"""Home: setting down, its ecology, the forecast and what is said of it."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from game.content.library import Library
from game.content.mod import read_mod
from game.play.home_words import Forecaster, meaning
from game.play.voyage_words import Names
from game.sim.engine import PLAIN
from game.sim.start import begun as begun_world
from game.voyage import home, storm
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Result, Visit
from game.voyage.forecast import Forecast, Outlook, forecast, has_come_through, outlasting
from game.voyage.verdict import thriving
from game.voyage.web import Web, head_counts
from tests.voyage.runs import BASE, begun
from tests.worlds import write_files

SEED_OF = {home.land_for(seed, BASE).id: seed for seed in reversed(range(24))}


def carrying(run, **aboard):
    run.voyage = replace(run.voyage, stores=replace(run.voyage.stores, aboard=aboard))
    return run


def settled(land, engine, *seasons):
    run = begun(SEED_OF[f"home-{land}"], BASE, engine)
    for names in seasons:
        carrying(run, **dict.fromkeys(names.split(), 2)).settle(dict.fromkeys(names.split()), BASE)
    return run


def said_of(name, run):
    world = run.home.world
    forecaster = Forecaster(
        forecast(world), run.voyage, world, Web(world.scenario), Names(BASE.library, world.scenario)
    )
    return " ".join(remark.text for remark in forecaster.about(name))


def test_every_land_comes_up_and_starts_with_only_grass():
    assert len(SEED_OF) == len(BASE.lands) >= 4
    for seed in SEED_OF.values():
        assert list(begun(seed).voyage.counts) == ["grass"]


def test_a_pair_founds_a_family_one_more_adds_a_founder_and_the_rest_wait(compiled):
    run = carrying(begun(SEED_OF["home-dry"], BASE, compiled), sheep=3, hare=1, wolf=2, boar=2, penguin=2)
    plan = home.usual_plan(run.voyage, run.home.world)
    assert list(plan) == ["sheep", "wolf"]  # The hare has no mate, the boars no food, and the penguins no ice.
    assert head_counts(home.as_planned(run.voyage, run.home.world, plan)[0])["sheep"] == 5
    run.settle({"sheep": None}, BASE)
    assert run.voyage.stores.aboard == {"hare": 1, "wolf": 2, "boar": 2, "penguin": 2}


def test_a_species_that_is_rounded_up_waits_aboard_young_and_all_and_must_breed_again(compiled):
    run = settled("dry", compiled, "sheep hare")
    sheep = run.voyage.counts["sheep"]
    assert "sheep" in run.voyage.bred and not home.can_round_up(run.voyage, run.home.world, "grass")
    run.settle({"sheep": home.ABOARD}, BASE)
    voyage, world = run.voyage, run.home.world
    assert (voyage.stores.aboard, set(voyage.counts), "sheep" in voyage.bred) == (
        {"sheep": sheep},
        {"grass", "hare"},
        False,
    )
    assert {world.scenario.of(world.kind[cell]).id for cell in voyage.rescued} == {"hare"}
    assert (home.usual_plan(voyage, world), home.founders(voyage, world, "sheep")) == ({}, sheep)
    run.settle({"sheep": None}, BASE)
    assert "sheep" in run.voyage.counts and not run.voyage.stores.aboard


def test_those_rescued_can_be_found_there_and_have_young(compiled):
    run = settled("dry", compiled, "sheep")
    world = run.home.world
    assert [world.scenario.of(world.kind[cell]).id for cell in run.voyage.rescued] == ["sheep"] * 4
    assert set(world.body["born"][list(run.voyage.rescued)]) == {0}
    assert run.voyage.counts["sheep"] > 4 and "sheep" in thriving(run.voyage, Web(world.scenario), forecast(world))


def test_a_rival_is_not_blamed_for_food_that_is_plentiful_but_out_of_reach(compiled):
    run = carrying(begun(SEED_OF["home-wooded"], BASE, compiled), dandelion=1, hedgehog=1, tortoise=2)
    world = run.home.world
    west, east = world.grid.cell(0, 9), world.grid.cell(30, 9)
    planned, _ = home.as_planned(run.voyage, world, {"dandelion": west, "hedgehog": west, "tortoise": east})
    assert forecast(planned).outlooks["tortoise"][1:4] == ("starved", "dandelion", "")


def test_nobody_is_set_down_on_the_cuttings_that_came_with_them(compiled):
    run = carrying(settled("icy", compiled, ""), dandelion=1, tortoise=3)
    planned, _ = home.as_planned(run.voyage, run.home.world, {"dandelion": None, "tortoise": None})
    assert head_counts(planned)["dandelion"] == home.founders(run.voyage, run.home.world, "dandelion")


@pytest.mark.parametrize("plant", ["dandelion", "bilberry", "reed", "belladonna"])
def test_a_cutting_spreads_in_its_first_season(plant, compiled):
    assert plant in settled("wooded", compiled, plant).voyage.bred


def test_luck_in_the_epilogue_makes_a_species_thrive_and_never_stops_one(compiled, monkeypatch):
    run = settled("dry", compiled, "dandelion", "wolf")
    run.voyage = replace(run.voyage, bred=("dandelion", "wolf"))
    mistaken = Forecast({"dandelion": Outlook(0.5, "dwindled"), "wolf": Outlook(1), "grass": Outlook(0.5, "dwindled")})
    monkeypatch.setattr("game.voyage.run.forecast", lambda _: mistaken)
    run.reckon()
    assert "wolf" not in run.voyage.end.counts and "grass" in run.voyage.end.counts
    assert set(run.voyage.end.thriving) == {"dandelion", "wolf"}  # The grass had no room to spread.


def test_all_that_thrive_outlive_the_epilogue_even_where_the_true_dice_would_have_one_die(compiled):
    def runs():
        for seasons in permutations(["sheep hare", "goose fox", "antelope wolf"]):
            yield settled("dry", compiled, *seasons)

    def sure_of(run):
        return thriving(run.voyage, Web(run.home.world.scenario), forecast(run.home.world))

    run = next(run for run in runs() if outlasting(run.home.world, sure_of(run)) != sure_of(run))
    sure = sure_of(run)
    run.reckon()
    assert all(has_come_through(run.home, name) for name in sure)


@pytest.mark.parametrize(("must_feed", "plants"), [(False, {"grass", "bilberry"}), (True, {"grass"})])
def test_on_a_higher_tier_a_plant_thrives_only_if_it_feeds_someone(must_feed, plants, compiled):
    run = settled("wooded", compiled, "bilberry sheep")
    run.voyage = replace(run.voyage, tier=replace(run.voyage.tier, plants_must_feed=must_feed))
    assert ("counts only if" in said_of("bilberry", run)) == must_feed
    run.reckon()
    assert set(run.voyage.end.thriving) == {"sheep", *plants}
    assert [failing.trouble for failing in run.voyage.end.failing.values()] == ["uneaten"] * must_feed


def test_young_that_are_born_in_the_epilogue_count(compiled):
    run = settled("dry", compiled, "sheep")
    run.voyage = replace(run.voyage, bred=frozenset())
    run.reckon()
    assert "sheep" in run.voyage.end.thriving


def test_one_that_is_forecast_to_last_does_not_thrive_until_it_has_bred(compiled):
    run = carrying(settled("dry", compiled, ""), sheep=2)
    ahead = forecast(home.as_planned(run.voyage, run.home.world, {"sheep": None})[0])
    assert (sorted(ahead.lasting), thriving(run.voyage, Web(run.home.world.scenario), ahead)) == (
        ["grass", "sheep"],
        ["grass"],
    )


@pytest.mark.parametrize("name", [name for name, foods in Web(home.land_for(0, BASE)).foods.items() if foods])
def test_nobody_lives_on_nothing(name, compiled):
    land = replace(home.land_for(SEED_OF["home-wooded"], BASE), population={name: 6})
    land = replace(land, seasons=(), species=tuple(replace(one, sprout_chance=0) for one in land.species))
    assert forecast(begun_world(land, 1, compiled), 4).outlooks[name].verdict == "fail"


def test_the_forecast_names_a_cause_and_leaves_home_as_it_was(compiled):
    run = settled("icy", compiled, "sheep", "hare", "goose")
    before = run.home.world.hash()
    told = said_of("sheep", run)
    assert "The hares" in told and "grass" in told and "fox" not in told
    assert run.home.world.hash() == before
    assert "Nothing here is food" in said_of("wolf", settled("dry", compiled, "wolf"))


def test_both_engines_foresee_the_same_and_the_plain_one_says_that_it_is_rough(compiled, monkeypatch):
    monkeypatch.setattr("game.voyage.forecast.EPILOGUE_TURNS", 12)
    world = settled("dry", compiled, "wolf", "").home.world
    fast = forecast(world, 2)
    world.engine = PLAIN
    assert forecast(world, 2) == fast._replace(is_rough=True)


@pytest.mark.parametrize(
    ("name", "aboard", "words"),
    [
        ("hare", {"hare": 1}, "Needs a mate"),
        ("hare", {"hare": 2}, "A pair!"),
        ("fox", {"fox": 2}, "No prey at Home"),
        ("fox", {"fox": 2, "hare": 2}, "A pair!"),
        ("penguin", {"penguin": 2}, "No place at Home"),
    ],
)
def test_what_those_aboard_would_mean_at_home(name, aboard, words):
    run = begun(SEED_OF["home-dry"])
    assert meaning(name, aboard, run.voyage, run.home.world, Web(run.home.world.scenario)).text == words


def test_no_one_animal_of_the_storm_stands_for_more_than_half_of_a_ward():
    voyage = replace(begun(1, charter="delta").voyage, counts={"frog": 42, "hare": 9})
    assert (storm.toll(voyage, {}, {"frog": 1, "hare": 1})) == {"frog": 21, "hare": 9}


def test_a_ward_that_was_rounded_up_is_set_down_again_in_the_last_season():
    run = begun(1, charter="warren")
    stores = replace(run.voyage.stores, aboard={"hare": 6, "sheep": 4})
    voyage = replace(run.voyage, stores=stores, rounded_up=frozenset(stores.aboard), counts={})
    done = Visit(row=0, task="", name="", result=Result(ending="done", turns=1, hash=""))
    land = home.without(run.home.world, {"hare": 99})
    assert home.usual_plan(voyage, land) == {}
    assert home.usual_plan(replace(voyage, visits=(done,) * 6), land) == {"hare": None}


def test_the_storm_takes_by_the_share_of_the_shore_that_was_lost(compiled):
    counts, saved, lost = {"sheep": 16, "wolf": 9, "hare": 20}, {"sheep": 1, "hare": 3}, {"sheep": 1, "wolf": 2}
    assert storm.toll(replace(begun(1).voyage, counts=counts), saved, lost) == {"sheep": 7, "wolf": 8}
    assert storm.toll(replace(begun(1, charter="pack").voyage, counts=counts), saved, lost) == {"sheep": 8, "wolf": 9}
    game = settled("dry", compiled, "sheep").home
    before = head_counts(game.world)
    game.edit(home.taking_away(game.world, {"sheep": 3}))
    assert head_counts(game.world) == before | {"sheep": before["sheep"] - 3}


def test_a_mods_settler_lives_on_every_land_and_bears_its_own_kind(tmp_path):
    files = {"voyage.toml": "settlers.goat = { count = 4, points = 3 }", "species/goat.toml": 'like = "sheep"'}
    land = home.land_for(1, catalogue_of(Library([read_mod(write_files(tmp_path, files))])))
    goat = land.of(land.kind_named("goat"))
    assert (goat.young, "grass" in goat.diet) == ("", True)


@pytest.mark.parametrize("food", ["bilberry", "dandelion"])
def test_the_food_that_is_asked_for_is_one_that_the_island_has(food):
    run = begun(SEED_OF["home-wooded"])
    world = run.home.world
    assert meaning("hedgehog", {}, run.voyage, world, Web(world.scenario), [food]).text == f"Needs {food}"


@pytest.mark.parametrize(("wolves", "headline"), [(0.5, "fox"), (1, "goose")])
def test_the_last_hunter_in_trouble_is_the_headline(wolves, headline):
    run = begun(SEED_OF["home-dry"])
    world, ahead = run.home.world, Forecast({"goose": Outlook(0), "fox": Outlook(0.5), "wolf": Outlook(wolves)})
    assert Forecaster(ahead, run.voyage, world, Web(world.scenario), Names(BASE.library)).most_pressing == headline


def test_one_left_alone_does_not_last_however_long_it_lives(compiled):
    run = carrying(settled("dry", compiled, ""), antelope=1)
    run.settle({"antelope": None}, BASE)
    run.voyage = replace(run.voyage, bred=frozenset({"antelope"}))
    assert "it has no mate" in said_of("antelope", run)
    run.reckon()
    assert "antelope" not in run.voyage.end.thriving


def test_the_forecast_gives_the_odds_and_puts_a_lone_animal_last():
    run = begun(SEED_OF["home-dry"])
    voyage, world = replace(run.voyage, bred=frozenset({"grass", "hare"})), run.home.world

    def forecaster(**outlooks):
        return Forecaster(Forecast(outlooks), voyage, world, Web(world.scenario), Names(BASE.library, world.scenario))

    hopeful = forecaster(grass=Outlook(1), hare=Outlook(0.75))
    assert hopeful.in_general()[1].text == "Least sure: the hares, at 75%."
    assert [hopeful.about(name)[0].text for name in ("hare", "grass")] == [
        "The hares will last. Chance of lasting: 75%.",
        "The grass will last.",
    ]
    assert forecaster(fox=Outlook(0, "alone"), grass=Outlook(0.2, "eaten", culprit="hare")).most_pressing == "grass"


@pytest.mark.parametrize("land", SEED_OF)
def test_prey_gives_up_the_best_pasture_to_keep_away_from_hunters(land):
    game = begun(SEED_OF[land]).home
    (favourite,) = home.setting_down(game.world, "sheep", 1)
    game.edit(wolves := home.setting_down(game.world, "wolf", 2, near=favourite.cell))
    (sheep,) = home.setting_down(game.world, "sheep", 1)
    nearest = min(game.world.grid.distance(sheep.cell, wolf.cell) for wolf in wolves)
    assert nearest >= 4
