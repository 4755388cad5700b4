"""The cards, on a clear sheet of their own. They cost as much as the board, and seldom change while it moves."""

from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Rect, Surface

from game.ui.draw.layout import around
from game.ui.draw.sprites import blank
from game.ui.widgets.controls import Ui

_FRINGE = 12  # layout units round a control, for its shadow, its focus ring and its key


class CardLayer:
    def __init__(self) -> None:
        self._sheet = blank(0, 0)
        self._parts: list[Rect] = []

    @contextmanager
    def drawing(self, ui: Ui) -> Iterator[None]:
        """Only what is drawn on or close round a control is kept, so everything belongs on a `Ui.card`."""
        window, first = ui.surface, len(ui.focus.controls)
        if self._sheet.size != window.size:
            self._sheet = blank(*window.size)
        for part in self._parts:
            self._sheet.fill(0, part)
        ui.surface, self._parts = self._sheet, []
        try:
            yield
        finally:
            ui.surface = window
        for control in ui.focus.controls[first:]:
            if not control.scroller:
                self._add(ui.pixels(control.rect.inflate(2 * _FRINGE, 2 * _FRINGE)).clip(window.get_rect()))

    def _add(self, part: Rect) -> None:
        """Parts never overlap, or a shadow would be laid twice."""
        for other in self._parts:
            if other.colliderect(part):
                shared = other.clip(part)
                for piece in filter(None, around(shared, part)):
                    self._add(piece)
                return
        self._parts.append(part)

    def lay_on(self, window: Surface) -> None:
        window.blits([(self._sheet, part, part) for part in self._parts], doreturn=False)
