"""Saving as many as can be saved from a sinking island, by a beam that looks so many turns ahead."""

from typing import NamedTuple

import numpy as np

from game.sim.spec.orders import Command
from game.sim.state.arrays import UNDECIDED
from game.sim.world import World
from game.solver.beam import Beam
from game.solver.workspace import ESTIMATE, VERDICT


class Plan(NamedTuple):
    estimate: int  # of where it ends; less is better
    moves: list[Command]
    is_whole: bool  # It goes on to the island's end.


def best_plan(beam: Beam, world: World, width: int, turns: int | None = None) -> Plan:
    """Of so many turns, or else of all that are left."""
    nodes, best, turn = beam.root(world), None, 0
    while len(nodes.states):
        nodes, turn = beam.with_instants(nodes, width // 2), turn + 1
        tries = beam.try_all(nodes)
        has_ended = tries.results[:, VERDICT] != UNDECIDED
        if len(ends := np.flatnonzero(has_ended | (turn == turns))):
            row = int(ends[tries.results[ends, ESTIMATE].argmin()])
            if best is None or tries.results[row, ESTIMATE] < best.estimate:
                best = Plan(int(tries.results[row, ESTIMATE]), beam.path(nodes, tries, row), bool(has_ended[row]))
        if turn == turns:
            break
        nodes = beam.make(nodes, beam.choose(tries, width))
    return best or Plan(0, [], True)
