"""GIF, APNG, WebP, JPEG, BMP and Aseprite's files, each made into one PNG with its frames side by side."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ExifTags, Image, ImageFile, ImageSequence

from game.content.media.aseprite import Document
from game.content.media.assets import MAX_FRAMES, MAX_SIDE, Cel, check_size, grid_of
from game.content.media.tags import Tag
from game.errors import InputError

_LARGEST_FRAME = 512  # of an animation, as it is kept
_GIF_FRAME, _GIF_EXTENSION = b",!"
_USUAL_MILLISECONDS = 100  # Browsers show a frame for this long if it asks for 10 or less.
# What each of EXIF's orientations asks for.
_RIGHTINGS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def convert(kind: str, data: bytes, notes: list[str]) -> tuple[bytes, tuple[Cel, ...], list[Tag]]:
    if kind == "ASEPRITE":
        document = Document(data, notes)
        return *_packed(document.frames(), document.shown_size, len(document.durations)), document.tags
    with _opened(kind, data) as picture:
        if kind == "GIF":
            _check_gif(data)
        if kind == "JPEG" or (count := getattr(picture, "n_frames", 1)) == 1:
            still = (_with_alpha(picture, data) if kind == "BMP" else _upright(picture)).convert("RGBA")
            return *_packed(iter([(still, _USUAL_MILLISECONDS)]), still.size, 1), []
        poster = int(picture.info.get("default_image", False))  # An APNG may have a still that is no frame of it.
        check_size(*picture.size, count - poster)
        return *_packed(_frames(picture, poster), picture.size, count - poster), []


@contextmanager
def _opened(kind: str, data: bytes) -> Iterator[Image.Image]:
    """With its size checked, and nothing decoded yet."""
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(io.BytesIO(data), formats=[kind]) as picture:
                check_size(*picture.size)
                yield picture
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
        raise InputError(f"it is too large; a side may be from 1 to {MAX_SIDE} pixels") from None
    except (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, struct.error):
        raise InputError(f"it cannot be read as {kind}: it is damaged or cut short") from None


def _upright(picture: Image.Image) -> Image.Image:
    """Pillow's `exif_transpose` also rewrites the other tags, and fails on one that a camera has mistyped."""
    turn = _RIGHTINGS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return picture if turn is None else picture.transpose(turn)


def _with_alpha(picture: Image.Image, data: bytes) -> Image.Image:
    """Pillow ignores the fourth byte of a plain 32-bit BMP. As in SDL, it is opacity unless it is 0 throughout."""
    assert isinstance(picture, ImageFile.ImageFile)
    _, _, offset, layout = picture.tile[0]
    if not isinstance(layout, tuple) or layout[0] != "BGRX":
        return picture
    whole = Image.frombytes("RGBA", picture.size, data[offset:], "raw", "BGRA", *layout[1:])
    return whole if whole.getchannel("A").getbbox() else picture


def _check_gif(data: bytes) -> None:
    """Pillow would count a million frames to the end, and make room for one that is far larger than the canvas."""

    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    place, count = 13 + palette(data[10]), 0
    while place + 10 < len(data) and data[place] in (_GIF_FRAME, _GIF_EXTENSION):
        if data[place] == _GIF_FRAME:
            left, top, width, height, flags = struct.unpack_from("<4HB", data, place + 1)
            check_size(max(1, left + width), max(1, top + height))
            place, count = place + 9 + palette(flags), count + 1
            if count > MAX_FRAMES:
                raise InputError(f"it has more than the limit of {MAX_FRAMES} frames")
        place += 2
        while place < len(data) and data[place]:
            place += 1 + data[place]
        place += 1


def _frames(picture: Image.Image, first: int) -> Iterator[tuple[Image.Image, int]]:
    for number, frame in enumerate(ImageSequence.Iterator(picture)):
        check_size(*frame.size, number + 1 - first or 1)  # A GIF's frame can enlarge its canvas.
        if number >= first:
            eight_bit = frame.point(lambda grey: grey / 257) if frame.mode == "I;16" else frame  # or it is clipped
            pixels, milliseconds = eight_bit.convert("RGBA"), round(frame.info.get("duration", 0))
            yield pixels, milliseconds if milliseconds > 10 else _USUAL_MILLISECONDS


def _packed(
    frames: Iterator[tuple[Image.Image, int]], size: tuple[int, int], count: int
) -> tuple[bytes, tuple[Cel, ...]]:
    """Large frames are shrunk, so that no sheet is larger than a PNG may be."""
    columns = math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    share = min(1, min(_LARGEST_FRAME, MAX_SIDE // columns) / max(size)) if count > 1 else 1
    size = max(1, int(size[0] * share)), max(1, int(size[1] * share))
    sheet, cels, data = Image.new("RGBA", (columns * size[0], rows * size[1])), [], io.BytesIO()
    for cel, (frame, milliseconds) in zip(grid_of(sheet.size, columns, rows), frames, strict=False):
        sheet.paste(frame.resize(size, Image.Resampling.BOX), cel.patches[0].area[:2])
        cels.append(cel._replace(milliseconds=milliseconds))
    sheet.save(data, "PNG", compress_level=1)
    return data.getvalue(), tuple(cels)
