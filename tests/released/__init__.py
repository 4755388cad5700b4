"""What the released game left behind. Commit 1173295 wrote every file here, and none is ever rewritten."""

import gzip
import json
from functools import cache
from pathlib import Path

from game.content.library import Library
from game.content.mod import read_mod

FOLDER = Path(__file__).parent
HASHES = json.loads((FOLDER / "hashes.json").read_text())
VOYAGES = json.loads((FOLDER / "voyages.json").read_text())


@cache
def library_with(mod):
    """The base game of today, with a frozen mod or with "base" alone."""
    return Library([] if mod == "base" else [read_mod(FOLDER / "mods" / mod)])


def unpack_voyage(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.voyage"
    path.write_bytes(gzip.decompress((FOLDER / "voyages" / f"{name}.voyage.gz").read_bytes()))
    return path
