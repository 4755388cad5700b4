"""The arrays that make up a world's state, listed once. Copying, hashing, saving and restoring all walk this list."""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.grid import Grid
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import MAX_CARRIED
from game.sim.state.arrays import Body, Cargo, Dive, GoalProgress, Load, Mood, Now, Rescue, Tally, Vitals
from game.sim.state.genes import NUMBERS
from game.sim.state.table_rows import OwnedWord

Column = NDArray[Any]
Contents = dict[str, Column]  # by part, with the organisms' in the order of the line-up
Per = Literal["game", "hand", "species", "cell", "organism"]  # An organism's items lie in its cell.
_ALIGNMENT, _WORD = 64, 4  # in bytes


class Part(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    per: Per
    is_used: Callable[[Scenario], object] = lambda _: True
    deadlines: tuple[str, ...] = ()  # its fields that name a turn to come
    outlasts_its_owner: bool = False

    def length(self, scenario: Scenario, grid: Grid) -> int:
        if not self.is_used(scenario):
            return 0
        return {"game": 1, "hand": MAX_CARRIED, "species": len(scenario.species) + 1}.get(self.per, grid.size)


def _has_had(scenario: Scenario, *traits: str) -> bool:
    """A trait that is switched off in play may have left its mark, so its part stays."""
    is_changed = any(f".{trait}=" in change for change in scenario.changes for trait in traits)
    return is_changed or any(getattr(one, trait) for one in scenario.variants for trait in traits)


def _may_react(scenario: Scenario, *effects: str) -> bool:
    is_changed = any(".on=" in change for change in scenario.changes)
    return is_changed or any(getattr(reaction, effect) for reaction in scenario.reactions for effect in effects)


def _has_moods(scenario: Scenario) -> bool:
    by_traits = _has_had(scenario, "rests", "pounce", "stuns", "dives")
    return bool(scenario.power.lulls or scenario.flood) or by_traits or _may_react(scenario, "stun", "rest")


def _has_loads(scenario: Scenario) -> bool:
    return _may_react(scenario, "take")


def _has_load_genes(scenario: Scenario) -> bool:
    return bool(scenario.varied) and _has_loads(scenario)


def _has_hands(scenario: Scenario) -> bool:
    is_delivering = scenario.goal and any(clause.goal.kind == "deliver" for clause in scenario.goal.clauses())
    return bool(scenario.boat or scenario.flood or is_delivering) or _has_had(scenario, "portable", "lifts_sleepers")


def _has_goal_progress(scenario: Scenario) -> bool:
    goal = scenario.goal
    is_in_parts = goal and (goal.also or goal.then or goal.bonus)
    return bool(scenario.boat or scenario.flood or scenario.charges is not None or is_in_parts)


# The first save format fixes how these are hashed and packed.
FIRST_PARTS = (
    Part("clock", np.dtype(Now), "game"),
    Part("tally", np.dtype(Tally), "species"),
    Part("ground", np.dtype(np.uint8), "cell"),
    Part("kind", np.dtype(np.uint8), "organism"),
    Part("body", np.dtype(Body), "organism"),
)
# These are records of 32-bit numbers, hashed and saved as they are, and only in a world that uses them.
# An organism's are moved with it, cleared at a birth and told apart by the solver, with no more code than their row.
LATER_PARTS = (
    Part("mood", np.dtype(Mood), "organism", _has_moods, deadlines=("rests_until",)),
    Part("hands", np.dtype(Load), "hand", _has_hands),
    Part("cargo", np.dtype(Cargo), "species", _has_hands),
    Part("goal_progress", np.dtype(GoalProgress), "game", _has_goal_progress),
    Part("vitals", np.dtype(Vitals), "game", lambda scenario: _has_had(scenario, "hearts")),
    Part("loads", np.dtype(Load), "organism", _has_loads, outlasts_its_owner=True),
    Part("dives", np.dtype(Dive), "organism", lambda scenario: _has_had(scenario, "dives"), deadlines=("on",)),
    Part("rescue", np.dtype(Rescue), "species", lambda scenario: scenario.flood),
)
GENE_PARTS = (
    Part("genes", np.dtype(np.int32), "organism", lambda scenario: scenario.varied),
    Part("hand_genes", np.dtype(np.int32), "hand", lambda scenario: scenario.varied and _has_hands(scenario)),
    Part("load_genes", np.dtype(np.int32), "organism", _has_load_genes, outlasts_its_owner=True),
)
# It follows from the order of the line-up, so it is copied but neither hashed nor saved.
_PLACE = Part("place", np.dtype(np.int32), "cell")


def _parts_of(scenario: Scenario) -> tuple[Part, ...]:
    """A row of genes is as long as the world has traits that vary."""
    row = np.dtype([("numbers", np.int32, (NUMBERS * max(1, len(scenario.varied)),))])
    return *FIRST_PARTS, *LATER_PARTS, *(part._replace(dtype=row) for part in GENE_PARTS)


def used_by(scenario: Scenario) -> list[Part]:
    return [part for part in _parts_of(scenario) if part.is_used(scenario)]


def allocate(scenario: Scenario, grid: Grid) -> tuple[NDArray[np.int32], dict[str, Column]]:
    """One block of memory, so that a copy is one move, and each part's array within it."""
    spans, end = {}, 0
    for part in (*_parts_of(scenario), _PLACE):
        size = part.length(scenario, grid) * part.dtype.itemsize
        spans[part] = slice(end, end + size)
        end += math.ceil(size / _ALIGNMENT) * _ALIGNMENT
    block = np.zeros(end, np.uint8)
    return block.view(np.int32), {part.name: block[span].view(part.dtype) for part, span in spans.items()}


def owned_words(parts: list[Part], memory: NDArray[np.int32], arrays: dict[str, Column]) -> Column:
    """Genes are left out: only some species have them, and `genes.py` spares the rest the cost."""
    rows = []
    for part in parts:
        if part.per == "organism" and part not in FIRST_PARTS and part.name != "genes":
            start, stride = (arrays[part.name].ctypes.data - memory.ctypes.data) // _WORD, part.dtype.itemsize // _WORD
            deadlines = [(part.dtype.names or ()).index(name) for name in part.deadlines]
            rows += [(start + word, stride, word in deadlines, not part.outlasts_its_owner) for word in range(stride)]
    return np.array(rows, np.dtype(OwnedWord))
