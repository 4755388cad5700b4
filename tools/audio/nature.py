"""The sea, the meadow, and the animals' calls."""

from typing import NamedTuple

import numpy as np

from tools.audio.signals import RATE, Signal, add, at_loudness, contour, faded, in_a_room, noise, times

_SEA_SECONDS, _MEADOW_SECONDS = 21, 26  # unlike, so that together they repeat only after nine minutes


def sea() -> Signal:
    rng, turn = np.random.default_rng(1), times(_SEA_SECONDS) / _SEA_SECONDS * 2 * np.pi
    sides = []
    for lag in (0, 0.35):
        phase = 3 * turn + 0.7 * np.sin(turn) + lag
        size = 1 + 0.25 * np.sin(2 * turn + 1)
        swell, wash = (size * ((1 - np.cos(phase - late)) / 2) ** 3 for late in (0, 0.9))
        body, spray = noise(rng, len(turn), 70, 700), noise(rng, len(turn), 900, 5000)
        sides.append(body * (0.4 + swell) + spray * (0.04 + 0.4 * wash))
    return at_loudness(np.stack(sides, axis=1), -30)


def meadow() -> Signal:
    rng, turn = np.random.default_rng(2), times(_MEADOW_SECONDS) / _MEADOW_SECONDS * 2 * np.pi
    gusts = [0.6 + 0.25 * np.sin(2 * turn + lag) + 0.12 * np.sin(5 * turn + 2 * lag) for lag in (0, 0.8)]
    wind = np.stack([gust * noise(rng, len(turn), 200, 1600) for gust in gusts], axis=1)
    birds = np.zeros_like(wind)
    for start in (1.5, 5.2, 10.4, 13.1, 18.3, 22.6):
        pan, song = rng.uniform(0.1, 0.9), rng.uniform(2300, 4000, 3)
        for chirp in range(rng.integers(3, 7)):
            pitch = contour(song * rng.uniform(0.93, 1.07), round(rng.uniform(0.05, 0.11) * RATE))
            add(birds, start + 0.15 * chirp, faded(np.sin(2 * np.pi * np.cumsum(pitch) / RATE), 0.015, 0.03), pan)
    return at_loudness(wind + 2.2 * in_a_room(rng, birds, 1.2, 0.5), -35)


class Call(NamedTuple):
    seconds: float
    pitch: tuple[float, ...]  # hertz, over the call
    formants: tuple[float, ...]  # the throat's resonances, which make the vowel
    quaver: tuple[float, float] = (5, 0.01)  # times a second, and depth
    breath: float = 0.03
    repeats: int = 1


CALLS = {
    "adder": Call(0.6, (3200, 3400), (4200, 5200), breath=14),
    "antelope": Call(0.16, (420, 520, 330), (700, 1500), breath=0.4, repeats=2),
    "bear": Call(0.9, (72, 98, 104, 88, 62), (330, 720, 1500), (27, 0.07), 0.45),
    "boar": Call(0.13, (120, 150, 95), (420, 1100), (38, 0.1), 0.55, 3),
    "chick": Call(0.09, (2100, 2900, 2500), (2600,), breath=0, repeats=3),
    "cub": Call(0.2, (620, 900, 760), (850, 1500), repeats=2),
    "cyber-sheep": Call(0.55, (220, 220, 330, 330, 247, 247), (900, 2200, 3300), (32, 0.12), 0),
    "eagle": Call(0.75, (2500, 3050, 2800, 2450, 2100), (2900, 4300), (48, 0.02), 0.3),
    "fawn": Call(0.3, (760, 900, 700), (1000, 2300), (11, 0.02)),
    "fox": Call(0.13, (640, 1020, 560), (1100, 2100), breath=0.2, repeats=2),
    "fox-cub": Call(0.09, (1000, 1450, 950), (1400, 2700), breath=0.1, repeats=2),
    "frog": Call(0.16, (150, 190, 230), (620, 1900), (34, 0.13), 0.05, 2),
    "goose": Call(0.2, (300, 440, 450, 400), (950, 1800, 2900), (60, 0.015), 0.12, 2),
    "gosling": Call(0.07, (2600, 3300, 3500), (3200,), breath=0, repeats=4),
    "hare": Call(0.08, (1250, 1650, 1150), (1600, 3100), breath=0.35, repeats=2),
    "hedgehog": Call(0.06, (330, 280), (1700, 3000), breath=2.5, repeats=4),
    "human": Call(0.2, (170, 215, 230, 180), (560, 1750, 2500), breath=0.1),
    "lamb": Call(0.5, (470, 530, 510, 450), (950, 2200, 3200), (11, 0.05)),
    "orca": Call(0.9, (800, 1700, 1900, 1200, 1450), (1500, 2800), (7, 0.015), 0),
    "penguin": Call(0.17, (330, 440, 390), (1000, 1900, 2900), (45, 0.07), 0.1, 3),
    "sheep": Call(0.7, (230, 275, 265, 255, 215), (750, 1750, 2700), (8.5, 0.05), 0.06),
    "sick-sheep": Call(0.8, (230, 215, 190, 150), (620, 1500, 2500), (6, 0.06), 0.25),
    "tortoise": Call(0.35, (105, 125, 90), (380, 850), (24, 0.05), 0.3),
    "wolf": Call(1.4, (280, 430, 465, 470, 455, 420, 310), (450, 850), (5, 0.008)),
}


def voice(call: Call) -> Signal:
    """A buzz of harmonics through a throat."""
    rng, clock = np.random.default_rng(3), times(call.seconds)
    quaver = call.quaver[1] * np.sin(2 * np.pi * call.quaver[0] * clock)
    pitch = contour(call.pitch, len(clock)) * (1 + quaver)
    phase, opening = 2 * np.pi * np.cumsum(pitch) / RATE, contour((0.7, 1, 1, 1, 0.85), len(clock))
    buzz = np.zeros(len(clock))
    for n in range(1, int(7000 / max(call.pitch))):
        gain = sum(1 / (1 + ((n * pitch / (formant * opening) - 1) * 6) ** 2) for formant in call.formants)
        buzz += gain * np.sin(n * phase) / n**0.7
    breath = call.breath * noise(rng, len(clock), call.formants[0], 2 * call.formants[-1])
    one = faded((buzz / buzz.std() + breath) * (1 + 7 * quaver), call.seconds / 7, call.seconds / 2.5)
    rest = np.zeros(round(0.06 * RATE))
    return at_loudness(np.concatenate([part for n in range(call.repeats) for part in (one * 0.85**n, rest)]), -24)
