"""The ways of moving that a turn is played out with, each as its path through one beat."""

from typing import NamedTuple

import numpy as np

IMPACT = 0.45  # how far through a beat blows land
HEAD = 0.62  # how far above a cell's middle a load is carried, in cells
SAMPLES = 60
Curve = dict[float, float]  # values at some moments of the beat


class Path(NamedTuple):
    settles: float  # when what follows from it may begin
    along: Curve  # from its start, 0, to its end, 1
    hop: float = 0  # in cells, at the top
    height: Curve = {0: 0}
    lunge: Curve = {0: 0}  # towards its target


PATHS: list[Path] = []


def _role(path: Path) -> int:
    PATHS.append(path)
    return len(PATHS) - 1


_STEP = {0: 0, 0.15: 0.12, 0.55: 0.9, 0.7: 1}
_STRIKE = {0: 0, 0.2: -0.12, IMPACT: 0.4, 0.9: 0}

WALK = _role(Path(0.7, _STEP, 0.2))
ATTACK = _role(Path(0.85, {0: 0, 0.2: -0.12, IMPACT: 0.4, 0.6: 0.4, 0.85: 1}, lunge=_STRIKE))
APPEAR = _role(Path(1, {IMPACT: 0, 0.9: 1}))
DIE = _role(Path(IMPACT, _STEP, lunge=_STRIKE))
THROWN = _role(Path(0.8, {0: 0, 0.8: 1}, 0.6, {0: HEAD, 0.8: 0}))
SHOVED = _role(Path(0.7, {0: 0, 0.2: 0.55, 0.45: 0.9, 0.7: 1}, 0.06))
DASH = _role(Path(0.55, {0: 0, 0.12: -0.04, 0.55: 1}, 0.14))
LEAP = _role(Path(0.9, {0: 0, 0.9: 1}, 0.95))
DIVE = _role(Path(0.8, {0: 0, 0.4: 0.12, 0.8: 1}, height={0: 0.2, 0.4: 1.3, 0.8: 0}))
TAKEN = _role(Path(0.6, {0: 0, 0.6: 1}, 0.2, {0: 0, 0.6: 0.7 * HEAD}))
SINK = _role(Path(1, {0: 1}, height={0: 0, 0.3: 0.12, 1: -0.2}))
FLINCH = _role(Path(IMPACT, {0: 1}, lunge={IMPACT: 0, 0.55: -0.16, 0.7: 0.05, 0.85: 0}))
SWALLOWED = _role(Path(1, {0: 1}, height={0: 0.7 * HEAD, 0.3: HEAD, 1: 0}))
SWOOP = _role(Path(0.9, {0: 1}, height={0: 0.2, 0.2: 1, IMPACT: 0.1, 1: 0}, lunge={0.2: 0, IMPACT: 0.9, 1: 0}))

_MOMENTS = np.linspace(0, 1, SAMPLES + 1)


def _sampled(curves: list[Curve]) -> np.typing.NDArray[np.float64]:
    return np.array([np.interp(_MOMENTS, list(curve), list(curve.values())) for curve in curves])


# By role and sample.
ALONG, LUNGE = _sampled([path.along for path in PATHS]), _sampled([path.lunge for path in PATHS])
HEIGHT = _sampled([path.height for path in PATHS]) + np.array(
    [path.hop * np.sin(np.pi * np.minimum(1, _MOMENTS / path.settles)) for path in PATHS]
)
