"""Files as their makers' programs write them, where a library alone would read them wrongly."""

import base64
import io
import struct
import subprocess
import sys
import wave

import pytest
from PIL import Image

from game import children
from game.content.media.aseprite import Document
from game.content.media.converting import convert
from game.content.media.sounds import check_sound
from game.content.mod import read_mod
from game.errors import InputError
from tests.content.media.artwork import BLUE, CLEAR, GREEN, RED, aseprite, cel, layer, svg
from tests.worlds import ROOT, write_files


def drawn(tmp_path, drawing):
    """Each pose, and the warnings."""
    mod = read_mod(write_files(tmp_path / "mod", {"sprites/wolf.svg": drawing}))
    assert mod.errors == []
    return [Image.open(io.BytesIO(sizes[0])) for sizes in mod.items["sprites/wolf"].renderings], mod.warnings


@pytest.mark.parametrize(
    "size",
    [
        'viewBox="0 0 8.4667 8.4667"',
        'viewBox="0,0,8.4667,8.4667" width="100%" height="100%"',
        'viewBox="0 0 8.4667 8.4667" width="2.5mm" height="2.5mm"',
        'width="8.4667" height="8.4667"',
    ],
)
def test_a_drawing_of_a_fractional_size_fills_its_picture_exactly(tmp_path, size):
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect width="4.2333" height="4.2333"/></svg>'
    assert drawn(tmp_path, drawing)[0][0].getbbox() == (0, 0, 64, 64)


@pytest.mark.parametrize(
    ("sheet", "hiding"),
    [
        (".st0{display:none;}", 'class="st1 st0"'),
        ("/* poses */ .a, svg > #walk-1 { display : none !important }", ""),
        ("", 'visibility="hidden"'),
    ],
)
def test_a_pose_is_found_however_it_is_hidden(tmp_path, sheet, hiding):
    square = '<rect width="8" height="8" fill="{}"/>'.format
    body = f'<style>{sheet}</style><g id="idle">{square("red")}</g><g id="walk-1" {hiding}>{square("blue")}</g>'
    assert [pose.getpixel((9, 9)) for pose in drawn(tmp_path, svg(body))[0]] == [RED, BLUE]


INNER = base64.b64encode(svg("<text>Hi</text>").encode()).decode()


@pytest.mark.parametrize(
    ("body", "warning", "is_blank"),
    [
        ('<rect systemLanguage="en" width="8" height="8"/>', "only the English", False),
        ('<rect systemLanguage="de" width="8" height="8"/>', "only the English", True),
        ('<foreignObject width="8" height="8">Hi</foreignObject>', "HTML in it", True),
        (f'<image width="8" height="8" href="data:image/svg+xml;base64,{INNER}"/>', "an SVG within it", True),
    ],
    ids=["english", "german", "html", "nested"],
)
def test_what_is_not_drawn_gets_a_warning(tmp_path, body, warning, is_blank):
    poses, warnings = drawn(tmp_path, svg(body))
    assert (poses[0].getbbox() is None, warning in warnings[0]) == (is_blank, True)


def first_frame(data):
    return next(Document(data, []).frames())[0]


@pytest.mark.parametrize(
    ("mode", "under", "over", "result"),
    [(9, 16, 255, 53), (9, 128, 0, 64), (1, 200, 200, 157), (3, 64, 128, 64), (6, 64, 128, 129), (11, 255, 55, 200)],
)
def test_blend_modes_give_aseprites_values(mode, under, over, result):
    chunks = [layer(), layer(blend=mode), cel(0, (under,) * 3 + (255,)), cel(1, (over,) * 3 + (255,))]
    assert first_frame(aseprite(chunks)).getpixel((0, 0)) == (result,) * 3 + (255,)


@pytest.mark.parametrize(("flags", "colour"), [(1, (0, 0, 0, 255)), (3, GREEN)])
def test_a_blend_stays_within_its_group_if_the_header_says_so(flags, colour):
    chunks = [layer(), layer(kind=1), layer(level=1, blend=1), cel(0, RED), cel(2, GREEN)]
    assert first_frame(aseprite(chunks, flags=flags)).getpixel((0, 0)) == colour


def test_wide_pixels_are_drawn_wide():
    data = bytearray(aseprite([layer(), cel(0, RED)]))
    data[34:36] = 2, 1
    assert Image.open(io.BytesIO(convert("ASEPRITE", bytes(data), [])[0])).size == (4, 2)


@pytest.mark.parametrize(("opacity", "pixels"), [(255, [RED, CLEAR]), (0, [RED, (0, 0, 0, 255)])])
def test_a_32_bit_bmp_keeps_its_clear_pixels_unless_all_are(opacity, pixels):
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 62, 54, 40, 2, 1, 1, 32)
    picture = Image.open(io.BytesIO(convert("BMP", header + bytes([0, 0, 255, opacity, 0, 0, 0, 0]), [])[0]))
    assert [picture.getpixel((x, 0)) for x in range(2)] == pixels


def test_a_sound_may_last_the_limit_exactly_whatever_else_is_in_its_file():
    def wav(seconds):
        with wave.open(data := io.BytesIO(), "wb") as file:
            file.setparams((1, 1, 8000, 0, "NONE", ""))
            file.writeframes(bytes(8000 * seconds))
        return data.getvalue() + b"id3 " + struct.pack("<I", 40_000) + bytes(40_000)

    check_sound(wav(60), is_music=False)
    with pytest.raises(InputError, match="it lasts 61 seconds"):
        check_sound(wav(61), is_music=False)


def test_a_bundles_child_starts_without_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "game", children.BUNDLE_FLAG]
    imports = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True).stderr
    assert "game.children" in imports and "numpy" not in imports
