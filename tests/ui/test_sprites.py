import json
import struct
import zlib

import pytest

from game.content.library import Library
from game.content.mod import read_mod
from game.ui.board import poses
from game.ui.board.roles import ATTACK, WALK
from game.ui.draw.sprites import Art
from game.ui.offscreen import stills
from tests.worlds import png, write_files
from tools.driver import pygame

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


@pytest.fixture
def load(tmp_path):
    def load(files):
        mod = read_mod(write_files(tmp_path / "mod", files), stills.decode)
        assert mod.errors == []
        return Art(Library([mod]))

    return load


def middle(picture):
    return tuple(picture.get_at(picture.get_rect().center))


def raw_png(depth, colour_type, row, **chunks):
    """Two rows alike of two pixels, in any of PNG's formats."""
    parts = {"IHDR": struct.pack(">IIBBBBB", 2, 2, depth, colour_type, 0, 0, 0), **chunks}
    parts |= {"IDAT": zlib.compress((b"\0" + row) * 2), "IEND": b""}
    named = [name.encode() + data for name, data in parts.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(one) - 4) + one + struct.pack(">I", zlib.crc32(one)) for one in named
    )


@pytest.mark.parametrize(
    ("data", "left", "right"),
    [
        (raw_png(1, 3, b"\x40", PLTE=b"\xff\0\0\0\0\xff", tRNS=b"\0"), CLEAR, BLUE),
        (raw_png(8, 3, b"\0\1", PLTE=b"\xff\0\0\0\0\xff", tRNS=b"\x80\xff"), (128, 0, 0, 128), BLUE),
        (raw_png(2, 0, b"\x70"), (85, 85, 85, 255), (255, 255, 255, 255)),
        (raw_png(4, 0, b"\x5f", tRNS=b"\0\x0f"), (85, 85, 85, 255), CLEAR),
        (raw_png(16, 0, b"\x80\x80\xff\xff", tRNS=b"\xff\xff"), (128, 128, 128, 255), CLEAR),
        (raw_png(8, 4, b"\x40\xff\xff\0"), (64, 64, 64, 255), CLEAR),
        (raw_png(16, 2, b"\xff\xff\0\0\0\0" + b"\xff" * 6, tRNS=b"\xff" * 6), RED, CLEAR),
    ],
    ids=["palette key", "palette alpha", "2-bit grey", "4-bit grey key", "16-bit grey key", "grey alpha", "16-bit key"],
)
def test_any_png_shows_its_own_colours_and_transparency(load, data, left, right):
    picture = load({"sprites/wolf.png": data}).named("wolf").fitted(20)
    assert (tuple(picture.get_at((4, 9))), tuple(picture.get_at((15, 9)))) == (left, right)


@pytest.mark.parametrize("side", [8, 1000])
def test_a_picture_is_fitted_and_keeps_its_proportions(load, side):
    picture = load({"sprites/wolf.png": png("red", size=(side // 2, side))}).named("wolf").fitted(40)
    assert picture.get_bounding_rect() == (10, 0, 20, 40)


def test_pixel_art_stays_crisp(load):
    picture = load({"sprites/wolf.png": png("red", "blue", "red", size=(3, 8))}).named("wolf").fitted(45)
    assert {tuple(picture.get_at((x, 20))) for x in range(45)} == {RED, BLUE}


def test_white_beside_transparent_black_leaves_no_dark_fringe(load):
    picture = load({"sprites/wolf.png": png("white", CLEAR, size=(150, 300))}).named("wolf").fitted(31)
    page = pygame.Surface((31, 31))
    page.fill("white")
    page.blit(picture, special_flags=pygame.BLEND_PREMULTIPLIED)
    assert pygame.surfarray.array3d(page).min() >= 250


def test_a_strip_plays_its_frames_for_plants_and_ground_too(load):
    art = load({"sprites/grass.png": png(RED, BLUE), "sprites/ground/meadow.png": png(GREEN, BLUE)})
    grass = next(one for one in art.library.species if one.id == "grass")
    assert [middle(poses.at_rest(art, grass, 32, False, False, time)) for time in (0, 0.2, 0.35)] == [RED, BLUE, RED]
    assert [art.named("ground/meadow").frame_at(time) for time in (0, 0.2)] == [0, 1]


def test_a_ragged_strip_is_one_picture_with_a_warning(tmp_path):
    mod = read_mod(write_files(tmp_path, {"sprites/wolf.png": png("red", size=(50, 16))}))
    assert len(mod.items["sprites/wolf"].frames) == 1
    assert "50x16 is not a whole number of 16x16 frames" in mod.warnings[0]


def sheet(tags, as_hash=False, **extra):
    frames = [{"frame": {"x": 16 * number, "y": 0, "w": 16, "h": 16}, "duration": 100} | extra for number in range(3)]
    listed = dict(zip(("wolf 9", "wolf 10", "wolf 1"), frames, strict=True)) if as_hash else frames
    text = json.dumps({"frames": listed, "meta": {"image": "C:\\art\\other.png", "frameTags": tags}}, indent=1)
    return {"sprites/wolf.png": png(RED, GREEN, BLUE), "sprites/wolf.json": "\ufeff" + text.replace("\n", "\r\n")}


@pytest.mark.parametrize("as_hash", [False, True])
@pytest.mark.parametrize(
    ("tag", "frames"),
    [
        ({}, [0, 1, 2, 0, 1, 2, 0]),
        ({"direction": "reverse"}, [2, 1, 0, 2, 1, 0, 2]),
        ({"direction": "pingpong"}, [0, 1, 2, 1, 0, 1, 2]),
        ({"direction": "pingpong_reverse"}, [2, 1, 0, 1, 2, 1, 0]),
        ({"repeat": "1"}, [0, 1, 2, 2, 2, 2, 2]),
        ({"direction": "pingpong", "repeat": "2"}, [0, 1, 2, 1, 0, 0, 0]),
    ],
)
def test_a_tag_plays_as_in_aseprite(load, tag, frames, as_hash):
    sprite = load(sheet([{"name": "Idle", "from": 0, "to": 2} | tag], as_hash)).named("wolf")
    assert [sprite.frame_at(0.05 + step / 10) for step in range(7)] == frames


def test_a_trimmed_frame_keeps_its_place(load):
    trim = {"spriteSourceSize": {"x": 16, "y": 0, "w": 16, "h": 16}, "sourceSize": {"w": 32, "h": 32}}
    assert load(sheet([], **trim)).named("wolf").fitted(32).get_bounding_rect() == (16, 0, 16, 16)


def test_a_missing_look_falls_back_along_like_then_to_idle_then_to_a_placeholder(load):
    tags = [{"name": "idle", "from": 0, "to": 0}, {"name": "WALK", "from": 2, "to": 2}]
    art = load(sheet(tags) | {"species/yak.toml": 'like = "wolf"', "species/blob.toml": 'colour = "#00ff00"'})
    blob, yak = art.library.species[-2:]
    assert [middle(poses.in_motion(art, yak, 32, False, role, 0)) for role in (WALK, ATTACK)] == [BLUE, RED]
    assert tuple(art.of(blob).fitted(64).get_at((24, 46))) == GREEN


def test_a_frame_outside_the_picture_is_an_error(tmp_path):
    assert "outside the 16x16" in read_mod(write_files(tmp_path, sheet([]) | {"sprites/wolf.png": png(RED)})).errors[0]


def test_a_toml_file_cuts_a_grid_of_frames(load):
    art = load({"sprites/wolf.png": png(RED, BLUE, size=(10, 16)), "sprites/wolf.toml": "frames = [2, 2]\nscale = 2"})
    wolf = art.named("wolf")
    assert [middle(wolf.fitted(20, frame)) for frame in range(4)] == [RED, BLUE, RED, BLUE]
    assert wolf.asset.scale == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("frames = [3, 1]", "do not divide into 3 columns"),
        ("frames = [0, 1]", "frames"),
        ("frames = [2]", "frames"),
        ("scale = 9", "0.25 to 3"),
        ("scael = 2", 'did you mean "scale"'),
    ],
)
def test_a_faulty_toml_file_spoils_only_its_picture(tmp_path, text, complaint):
    mod = read_mod(write_files(tmp_path, {"sprites/wolf.png": png(RED), "sprites/wolf.toml": text}))
    assert "sprites/wolf.toml: " in mod.errors[0] and complaint in mod.errors[0]
    assert not mod.is_broken


def test_hidden_groups_of_an_svg_are_its_poses(load):
    groups = (("idle", "red", ""), ("walk-1", "#00ff00", 'display="none"'), ("walk-2", "blue", 'display="none"'))
    body = "".join(f'<g id="{name}" {hide}><rect width="8" height="8" fill="{ink}"/></g>' for name, ink, hide in groups)
    art = load({"sprites/wolf.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{body}</svg>'})
    wolf = next(one for one in art.library.species if one.id == "wolf")
    assert [middle(poses.in_motion(art, wolf, 32, False, WALK, share)) for share in (0.1, 0.9)] == [GREEN, BLUE]
    assert middle(poses.at_rest(art, wolf, 32, False, False, None)) == RED


def test_a_mods_single_picture_replaces_every_pose(load):
    art = load({"sprites/wolf.png": png(RED)})
    wolf = next(one for one in art.library.species if one.id == "wolf")
    assert art.named("fox").has("walk") and art.named("fox").has("sleep")
    shown = [poses.in_motion(art, wolf, 32, False, WALK, 0), poses.asleep(art, wolf, 32, False, False)]
    assert [middle(picture) for picture in shown] == [RED, RED]


def test_a_mods_species_does_not_take_the_picture_of_a_namesake(load):
    art = load({"species/cub.toml": 'like = "sheep"'})
    assert art.of(next(one for one in art.library.species if one.id == "cub")) is art.named("sheep")
