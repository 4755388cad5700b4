"""A walk to a far cell, a step at a time, which stops when something on the move brings a new danger."""

import heapq
import math

from game.play.snapshot import Board, Snapshot
from game.sim.spec.species import Species
from game.sim.state.arrays import EMPTY, WALL

_STEP_SECONDS = 0.16
_COST_OF_A_TAKEN_CELL = 4  # so that it goes round what it was not sent to
_COST_OF_A_BURN = 30
_MOST_CELLS_SEARCHED = 4000


class Walk:
    def __init__(self, snapshot: Snapshot, goal: int, chances: dict[int, float]) -> None:
        """Its first step is the click's own, and has been taken. `chances` are the danger marks from before it."""
        self._goal, self._steps_left = goal, len(route(snapshot, goal)) - 1
        self._marked, self._waited = _marked(chances), 0.0

    def is_due(self, seconds: float) -> bool:
        self._waited += seconds
        return self._waited >= _STEP_SECONDS

    def next_word(self, snapshot: Snapshot, chances: dict[int, float]) -> str | None:
        """None once it is over. It never attacks an animal, treads on what he could lift, or takes a marked step."""
        words, marked = route(snapshot, self._goal), _marked(chances)
        is_alarmed = not all(_is_plain_to_see(snapshot.board, cell) for cell in marked - self._marked)
        if not (words and snapshot.player and self._steps_left > 0) or snapshot.ending or is_alarmed:
            return None
        cell = snapshot.player.cell + snapshot.board.grid.directions[words[0]]
        if cell in marked or ((there := _species_at(snapshot.board, cell)) and _is_left_alone(there)):
            return None
        self._marked, self._waited, self._steps_left = marked, 0, self._steps_left - 1
        return words[0]


def _is_left_alone(species: Species) -> bool:
    return species.is_animal or species.portable


def _is_plain_to_see(board: Board, cell: int) -> bool:
    """Whether its danger is a plant or a thing, which he saw when he set out."""
    there = _species_at(board, cell)
    return bool(there and not there.is_animal) or _is_in_burn_zone(board, cell)


def _is_in_burn_zone(board: Board, cell: int) -> bool:
    return any((one := _species_at(board, cell + step)) and one.burns for step in board.grid.directions.values())


def _species_at(board: Board, cell: int) -> Species | None:
    kind = int(board.kinds[cell])
    return None if kind in (EMPTY, WALL) else board.scenario.of(kind)


def _marked(chances: dict[int, float]) -> set[int]:
    return {cell for cell, chance in chances.items() if chance}


def route(snapshot: Snapshot, goal: int) -> list[str]:
    """The moves of a short way there over ground that the player can enter, or none if no way is found."""
    if not snapshot.player:
        return []
    board, grid, start = snapshot.board, snapshot.board.grid, snapshot.player.cell
    is_open = [snapshot.scenario.of(snapshot.player.kind).lives_on(ground) for ground in snapshot.scenario.grounds]
    solid = {WALL, *(kind for kind, one in enumerate(snapshot.scenario.species, 1) if one.solid)}
    may_burn = any(one.burns and snapshot.tally["alive"][kind] for kind, one in enumerate(snapshot.scenario.species, 1))
    target = grid.xy(goal)
    frontier: list[tuple[float, float, int, list[str]]] = [(0, 0, start, [])]
    seen: set[int] = set()
    while frontier and len(seen) < _MOST_CELLS_SEARCHED:
        _, cost, here, words = heapq.heappop(frontier)
        if here == goal:
            return words
        if here in seen:
            continue
        seen.add(here)
        for word, step in grid.directions.items():
            cell = here + step
            if cell not in seen and board.kinds[cell] not in solid and is_open[board.ground[cell]]:
                paid = cost + (1 if board.kinds[cell] == EMPTY or cell == goal else _COST_OF_A_TAKEN_CELL)
                paid += _COST_OF_A_BURN * (may_burn and _is_in_burn_zone(board, cell))
                paid += math.dist(grid.xy(here), grid.xy(cell)) / 100  # Of two ways as short, the straighter.
                left = math.dist(grid.xy(cell), target) / math.sqrt(2)
                heapq.heappush(frontier, (paid + left, paid, cell, [*words, word]))
    return []
