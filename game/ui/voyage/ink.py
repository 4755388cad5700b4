"""What the voyage's cards are drawn with, beyond boxes and text: headings, creatures, rings and curved lines."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, FRect, Rect, Surface, Vector2
from pygame.typing import Point

from game.play.voyage_words import Names
from game.ui.draw.painter import Ink, Painter
from game.ui.draw.sprites import blank
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

_FINER = 3  # Lines are drawn this much larger, and scaled down.
_POINTS_A_UNIT = 1.5
_FAINT = Color(255, 255, 255, 100)  # It leaves the colours, and lets the paper through.


class Line(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    colour: int
    width: float
    dash: float = 0  # from one dot to the next; 0 is a whole line
    is_upright: bool = False  # It leaves and arrives upright, and not level.


def heading(
    ui: Painter, text: str, at: Point, size: float, room: float = 1e4, ink: Ink = "text", align: float = 0
) -> float:
    return ui.text(text, at, size, ink, True, align, room)


def creature(ui: Painter, names: Names, name: str, centre: Point, size: float, is_faint: bool = False) -> None:
    species = names.species.get(name)
    ui.picture(ui.art.of(species) if species else ui.art.named(name), centre, size, _FAINT if is_faint else None)


def disc(ui: Painter, centre: Point, size: float, ink: Ink) -> None:
    ui.box(FRect(0, 0, size, size).move_to(center=centre), ink, size)


def badge(ui: Painter, centre: Point, size: float, icon: str, ink: Ink) -> None:
    disc(ui, centre, size + 3, "panel")
    disc(ui, centre, size, ink)
    ui.icon(icon, centre, 0.68 * size, "panel")


def ward_mark(ui: Painter, centre: Point, size: float) -> None:
    """On a species that must thrive."""
    disc(ui, centre, size + 2, "accent")
    ui.icon("star", centre, 0.9 * size, "on_accent")


def option_plate(ui: Ui, control: Control, is_chosen: bool, is_open: bool) -> Ink:
    """Of one of several to choose from. Returns the ink for its name."""
    ui.plate(control, "accent" if is_chosen else ui.mix("control", "panel", 0 if is_open else 0.6), 10)
    if is_chosen:
        ui.box(control.rect.inflate(-4, -4), "control", 8)
    if not is_open:
        return "quiet"
    return "accent" if is_chosen else "text"


def dotted_ring(ui: Painter, centre: Point, size: float, ink: Ink) -> None:
    for step in range(16):
        disc(ui, Vector2(centre) + Vector2(size / 2 - 1, 0).rotate(step * 22.5), 2.6, ink)


def lines(ui: Painter, rect: FRect, strokes: list[Line]) -> None:
    with ui.clipped(rect):
        ui.surface.fblits([_stroke(line, ui.scale) for line in strokes])


@lru_cache(256)
def _stroke(line: Line, scale: float) -> tuple[Surface, Point]:
    """A picture of its own, and its corner, so that a change of focus draws only the few lines that it alters."""
    start, end = Vector2(line.start) * scale, Vector2(line.end) * scale
    area = Rect(start, (0, 0)).union(Rect(end, (0, 0))).inflate([2 * math.ceil(line.width * scale / 2) + 4] * 2)
    sheet, length = blank(area.width * _FINER, area.height * _FINER), start.distance_to(end) / scale
    sheet.fill(Color(line.colour & 0xFFFFFF00))  # or the edges would be blended with black
    dots = max(1, round(length / line.dash if line.dash else length * _POINTS_A_UNIT))
    for dot in range(dots + 1):
        at = _along(start, end, dot / dots, line.is_upright)
        pygame.draw.circle(sheet, Color(line.colour), (at - area.topleft) * _FINER, line.width * scale * _FINER / 2)
    return pygame.transform.smoothscale(sheet, area.size), area.topleft


def _along(start: Vector2, end: Vector2, share: float, is_upright: bool) -> Vector2:
    eased = share * share * (3 - 2 * share)
    across, down = (eased, share) if is_upright else (share, (share + eased) / 2)
    return Vector2(start.x + (end.x - start.x) * across, start.y + (end.y - start.y) * down)
