"""Tells a puzzle from a stroll: `python -m tools.puzzles [WORLD ...]`, by default for all those on the map.

It makes the checks of docs/solver.md, and ends with status 1 if any falls short.
"""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.compiler import loader
from game.content.library import Library
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.engine import PLAIN, Engine
from game.sim.spec import verbs
from game.sim.spec.orders import Command, par_of
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.start import begun
from game.sim.state.arrays import EMPTY
from game.solver import bots
from game.solver.solve import Answer, solve

NODES = 1_000_000
SEEDS = range(1000, 1020)
FEWEST_PLANNER_WINS = 18
MUCH_LONGER = 1.5
MOST_CAREFUL_WINS = MOST_WAITING = 0.25
_VERBS = {"ability": verbs.SWITCH_ON, "stock": verbs.PUT, "lift": verbs.LIFT, "throw": verbs.THROW}


def best(puzzle: Scenario, engine: Engine, nodes: int = NODES) -> Answer:
    return solve(begun(puzzle, puzzle.seed or 0, engine), nodes=nodes)


def best_without(puzzle: Scenario, need: str, engine: Engine, nodes: int = NODES) -> Answer:
    """With a verb forbidden, a trait off, or a species gone from the board, the stock, the boat and the events."""
    puzzle = replace(puzzle, solution=None)
    if need in _VERBS:
        return solve(begun(puzzle, puzzle.seed or 0, engine), nodes=nodes, banned=[_VERBS[need]])
    if "." in need:
        name, trait = need.split(".")
        off = {trait: getattr(Species(id="", name="", glyph=""), trait)}
        cast = tuple(replace(one, **off) if one.id == name else one for one in puzzle.species)
        return best(replace(puzzle, species=cast), engine, nodes)
    glyph = puzzle.of(puzzle.kind_named(need)).glyph
    stripped = replace(
        puzzle,
        map=tuple(row.replace(glyph, ".") for row in puzzle.map),
        stock={name: count for name, count in puzzle.stock.items() if name != need},
        hold=tuple(name for name in puzzle.hold if name != need),
        events=tuple(event for event in puzzle.events if not event.do.startswith(f"put:{need}:")),
    )
    return best(stripped, engine, nodes)


def is_much_worse(answer: Answer, par: int) -> bool:
    return answer.turns is None or answer.turns >= MUCH_LONGER * par


def moves_win(puzzle: Scenario, moves: Sequence[Command], seed: int, engine: Engine = PLAIN) -> bool:
    world = begun(puzzle, seed, engine)
    for move in moves:
        if not outcome_of(world) and (move.verb != verbs.PUT or world.kind[move.cell] == EMPTY):
            commands.perform(world, move)
    return outcome_of(world) == "won"


def bot_wins(name: str, puzzle: Scenario, seed: int, engine: Engine) -> bool:
    bots.play_out(name, world := begun(puzzle, seed, engine))
    return outcome_of(world) == "won"


def solution_of(puzzle: Scenario) -> list[Command]:
    return [commands.parse(word, puzzle) for word in (puzzle.solution or "").split()]


class Report(NamedTuple):
    puzzle: Scenario
    par: int
    shortest: Answer
    careful_wins: bool
    without: dict[str, Answer]
    seeds_won: int  # by the solution
    planner_wins: int | None  # asked only where the dice matter

    @classmethod
    def on(cls, puzzle: Scenario, engine: Engine) -> "Report":
        moves = solution_of(puzzle)
        won = sum(moves_win(puzzle, moves, seed, engine) for seed in SEEDS)
        return cls(
            puzzle,
            par_of(puzzle) or 0,
            best(puzzle, engine),
            bot_wins("careful", puzzle, puzzle.seed or 0, engine),
            {need: best_without(puzzle, need, engine) for need in puzzle.needs},
            won,
            None if won == len(SEEDS) else sum(bot_wins("planner", puzzle, seed, engine) for seed in SEEDS),
        )

    def faults(self) -> Iterator[str]:
        if not self.shortest.moves:
            yield "no win was found"
        elif self.shortest.turns != self.par:
            yield f'its solution should be "{" ".join(move.word for move in self.shortest.moves)}"'
        yield from (
            f"it does not need {need}" for need, one in self.without.items() if not is_much_worse(one, self.par)
        )
        if self.puzzle.flood and (self.puzzle.solution or "").split().count("wait") > MOST_WAITING * self.par:
            yield "it is won by waiting"
        if self.planner_wins is not None and self.planner_wins < FEWEST_PLANNER_WINS:
            yield "it rests on luck"

    def row(self) -> str:
        cells = (
            f"`{self.puzzle.id}`",
            f"{self.par}{'' if self.shortest.is_proved else '?'}",
            "wins" if self.careful_wins else "loses",
            ", ".join(f"{need}: {_length(answer)}" for need, answer in self.without.items()),
            f"{self.seeds_won}" + ("" if self.planner_wins is None else f" (planner {self.planner_wins})"),
        )
        return f"| {' | '.join(cells)} |"


def _length(answer: Answer) -> str:
    return f"{answer.turns or 'no win'}{'' if answer.is_proved else '?'}"


def main(worlds: Sequence[str]) -> int:
    library, engine = Library(), loader.load(loader.prepare_for("compiled", 0))
    named = [library.resolver.find(world) for world in worlds]
    print(f"| Puzzle | Par | `careful` | Without its idea | Seeds won, of {len(SEEDS)} |\n|---|---|---|---|---|")
    reports = []
    for puzzle in named or [one for one in library.scenarios.values() if one.chapter]:
        reports.append(report := Report.on(puzzle, engine))
        print(report.row(), flush=True)
    strolls = sum(report.careful_wins for report in reports)
    faults = [f"{report.puzzle.id}: {fault}" for report in reports for fault in report.faults()]
    if not named and strolls > MOST_CAREFUL_WINS * len(reports):
        faults.append("careful wins too many")
    print(f"\ncareful loses {len(reports) - strolls} of {len(reports)}.", *faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
