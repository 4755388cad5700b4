"""Lays a sinking island out: its terraces, the boat and the player, each feature of its task, and its newcomers."""

from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from msgspec.structs import replace

from game.content.voyage_files import Feature
from game.errors import InputError, blaming
from game.sim.spec.scenario import Happening, Scenario
from game.sim.spec.species import Ground, Species
from game.voyage.dice import Dice
from game.voyage.layout import NoRoomError
from game.voyage.sinking.coast import HEIGHT, WIDTH, Cell, joined_to, land_by_height, neighbours, spaced, steps

DRY_CELLS = 8
_FIRST_TO_SINK = 3  # the turn
NEWCOMER_EVERY = 3  # turns
_LANDING_HEIGHTS = range(25, 60)
_BOARD = list(product(range(WIDTH), range(HEIGHT)))


class Plan(NamedTuple):
    """Who is on an island, which the chart fixes before there is a layout."""

    features: list[tuple[Feature, list[str]]]  # each with the species that it puts, one for each cell
    newcomers: Sequence[str]
    terraces: Sequence[str]  # their grounds
    land: int


def laid_out(rules: Scenario, plan: Plan, dice: Dice) -> Scenario:
    """`rules` has the species and the goal. Raises NoRoomError if these dice leave no place for something."""
    island = _Island(rules, plan, dice)
    for number, (feature, names) in enumerate(plan.features, 1):
        with blaming(f"features[{number}]"):
            island.add(feature, names)
    return island.as_scenario(plan.newcomers)


class _Island:
    def __init__(self, rules: Scenario, plan: Plan, dice: Dice) -> None:
        player = rules.player
        boat = next((one for one in rules.species if one.ferries), None)
        if not (player and boat and rules.flood and rules.goal):
            raise InputError("a sinking island needs a flood, a goal, a player and a species that `ferries`")
        self.rules, self.flood, self.dice, self.land = rules, rules.flood, dice, land_by_height(plan.land, dice)
        self.heights = {cell: 99 - 99 * rank // (len(self.land) - 1) for rank, cell in enumerate(self.land)}
        self.sinks = self._turns_of_sinking(min(rules.goal.last_turn - 1, len(ascii_lowercase)))
        terraces = [self._ground(name) for name in plan.terraces]
        self.ground = dict.fromkeys(_BOARD, self._ground(rules.flood.sea))
        self.ground |= {cell: terraces[height * len(terraces) // 100] for cell, height in self.heights.items()}
        self.open_sea = joined_to((0, 0), {cell for cell in _BOARD if cell not in self.heights})
        shores = [cell for cell in self.land if self.heights[cell] in _LANDING_HEIGHTS]
        landings = [(cell, near) for cell in shores for near in neighbours(cell) if near in self.open_sea]
        if not landings:
            raise NoRoomError
        self.start, berth = dice.pick(landings)
        self.put, self.marks = {self.start: player, berth: boat}, {"boat": [berth], "flag": []}

    def _turns_of_sinking(self, last: int) -> dict[Cell, int]:
        sinking, span = self.land[DRY_CELLS:][::-1], max(1, last + 1 - _FIRST_TO_SINK)
        return {cell: _FIRST_TO_SINK + rank * span // len(sinking) for rank, cell in enumerate(sinking)}

    def _ground(self, name: str) -> Ground:
        return self.rules.grounds[self.rules.ground_named(name)]

    def add(self, feature: Feature, names: list[str]) -> None:
        cells = self._trail(feature, len(names)) if feature.trail else self._scatter(feature, len(names))
        for cell, name in zip(cells, names, strict=True):
            if feature.ground:
                self.ground[cell] = self._ground(feature.ground)
            if name:
                self.put[cell] = self._settled(self.rules.named(name), cell)
        if feature.flag:
            self.marks["flag"] += cells

    def _settled(self, species: Species, cell: Cell) -> Species:
        if not species.lives_on(self.ground[cell]):
            raise NoRoomError
        return species

    def _vacant(self, feature: Feature) -> list[Cell]:
        grounds, (low, high) = [self._ground(name) for name in feature.on], feature.height
        cells = [cell for cell in self.land if low <= self.heights[cell] <= high] + sorted(
            self.open_sea if grounds else ()
        )
        return [cell for cell in cells if cell not in self.put and (self.ground[cell] in grounds or not grounds)]

    def _candidates(self, feature: Feature) -> list[Cell]:
        if not feature.near:
            return self._vacant(feature)
        (low, high), vacant, anchors = feature.within, self._vacant(feature), self._anchors(feature.near)
        return [cell for cell in vacant if low <= min((steps(cell, one) for one in anchors), default=low) <= high]

    def _anchors(self, near: str) -> list[Cell]:
        if near in ("boat", "flag", "end"):
            return self.marks.get(near, [])
        if near == "animals":
            return [cell for cell, one in self.put.items() if one.is_animal and not one.played]
        self.rules.kind_named(near)
        return [cell for cell, one in self.put.items() if one.id == near]

    def _scatter(self, feature: Feature, count: int) -> list[Cell]:
        chosen = spaced(self.dice.shuffled(self._candidates(feature)), count, feature.apart)
        if len(chosen) < count:
            raise NoRoomError
        return chosen

    def _trail(self, feature: Feature, count: int) -> list[Cell]:
        """A winding line that leads away from its first cell. Its last is the `end`."""
        cells, vacant = self._scatter(feature, min(1, count)), self._vacant(feature)
        while 0 < len(cells) < count:
            onward = [near for near in neighbours(cells[-1]) if near in vacant and steps(near, cells[0]) == len(cells)]
            if not onward:
                raise NoRoomError
            cells.append(self.dice.pick(onward))
        self.marks["end"] = cells[-1:]
        return cells

    def _arrival(self, turn: int, name: str) -> Happening:
        """From the flagged cell that the water is nearest to, while there is one."""
        burrows = sorted(self.marks["flag"] or self.land[:1], key=self.heights.__getitem__)
        x, y = next((cell for cell in burrows if self.sinks.get(cell, turn + 1) > turn), burrows[-1])
        return Happening(at=turn, do=f"put:{name}:{x}:{y}")

    def as_scenario(self, newcomers: Sequence[str]) -> Scenario:
        walkable = {cell for cell in self.land if cell not in self.put or not self.put[cell].solid}
        is_a_dead_end = sum(near in walkable for near in neighbours(self.start)) < 2
        if is_a_dead_end or joined_to(self.start, walkable) != walkable:
            raise NoRoomError
        arrivals = (self._arrival(NEWCOMER_EVERY * number, name) for number, name in enumerate(newcomers, 1))
        return replace(
            self.rules,
            width=WIDTH,
            height=HEIGHT,
            terrain=(),
            population={},
            map=_drawn({cell: one.glyph for cell, one in self.put.items()}),
            ground_map=_drawn({cell: one.glyph for cell, one in self.ground.items()}),
            flood=replace(
                self.flood, map=_drawn({cell: ascii_lowercase[turn - 1] for cell, turn in self.sinks.items()})
            ),
            events=(*self.rules.events, *arrivals),
        )


def _drawn(glyphs: dict[Cell, str]) -> tuple[str, ...]:
    return tuple("".join(glyphs.get((x, y), ".") for x in range(WIDTH)) for y in range(HEIGHT))
