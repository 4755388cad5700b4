"""The kinds of event, and their causes. Saves hold these numbers, so add to the ends only."""

from typing import NamedTuple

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
WALKED, ESCAPED, THROWN, DODGED, POUNCED = _MOVES = range(5)
# Why one was BORN, or a cell PAINTED.
STARTED, PLACED, OF_PAIR, OF_ONE, SPREAD, SPROUTED, GREW, LEFT, CUED = _BIRTHS = range(9)
# Why one DIED. KILLED is by an attacker, OUTMATCHED by a defender.
(
    KILLED, OUTMATCHED, EATEN, TRAMPLED, POISONED, BURNED, PURGED, STARVED, AGED, CLEARED,
    ENDED,  # by `lasts`
    CONSUMED,  # by `spreads_onto`
    VANISHED,  # by the scenario
) = DEATHS = range(13)  # fmt: skip
LEAVE_NOTHING = (CLEARED, ENDED, CONSUMED, VANISHED)
# Why an attacker was REPELLED.
BY_SHELL, BY_SHIELD, BY_IMMORTALITY = _REPULSES = range(3)
# Where one was DELIVERED from.
BY_HAND, ON_FOOT = _DELIVERIES = range(2)
# Where one was UNLOADED from.
FROM_HOLD, FROM_SETTLERS = _STORES = range(2)
# Whether one CROUCHED or got up from that.
AIMED, SPRANG = _CROUCHES = range(2)
# Why one RESTED.
SATED, STUNNED, WINDED = _RESTS = range(3)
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
DELIVERED = _kind("delivered", _DELIVERIES, "hands")
STOWED = _kind("stowed", part="hands")
UNLOADED = _kind("unloaded", _STORES, "hands")
SAILED = _kind("sailed", part="goal_progress")
CROUCHED = _kind("crouched", _CROUCHES, "mood")
RESTED = _kind("rested", _RESTS, "mood")
WANED = _kind("waned")
JUDGED = _kind("judged", _JUDGEMENTS, "goal_progress")
INHERITED = _kind("inherited", range(len(HERITABLE)), "genes")
SIRED = _kind("sired", part="genes")
CHANGED = _kind("changed")
DISCARDED = _kind("discarded", part="hands")

NAMES = tuple(kind.name for kind in KINDS)
