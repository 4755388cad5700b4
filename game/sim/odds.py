"""The chance of dying next turn, for each move, found by playing the real rules on other dice."""

from collections.abc import Iterator

import msgspec
import numpy as np

from game.sim.commands import WAIT
from game.sim.dice import shake
from game.sim.engine import PLAIN
from game.sim.grid import Area
from game.sim.player import landing
from game.sim.state import EMPTY, NOWHERE
from game.sim.world import World

# At this many, an estimate's standard error is at most 1.25 points.
TRIALS = 1600
_LONGEST_MOVE = 2
_KNOCK_ON = 2  # An organism this much farther off than it can strike may still hinder one that can.


class Odds:
    """The trials play on a copy of the player's surroundings, so they cost the same on any board."""

    def __init__(self, world: World) -> None:
        species = [world.scenario.of(kind) for kind in np.flatnonzero(world.tally["alive"]).tolist()]
        sight = max(max(one.sight, one.reach, 1) for one in species)
        radius = _LONGEST_MOVE + _KNOCK_ON + max(one.reach for one in species) + sight
        area = world.grid.around(world.now.player, radius)
        self._trial = _lined_up_copy(world, area)
        self._start = self._trial.save()
        landings = {word: landing(world, step) for word, step in world.grid.directions.items()}
        self.cells = {WAIT: world.now.player} | {word: cell for word, cell in landings.items() if cell}
        self._moves = {word: self._trial.grid.directions.get(word, 0) for word in self.cells}
        self._deaths = dict.fromkeys(self._moves, 0)
        self.trials = 0
        self.chances: dict[str, float] = {}

    def refine(self) -> Iterator[None]:
        """Improves `chances`, pausing so often that a frame can take as much of it as it has time for."""
        while self.trials < TRIALS:
            for word, step in self._moves.items():
                self._deaths[word] += self._dies(step)
                yield
            self.trials += 1
            self.chances = {word: deaths / self.trials for word, deaths in self._deaths.items()}

    def _dies(self, step: int) -> bool:
        trial = self._trial
        trial.load(self._start)
        trial.work.direction, trial.work.step, trial.work.logged = step, 0, 0
        # No real turn has a negative occasion, so this gives nothing of the real roll away.
        shake(trial.state(PLAIN), 0, -1000 - self.trials)
        trial.finish_turn()
        return trial.now.player == NOWHERE


def _lined_up_copy(world: World, area: Area) -> World:
    scenario = msgspec.structs.replace(world.scenario, width=area.right - area.left, height=area.bottom - area.top)
    copy = World(scenario, 0, world.engine)
    there, here = world.grid.cells(area).ravel(), copy.grid.cells().ravel()
    taken = np.flatnonzero(world.kind[there] != EMPTY)
    taken = taken[np.argsort(world.place[there[taken]])]
    ground = np.zeros_like(copy.ground)
    ground[here] = world.ground[there]
    copy.restore(here[taken], world.contents(there[taken]) | {"ground": ground})
    copy.now.player = int(here[there == world.now.player][0])
    copy.engine.begin_turn(copy.state(), 0)
    copy.work.seeds = 0
    if world.traits["trail"][copy.kind[here]].any():
        # Trails lead to prey beyond the copy's edge.
        world.engine.lay_trails(world.state())
        copy.trails.reshape(-1, copy.grid.size)[:, here] = world.trails.reshape(-1, world.grid.size)[:, there]
    _keep_still_those_out_of_range(copy)
    return copy


def _keep_still_those_out_of_range(world: World) -> None:
    for place, cell in enumerate(world.line[: world.now.lined_up].tolist()):
        reach = world.scenario.of(int(world.kind[cell])).reach
        if world.grid.distance(cell, world.now.player) > _LONGEST_MOVE + reach + _KNOCK_ON:
            world.line[place] = NOWHERE
