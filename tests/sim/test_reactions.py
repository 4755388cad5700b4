"""Each trigger, condition and effect, on a map drawn in text."""

import pytest

from game import api
from game.errors import InputError
from game.sim.asking.player import outcome_of
from game.text.reactions import reaction_texts
from tests.worlds import drawn, play, write_files

STILL = ["sheep", "tortoise", "fox", "antelope"]


def react(rows, *on, moves="wait", who="wolf", still=STILL, **changes):
    """A wolf goes for any sheep beside it, and nothing else moves."""
    changes["wolf"] = {"hunts": ["sheep", "human"], "reach": 0} | changes.get("wolf", {})
    changes[who] = changes.get(who, {}) | {"on": list(on)}
    return play(rows, moves, still=still, certain=True, **changes)


def counts(result):
    return {one.id: int(n) for one, n in zip(result.world.scenario.species, result.world.counts, strict=True) if n}


@pytest.mark.parametrize(
    ("rows", "effects", "after"),
    [
        ("WS...", {}, "WS..."),
        ("WS...", {"push": 2}, "W..S."),
        ("WS.T.", {"push": 3}, "W.ST."),
        ("WS...", {"hurt": True}, "W...."),
        ("WS...", {"change": "fox"}, "WF..."),
        ("WS...", {"hurt": True, "change": "fox", "push": 1}, "W...."),
        (".WS..", {"spawn": "grass"}, "gWS.."),
        ("WS...", {"become": "fox"}, "FS..."),
        ("WS...", {"vanish": True}, ".S..."),
        ("WS...", {"stun": 1, "fight": True}, ".W..."),
        ("WS...", {"push": 1, "fight": True}, "W.S.."),
        ("WS...", {"take": True}, "WS..."),
    ],
)
def test_an_attack_takes_the_place_of_the_meeting(rows, effects, after):
    assert react(rows, {"when": "attack", **effects}).map == after


@pytest.mark.parametrize(
    ("grid", "rows", "after"),
    [("square", "W../.S./...", "W../.../..S"), ("cross", "W/S/.", "W/./S"), ("hex", "W../S../...", "W../.../.S.")],
)
def test_a_push_goes_straight_away_on_each_grid(grid, rows, after):
    assert react(rows, {"when": "attack", "push": 1}, grid=grid).map == after


def test_the_first_that_fits_is_done_and_no_other():
    on = (
        {"when": "attack", "whom": ["fox"], "hurt": True},
        {"when": "attack", "push": 1},
        {"when": "attack", "vanish": True},
    )
    assert react("WS.", *on).map == "W.S"


def test_the_attacked_reacts_only_if_the_attacker_does_not():
    shove = {"when": "attacked", "push": 1}
    assert react(".WS", shove, who="sheep").map == "W.S"
    assert react(".WS", shove, who="sheep", wolf={"on": [{"when": "attack", "change": "fox"}]}).map == ".WF"


def test_a_shell_is_judged_first_and_immortality_stops_hurt():
    assert react("WS", {"when": "attack", "hurt": True}, sheep={"shell": 10}).log == ["Sheep repelled Wolf (9)"]
    assert react("W@", {"when": "attack", "hurt": True}, moves="ability wait", ability="immortality").map == "W@"


@pytest.mark.parametrize("initiative", [0, 9], ids=["before its move", "after its move"])
def test_a_stun_costs_so_many_moves_whoever_acts_first(initiative):
    stun = {"when": "beside", "whom": ["human"], "stun": 2, "vanish": True}
    moves = ["wait"] * (initiative > 0) + ["right"] * 3
    assert react("T@...", stun, who="tortoise", moves=" ".join(moves), human={"initiative": initiative}).map == "..@.."


def test_a_rest_skips_moves_and_the_resting_do_not_react():
    lay = {"when": "turn", "spawn": "grass", "rest": 2}
    assert counts(react(".../.W./...", lay, moves="wait " * 4))["grass"] == 2


def test_drain_stops_at_nothing():
    result = react("WT", {"when": "beside", "drain": 5})
    assert result.world.body["strength"][result.world.living[-1]] == 0
    assert result.log == ["Wolf sapped Tortoise to 0"]


def test_a_meal_comes_once_the_winner_has_moved():
    assert react("WS.", {"when": "meal", "whom": ["sheep"], "spawn": "grass", "become": "fox"}).map == "gF."


def test_a_death_reaches_its_killer_and_sets_off_no_other():
    revenge = {"when": "death", "hurt": True}
    assert react("WS", revenge, who="sheep", wolf={"on": [{"when": "death", "become": "fox"}]}).map == ".."
    assert react("WS..", {"when": "death", "push": 1}, who="sheep").map == "W..."


def test_a_death_by_a_reaction_is_reacted_to_but_not_one_that_leaves_no_remains():
    seed = {"on": [{"when": "death", "become": "grass"}]}
    assert react("WS", {"when": "attack", "hurt": True}, sheep=seed).map == "Wg"
    assert react("WS", {"when": "attack", "change": "fox"}, sheep=seed).map == "WF"


def test_a_landing_meets_what_stopped_it():
    bang = {"when": "landing", "whom": ["sheep"], "push": 1, "vanish": True}
    assert react("=@..S.", bang, who="log", moves="lift:left throw:right").map == ".@...S"
    assert react("=@....", bang, who="log", moves="lift:left throw:right").map == ".@..=."


@pytest.mark.parametrize(
    ("condition", "born"),
    [
        ({"every": 3}, 2),
        ({"chance": 0.5}, 3),
        ({"chance": 0.2}, 1),
        ({"ground": ["ice"]}, 0),
        ({"ground": ["meadow"]}, 6),
        ({"season": ["night"]}, 2),
        ({"carrying": True}, 0),
        ({"carrying": False}, 6),
    ],
)
def test_each_condition_must_hold(condition, born):
    seasons = [{"name": "Day", "turns": 2}, {"name": "Night", "turns": 1}]
    result = react(".../.W./...", {"when": "turn", "spawn": "grass", **condition}, moves="wait " * 6, seasons=seasons)
    assert counts(result).get("grass", 0) == born


def test_a_tag_that_nobody_has_never_fits():
    assert react("WS", {"when": "attack", "whom": ["#ghost"], "vanish": True}).map == ".W"


def test_what_is_taken_is_alive_and_comes_down_again():
    take, drop = {"when": "beside", "whom": ["log"], "take": True}, {"when": "turn", "every": 2, "drop": True}
    held = react(".W=", take, drop)
    assert (held.map, counts(held)) == (".W.", {"wolf": 1, "log": 1})
    assert react(".W=", take, drop, moves="wait wait").map == "=W."


def test_a_load_outlives_its_carrier_and_stays_with_what_it_becomes():
    take = {"when": "beside", "whom": ["log"], "take": True}
    assert react("=SW", take, who="sheep", sheep={"initiative": 9}).map == ".W="
    fox = {"on": [{"when": "turn", "drop": True}]}
    assert react("W=", take | {"become": "fox"}, fox=fox, moves="wait wait").map == "F="


def test_the_player_takes_into_his_hands_and_is_neither_taken_nor_changed():
    assert len(react("@=", {"when": "beside", "take": True}, who="human").human.carrying) == 1
    assert react("W@", {"when": "attack", "take": True, "change": "fox"}, human={"portable": True}).map == "W@"


def test_each_boon_is_a_list_of_its_own(tmp_path):
    files = {
        f"boons/{name}.toml": f'[species.human]\non = [{{ when = "attack", {effect} }}]'
        for name, effect in (("sap", "drain = 1"), ("shove", "push = 1"))
    }
    world = 'map = "@S."\nboons = ["sap", "shove"]\n[species.sheep]\nmove_chance = 0'
    game = api.load("two", 1, mods=write_files(tmp_path, files | {"scenarios/two.toml": world}))
    game.step("right")
    assert [(one.x, one.strength) for one in game.organisms if one.species == "sheep"] == [(2, 3)]


@pytest.mark.parametrize(
    ("rows", "move", "after"),
    [("W@", "wait", "W@"), ("@W", "right", "@W"), ("h@", "wait", "h@"), ("@b", "right", "@.")],
)
def test_what_would_kill_him_costs_a_heart(rows, move, after):
    wolf = {"hunts": ["human"]} if move == "wait" else {"move_chance": 0}
    result = play(rows, move, human={"hearts": 3}, wolf=wolf)
    assert (result.map, result.human.hearts) == (after, 2)
    assert not result.world.body["fed"][result.world.living].any()


def test_he_dies_with_the_last_heart():
    result = play(
        "W@", "wait wait", human={"hearts": 2}, wolf={"hunts": ["human"]}, goal={"kind": "survive", "turns": 5}
    )
    assert (result.map, outcome_of(result.world)) == (".W", "lost")


def test_a_flier_crosses_any_ground():
    assert play("W.", ground=",~", wolf={"habitat": ["meadow"], "flies": True}).map == ".W"


@pytest.mark.parametrize(
    ("reaction", "complaint"),
    [
        ({"when": "turn", "push": 1}, r"on\[1\].push: it needs an other"),
        ({"when": "beside", "fight": True}, r"on\[1\].fight: it needs a meeting"),
        ({"when": "atack"}, r'on\[1\].when: unknown value "atack"; did you mean "attack"'),
        ({"when": "turn", "spwan": "grass"}, r'on\[1\]: unknown key "spwan"; did you mean "spawn"'),
        ({"when": "turn", "spawn": "gras"}, r'on\[1\].spawn: unknown species "gras"'),
        ({"when": "turn", "become": "human"}, r"on\[1\].become: human is played"),
        ({"when": "turn", "paint": "lava"}, r'on\[1\].paint: unknown ground "lava"'),
        ({"when": "attack", "stun": -1}, r"on\[1\].stun: -1 is not a whole number"),
        ({"push": 1}, r"on\[1\]: when is missing"),
    ],
)
def test_a_bad_reaction_is_refused_by_its_key(reaction, complaint):
    with pytest.raises(InputError, match=complaint):
        drawn("W", wolf={"on": [reaction]})


def test_seventeen_are_refused():
    with pytest.raises(InputError, match="limit of 16"):
        drawn("W", wolf={"on": [{"when": "turn"}] * 17})


def test_the_guide_words_a_reaction():
    scenario = drawn(
        "W", wolf={"on": [{"when": "attack", "whom": ["sheep", "fox"], "chance": 0.5, "push": 2, "rest": 1}]}
    )
    assert reaction_texts(scenario.of(scenario.kind_named("wolf")), scenario.species, scenario.grounds) == [
        "When it attacks Sheep or Fox, 50% of the time: it pushes that one 2 cells, it rests 1 turn."
    ]


def test_a_web_holds_whoever_walks_into_it():
    web = {"when": "attacked", "stun": 2, "vanish": True}
    assert react("@g..", web, who="grass", moves="right right right right").map == ".@.."


def test_a_slime_splits_when_it_is_hit():
    assert react("WS.", {"when": "attacked", "spawn": "sheep"}, who="sheep").map == "WSS"


def test_a_cuckoo_turns_a_neighbours_young_into_its_own():
    assert react("Ws", {"when": "beside", "whom": ["lamb"], "change": "cub"}, lamb={"move_chance": 0}).map == "Ww"
