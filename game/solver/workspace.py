"""What a search keeps beside the world, in the form that compiled code reads."""

from typing import Final, NamedTuple

from game.sim.state.arrays import Array
from game.sim.state.table_rows import Cue

# Which of an organism's fields can ever tell on the game, as bits. With none, neither can its place in the line-up.
ACTS, BY_AGE, BY_MEALS, BY_LITTERS = 1, 2, 4, 8
# What a kind is to one term of the goal, as bits.
BEATEN, TOOL, THREAT = 1, 2, 4

WORTHS: Final = 3
TURN: Final = 4  # Estimates are in quarters of a turn.
GIVING_UP: Final = 10_000
LOSS: Final = 100_000


class Workspace(NamedTuple):
    commands: Array[Cue]
    relevant: Array[int]  # by kind
    roles: Array[int]  # by term and kind
    tolls: Array[int]  # what it costs the player to enter each cell, in turns; 0 for a wall
    fields: Array[int]  # rows of distances, each to the cell in `field_ends`
    field_ends: Array[int]
    queue: Array[int]
    is_queued: Array[int]
    scratch: Array[int]
    worths: Array[int]  # by kind, of saving the first, the second and each one more; for EMPTY, of a heart
    ground_changes: bool


class Batch(NamedTuple):
    """Commands to try, each on one of the saved states, and room for what comes of them."""

    states: Array[int]
    parents: Array[int]
    moves: Array[int]  # or -1, to take the state as it is
    results: Array[int]  # a row of RESULTS for each
    children: Array[int]  # empty unless the states are wanted
    legal: Array[int]  # for each child, a yes or a no for each command


RESULTS: Final = 4
VERDICT, ESTIMATE, FINGERPRINT, NICHE = range(RESULTS)
