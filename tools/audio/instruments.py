"""Each takes a pitch and how long the note is held, and gives the note with its ring."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tools.audio.signals import Signal, faded, times

Instrument = Callable[[float, float], Signal]


def _struck(hertz: float, seconds: float, *partials: tuple[float, float, float]) -> Signal:
    """A partial is its ratio to the pitch, its level, and how fast it dies."""
    clock = times(seconds)
    waves = (
        level * np.sin(2 * np.pi * hertz * ratio * clock) * np.exp(-decay * clock) for ratio, level, decay in partials
    )
    return faded(sum(waves), 0.005, 0.25)


@cache
def harp(hertz: float, held: float) -> Signal:
    return _struck(hertz, held + 1.6, *((n, n**-1.7, 1.3 + 0.9 * n) for n in range(1, 9)))


@cache
def marimba(hertz: float, held: float) -> Signal:
    return _struck(hertz, held + 0.7, (1, 1.1, 4.5), (4, 0.25, 16), (9.9, 0.04, 45))


@cache
def bell(hertz: float, held: float) -> Signal:
    return _struck(hertz, held + 2.2, (1, 0.8, 1.4), (2, 0.2, 2.6), (3, 0.06, 4), (5.4, 0.03, 9))


@cache
def bass(hertz: float, held: float) -> Signal:
    return _struck(hertz, held + 0.3, (1, 1, 1.3), (2, 0.45, 2.2), (3, 0.16, 4))


@cache
def flute(hertz: float, held: float) -> Signal:
    clock = times(held + 0.1)
    vibrato = 0.45 * np.minimum(1, clock / 0.7) ** 2 * np.sin(2 * np.pi * 5 * clock)
    phase = 2 * np.pi * hertz * clock + vibrato
    wave = np.sin(phase) + 0.22 * np.sin(2 * phase) + 0.09 * np.sin(3 * phase)
    return faded(0.55 * wave * np.exp(-0.35 * clock), 0.07, 0.16)


@cache
def strings(hertz: float, held: float) -> Signal:
    clock = times(held + 0.9)
    players = ((0.9975, 0.0), (1, 2.1), (1.003, 4.4))
    waves = (
        np.sin(n * (2 * np.pi * hertz * tuning * clock + lag)) / n**2 for tuning, lag in players for n in range(1, 6)
    )
    return faded(sum(waves) / 3, 0.8, 1.0)
