"""What the music, ambience and voices are built from. A loop is made on a circle, so it has no seam to hide."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
RATE = 44100


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def contour(points: Sequence[float], count: int) -> Signal:
    """A line through evenly spaced values."""
    return np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(points)), points)


def faded(signal: Signal, attack: float, release: float) -> Signal:
    clock = np.arange(len(signal)) / RATE
    return signal * np.sin(np.pi / 2 * np.minimum(1, np.minimum(clock / attack, clock[::-1] / release))) ** 2


def noise(rng: np.random.Generator, count: int, low: float, high: float) -> Signal:
    """Pink between two frequencies, of unit loudness. Its end leads into its start."""
    hertz = np.maximum(1, np.fft.rfftfreq(count, 1 / RATE))
    gain = hertz**-0.5 / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4)
    signal = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * gain, count)
    return signal / signal.std()


def add(loop: Signal, start: float, signal: Signal, pan: float = 0.5) -> None:
    """Into a stereo loop. What runs past its end comes in at its start."""
    places = (round(start * RATE) + np.arange(len(signal))) % len(loop)
    loop[places] += signal[:, None] * (np.cos(pan * np.pi / 2), np.sin(pan * np.pi / 2))


def in_a_room(rng: np.random.Generator, loop: Signal, seconds: float, wet: float) -> Signal:
    clock, sides = times(seconds), []
    for side in loop.T:
        echo = faded(noise(rng, len(clock), 300, 4500) * np.exp(-6 * clock / seconds), 0.03, 0.2)
        tail = np.fft.irfft(np.fft.rfft(side) * np.fft.rfft(echo, len(side)), len(side))
        sides.append(side + wet * tail * side.std() / tail.std())
    return np.stack(sides, axis=1)


def at_loudness(signal: Signal, decibels: float) -> Signal:
    """By its root mean square, against full scale."""
    return signal * 10 ** (decibels / 20) / np.sqrt(np.mean(signal**2))
