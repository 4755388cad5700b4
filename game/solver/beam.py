"""A beam search, a turn at a time. A beam that never had to leave a state out has tried everything."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.sim.spec.orders import Command, repertoire
from game.sim.state.arrays import UNDECIDED
from game.sim.tables import most_events_in_a_turn
from game.sim.world import World
from game.solver import survey
from game.solver.kernel import visit
from game.solver.workspace import ESTIMATE, FINGERPRINT, NICHE, RESULTS, TURN, VERDICT, Batch, Workspace

MOST_CELLS = 20_000
_WORDS_A_BATCH = 4_000_000  # of states: a few hundredths of a second, compiled
_ROUNDS_OF_INSTANTS = 4
_NO_MOVE = -1
Numbers = NDArray[np.int64]


class Nodes(NamedTuple):
    """States, a row each."""

    states: NDArray[np.int32]
    legal: NDArray[np.uint8]
    results: Numbers
    paths: NDArray[np.int32]  # the commands that led there, padded with _NO_MOVE

    def take(self, rows: Numbers) -> "Nodes":
        return Nodes._make(column[rows] for column in self)


class Tries(NamedTuple):
    """Commands tried on some nodes, with what came of each but not its state."""

    parents: Numbers
    moves: Numbers
    results: Numbers

    def take(self, rows: Numbers | NDArray[np.bool_]) -> "Tries":
        return Tries._make(column[rows] for column in self)


class Beam:
    """It plays on a world of its own. `on_progress` is called between batches, and may raise to stop it."""

    def __init__(
        self,
        world: World,
        banned: Collection[int] = (),
        on_progress: Callable[[], None] = lambda: None,
        wanted: survey.Wanted | None = None,
    ) -> None:
        scenario = world.scenario
        if scenario.cells > MOST_CELLS:
            raise InputError(f"a search is for boards of up to {MOST_CELLS:,} cells, and this has {scenario.cells:,}")
        self.commands = [one for one in repertoire(scenario) if one.verb not in banned]
        self.nodes, self.is_complete, self._on_progress = 0, True, on_progress
        self._takes_turn = np.array([one.takes_turn for one in self.commands])
        self._cells = np.array([one.cell for one in self.commands], np.int64)
        self._world = World(scenario, 0, world.engine)
        self._world.make_room(most_events_in_a_turn(scenario))
        self._workspace = survey.new_workspace(self._world, self.commands, wanted)
        engine = world.engine
        self._bundled = engine.bundle(
            Workspace._make(one if isinstance(one, bool) else engine.expose(np.asarray(one)) for one in self._workspace)
        )
        self._dice: dict[int, Any] = {}
        self._state: Any = None
        self.stride = len(self._world.memory) + world.grid.size

    def use_dice(self, seed: int) -> None:
        if seed not in self._dice:
            self._dice[seed] = self._world.state_with_seed(seed)
        self._state = self._dice[seed]

    def root(self, world: World) -> Nodes:
        self._world.load(world.save())
        np.asarray(self._workspace.tolls)[:], np.asarray(self._workspace.field_ends)[:] = survey.tolls(world), 0
        state, self.is_complete = np.zeros((1, self.stride), np.int32), True
        known = np.r_[world.memory, world.living]
        state[0, : len(known)] = known
        nothing = Nodes(state, np.zeros(0, np.uint8), np.zeros(0, np.int64), np.zeros((1, 0), np.int32))
        return self.make(nothing, Tries(np.zeros(1, np.int64), np.full(1, _NO_MOVE), nothing.results))

    def with_instants(self, nodes: Nodes, width: int) -> Nodes:
        """Those nodes, and what they become by commands that take no turn."""
        newest, rounds = nodes, 0
        while (newest.legal[:, ~self._takes_turn]).any():
            if (rounds := rounds + 1) > _ROUNDS_OF_INSTANTS:
                self.is_complete = False
                break
            newest = self.make(newest, self.choose(self._near_first(self.try_all(newest, ~self._takes_turn)), width))
            older = nodes._replace(paths=np.pad(nodes.paths, ((0, 0), (0, 1)), constant_values=_NO_MOVE))
            nodes = Nodes._make(np.r_[old, new] for old, new in zip(older, newest, strict=True))
            if len(nodes.states) > 2 * width:
                nodes = nodes.take(self._best(nodes.results, 2 * width))
        return nodes

    def _near_first(self, tries: Tries) -> Tries:
        """Puts all look alike to the estimate. Those near the player are the likelier to matter soon."""
        grid = self._world.grid
        cells, players = self._cells[tries.moves], tries.results[:, NICHE] % grid.size
        steps = np.abs(np.subtract(grid.xy(cells), grid.xy(players))).max(axis=0, initial=0)
        tries.results[:, ESTIMATE] += 4 * TURN * np.maximum(0, steps - 2) * (cells > 0) * (players > 0)
        return tries

    def try_all(self, nodes: Nodes, wanted: NDArray[np.bool_] | None = None) -> Tries:
        """Every legal command that takes a turn, or else those wanted."""
        parents, moves = np.nonzero(nodes.legal & (self._takes_turn if wanted is None else wanted))
        parents, moves = parents.astype(np.int64), moves.astype(np.int64)
        return Tries(parents, moves, self._visit(nodes, parents, moves, keeps=False)[2])

    def choose(self, tries: Tries, width: int) -> Tries:
        """The most promising of those that go on."""
        tries = tries.take(tries.results[:, VERDICT] == UNDECIDED)
        return tries.take(self._best(tries.results, width))

    def _best(self, results: Numbers, width: int) -> Numbers:
        rows = np.sort(np.unique(results[:, FINGERPRINT], return_index=True)[1])
        if len(rows) <= width:
            return rows
        self.is_complete = False
        _, estimates, fingerprints, niches = results[rows].T
        order = np.lexsort((fingerprints, estimates, niches))
        firsts = np.r_[True, niches[order][1:] != niches[order][:-1]]
        ranks = np.arange(len(rows)) - np.maximum.accumulate(np.arange(len(rows)) * firsts)
        crowding = TURN * 64 * ranks // max(16, width // 8)
        chosen: Numbers = rows[order[np.lexsort((fingerprints[order], estimates[order] + crowding))[:width]]]
        return chosen

    def make(self, nodes: Nodes, tries: Tries) -> Nodes:
        paths = np.column_stack([nodes.paths[tries.parents], tries.moves.astype(np.int32)])
        return Nodes(*self._visit(nodes, tries.parents, tries.moves, keeps=True), paths)

    def path(self, nodes: Nodes, tries: Tries, row: int) -> list[Command]:
        moves = [*nodes.paths[tries.parents[row]].tolist(), int(tries.moves[row])]
        return [self.commands[move] for move in moves if move != _NO_MOVE]

    def _visit(
        self, nodes: Nodes, parents: Numbers, moves: Numbers, keeps: bool
    ) -> tuple[NDArray[np.int32], NDArray[np.uint8], Numbers]:
        engine, count = self._world.engine, len(moves)
        children = np.empty((count * keeps, self.stride), np.int32)
        legal = np.empty((count * keeps, len(self.commands)), np.uint8)
        results = np.empty((count, RESULTS), np.int64)
        size = max(1, _WORDS_A_BATCH // self.stride // (1 if engine.is_compiled else 100))
        for start in range(0, count, size):
            rows = slice(start, start + size)
            arrays = (nodes.states, parents[rows], moves[rows], results[rows], children[rows], legal[rows])
            batch = engine.bundle(Batch._make(engine.expose(array.reshape(-1)) for array in arrays))
            engine.twins.get(visit, visit)(self._state, self._bundled, batch)
            self.nodes += len(moves[rows]) * (not keeps)
            self._on_progress()
        return children, legal, results
