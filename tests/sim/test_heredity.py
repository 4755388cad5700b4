"""`varies` and `costs`."""

import numpy as np
import pytest

from game.errors import InputError
from game.sim import commands
from game.sim.asking import variation
from game.sim.asking.portrait import portray
from game.sim.engine import PLAIN
from game.sim.spec.species import HERITABLE
from game.sim.state import genes
from tests.worlds import begin, drawn, play, play_out

CLONES = {"breed_every": 1, "move_chance": 0, "sight": 4, "varies": {"sight": 0.5}}


def give(world, x, **values):
    for trait, value in values.items():
        slot = genes.NUMBERS * world.scenario.varied.index(trait)
        world.genes["numbers"][world.grid.cell(x, 0), slot] = value * variation.unit_of(trait)
    return world


def after(world, moves="wait"):
    for word in moves.split():
        commands.perform(world, commands.parse(word, world.scenario))
    return world


def inherited(world, x):
    return portray(world, world.grid.cell(x, 0)).inherited[0]


def test_the_rules_number_the_traits_as_saves_do():
    assert [getattr(genes, trait.upper()) for trait in HERITABLE] == list(range(genes.TRAITS))


def test_a_child_has_its_parents_mean_and_knows_both():
    world = begin(drawn("SS.", sheep={"hunts": ["sheep"], "litter_pause": 9, "varies": {"sight": 0}}))
    after(give(give(world, 0, sight=2), 1, sight=5))
    assert inherited(world, 2) == ("sight", 3.5, (2, 5))


def test_children_scatter_by_about_the_spread():
    scenario = drawn("S.", sheep=CLONES)
    values = np.array([inherited(play_out(scenario, seed=seed).world, 1).value for seed in range(150)]) - 4
    assert abs(values.mean()) < 0.1 and 0.3 < values.std() < 0.5 and abs(values).max() <= 1


def test_a_value_stays_in_its_range_and_never_switches_a_trait_off():
    wild = CLONES | {"lifespan": 30, "varies": {"sight": 100, "lifespan": 1000}}
    world = play("/".join(["S......."] * 8), "wait " * 3, sheep=wild).world
    sights, lifespans = (variation.values(world, trait, world.living) for trait in ("sight", "lifespan"))
    assert (sights.min(), sights.max(), lifespans.min()) == (0, 8, 1)


@pytest.mark.parametrize(("sight", "seen"), [(2.4, "S..g"), (2.5, ".S.g")])
def test_each_acts_on_its_own_value_rounded(sight, seen):
    sheep = {"diet": ["grass"], "reach": 0, "sight": 1, "varies": {"sight": 0}}
    world = after(give(begin(drawn("S..g", sheep=sheep)), 0, sight=sight))
    assert world.kind[world.grid.cell(seen.index("S"), 0)] == world.scenario.kind_named("sheep")


def test_a_defender_has_its_own_shell_and_initiative_orders_the_line():
    scenario = drawn(
        "WT", ["tortoise"], wolf={"hunts": ["tortoise"]}, tortoise={"varies": {"shell": 0, "initiative": 0}}
    )
    world = after(give(begin(scenario), 1, shell=10, initiative=50))
    assert world.counts.sum() == 2 and world.living[0] == world.grid.cell(1, 0)


def test_an_advantage_has_its_cost():
    sheep = {"starve_after": 6, "sight": 2, "varies": {"sight": 0}, "costs": {"sight": {"starve_after": -2}}}
    world = give(give(begin(drawn("S.S.S", ["sheep"], sheep=sheep)), 0, sight=4), 4, sight=1)
    assert [int(after(world).counts.sum()) for _ in range(8)] == [3, 2, 2, 2, 2, 1, 1, 0]


def test_inherited_strength_is_the_strength_that_it_fights_with():
    world = begin(drawn("S.", sheep=CLONES | {"varies": {"strength": 0}}))
    assert after(give(world, 0, strength=7)).body["strength"][world.grid.cell(1, 0)] == 7


def test_values_pass_through_the_young_and_through_his_hands():
    lamb = {"move_chance": 0, "lasts": 2, "varies": {}, "portable": True}
    scenario = drawn("S.@", sheep=CLONES | {"young": "lamb", "varies": {"sight": 0}}, lamb=lamb)
    world = after(give(begin(scenario), 0, sight=6), "wait clear:0:0 lift:left throw:left wait wait")
    assert variation.means(world) == {"sheep": {"sight": 6}}


def test_a_season_holds_for_all_alike():
    seasons = [{"name": "Fog", "turns": 1, "species": {"sheep": {"sight": 0}}}, {"name": "Sun", "turns": 1}]
    world = give(begin(drawn("S", sheep=CLONES, seasons=seasons)), 0, sight=7)

    def sight():
        state = after(world).state(PLAIN)
        return genes.own(state, world.grid.cell(0, 0), genes.SIGHT, state.traits[world.kind[world.living[0]]].sight)

    assert [sight(), sight()] == [0, 7]


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"varies": {"sihgt": 1}}, 'did you mean "sight"'),
        ({"varies": {"diet": 1}}, "diet cannot vary"),
        ({"varies": {"sight": -1}}, "is not a number from 0"),
        ({"varies": {"sight": float("nan")}}, "is not a number from 0"),
        ({"varies": 3}, "is not a table"),
        ({"costs": {"sight": {"hunger": 1}}}, "costs.sight: unknown trait"),
        ({"costs": {"sight": 1}}, "is not a table"),
    ],
)
def test_a_bad_table_is_refused(traits, cause):
    with pytest.raises(InputError, match=cause):
        drawn("S", sheep=traits)
