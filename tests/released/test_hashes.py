import pytest

from game.content.library import findings
from game.content.mod import read_mod
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.start import begun
from tests.released import FOLDER, HASHES, library_with


def spelt_out(moves):
    """A puzzle's are its solution, and an open world's are such as "wait*60"."""
    word, _, times = moves.partition("*")
    return [word] * int(times) if times else moves.split()


@pytest.mark.parametrize(("mod", "name", "seed", "moves", "released"), HASHES, ids=[f"{m}-{n}" for m, n, *_ in HASHES])
def test_a_released_world_or_puzzle_keeps_its_hash(mod, name, seed, moves, released, compiled):
    scenario = library_with(mod).resolver.named(name)
    world = begun(scenario, seed, compiled)
    for word in spelt_out(moves):
        if not outcome_of(world):
            commands.perform(world, commands.parse(word, scenario))
    assert world.hash() == released


@pytest.mark.parametrize("mod", ["harvest", "savanna"])
def test_a_released_mod_still_loads_with_no_error(mod):
    assert findings(read_mod(FOLDER / "mods" / mod))[0] == []
