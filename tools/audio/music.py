"""Three pieces, each two tunes passed between instruments, with verses of rest so that they wear slowly.

A tune has a word for each beat: a degree of the major scale (' is an octave up, and , one down), - to hold, . to rest.
"""

from typing import NamedTuple

import numpy as np

from tools.audio.instruments import Instrument, bass, bell, flute, harp, marimba, strings
from tools.audio.signals import RATE, Signal, add, at_loudness, in_a_room

_MAJOR = (0, 2, 4, 5, 7, 9, 11)
_LOUDNESS = -23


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
