"""The sinking island, and how each of its creatures is caught or answered. A ~ is the sea."""

import pytest

from game.sim.asking.player import outcome_of
from game.sim.asking.preview import previews
from game.sim.asking.rescue import rescue_of
from game.sim.state import events as ev
from tests.worlds import library, play_out


def island(rows, sinks=None, land=",", **changes):
    ground = "".join("~" if glyph in "~YO" else glyph if glyph == "/" else land for glyph in rows)
    maps = {"map": rows.replace("~", "."), "ground_map": ground, "flood.map": sinks or ""}
    drawn = {key: text.replace("/", "\n") for key, text in maps.items()}
    return library().resolver.named("sinking-puzzle", drawn | changes)


def play(rows, moves="wait", **settings):
    result = play_out(island(rows, **settings), moves)
    result.rescue = rescue_of(result.world)
    return result


def way_aboard(result):
    events = result.world.last_events
    return events["why"][events["what"] == ev.DELIVERED].tolist()


@pytest.mark.parametrize(
    ("rows", "moves", "species", "way"),
    [
        ("YS@", "left left", "sheep", ev.CARRIED),
        ("Y..H@", "left throw:left", "hare", ev.THROWN_IN),
        ("Y.A..@", "left", "antelope", ev.DRIVEN),
        ("Y@.R", "wait wait", "frog", ev.DRIVEN),
        ("Y...E@", "left", "hedgehog", ev.PUSHED_IN),
        ("Y.@...B/#......", "wait down", "boar", ev.CHARGED),
    ],
)
def test_each_is_caught_in_its_own_way(rows, moves, species, way):
    result = play(rows, moves)
    assert (result.rescue.saved, way_aboard(result)) == ({species: 1}, [way])


@pytest.mark.parametrize(
    ("bait", "follower", "species"), [("g", "S", "sheep"), ("o", "G", "goose"), ("i", "M", "bear")]
)
def test_one_that_is_lured_walks_aboard_while_he_stands_by_the_boat(bait, follower, species):
    result = play(f"..{follower}/Y~./{bait}@~", "left wait wait wait")
    assert result.rescue.saved == {species: 1}


def test_a_sheep_is_too_heavy_to_throw():
    assert play("Y..S@", "left throw:left").map == "Y.S@."


def test_the_flock_follows_one_that_goes_aboard():
    assert play("..S/Y~./S@~", "left up wait wait").rescue.saved == {"sheep": 2}


def test_a_penguin_slides_into_the_sea_and_swims_to_the_boat():
    assert play("@P..~~Y", "right wait wait", land="*").rescue.saved == {"penguin": 1}


def test_the_water_takes_the_slow_and_the_rest_scramble_uphill():
    result = play("T.H.@", sinks="a.a..")
    assert (result.map, result.rescue.lost, result.rescue.animals) == (".H..@", {"tortoise": 1}, 2)


def test_one_that_is_wet_climbs_in_however_slow():
    assert way_aboard(play("YT.@", sinks=".b..")) == [ev.CLIMBED]
    assert way_aboard(play("YT.@", sinks=".c..")) == []


def test_the_sea_costs_him_a_heart_and_puts_him_ashore():
    result = play("@..", sinks="a..")
    assert (result.map, result.human.hearts) == (".@.", 1)


def test_what_is_pushed_into_the_sea_is_lost():
    assert play("@Z~", "right").rescue.lost == {"adder": 1}


def test_the_boat_comes_along_the_coast():
    assert play("Y~~~/...@", "wait wait").map == "..Y./...@"


def test_stepping_aboard_ends_it_before_the_wolf_can_spring():
    result = play("Y@..W", "wait left")
    assert (outcome_of(result.world), result.human.hearts) == ("won", 2)


def test_after_the_last_turn_the_boat_takes_him_off_with_what_he_carries():
    result = play("Y~~~~.H@", "left wait", **{"goal.turns": 2})
    assert (outcome_of(result.world), result.rescue.saved) == ("won", {"hare": 1})


def test_with_no_heart_left_it_is_lost_but_those_aboard_are_saved():
    result = play("YS@/~M.", "left left")
    assert (outcome_of(result.world), result.rescue.saved) == ("lost", {"sheep": 1})


def test_a_wolf_pins_its_catch_for_two_turns_before_it_eats():
    assert "S" in play("S..W#@", "wait " * 4).map
    assert play("S..W#@", "wait " * 5).rescue.lost == {"sheep": 1}


def test_a_wolf_can_be_lifted_off_its_catch():
    assert play("S..W/#.##/.@##", "wait up up").map.startswith("S@")


def test_a_tortoise_and_the_hull_stun_a_wolf():
    assert "Tortoise stunned Wolf" in play("T@.W", "left throw:right").log
    assert "Boat stunned Wolf" in play("Y@.W/#.##", "wait down").log


def test_an_eagle_dives_two_turns_after_marking_but_not_beside_a_tree():
    assert "H" in play("H..V####@", "wait wait", **{"species.hare.flee_chance": 0}).map
    assert play("H..V####@", "wait " * 3).rescue.lost == {"hare": 1}
    assert play("&H..V####@", "wait " * 5).rescue.lost == {}


def test_a_fox_eats_its_catch_at_its_earth():
    result = play("HF..e####@", "wait " * 3)
    assert (result.rescue.lost, result.map) == ({"hare": 1}, "...Fe####@")


def test_what_he_brought_is_not_saved_by_going_back():
    result = play("Y@", "unload:tortoise left", hold=["tortoise"])
    assert (result.world.turn, result.rescue.saved, result.rescue.animals) == (1, {}, 0)


def test_the_young_count_as_their_parents_and_the_sick_are_refused():
    assert play("Ys@", "left left").rescue.saved == {"sheep": 1}
    assert play("Y$@", "left left").rescue.saved == {}


def test_a_newcomer_comes_out_beside_its_burrow():
    assert play("@#n.", events=[{"at": 1, "do": "put:hare:2:0"}]).map == "@#nH"


def test_a_preview_tells_each_fate_and_what_waiting_on_would_cost():
    world = play("S..W/..../.@..").world
    shown = previews(world)
    assert [(fate.befell, turns) for fate, turns in zip(shown["wait"].fates, shown["wait"].lost_in, strict=True)] == [
        ("stays", 0),
        ("stunned", 4),
        ("rests", 0),
    ]
    assert shown["wait"].quarries == {world.grid.cell(3, 0): world.grid.cell(0, 0)}


def test_a_lob_passes_over_what_is_between():
    assert play("YT.H@", "left throw:left").rescue.saved == {}
    assert play("YT.H@", "left throw:left", **{"species.human.lobs": True}).rescue.saved == {"hare": 1}


def test_he_leaves_a_cutting_behind_to_lift_an_animal():
    result = play("@dT", "right right")
    assert (result.map, len(result.human.carrying)) == (".d@", 1)


def test_with_full_hands_he_pushes_one_that_has_room_and_squeezes_past_one_that_has_none():
    assert play("@TT.", "right right").map == ".@.T"
    result = play("@TT#", "right right")
    assert (result.map, len(result.human.carrying)) == (".T@#", 1)


def test_one_that_is_led_finds_its_way_round_a_rock():
    assert play("..../.#S./Y~~./g@~.", "left wait wait wait wait wait wait").rescue.saved == {"sheep": 1}


def test_a_grazer_does_not_go_for_grass_that_is_about_to_drown():
    assert play("Y@.Hg", sinks="....a").rescue.ashore == {"hare": 1}


def test_a_grazer_steps_round_a_cutting():
    assert play("@#Hdg/Y#...").rescue.ashore["dandelion"] == 1


def test_a_penguin_cannot_hem_him_in_but_a_bear_can():
    assert play("@P#", "right").map == "P@#"
    assert play("@M#", "right").map.endswith("M#")


def test_a_throw_into_the_boat_clears_a_plant_and_not_a_rock():
    assert play("Y.dH@", "left throw:left").rescue.saved == {"hare": 1}
    assert play("Y.#H@", "left throw:left").rescue.saved == {}


def test_he_leaves_grass_behind_for_a_cutting_and_not_the_other_way_round():
    for rows in ("@gd", "@dg"):
        result = play(rows, "right right", **{"species.grass.sprout_chance": 0.001})
        assert [result.world.scenario.of(kind).id for kind in result.human.carrying] == ["dandelion"]


def test_the_boat_holds_still_for_a_throw_and_comes_nearer_if_he_waits():
    assert play("~~~~/Y.@H", "right throw:left").rescue.saved == {"hare": 1}
    assert play("~~~~/Y.@H", "right wait").map == ".Y../...@"


@pytest.mark.parametrize(("obliges", "saved"), [(True, {"hare": 1}), (False, {})])
def test_a_boat_that_obliges_leaves_his_corner_for_a_berth_that_he_can_throw_to(obliges, saved):
    result = play("~Y#./~.H@/~###", "left throw:left", **{"species.boat.obliges": obliges})
    assert result.rescue.saved == saved


@pytest.mark.parametrize(("obliges", "saved"), [(True, {"penguin": 1}), (False, {})])
def test_a_boat_that_obliges_waits_for_a_swimmer_alongside(obliges, saved):
    rows, sea = "PY...../......@", "~~~~~~~\n~~~~~~,"
    assert play(rows, ground_map=sea, **{"species.boat.obliges": obliges}).rescue.saved == saved


def test_it_does_not_sail_round_the_island_to_line_up():
    rows = "~~~~~~/~#~##~/~#.##~/~#H@#~/~Y###~/~~~~~~"
    assert play(rows, "left wait", **{"species.boat.obliges": True}).map.split("/")[4] == ".Y###."


@pytest.mark.parametrize(("fears", "sheep"), [(["hogweed"], 1), ([], 0)])
def test_an_animal_does_not_walk_up_to_a_burning_thing_that_it_fears(fears, sheep):
    hogweed = next(one.glyph for one in library().all_species if one.id == "hogweed")
    result = play(f"Y@#S..g/~##.{hogweed}##", "wait wait wait", **{"species.sheep.fears": fears})
    assert result.rescue.ashore.get("sheep", 0) == sheep


def test_newcomers_are_counted_until_they_come():
    events = [{"at": 2, "do": "put:lamb:3:0"}, {"at": 99, "do": "put:hare:3:0"}]
    assert play("Y@..", events=events).rescue.coming == {"sheep": 1}
    assert play("Y@..", "wait left", events=events).rescue.coming == {"sheep": 1}  # He left as it was due.
    arrived = play("Y@..", "wait wait", events=events).rescue
    assert (arrived.coming, arrived.ashore) == ({}, {"sheep": 1})


def test_one_that_is_lured_goes_aboard_from_beside_him():
    assert play("Yg@.S", "left wait wait wait").rescue.saved == {"sheep": 1}


@pytest.mark.parametrize(
    ("boon", "rows", "moves", "saved"),
    [
        ("stampede", "Y...G..@", "left", {"goose": 1}),
        ("in-file", "Y@H/~../~.S", "right left wait wait wait", {"sheep": 1}),
        ("boars-snout", "Y@d/~../~.E", "right left wait wait wait", {"hedgehog": 1}),
        ("mittens", "Y@F#", "right left left", {"fox": 1}),
    ],
)
def test_a_boon_saves_one_who_would_have_stayed(boon, rows, moves, saved):
    assert (play(rows, moves).rescue.saved, play(rows, moves, boons=[boon]).rescue.saved) == ({}, saved)


def test_a_sheep_has_a_lamb_for_each_meal_and_a_lamb_has_none():
    assert play("Y@#Sg./~.#sg.", boons=["spring-lambs"]).rescue.animals == 3


def test_a_boon_lets_a_land_animal_swim():
    assert (
        play(
            "Y~~T#@",
            "wait wait wait",
            sinks="...a..",
            boons=["swimming-lessons"],
            **{"species.tortoise.move_chance": 0},
        ).rescue.lost
        == {}
    )


def test_a_fox_that_a_goose_has_pecked_can_be_lifted():
    glyphs = {one.id: one.glyph for one in library().all_species}
    result = play(f"Y@{glyphs['fox']}G#", "wait right")
    assert [result.world.scenario.of(kind).id for kind in result.human.carrying] == ["fox"]


@pytest.mark.parametrize(("effect", "blows"), [({"spawn": "hare"}, 0), ({"stun": 1}, 1)])
def test_a_preview_shows_no_blow_from_a_neighbour_that_does_nothing_to_him(effect, blows):
    reaction = {"when": "beside", "whom": ["human"], **effect}
    world = play_out(island(".T@./....", **{"species.tortoise.on": [reaction], "species.tortoise.reach": 0}), "").world
    waiting = previews(world)["wait"]
    assert ev.REACTED in waiting.events["what"]
    assert (len(waiting.blows), len(waiting.quarries)) == (blows, blows)
