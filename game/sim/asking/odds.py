"""The chance of dying next turn, for each move, found by playing the real rules on other dice."""

from collections.abc import Iterator

import numpy as np
from msgspec import structs

from game.sim.asking.player import aims_of, landing
from game.sim.engine import PLAIN
from game.sim.spec.grid import Area
from game.sim.spec.orders import WAIT
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import MAX_RANGE, Species
from game.sim.spec.verbs import STEP
from game.sim.state.arrays import EMPTY, NOWHERE
from game.sim.state.dice import shake
from game.sim.state.genome import farthest, moves
from game.sim.world import World

# At this many, an estimate's standard error is at most 1.25 points.
TRIALS = 1600
# How far round the player the trials look, and how many may act in them. The plain engine has time for fewer.
_LIMITS = {"compiled": (32, 400), "python": (20, 24)}
_KNOCK_ON = 2  # One may be pushed a cell before it acts, and what it meets may be pushed another.


class Odds:
    """The trials play on a copy of the player's surroundings, so they cost the same on any board."""

    def __init__(self, world: World, verb: int = STEP) -> None:
        """Of stepping or waiting, or else of each way to do that with his hands."""
        radius, most_actors = _LIMITS[world.engine.name]
        area = world.grid.whole if world.scenario.flood else world.grid.around(world.now.player, radius)
        self._trial = _lined_up_copy(world, area)
        _keep_still_those_who_cannot_matter(self._trial, most_actors)
        self._start = self._trial.save()
        self.cells = {aim.direction: aim.cell for aim in aims_of(world) if aim.verb == verb}
        if verb == STEP:
            landings = {word: landing(world, step) for word, step in world.grid.directions.items()}
            self.cells = {WAIT: world.now.player} | {word: cell for word, cell in landings.items() if cell}
        self._trial.work.verb = verb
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
        trial.work.subject, trial.work.step, trial.work.logged = step, 0, 0
        # No real turn has a negative occasion, so this gives nothing of the real roll away.
        shake(trial.state(PLAIN), 0, -1000 - self.trials)
        trial.finish_turn()
        return trial.now.player == NOWHERE


def _cut_out(world: World, area: Area) -> Scenario:
    """It keeps the scenario's events there, as one can clear the player. A boat only makes sure that he has hands."""
    whole, events = world.scenario, []
    for event in whole.events:
        edit, x, y = event.do.rsplit(":", 2)
        if area.left <= int(x) < area.right and area.top <= int(y) < area.bottom:
            events.append(structs.replace(event, do=f"{edit}:{int(x) - area.left}:{int(y) - area.top}"))
    part = whole.resized(area.right - area.left, area.bottom - area.top)
    return structs.replace(part, events=tuple(events), boat=(0, 0) if whole.boat else None)


def _lined_up_copy(world: World, area: Area) -> World:
    copy = World(world.scenario if area == world.grid.whole else _cut_out(world, area), 0, world.engine)
    there, here = world.grid.cells(area).ravel(), copy.grid.cells().ravel()
    taken = np.flatnonzero(world.kind[there] != EMPTY)
    taken = taken[np.argsort(world.place[there[taken]])]
    contents = world.contents(there[taken]) | {"ground": np.zeros_like(copy.ground)}
    contents["ground"][here] = world.ground[there]
    if "mood" in contents:
        aims = contents["mood"]["aim"].copy()
        for word, step in world.grid.directions.items():
            contents["mood"]["aim"][aims == step] = copy.grid.directions[word]
    if "dives" in contents:
        in_the_copy = np.full(world.grid.size, NOWHERE)
        in_the_copy[there] = here
        contents["dives"]["cell"] = in_the_copy[contents["dives"]["cell"]]
    copy.restore(here[taken], contents)
    copy.now.player = int(here[there == world.now.player][0])
    copy.engine.begin_turn(copy.state(), STEP, 0)
    copy.work.seeds = 0
    if area != world.grid.whole and copy.traits["trail"][copy.kind[here]].any():
        # Trails lead to prey beyond the copy's edge.
        world.engine.lay_trails(world.state())
        trails = copy.trails.reshape(-1, copy.grid.size)
        trails[:, here] = world.trails.reshape(-1, world.grid.size)[: len(trails), there]
    return copy


def _keep_still_those_who_cannot_matter(world: World, most_actors: int) -> None:
    """From the last to act backwards: one matters if it can touch a cell that does, and then so does all it sees."""
    line, player = world.line[: world.now.lined_up], world.now.player
    xs, ys = world.grid.xy(line.astype(np.int64))
    jump, matters = max(2, world.scenario.power.jump), np.zeros((world.grid.height, world.grid.width), np.bool_)
    cast = world.scenario.during(world.scenario.season_on(world.turn)).species
    ranges = [(0, 0), *(_ranges(one, jump) for one in cast)]

    def block(x: int, y: int, radius: int) -> tuple[slice, slice]:
        return slice(max(0, y - radius), y + radius + 1), slice(max(0, x - radius), x + radius + 1)

    own_x, own_y = world.grid.xy(player)
    matters[block(own_x, own_y, jump + 1)], actors = True, []
    for place, x, y, kind in list(
        zip(range(len(line)), xs.tolist(), ys.tolist(), world.kind[line].tolist(), strict=True)
    )[::-1]:
        touch, sight = ranges[kind]
        if matters[block(x, y, touch)].any():
            matters[block(x, y, sight)] = True
            actors.append((max(abs(x - own_x), abs(y - own_y)) - touch, place))
    is_still = np.ones(len(line), np.bool_)
    is_still[[place for _, place in sorted(actors)[:most_actors]]] = False
    line[is_still & (line != player)] = NOWHERE


def _ranges(species: Species, jump: int) -> tuple[int, int]:
    """How far off it can change a cell, and how far off a cell can change what it does."""
    reach, pounce, sight = (farthest(species, trait) for trait in ("reach", "pounce", "sight"))
    if not (species.is_animal or moves(species)):
        touch = 1 + bool(species.burns or species.escape_chance or species.varies)
    else:
        runs = max(1, reach, pounce, species.bolts, MAX_RANGE if species.dives or species.ferries else 0)
        touch = (jump if species.played else runs) + _KNOCK_ON
    if species.on:
        touch += _KNOCK_ON + max(reaction.push for reaction in species.on)
    return touch, max(touch, sight + _KNOCK_ON)
