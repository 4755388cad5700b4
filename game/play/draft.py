"""A puzzle in the making: a goal for a board that was laid out with the brush."""

from dataclasses import dataclass

from msgspec.structs import replace

from game.content.export import draw_map, species_map
from game.errors import InputError
from game.language import tr
from game.play.search import Search
from game.play.snapshot import Board
from game.sim.spec import coherence
from game.sim.spec.goal import Goal, Kind, Place
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.start import begun
from game.solver.solve import Answer

SECONDS = 10.0
MOST_TURNS, MOST_COUNTED = 200, 99


@dataclass
class Draft:
    kind: Kind = "reach"
    species: str = ""
    count: int = 1
    turns: int = 30
    place: Place | None = None

    @property
    def has_species(self) -> bool:
        return self.kind not in ("reach", "survive")

    @property
    def has_count(self) -> bool:
        return self.kind in ("deliver", "keep", "breed")

    @property
    def has_place(self) -> bool:
        return self.kind in ("reach", "deliver")

    def puzzle(self, board: Board, seed: int) -> Scenario:
        """As its file will begin: on turn 0, with everything newborn. Raises InputError if the goal does not fit."""
        scenario, rows = board.scenario, board.grid.rows
        if self.has_species and not self.species:
            raise InputError(tr("This goal needs something on the board besides you."))
        if self.kind in ("reach", "deliver", "survive") and not any(one.played for one in on_board(board)):
            raise InputError(tr("This goal needs a player on the board."))
        if self.has_place and not self.place:
            raise InputError(tr("Click the board, or choose a column and a row, to plant the flag."))
        goal = Goal(
            kind=self.kind,
            turns=self.turns,
            species=(self.species,) if self.has_species else (),
            count=self.count if self.has_count else 1,
            place=self.place if self.has_place else None,
        )
        puzzle = replace(
            scenario,
            map=tuple(species_map(scenario, rows(board.kinds))),
            ground_map=tuple(draw_map(rows(board.ground), [ground.glyph for ground in scenario.grounds])),
            population={},
            terrain=(),
            goal=goal,
            seed=seed,
            solution=None,
            scored=False,
            daily=False,
        )
        return coherence.check(puzzle)


def on_board(board: Board) -> list[Species]:
    kinds = set(board.grid.rows(board.kinds).ravel().tolist())
    return [species for kind, species in enumerate(board.scenario.species, 1) if kind in kinds]


def solution_for(puzzle: Scenario, search: Search[Answer]) -> Answer:
    if obstacle := search.obstacle():
        raise InputError(obstacle)
    return search.solve(begun(puzzle, puzzle.seed or 0), SECONDS)
