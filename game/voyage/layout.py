"""Lays an island out from a task and a seed: a coast, the boat, and then each of the task's features in turn."""

from collections.abc import Iterator
from itertools import product

from game.content.tables import Table
from game.content.voyage_files import Feature
from game.errors import InputError, blaming
from game.sim.spec.scenario import Scenario
from game.sim.terrain import lay_terrain
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice
from game.voyage.sinking.coast import Cell, joined_to, spaced

LONGEST_TIDE = 45
_LARGEST = 40  # cells a side


class NoRoomError(Exception):
    """This seed's coast leaves no place for some feature."""


def lay_out(task: Task, level: int, seed: int, catalogue: Catalogue) -> Table:
    """A scenario's table, with the longest tide. Raises InputError if the task is at fault, whatever the seed."""
    named: Table = {name: {} for feature in task.terms.features for name in feature.put}
    bare = {key: value for key, value in task.table.items() if key != "goal"}
    with blaming(task.file):
        sample = catalogue.library.resolver.from_table(task.id, bare | {"species": named | bare["species"]})
        island = _Island(sample, Dice(seed))
        for number, feature in enumerate(task.terms.features, 1):
            with blaming(f"features[{number}]"):
                island.add(feature, feature.count + int(feature.more * level))
        if "goal" not in task.table:
            raise InputError("a task needs a goal")
    table = {key: value for key, value in bare.items() if key not in ("width", "height", "terrain", "population")}
    table |= island.as_table() | {"species": named | bare["species"], "seed": seed}
    table["events"] = [*bare.get("events", ()), *table["events"]]
    goal = task.table["goal"] | ({"place": island.mirrored(island.marks["flag"][0])} if "flag" in island.marks else {})
    return with_tide(table | {"goal": goal}, LONGEST_TIDE)


def with_tide(table: Table, turns: int) -> Table:
    """The tide is the time allowed for the goal's last part."""
    goal = table["goal"]
    timed = goal | ({"then": goal["then"] | {"turns": turns}} if "then" in goal else {"turns": turns})
    return table | {"goal": timed}


def _steps(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


class _Island:
    """It is laid out with the boat in the west, and may be mirrored at the end."""

    def __init__(self, sample: Scenario, dice: Dice) -> None:
        player = sample.player
        waters = [one for one in sample.grounds if player and one.liquid and not player.lives_on(one)]
        laid = {layer.ground for layer in sample.terrain}
        sea = max(waters, key=lambda one: one.id in laid, default=None)
        if not (player and sea) or sample.grid != "square" or max(sample.width, sample.height) > _LARGEST:
            raise InputError(
                f"an island needs a square grid of up to {_LARGEST} a side, and a player who cannot swim"
                + (f"; the player here is {player.id}, as that is its first played species" if player else "")
            )
        self.sample, self.dice, self._flips = sample, dice, (dice.roll() % 3 == 0, dice.roll() % 2 == 0)
        rows = lay_terrain(sample, dice.roll())[1]
        self.ground = {
            (x, y): sample.grounds[rows[y, x]] for x, y in product(range(sample.width), range(sample.height))
        }
        inland = [(x, y) for x, y in self.ground if 0 < x < sample.width - 1 and 0 < y < sample.height - 1]
        land = [cell for cell in inland if player.lives_on(self.ground[cell])]
        row = sample.height // 2 + dice.pick(range(-1, 2))
        if not (start := min((cell for cell in land if cell[1] == row), default=None)):
            raise NoRoomError
        self.land = sorted(joined_to(start, set(land)))
        self.ground |= {cell: sea for cell in self.ground.keys() - self.land if cell in land or cell not in inland}
        self.put, self.marks = {start: player}, {"boat": [(start[0] - 1, start[1])]}
        self._kept_clear = {cell for cell in self.land if _steps(cell, start) <= 1}
        self._events: list[tuple[int, str, Cell]] = []

    def add(self, feature: Feature, count: int) -> None:
        species = [self.sample.named(name) for name in feature.put]
        ground = self.sample.grounds[self.sample.ground_named(feature.ground)] if feature.ground else None
        if feature.floods:
            return self._flood(feature)
        choose = self._wall if feature.wall else self._trails if feature.trail else self._scatter
        for cell in choose(feature, count):
            if ground:
                self.ground[cell] = ground
            if species:
                self.put[cell] = self.dice.pick(species)
            if feature.flag:
                self.marks["flag"] = [cell]
                self._kept_clear.add(cell)
        return None

    def _candidates(self, feature: Feature) -> list[Cell]:
        for name in feature.on:
            self.sample.ground_named(name)
        kinds = [self.sample.named(name) for name in feature.put]
        cells = [
            (x, y)
            for x, y in (self.ground if feature.on else self.land)
            if feature.x[0] <= x <= feature.x[1] and feature.y[0] <= y <= feature.y[1]
            if self.ground[x, y].id in feature.on or not (feature.on or self.ground[x, y].liquid)
            if (x, y) not in self.put and (x, y) not in self._kept_clear and [(x, y)] != self.marks["boat"]
            if feature.ground or all(one.lives_on(self.ground[x, y]) for one in kinds)
        ]
        if not feature.near:
            return cells
        anchors, (low, high) = self._anchors(feature.near), feature.within
        return [cell for cell in cells if low <= min((_steps(cell, anchor) for anchor in anchors), default=-1) <= high]

    def _anchors(self, near: str) -> list[Cell]:
        if near not in ("boat", "flag", "gap", "end"):
            self.sample.kind_named(near)
        return self.marks.get(near) or [cell for cell, one in self.put.items() if one.id == near]

    def _trails(self, feature: Feature, _: int) -> list[Cell]:
        cells, self.marks["end"] = [], []
        for x, y in self._anchors(feature.near):
            while x > feature.x[0]:
                x, y = x - 1, y + self.dice.pick([by for by in (-1, 0, 0, 1) if (x - 1, y + by) in self.land] or [0])
                cells.append((x, y))
            self.marks["end"].append((x, y))
        return [cell for cell in cells if cell in self.land and cell not in self.put and cell not in self._kept_clear]

    def _scatter(self, feature: Feature, count: int) -> list[Cell]:
        chosen = spaced(self.dice.shuffled(self._candidates(feature)), count, feature.apart, _steps)
        if len(chosen) < count < 99:
            raise NoRoomError
        return chosen

    def _wall(self, feature: Feature, gaps: int) -> list[Cell]:
        """It bends, but never so that one could slip through on a diagonal."""
        cells = [cell for cell in self._line(*feature.x) if cell in self.land and cell not in self.put]
        passable = [
            (x, y) for x, y in cells if all((x + by, y) in self.land and (x + by, y) not in cells for by in (-1, 1))
        ]
        opened = self.marks["gap"] = spaced(self.dice.shuffled(passable), gaps, max(2, feature.apart), _steps)
        if len(opened) < gaps:
            raise NoRoomError
        self._kept_clear.update(opened)
        return [cell for cell in cells if cell not in self._kept_clear]

    def _line(self, left: int, right: int) -> Iterator[Cell]:
        x = self.dice.pick(range(left, max(left, right) + 1))
        for y in range(self.sample.height):
            yield x, y
            if (bend := self.dice.pick((-1, 0, 0, 0, 0, 1))) and left <= x + bend <= right:
                yield (x := x + bend), y

    def _flood(self, feature: Feature) -> None:
        """From the far side towards the boat. It comes again each turn, for the cells that someone stood on."""
        cells = [
            (x, y) for x, y in self.land if feature.x[0] <= x <= feature.x[1] and self.ground[x, y].id in feature.on
        ]
        for x, y in cells:
            self._events.append((feature.floods + feature.count * (max(cells)[0] - x), feature.ground, (x, y)))

    def mirrored(self, cell: Cell) -> list[int]:
        sides = zip(cell, (self.sample.width, self.sample.height), self._flips, strict=True)
        return [size - 1 - at if is_flipped else at for at, size, is_flipped in sides]

    def as_table(self) -> Table:
        def drawn(glyphs: dict[Cell, str]) -> str:
            at = {tuple(self.mirrored(cell)): glyph for cell, glyph in glyphs.items()}
            return "".join(
                "".join(at.get((x, y), ".") for x in range(self.sample.width)) + "\n" for y in range(self.sample.height)
            )

        words = [(turn, "paint:{}:{}:{}".format(ground, *self.mirrored(cell))) for turn, ground, cell in self._events]
        return {
            "map": drawn({cell: one.glyph for cell, one in self.put.items()}),
            "ground_map": drawn({cell: one.glyph for cell, one in self.ground.items()}),
            "boat": self.mirrored(self.marks["boat"][0]),
            "events": [{"at": turn, "every": 1, "do": word} for turn, word in words],
        }
