"""Controls, drawn and listed in one call. Every one works by mouse, keyboard and gamepad."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

from pygame import Color, FRect, Rect, Surface, Vector2

from game.language import grouped, tr
from game.ui.devices.actions import Action
from game.ui.devices.keyboard import Keyboard
from game.ui.draw.layout import cut_right, cut_top, row_of, tiles
from game.ui.draw.painter import Ink, Painter
from game.ui.draw.sprites import Art, blank
from game.ui.widgets.focus import Control, Focus, Reaction, Response, Scroller, slider

Item = TypeVar("Item")
ROW = 38
_SMALLEST_RULED = 56
Choice = tuple[str, str, Reaction, str]  # a button's id, label, reaction and icon


def cycled(choices: Sequence[Item], present: Item, by: int) -> Item:
    """What a chooser goes on to, round the ends."""
    return choices[(choices.index(present) + by) % len(choices)]


class Ui(Painter):
    def __init__(self, surface: Surface, art: Art, scale: float, focus: Focus, keyboard: Keyboard) -> None:
        super().__init__(surface, art, scale)
        self.focus, self.keyboard = focus, keyboard
        self.hovered = hovered.id if (hovered := focus.hovered) else None
        self._scroller: Scroller | None = None
        focus.forget_controls()

    def add(self, control: Control) -> bool:
        """Returns whether the pointer is on it."""
        control.scroller = self._scroller
        self.focus.controls.append(control)
        return control.id == self.hovered

    def plate(self, control: Control, ink: Ink = "control", radius: float = 8) -> None:
        """Adds a control, and draws its ground and its focus ring."""
        is_hovered = self.add(control)
        if control.id == self.focus.id:
            self.box(control.rect.inflate(7, 7), "text", radius + 3.5)
            self.box(control.rect.inflate(3, 3), "panel", radius + 1.5)
        face = self.mix(ink, "text", 0.1) if is_hovered else ink
        if ink != "panel":
            self.box(control.rect, self.mix(ink, "rim", 0.75 if ink == "accent" else 0.3), radius)
            self.box(control.rect.inflate(-2, -2), face, radius - 1)
        elif is_hovered:
            self.box(control.rect, face, radius)

    def button(
        self,
        rect: FRect,
        id: str,
        label: str,
        on_press: Reaction,
        icon: str = "",
        *,
        primary: bool = False,
        chosen: bool = False,
        enabled: bool = True,
        tip: str = "",
    ) -> None:
        """A tall one has its icon above its label."""
        if isinstance(on_press, Action) and not tip:
            tip = f"{tr(on_press.value)} ({self.keyboard.label(on_press)})"
        ground: Ink = "accent" if primary else self.mix("control", "accent", 0.35) if chosen else "control"
        ink: Ink = "on_accent" if primary else "text"
        if not enabled:
            ground, ink = self.mix("control", "panel", 0.5), self.mix("quiet", "panel", 0.45)
        self.plate(Control(id, rect, on_press if enabled else None, tip=tip, is_enabled=enabled), ground)
        if chosen:
            self.box(FRect(rect.centerx - 9, rect.bottom - 4, 18, 2), "emphasis", 1)
        if icon and label and rect.height > 48:
            self.icon(icon, (rect.centerx, rect.centery - 10), 18, ink)
            self.text(label, (rect.centerx, rect.centery + 12), 14, ink, primary, 0.5, rect.width - 4)
            return
        lead = 24 if icon and label else 0
        width = self.text(label, (rect.centerx + lead / 2, rect.centery), 15, ink, primary, 0.5, rect.width - lead - 8)
        if icon:
            self.icon(icon, (rect.centerx - width / 2 - 3, rect.centery) if label else rect.center, 16, ink)

    def buttons(self, places: list[FRect], choices: list[Choice]) -> None:
        """The first is the primary one."""
        for place, choice in zip(places, choices, strict=True):
            self.button(place, *choice, primary=choice is choices[0])

    def chooser(
        self, rect: FRect, id: str, label: str, value: str, on_adjust: Callable[[int], Response], width: float = 190
    ) -> None:
        """A label, and a value between two arrows."""
        self.text(label, rect.midleft, ink="quiet", room=rect.width - width - 8)
        box = cut_right(rect.copy(), width)

        def click(point: Vector2, _: int) -> Response:
            return on_adjust(-1 if point.x < box.x + box.width / 3 else 1)

        self.plate(Control(id, box, lambda: on_adjust(1), on_adjust, on_point=click))
        self.icon("left", (box.x + 16, box.centery), 14, "quiet")
        self.icon("right", (box.right - 16, box.centery), 14, "quiet")
        self.text(value, box.center, align=0.5, room=box.width - 56)

    def field(self, control: Control, text: str, prompt: str = "") -> None:
        self.plate(control, "background")
        room, start = control.rect.width - 24, (control.rect.x + 10, control.rect.centery)
        composing = self.focus.composing if control.id == self.focus.id else ""
        text += composing
        while self.width(text) > room:
            text = text[1:]
        width = self.text(text, start) if text else 0
        if underlined := min(width, self.width(composing)):
            self.box(FRect(start[0] + width - underlined, start[1] + 10, underlined, 1.5), "emphasis", 0)
        if not text:
            self.text(prompt, (start[0] + 3, start[1]), ink="quiet", room=room)
        if control.id == self.focus.id:
            self.box(FRect(start[0] + width + 1, start[1] - 9, 1.5, 18), "emphasis", 0)

    def figures(self, rect: FRect, values: Mapping[str, int | str]) -> None:
        """A row of large numbers, each over its name."""
        for (name, value), place in zip(values.items(), row_of(rect, len(values)), strict=True):
            text = grouped(value) if isinstance(value, int) else value
            self.box(place, "control")
            self.text(text, (place.centerx, place.centery - 9), 25, "accent", True, 0.5, place.width)
            self.text(name, (place.centerx, place.centery + 16), 13, "quiet", align=0.5)

    def card(self, rect: FRect, id: str, edge: Ink | None = None) -> FRect:
        """A panel that floats over the board and keeps clicks from it. Returns the room inside it."""
        self.add(Control(f"card:{id}", rect.copy(), takes_focus=False))
        self.paper(rect, edge or "rim")
        return rect.inflate(-28, -20)

    def paper(self, rect: FRect, edge: Ink = "rim") -> None:
        """A sheet with an inked edge, a ruled border and a shadow."""
        area = self.pixels(rect)
        self.surface.blit(_paper(self.art, area.size, self.scale, int(self.colour(edge))), area)

    def choice_card(self, control: Control) -> bool:
        """A large panel that is itself a button. Returns whether it has the focus or the pointer."""
        is_hovered, is_focused = self.add(control) and self.focus.is_pointing, control.id == self.focus.id
        if is_focused or is_hovered:
            self.box(control.rect.inflate(6, 6), "emphasis" if is_focused else "text", 13)
        self.box(control.rect.inflate(2, 2), "rim", 11)
        self.box(control.rect, self.mix("panel", "accent", 0.22 if is_focused else 0), 10)
        return is_focused or is_hovered

    def keycap(self, key: str, right: float, middle: float) -> float:
        cap = FRect(0, middle - 12, max(24, self.width(key, 13, True) + 14), 24)
        cap.right = right
        self.box(cap, "highlight", 6)
        self.box(cap.inflate(-2, -2), "background", 5)
        self.text(key, cap.center, 13, bold=True, align=0.5)
        return cap.width

    @contextmanager
    def scrolling(self, id: str, rect: FRect, height: float) -> Iterator[FRect]:
        """Yields the whole content's place, which may start above the view."""
        scroller = self.focus.scrollers.setdefault(id, Scroller(rect))
        scroller.rect, scroller.content = rect.inflate(8, 8), height + 8
        scroller.move(0)
        bar = 12 if height > rect.height else 0
        if bar:
            self._scroll_bar(id, FRect(rect.right - 8, rect.y, 12, rect.height), scroller)
        self._scroller = scroller
        with self.clipped(scroller.rect):
            yield FRect(rect.x, rect.y - scroller.offset, rect.width - bar, height)
        self._scroller = None

    def tiled(
        self, id: str, rect: FRect, items: Collection[Item], columns: int, height: float, gap: float = 8
    ) -> Iterator[tuple[Item, FRect]]:
        """Each with its place in a list that scrolls. Take them all, as drawing is clipped until the last."""
        with self.scrolling(id, rect, math.ceil(len(items) / columns) * (height + gap) - gap) as page:
            yield from zip(items, tiles(page, len(items), columns, height, gap), strict=True)

    def _scroll_bar(self, id: str, track: FRect, scroller: Scroller) -> None:
        ratio = scroller.content / track.height

        def jump(point: Vector2) -> None:
            scroller.move((point.y - track.y) * ratio - scroller.rect.height / 2 - scroller.offset)

        self.add(slider(f"{id}:bar", track, jump))
        length = max(24, track.height * scroller.rect.height / scroller.content)
        top = track.y + (track.height - length) * scroller.offset / max(1, scroller.content - scroller.rect.height)
        self.box(FRect(track.x + 4, top, 5, length), "highlight", 2.5)

    def prose(self, id: str, rect: FRect, paragraphs: list[tuple[str, Ink]]) -> None:
        """Paragraphs that scroll if need be, and then take the focus so that keys can scroll them."""
        heights = [self.height(text, rect.width - 12) + 7 for text, _ in paragraphs]
        with self.scrolling(id, rect, sum(heights)) as page:
            if page.height > rect.height:
                self.add(Control(id, page.copy()))
            page.width = rect.width - 12
            for (text, ink), height in zip(paragraphs, heights, strict=True):
                self.paragraph(text, cut_top(page, height), ink=ink)
        if self.focus.id == id:
            self.box(FRect(rect.x - 10, rect.y, 2, rect.height), "text", 1)

    def sheet(self, title: str, width: float, height: float, at: float = 0.5) -> FRect:
        """A dialog with a title and a way out. Returns the room inside it."""
        room = self.screen.inflate(-32, -32)
        rect = FRect(0, 0, min(width, room.width), min(height, room.height))
        rect.topleft = room.x + at * (room.width - rect.width), room.centery - rect.height / 2
        self.paper(rect)
        inside = rect.inflate(-48, -40)
        heading = cut_top(inside, 34, 14)
        self.button(cut_right(heading, 34, 8), "close", "", Action.PAUSE, "close", tip=tr("Close (Esc)"))
        self.text(title, heading.midleft, 25, bold=True, room=heading.width)
        return inside

    def tooltip(self) -> None:
        if (control := self.focus.tipped) and not self.focus.pressed:
            tip = FRect(0, 0, min(500, self.width(control.tip, 14)) + 20, 26)
            tip.midbottom = control.rect.centerx, control.rect.top - 6
            if tip.top < 4:
                tip.top = control.rect.bottom + 6
            tip.clamp_ip(self.screen.inflate(-8, -8))
            self.box(tip, "text", 6)
            self.text(control.tip, tip.center, 14, "background", align=0.5, room=tip.width - 16)


@lru_cache(32)
def _paper(art: Art, size: tuple[int, int], scale: float, edge: int) -> Surface:
    drop, rim = round(3 * scale), max(1, round(1.5 * scale))  # in pixels, to be alike on every side
    painter, area = Painter(blank(max(0, size[0]), max(0, size[1] + drop)), art, scale), Rect((0, 0), size)
    painter.box(painter.units(area.move(0, drop)), Color(0, 0, 0, 70), 10)
    rule, margin = max(1, round(0.8 * scale)), rim + round(2.5 * scale)
    layers: list[tuple[int, Ink]] = [(0, Color(edge)), (rim, "panel")]
    if min(size) > _SMALLEST_RULED * scale:
        layers += [(margin, painter.mix("panel", "highlight", 0.7)), (margin + rule, "panel")]
    for inset, colour in layers:
        painter.box(painter.units(area.inflate(-2 * inset, -2 * inset)), colour, 10 - 0.8 * inset / scale)
    return painter.surface
