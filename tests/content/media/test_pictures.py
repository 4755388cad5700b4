import base64
import gzip
import io
import json

import pytest
from PIL import Image

from game.content.library import findings
from game.content.media import rendering
from game.content.media.tags import Tag, animated, meaning_of
from game.content.mod import read_mod
from game.ui.draw.sprites import Sprite
from game.ui.offscreen import stills
from tests.content.media.artwork import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    aseprite,
    cel,
    encoded,
    layer,
    link,
    old_palette,
    palette,
    svg,
    tags,
)
from tests.worlds import png, write_files

SQUARE = '<rect width="8" height="8" fill="red"/>'


@pytest.fixture
def read(tmp_path):
    return lambda files: read_mod(write_files(tmp_path / "mod", files), stills.decode)


def colours(mod, state="idle", at=(8, 8)):
    """Of each frame of the wolf."""
    assert mod.errors == []
    sprite = Sprite(asset := mod.items["sprites/wolf"])
    frames = asset.animations[state].frames if asset.animations else [0]
    return [tuple(sprite.fitted(16, frame).get_at(at)) for frame in frames]


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_is_known_by_its_content_and_keeps_its_timing(read, kind):
    mod = read({"sprites/wolf.jpg": encoded(kind, RED, GREEN, BLUE, duration=[50, 300, 0], lossless=True)})
    assert colours(mod) == [RED, GREEN, BLUE]
    assert [cel.milliseconds for cel in mod.items["sprites/wolf"].frames] == [50, 300, 100]


def test_a_photograph_stands_as_it_was_taken(read):
    (exif := Image.Exif())[0x112] = 6
    mod = read({"sprites/wolf.jpeg": encoded("JPEG", "white", size=(24, 8), exif=exif)})
    assert [cel.canvas for cel in mod.items["sprites/wolf"].frames] == [(8, 24)]


def test_a_photo_with_a_mistyped_tag_is_still_turned_upright(read):
    (exif := Image.Exif()).update({0x112: 6, 0x10F: "Maker"})
    photo, as_text = encoded("JPEG", "white", size=(24, 8), exif=exif), b"\x01\x0f\x00\x02\x00\x00\x00\x06"
    assert as_text in photo
    mod = read({"sprites/wolf.jpeg": photo.replace(as_text, b"\x01\x0f\x00\x0b\x00\x00\x00\x01")})  # a float
    assert [cel.canvas for cel in mod.items["sprites/wolf"].frames] == [(8, 24)]


def test_an_animation_in_sixteen_bits_of_grey_keeps_its_shades(read):
    first, second = (Image.new("I;16", (4, 4), 257 * grey) for grey in (80, 200))
    first.save(data := io.BytesIO(), "PNG", save_all=True, append_images=[second])
    assert [colour[:3] for colour in colours(read({"sprites/wolf.png": data.getvalue()}))] == [(80,) * 3, (200,) * 3]


@pytest.mark.parametrize(("height", "frames"), [(32, 1), (48, 3), (50, 1)])
def test_frames_are_stacked_only_from_three_up(read, height, frames):
    assert len(read({"sprites/wolf.png": png(RED, size=(16, height))}).items["sprites/wolf"].frames) == frames


def test_an_export_wins_over_the_file_that_it_was_made_from(read):
    assert colours(
        read({"sprites/wolf.aseprite": aseprite([layer(), cel(0, RED)]), "sprites/wolf.png": png(BLUE)})
    ) == [BLUE]


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (aseprite([layer(), cel(0, (64, 255))], depth=16), [(64, 64, 64, 255)]),
        (aseprite([palette(RED, BLUE), layer(), cel(0, [1])], [cel(0, [0])], depth=8), [BLUE, CLEAR]),
        (aseprite([old_palette(RED), layer(flags=9), cel(0, [0])], depth=8), [RED]),
        (aseprite([layer(), layer(flags=0), layer(flags=65), cel(0, RED), cel(1, BLUE), cel(2, BLUE)]), [RED]),
        (aseprite([layer(0, 1), layer(level=1), layer(opacity=51), cel(1, BLUE), cel(2, RED)]), [(51, 0, 0, 51)]),
        (aseprite([layer(kind=1, opacity=51), *[layer(level=1)] * 2, cel(1, BLUE), cel(2, RED)]), [(51, 0, 0, 51)]),
        (aseprite([layer(kind=1, opacity=0), layer(level=1), cel(1, RED)], flags=1), [RED]),
        (aseprite([layer(), cel(0, RED)], [cel(0, BLUE)], [link(0, 0)]), [RED, BLUE, RED]),
        (aseprite([layer(), layer(), cel(0, RED, z=1), cel(1, BLUE)]), [RED]),
        (aseprite([layer(), layer(blend=2), cel(0, RED), cel(1, BLUE)]), [(255, 0, 255, 255)]),
        (aseprite([layer(), cel(0, RED, size=(5, 5), at=(-3, -3))]), [RED]),
        (aseprite([layer(), tags(Run=(0, 0), Stand=(1, 1)), cel(0, RED)], [cel(0, BLUE)]), [BLUE]),
    ],
    ids=[
        "grey",
        "indexed",
        "background",
        "hidden",
        "hidden group",
        "faint group",
        "old group",
        "linked",
        "z-index",
        "screen",
        "overhang",
        "tags",
    ],
)
def test_aseprites_own_file(read, data, shown):
    mod = read({"sprites/wolf.ase": data})
    assert (colours(mod), mod.warnings) == (shown, [])


def test_what_aseprite_has_and_the_game_cannot_draw_gets_a_warning(read):
    mod = read({"sprites/wolf.aseprite": aseprite([layer(kind=2), layer(blend=12), cel(1, RED)])})
    assert colours(mod) == [RED] and "tilemap" in mod.warnings[0] and "blend mode" in mod.warnings[1]


def test_tags_as_artists_name_them():
    names = {
        "idle": ["Stand", "IdleR", "wolf_idle_01", "wolfidle"],
        "walk": ["Run", "WALK-right", "Wolf|Running"],
        "attack": ["attack1_down", "RunAttack", "Bite"],
        "die": ["Death", "dead"],
        "sleep": ["Sleep idle"],
        None: ["Jump", "Hurt", "Loop", "idle_to_run", "Trunk", "Soldier"],
    }
    for state, spellings in names.items():
        assert [(meaning_of(name) or [None])[0] for name in spellings] == [state] * len(spellings)


@pytest.mark.parametrize(
    ("names", "idle"),
    [
        (["idle_up", "idle_left", "idle_right"], (2,)),
        (["idle 2", "idle", "idle blink"], (1,)),
        (["death_run", "death_idle", "death_hurt"], (1,)),
        (["Death", "Run", "Jump"], (1,)),
        (["Jump", "Hurt", "Fall"], (0,)),
    ],
)
def test_the_plainest_tag_plays_and_an_unmatched_one_never_does(read, names, idle):
    frames = read({"sprites/wolf.png": png(RED, GREEN, BLUE)}).items["sprites/wolf"].frames
    assert animated(frames, [Tag(name, n, n) for n, name in enumerate(names)], [])[1]["idle"].frames == idle


def frame(number, name, **more):
    return {"frame": {"x": 16 * number, "y": 0, "w": 16, "h": 16}, "filename": name} | more


def sheet(table):
    return {"sprites/wolf.png": png(RED, GREEN, BLUE), "sprites/wolf.json": json.dumps(table)}


def test_frames_that_face_left_are_mirrored(read):
    wide = {"frame": {"x": 0, "y": 0, "w": 32, "h": 16}}
    mod = read(sheet({"frames": [wide], "meta": {"frameTags": [{"name": "IdleL", "from": 0, "to": 0}]}}))
    assert colours(mod, at=(2, 8)) == [GREEN]


def test_texturepackers_frames_are_tagged_and_ordered_by_their_names(read):
    frames = [frame(0, "wolf/run_10.png"), frame(1, "wolf/idle_1.png"), frame(2, "wolf/run_2.png")]
    mod = read(sheet({"textures": [{"frames": frames}]}))
    assert (colours(mod), colours(mod, "walk")) == ([GREEN], [BLUE, RED])


def test_tags_count_the_empty_frames_that_were_left_out(read):
    frames = [frame(place, f"wolf {number}.ase") for place, number in enumerate((0, 2, 3))]
    spans = [{"name": "walk", "from": 0, "to": 1}, {"name": "idle", "from": 2, "to": 3}]
    mod = read(sheet({"frames": frames, "meta": {"frameTags": spans}}))
    assert (colours(mod), colours(mod, "walk"), mod.warnings) == ([GREEN, BLUE], [RED], [])


def test_inner_padding_does_not_shift_a_frame(read):
    inner = {"x": 0, "y": 0, "w": 16, "h": 14}
    padded = {"frame": {"x": 15, "y": 0, "w": 18, "h": 16}, "spriteSourceSize": inner, "sourceSize": inner}
    assert colours(read(sheet({"frames": [padded]})), at=(0, 8)) == [GREEN]


def test_svgs_as_editors_write_them(read):
    illustrator = '<!DOCTYPE svg [<!ENTITY ink "red">]>' + svg(
        '<style>.a{fill:&ink;}</style><path class="a" d="M0 0H8V8H0"/>'
    )
    inline = base64.b64encode(png(RED)).decode()
    files = {
        "corel.svg": ('<?xml version="1.0" encoding="UTF-16"?>' + svg(SQUARE)).encode("utf-16"),
        "illustrator.svg": illustrator,
        "zipped.svgz": gzip.compress(svg(SQUARE).encode()),
        "figma.svg": svg(f'<image width="8" height="8" href="data:image/png;base64,{inline}"/>'),
        "careless.svg": f'<svg width="8" height="8"><a:b/>{SQUARE}</svg>',
    }
    mod = read({f"sprites/{name}": data for name, data in files.items()})
    assert [tuple(Sprite(asset).fitted(16).get_at((8, 8))) for asset in mod.items.values()] == [RED] * len(files)
    assert ["careless.svg: it is not sound XML" in warning for warning in mod.warnings] == [True]


def test_inkscapes_layers_are_poses(read):
    label = 'xmlns:i="http://www.inkscape.org/namespaces/inkscape" i:label'
    walking = f'<g {label}="Walk 1" style="display:none">{SQUARE.replace("red", "blue")}</g>'
    mod = read({"sprites/wolf.svg": svg(f'<g {label}="Idle">{SQUARE}</g>{walking}')})
    assert (colours(mod), colours(mod, "walk")) == ([RED], [BLUE])


def test_an_svg_shows_pictures_from_its_mod_and_from_nowhere_else(read, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"secret.png": png(BLUE)}))
    outside = [tmp_path / "secret.png", (tmp_path / "secret.png").as_uri(), "secret.png", "../../secret.png"]
    inner = svg(f'<image width="8" height="8" href="{outside[0]}"/>')
    links = ["art/My%20coat.png", *outside, f"data:image/svg+xml;base64,{base64.b64encode(inner.encode()).decode()}"]
    body = "".join(f'<image width="8" height="8" href="{link}"/>' for link in links)
    body += f'<filter id="f"><feImage href="{outside[0]}"/></filter><rect width="8" height="8" filter="url(#f)"/>'
    mod = read({"sprites/wolf.svg": svg(body), "sprites/art/My coat.png": png(RED)})
    assert colours(mod) == [RED]
    assert ["is not in the mod" in warning for warning in findings(mod)[1]] == [True] * 6


def test_what_was_drawn_is_not_drawn_again_unless_the_cache_is_damaged(read, tmp_path, monkeypatch):
    monkeypatch.setattr("game.folders.cache_folder", lambda: tmp_path / "cache")
    files = {"sprites/wolf.svg": svg(SQUARE), "sprites/fox.gif": encoded("GIF", RED, BLUE)}
    read(files)
    for kept in (tmp_path / "cache/pictures").iterdir():
        kept.write_bytes(kept.read_bytes()[:-1])
    assert colours(read(files)) == [RED]
    monkeypatch.setattr(rendering, "Child", None)
    monkeypatch.setattr("game.content.media.converting.convert", None)
    assert colours(read(files)) == [RED]


def test_a_large_animation_is_kept_smaller(read):
    asset = read({"sprites/wolf.gif": encoded("GIF", RED, BLUE, size=(1024, 600))}).items["sprites/wolf"]
    assert Image.open(io.BytesIO(asset.data)).size == (1024, 300)
