"""Three pieces, each two tunes passed between instruments, with verses of rest so that they wear slowly.

A tune has a word for each beat: a degree of the major scale (' is an octave up, and , one down), - to hold, . to rest.
"""

from typing import NamedTuple

import numpy as np

from tools.audio.instruments import Instrument, bass, bell, flute, harp, marimba, strings
from tools.audio.signals import RATE, Signal, add, at_loudness, faded, in_a_room, noise, times

_MAJOR = (0, 2, 4, 5, 7, 9, 11)
_LOUDNESS = -23
_LAYER_BARS = 2


class Verse(NamedTuple):
    chords: str  # a degree for each bar
    tune: str


class Piece(NamedTuple):
    tonic: float  # hertz
    beat: float  # seconds
    figure: tuple[int | None, ...]  # the accompaniment's bar, in steps of the scale above the chord's root
    accompanist: Instrument
    verses: dict[str, Verse]
    form: list[tuple[str, Instrument | None]]


PIECES = {
    "harbour": Piece(
        293.66,
        0.375,
        (0, 4, 7, 9, 7, 4),
        harp,
        {
            "a": Verse(
                "15641451",
                "3 - 5 1' - 5  7 - 6 5 - -  6 - 1' 3' - 1'  1' - 6 4 - -  "
                "3 - 5 1' - 3'  2' - 1' 6 - 4  5 - 6 7 - 2'  1' - - - . .",
            ),
            "b": Verse(
                "63412645",
                "3' - - 1' 7 6  7 - - 5 - -  6 - 1' 4' - 3'  3' - - 1' - -  "
                "2' - 4' 2' 1' 6  1' - - 6 - -  4 5 6 1' - 6  5 - - - . .",
            ),
        },
        [("a", None), ("a", flute), ("b", flute), ("a", bell), ("b", None), ("b", harp), ("a", flute)],
    ),
    "island": Piece(
        392.0,
        0.32,
        (0, None, 4, 7, None, 4, 2, None),
        marimba,
        {
            "a": Verse(
                "14651425",
                "1 . 3 5 . 3 5 6  1' - 6 . 4 . . .  6 . 1' 6 . 5 3 .  2 - - . . . 5, .  "
                "1 . 3 5 . 3 5 1'  2' - 1' . 6 . . .  4 . 6 4 . 3 2 .  5 - - - . . . .",
            ),
            "b": Verse(
                "64156425",
                "3 - - - 6 - 5 3  4 - - - . . 1 2  3 - 5 - 3 2 1 -  2 - - - - - . .  "
                "3 - - - 6 - 7 1'  6 - - - 4 - . .  2 - 4 - 6 - 4 -  5 - - - 2 - . .",
            ),
        },
        [("a", None), ("a", harp), ("b", flute), ("b", None), ("a", marimba), ("b", bell), ("a", flute)],
    ),
    "home": Piece(
        349.23,
        0.5,
        (0, None, 4, None, 9, 7),
        harp,
        {
            "a": Verse(
                "13414251",
                "5 - - - 3 2  3 - - - 7, -  1 - 4 - 6 -  5 - - - . .  "
                "6 - - - 1' 6  4 - - - 2 3  2 - 5 - 7, -  1 - - - . .",
            ),
            "b": Verse(
                "45364125",
                "6 - 1' - 6 5  5 - - - 2 -  3 - 5 - 7 -  6 - - - . .  "
                "1' - 6 - 4 -  3 - - - 5 3  2 - 4 - 6 -  5 - - - . .",
            ),
        },
        [("a", bell), ("b", bell), ("a", None), ("b", flute), ("a", harp)],
    ),
}


def notes(tune: str) -> list[tuple[int, int, int]]:
    """Each note's first beat, its step of the scale from 0, and its beats."""
    found: list[tuple[int, int, int]] = []
    for beat, word in enumerate(tune.split()):
        if word == "-":
            found[-1] = (*found[-1][:2], found[-1][2] + 1)
        elif word != ".":
            found.append((beat, int(word[0]) - 1 + 7 * (word.count("'") - word.count(",")), 1))
    return found


def render(piece: Piece) -> Signal:
    rng, bar = np.random.default_rng(len(piece.form)), len(piece.figure) * piece.beat
    loop = np.zeros((round(bar * sum(len(piece.verses[name].chords) for name, _ in piece.form) * RATE), 2))

    def play(instrument: Instrument, at: float, step: int, held: float, level: float, pan: float) -> None:
        hertz = piece.tonic * 2 ** (step // 7 + _MAJOR[step % 7] / 12)
        # No player is exact.
        add(loop, at + rng.uniform(0.01, 0.025), instrument(hertz, held) * level * rng.uniform(0.85, 1), pan)

    start = 0.0
    for name, soloist in piece.form:
        chords, tune = piece.verses[name]
        if soloist:
            for beat, step, beats in notes(tune):
                play(soloist, start + beat * piece.beat, step, beats * piece.beat, 0.75, 0.56)
        for chord in chords:
            root = (int(chord) + 2) % 7 - 3  # the nearest to the tonic
            play(bass, start, root - 14, bar, 0.3, 0.5)
            for step, pan in ((0, 0.25), (2, 0.75), (4, 0.5)):
                play(strings, start - 0.3, (root + step + 3) % 7 - 3, bar, 0.11, pan)
            for beat, above in enumerate(piece.figure):
                if above is not None:
                    level = 0.3 if beat else 0.4
                    play(
                        piece.accompanist,
                        start + beat * piece.beat,
                        root + above - 7,
                        piece.beat,
                        level,
                        0.3 + above / 40,
                    )
            start += bar
    return at_loudness(in_a_room(rng, loop, 2.4, 0.4), _LOUDNESS)


def rising(piece: Piece) -> Signal:
    """A layer for the middle of the flood: a drum, and the fifth of the key held low, which suits every chord."""
    rng, loop, bar = _layer_of(piece)
    clock = times(0.5)
    drum = faded(np.sin(2 * np.pi * (58 * clock + 2.2 * (1 - np.exp(-30 * clock)))) * np.exp(-9 * clock), 0.003, 0.1)
    for number in range(_LAYER_BARS):
        add(loop, number * bar - 0.3, 0.12 * strings(piece.tonic * 3 / 8, bar))
        for beat, level in ((0, 1), (3, 0.6), (4, 0.8), *([(6, 0.5), (7, 0.7)] if number % 2 else [])):
            add(loop, number * bar + beat * piece.beat + 0.015, level * drum)
    return at_loudness(in_a_room(rng, loop, 1.2, 0.25), _LOUDNESS - 2)


def peak(piece: Piece) -> Signal:
    """A layer for its last turns: a shaker, and a note that is struck twice to the beat."""
    rng, loop, bar = _layer_of(piece)
    for half in range(2 * _LAYER_BARS * len(piece.figure)):
        at, stress = half * piece.beat / 2 + 0.015, (1, 0.45, 0.7, 0.45)[half % 4]
        add(loop, at, 0.1 * stress * faded(noise(rng, RATE // 14, 3000, 9000), 0.008, 0.05), 0.7)
        add(loop, at, 0.4 * stress * marimba(piece.tonic * (1.5 if at % bar < 0.75 * bar else 2), 0), 0.3)
    return at_loudness(in_a_room(rng, loop, 1.2, 0.25), _LOUDNESS - 5)


def _layer_of(piece: Piece) -> tuple[np.random.Generator, Signal, float]:
    """Dice, silence of a length that goes evenly into the piece's, and the seconds of a bar."""
    bar = len(piece.figure) * piece.beat
    return np.random.default_rng(5), np.zeros((round(_LAYER_BARS * bar * RATE), 2)), bar
