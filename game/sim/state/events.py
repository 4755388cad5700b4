"""The kinds of event, and their causes. Saves hold these numbers, so add to the ends only."""

from game.sim.spec.species import HERITABLE

NAMES = (
    *("turn", "moved", "born", "died", "fed", "mated", "repelled", "ability", "painted"),
    *("lifted", "dropped", "delivered", "stowed", "unloaded", "sailed", "crouched", "rested", "waned", "judged"),
    *("inherited", "sired", "changed", "discarded"),
)
TURN, MOVED, BORN, DIED, FED, MATED, REPELLED, ABILITY, PAINTED = range(9)
LIFTED, DROPPED, DELIVERED, STOWED, UNLOADED, SAILED, CROUCHED, RESTED, WANED, JUDGED = range(9, 19)
INHERITED, SIRED, CHANGED, DISCARDED = range(19, len(NAMES))

# Why one MOVED, or was DROPPED.
WALKED, ESCAPED, THROWN, DODGED, POUNCED = range(5)
# Why one was BORN, or a cell PAINTED.
STARTED, PLACED, OF_PAIR, OF_ONE, SPREAD, SPROUTED, GREW, LEFT, CUED = range(9)
# Why one DIED. KILLED is by an attacker, OUTMATCHED by a defender. From CLEARED on, it leaves nothing.
KILLED, OUTMATCHED, EATEN, TRAMPLED, POISONED, BURNED, PURGED, STARVED, AGED, CLEARED = range(10)
ENDED, CONSUMED, VANISHED = range(10, 13)  # by `lasts`, by `spreads_onto`, by the scenario
# Why an attacker was REPELLED.
BY_SHELL, BY_SHIELD, BY_IMMORTALITY = range(3)
# Where one was DELIVERED from, or UNLOADED from.
BY_HAND, ON_FOOT = FROM_HOLD, FROM_SETTLERS = range(2)
# Whether one CROUCHED or got up from that.
AIMED, SPRANG = range(2)
# Why one RESTED.
SATED, STUNNED, WINDED = range(3)
# How the goal was JUDGED.
ADVANCED, FAILED, BONUS_WON, BONUS_LOST = range(4)

CAUSES = {MOVED: 5, DROPPED: 3, BORN: 9, PAINTED: 9, DIED: 13, REPELLED: 3}
CAUSES |= {DELIVERED: 2, UNLOADED: 2, CROUCHED: 2, RESTED: 3, JUDGED: 4, INHERITED: len(HERITABLE)}
