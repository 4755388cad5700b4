"""The shape of an island, and the order in which it goes under."""

from collections.abc import Callable, Collection, Iterator
from itertools import product

from game.voyage.dice import Dice

Cell = tuple[int, int]
WIDTH, HEIGHT = 12, 9  # of the board, whose edge is always sea
_INLAND = frozenset(product(range(1, WIDTH - 1), range(1, HEIGHT - 1)))
_ROUGHNESS_OF_COASTS, _ROUGHNESS_OF_HILLS = 10, 7


def neighbours(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    yield from ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y))


def steps(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def joined_to(start: Cell, cells: Collection[Cell]) -> set[Cell]:
    found, waiting = {start}, [start]
    while waiting:
        more = {near for near in neighbours(waiting.pop()) if near in cells} - found
        found |= more
        waiting += more
    return found


def spaced(cells: list[Cell], count: int, apart: int, distance: Callable[[Cell, Cell], int] = steps) -> list[Cell]:
    """The first so many that keep that far from each other, or as many as do."""
    chosen: list[Cell] = []
    for cell in cells:
        if len(chosen) < count and all(distance(cell, other) >= apart for other in chosen):
            chosen.append(cell)
    return chosen


def land_by_height(size: int, dice: Dice) -> list[Cell]:
    """From the top down. What is left above the water is always in one piece."""
    heart = dice.pick((5, 6)), 4
    lobes = [heart, *((heart[0] + side * dice.pick((1, 2, 3)), dice.pick((2, 3, 4, 5, 6))) for side in (-1, 1))]
    land = _grown(heart, _INLAND, size, _lowness(lobes, _ROUGHNESS_OF_COASTS, dice))
    inner = [cell for cell in sorted(land) if all(near in land for near in neighbours(cell))]
    summit = dice.pick(inner or land)
    shoulder = dice.pick([cell for cell in sorted(land) if steps(cell, summit) <= 3])
    lowness = _lowness([summit, shoulder], _ROUGHNESS_OF_HILLS, dice)
    shore = {cell: sum(near not in land for near in neighbours(cell)) for cell in land}
    return _grown(summit, set(land), size, lambda cell: lowness(cell) + _ROUGHNESS_OF_HILLS * shore[cell])


def _lowness(peaks: list[Cell], roughness: int, dice: Dice) -> Callable[[Cell], int]:
    bumps = {cell: dice.pick(range(roughness)) for cell in sorted(_INLAND)}
    return lambda cell: bumps[cell] + min(3 * ((cell[0] - x) ** 2 + (cell[1] - y) ** 2) for x, y in peaks)


def _grown(start: Cell, room: Collection[Cell], size: int, lowness: Callable[[Cell], int]) -> list[Cell]:
    """Each cell is the highest of those that touch the ones before it."""
    cells, edge = list[Cell](), {start}
    while edge and len(cells) < size:
        cells.append(highest := min(sorted(edge), key=lowness))
        edge = (edge | {near for near in neighbours(highest) if near in room}).difference(cells)
    return cells
