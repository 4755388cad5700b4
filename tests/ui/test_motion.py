import pytest

from game.sim import commands
from game.ui.board.motion import motion_of
from game.ui.board.roles import APPEAR, ATTACK, DIE, FLINCH, IMPACT, SHOVED, TAKEN, THROWN, WALK
from tests.worlds import begin, drawn


def motion(row, **changes):
    """Each act as its glyph, its role, and the columns where it starts, lunges and ends, by when it begins."""
    world = begin(drawn(row, **changes))
    moved = motion_of(commands.perform(world, commands.parse("wait", world.scenario)))
    acts = {
        (world.scenario.of(kind).glyph, role, *(world.grid.xy(cell)[0] for cell in (start, target, end))): begins
        for kind, start, end, target, role, _, begins in zip(*(column.tolist() for column in moved[:7]), strict=True)
    }
    return acts, [sign.name for sign in moved.signs]


def test_a_walker_walks():
    assert motion("W.") == ({("W", WALK, 0, 0, 1): 0}, [])


def test_a_winner_charges_into_the_losers_cell():
    assert motion("WS") == ({("W", ATTACK, 0, 0, 1): 0, ("S", DIE, 1, 1, 1): 0}, ["hit"])


def test_a_repelled_attacker_lunges_and_stays():
    assert motion("ST", still=["tortoise"]) == ({("S", ATTACK, 0, 1, 0): 0}, ["hit"])


def test_one_that_walks_to_its_death_is_seen_to_get_there_first():
    acts, signs = motion("S.h")
    assert acts["S", WALK, 0, 0, 1] < acts["S", DIE, 1, 1, 1]
    assert signs == ["flame"]


def test_a_child_pops_up():
    assert motion("WW.") == ({("W", APPEAR, 2, 2, 2): 0}, ["heart"])


def test_a_push_begins_as_the_blow_lands():
    acts, _ = motion("WS..", still=["sheep"], wolf={"on": [{"when": "attack", "push": 2}]})
    assert acts == {("W", ATTACK, 0, 1, 0): 0, ("S", SHOVED, 1, 1, 3): IMPACT}


@pytest.mark.parametrize(
    ("effect", "role", "sign"),
    [
        ({"stun": 2}, FLINCH, "hit"),
        ({"drain": 1}, FLINCH, "drain"),
        ({"hurt": True}, DIE, "hit"),
        ({"change": "fox"}, DIE, "puff"),
        ({"take": True}, TAKEN, None),
        ({"take": True, "swallow": True}, TAKEN, "gulp"),
    ],
)
def test_each_effect_on_another_is_seen(effect, role, sign):
    acts, signs = motion("WS", still=["sheep"], sheep={"portable": True}, wolf={"on": [{"when": "attack", **effect}]})
    assert ("S", role) in [act[:2] for act in acts]
    assert signs == ([sign] if sign else [])


def test_what_is_lifted_comes_to_him_and_what_is_thrown_flies():
    world = begin(drawn("T@...", still=["tortoise"], tortoise={"portable": True}))
    lift, throw = (
        motion_of(commands.perform(world, commands.parse(word, world.scenario)))
        for word in ("lift:left", "throw:right")
    )
    assert (lift.role.tolist(), list(lift.laden_at)) == ([TAKEN], [world.now.player])
    assert (throw.role.tolist(), throw.end.tolist()) == ([THROWN], [world.grid.cell(4, 0)])
