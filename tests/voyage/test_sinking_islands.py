"""Islands come from the seed, are fair as he is equipped, and are what the chart said."""

from collections import Counter

import pytest

from game.errors import InputError
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import rescue_of
from game.sim.engine import PLAIN
from game.sim.spec import coherence
from game.solver.bots import play_out as bot_plays
from game.voyage.catalogue import catalogue_of
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.sinking.casting import is_sinking, sighting
from game.voyage.sinking.coast import joined_to, land_by_height
from game.voyage.sinking.making import make
from tests.worlds import begin, library, play_out

CATALOGUE = catalogue_of(library())
TASKS = [name for name, task in CATALOGUE.tasks.items() if is_sinking(task) and not task.terms.storm]
BARE = Equipment("draught", 0)


def island(task, engine, level=3, seed=7, gear=BARE, **options):
    return make(CATALOGUE.tasks[task], level, seed, gear, CATALOGUE, engine, **{"with_best": False} | options)


@pytest.mark.parametrize("seed", range(20))
def test_what_is_left_above_the_water_is_always_in_one_piece(seed):
    land = land_by_height(36, Dice(seed))
    assert len(set(land)) == 36
    assert all(joined_to(land[0], set(land[:left])) == set(land[:left]) for left in range(1, 37))


@pytest.mark.parametrize("task", TASKS)
def test_each_task_lets_him_save_a_pair_unhurt_and_has_whom_the_chart_said(task, compiled):
    level = 5 if CATALOGUE.tasks[task].terms.to_stop == 6 else 1
    made = island(task, compiled, level)
    end = play_out(coherence.check(made.scenario), made.solution)
    assert (outcome_of(end.world), end.human.hearts) == ("won", 2)
    assert max(rescue_of(end.world).saved.values()) >= 2
    start, promised = rescue_of(begin(made.scenario)), sighting(CATALOGUE.tasks[task], level, 7, CATALOGUE)
    assert set(Counter(start.ashore) - Counter(promised.cast)) <= set(promised.perils)
    assert 11 <= rescue_of(end.world).animals <= 24


@pytest.mark.parametrize("seed", range(12))
def test_he_never_lands_in_a_dead_end(seed, compiled):
    world = begin(island("storm", compiled, seed=seed, settled={"sheep": 9}).scenario)
    beside = [world.now.player + step for step in world.grid.directions.values() if step]
    on_land = [cell for cell in beside if not world.scenario.grounds[world.ground[cell]].liquid]
    assert sum(not (world.kind[cell] and world.scenario.of(world.kind[cell]).solid) for cell in on_land) >= 2


def test_both_engines_make_the_same_island_and_only_the_compiled_one_gives_a_best(compiled):
    plain, fast = (island("warren", engine, 0, with_best=True) for engine in (PLAIN, compiled))
    assert (plain.scenario, plain.solution, plain.best) == (fast.scenario, fast.solution, None)
    assert sum(fast.best.values()) >= sum(rescue_of(play_out(fast.scenario, fast.solution).world).saved.values())


def test_it_is_proved_with_every_boon_at_once(compiled):
    made = island("fold", compiled, gear=BARE._replace(boons=CATALOGUE.boons, hold=("tortoise",), hearts=1))
    assert play_out(made.scenario, made.solution).human.hearts == 1


def test_the_storm_has_those_who_were_settled(compiled):
    made = island("storm", compiled, settled={"sheep": 30, "wolf": 5, "grass": 100, "stranger": 2})
    assert {name: n for name, n in rescue_of(begin(made.scenario)).ashore.items() if name in ("sheep", "wolf")} == {
        "sheep": 4,
        "wolf": 2,
    }


def test_the_planner_saves_more_than_careful_and_heeds_what_is_wanted(compiled):
    scenario = island("fold", compiled).scenario

    def saved(bot, wanted=None):
        bot_plays(bot, world := begin(scenario, engine=compiled), wanted)
        return Counter(rescue_of(world).saved)

    usual = saved("planner")
    assert usual.total() > saved("careful").total() > saved("waiting").total()
    assert saved("planner", {"wolf": 20})["wolf"] == 1


def test_a_task_that_cannot_be_laid_out_is_refused_by_its_file(compiled):
    task = CATALOGUE.tasks["warren"]
    with pytest.raises(InputError, match=r"warren\.toml: no island"):
        make(task, 99, 1, BARE, CATALOGUE, compiled)
