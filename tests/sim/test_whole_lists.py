"""Each test walks a whole list, so that an entry which is added and then forgotten somewhere fails here."""

import pytest

from game.sim import commands
from game.sim.rules import goals, hands
from game.sim.spec import goal, verbs
from game.sim.spec.orders import Command
from game.sim.state import events, parts
from game.sim.world import new_events
from game.text import chronicle
from game.text.goals import clause_text
from game.ui.world import hinting
from tests.worlds import begin, drawn

TASK = {"kind": "survive", "turns": 9}


def world_with_every_part(**changes):
    wolf = {"dives": 2, "varies": {"strength": 1}, "on": [{"when": "beside", "take": True}]}
    settings = {"flood": {"sea": "water"}, "goal": TASK, "human": {"hearts": 2}}
    return begin(drawn("@W./.=.", wolf=wolf, **settings | changes))


def test_that_world_has_every_part():
    assert {part.name for part in world_with_every_part().parts} >= {part.name for part in parts.LATER_PARTS}


@pytest.mark.parametrize("what", range(len(events.KINDS)), ids=events.NAMES)
def test_apply_has_a_case_for_each_event(what):
    world = world_with_every_part()
    player, wolf = world.now.player, world.now.player + 1
    kinds = {"who": world.kind[player], "whom": world.kind[wolf]}
    assert events.KINDS[what].part in {part.name for part in world.parts}
    world.fold(new_events(1, what=what, at=player, to=wolf, **kinds))


def test_an_event_a_goal_or_a_verb_with_no_case_fails_at_once():
    world = world_with_every_part()
    with pytest.raises(NotImplementedError):
        world.fold(new_events(1, what=len(events.KINDS)))
    with pytest.raises(NotImplementedError):
        hands.can_do(world.state(), len(verbs.ALL), 0, 1)
    with pytest.raises(NotImplementedError):
        commands.decide(begin(drawn("@")), Command("dance", len(verbs.ALL)))
    world.state().clauses[0].kind = len(goal.KINDS)
    with pytest.raises(NotImplementedError):
        goals.holds(world.state(), 0)


@pytest.mark.parametrize("verb", verbs.TAKE_A_TURN)
def test_the_rules_have_a_case_for_each_move(verb):
    world = begin(drawn("@=./...", boat=[0, 1]))
    world.play(verb, 1)
    assert world.turn == 1


@pytest.mark.parametrize("kind", goal.KINDS)
def test_each_goal_is_judged_and_worded(kind):
    world = world_with_every_part(goal={"kind": kind, "species": ["wolf"], "turns": 9, "place": [0, 0]})
    assert goals.holds(world.state(), 0) == (kind in ("survive", "keep", "spare", "reach"))
    assert clause_text(world.scenario.goal, world.scenario)


def test_each_cause_of_death_is_told_in_the_log():
    assert [why for why in events.DEATHS if (events.DIED, why) not in chronicle.PHRASES] == [
        events.TURNED
    ]  # as a birth


def test_all_that_an_organism_owns_goes_with_it_and_none_of_it_to_a_newborn():
    world = world_with_every_part()
    wolf, kind = world.now.player + 1, world.kind[world.now.player + 1]
    owned = [part for part in parts.LATER_PARTS if part.per == "organism"]

    def words(part, cell):
        return getattr(world, part.name)[cell : cell + 1].view("i4")

    for part in owned:
        words(part, wolf)[:] = 7
    world.fold(new_events(1, what=events.MOVED, at=wolf, to=wolf + 1))
    assert all((words(part, wolf + 1) == 7).all() for part in owned)
    world.fold(new_events(2, what=[events.DIED, events.BORN], why=events.ENDED, to=wolf + 1, whom=kind))
    assert all(words(part, wolf + 1).any() == part.outlasts_its_owner for part in owned)


def test_a_hint_has_words_for_each_move_that_a_challenge_allows():
    assert {verbs.STEP, *hinting._DEEDS} == set(verbs.IN_A_CHALLENGE)
