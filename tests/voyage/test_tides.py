"""Islands with a tide, as released mods have them."""

import json
import re

import pytest
from msgspec.structs import replace

from game.content.library import Library
from game.content.mod import read_mod
from game.errors import InputError
from game.sim.asking.player import is_bonus_lost, outcome_of
from game.sim.engine import PLAIN
from game.voyage import tides
from game.voyage.catalogue import catalogue_of
from game.voyage.equipment import Equipment
from game.voyage.events import Port
from tests.released import FOLDER
from tests.voyage.runs import BASE, begun, make, moves_of, sailed_to, savanna
from tests.worlds import ROOT, begin, library, play_out, write_files

BOAT_IN_THE_WEST = {
    "voyage.toml": 'replaces = ["tasks"]',
    "tasks/fetch.toml": 'like = "voyage-rules"\nshortest = 1\n'
    'features = [{ put = ["sheep"], x = [4, 6] }, { put = ["tortoise"], x = [4, 6] }]\n'
    '[goal]\nkind = "deliver"\nspecies = ["sheep"]\nbonus = { kind = "deliver", species = ["tortoise"] }',
}


def landed(seed=2, **terms):
    return sailed_to(begun(seed, savanna(), **terms), "island", savanna())


def island_of(task, gear, catalogue, engine, seed=1):
    port, voyage = Port(task=task, name=task, level=1, seed=seed, ground="", cast={}), begun(1, catalogue).voyage
    return tides.make(voyage, port, 9, gear, catalogue, engine, [])


def test_the_code_names_no_task_boon_kit_or_species():
    ids = {*BASE.tasks, *BASE.boons, *BASE.kits, *(one.id for one in library().all_species)}
    names = "|".join(ids - {"boat", "storm"})  # which are also a mark in a task's features, and a tip's moment
    files = [path for folder in ("voyage", "play") for path in ROOT.glob(f"game/{folder}/**/*.py")]
    assert [path.name for path in files if re.search(f'"({names})"', path.read_text())] == []


def test_a_task_done_pays_in_settlers_and_brings_a_choice_of_three_boons(monkeypatch):
    monkeypatch.setattr("game.voyage.home.SEASON_TURNS", 1)
    run = landed()
    reward = run.voyage.visits[0].reward
    assert sailed_to(run, "settling", savanna()).voyage.stores.aboard == reward != {}
    assert len(sailed_to(run, "boon", savanna()).voyage.boons_offered) == 3


def test_with_no_storm_arriving_wins_and_three_tasks_undone_or_the_tide_lose(compiled):
    run = sailed_to(begun(2, savanna(), compiled), "settling", savanna())
    run.use(PLAIN)  # so that the islands come from the pool
    for _ in range(3):
        make(sailed_to(run, "island", savanna()), "sail").leave()
    assert (run.voyage.phase, run.voyage.end.reason, run.voyage.score) == ("lost", "wrecked", 0)
    run = landed()
    while not outcome_of(run.islands[-1].world):
        make(run, "wait")
    run.leave()
    assert run.voyage.phase == "lost"


def test_the_hold_and_the_charges_belong_to_the_run_and_a_rewind_is_a_seek():
    run = make(landed(), "ability unload:desert-rose wait")
    before = run.voyage.stores.rewinds
    run.rewind()
    assert (moves_of(run), run.voyage.stores.rewinds) == (["ability", "unload:desert-rose"], before - 1)
    assert not run.islands[-1].timeline.branches
    run.voyage = replace(run.voyage, stores=replace(run.voyage.stores, rewinds=0))
    with pytest.raises(InputError, match="no rewinds"):
        run.rewind()
    make(run, "sail").leave()
    assert (run.voyage.stores.hold, run.voyage.stores.charges) == (("desert-rose",), 1)


def test_what_he_brought_does_not_count_as_saved(tmp_path, compiled):
    catalogue = catalogue_of(Library([read_mod(write_files(tmp_path, BOAT_IN_THE_WEST))]))
    scenario, _ = island_of("fetch", Equipment("speed", 1, ("tortoise", "sheep", "belladonna")), catalogue, compiled)
    assert scenario.hold == ("belladonna",)


def test_an_island_is_proved_as_he_is_equipped(tmp_path, compiled):
    files = BOAT_IN_THE_WEST | {"boons/butterfingers.toml": "[species.human]\ncarries = 0"}
    catalogue = catalogue_of(Library([read_mod(write_files(tmp_path, files))]))
    for name, is_kept in (("pipe", True), ("butterfingers", False)):
        gear = Equipment("potion", 0, boons={name: catalogue.library.resolver.boons[name]})
        scenario, moves = island_of("fetch", gear, catalogue, compiled)
        assert (bool(scenario.boons), outcome_of(play_out(scenario, moves, scenario.seed).world)) == (is_kept, "won")


def test_a_bonus_is_lost_once_too_few_are_left_to_deliver():
    goal = {"kind": "survive", "turns": 9, "bonus": {"kind": "deliver", "species": ["tortoise"], "place": [0, 0]}}
    table = {
        "map": "@...HT",
        "goal": goal,
        "species": {"tortoise": {"move_chance": 0}, "hogweed": {"spread_chance": 0}},
    }
    table["map"] = table["map"].replace("H", next(one.glyph for one in library().species if one.burns))
    world = begin(library().resolver.from_table("trial", table))
    assert not is_bonus_lost(world)
    world.play()
    assert is_bonus_lost(world)


def test_a_released_mods_task_and_boon_play_and_losing_the_mod_loses_no_run(compiled):
    harvest = catalogue_of(Library([read_mod(FOLDER / "mods/harvest")]))
    gear = Equipment("potion", 1, boons={"sticky-berries": harvest.boons["sticky-berries"]})
    scenario, moves = island_of("harvest", gear, harvest, compiled)
    assert scenario.of(scenario.kind_named("guarana")).stuns == 4
    assert outcome_of(play_out(scenario, moves, scenario.seed).world) == "won"
    run = begun(4, harvest)
    gone = replace(run.voyage.chart[0][0], task="harvest")
    run.voyage = replace(run.voyage, chart=((gone, gone), *run.voyage.chart[1:]), boons=gear.boons)
    run.land(0, BASE, [])
    assert run.voyage.visits[0].task in BASE.tasks


def test_a_voyage_waits_while_the_mods_have_none_of_its_tasks():
    run = begun(1, savanna())
    with pytest.raises(InputError, match="Your voyage is kept"):
        run.land(0, BASE, [])
    assert run.voyage.phase == "chart"


def test_a_broken_task_is_named_and_passed_over(run, tmp_path, compiled):
    odd = 'like = "voyage-rules"\nfeatures = [{ put = ["shep"] }]\n[goal]\nkind = "survive"'
    folder = write_files(tmp_path / "mod", BOAT_IN_THE_WEST | {"tasks/odd.toml": odd})
    catalogue, told = catalogue_of(Library([read_mod(folder)])), []
    for row in range(2):
        (sailed := begun(1, catalogue, compiled)).land(row, catalogue, told)
        assert sailed.voyage.visits[0].task == "fetch"
    assert len(told) == 1 and "odd.toml" in told[0]
    status, _, errors = run("mod", "check", folder)
    assert status == 2 and "odd.toml" in errors and 'did you mean "sheep"' in errors


def test_exported_islands_give_the_same_outcomes(run, tmp_path):
    told = json.loads(run("voyage", "--bot", "careful", "--seed", 7, "--json", "--export", tmp_path / "out")[1])
    assert len(told["islands"]) > 1
    for island in told["islands"]:
        again = json.loads(run("sim", island["file"], "--moves", island["moves"], "--json")[1])
        assert (again["outcome"], again["turn"]) == (island["outcome"], island["turns"])


def test_a_bonus_is_not_lost_before_he_could_act(tmp_path, compiled):
    beside = '{ put = ["hogweed"], x = [6, 9] }, { put = ["tortoise"], near = "hogweed", within = [1, 2] }'
    task = BOAT_IN_THE_WEST["tasks/fetch.toml"].replace('{ put = ["tortoise"], x = [4, 6] }', beside)
    mod = read_mod(write_files(tmp_path, BOAT_IN_THE_WEST | {"tasks/fetch.toml": task}))
    for seed in range(4):
        scenario, _ = island_of("fetch", Equipment("potion", 0), catalogue_of(Library([mod])), compiled, seed)
        assert not is_bonus_lost(play_out(scenario, "wait", scenario.seed).world)
