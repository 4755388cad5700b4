"""Players that never see the dice to come: they try moves on dice of their own."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.spec.orders import Command
from game.sim.state.arrays import UNDECIDED
from game.sim.world import World
from game.solver.beam import Beam, Nodes, Numbers, Tries
from game.solver.rescuing import best_plan
from game.solver.survey import Wanted
from game.solver.workspace import ESTIMATE, LOSS, TURN, VERDICT

_OWN_SEEDS: Final = 2**62  # and on from there
_RISK_TRIALS: Final = 12
_OPENINGS: Final = 40  # ways of using the ability and the stock that are weighed in a turn
# The planner's budget for a move, which comes to at most about 12,000 nodes.
_PLANS, _WIDTH = 3, 24


class Waiting:
    def __init__(self, world: World) -> None:
        """Each bot is made for one world."""

    def choose(self, world: World) -> list[Command]:
        """Any commands that take no turn, and then one that does."""
        return [commands.WAITING]


class Careful(Waiting):
    """It weighs each move by this turn's risk and by how much nearer it leaves the goal, and looks no further."""

    def __init__(self, world: World) -> None:
        self.beam = Beam(world)

    def choose(self, world: World) -> list[Command]:
        nodes, tries, costs, _ = self._weigh(world)
        return self.beam.path(nodes, tries, int(costs.argmin())) if len(costs) else [commands.WAITING]

    def _weigh(self, world: World) -> tuple[Nodes, Tries, Numbers, Numbers]:
        """Each way to play this turn, with its estimates added up, and how often it lost."""
        beam, samples = self.beam, []
        beam.use_dice(_OWN_SEEDS)
        nodes = beam.with_instants(beam.root(world), _OPENINGS)
        for trial in range(_RISK_TRIALS):
            beam.use_dice(_OWN_SEEDS + trial)
            samples.append(beam.try_all(nodes))
        estimates = np.array([tries.results[:, ESTIMATE] for tries in samples])
        return nodes, samples[0], estimates.sum(axis=0), (estimates >= LOSS).sum(axis=0)


class Planner(Careful):
    """Among the safest moves, it takes the one with the best future over a few sets of dice."""

    depth = 10

    def choose(self, world: World) -> list[Command]:
        nodes, tries, costs, losses = self._weigh(world)
        if not len(costs):
            return [commands.WAITING]
        safest = np.flatnonzero(losses == losses.min())
        tries, costs = tries.take(safest), costs[safest]
        futures = np.sum([self._futures(nodes, tries, plan) for plan in range(_PLANS)], axis=0)
        return self.beam.path(nodes, tries, int(np.lexsort((costs, futures))[0]))

    def _futures(self, nodes: Nodes, openings: Tries, plan: int) -> Numbers:
        """The least estimate that each opening leads to. One that fell out of the beam is a little worse."""
        beam, count = self.beam, len(openings.moves)
        beam.use_dice(_OWN_SEEDS + plan)
        nodes = beam.make(nodes, openings)
        nodes = nodes._replace(paths=np.arange(count, dtype=np.int32)[:, None])
        ends = np.where(
            nodes.results[:, VERDICT] == UNDECIDED, 2 * LOSS, nodes.results[:, ESTIMATE] - TURN * self.depth
        )
        for left in range(self.depth - 2, -1, -1):
            nodes = beam.with_instants(nodes, _WIDTH // 2)
            tries = beam.try_all(nodes)
            is_end = (tries.results[:, VERDICT] != UNDECIDED) | (left == 0)
            costs = tries.results[is_end, ESTIMATE]
            np.minimum.at(
                ends, nodes.paths[tries.parents[is_end], 0], np.where(costs < LOSS, costs - TURN * left, costs + left)
            )
            if left:
                nodes = beam.make(nodes, beam.choose(tries, _WIDTH))
        return np.asarray(np.minimum(ends, ends.min() + 3 * TURN))


class Thinker(Planner):
    depth = 3


class Rescuer(Waiting):
    """On a sinking island. It looks so many turns ahead, or to the end, and thinks again when its plan may be stale."""

    def __init__(self, world: World, turns: int | None, width: int, wanted: Wanted | None) -> None:
        self._beam, self._turns, self._width = Beam(world, wanted=wanted), turns, width
        self._beam.use_dice(_OWN_SEEDS)

    def choose(self, world: World) -> list[Command]:
        plan = best_plan(self._beam, world, self._width, self._turns)
        if plan.is_whole and world.scenario.certain:
            return plan.moves or [commands.WAITING]
        turn = next((index for index, move in enumerate(plan.moves) if move.takes_turn), None)
        return [commands.WAITING] if turn is None else plan.moves[: turn + 1]


BOTS: dict[str, type[Waiting]] = {"waiting": Waiting, "careful": Careful, "planner": Planner}
ALL_BOTS = BOTS | {"thinker": Thinker}  # It lies between two of those, and only measures depth.
_RESCUERS = {"careful": (1, 64), "thinker": (3, 64), "planner": (None, 200)}  # turns ahead, and width


def moves_of(name: str, world: World, wanted: Wanted | None = None) -> Iterator[Command]:
    """A bot's commands, each to be carried out on that world before the next is asked for."""
    is_rescuer = name in _RESCUERS and world.scenario.is_a_rescue
    bot = Rescuer(world, *_RESCUERS[name], wanted) if is_rescuer else ALL_BOTS[name](world)
    while True:
        yield from bot.choose(world)


def play_out(name: str, world: World, wanted: Wanted | None = None) -> list[Command]:
    """Until the goal is won or lost."""
    done, moves = [], moves_of(name, world, wanted)
    while not outcome_of(world):
        done.append(command := next(moves))
        commands.perform(world, command)
    return done
