import pytest

from tests.worlds import odds, play


def about(chances):
    return pytest.approx(chances, abs=0.08)


def test_the_stronger_attacker_wins():
    world = play("WS")
    assert world.map == ".W"
    assert world.log == ["Wolf (9) killed Sheep (4)"]


def test_the_weaker_attacker_dies():
    world = play("SW", still=["wolf"])
    assert world.map == ".W"
    assert world.log == ["Sheep (4) attacked Wolf (9) and died"]


def test_higher_initiative_moves_first():
    assert play("SF", sheep={"strength": 3}).map == "F."


def test_the_older_moves_first_and_the_attacker_wins_a_tie():
    assert play("S@", "left", sheep={"strength": 5}).map == ".S"


def test_one_put_later_is_younger_wherever_it_stands():
    assert play(".@", "put:sheep:0:0 left", sheep={"strength": 5}).map == "@."


def test_reading_order_ignores_initiative():
    assert play("SF", order="reading", sheep={"strength": 3}).map == ".S"


def test_a_displaced_defender_still_acts_once():
    assert odds("WA..", antelope={"escape_chance": 1, "reach": 1, "wander": "free"}) == {".W.A": 1}


@pytest.mark.parametrize(("grid", "count"), [("square", 8), ("cross", 4), ("hex", 6)])
def test_a_step_is_to_any_neighbour(grid, count):
    assert list(odds(".../.W./...", grid=grid).values()) == about([1 / count] * count)


def test_odd_hex_rows_lean_right():
    assert play(".../.@./...", "up-left", grid="hex").map == ".@./.../..."
    assert play(".../.../.@.", "up-left", grid="hex").map == ".../@../..."


@pytest.mark.parametrize(("grid", "count"), [("square", 24), ("cross", 12), ("hex", 18)])
def test_an_antelope_reaches_two_steps(grid, count):
    assert len(odds("...../...../..A../...../.....", grid=grid)) == count


def test_a_leap_never_wraps_round_the_edge():
    assert set(odds("...A/....")) == {".A../....", "..A./....", "..../.A..", "..../..A.", "..../...A"}


def test_parents_stay_and_the_child_waits_a_turn():
    assert play("WW.").map == "WWW"


def test_a_cell_beside_both_parents_is_no_likelier_than_others():
    seen = odds("WW./...", wolf={"hunts": ["wolf"], "litter_pause": 9})
    assert list(seen.values()) == about([1 / 4] * 4)


def test_a_child_has_its_species_own_strength():
    world = play("@.", "put:guarana:1:0 right put:sheep:0:0", still=["sheep"]).world
    assert sorted(world.body["strength"][world.living]) == [4, 8]


def test_a_fox_never_steps_onto_the_stronger_but_attacks_its_equal():
    assert odds("bFW", still=["wolf"], runs=20) == {"bFW": 1}
    assert play("FS", sheep={"strength": 3}).map == ".F"


def test_a_fox_fears_the_potion():
    assert play("F@", "ability wait", fox={"strength": 6}).map == "F@"


def test_a_tortoise_moves_one_turn_in_four():
    assert odds("T.") == about({"T.": 0.75, ".T": 0.25})


def test_a_shell_repels_a_sheep():
    world = play("ST", still=["tortoise"])
    assert world.map == "ST"
    assert world.log == ["Tortoise repelled Sheep (4)"]


def test_a_shell_gives_way_at_its_own_number():
    assert play("@T", "right").map == ".@"


def test_an_antelope_escapes_half_the_time_either_way_round():
    assert odds("WA.", still=["antelope"]) == about({".WA": 0.5, ".W.": 0.5})
    assert odds("AW.", still=["wolf"]) == about({".WA": 0.75, ".W.": 0.25})


def test_an_attacker_does_not_escape_from_a_plant():
    assert odds("Ag.", antelope={"reach": 1, "escape_chance": 1}, runs=20) == {".A.": 1}


def test_a_cornered_antelope_fights():
    assert odds("WA", runs=20) == {".W": 1}


def test_guarana_adds_three_for_life():
    world = play("@uu.", "right right right")
    assert world.human.strength == 11
    assert world.log[:2] == ["You ate Guarana", "You gained 3 strength"]


def test_belladonna_kills_the_strongest_eater_and_is_gone():
    world = play("Wb", wolf={"strength": 120})
    assert world.map == ".."
    assert world.log == ["Belladonna poisoned Wolf (120)"]


def test_hogweed_burns_animals_but_not_plants_or_the_immune():
    assert play("WgS/@hC/...", still=["wolf", "sheep", "cyber-sheep"]).map == ".g./.hC/..."


def test_a_cyber_sheep_walks_to_the_nearest_hogweed_and_eats_it():
    assert odds("h..C....h", "wait wait wait", runs=20) == {"C.......h": 1}


def test_a_cyber_sheep_goes_round_belladonna():
    assert odds("Cbh/...", runs=20) == {".bh/.C.": 1}


def test_a_tracker_with_no_trail_wanders():
    assert odds(".C.") == about({"C..": 0.5, "..C": 0.5})


def test_a_dandelion_tries_three_times():
    assert odds("d.", dandelion={"spread_chance": 0.5}) == about({"dd": 7 / 8, "d.": 1 / 8})


def test_a_seed_that_lands_on_a_taken_cell_is_lost():
    assert odds("ug.", grass={"spread_chance": 1}) == about({"ug.": 0.5, "ugg": 0.5})


def test_a_penguin_breeds_on_its_third_turn():
    assert play("P.", "wait wait").map == "P."
    assert play("P.", "wait wait wait").map == "PP"


def test_an_orca_prefers_a_penguin_to_open_water():
    assert odds(".OP", order="reading", runs=20) == {"..O": 1}


def test_an_orca_starves_on_its_third_turn_without_a_meal():
    assert play("O", "wait wait").map == "O"
    assert play("O", "wait wait wait").log == ["Orca starved"]
    assert "O" in play("OP", "wait wait wait").map


def test_the_human_never_breeds():
    assert play("@.", "wait wait", human={"breed_every": 1, "spread_chance": 1}).map == "@."


def test_a_step_off_the_board_is_a_wait():
    world = play("@.", "left")
    assert (world.map, world.world.turn) == ("@.", 1)


def test_the_potion_fades_and_then_is_locked_for_five_turns():
    states = [play("@", "ability " + "wait " * turns).human for turns in range(11)]
    assert [state.strength for state in states] == [10, 9, 8, 7, 6, 5, 5, 5, 5, 5, 5]
    assert [state.ability for state in states] == ["active"] * 5 + ["locked"] * 5 + ["ready"]


def test_asking_for_a_locked_ability_changes_nothing():
    moves = "ability " + "wait " * 9
    assert play("@", moves + "ability").world.hash() == play("@", moves).world.hash()


def test_the_potion_does_not_add_to_guarana_nor_outlast_it():
    assert play("@u", "ability right").human.strength == 9
    assert play("@u", "ability right" + " wait" * 5).human.strength == 8


def test_the_shield_throws_attackers_for_five_turns_but_does_not_stop_burns():
    assert play("W@.", "ability wait", ability="shield").map == ".@W"
    assert play("W@", "ability" + " wait" * 5, ability="shield").map == "W@"
    assert play("W@", "ability" + " wait" * 6, ability="shield").map == ".W"
    assert play("@h", "ability wait", ability="shield").map == ".h"


@pytest.mark.parametrize(
    ("start", "move", "end"),
    [
        ("W@.", "wait", ".W@"),
        ("W@", "wait", "W@"),
        ("@b", "right", ".@"),
        ("@h", "wait", "@h"),
        ("@C.", "right", "@C."),
    ],
)
def test_immortality(start, move, end):
    assert play(start, f"ability {move}", ability="immortality", still=["cyber-sheep"]).map == end


def test_speed_jumps_surely_for_three_turns_then_half_the_time():
    assert play("@b..", "ability right right", ability="speed").map == ".b.@"
    assert odds("@..", "ability wait wait right", ability="speed", runs=20) == {"..@": 1}
    assert odds("@..", "ability wait wait wait right", ability="speed") == about({"..@": 0.5, ".@.": 0.5})


def test_purge_clears_the_neighbours():
    assert play("W@hg", "ability wait", ability="purge", still=["wolf"]).map == ".@.g"


def test_a_poisonous_tracker_does_not_block_its_own_trail():
    assert odds("h.....C...", cyber_sheep={"poisonous": True}, runs=20) == {"h....C....": 1}


def test_many_fights_are_summed_up_with_strengths_only_where_all_agree():
    wolf = {"hunts": ["sheep", "guarana"], "reach": 0}
    assert play("WS." * 5, still=["sheep"], wolf=wolf).log == ["Wolf (9) killed Sheep (4) ×5"]
    flock = " ".join(f"put:sheep:{x}:0" for x in (2, 5, 8, 11, 14))
    assert play("Wu." + ".W." * 4, f"wait {flock} wait", still=["sheep"], wolf=wolf).log[-1] == "Wolf killed Sheep ×5"
