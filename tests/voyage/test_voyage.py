import json
import re

import pytest

from game.content.library import Library
from game.content.mod import read_mod
from game.errors import InputError
from game.folders import ASSETS
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.engine import PLAIN
from game.sim.start import begun
from game.voyage import chart, islands, layout, logbook, settling
from game.voyage.catalogue import catalogue_of
from game.voyage.dice import Dice
from tests.worlds import ROOT, library, write_files

BASE = catalogue_of(library())
HARVEST = ASSETS / "examples/harvest"


def landed(voyage, catalogue=BASE, engine=PLAIN, notices=None):
    notices = [] if notices is None else notices
    chart.offer(voyage, chart.prospects(voyage, voyage.stop, catalogue, engine, notices), catalogue)
    chart.land(voyage, 0, catalogue, notices)
    return voyage


def make(voyage, moves, catalogue=BASE):
    leg = voyage.legs[-1]
    world = leg.world()
    for word in moves.split():
        commands.perform(world, commands.parse(word, leg.scenario))
    chart.record(voyage, [*leg.moves, *moves.split()], world, catalogue)
    return voyage


def won(voyage):
    """Its next island, by the solver's moves. They are for an island without boons, so it takes none."""
    make(landed(voyage), voyage.legs[-1].offer.solution)
    voyage.boons_offered = {}
    return voyage


def test_there_is_enough_to_choose_from_and_the_code_names_none_of_it():
    assert len(BASE.tasks) >= 8 and len(BASE.boons) >= 18 and len(BASE.kits) == len(BASE.tiers) == 3
    names = "|".join([*BASE.tasks, *BASE.boons, *BASE.kits, *(one.id for one in library().all_species)])
    assert [path.name for path in ROOT.glob("game/voyage/*.py") if re.search(f'"({names})"', path.read_text())] == []


def test_the_pool_has_a_won_island_for_every_task_at_every_level():
    wanted = {
        (task.id, tier.levels[stop - 1])
        for task in BASE.tasks.values()
        for tier in BASE.tiers
        for stop in range(task.terms.from_stop, task.terms.to_stop + 1)
    }
    assert [key for key in wanted if not islands.pooled(BASE.tasks[key[0]], key[1], Dice(0), BASE, PLAIN)] == []


def test_a_fresh_island_follows_from_its_seed_and_is_won_by_its_moves(compiled):
    first, again, other = (islands.fresh(BASE.tasks["den"], 1, Dice(seed), BASE, compiled) for seed in (1, 1, 2))
    assert first == again and first.table["map"] != other.table["map"]
    world = begun(library().resolver.from_table("den", first.timed(0)), first.seed)
    for word in first.moves.split():
        commands.perform(world, commands.parse(word, world.scenario))
    assert outcome_of(world) == "won"


def test_a_whole_voyage_with_no_compiler_ends_at_home_and_verifies(run):
    voyage = chart.begin(BASE, 5)
    while voyage.phase == "chart":
        won(voyage)
    assert (voyage.phase, len({leg.offer.task for leg in voyage.legs})) == ("home", 6)
    settling.settle(voyage, BASE, PLAIN)
    assert voyage.phase == "won" and voyage.score >= 8
    logbook.write(logbook.path_of(voyage), logbook.encoded(voyage))
    assert run("verify", logbook.path_of(voyage))[0] == 0
    journal = logbook.Journal.read()
    assert (journal.open_tiers(BASE), len(journal.open_kits(BASE)), journal.under_way) == (2, 2, None)
    assert (journal.best(1, False), journal.best(1, True)) == (voyage.score, 0)
    voyage.legs[2].moves.insert(0, "wait")
    logbook.write(logbook.path_of(voyage), logbook.encoded(voyage))
    assert "stop 3" in run("verify", logbook.path_of(voyage))[1]


def test_a_task_done_brings_settlers_and_a_choice_of_three_boons():
    voyage = landed(chart.begin(BASE, 1))
    offer = voyage.legs[0].offer
    make(voyage, offer.solution)
    assert (voyage.phase, voyage.settlers, len(voyage.boons_offered)) == ("boon", {offer.reward: offer.settlers}, 3)
    voyage.take_boon(name := next(iter(voyage.boons_offered)))
    assert [boon.id for boon in landed(voyage).legs[1].scenario.boons] == [name]


def test_three_tasks_undone_or_the_sixth_or_the_tide_lose_the_run():
    voyage = chart.begin(BASE, 2)
    assert [make(landed(voyage), "sail").phase for _ in range(3)] == ["chart", "chart", "lost"]
    voyage = chart.begin(BASE, 2)
    for _ in range(5):
        won(voyage)
    assert voyage.must_do_the_task and make(landed(voyage), "sail").phase == "lost"
    voyage = landed(chart.begin(BASE, 2))
    while voyage.phase == "island":
        make(voyage, "wait")
    assert voyage.legs[0].ending in ("missed", "died") and voyage.phase == "lost"


def test_the_hold_the_charges_and_the_rewinds_belong_to_the_run():
    voyage = make(landed(chart.begin(BASE, 3)), "ability unload:belladonna wait")
    voyage.rewind()
    assert (voyage.legs[0].moves, voyage.rewinds) == (["ability", "unload:belladonna"], 2)
    assert (make(voyage, "sail").hold, voyage.charges) == (["belladonna"], 1)
    voyage.rewinds = 0
    with pytest.raises(InputError, match="no rewinds"):
        make(landed(voyage), "wait").rewind()


def test_a_settler_that_is_spent_never_reaches_home():
    voyage = chart.begin(BASE, 3)
    voyage.settlers, voyage.hold = {"penguin": 4}, []
    assert (make(landed(voyage), "unload:penguin sail").settlers, voyage.hold) == ({"penguin": 3}, ["penguin"])


def test_no_task_is_done_by_unloading_settlers():
    voyage = chart.begin(BASE, 3)
    voyage.settlers = {"sheep": 4, "tortoise": 4, "penguin": 4}
    chart.offer(voyage, chart.prospects(voyage, 1, BASE, PLAIN, []), BASE)
    chart.land(voyage, [offer.task for offer in voyage.offers].index("strays"), BASE, [])
    assert voyage.legs[0].scenario.settlers == {"penguin": 4}
    assert make(voyage, "sail").settlers == {"sheep": 4, "tortoise": 4, "penguin": 4}


def test_home_keeps_a_food_chain_and_starves_a_hunter_with_no_prey(compiled):
    for names, score in (("grass sheep wolf", 10), ("sheep wolf orca", 0), ("grass dandelion", 2)):
        voyage = chart.begin(BASE, 1)
        voyage.settlers = {name: BASE.settlers[name].count for name in names.split()}
        settling.settle(voyage, BASE, compiled)
        assert (voyage.score, voyage.home.points) == (score, settling.forecast(names.split(), BASE))


def test_a_mod_adds_a_task_and_a_boon_and_losing_it_loses_no_run(compiled, tmp_path):
    only = {
        f"tasks/{name}.toml": "to_stop = 1\nfrom_stop = 1"
        for name in BASE.tasks
        if BASE.tasks[name].terms.from_stop == 1
    }
    only |= {f"tasks/{name}.toml": "from_stop = 3" for name in BASE.tasks if f"tasks/{name}.toml" not in only}
    modded = catalogue_of(Library([read_mod(HARVEST), read_mod(write_files(tmp_path, only))]))
    voyage = won(chart.begin(BASE, 4))
    voyage.boons["sticky-berries"] = modded.boons["sticky-berries"]
    chart.offer(voyage, chart.prospects(voyage, 2, modded, compiled, []), modded)
    logbook.write(logbook.path_of(voyage), logbook.encoded(voyage))
    voyage, notices = logbook.Journal.read().under_way, []
    chart.land(voyage, 0, BASE, notices)
    scenario = voyage.legs[1].scenario
    assert (scenario.name, scenario.of(scenario.kind_named("guarana")).stuns, notices) == ("The harvest", 4, [])


def test_a_broken_task_is_named_and_passed_over(run, tmp_path, compiled):
    files = {"tasks/odd.toml": 'like = "voyage-rules"\nfeatures = [{ put = ["shep"] }]\n[goal]\nkind = "survive"'}
    catalogue, told = catalogue_of(Library([read_mod(write_files(tmp_path / "mod", files))])), []
    for seed in range(6):
        assert len(chart.prospects(chart.begin(catalogue, seed), 1, catalogue, compiled, told)) == 2
    assert told and all("odd.toml" in notice for notice in told)
    status, _, errors = run("mod", "check", tmp_path / "mod")
    assert status == 2 and "odd.toml" in errors and 'did you mean "sheep"' in errors


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-50], "damaged"),
        (lambda data: data.replace(b'"rewinds":3', b'"rewinds":9'), "altered"),
        (lambda data: data.replace(b'"format":1', b'"format":9'), "newer Wildgrid"),
    ],
)
def test_a_spoiled_voyage_names_the_cause_and_hides_no_other(spoil, cause):
    spoilt, whole = chart.begin(BASE, 1), chart.begin(BASE, 2)
    for voyage in (spoilt, whole):
        logbook.write(logbook.path_of(voyage), logbook.encoded(voyage))
    logbook.path_of(spoilt).write_bytes(spoil(logbook.path_of(spoilt).read_bytes()))
    journal = logbook.Journal.read()
    assert [voyage.seed for voyage in journal.voyages] == [2] and cause in journal.problems[0]


def test_exported_islands_give_the_same_outcomes(run, tmp_path):
    told = json.loads(run("voyage", "--bot", "careful", "--seed", 7, "--json", "--export", tmp_path / "out")[1])
    assert len(told["islands"]) > 1 and told["boons"]
    for island in told["islands"]:
        again = json.loads(run("sim", island["file"], "--moves", island["moves"], "--json")[1])
        assert (again["outcome"], again["turn"]) == (island["outcome"], island["turns"])


def test_a_thing_from_a_missing_mod_stays_aboard_and_spoils_nothing_else():
    voyage = chart.begin(BASE, 4)
    voyage.hold = ["gone", "belladonna"]
    assert landed(voyage).legs[0].scenario.hold == ("belladonna",)
    assert make(voyage, "sail").hold == ["gone", "belladonna"]


def test_a_task_keeps_its_own_events(tmp_path):
    files = {"tasks/strays.toml": 'events = [{ at = 3, do = "put:grass:1:1" }]'}
    catalogue = catalogue_of(Library([read_mod(write_files(tmp_path, files))]))
    assert layout.lay_out(catalogue.tasks["strays"], 1, 0, catalogue)["events"] == [{"at": 3, "do": "put:grass:1:1"}]
