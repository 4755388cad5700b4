"""The events of turn 0: the ground, then the starting organisms in reading order."""

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.sim.engine import PLAIN, Engine
from game.sim.spec.grid import Grid
from game.sim.spec.scenario import Scenario, share_of
from game.sim.state import events
from game.sim.state.arrays import EMPTY, WALL
from game.sim.terrain import decode, lay_terrain, rolls
from game.sim.world import Events, World, new_events

Bytes = NDArray[np.uint8]
Cells = NDArray[np.int64]
_OWN_ORDERS = -500  # less the kind: occasions that neither the terrain nor the danger marks use


def first_board(scenario: Scenario, seed: int) -> tuple[Bytes, Bytes]:
    """The kinds and the ground, as rows."""
    grid = scenario.layout
    scenery, ground = lay_terrain(scenario, seed)
    if scenario.map:
        glyphs = {species.glyph: kind for kind, species in enumerate(scenario.species, 1)}
        return decode(scenario.map, glyphs | {".": EMPTY}), ground
    return grid.rows(_Settlement(scenario, grid, scenery.ravel(), ground.ravel()).fill(seed)), ground


def begun(scenario: Scenario, seed: int, engine: Engine = PLAIN) -> World:
    """A world on turn 0."""
    world = World(scenario, seed, engine)
    world.fold(opening(scenario, seed))
    return world


def opening(scenario: Scenario, seed: int) -> Events:
    cells = scenario.layout.cells()
    kinds, ground = first_board(scenario, seed)
    painted, taken = ground != scenario.ground_named(scenario.ground), kinds != EMPTY
    places, who = np.r_[cells[painted], cells[taken]], np.r_[ground[painted], kinds[taken]]
    start = new_events(len(places), what=events.PAINTED, why=events.STARTED, at=places, to=places, who=who)
    born = start[np.count_nonzero(painted) :]
    born["what"], born["whom"] = events.BORN, born["who"]
    born["against"] = np.array([0, *(species.strength for species in scenario.species)])[born["who"]]
    return start


class _Settlement:
    """Scatters a population over the cells that each species can live on."""

    def __init__(self, scenario: Scenario, grid: Grid, scenery: Bytes, ground: Bytes) -> None:
        self.scenario, self.grid, self.cells = scenario, grid, grid.cells().ravel()
        self.kinds = np.full(grid.size, WALL, np.uint8)
        self.kinds[self.cells] = scenery
        self.ground = np.zeros(grid.size, np.uint8)
        self.ground[self.cells] = ground
        self.acreage = np.bincount(ground, minlength=len(scenario.grounds))

    def fill(self, seed: int) -> Bytes:
        scenario, counts = self.scenario, self._counts()
        player = next((kind for kind in counts if scenario.of(kind).played), None)
        if player:
            del counts[player]
            hero = scenario.of(player)
            deadly = {kind: counts.pop(kind) for kind in list(counts) if scenario.of(kind).is_deadly_to(hero)}
            home = self._place_player(player, self._shuffled(seed, -2), scenario.cells - 1 - sum(deadly.values()))
            self._place(deadly, seed, -2, [home + step for step in self.grid.directions.values()])
        self._place(counts, seed, -1, [])
        return self.kinds

    def _counts(self) -> dict[int, int]:
        """In the order of the species, so that the order of a file's lines does not change the board."""
        counts, scarce = {}, []
        for kind, species in enumerate(self.scenario.species, 1):
            amount = self.scenario.population.get(species.id, 0)
            exact = share_of(amount, int(self.acreage @ self._habitat(kind))) if isinstance(amount, str) else amount
            counts[kind] = int(exact)
            if isinstance(amount, str) and 0 < exact < 2:
                scarce.append(kind)
        for kind in scarce:
            counts[kind] = min(2, counts[kind] + self.scenario.cells - sum(counts.values()))
        return {kind: count for kind, count in counts.items() if count}

    def _habitat(self, kind: int) -> NDArray[np.bool_]:
        return np.array([self.scenario.of(kind).lives_on(ground) for ground in self.scenario.grounds])

    def _shuffled(self, seed: int, occasion: int) -> Cells:
        # Each cell rides in the low bits of its roll, as sorting numbers is far faster than sorting indices.
        return np.sort(rolls(seed, occasion, len(self.cells)) << 31 | self.cells) & (2**31 - 1)

    def _vacancies(self, kind: int, order: Cells, count: int) -> Cells:
        species = self.scenario.of(kind)
        vacant: Cells = order[(self.kinds[order] == EMPTY) & self._habitat(kind)[self.ground[order]]]
        if len(vacant) < count and isinstance(self.scenario.population[species.id], int):
            raise InputError(f"population.{species.id}: {count} cannot fit in the {len(vacant)} free cells it can use")
        return vacant

    def _place(self, counts: dict[int, int], seed: int, occasion: int, last_resort: list[int]) -> None:
        """In one shared order, a species would get the cells that the habitats of those before it had skipped."""
        order = None
        for kind, count in counts.items():
            if order is None or self.scenario.placement > 1:
                order = self._shuffled(seed, _OWN_ORDERS - kind if self.scenario.placement > 1 else occasion)
                beside = np.isin(order, last_resort)
                order = np.r_[order[~beside], order[beside]]
            self.kinds[self._vacancies(kind, order, count)[:count]] = kind

    def _place_player(self, kind: int, order: Cells, harmless_cells: int) -> int:
        """At random, unless the board is so deadly that only a cell with few neighbours can be kept safe."""
        vacant = self._vacancies(kind, order, 1)
        sides = sum(self.kinds[vacant + step] != WALL for step in self.grid.directions.values())
        home = int(vacant[np.argmin(np.maximum(sides, harmless_cells))])
        self.kinds[home] = kind
        return home
