"""A white page to draw a graph on, as pixels or as SVG. Places are in layout units."""

from typing import Any, Protocol
from xml.etree import ElementTree

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface

from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Art, blank

Points = NDArray[Any]  # a row for each
Dashes = tuple[float, float] | None  # the length of each, and of the gap
_PIXELS_A_UNIT, _BAND_OPACITY = 2, 0.18
_LETTER_WIDTH = 0.5  # about, for its size


class Paper(Protocol):
    def text(
        self, text: str, at: tuple[float, float], size: float, ink: Color, align: float, room: float, bold: bool = False
    ) -> None: ...

    def upright_text(self, text: str, centre: tuple[float, float], size: float, ink: Color, room: float) -> None: ...

    def line(self, points: Points, ink: Color, width: float, dashes: Dashes = None) -> None: ...

    def band(self, outline: Points, ink: Color) -> None: ...


class PixelPaper:
    def __init__(self, size: tuple[int, int], art: Art) -> None:
        self.surface = Surface([side * _PIXELS_A_UNIT for side in size])
        self.surface.fill("white")
        self._painter = Painter(self.surface, art, _PIXELS_A_UNIT)

    def text(
        self, text: str, at: tuple[float, float], size: float, ink: Color, align: float, room: float, bold: bool = False
    ) -> None:
        self._painter.text(text, at, size, ink, bold, align, room)

    def upright_text(self, text: str, centre: tuple[float, float], size: float, ink: Color, room: float) -> None:
        label = Surface((room * _PIXELS_A_UNIT, 1.4 * size * _PIXELS_A_UNIT))
        label.fill("white")
        painter = Painter(label, self._painter.art, _PIXELS_A_UNIT)
        painter.text(text, painter.screen.center, size, ink, align=0.5, room=room)
        label = pygame.transform.rotate(label, 90)
        self.surface.blit(label, label.get_rect(center=pygame.Vector2(centre) * _PIXELS_A_UNIT))

    def line(self, points: Points, ink: Color, width: float, dashes: Dashes = None) -> None:
        for piece in _dashed(points, *dashes) if dashes else [points]:
            pygame.draw.lines(
                self.surface, ink, False, (piece * _PIXELS_A_UNIT).tolist(), round(width * _PIXELS_A_UNIT)
            )

    def band(self, outline: Points, ink: Color) -> None:
        pixels = outline * _PIXELS_A_UNIT
        corner = pixels.min(axis=0).astype(int)
        layer = blank(*(pixels.max(axis=0) - corner + 2).astype(int))
        pygame.draw.polygon(layer, (*ink[:3], round(255 * _BAND_OPACITY)), (pixels - corner).tolist())
        self.surface.blit(layer, corner.tolist())


def _dashed(points: Points, dash: float, gap: float) -> list[Points]:
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    stops = np.arange(0, along[-1], dash + gap)[:, None] + np.linspace(0, dash, 4)
    return list(np.stack([np.interp(stops, along, axis) for axis in points.T], axis=2))


class SvgPaper:
    def __init__(self, size: tuple[int, int]) -> None:
        width, height = map(str, size)
        page = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width} {height}"}
        font = {"font-family": "'Source Sans Pro', sans-serif"}
        self._root = ElementTree.Element("svg", page | font, width=width, height=height)
        self._add("rect", width=width, height=height, fill="white")

    @property
    def data(self) -> bytes:
        return bytes(ElementTree.tostring(self._root, "utf-8", xml_declaration=True))

    def text(
        self, text: str, at: tuple[float, float], size: float, ink: Color, align: float, room: float, bold: bool = False
    ) -> None:
        size = min(size, room / (_LETTER_WIDTH * max(1, len(text))))
        anchor, weight = ("start", "middle", "end")[round(2 * align)], "600" if bold else "400"
        place = {"x": f"{at[0]:.1f}", "y": f"{at[1] + 0.33 * size:.1f}"}
        words = self._add(
            "text", **place, font_size=f"{size:.1f}", fill=_hex(ink), text_anchor=anchor, font_weight=weight
        )
        words.text = "".join(letter if letter.isprintable() else " " for letter in text)  # XML has no control codes.

    def upright_text(self, text: str, centre: tuple[float, float], size: float, ink: Color, room: float) -> None:
        self.text(text, centre, size, ink, 0.5, room)
        self._root[-1].set("transform", f"rotate(-90 {centre[0]:.1f} {centre[1]:.1f})")

    def line(self, points: Points, ink: Color, width: float, dashes: Dashes = None) -> None:
        line = self._add("polyline", points=_listed(points), fill="none", stroke=_hex(ink), stroke_width=str(width))
        line.set("stroke-linejoin", "round")
        if dashes:
            line.set("stroke-dasharray", f"{dashes[0]} {dashes[1]}")

    def band(self, outline: Points, ink: Color) -> None:
        self._add("polygon", points=_listed(outline), fill=_hex(ink), fill_opacity=str(_BAND_OPACITY))

    def _add(self, tag: str, **attributes: str) -> ElementTree.Element:
        return ElementTree.SubElement(self._root, tag, {key.replace("_", "-"): one for key, one in attributes.items()})


def _hex(ink: Color) -> str:
    return "#" + bytes(ink[:3]).hex()


def _listed(points: Points) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points.tolist())
