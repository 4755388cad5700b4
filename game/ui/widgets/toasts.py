"""Short messages over whatever is on screen."""

import time
from collections import deque
from typing import NamedTuple

from pygame import FRect

from game.ui.draw.layout import cut_bottom, cut_top
from game.ui.draw.painter import LINE_SPACING, Painter

_WIDEST = 600


class Toast(NamedTuple):
    text: str
    is_warning: bool
    until: float


class Toasts:
    def __init__(self) -> None:
        self._posted: deque[Toast] = deque(maxlen=3)

    def say(self, text: str) -> None:
        self._post(Toast(text, False, time.monotonic() + 2.5 + len(text) / 30))

    def refuse(self, text: str) -> None:
        """Why a key did nothing."""
        self._post(Toast(text, True, time.monotonic() + 2))

    def warn(self, *texts: str) -> None:
        for text in texts:
            self._post(Toast(text, True, time.monotonic() + 12))

    def withdraw(self, texts: list[str]) -> None:
        self._posted = deque((toast for toast in self._posted if toast.text not in texts), maxlen=3)

    def _post(self, toast: Toast) -> None:
        self.withdraw([toast.text])
        self._posted.append(toast)

    @property
    def showing(self) -> list[Toast]:
        return [toast for toast in self._posted if toast.until > time.monotonic()]

    def draw(self, painter: Painter, top: float | None) -> None:
        """Over the top of the board, or else at the foot of the screen, where they hide the fewest controls."""
        room = FRect(0, top, painter.screen.width, painter.screen.height) if top else painter.screen.inflate(0, -24)
        for toast in self.showing:
            lines = painter.wrap(toast.text, _WIDEST)[:4]
            width = _WIDEST if len(lines) > 1 else painter.width(toast.text) + 2
            box = (cut_top if top else cut_bottom)(room, len(lines) * 15 * LINE_SPACING + 18, 10)
            box.inflate_ip(width + 56 - box.width, 0)
            ink = "warning" if toast.is_warning else "good"
            painter.box(box.inflate(3, 3), ink, 11)
            painter.box(box, "panel", 10)
            painter.icon("warning" if toast.is_warning else "check", (box.x + 21, box.y + 19), 17, ink)
            painter.paragraph(toast.text, FRect(box.x + 40, box.y + 9, width, box.height - 18))
