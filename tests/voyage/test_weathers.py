"""Weathers twist the islands of a chart, and mods add their own."""

from collections import Counter

import pytest

from game.content.library import Library
from game.content.mod import read_mod
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import rescue_of
from game.sim.engine import PLAIN
from game.voyage import chart, storage
from game.voyage.catalogue import catalogue_of
from game.voyage.equipment import Equipment
from game.voyage.journal import Entry, Journal
from game.voyage.sinking.casting import rules_of, sighting, weathers_for
from game.voyage.sinking.making import make
from tests.voyage.runs import BASE, begun, savanna, write
from tests.worlds import begin, play_out, write_files

BARE = Equipment("draught", 0)
SLEET = 'name = "Sleet"\nturns = 9\nfeatures = [{ put = ["penguin"], count = 2 }]\nspecies.human.throws = 1'


def modded(folder, files):
    return catalogue_of(Library([read_mod(write_files(folder, files))]))


@pytest.mark.parametrize("weather", BASE.weathers)
def test_each_weather_leaves_a_fair_island_with_the_animals_that_the_chart_said(weather, compiled):
    task = BASE.task("fold", weather)
    made = make(task, 5, 7, BARE, BASE, compiled, with_best=False)
    end, start = play_out(made.scenario, made.solution), rescue_of(begin(made.scenario))
    assert (outcome_of(end.world), end.human.hearts) == ("won", 2)
    promised, there = sighting(task, 5, 7, BASE), Counter(start.ashore) + Counter(start.coming)
    assert {name: there[name] for name in promised.cast} == promised.cast


@pytest.mark.parametrize("weather", BASE.weathers)
def test_no_weather_sets_an_animal_to_fight_the_player_to_the_death(weather):
    for species in rules_of(BASE.task("fold", weather), BASE).species:
        if "human" in (*species.hunts, *species.diet):
            assert any(one.when == "attack" and "human" in (one.whom or ()) for one in species.on), species.id


def test_a_weather_brings_a_species_that_the_island_lacks():
    for seed in range(20):
        fair, wrecked = (sighting(BASE.task("ledges", weather), 0, seed, BASE).cast for weather in ("", "wreck"))
        assert len(wrecked) == len(fair) + 2


def test_each_stop_has_one_fair_island_and_each_weather_suits_its_own():
    charts = [begun(seed).voyage.chart for seed in range(8)]
    for stop, ports in ((stop, ports) for one in charts for stop, ports in enumerate(one[:-1], 1)):
        assert [port.weather for port in ports].count("") == 1
        for port in (port for port in ports if port.weather):
            assert BASE.weathers[port.weather] in weathers_for(BASE.tasks[port.task], port.cast, stop, BASE)
    assert {port.weather for one in charts for ports in one for port in ports} == {"", *BASE.weathers}
    assert not any(one[-1][0].weather for one in charts)


def test_a_mods_weather_changes_the_cast_and_the_turns_and_overrules_a_boon(tmp_path, compiled):
    catalogue = modded(tmp_path, {"weathers/sleet.toml": SLEET})
    gear = BARE._replace(boons={"eagles-arc": BASE.boons["eagles-arc"]})
    island = make(catalogue.task("warren", "sleet"), 0, 7, gear, catalogue, compiled, with_best=False).scenario
    rescue = rescue_of(begin(island))
    assert (rescue.turns_left, rescue.ashore["penguin"], sum(rescue.coming.values())) == (9, 2, 2)
    assert (island.player.throws, island.player.lobs) == (1, True)


def test_a_weather_leaves_a_task_its_seasons(tmp_path):
    seasons = 'seasons = [{ name = "Calm", turns = 9 }, { name = "Wild", turns = 9, species.hare.strength = 4 }]'
    catalogue = modded(tmp_path, {"tasks/warren.toml": seasons})
    _, wild = rules_of(catalogue.task("warren", "fog"), catalogue).seasons
    assert (wild.name, wild.tint, wild.species[0].id) == ("Wild", BASE.weathers["fog"].tint, "hare")


def test_a_voyage_outlasts_the_mod_of_its_weather(tmp_path):
    catalogue = modded(tmp_path, {"weathers/sleet.toml": SLEET, "voyage.toml": 'replaces = ["weathers"]'})
    run, later = begun(3, catalogue), begun(3, catalogue)
    row = next(row for row, port in enumerate(run.voyage.chart[0]) if port.weather == "sleet")
    run.land(row, catalogue, [], with_best=False)
    assert storage.read(write(run), PLAIN).islands[0].world.scenario.player.throws == 1
    later.land(row, BASE, notices := [], with_best=False)
    assert (later.islands[0].world.scenario.player.throws, notices) == (3, [])


def test_a_weather_that_leaves_no_island_gives_way_to_fair_weather(tmp_path):
    crowd = 'features = [{ put = ["penguin"], count = 60 }]'
    catalogue = modded(tmp_path, {"weathers/crowd.toml": crowd, "voyage.toml": 'replaces = ["weathers"]'})
    run = begun(3, catalogue)
    row, port = next((row, port) for row, port in enumerate(run.voyage.chart[0]) if port.weather)
    run.land(row, catalogue, notices := [], with_best=False)
    assert (run.voyage.visits[0].task, run.voyage.visits[0].weather) == (port.task, "")
    fair = sighting(BASE.task(port.task), port.level, port.seed, BASE).cast
    assert "Crowd" in notices[0] and run.voyage.visits[0].cast == fair != port.cast


def test_a_voyage_of_its_own_has_none_of_the_base_games_weathers():
    assert savanna().weathers == {}


def test_the_journal_knows_the_weathers_that_were_landed_in():
    run = begun(3)
    row = next(row for row in chart.open_rows(run.voyage) if run.voyage.chart[0][row].weather)
    run.land(row, BASE, [], with_best=False)
    has_met = Journal([Entry(write(run), run.voyage)], []).has_met(BASE)
    assert [name for name in has_met if has_met[name]] == [run.voyage.chart[0][row].weather]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('needs = ["shep"]', 'needs: unknown species "shep"'),
        ('features = [{ put = ["wolff"] }]', "features[1].put"),
        ('features = [{ near = "shep" }]', 'features[1].near: unknown species "shep"'),
        ('features = [{ on = ["watr"] }]', 'features[1]: unknown ground "watr"'),
        ("species.hair.throws = 2", '"hair"'),
        ("turns = 2", "turns"),
        ('features = [{ put = ["log"], count = 60 }]', "no island"),
    ],
)
def test_mod_check_names_the_file_and_the_slip(run, tmp_path, text, told):
    status, _, errors = run("mod", "check", write_files(tmp_path, {"weathers/sleet.toml": text}))
    assert status == 2 and "weathers/sleet.toml" in errors and told in errors


def test_a_weather_is_tried_with_a_task(run):
    assert "--weather needs a --task" in run("voyage", "--weather", "fog")[2]
    assert "has a tide" in run("voyage", "--task", "cull", "--weather", "fog")[2]
    assert '"fog"' in run("voyage", "--task", "fold", "--weather", "fogg")[2]
