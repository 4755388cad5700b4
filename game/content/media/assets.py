"""A picture, sound or font once it has been read, and the limits on them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.errors import InputError

MAX_SIDE = 4096
MAX_FRAMES = 4096
MAX_PIXELS = 2**26  # in all the frames and layers of one file
MAX_DEPTH = 100
MAX_SCALE = 3
STATES = ("idle", "walk", "attack", "die", "sleep")
STRIP_MILLISECONDS = 160


class Patch(NamedTuple):
    area: tuple[int, int, int, int]  # in the picture
    offset: tuple[int, int] = (0, 0)  # on the canvas
    is_turned: bool = False  # it was packed a quarter turn clockwise


class Cel(NamedTuple):
    patches: tuple[Patch, ...]  # one for each layer, from the lowest
    canvas: tuple[int, int]  # its size before any trimming
    milliseconds: int = STRIP_MILLISECONDS
    is_mirrored: bool = False


class Animation(NamedTuple):
    frames: tuple[int, ...]
    loops: bool = True


@dataclass(frozen=True, eq=False)
class Asset:
    """A picture of pixels is a PNG with frames. An SVG has a drawing for each pose, the idle one first."""

    source: str
    data: bytes
    frames: tuple[Cel, ...] = ()
    animations: dict[str, Animation] = field(default_factory=dict)
    drawings: tuple[bytes, ...] = ()
    renderings: tuple[tuple[bytes, ...], ...] = ()  # of each drawing, as PNGs of growing size; with none, SDL draws it
    scale: float | None = None  # its size in cells, if it says

    def milliseconds(self, frame: int) -> int:
        return self.frames[frame].milliseconds if self.frames else STRIP_MILLISECONDS


def grid_of(size: tuple[int, int], columns: int, rows: int) -> tuple[Cel, ...]:
    """In reading order."""
    width, height = size[0] // columns, size[1] // rows
    corners = ((x * width, y * height) for y in range(rows) for x in range(columns))
    return tuple(Cel((Patch((*corner, width, height)),), (width, height)) for corner in corners)


def looping(count: int) -> dict[str, Animation]:
    return {"idle": Animation(tuple(range(count)))}


def check_size(width: int, height: int, frames: int = 1) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise InputError(f"it is {width}x{height} pixels; a side may be from 1 to {MAX_SIDE}")
    if not 0 < frames <= MAX_FRAMES:
        raise InputError(f"it has {frames:,} frames, and must have from 1 to {MAX_FRAMES}")
    if width * height * frames > MAX_PIXELS:
        raise InputError(f"{frames} frames of {width}x{height} are past the limit of {MAX_PIXELS:,} pixels in all")
