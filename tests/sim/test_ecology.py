import pytest

from tests.worlds import begin, library, odds, play

GRAZER = {"diet": ["grass"], "sight": 4, "wander": "free"}


def test_nothing_leaves_its_habitat():
    assert odds("W..", ground=",~,", wolf={"habitat": ["meadow"]}, runs=20) == {"W..": 1}
    assert odds("g.", ground=",~", grass={"habitat": ["meadow"], "spread_chance": 1}, runs=20) == {"g.": 1}
    assert play("@.", "right", ground=",~", human={"habitat": ["meadow"]}).map == "@."


def test_prey_is_safe_outside_the_hunters_habitat():
    assert play("OP", ground="~*", orca={"habitat": ["water"]}).map == "OP"


def test_the_hungry_walk_to_food_in_sight():
    assert odds("..S..g", "wait wait wait", sheep=GRAZER, runs=20) == {".....S": 1}


def test_food_out_of_sight_draws_nobody():
    assert len(odds(".S....g", sheep=GRAZER, runs=30)) == 2


def test_the_sated_leave_food_alone():
    assert play("Sg", sheep=GRAZER | {"hungry_after": 2}).map == "Sg"
    assert play("Sg", "wait wait", sheep=GRAZER | {"hungry_after": 2}).map == ".S"


def test_only_its_diet_is_a_meal():
    human = {"diet": ["dandelion"], "starve_after": 2}
    assert play("@gg", "right right", human=human).log == ["You trampled Grass (not food)"] * 2 + ["You starved"]
    assert play("@dg", "right right", human=human).map == "..@"


def test_prey_flees_a_hunter_in_sight():
    sheep, wolf = {"flee_chance": 1, "sight": 3}, {"diet": ["sheep"], "move_chance": 0}
    assert odds("W.S..", sheep=sheep, wolf=wolf, runs=20) == {"W..S.": 1}


def test_a_stray_returns_to_its_herd():
    assert odds(".S....S.", sheep={"herds": True, "sight": 6}, runs=20) == {"..S..S..": 1}


def test_the_young_and_the_resting_have_no_children():
    assert play("WW.", wolf={"matures_at": 2, "hunts": ["wolf"]}).map == "WW."
    assert play("WW./...", wolf={"litter_pause": 5, "hunts": ["wolf"]}).map.count("W") == 3


def test_the_crowded_have_no_children():
    assert play("WW.", wolf={"crowd_limit": 1, "hunts": ["wolf"]}).map == "WW."
    assert play("WW.", wolf={"crowd_limit": 2, "hunts": ["wolf"]}).map == "WWW"


def test_the_old_die_one_turn_in_sixteen():
    assert odds("W", "wait wait", wolf={"lifespan": 3}, runs=50) == {"W": 1}
    assert odds("W", wolf={"lifespan": 1})["."] == pytest.approx(1 / 16, abs=0.04)
    assert play("W", "wait " * 200, wolf={"lifespan": 1}).log == ["Wolf died of old age"]


def test_plants_sprout_from_their_own_ground():
    grass = {"sprout_chance": 0.2, "habitat": ["meadow"]}
    assert play("..../....", "wait " * 60, ground=",,~~/,,~~", grass=grass).map == "gg../gg.."


def test_an_island_has_every_ground_and_species_each_in_its_habitat(compiled):
    island = library().scenarios["island"]
    world = begin(island, seed=12345, engine=compiled)
    assert world.counts.all()
    assert len(set(world.grid.rows(world.ground).ravel())) == len(island.grounds)
    for _ in range(500):
        world.play()
    assert all(island.of(world.kind[cell]).lives_on(island.grounds[world.ground[cell]]) for cell in world.living)
    assert (world.counts > 0).sum() >= 13


def test_no_animal_of_the_island_appears_from_nothing():
    assert not any(one.sprout_chance for one in library().scenarios["island"].species if one.is_animal)
