"""The kinds of event, and their causes. Saves hold these numbers, so add to the ends only."""

from typing import NamedTuple

from game.sim.spec.reaction import TRIGGERS
from game.sim.spec.species import HERITABLE


class Kind(NamedTuple):
    name: str
    causes: int
    part: str  # of the state, without which a world can have no such event


KINDS: list[Kind] = []


def _kind(name: str, causes: range = range(1), part: str = "body") -> int:
    KINDS.append(Kind(name, len(causes), part))
    return len(KINDS) - 1


# Why one MOVED, or was DROPPED.
WALKED, ESCAPED, THROWN, DODGED, POUNCED, PUSHED, BOLTED, LEAPT, DIVED, WASHED = _MOVES = range(10)
# Why one was BORN, or a cell PAINTED.
STARTED, PLACED, OF_PAIR, OF_ONE, SPREAD, SPROUTED, GREW, LEFT, CUED, SPAWNED, TURNED_INTO, FLOODED = _BIRTHS = range(
    12
)
# Why one DIED. KILLED is by an attacker, OUTMATCHED by a defender.
(
    KILLED, OUTMATCHED, EATEN, TRAMPLED, POISONED, BURNED, PURGED, STARVED, AGED, CLEARED,
    ENDED,  # by `lasts`
    CONSUMED,  # by `spreads_onto`
    VANISHED,  # by the scenario
    STRUCK,  # by a reaction's `hurt`
    TURNED,  # by its `change` or `become`
    SPENT,  # by its `vanish`
    SWEPT,  # by the sea
) = DEATHS = range(17)  # fmt: skip
LEAVE_NOTHING = (CLEARED, ENDED, CONSUMED, VANISHED, TURNED, SPENT, SWEPT)
# Why an attacker was REPELLED.
BY_SHELL, BY_SHIELD, BY_IMMORTALITY = _REPULSES = range(3)
# How one was DELIVERED. But for the first two, it is into a ferry, whose cell is `to`.
BY_HAND, ON_FOOT, CARRIED, THROWN_IN, CLIMBED, PUSHED_IN, LED, DRIVEN, CHARGED, SWAM = DELIVERIES = range(10)
FROM_HIS_HANDS = (BY_HAND, CARRIED, THROWN_IN)
# How he SAILED.
BY_CHOICE, TAKEN_OFF = _SAILINGS = range(2)
# What became of a load that was RELEASED.
SET_DOWN, SWALLOWED, LOST = _RELEASES = range(3)
# Where one was UNLOADED from.
FROM_HOLD, FROM_SETTLERS = _STORES = range(2)
# Whether one CROUCHED or MARKED a cell, or had done with that.
AIMED, SPRANG = _CROUCHES = range(2)
# Why one RESTED.
SATED, STUNNED, WINDED, PAUSED = _RESTS = range(4)
# How the goal was JUDGED.
ADVANCED, FAILED, BONUS_WON, BONUS_LOST = _JUDGEMENTS = range(4)

TURN = _kind("turn")
MOVED = _kind("moved", _MOVES)
BORN = _kind("born", _BIRTHS)
DIED = _kind("died", DEATHS)
FED = _kind("fed")
MATED = _kind("mated")
REPELLED = _kind("repelled", _REPULSES)
ABILITY = _kind("ability")
PAINTED = _kind("painted", _BIRTHS)
LIFTED = _kind("lifted", part="hands")
DROPPED = _kind("dropped", _MOVES, "hands")
DELIVERED = _kind("delivered", DELIVERIES, "hands")
STOWED = _kind("stowed", part="hands")
UNLOADED = _kind("unloaded", _STORES, "hands")
SAILED = _kind("sailed", _SAILINGS, "goal_progress")
CROUCHED = _kind("crouched", _CROUCHES, "mood")
RESTED = _kind("rested", _RESTS, "mood")
WANED = _kind("waned")
JUDGED = _kind("judged", _JUDGEMENTS, "goal_progress")
INHERITED = _kind("inherited", range(len(HERITABLE)), "genes")
SIRED = _kind("sired", part="genes")
CHANGED = _kind("changed")
DISCARDED = _kind("discarded", part="hands")
REACTED = _kind("reacted", range(len(TRIGGERS)))  # It changes nothing: the effects follow it.
HURT = _kind("hurt", DEATHS, "vitals")  # `against` is the hearts that he has left.
DRAINED = _kind("drained")
TOOK = _kind("took", part="loads")
RELEASED = _kind("released", _RELEASES, "loads")
MARKED = _kind("marked", _CROUCHES, "dives")

NAMES = tuple(kind.name for kind in KINDS)
