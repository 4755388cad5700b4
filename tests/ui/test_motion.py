from game.sim import commands
from game.ui.board.motion import APPEAR, ATTACK, DIE, WALK, motion_of
from tests.worlds import begin, drawn


def motion(row, **changes):
    """Each dancer as its glyph, its role, and the columns where it starts, lunges and ends."""
    world = begin(drawn(row, **changes))
    moved = motion_of(commands.perform(world, commands.parse("wait", world.scenario)))
    movers = {
        (world.scenario.of(kind).glyph, role, *(world.grid.xy(cell)[0] for cell in (start, target, end)))
        for kind, start, end, target, role in zip(*(column.tolist() for column in moved[:5]), strict=True)
    }
    return movers, [name for name, _ in moved.effects]


def test_a_walker_walks():
    assert motion("W.") == ({("W", WALK, 0, 0, 1)}, [])


def test_a_winner_charges_into_the_losers_cell():
    assert motion("WS") == ({("W", ATTACK, 0, 0, 1), ("S", DIE, 1, 1, 1)}, ["hit"])


def test_a_repelled_attacker_lunges_and_stays():
    assert motion("ST", still=["tortoise"]) == ({("S", ATTACK, 0, 1, 0)}, ["hit"])


def test_one_that_walks_to_its_death_is_seen_to_get_there():
    assert motion("S.h") == ({("S", DIE, 0, 0, 1)}, ["flame"])


def test_a_child_pops_up():
    assert motion("WW.") == ({("W", APPEAR, 2, 2, 2)}, ["heart"])


def test_what_is_thrown_flies_and_what_was_lifted_is_left_to_the_player():
    world = begin(drawn("T@...", still=["tortoise"], tortoise={"portable": True}))
    lift, throw = (
        motion_of(commands.perform(world, commands.parse(word, world.scenario)))
        for word in ("lift:left", "throw:right")
    )
    assert (len(lift.kind), lift.lifted_from) == (0, world.grid.cell(0, 0))
    assert (throw.flies.tolist(), throw.end.tolist()) == ([1], [world.grid.cell(4, 0)])
