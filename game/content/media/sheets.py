"""The JSON that Aseprite and TexturePacker write beside a sheet of frames."""

import json
import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.content.media.assets import MAX_FRAMES, MAX_SIDE, Asset, Cel, Patch
from game.content.media.tags import MAX_TAGS, Tag, animated, meaning_of
from game.content.tables import decode_text
from game.errors import InputError

_Place = Annotated[int, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]
_Extent = Annotated[int, Meta(ge=0, le=MAX_SIDE)]
_NUMBERED = re.compile(r"(.*?)(\d{0,9})\)?(\.[A-Za-z]+)?", re.DOTALL)  # as in "wolf (coat) 12.aseprite"
_LAYER = re.compile(r"\((.*[^\d].*)\)")
_LONGEST_NAME = 200


class _Box(Struct):
    w: _Extent
    h: _Extent
    x: _Place = 0
    y: _Place = 0


class _Frame(Struct, rename="camel"):
    frame: _Box
    sprite_source_size: _Box | None = None
    source_size: _Box | None = None
    duration: Annotated[int, Meta(ge=0, le=65_535)] = 100
    rotated: bool = False
    filename: str | int = ""

    @property
    def name(self) -> str:
        return str(self.filename)[-_LONGEST_NAME:]

    @property
    def numbering(self) -> tuple[str, int]:
        """Its name without its number, and that number."""
        parts = _NUMBERED.fullmatch(self.name)
        return (parts[1], int(parts[2] or 0)) if parts else ("", 0)


class _Layer(Struct):
    name: str


class _Meta(Struct, rename="camel"):
    app: str = ""
    frame_tags: Annotated[list[Tag], Meta(max_length=MAX_TAGS)] = []
    layers: Annotated[list[_Layer], Meta(max_length=MAX_TAGS)] = []


class _Sheet(Struct):
    frames: Annotated[list[_Frame], Meta(min_length=1, max_length=MAX_FRAMES)]
    meta: _Meta = msgspec.field(default_factory=_Meta)


def read_sheet(picture: Asset, size: tuple[int, int], data: bytes, warnings: list[str]) -> Asset:
    """The same picture, cut up as the JSON says."""
    try:
        table = json.loads(decode_text(data), object_pairs_hook=_object)
        if isinstance(table, dict) and isinstance(table.get("textures"), list) and table["textures"]:
            table = table["textures"][0]  # TexturePacker's form for Phaser
        sheet = msgspec.convert(table, _Sheet, strict=False)  # Aseprite writes `repeat` as a string.
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"not the sheet data of Aseprite or TexturePacker: {error}") from None
    stacks, tags = _stacks(sheet), sheet.meta.frame_tags
    if not tags:
        stacks, tags = _tagged_by_name(stacks, "aseprite" in sheet.meta.app.lower())
    elif max(tag.to for tag in tags) >= len(stacks):
        tags = _without_gaps(tags, [stack[0].numbering[1] for stack in stacks])
    frames = tuple(_cel(number, stack, size) for number, stack in enumerate(stacks))
    frames, animations = animated(frames, tags, warnings)
    return replace(picture, frames=frames, animations=animations)


def _object(pairs: list[tuple[str, Any]]) -> object:
    """The hash of frames becomes a list, since they may all have the same name."""
    if pairs and all(isinstance(value, dict) and isinstance(value.get("frame"), dict) for _, value in pairs):
        return [value | {"filename": name} for name, value in pairs]
    return dict(pairs)


def _stacks(sheet: _Sheet) -> list[list[_Frame]]:
    """Each frame's layers. "Split layers" writes them apart, with the layer's name in each one's own."""
    known = sorted((layer.name for layer in sheet.meta.layers), key=len, reverse=True)
    # Outside brackets, such a name may as well be the tag's or the frame's.
    plain = [one for one in known if not one.isdigit() and not meaning_of(one)]

    def layer_of(frame: _Frame) -> str:
        name = frame.name
        if known:
            words = (one for one in plain if one in name and re.search(rf"(?<![^\W_]){re.escape(one)}(?![^\W_])", name))
            return next((one for one in known if f"({one})" in name), None) or next(words, "")
        return found[1] if "aseprite" in sheet.meta.app.lower() and (found := _LAYER.search(name)) else ""

    layers: dict[str, list[_Frame]] = {}
    for frame in sheet.frames:
        layers.setdefault(layer_of(frame), []).append(frame)
    if len(layers) < 2 or "" in layers:
        return [[frame] for frame in sheet.frames]
    stacks: dict[int, list[_Frame]] = {}
    for frames in layers.values():
        numbers = [frame.numbering[1] for frame in frames]
        # A layer may lack its empty frames.
        for number, frame in zip(numbers if _is_rising(numbers) else range(len(frames)), frames, strict=True):
            stacks.setdefault(number, []).append(frame)
    return [stacks[number] for number in sorted(stacks)]


def _is_rising(numbers: list[int]) -> bool:
    return all(one < other for one, other in pairwise(numbers))


def _without_gaps(tags: list[Tag], numbers: list[int]) -> list[Tag]:
    """An export may leave out empty frames, but the tags still count them, and so do the names of the rest."""
    if not _is_rising(numbers) or numbers[-1] - numbers[0] < len(numbers):
        return tags
    places = ((bisect_left(numbers, tag.first), bisect_right(numbers, tag.to) - 1) for tag in tags)
    return [msgspec.structs.replace(tag, first=first, to=to) for tag, (first, to) in zip(tags, places, strict=True)]


def _tagged_by_name(stacks: list[list[_Frame]], is_in_order: bool) -> tuple[list[list[_Frame]], list[Tag]]:
    """Frames such as "walk_01.png" and "idle_01.png" tell their own tags."""
    groups: dict[str, list[list[_Frame]]] = {}
    for stack in stacks:
        groups.setdefault(stack[0].numbering[0].strip(" _-/(."), []).append(stack)
    if len(groups) < 2 or not any(map(meaning_of, groups)):
        return stacks, []
    ordered, tags = list[list[_Frame]](), []
    for name, group in groups.items():
        tags.append(Tag(name, len(ordered), len(ordered) + len(group) - 1))
        ordered += group if is_in_order else sorted(group, key=lambda stack: stack[0].numbering[1])
    return ordered, tags


def _cel(number: int, stack: list[_Frame], size: tuple[int, int]) -> Cel:
    patches = []
    for entry in stack:
        box, trim = entry.frame, entry.sprite_source_size
        width, height = (box.h, box.w) if entry.rotated else (box.w, box.h)
        if min(box.x, box.y) < 0 or box.x + width > size[0] or box.y + height > size[1]:
            raise InputError(f"frame {number} lies outside the {size[0]}x{size[1]} picture")
        # "Inner padding" makes the frame larger than what it holds.
        offset = (trim.x - max(0, box.w - trim.w) // 2, trim.y - max(0, box.h - trim.h) // 2) if trim else (0, 0)
        patches.append(Patch((box.x, box.y, width, height), offset, entry.rotated))
    canvas = stack[0].source_size or stack[0].frame
    return Cel(tuple(patches), (max(1, canvas.w), max(1, canvas.h)), max(1, stack[0].duration))
