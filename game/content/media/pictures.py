"""A picture of pixels in any format, known by its content, and the ways of cutting it into frames."""

import re
import struct
from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta

from game.content.media import picture_cache
from game.content.media.assets import MAX_SCALE, Asset, Cel, check_size, grid_of, looping
from game.content.media.tags import Tag, animated
from game.content.tables import Table, sift
from game.errors import InputError

_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SIGNS = {
    "PNG": re.escape(_PNG),
    "GIF": b"GIF8[79]a",
    "WEBP": b"RIFF....WEBP",
    "JPEG": b"\xff\xd8\xff",
    "ASEPRITE": b"....\xe0\xa5",
    "BMP": b"BM....\0\0",
}
_ANY_SIGN = re.compile(b"|".join(b"(?P<%b>%b)" % (kind.encode(), sign) for kind, sign in _SIGNS.items()), re.DOTALL)
_MAKER = "converted 2"
_FEWEST_UPRIGHT = 3  # A picture twice as tall as it is wide is more often a tree or a person.
_Count = Annotated[int, Meta(ge=1, le=64)]
LAYOUT_KEYS = {
    "frames": Annotated[tuple[_Count, _Count], Meta(description="[COLUMNS, ROWS], each from 1 to 64")],
    "scale": Annotated[float, Meta(ge=0.25, le=MAX_SCALE)],
}
_Converted = tuple[bytes, tuple[Cel, ...], list[Tag], list[str]]


def kind_of(data: bytes) -> str | None:
    found = _ANY_SIGN.match(data)
    return found.lastgroup if found else None


def png_size(data: bytes) -> tuple[int, int]:
    if len(data) < len(_PNG) + 8:
        raise InputError("the picture is cut short")
    width, height = struct.unpack_from(">II", data, len(_PNG))
    check_size(width, height)
    if b"IEND" not in data:
        raise InputError("the picture is cut short")
    return width, height


def read_picture(source: str, kind: str, data: bytes, warnings: list[str]) -> Asset:
    """One with an animation of its own has its frames. Any other has none until it is cut."""
    if kind == "PNG" and png_size(data) and b"acTL" not in data[: data.find(b"IDAT")]:
        return Asset(source, data)
    sheet, frames, tags, notes = _converted(kind, data)
    warnings += notes
    if len(frames) == 1 and kind != "JPEG":
        return Asset(source, sheet)
    return Asset(source, sheet, *animated(frames, tags, warnings))


def _converted(kind: str, data: bytes) -> _Converted:
    if not (made := picture_cache.recall(_MAKER, data)):
        from game.content.media.converting import convert  # Pillow is slow to import.

        notes: list[str] = []
        made = msgspec.msgpack.encode((*convert(kind, data, notes), notes[:20]))
        picture_cache.keep(_MAKER, {data: made})
    return msgspec.msgpack.decode(made, type=_Converted)


def as_strip(picture: Asset, warnings: list[str]) -> Asset:
    """Square frames side by side or stacked, if that is what its size suggests."""
    width, height = png_size(picture.data)
    if width % height and width >= 2 * height:
        warnings.append(f"{width}x{height} is not a whole number of {height}x{height} frames, so it is one picture")
    columns = 1 if width % height else width // height
    rows = 1 if height % width or height < _FEWEST_UPRIGHT * width else height // width
    return _cut(picture, columns, rows)


def with_layout(picture: Asset, table: Table) -> Asset:
    """The same picture, with the scale and the grid of frames that the TOML file beside it gives."""
    problems: list[str] = []
    layout = sift(table, LAYOUT_KEYS, problems)
    if problems:
        raise InputError(*problems)
    picture = replace(picture, scale=layout.get("scale"))
    if "frames" not in layout:
        return picture
    (width, height), (columns, rows) = png_size(picture.data), layout["frames"]
    if width % columns or height % rows:
        raise InputError(f"frames: {width}x{height} pixels do not divide into {columns} columns and {rows} rows")
    return _cut(picture, columns, rows)


def _cut(picture: Asset, columns: int, rows: int) -> Asset:
    frames = grid_of(png_size(picture.data), columns, rows)
    return replace(picture, frames=frames, animations=looping(len(frames)))
