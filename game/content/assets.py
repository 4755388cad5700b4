"""Pictures, sounds and fonts, as far as they can be known without decoding: limits, frames and animations."""

import struct
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple
from xml.etree import ElementTree

import msgspec
from msgspec import Meta, Struct

from game.content.tables import MAX_TEXT_BYTES, decode_text, parse_toml, sift
from game.errors import InputError

MAX_SIDE = 4096
MAX_FRAMES = 4096
MAX_SECONDS, MAX_MUSIC_SECONDS = 60, 600
MAX_SCALE = 3
STATES = ("idle", "walk", "attack", "die", "sleep")
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_STRIP_MILLISECONDS = 160
_MOST_POSES = 16
_Pixels = Annotated[int, Meta(ge=0, le=MAX_SIDE)]
_Extent = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Count = Annotated[int, Meta(ge=1, le=64)]
_LAYOUT_KEYS = {
    "frames": Annotated[tuple[_Count, _Count], Meta(description="[COLUMNS, ROWS], each from 1 to 64")],
    "scale": Annotated[float, Meta(ge=0.25, le=MAX_SCALE)],
}


class Cel(NamedTuple):
    area: tuple[int, int, int, int]  # in the picture
    canvas: tuple[int, int]  # its size before any trimming
    offset: tuple[int, int] = (0, 0)
    milliseconds: int = _STRIP_MILLISECONDS


class Animation(NamedTuple):
    frames: tuple[int, ...]
    loops: bool = True


@dataclass(frozen=True, eq=False)
class Asset:
    """A PNG has frames. An SVG with poses has a drawing for each, the idle one first."""

    source: str
    data: bytes
    frames: tuple[Cel, ...] = ()
    animations: dict[str, Animation] = field(default_factory=dict)
    drawings: tuple[bytes, ...] = ()
    scale: float | None = None  # its size in cells, if it says

    def milliseconds(self, frame: int) -> int:
        return self.frames[frame].milliseconds if self.frames else _STRIP_MILLISECONDS


class _Box(Struct):
    w: _Extent
    h: _Extent
    x: _Pixels = 0
    y: _Pixels = 0


class _SheetFrame(Struct, rename="camel"):
    frame: _Box
    sprite_source_size: _Box | None = None
    source_size: _Box | None = None
    duration: Annotated[int, Meta(ge=0, le=65_535)] = 100
    rotated: bool = False


class _Tag(Struct):
    name: str
    first: Annotated[int, Meta(ge=0)] = msgspec.field(name="from")
    to: int
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: Annotated[int, Meta(ge=0, le=65_535)] = 0


class _Meta(Struct, rename="camel"):
    frame_tags: Annotated[list[_Tag], Meta(max_length=1000)] = []


class _Sheet(Struct):
    frames: dict[str, _SheetFrame] | list[_SheetFrame]
    meta: _Meta = msgspec.field(default_factory=_Meta)


def png_size(data: bytes) -> tuple[int, int]:
    if not data.startswith(_PNG) or len(data) < len(_PNG) + 8:
        raise InputError("it is not a PNG picture")
    width, height = struct.unpack_from(">II", data, len(_PNG))
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise InputError(f"it is {width}x{height} pixels; a side may be from 1 to {MAX_SIDE}")
    if b"IEND" not in data:
        raise InputError("the picture is cut short")
    return width, height


def _seconds(sound: bytes) -> float:
    """From the headers, as a tiny file at a very low rate would decode to gigabytes."""

    def number(place: int, size: int = 4) -> int:
        return int.from_bytes(sound[place : place + size], "little")

    if sound.startswith(b"RIFF") and (format_at := sound.find(b"fmt ")) > 0:
        bits_a_second = number(format_at + 12) * number(format_at + 10, 2) * number(format_at + 22, 2)
        return 8 * len(sound) / max(1, bits_a_second)
    if sound.startswith(b"OggS") and (format_at := sound.find(b"\x01vorbis")) > 0:
        return number(sound.rfind(b"OggS") + 6, 8) / max(1, number(format_at + 12))
    raise InputError("it cannot be read as WAV or as Ogg Vorbis")


def read_asset(source: str, suffix: str, data: bytes, warnings: list[str], is_music: bool = False) -> Asset:
    if suffix in (".svg", ".ogg") and len(data) > MAX_TEXT_BYTES:
        raise InputError("it is larger than the limit of 8 MiB")
    limit = MAX_MUSIC_SECONDS if is_music else MAX_SECONDS
    if suffix in (".wav", ".ogg") and (seconds := _seconds(data)) > limit:
        raise InputError(f"it lasts {seconds:,.0f} seconds; the limit is {limit}")
    if suffix == ".svg" and b'id="idle"' in data:
        return _with_poses(Asset(source, data))
    if suffix != ".png":
        return Asset(source, data)
    width, height = png_size(data)
    count, rest = divmod(width, height)
    if rest and count >= 2:
        warnings.append(f"{width}x{height} is not a whole number of {height}x{height} frames, so it is one picture")
    size = (width, height) if rest else (height, height)
    frames = tuple(Cel((left, 0, *size), size) for left in range(0, width, size[0]))
    return Asset(source, data, frames, {"idle": Animation(tuple(range(len(frames))))})


def _with_poses(drawing: Asset) -> Asset:
    """Beside the top-level group `idle`, hidden ones such as `walk-1` and `walk-2` are frames."""
    try:
        root = ElementTree.fromstring(drawing.data)
    except (ElementTree.ParseError, ValueError, LookupError):
        return drawing  # The picture's loader is more lenient, and has the last word.
    idle = [group for group in root if group.get("id") == "idle"]
    hidden = [group for group in root if group.get("display") == "none" and _state_of(group) in STATES[1:]]
    if not (idle and hidden):
        return drawing
    if len(hidden) > _MOST_POSES:
        raise InputError(f"it has {len(hidden)} poses; the limit is {_MOST_POSES}")
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")  # The loader knows no prefixes.
    children, poses, drawings = list(root), [idle[0], *hidden], []
    for pose in poses:
        pose.attrib.pop("display", None)
        root[:] = [child for child in children if child is pose or child not in poses]
        try:
            drawings.append(ElementTree.tostring(root))
        except RecursionError:
            raise InputError("its groups are nested too deeply") from None
    states = list(map(_state_of, poses))
    animations = {state: Animation(tuple(n for n, one in enumerate(states) if one == state)) for state in states}
    return replace(drawing, drawings=tuple(drawings), animations=animations)


def _state_of(group: ElementTree.Element) -> str:
    return group.get("id", "").partition("-")[0]


def read_layout(picture: Asset, layout_data: bytes, warnings: list[str]) -> Asset:
    """The same picture, with the scale and the grid of frames that the TOML file beside it gives."""
    problems: list[str] = []
    layout = sift(parse_toml(layout_data), _LAYOUT_KEYS, problems)
    if problems:
        raise InputError(*problems)
    picture = replace(picture, scale=layout.get("scale"))
    if "frames" not in layout:
        return picture
    if not picture.frames:
        raise InputError("frames: only a PNG can be cut into frames")
    (width, height), (columns, rows) = png_size(picture.data), layout["frames"]
    if width % columns or height % rows:
        raise InputError(f"frames: {width}x{height} pixels do not divide into {columns} columns and {rows} rows")
    warnings.clear()  # They were about reading it as a strip.
    size = (width // columns, height // rows)
    frames = tuple(Cel((x, y, *size), size) for y in range(0, height, size[1]) for x in range(0, width, size[0]))
    return replace(picture, frames=frames, animations={"idle": Animation(tuple(range(len(frames))))})


def read_sheet(strip: Asset, sheet_data: bytes, warnings: list[str]) -> Asset:
    """The same picture, cut up as Aseprite's JSON says."""
    try:
        # Not strict, as Aseprite writes `repeat` as a string.
        sheet = msgspec.json.decode(decode_text(sheet_data), type=_Sheet, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not Aseprite's sheet data: {error}") from None
    listed = list(sheet.frames.values()) if isinstance(sheet.frames, dict) else sheet.frames
    if not 0 < len(listed) <= MAX_FRAMES:
        raise InputError(f"frames: there are {len(listed)}, and must be from 1 to {MAX_FRAMES}")
    size = png_size(strip.data)
    frames = tuple(_frame(number, frame, size) for number, frame in enumerate(listed))
    animations: dict[str, Animation] = {}
    for tag in sheet.meta.frame_tags:
        if tag.name.strip().lower() in STATES:
            animations[tag.name.strip().lower()] = _animation(tag, len(frames))
        else:
            warnings.append(f'the tag "{tag.name}" is not used; the game plays {", ".join(STATES)}')
    animations.setdefault("idle", Animation((0,) if animations else tuple(range(len(frames)))))
    return replace(strip, frames=frames, animations=animations)


def _frame(number: int, entry: _SheetFrame, size: tuple[int, int]) -> Cel:
    box, canvas, trim = entry.frame, entry.source_size or entry.frame, entry.sprite_source_size
    if entry.rotated:
        raise InputError(f"frame {number} is rotated; export the sheet without rotation")
    if box.x + box.w > size[0] or box.y + box.h > size[1]:
        raise InputError(f"frame {number} lies outside the {size[0]}x{size[1]} picture")
    offset = (trim.x, trim.y) if trim else (0, 0)
    return Cel((box.x, box.y, box.w, box.h), (canvas.w, canvas.h), offset, max(1, entry.duration))


def _animation(tag: _Tag, count: int) -> Animation:
    if not tag.first <= tag.to < count:
        raise InputError(f'the tag "{tag.name}" runs from frame {tag.first} to {tag.to}, but the last is {count - 1}')
    lap = list(range(tag.first, tag.to + 1))[:: -1 if tag.direction.endswith("reverse") else 1]
    if not tag.direction.startswith("pingpong") or len(lap) == 1:
        length = len(lap) * tag.repeat
    else:
        # Aseprite counts each way as one repeat, and shows the frame at a turn once.
        length = 1 + (len(lap) - 1) * tag.repeat
        lap += lap[-2:0:-1]
    if not tag.repeat:
        return Animation(tuple(lap))
    return Animation(tuple(lap[index % len(lap)] for index in range(min(length, MAX_FRAMES))), loops=False)
