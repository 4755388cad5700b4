"""A turn's events as motion: what each organism does, and when."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.scenario import Scenario
from game.sim.state import events as ev
from game.sim.world import Events
from game.ui.board import roles
from game.ui.board.roles import IMPACT
from game.ui.board.stage import Sign, Stage


class Motion(NamedTuple):
    """A column for each field of an act. Times are in beats, and an act takes one."""

    kind: NDArray[np.int64]
    start: NDArray[np.int64]
    end: NDArray[np.int64]
    target: NDArray[np.int64]
    role: NDArray[np.int64]
    final: NDArray[np.int64]
    begins: NDArray[np.float64]
    since: NDArray[np.float64]
    until: NDArray[np.float64]
    length: float
    signs: list[Sign]
    laden_at: dict[int, float]  # when each carrier, by its final cell, has its new load
    boardings: list[tuple[int, float]]  # each kind that goes into a ferry, and when it is there
    floods_at: float


def losses_among(signs: list[Sign], scenario: Scenario) -> list[Sign]:
    """Where every animal counts, each that dies has a sign of its own."""
    deaths = [sign for sign in signs if sign.kind and sign.name != "rescue"] if scenario.flood else []
    return [sign._replace(name="loss", time=sign.time + IMPACT) for sign in deaths if scenario.of(sign.kind).is_animal]


def motion_of(events: Events, spread: float = 0, longest: float = math.inf) -> Motion:
    """Most only walk, and are taken all at once. `spread` is how much later the last to act begins than the first."""
    what, cues = events["what"], np.linspace(0, spread, len(events))
    walks = (what == ev.MOVED) & (events["why"] == ev.WALKED)
    eventful = np.concatenate([events["to"][~walks], events["at"][~walks & (what != ev.BORN)]])
    walks &= ~(np.isin(events["at"], eventful) | np.isin(events["to"], eventful))
    stage = Stage()
    for cue, event in zip(cues[~walks].tolist(), events[~walks].tolist(), strict=True):
        stage.play(cue, *event)
    who, at, to = (events[name][walks] for name in ("who", "at", "to"))
    walkers = np.broadcast_arrays(who, at, to, at, roles.WALK, to, cues[walks], 0, math.inf)
    columns = np.hstack([np.reshape(stage.finish(), (-1, len(walkers))).T, walkers])
    last = max([columns[6].max(initial=0), stage.floods_at, *(sign.time - IMPACT for sign in stage.signs)])
    haste = min(1, (longest - 1) / last) if last else 1
    kind, start, end, target, role, final = columns[:6].astype(np.int64)
    begins, since, until = columns[6:] * haste
    signs = [sign._replace(time=(sign.time - IMPACT) * haste + IMPACT) for sign in stage.signs]
    laden_at = {cell: figure.laden_at * haste for cell, figure in stage.figures.items() if figure.laden_at}
    boardings = [(rider, time * haste) for rider, time in stage.boardings]
    times = begins, since, until, last * haste + 1
    return Motion(kind, start, end, target, role, final, *times, signs, laden_at, boardings, stage.floods_at * haste)
