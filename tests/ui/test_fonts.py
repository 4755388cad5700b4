"""Mods' fonts, other scripts, and where a line may break. Most need fonts from Debian, which `.ci/run` installs."""

import struct
from pathlib import Path

import pygame
import pytest

from game.content.library import Library, unmodded
from game.content.media.assets import Asset
from game.content.media.fonts import own_font
from game.content.mod import read_mod
from game.ui.draw.fonts import face
from game.ui.draw.painter import Painter
from game.ui.draw.runs import runs_of
from game.ui.offscreen import stills
from tests.worlds import write_files

WHITE = pygame.Color("white")


def installed(name):
    if not (path := Path("/usr/share/fonts/truetype", name)).exists():
        pytest.skip(f"It needs {path}.")
    return path.read_bytes()


def face_of(data):
    pygame.font.init()
    return face((Asset("font", data),) if data else (), False, 40)


def ink(font, text):
    return int(pygame.surfarray.array_alpha(font.render(text, WHITE)).sum())


def test_a_mods_font_is_no_wider_than_the_games_and_gives_way_only_for_the_letters_that_it_lacks():
    wide = Path(pygame.__file__).with_name(pygame.font.get_default_font()).read_bytes()
    own, theirs = face_of(None), face_of(wide)
    assert own.width("Change the keys") != theirs.width("Change the keys") <= 1.05 * own.width("Change the keys")
    assert ink(theirs, "Việt") == ink(theirs, "Vi") + ink(own, "ệ") + ink(theirs, "t")


def test_hindi_is_shaped_at_full_size():
    data = installed("lohit-devanagari/Lohit-Devanagari.ttf")
    font = face_of(data)
    assert font.width("क्ष") < 0.75 * (font.width("क") + font.width("ष"))
    assert font.width("क") > 25


def test_arabic_is_joined_and_runs_from_the_right_around_numbers():
    data = installed("dejavu/DejaVuSans.ttf")
    runs = [(run.text, run.is_backwards) for run in runs_of("ذئب 12 می\u200cرود", [data])]
    assert runs == [(" می\u200cرود", True), ("12", False), ("ذئب ", True)]
    assert face_of(data).width("ببب") < 0.7 * 3 * face_of(data).width("ب")


def test_a_variable_font_is_set_at_the_weight_asked_for():
    fonts = (Asset("font", installed("inter-vf/Inter-roman.var.ttf")),)
    pygame.font.init()
    assert ink(face(fonts, True, 40), "Wolf") > 1.15 * ink(face(fonts, False, 40), "Wolf")


def collection(*fonts):
    """A .ttc."""
    header, body = b"ttcf" + struct.pack(">II", 0x10000, len(fonts)), b""
    for font in map(bytearray, fonts):
        start = 12 + 4 * len(fonts) + len(body)
        for place in range(20, 12 + 16 * int.from_bytes(font[4:6]), 16):
            struct.pack_into(">I", font, place, start + int.from_bytes(font[place : place + 4]))
        header, body = header + struct.pack(">I", start), body + font + bytes(-len(font) % 4)
    return header + body


def test_a_collection_loads_and_gives_its_regular_face(tmp_path):
    files = {"fonts/regular.ttc": collection(own_font(True), own_font(False))}
    mod = read_mod(write_files(tmp_path / "mod", files), stills.decode)
    assert (mod.errors, mod.warnings) == ([], [])
    assert ink(face_of(Library([mod]).asset("fonts/regular").data), "Wolf") == ink(face_of(None), "Wolf")


@pytest.mark.parametrize("space", "\xa0\u202f")
def test_a_line_never_breaks_at_a_no_break_space(space):
    art = stills.art_of(unmodded())
    painter, text = Painter(pygame.Surface((9, 9)), art, 1), f"Appuyez sur «{space}Espace{space}» pour boire{space}!"
    lines = [line for width in range(80, 220, 5) for line in painter.wrap(text, width)]
    assert [line for line in lines if line[0] in "»!" or line[-1] == "«"] == []
