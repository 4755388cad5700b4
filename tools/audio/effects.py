"""The short sounds of what the player does."""

import numpy as np

from tools.audio.signals import Signal

RATE = 22050
SEED = 7
ATTACK = 0.006  # seconds; a sharper onset is heard as a click


def shaped(signal: Signal) -> Signal:
    """Give a signal the envelope of a plucked note, which starts and ends at exactly zero."""
    onset = np.minimum(np.arange(len(signal)) / (ATTACK * RATE), 1.0)
    progress = np.linspace(0.0, 1.0, len(signal))
    return np.asarray(signal * np.sin(onset * np.pi / 2) ** 2 * np.exp(-3 * progress) * (1 - progress**2))


def tone(hertz: float, seconds: float, bend: float = 1.0) -> Signal:
    """A mellow note whose pitch glides to `bend` times its starting value."""
    pitch = np.geomspace(hertz, hertz * bend, round(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return shaped(np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.08 * np.sin(3 * phase))


def rustle(rng: np.random.Generator, seconds: float, smoothing: int) -> Signal:
    """A burst of noise, averaged over `smoothing` samples: the more, the duller."""
    noise = np.convolve(rng.standard_normal(round(seconds * RATE)), np.hanning(smoothing), mode="same")
    return shaped(noise / np.abs(noise).max())


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Add up signals, each given with its start time in seconds."""
    placed = [(round(start * RATE), signal) for start, signal in parts]
    total = np.zeros(max(offset + len(signal) for offset, signal in placed))
    for offset, signal in placed:
        total[offset : offset + len(signal)] += signal
    return total


def melody(pitches: list[float], gap: float, ring: float) -> Signal:
    """Notes that start `gap` seconds apart and each ring for `ring` seconds."""
    return mix(*((index * gap, tone(hertz, ring)) for index, hertz in enumerate(pitches)))


def sounds() -> dict[str, tuple[float, Signal]]:
    """Every sound by name, with its peak as a share of full scale. The most frequent are the quietest."""
    rng = np.random.default_rng(SEED)
    c5, e5, g5, c6 = 523.25, 659.26, 783.99, 1046.50
    step = mix((0, tone(230, 0.07, bend=0.7)), (0, 0.6 * rustle(rng, 0.06, 16)))
    fight = mix((0, tone(260, 0.18, bend=0.35)), (0, rustle(rng, 0.12, 10)), (0.07, 0.5 * tone(190, 0.16, bend=0.5)))
    meal = mix((0, tone(340, 0.08, bend=1.5)), (0, 0.3 * rustle(rng, 0.05, 8)), (0.09, tone(450, 0.11, bend=1.6)))
    ability = mix((0, 0.7 * tone(260, 0.35, bend=3.0)), (0.08, melody([587.33, 880.00, 1174.66, 1479.98], 0.055, 0.3)))
    win = mix((0, melody([c5 / 2, c5, e5, g5], 0.11, 0.3)), (0.46, 0.6 * melody([c5, e5, g5, c6], 0.015, 0.75)))
    death = mix((0, melody([392.00, 311.13, 261.63], 0.17, 0.36)), (0.51, tone(196.00, 0.6, bend=0.9)))
    lift = tone(300, 0.14, bend=1.9)
    drop = mix((0, tone(330, 0.12, bend=0.5)), (0.05, 0.5 * rustle(rng, 0.07, 24)))
    throw = mix((0, rustle(rng, 0.26, 7)), (0, 0.5 * tone(350, 0.24, bend=2.4)))
    rescue = melody([g5, c6, 2 * e5], 0.08, 0.4)
    alert = melody([466.16, 659.26], 0.07, 0.14)
    sail = melody([g5, g5], 0.3, 0.9)
    bubbles = (
        (0.12 + 0.07 * number, 0.3 * tone(hertz, 0.06, bend=1.7)) for number, hertz in enumerate((520, 690, 450, 810))
    )
    splash = mix(
        (0, rustle(rng, 0.55, 30)), (0.03, 0.7 * rustle(rng, 0.45, 5)), (0, 0.5 * tone(140, 0.16, bend=0.5)), *bubbles
    )
    hurt = mix(
        (0, tone(150, 0.25, bend=0.4)), (0, rustle(rng, 0.14, 12)), (0.1, 0.6 * melody([622.25, 440.00], 0.11, 0.3))
    )
    miss = mix((0, rustle(rng, 0.3, 4)[::-1]), (0.2, rustle(rng, 0.2, 9)), (0.16, 0.25 * tone(900, 0.2, bend=0.45)))
    loss = melody([329.63, 246.94], 0.2, 0.55)
    return {
        "splash": (0.24, splash),
        "hurt": (0.38, hurt),
        "miss": (0.22, miss),
        "loss": (0.2, loss),
        "lift": (0.2, lift),
        "drop": (0.2, drop),
        "throw": (0.22, throw),
        "rescue": (0.3, rescue),
        "alert": (0.26, alert),
        "sail": (0.28, sail),
        "step": (0.14, step),
        "fight": (0.36, fight),
        "meal": (0.24, meal),
        "ability": (0.30, ability),
        "win": (0.38, win),
        "death": (0.34, death),
    }
