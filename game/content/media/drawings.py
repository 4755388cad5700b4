"""An SVG made fit to draw: within the limits, with nothing that reaches outside its mod, and split into its poses."""

import base64
import binascii
import re
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.content.media.assets import MAX_DEPTH, STATES, Animation, Asset
from game.content.media.pictures import kind_of, png_size
from game.content.tables import MAX_TEXT_BYTES
from game.errors import InputError

MAX_ELEMENTS, MAX_POSES = 100_000, 16
_XLINK, _LABEL = "{http://www.w3.org/1999/xlink}href", "{http://www.inkscape.org/namespaces/inkscape}label"
_HIDING = {"display": ("none", "inline"), "visibility": ("hidden", "visible")}  # the value that hides, and its cure
_INSISTENCE = re.compile(r"(none|hidden)\s*!important")
_LENGTH = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_CANVAS = 4096
_GZIP = b"\x1f\x8b"
_LOST = {
    "text": "its text is drawn in the game's font; convert it to paths to keep its shape",
    "flowRoot": "flowed text is not drawn; convert it to paths",
    "foreignObject": "HTML in it is not drawn; convert its text to paths",
    "meshgradient": "mesh gradients are not drawn",
    **dict.fromkeys(("animate", "animateTransform", "animateMotion"), "its animation is not played; use poses"),
}

Neighbours = Callable[[str], bytes | None]  # the mod's file at a path from the drawing's own folder


def read_own_drawing(source: str, data: bytes) -> Asset:
    """One of the game's, which SDL can draw as it stands. Any poses have a line each, which spares parsing it."""
    if b'id="idle"' not in data:
        return Asset(source, data)
    head, *poses, foot = data.splitlines()
    states = [re.split(b'["-]', pose, maxsplit=2)[1].decode() for pose in poses]
    drawings = tuple(head + pose.replace(b' display="none"', b"", 1) + foot for pose in poses)
    return Asset(source, data, animations=_animations(states), drawings=drawings)


def read_drawing(source: str, data: bytes, neighbours: Neighbours, warnings: list[str]) -> Asset:
    """It has no `drawings` if only SDL's lenient loader can make anything of it."""
    data = _unzipped(data)
    try:
        root = _parsed(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        if b"</svg" not in data[-4096:] or b"<!ENTITY" in data:
            raise InputError(f"it cannot be read as SVG ({error})") from None
        warnings.append(f"it is not sound XML ({error}), so only its plain shapes are drawn")
        return Asset(source, data)
    _embed_pictures(root, neighbours, warnings)
    warnings += _losses(root, _LOST)
    _enlarge(root)
    drawing = _posed(source, data, root)
    if sum(map(len, drawing.drawings)) > 8 * MAX_TEXT_BYTES:
        raise InputError("with its poses and linked pictures it is larger than the limit of 64 MiB")
    return drawing


def _losses(root: Element, lost: Mapping[str, str]) -> list[str]:
    found = [lost[name] for name in map(_name, root.iter()) if name in lost]
    if any("systemLanguage" in element.attrib for element in root.iter()):
        found.append("of its parts that have a systemLanguage, only the English are drawn")
    return list(dict.fromkeys(found))


def _enlarge(root: Element) -> None:
    """The renderer rounds a drawing's size to whole pixels before it scales it, so it is given a large one."""
    lengths = [_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
    size = [float(length[1]) * _PIXELS[length[2]] for length in lengths if length]
    if len(size) == 2:
        root.attrib.setdefault("viewBox", f"0 0 {size[0]} {size[1]}")
    else:
        with suppress(ValueError):
            size = [float(part) for part in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if len(size) == 2 and all(0 < side < _CANVAS for side in size):
        root.set("width", str(max(1, round(_CANVAS * size[0] / max(size)))))
        root.set("height", str(max(1, round(_CANVAS * size[1] / max(size)))))


def _unzipped(data: bytes) -> bytes:
    try:
        data = zlib.decompressobj(31).decompress(data, MAX_TEXT_BYTES + 1) if data.startswith(_GZIP) else data
    except zlib.error:
        raise InputError("it cannot be read as SVG: it is damaged") from None
    if len(data) > MAX_TEXT_BYTES:
        raise InputError("it is larger than the limit of 8 MiB")
    return data


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class _Builder(ElementTree.TreeBuilder):
    """Stops at the first element that is past a limit."""

    depth = count = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth, self.count = self.depth + 1, self.count + 1
        if self.depth > MAX_DEPTH:
            raise InputError(f"its groups are nested deeper than the limit of {MAX_DEPTH}")
        if self.count > MAX_ELEMENTS:
            raise InputError(f"it has more than the limit of {MAX_ELEMENTS:,} elements")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _parsed(data: bytes) -> Element:
    root = ElementTree.fromstring(data.lstrip(), ElementTree.XMLParser(target=_Builder()))
    if _name(root) != "svg":
        raise InputError("it cannot be read as SVG: it is some other kind of XML")
    return root


def _embed_pictures(root: Element, neighbours: Neighbours | None, warnings: list[str]) -> None:
    """The renderer would open any path that it was given, so it is given none. An inner SVG has no `neighbours`."""
    room = 4 * MAX_TEXT_BYTES
    for element in root.iter():
        links = [key for key in element.attrib if key.rpartition("}")[2] == "href"]
        if _name(element) not in ("image", "feImage") or not links:
            continue
        link = [element.attrib.pop(key) for key in links][-1].strip()
        if _name(element) == "feImage" and re.fullmatch(r"#\w[\w.-]*", link):
            element.set(_XLINK, link)
        elif neighbours and (data := _inline(link) if link.startswith("data:") else neighbours(unquote(link))):
            if (room := room - len(data)) < 0:
                raise InputError("the pictures in it are larger than the limit of 32 MiB")
            element.set(_XLINK, _as_address(data, warnings))
        else:
            warnings.append(f'the picture "{link[:60]}" is not in the mod, so it is not drawn; embed it')


def _inline(address: str) -> bytes | None:
    form, _, content = address.partition(",")
    try:
        data = unquote_to_bytes(content)
        return base64.b64decode(data + b"==") if form.endswith(";base64") else data
    except binascii.Error:
        return None


def _as_address(data: bytes, warnings: list[str]) -> str:
    try:
        if not (kind := kind_of(data)):
            _embed_pictures(inner := _parsed(_unzipped(data)), None, warnings)
            warnings += _losses(
                inner, _LOST | {"text": "the text of an SVG within it is not drawn; convert it to paths"}
            )
            kind, data = "svg+xml", ElementTree.tostring(inner)
        elif kind == "PNG":
            png_size(data)
        elif kind in ("ASEPRITE", "BMP"):
            warnings.append(f"a picture in it is not drawn, being {kind}; embed it as a PNG")
    except (InputError, ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"a picture in it: {error}") from None
    return f"data:image/{kind.lower()};base64,{base64.b64encode(data).decode()}"


def _posed(source: str, data: bytes, root: Element) -> Asset:
    """Beside the top-level group `idle`, hidden ones such as `walk-1` and `walk-2` are frames."""
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")  # SDL's loader knows no prefixes.
    idle = [group for group in root if "idle" in (group.get("id"), group.get(_LABEL, "").lower())]
    named = [group for group in root if _state_of(group) in STATES[1:]] if idle else []
    hidden = _hidden_among(named, root)
    if not (idle and hidden):
        return Asset(source, data, drawings=(ElementTree.tostring(root),))
    if len(hidden) > MAX_POSES:
        raise InputError(f"it has {len(hidden)} poses; the limit is {MAX_POSES}")
    for sheet in (element for element in root.iter() if _name(element) == "style"):
        sheet.text = _INSISTENCE.sub(r"\1", sheet.text or "")  # The renderer would let it win over `_show`.
    children, poses, drawings = list(root), [idle[0], *hidden], []
    for pose in poses:
        _show(pose)
        root[:] = [child for child in children if child is pose or child not in poses]
        drawings.append(ElementTree.tostring(root))
    return Asset(source, data, animations=_animations(["idle", *map(_state_of, hidden)]), drawings=tuple(drawings))


def _animations(states: list[str]) -> dict[str, Animation]:
    return {state: Animation(tuple(n for n, one in enumerate(states) if one == state)) for state in states}


def _hidden_among(groups: list[Element], root: Element) -> list[Element]:
    """By an attribute, a style sheet or a style of its own."""
    if not groups:
        return []
    sheets = "".join(element.text or "" for element in root.iter() if _name(element) == "style")
    if sheets:
        from game.content.media.style_sheets import styles_of  # Few drawings need it, and it is slow to import.

        by_sheet = styles_of(groups, root, sheets)
    styles = ((group, (by_sheet[group] if sheets else {}) | _own_style(group)) for group in groups)
    return [
        group
        for group, style in styles
        if any(style.get(key, group.get(key)) == hiding for key, (hiding, _) in _HIDING.items())
    ]


def _own_style(element: Element) -> dict[str, str]:
    parts = (part.partition(":") for part in element.get("style", "").split(";"))
    return {key.strip(): value.replace("!important", "").strip() for key, _, value in parts if value}


def _show(pose: Element) -> None:
    """SDL's loader reads the attributes, and the renderer lets a style win over them."""
    for key in _HIDING:
        pose.attrib.pop(key, None)
    style = _own_style(pose) | {key: shown for key, (_, shown) in _HIDING.items()}
    pose.set("style", ";".join(f"{key}:{value}" for key, value in style.items()))


def _state_of(group: Element) -> str:
    """By its id, or by its name as one of Inkscape's layers."""
    names = (re.split("[- _]", group.get(key, "").lower())[0] for key in ("id", _LABEL))
    return next((name for name in names if name in STATES), "")
