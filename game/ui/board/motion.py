"""A turn's events as motion: for each organism that did anything, where it starts, lunges and ends."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.state import events as ev
from game.sim.world import Events

WALK, ATTACK, APPEAR, DIE = range(4)
_EFFECTS = {
    (ev.DIED, ev.KILLED): "hit",
    (ev.DIED, ev.OUTMATCHED): "hit",
    (ev.DIED, ev.POISONED): "poison",
    (ev.DIED, ev.BURNED): "flame",
    (ev.DIED, ev.PURGED): "purge",
    (ev.REPELLED, ev.BY_SHELL): "hit",
    (ev.REPELLED, ev.BY_SHIELD): "shield",
    (ev.MATED, 0): "heart",
    (ev.ABILITY, 0): "sparkle",
    (ev.RESTED, ev.STUNNED): "hit",
}


@dataclass(slots=True)
class _Mover:
    kind: int
    start: int
    end: int
    target: int = 0
    role: int = WALK
    flies: bool = False  # from the player's hands


class Motion(NamedTuple):
    """A column for each field of a mover. `target` is where one lunges without arriving, else its start."""

    kind: NDArray[np.int64]
    start: NDArray[np.int64]
    end: NDArray[np.int64]
    target: NDArray[np.int64]
    role: NDArray[np.int64]
    flies: NDArray[np.int64]
    effects: list[tuple[str, int]]
    lifted_from: int  # the cell of what the player picked up, if anything


def motion_of(events: Events) -> Motion:
    """Most only walk, and are taken all at once. The rest are followed event by event."""
    what = events["what"]
    walks = (what == ev.MOVED) & (events["why"] == ev.WALKED)
    eventful = np.concatenate([events["to"][~walks], events["at"][~walks & (what != ev.BORN)]])
    walks &= ~(np.isin(events["at"], eventful) | np.isin(events["to"], eventful))
    who, at, to = (events[name][walks].astype(np.int64) for name in ("who", "at", "to"))
    movers, effects = _follow(events[~walks])
    others = [(one.kind, one.start, one.end, one.target or one.start, one.role, one.flies) for one in movers]
    walkers = np.array([who, at, to, at, np.full_like(at, WALK), np.zeros_like(at)])
    kind, start, end, target, role, flies = np.hstack([np.array(others, np.int64).reshape(-1, 6).T, walkers])
    return Motion(kind, start, end, target, role, flies, effects, int(events["to"][what == ev.LIFTED].max(initial=0)))


def _follow(events: Events) -> tuple[list[_Mover], list[tuple[str, int]]]:
    at_cell: dict[int, _Mover] = {}
    fallen, effects = [], []

    def mover_at(kind: int, cell: int) -> _Mover:
        return at_cell.pop(cell, None) or _Mover(kind, cell, cell)

    for at, to, what, why, who, whom, _, against in events.tolist():
        if what == ev.MOVED:
            at_cell[to] = mover = mover_at(who, at)
            mover.end = to
        elif what == ev.BORN:
            at_cell[to] = _Mover(whom, to, to, role=APPEAR)
        elif what == ev.DIED:
            fallen.append(victim := mover_at(whom, to))
            victim.role = DIE
            if why in (ev.OUTMATCHED, ev.POISONED):
                victim.target = at
            elif why == ev.KILLED:
                at_cell[at] = killer = mover_at(who, at)
                killer.role = ATTACK
        elif what == ev.DROPPED:
            at_cell[to] = _Mover(whom, at, to, flies=True)
        elif what == ev.LIFTED or (what, why) == (ev.DELIVERED, ev.ON_FOOT):
            at_cell.pop(to, None)  # It is drawn on his head, or leaping aboard.
        elif what == ev.REPELLED:
            at_cell[at] = attacker = mover_at(who, at)
            attacker.target, attacker.role = to, ATTACK
        if effect := "sparkle" if what == ev.FED and against else _EFFECTS.get((what, why)):
            effects.append((effect, to))
    return [*fallen, *at_cell.values()], effects
