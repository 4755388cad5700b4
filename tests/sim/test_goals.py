"""The player's hands, the boat, and goals in several parts."""

from functools import partial

import pytest

from game.sim import commands
from game.sim.asking.player import outcome_of, standing_of
from tests import worlds


@pytest.fixture(params=["square", "cross", "hex"])
def play(request):
    return partial(worlds.play, grid=request.param, still=["lamb"])


def outcome(result):
    return outcome_of(result.world)


def carried(result):
    return [result.world.scenario.of(kind).id for kind in result.human.carrying]


def test_he_lifts_sets_down_and_throws(play):
    assert (play("=@....", "lift:left").map, carried(play("=@....", "lift:left"))) == (".@....", ["log"])
    assert play("=@....", "lift:left drop:right").map == ".@=..."
    assert play("=@....", "lift:left throw:right").map == ".@..=."
    assert play("=@....", "lift:left throw:right", human={"throws": 4}).map == ".@...="


def test_a_throw_lands_before_what_is_not_free_for_it(play):
    assert play("=@.#.", "lift:left throw:right").map == ".@=#."
    assert play("=@...", "lift:left throw:right", ground=",,,~,", log={"habitat": ["meadow"]}).map == ".@=.."


@pytest.mark.parametrize("move", ["lift:right", "drop:right", "throw:right", "stow", "sail", "unload:log"])
def test_what_cannot_be_done_is_a_wait(play, move):
    assert play("=@=", f"lift:left {move}").world.hash() == play("=@=", "lift:left wait").world.hash()


def test_what_is_carried_is_alive_and_harmless_and_does_not_age(play):
    result = play("s@", "lift:left " + "wait " * 20 + "drop:left wait", lamb={"burns": False})
    assert result.map == "s@"
    held = play("h@", "lift:left wait", hogweed={"portable": True})
    assert (held.map, held.world.counts.sum()) == (".@", 2)


def test_with_more_hands_the_last_lifted_goes_first(play):
    result = play("=@%", "lift:left lift:right drop:left", human={"carries": 2})
    assert (result.map, carried(result)) == ("%@.", ["log"])


def test_a_throw_stuns_and_a_sleeper_can_be_lifted(play):
    changes = {"log": {"stuns": 3}, "human": {"initiative": 9}, "wolf": {"hunts": ["sheep"]}, "sheep": {"reach": 0}}
    stun = "lift:left put:wolf:3:0 put:sheep:4:0 throw:right"
    assert play("=@...", f"{stun} wait wait", **changes).map == ".@=WS"
    assert play("=@...", f"{stun} wait wait wait", **changes).map == ".@=.W"
    sleepy = {"wolf": {"rests": 5, "hunts": ["sheep"]}, "human": {"lifts_sleepers": True}}
    assert carried(play("@SW", "lift:right", **sleepy)) == ["wolf"]


def test_scooping_vaulting_and_being_burdened(play):
    scooped = play("@%", "right", human={"scoops": True})
    assert (scooped.map, carried(scooped)) == (".@", ["carcass"])
    assert play("@#.", "right", human={"vaults": True}).map == ".#@"
    assert play("@=", "lift:right ability", human={"burdened": True}).human.ability == "locked"


def test_the_legal_moves_are_those_that_would_do_something(play):
    words = [command.word for command in commands.legal(play("=@.", "lift:left").world)]
    assert sorted(words) == ["ability", "drop:left", "drop:right", "left", "right", "throw:left", "throw:right", "wait"]


DELIVER = {"kind": "deliver", "species": ["lamb"], "place": [3, 0], "turns": 6}


def test_delivering_takes_it_off_the_board_beside_the_place(play):
    assert outcome(play("s@..", "lift:left", goal=DELIVER)) is None
    won = play("s@..", "lift:left right", goal=DELIVER)
    assert (outcome(won), carried(won), won.world.counts.sum(), won.world.tally["died"].sum()) == ("won", [], 1, 0)
    assert outcome(play("s@..", "lift:left right" + " wait" * 4, goal=DELIVER | {"count": 2})) == "lost"


def test_one_that_boards_delivers_itself(play):
    assert outcome(play("@.s.", goal=DELIVER, lamb={"boards": True})) == "won"


def test_spare_is_lost_by_one_death(play):
    goal = {"kind": "spare", "species": ["lamb"], "turns": 2}
    assert [outcome(play("@ss", moves, goal=goal)) for moves in ("wait", "wait wait", "right")] == [None, "won", "lost"]


def test_breed_counts_births_and_not_what_is_put(play):
    goal = {"kind": "breed", "species": ["penguin"], "turns": 5}
    assert [outcome(play("P.", "wait " * turns, goal=goal)) for turns in (2, 3)] == [None, "won"]
    assert outcome(play("P.", "put:penguin:1:0 wait", goal=goal, stock={"penguin": 1})) is None


REACH = {"kind": "reach", "place": [2, 0], "turns": 4}
SPARE = {"kind": "spare", "species": ["grass"]}


def test_also_must_hold_as_well(play):
    goal = REACH | {"also": [SPARE]}
    assert outcome(play("@..g", "right right", goal=goal)) == "won"
    assert outcome(play("@g..", "right", goal=goal)) == "lost"


def test_then_counts_only_afterwards(play):
    goal = REACH | {"then": {"kind": "reach", "place": [0, 0]}}
    assert [outcome(play("@..", moves, goal=goal)) for moves in ("wait", "right right")] == [None, None]
    assert outcome(play("@..", "right right left left", goal=goal)) == "won"
    assert outcome(play("@..", "right right left wait", goal=goal)) == "lost"


@pytest.mark.parametrize(("rows", "bonus"), [("@..g", "won"), ("@g..", "lost")])
def test_a_bonus_does_not_decide_the_outcome(play, rows, bonus):
    result = play(rows, "right right", goal=REACH | {"bonus": SPARE})
    assert (outcome(result), standing_of(result.world).bonus) == ("won", bonus)


def test_with_a_boat_only_sailing_in_time_wins(play):
    def after(moves):
        return outcome(play("@..", moves, goal=REACH, boat=[0, 0]))

    assert [after("right right"), after("right right sail"), after("right right left sail")] == [None, None, "won"]
    assert [after("sail"), after("right right left wait")] == ["lost", "lost"]


def test_the_hold_is_emptied_before_the_settlers_and_has_five_places(play):
    boat = {"boat": [0, 0], "hold": ["log"], "settlers": {"log": 1}}
    first = standing_of(play("@.", "unload:log", **boat).world)
    assert (first.hold, list(first.settlers.values())) == ((), [1])
    assert play(".@.", "unload:log drop:left unload:log drop:right unload:log", **boat).map == "=@="
    assert len(standing_of(play("@=", "lift:right stow", **boat).world).hold) == 2
    assert carried(play("@=", "lift:right stow", boat=[0, 0], hold=["log"] * 5)) == ["log"]
