"""The voices and the ambience of the Savanna example."""

import numpy as np

from tools.audio.nature import Call
from tools.audio.signals import RATE, Signal, add, at_loudness, contour, faded, in_a_room, noise, times

_VELD_SECONDS, _RIVER_SECONDS = 13, 11

CALLS = {
    "baboon": Call(0.17, (330, 480, 400, 240), (750, 1250, 2500), breath=0.35, repeats=2),
    "crocodile": Call(0.8, (58, 70, 64, 50), (240, 600), (19, 0.07), 0.45),
    "elephant": Call(0.8, (330, 540, 590, 570, 430), (1100, 2000, 3100), (28, 0.03), 0.15),
    "flamingo": Call(0.11, (430, 540, 460), (1100, 2300), (50, 0.05), 0.1, 3),
    "giraffe": Call(0.8, (88, 96, 94, 86), (260, 520), breath=0.05),
    "hyena": Call(0.09, (620, 900, 700), (700, 2200), breath=0.15, repeats=5),
    "lion": Call(1.1, (105, 190, 175, 130, 75), (420, 850, 1900), (31, 0.08), 0.55),
    "lion-cub": Call(0.3, (480, 640, 420), (850, 1700), (26, 0.04), 0.2),
    "pangolin": Call(0.1, (300, 260), (1500, 2600), breath=2.5, repeats=3),
    "rhino": Call(0.24, (95, 120, 70), (350, 900), (35, 0.06), 1.2, 2),
    "warthog": Call(0.12, (130, 165, 110), (480, 1300), (42, 0.09), 0.4, 3),
    "zebra": Call(0.16, (480, 820, 380), (900, 1700), breath=0.25, repeats=3),
}


def veld() -> Signal:
    """Dry wind, crickets, and a dove."""
    rng, clock = np.random.default_rng(4), times(_VELD_SECONDS)
    turn = clock / _VELD_SECONDS * 2 * np.pi
    sides = []
    for lag, hertz, chirps in ((0, 4300, 39), (2.1, 4700, 34)):
        wind = (0.55 + 0.2 * np.sin(2 * turn + lag)) * noise(rng, len(clock), 250, 1900)
        trill = np.maximum(0, np.sin(chirps * turn)) ** 2 * np.sin(2 * np.pi * 17 * clock) ** 2
        sides.append(wind + 0.3 * (1 + np.sin(turn + lag)) * trill * np.sin(2 * np.pi * hertz * clock))
    dove = np.zeros((len(clock), 2))
    for start in (2, 3.3, 8.5):
        for late, seconds, pitch in ((0, 0.14, (560, 620)), (0.22, 0.36, (600, 680, 560)), (0.66, 0.14, (560, 520))):
            add(dove, start + late, _note(pitch, seconds), 0.3)
    return at_loudness(np.stack(sides, axis=1) + 1.2 * in_a_room(rng, dove, 1, 0.4), -35)


def river() -> Signal:
    """Slow water, and frogs."""
    rng, turn = np.random.default_rng(5), times(_RIVER_SECONDS) / _RIVER_SECONDS * 2 * np.pi
    water = np.stack([(0.7 + 0.2 * np.sin(4 * turn + lag)) * noise(rng, len(turn), 120, 900) for lag in (0, 1)], axis=1)
    life = np.zeros_like(water)
    for start in rng.uniform(0, _RIVER_SECONDS, 30):
        add(life, start, 0.7 * _note(rng.uniform(500, 1100) * np.array([1, 1.5]), 0.04), rng.uniform())
    for start in (1.2, 1.7, 5.4, 8.1, 8.6):
        for click in range(7):
            add(life, start + 0.035 * click, 2 * _note((820, 700), 0.025), 0.75)
    return at_loudness(water + in_a_room(rng, life, 0.8, 0.4), -33)


def _note(pitch: tuple[float, ...], seconds: float) -> Signal:
    phase = 2 * np.pi * np.cumsum(contour(pitch, round(seconds * RATE))) / RATE
    return faded(np.sin(phase), seconds / 4, seconds / 2)
