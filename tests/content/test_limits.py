"""Files past a limit, and files that are damaged at random. WILDGRID_FUZZ sets how many of those are tried."""

import gzip
import os
import random
import struct
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from game.content.files import File
from game.content.media.asset_files import AssetReader
from game.content.media.sounds import seconds_of
from game.content.mod import read_mod
from game.errors import InputError
from game.ui.draw.sprites import Sprite
from game.ui.offscreen import stills
from tests.content.media.artwork import (
    BLUE,
    RED,
    aseprite,
    cel,
    encoded,
    flac,
    layer,
    link,
    old_palette,
    palette,
    svg,
    tags,
)
from tests.worlds import ROOT, png, write_files

CASES = ROOT / "tests/artists"
MP3, OPUS = (next((CASES / name).rglob("step.*")).read_bytes() for name in ("sound-mp3", "sound-opus-in-ogg"))
GIF = encoded("GIF", RED, BLUE, duration=50)
GIF_FRAME = b"\x21\xf9\x04\0\0\0\0\0\x2c\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
BOMBS = {
    "sprites/wide.gif": (GIF[:6] + struct.pack("<HH", 65535, 65535) + GIF[10:], "4096"),
    "sprites/long.gif": (GIF[:-1] + GIF_FRAME * 9000 + b";", "limit of 4096 frames"),
    "sprites/spilling.gif": (GIF[:-1] + GIF_FRAME.replace(b"\1\0\1\0", b"\0\x24\0\x24") + b";", "9216x9216"),
    "sprites/heavy.gif": (GIF[:6] + struct.pack("<HH", 4096, 4096) + GIF[10:-1] + GIF_FRAME * 99 + b";", "in all"),
    "sprites/wide.ase": (aseprite([], size=(65535, 2)), "65535x2"),
    "sprites/long.ase": (aseprite(*[[]] * 4097), "4,097 frames"),
    "sprites/linked.ase": (aseprite([layer(), cel(0, RED, size=(4096, 4096))], *[[link(0, 0)]] * 9), "in all"),
    "sprites/deep.ase": (aseprite([layer(kind=1, level=level) for level in range(101)]), "nested"),
    "sprites/deep.svg": (svg("<g>" * 9999 + "</g>" * 9999), "nested"),
    "sprites/crowded.svg": (svg("<g/>" * 100_001), "100,000 elements"),
    "sprites/laughs.svg": (f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>' + svg("<text>&e10;</text>"), "cannot be read"),
    "sprites/zipped.svgz": (gzip.compress(bytes(9 * 2**20)), "8 MiB"),
    "sounds/long.mp3": (MP3 * 1000, "the limit is 60"),
    "sounds/unstated.flac": (flac(128), "66 seconds"),
    "sounds/long.opus": (OPUS + b"OggS\0\0" + struct.pack("<Q", 2**40), "the limit is 60"),
}


def test_a_file_past_a_limit_is_refused_and_spoils_only_itself(tmp_path):
    files = {name.replace(".", f"-{number}."): bomb for number, (name, bomb) in enumerate(BOMBS.items())}
    write_files(tmp_path, {name: data for name, (data, _) in files.items()} | {"sprites/wolf.png": png(RED)})
    mod = read_mod(tmp_path)
    assert (list(mod.items), mod.is_broken) == (["sprites/wolf"], False)
    for name, (_, complaint) in files.items():
        assert complaint in next(error for error in mod.errors if name in error)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_a_drawing_that_would_take_all_memory_is_refused_and_the_next_is_drawn(tmp_path):
    pattern = '<pattern id="p" width="3000" height="3000" patternUnits="userSpaceOnUse"><circle r="1"/></pattern>'
    files = {
        "sprites/fox.svg": svg(f'{pattern}<circle r="8" fill="url(#p)"/>'),
        "sprites/wolf.svg": svg(f"<!--{tmp_path}-->"),
    }
    mod = read_mod(write_files(tmp_path, files))
    assert list(mod.items) == ["sprites/wolf"] and "fox.svg: it cannot be drawn within" in mod.errors[0]


def test_sounds_are_measured_and_decoded_by_their_content(tmp_path):
    files = {
        "sounds/step.wav": flac(2, 8192),
        "sounds/win.mp3": b"ID3\3\0\0\0\0\0\2\0\0" + MP3,
        "sounds/meal.opus": OPUS,
    }
    assert [round(seconds_of(data), 1) for data in files.values()] == [1.0, 0.2, 0.1]
    assert read_mod(write_files(tmp_path, files), stills.decode).errors == []


LAYERS = [palette(RED, BLUE), layer(kind=1, opacity=9), layer(level=1, blend=1), tags(Run=(0, 1), IdleL=(1, 1))]
SAMPLES = {
    "colour.ase": aseprite([*LAYERS, cel(1, RED)], [link(1, 0)]),
    "indexed.ase": aseprite([old_palette(RED, BLUE), *LAYERS, cel(1, [1])], depth=8),
    "a.gif": GIF,
    "a.apng": encoded("PNG", RED, BLUE),
    "a.webp": encoded("WEBP", RED, BLUE),
    "a.jpg": encoded("JPEG", "red"),
    "a.svg": svg('<g id="idle"/><g id="walk-1" display="none"/><image href="data:;base64,PHN2Zy8+"/>').encode(),
    "layers.json": b"".join((CASES / "split-layers/sprites/wolf.json").read_bytes().split()),
    "turned.json": b"".join((CASES / "rotated-frame/sprites/wolf.json").read_bytes().split()).replace(b"24", b"9"),
    "a.mp3": MP3,
    "a.opus": OPUS,
    "a.flac": flac(3),
}


def damaged(data, dice, is_text):
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 5])):
        place = dice.randrange(len(data) + 1)
        if is_text and dice.random() < 0.8:  # Other damage would seldom get past the parser.
            place = dice.choice([at for at, byte in enumerate(data) if chr(byte).isdigit()] or [0])
            data[place : place + 1] = dice.choice([b"0", b"1", b"7", b"-1", b"40", b"9" * 30, b"1.5", b"null", b"[]"])
        elif dice.random() < 0.15:
            del data[place : place + dice.choice([1, 8, 9999])]
        else:
            data[place : place + 1] = bytes([dice.choice([0, 1, 2, 128, 255, dice.randrange(256)])])
    return bytes(data)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused_in_words(name, monkeypatch):
    monkeypatch.setattr("game.content.media.picture_cache.keep", lambda *_: None)
    monkeypatch.setattr("game.content.media.assets.MAX_SIDE", 600)  # to be quick
    stills.decode(".png", sheet := png(RED, RED, BLUE, BLUE))
    dice, suffix, survivors = random.Random(name), Path(name).suffix, 0
    for _ in range(int(os.environ.get("WILDGRID_FUZZ", 100))):
        data = damaged(SAMPLES[name], dice, suffix == ".json")
        files = {"sprites/a.png": File("a.png", sheet), f"sprites/a{suffix}": File(name, data)}
        with suppress(InputError):
            asset = AssetReader(Path(), files, stills.decode if "png" in name else None).read(
                f"sprites/a{suffix}".replace(".json", ".png"), None, []
            )
            survivors += 1
            for animation in asset.animations.values() if asset.frames else ():
                assert Sprite(asset).fitted(8, max(animation.frames)).size == (8, 8)
    assert survivors
