"""Aseprite's own files, as its docs/ase-file-specs.md describes them."""

import math
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from game.content.media.assets import MAX_DEPTH, MAX_PIXELS, MAX_SIDE, check_size
from game.content.media.blending import MODES, blended
from game.content.media.tags import DIRECTIONS, MAX_TAGS, Tag
from game.errors import InputError

MAX_CHUNKS = 100_000
_FRAME_MAGIC = 0xF1FA
_OLD_PALETTE, _OLDEST_PALETTE, _LAYER, _CEL, _TAGS, _PALETTE = 0x4, 0x11, 0x2004, 0x2005, 0x2018, 0x2019
_HAS_LAYER_OPACITY, _COMPOSES_GROUPS = 1, 2  # of the file's flags
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # of a layer's
_GROUP, _TILEMAP = 1, 2
_RAW, _LINKED, _COMPRESSED = range(3)
_MODES = {32: "RGBA", 16: "LA", 8: "P"}


class _Bytes:
    """Read from the front. Running out raises struct.error."""

    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.part(struct.calcsize(f"<{layout}")).rest)

    def part(self, size: int) -> "_Bytes":
        if not 0 <= size <= len(self.rest):
            raise struct.error
        part, self.rest = self.rest[:size], self.rest[size:]
        return _Bytes(part)

    def text(self) -> str:
        return bytes(self.part(*self.take("H")).rest).decode(errors="replace")


@dataclass
class _Layer:
    index: int
    is_shown: bool = True
    is_group: bool = True
    is_background: bool = False
    blend: int = 0
    opacity: int = 255
    is_apart: bool = False  # a group that is painted on a canvas of its own, and then laid as one
    children: list["_Layer"] = field(default_factory=list)


class _Cel(NamedTuple):
    place: tuple[int, int]
    opacity: int
    z: int
    size: tuple[int, int]
    is_compressed: bool
    pixels: memoryview


class Document:
    """Reading it checks every limit, and unpacks nothing."""

    def __init__(self, data: bytes, warnings: list[str]) -> None:
        self.tags: list[Tag] = []
        self.durations: list[int] = []
        self._warnings, self._chunks = warnings, 0
        self._open_groups, self._layers = [_Layer(-1)], list[_Layer]()
        self._cels: list[dict[int, _Cel]] = []  # of each frame, by layer
        self._palette, self._has_new_palette = bytearray(1024), False
        self._palettes: list[bytes] = []
        try:
            self._read(_Bytes(memoryview(data)))
        except struct.error:
            raise InputError("the picture is cut short") from None
        painted = sum(cel.size[0] * cel.size[1] for cels in self._cels for cel in cels.values())
        for group in (one for one in self._layers if one.is_group):
            group.is_apart = group.is_shown and (group.blend, group.opacity) != (0, 255)
        if max(painted, self._canvas_pixels, len(self._cels) * len(self._layers) * 64) > MAX_PIXELS:
            raise InputError(f"its layers are past the limit of {MAX_PIXELS:,} pixels in all")
        if self._flags & _COMPOSES_GROUPS:
            self._compose_groups()

    @property
    def _canvas_pixels(self) -> int:
        return len(self._cels) * (1 + sum(one.is_apart for one in self._layers)) * self.size[0] * self.size[1]

    def _compose_groups(self) -> None:
        """A blend mode or a z-index then counts only within its group. With neither, a canvas would change nothing."""
        lively = {one.index for one in self._layers if one.blend}
        lively |= {index for cels in self._cels for index, cel in cels.items() if cel.z}
        for layer in reversed(self._layers):
            if any(child.index in lively for child in layer.children):
                lively.add(layer.index)
        groups = [one for one in self._layers if one.is_group and one.is_shown and one.index in lively]
        groups = [one for one in groups if not one.is_apart]
        if self._canvas_pixels + len(groups) * len(self._cels) * self.size[0] * self.size[1] > MAX_PIXELS:
            self._warnings.append("it has too many groups to compose each apart; flatten some")
            return
        for group in groups:
            group.is_apart = True

    @property
    def shown_size(self) -> tuple[int, int]:
        """With square pixels."""
        (wide, tall), (width, height) = self._pixel, self.size
        if not (wide and tall):
            return self.size
        scale = min(1 / math.gcd(wide, tall), MAX_SIDE / max(width * wide, height * tall))
        return max(1, round(width * wide * scale)), max(1, round(height * tall * scale))

    def _read(self, file: _Bytes) -> None:
        count, width, height, depth, self._flags, speed, self._clear = file.take("6xHHHHIH8xB5x")
        self._pixel = file.take("BB92x")
        check_size(width, height, count)
        if depth not in _MODES:
            raise InputError(f"it has {depth} bits a pixel, which is none of Aseprite's colour modes")
        self.size, self._mode = (int(width), int(height)), _MODES[depth]
        readers = {_LAYER: self._layer, _CEL: self._cel, _TAGS: self._tags, _PALETTE: self._new_palette}
        for number in range(count):
            frame = file.part(file.take("I")[0] - 4)
            magic, few_chunks, duration, chunks = frame.take("HHH2xI")
            if magic != _FRAME_MAGIC:
                raise InputError(f"frame {number + 1} is damaged")
            self._cels.append({})
            self._count(chunks or few_chunks)
            for _ in range(chunks or few_chunks):
                size, kind = frame.take("IH")
                chunk = frame.part(size - 6)
                if kind in readers:
                    readers[kind](chunk)
                elif kind in (_OLD_PALETTE, _OLDEST_PALETTE) and not self._has_new_palette:
                    self._old_palette(chunk, 255 if kind == _OLD_PALETTE else 63)
            self.durations.append(duration or speed or 100)
            self._palettes.append(bytes(self._palette))

    def _count(self, parts: int) -> None:
        self._chunks += parts
        if self._chunks > MAX_CHUNKS:
            raise InputError(f"it has more than the limit of {MAX_CHUNKS:,} layers, cels, colours and other parts")

    def _layer(self, chunk: _Bytes) -> None:
        flags, kind, level, blend, opacity = chunk.take("HHH4xHB3x")
        if level >= MAX_DEPTH:
            raise InputError(f"its groups are nested deeper than the limit of {MAX_DEPTH}")
        name, parent = chunk.text()[:40], self._open_groups[: level + 1][-1]
        is_shown = parent.is_shown and flags & (_VISIBLE | _REFERENCE) == _VISIBLE
        if kind == _GROUP and not self._flags & _COMPOSES_GROUPS:
            blend, opacity = 0, 255
        if is_shown and kind == _TILEMAP:
            self._warnings.append(f'the layer "{name}" is a tilemap, which is not drawn; convert it to a plain layer')
        elif is_shown and blend and blend not in MODES:
            self._warnings.append(f'the blend mode of the layer "{name}" is drawn as Normal; merge that layer down')
        opacity = opacity if self._flags & _HAS_LAYER_OPACITY else 255
        layer = _Layer(len(self._layers), is_shown, kind == _GROUP, bool(flags & _BACKGROUND), blend, opacity)
        self._layers.append(layer)
        parent.children.append(layer)
        self._open_groups[level + 1 :] = [layer] if layer.is_group else []

    def _cel(self, chunk: _Bytes) -> None:
        layer, x, y, opacity, kind, z = chunk.take("HhhBHh5x")
        if layer >= len(self._layers) or not self._layers[layer].is_shown:
            return
        if kind == _LINKED:
            (frame,) = chunk.take("H")
            if frame < len(self._cels) and (original := self._cels[frame].get(layer)):
                self._cels[-1][layer] = original._replace(place=(x, y), opacity=opacity, z=z)
        elif kind in (_RAW, _COMPRESSED) and all(size := chunk.take("HH")):
            if max(size) > MAX_SIDE:
                raise InputError(f"a layer is {size[0]}x{size[1]} pixels; a side may be from 1 to {MAX_SIDE}")
            self._cels[-1][layer] = _Cel((x, y), opacity, z, (size[0], size[1]), kind == _COMPRESSED, chunk.rest)

    def _tags(self, chunk: _Bytes) -> None:
        (count,) = chunk.take("H8x")
        if len(self.tags) + count > MAX_TAGS:
            raise InputError(f"it has more than the limit of {MAX_TAGS:,} tags")
        for _ in range(count):
            first, last, direction, repeat = chunk.take("HHBH10x")
            self.tags.append(Tag(chunk.text(), first, last, DIRECTIONS[direction % 4], repeat))

    def _new_palette(self, chunk: _Bytes) -> None:
        first, last = chunk.take("4xII8x")
        self._has_new_palette = True
        self._count(len(entries := range(first, min(last + 1, 256))))
        for index in entries:
            has_name, self._palette[4 * index : 4 * index + 4] = chunk.take("H4s")
            if has_name & 1:
                chunk.text()

    def _old_palette(self, chunk: _Bytes, brightest: int) -> None:
        index = 0
        for _ in range(*chunk.take("H")):
            skipped, count = chunk.take("BB")
            index += skipped
            self._count(count or 256)
            for _ in range(count or 256):
                colour = [min(255, part * 255 // brightest) for part in chunk.take("BBB")]
                if index < 256:
                    self._palette[4 * index : 4 * index + 4] = bytes([*colour, 255])
                index += 1

    def frames(self) -> Iterator[tuple[Image.Image, int]]:
        """Each with its milliseconds."""
        for number, duration in enumerate(self.durations):
            canvas = Image.new("RGBA", self.size)
            self._paint(canvas, self._open_groups[0], number)
            yield canvas.resize(self.shown_size, Image.Resampling.NEAREST), duration

    def _paint(self, canvas: Image.Image, group: _Layer, frame: int) -> None:
        cels = self._cels[frame]

        def order(layer: _Layer) -> tuple[int, int]:
            z = cels[layer.index].z if layer.index in cels else 0
            return layer.index + z, z

        for layer in sorted(_unfolded(group), key=order):
            if layer.is_group:
                self._paint(inner := Image.new("RGBA", self.size), layer, frame)
                _lay(canvas, inner, (0, 0), layer.opacity, layer.blend)
            elif cel := cels.get(layer.index):
                opacity = round(layer.opacity * cel.opacity / 255)
                _lay(canvas, self._picture(cel, layer, frame), cel.place, opacity, layer.blend)

    def _picture(self, cel: _Cel, layer: _Layer, frame: int) -> Image.Image:
        length = cel.size[0] * cel.size[1] * len(self._mode)
        try:
            pixels = zlib.decompressobj().decompress(cel.pixels, length) if cel.is_compressed else bytes(cel.pixels)
            picture = Image.frombytes(self._mode, cel.size, pixels)
        except (zlib.error, ValueError):
            raise InputError(f"frame {frame + 1} is damaged") from None
        if self._mode == "P":
            palette = bytearray(self._palettes[frame])
            if not layer.is_background:
                palette[4 * self._clear + 3] = 0
            picture.putpalette(palette, "RGBA")
        return picture.convert("RGBA")


def _unfolded(group: _Layer) -> Iterator[_Layer]:
    """The layers that show in it, with those of a plain group in that group's place."""
    for layer in group.children:
        if layer.is_group and not layer.is_apart:
            yield from _unfolded(layer)
        elif layer.is_shown:
            yield layer


def _lay(canvas: Image.Image, picture: Image.Image, place: tuple[int, int], opacity: int, blend: int) -> None:
    box = (*place, place[0] + picture.width, place[1] + picture.height)
    under, alpha = canvas.crop(box), picture.getchannel("A")
    if blend in MODES:
        colours = picture.convert("RGB")
        picture = Image.composite(blended(blend, under.convert("RGB"), colours), colours, under.getchannel("A"))
    picture.putalpha(ImageChops.multiply(alpha, Image.new("L", alpha.size, opacity)))
    canvas.paste(Image.alpha_composite(under, picture), box)
