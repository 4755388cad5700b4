"""Islands that are known to be winnable: won by the solver just now, or long ago and kept in the pool."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from game import folders
from game.content.tables import Table
from game.content.voyage_files import POOL_FILE, Pool
from game.errors import InputError, blaming
from game.sim import commands
from game.sim.engine import Engine
from game.sim.start import begun
from game.sim.world import World
from game.solver.solve import solve
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice
from game.voyage.layout import LONGEST_TIDE, NoRoomError, lay_out, with_tide

POOL = folders.ASSETS / POOL_FILE
SHORTEST_TIDE = 25
_NODES = 70_000  # for one island, which makes it the same on every machine
_ATTEMPTS = 40
_LONGEST_WIN = 36


class Solved(NamedTuple):
    seed: int
    moves: str  # which win with an empty hold, no boons and no ability
    table: Table

    def timed(self, slack: int) -> Table:
        turns = len(self.moves.split())
        return with_tide(self.table, max(SHORTEST_TIDE, turns, min(turns + slack, LONGEST_TIDE)))


def fresh(task: Task, level: int, dice: Dice, catalogue: Catalogue, engine: Engine) -> Solved:
    for seed, table, world in laid_out(task, level, (dice.roll() for _ in range(_ATTEMPTS)), catalogue, engine):
        moves = solve(world, nodes=_NODES).moves
        if moves and task.terms.shortest <= len(moves) <= _LONGEST_WIN:
            return Solved(seed, commands.spelt(moves), table)
    raise InputError(f"{task.file}: none of {_ATTEMPTS} islands laid out from it could be won in {_LONGEST_WIN} turns")


def pooled(task: Task, level: int, dice: Dice, catalogue: Catalogue, engine: Engine) -> Solved | None:
    """Its moves are played again, since a mod may have changed the rules."""
    known = dict(dice.shuffled((_pool() | catalogue.pool).get(f"{task.id} {level}", []))[:3])
    for seed, table, world in laid_out(task, level, known, catalogue, engine):
        if commands.play_through(world, known[seed]):
            return Solved(seed, known[seed], table)
    return None


def laid_out(
    task: Task, level: int, seeds: Iterable[int], catalogue: Catalogue, engine: Engine
) -> Iterator[tuple[int, Table, World]]:
    for seed in seeds:
        with suppress(NoRoomError):
            table = lay_out(task, level, seed, catalogue)
            with blaming(task.file):
                world = begun(catalogue.library.resolver.from_table(task.id, table | {"charges": 0}), seed, engine)
            yield seed, table, world


@cache
def _pool() -> Pool:
    """The base game's, which `tools.pool` writes."""
    pool: Pool = json.loads(POOL.read_bytes())
    return pool
