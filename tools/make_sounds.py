"""Synthesise the game's effects, voices, ambience and music into assets/base, and the Savanna's into its mod.

Run it with ``python -m tools.make_sounds``. The noise is seeded, so every run writes the same sounds.
"""

from pathlib import Path

import numpy as np
import soundfile

from tools.audio import effects, music, nature, savanna
from tools.audio.signals import RATE, Signal

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "base"
SAVANNA = FOLDER.parent / "examples" / "savanna"


def write(name: str, signal: Signal, rate: int = RATE, folder: Path = FOLDER) -> None:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(path, "w", rate, signal.ndim) as file:
        # The Vorbis encoder takes a whole block on the stack, and overflows it with a long one.
        for start in range(0, len(signal), rate):
            file.write(signal[start : start + rate])
    print(f"{name:32}{len(signal) / rate:7.2f} s {path.stat().st_size / 1024:7.0f} KiB")


def write_savanna() -> None:
    for species, call in savanna.CALLS.items():
        write(f"sounds/{species}/call.ogg", nature.voice(call), folder=SAVANNA)
    write("sounds/ground/veld.ogg", savanna.veld(), folder=SAVANNA)
    write("sounds/ground/river.ogg", savanna.river(), folder=SAVANNA)


def main() -> None:
    for name, (peak, signal) in effects.sounds().items():
        write(
            f"sounds/{name}.wav", np.round(signal / np.abs(signal).max() * peak * 32767).astype(np.int16), effects.RATE
        )
    for species, call in nature.CALLS.items():
        write(f"sounds/{species}/call.ogg", nature.voice(call))
    write("sounds/ground/water.ogg", nature.sea())
    write("sounds/ground/meadow.ogg", nature.meadow())
    for name, piece in music.PIECES.items():
        write(f"music/{name}.ogg", music.render(piece))
    write("music/island-rising.ogg", music.rising(music.PIECES["island"]))
    write("music/island-peak.ogg", music.peak(music.PIECES["island"]))
    write_savanna()


if __name__ == "__main__":
    main()
