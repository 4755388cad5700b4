"""What the great storm costs Home. Those on the shore stand for most of their kind."""

from collections import Counter
from collections.abc import Mapping

from game.sim import commands
from game.sim.asking.rescue import grown
from game.sim.commands import Command
from game.sim.state.arrays import EMPTY
from game.sim.world import World

_ON_LOW_GROUND = 0.9  # of each species


def toll(counts: Mapping[str, int], saved: Mapping[str, int], lost: Mapping[str, int]) -> dict[str, int]:
    """How many of each are taken from Home, by the share of those on the shore who were not saved."""
    shore = Counter(saved) + Counter(lost)
    shares = {name: lost.get(name, 0) / shore[name] for name in shore if name in counts}
    taken = {name: round(counts[name] * _ON_LOW_GROUND * share) for name, share in shares.items()}
    return {name: count for name, count in taken.items() if count}


def sweeping(home: World, taken: Mapping[str, int]) -> list[Command]:
    """The commands that take so many from Home, the farthest from its middle first."""
    grid, scenario, left = home.grid, home.scenario, Counter(taken)
    middle, clears = grid.cell(grid.width // 2, grid.height // 2), []
    for cell in sorted(grid.cells().ravel().tolist(), key=lambda cell: -grid.distance(cell, middle)):
        if home.kind[cell] != EMPTY and left[name := grown(scenario.of(home.kind[cell]), scenario).id] > 0:
            left[name] -= 1
            clears.append(commands.parse("clear:{}:{}".format(*grid.xy(cell)), scenario))
    return clears
