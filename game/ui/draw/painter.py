"""Drawing the interface in layout units, which are pixels in a 1280×720 window and scale with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import Color, FRect, Rect, Surface
from pygame.typing import Point

from game.content.library import FONTS
from game.ui.draw.fonts import Face, face, heading_face, suits_a_heading
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite, blank, tinted

USUAL_SIZE = (1200, 720)
SMALLEST_SIZE = (1040, 624)  # Every screen is laid out to fit this.
LINE_SPACING = 1.3
SMALLEST_HEADING = 17  # Bold text of this size or more is set in the serif, unless a mod brings a font.
Ink = str | Color  # a name from the theme, or a colour
_MOST_SHRUNK, _SMALLEST_SHRUNK, _NARROWEST = 0.7, 12, 0.72  # of its size, in units, and of its width
_NO_BREAK, _JOINERS = "\xa0\u2007\u202f", "\u200c\u200d\u200e\u200f"
_PARAGRAPH_SIZES = (1, 0.93, 0.86, 0.8)


def scale_for(size: Point, percent: int = 100) -> float:
    usual, largest = (min(size[0] / width, size[1] / height) for width, height in (USUAL_SIZE, SMALLEST_SIZE))
    return min(usual * percent / 100, largest)


class Painter:
    def __init__(self, surface: Surface, art: Art, scale: float) -> None:
        self.surface, self.art, self.scale = surface, art, scale
        self.screen = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.colours = art.colours
        regular, bold = (tuple(reversed(art.library.versions(name))) for name in FONTS)
        self._fonts = {False: regular, True: bold + regular}

    def for_the_board(self) -> "Painter":
        """With the dark theme's bright inks, which show on land and sea whatever the cards are made of."""
        painter = Painter(self.surface, self.art, self.scale)
        painter.colours = self.art.board_colours
        return painter

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        return Rect(left, top, round(rect.right * self.scale) - left, round(rect.bottom * self.scale) - top)

    def units(self, rect: Rect) -> FRect:
        return FRect(*(side / self.scale for side in rect))

    def colour(self, ink: Ink) -> Color:
        return self.colours[ink] if isinstance(ink, str) else ink

    def _legible(self, ink: Ink) -> int:
        return int(self.colour("emphasis" if ink == "accent" else ink))

    def mix(self, ink: Ink, other: Ink, amount: float) -> Color:
        return self.colour(ink).lerp(self.colour(other), amount)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def box(self, rect: FRect, ink: Ink, radius: float = 8) -> None:
        area, colour = self.pixels(rect), self.colour(ink)
        round_by = max(0, min(round(radius * self.scale), area.width // 2, area.height // 2))
        if area.width == area.height == 2 * round_by:
            self.surface.blit(_disc(round_by, int(colour), False), area)
            return
        across = area.inflate(0, -2 * round_by)
        for part in (
            across,
            *(Rect(area.x + round_by, y, area.width - 2 * round_by, round_by) for y in (area.y, across.bottom)),
        ):
            if part:
                self.surface.fill(colour, part.clip(self.surface.get_clip()))
        self._corners(area, _disc(round_by, int(colour), False))

    def round_off(self, rect: FRect, outside: Ink, radius: float = 8) -> None:
        """Rounds the corners of whatever is already drawn there."""
        self._corners(self.pixels(rect), _disc(round(radius * self.scale), int(self.colour(outside)), True))

    def _corners(self, area: Rect, disc: Surface) -> None:
        radius = disc.width // 2
        for x, from_x in ((area.left, 0), (area.right - radius, radius)):
            for y, from_y in ((area.top, 0), (area.bottom - radius, radius)):
                self.surface.blit(disc, (x, y), (from_x, from_y, radius, radius))

    def veil(self, rect: FRect, ink: Ink, opacity: float) -> None:
        area = self.pixels(rect).clip(self.surface.get_clip())
        sheet = Surface(area.size)
        sheet.fill(self.colour(ink))
        sheet.set_alpha(round(255 * opacity))
        self.surface.blit(sheet, area)

    def dim(self, rect: FRect, brightness: int) -> None:
        self.surface.fill([brightness] * 3, self.pixels(rect).clip(self.surface.get_clip()), pygame.BLEND_RGB_MULT)

    def picture(self, sprite: Sprite, centre: Point, size: float, ink: Ink | None = None) -> None:
        side = max(1, round(size * self.scale))
        picture = sprite.fitted(side) if ink is None else _tinted(sprite, side, self._legible(ink))
        place = picture.get_rect(center=(round(centre[0] * self.scale), round(centre[1] * self.scale)))
        self.surface.blit(picture, place, special_flags=PREMULTIPLIED)

    def icon(self, name: str, centre: Point, size: float = 18, ink: Ink | None = "text") -> None:
        self.picture(self.art.named(f"icons/{name}"), centre, size, ink)

    def text(
        self,
        text: str,
        at: Point,
        size: float = 15,
        ink: Ink = "text",
        bold: bool = False,
        align: float = 0,
        room: float = 1e4,
    ) -> float:
        """One line, centred on `at` vertically; `align` runs from 0, left, to 1, right. Returns its width.

        One that is too long for its room is set smaller, then narrower, and only then cut short.
        """
        line = _line(text, self._fitting_font(text, size, bold, room), self._legible(ink), round(room * self.scale))
        place = round(at[0] * self.scale - align * line.width), round(at[1] * self.scale - line.height / 2)
        self.surface.blit(line, place)
        return line.width / self.scale

    def width(self, text: str, size: float = 15, bold: bool = False) -> float:
        return _width(text, self._font(text, size, bold)) / self.scale

    def wrap(self, text: str, width: float, size: float = 15, bold: bool = False) -> tuple[str, ...]:
        return _wrapped(text, self._font(text, size, bold), round(width * self.scale))

    def height(self, text: str, width: float, size: float = 15) -> float:
        return len(self.wrap(text, width, size)) * size * LINE_SPACING

    def paragraph(
        self, text: str, rect: FRect, size: float = 15, ink: Ink = "text", bold: bool = False, align: float = 0
    ) -> float:
        """From the top, and smaller if it must be. Returns the height that they take."""
        for share in _PARAGRAPH_SIZES:
            lines, step = self.wrap(text, rect.width, size * share, bold), size * share * LINE_SPACING
            if len(lines) <= (fitting := max(1, int(rect.height / step + 0.01))):
                break
        shown = [*lines[: fitting - 1], " ".join(lines[fitting - 1 :])] if len(lines) > fitting else lines
        for number, line in enumerate(shown):
            self.text(
                line,
                (rect.x + align * rect.width, rect.y + (number + 0.5) * step),
                size * share,
                ink,
                bold,
                align,
                rect.width,
            )
        return len(shown) * step

    def caption(self, text: str, at: Point, room: float = 1e4) -> float:
        return self.text(text.upper(), at, 12, "quiet", bold=True, room=room)

    def fits(self, text: str, room: float, size: float = 15, bold: bool = False) -> bool:
        return _NARROWEST * _width(text, self._fitting_font(text, size, bold, room)) <= round(room * self.scale)

    def _fitting_font(self, text: str, size: float, bold: bool, room: float) -> Face:
        excess = self.width(text, size, bold) / max(1, room)
        if excess <= 1.08:
            return self._font(text, size, bold)
        return self._font(text, size, bold, max(size / excess, min(size, _SMALLEST_SHRUNK), _MOST_SHRUNK * size))

    def _font(self, text: str, size: float, bold: bool, shrunk: float = 0) -> Face:
        pixels = max(6, round((shrunk or size) * self.scale))
        if bold and size >= SMALLEST_HEADING and not self._fonts[bold] and suits_a_heading(text):
            return heading_face(pixels)
        return face(self._fonts[bold], bold, pixels)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() or letter in _JOINERS else " " for letter in text[:1000])


def _breakable(text: str) -> str:
    """As `_printable`, but a plain space is left only where a line may break."""
    return "".join(letter if letter in _NO_BREAK else _printable(letter) for letter in text[:1000])


def _fitting(text: str, font: Face, room: int, tail: str = "") -> str:
    """The longest start of a text that fits, with its tail."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if font.width(_printable(text[:middle]) + tail) <= room else (low, middle - 1)
    return text[:low]


@lru_cache(1024)
def _line(text: str, font: Face, colour: int, room: int) -> Surface:
    text = _printable(text)
    if _NARROWEST * font.width(text) > room:
        text = _fitting(text, font, room, "…").rstrip() + "…"
    line = font.render(text, Color(colour)) if font.width(text) else blank(0, 0)
    return pygame.transform.smoothscale(line, (room, line.height)) if line.width > room > 0 else line


@lru_cache(2048)
def _width(text: str, font: Face) -> int:
    return font.width(_printable(text))


@lru_cache(256)
def _wrapped(text: str, font: Face, room: int) -> tuple[str, ...]:
    lines, rest = [], _breakable(text).strip()
    while rest:
        line = _fitting(rest, font, room) or rest[0]
        if len(line) < len(rest) and " " in rest[1 : len(line) + 1]:
            line = rest[: len(line) + 1].rpartition(" ")[0]
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return tuple(lines)


@lru_cache(256)
def _tinted(sprite: Sprite, size: int, colour: int) -> Surface:
    return tinted(sprite.fitted(size), Color(colour))


@lru_cache(256)
def _disc(radius: int, colour: int, inverse: bool) -> Surface:
    solid, clear, large = Color(colour), Color(colour & 0xFFFFFF00), blank(8 * radius, 8 * radius)
    large.fill(solid if inverse else clear)
    pygame.draw.circle(large, clear if inverse else solid, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
