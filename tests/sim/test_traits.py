"""Things, and one species turning into another. A corridor is the same on every grid."""

from functools import partial

import pytest

from tests import worlds


@pytest.fixture(params=["square", "cross", "hex"])
def play(request):
    return partial(worlds.play, grid=request.param)


def grounds(result):
    world = result.world
    return [world.scenario.grounds[one].id for one in world.grid.rows(world.ground).ravel()]


def test_a_thing_never_moves_and_is_spared_by_burns_and_the_purge(play):
    assert play("h%.", carcass={"reach": 1}).map == "h%."
    assert play("%@g", "ability wait", ability="purge").map == "%@."


def test_a_solid_is_a_wall_that_a_jump_clears(play):
    assert play("@#.", "right").map == "@#."
    assert play("W#", "wait " * 5).map == "W#"
    assert play("@#.", "ability right", ability="speed").map == ".#@"


def test_it_becomes_a_newborn_at_its_age_or_vanishes(play):
    chain = {"carcass": {"lasts": 2}, "bones": {"lasts": 3}}
    assert [play("%", "wait " * turns, **chain).map for turns in range(1, 6)] == ["%", "x", "x", "x", "."]


def test_a_ring_of_becomes_takes_a_turn_a_link(play):
    ring = {"carcass": {"lasts": 1}, "bones": {"lasts": 1, "becomes": "carcass"}}
    assert play("%", "wait wait wait", **ring).map == "x"


def test_remains_lie_on_the_cell_or_beside_it_or_nowhere(play):
    assert play("hS", still=["sheep"], sheep={"leaves": "carcass"}).map == "h%"
    assert play("WS", sheep={"leaves": "carcass"}).map == "%W"
    assert play("S", sheep={"leaves": "sheep", "starve_after": 1}).map == "S"


def test_nothing_is_left_after_lasts_the_brush_or_being_spread_onto(play):
    assert play("S.", still=["sheep"], sheep={"leaves": "carcass", "lasts": 1}).map == ".."
    assert play("S.", "clear:0:0", sheep={"leaves": "carcass"}).map == ".."
    assert play("!&.", fire={"spread_chance": 1}, oak={"leaves": "carcass"}).map == "!!."


def test_fire_takes_only_its_fuel_a_cell_a_turn(play):
    assert play(".!&=#&", "wait", fire={"spread_chance": 1}).map == ".!!=#&"
    assert play(".!&=#&", "wait wait wait wait", fire={"spread_chance": 1}).map == ".,!!#&"


def test_a_bucket_puts_out_the_fires_beside_it(play):
    assert play("!U!!").map == ",U,!"


def test_children_and_seeds_are_the_young(play):
    assert play("SS.", sheep={"young": "lamb", "litter_pause": 9}).map.count("s") == 1
    assert play("P.", still=["penguin"], penguin={"young": "chick", "breed_every": 1}).map == "Pp"
    assert play("g.", grass={"young": "sapling", "spread_chance": 1}).map == "g'"


def test_it_paints_the_cell_where_it_ends(play):
    assert grounds(play("S.", sheep={"paints": "ash"})) == ["meadow", "ash"]


def test_it_rests_after_a_meal_and_does_not_starve_meanwhile(play):
    wolf = {"rests": 2, "starve_after": 2, "hunts": ["sheep"]}
    maps = [play("WSS", "wait " * turns, still=["sheep"], wolf=wolf).map for turns in range(1, 5)]
    assert maps == [".WS", ".WS", ".WS", "..W"]


def test_gained_strength_wanes_to_the_species_own(play):
    strengths = [play("@u", "right" + " wait" * turns, human={"wanes": 2}).human.strength for turns in (0, 1, 3, 9)]
    assert strengths == [8, 7, 6, 5]


def test_it_flees_what_it_fears_and_keeps_beside_what_it_follows(play):
    assert play("#S..", "wait wait", sheep={"fears": ["boulder"], "flee_chance": 1, "sight": 4}).map == "#..S"
    assert play("@...S", "wait " * 6, sheep={"follows": ["human"], "sight": 5}).map == "@S..."


def test_a_tag_is_inherited_and_stands_for_all_who_have_it(play):
    result = play("sW.", still=["lamb"], sheep={"tags": ["prey"]}, wolf={"hunts": ["#prey"]})
    assert result.map == "W.."
    assert result.world.scenario.of(result.world.scenario.kind_named("wolf")).hunts == ("sheep", "lamb")


WOLF = {"pounce": 3, "hunts": ["sheep", "human"], "initiative": 3}


def test_a_pouncer_shows_its_line_and_its_prey_stands_still(play):
    first = play("W..S", wolf=WOLF | {"initiative": 9})
    assert (first.map, first.log) == ("W..S", ["Wolf crouched to pounce on Sheep"])
    assert play("W..S", "wait wait", wolf=WOLF | {"initiative": 9}).map == "...W"


def test_a_pouncer_never_attacks_at_once(play):
    assert play("W@", wolf=WOLF).map == "W@"
    assert play("W@", "wait wait", wolf=WOLF).map == ".W"


def test_the_player_can_step_out_of_reach_and_the_pouncer_is_winded(play):
    result = play("W..@..", "wait right wait wait", wolf=WOLF | {"winded": 2})
    assert result.map == "...W@."
    assert "Wolf missed, and was winded" in result.log


def test_a_thrown_belladonna_stops_a_pounce(play):
    result = play("W..@b", "lift:right throw:left", wolf=WOLF, belladonna={"portable": True})
    assert result.map == "...@."
    assert "Belladonna poisoned Wolf (9)" in result.log


@pytest.mark.parametrize(("edit", "after"), [("put:boulder:2:0", ".W#@"), ("paint:water:2:0", ".W.@")])
def test_a_pounce_stops_short_of_a_solid_and_of_its_habitats_edge(play, edit, after):
    assert play("W..@", f"wait {edit} wait", wolf=WOLF | {"habitat": ["meadow"]}, boulder={"shell": 0}).map == after


def test_a_pounce_stops_short_of_kin(play):
    assert play("W..@", "wait put:wolf:2:0 wait", wolf=WOLF).map == ".WW@"


@pytest.mark.parametrize(("grid", "crouches"), [("square", True), ("cross", False), ("hex", False)])
def test_a_line_runs_only_in_the_grids_directions(grid, crouches):
    result = worlds.play("W../.../..@", grid=grid, wolf=WOLF | {"reach": 0})
    assert bool(result.log) == crouches


def test_a_hex_line_bends_with_the_rows():
    assert worlds.play("W../.../.@.", "wait wait", grid="hex", wolf=WOLF).map == ".../.../.W."


def test_seasons_come_round_in_order_from_turn_one(play):
    year = [{"name": "Dry", "turns": 2}, {"name": "Wet", "turns": 1, "species": {"grass": {"spread_chance": 1}}}]
    assert [play("g.", "wait " * turns, seasons=year).map for turns in (2, 3)] == ["g.", "gg"]
    assert [play("g.", "wait wait wait clear:1:0" + " wait" * n, seasons=year).map for n in (2, 3)] == ["g.", "gg"]


def test_an_event_repeats_skips_taken_cells_and_is_no_edit(play):
    events = [{"at": 2, "every": 2, "do": "put:boulder:0:0"}, {"at": 5, "do": "clear:0:0"}]
    results = [play(".", "wait " * turns, events=events) for turns in range(1, 7)]
    assert "".join(result.map for result in results) == ".###.#"
    assert (results[-1].world.now.edits, results[-1].world.tally["born"].sum()) == (0, 2)
    assert grounds(play(".", events=[{"at": 1, "do": "paint:ash:0:0"}])) == ["ash"]


def test_charges_run_out(play):
    moves = "ability " + "wait " * 10
    assert play("@", moves, charges=2).human.ability == "ready"
    assert (play("@", moves + "ability", charges=1).human.ability, play("@", charges=0).human.charges) == ("locked", 0)
