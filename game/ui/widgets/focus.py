"""Where a scene's input goes. Each draw lists the controls afresh; this remembers the focus and the scrolling."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct
from pygame import FRect, Vector2

from game.ui.devices.actions import CONFIRMS, HEADINGS, Action

ERASE = "\b"  # as `on_type` is given it
_CLICK_SLACK = 6
_WHEEL_STEP = 48


class Transition(Struct, frozen=True):
    """A change of scene. Controls only pass one on; `game.ui.scene` has the kinds."""


Response = Transition | Action | None
Reaction = Response | Callable[[], Response]


@dataclass
class Control:
    id: str  # never shown, so that the focus outlasts a change of label
    rect: FRect
    on_press: Reaction = None
    on_adjust: Callable[[int], Response] | None = None  # left and right
    on_type: Callable[[str], object] | None = None
    on_point: Callable[[Vector2, int], Response] | None = None  # a click, with its place and button
    on_drag: Callable[[Vector2, Vector2, int], object] | None = None
    on_grab: Callable[[], object] | None = None  # as a drag begins
    on_wheel: Callable[[Vector2, float], object] | None = None
    tip: str = ""
    takes_focus: bool = True
    is_enabled: bool = True
    scroller: Scroller | None = None

    def holds(self, point: Vector2) -> bool:
        return self.rect.collidepoint(point) and (not self.scroller or self.scroller.rect.collidepoint(point))


def slider(id: str, rect: FRect, go_to: Callable[[Vector2], None], takes_focus: bool = False) -> Control:
    """A control in which a click and a drag do the same."""
    control = Control(id, rect, takes_focus=takes_focus)
    control.on_point, control.on_drag = lambda point, _: go_to(point), lambda _, point, __: go_to(point)
    return control


@dataclass
class Scroller:
    rect: FRect
    content: float = 0
    offset: float = 0

    def move(self, by: float) -> None:
        self.offset = max(0, min(self.offset + by, self.content - self.rect.height))

    def reveal(self, rect: FRect) -> None:
        self.move(min(0, rect.top - 4 - self.rect.top) + max(0, rect.bottom + 4 - self.rect.bottom))


class Focus:
    def __init__(self, id: str | None = None) -> None:
        self.id = id
        self.controls: list[Control] = []
        self.scrollers: dict[str, Scroller] = {}
        self.pointer = Vector2(-1, -1)
        self.is_pointing = False  # rather than using keys
        self.composing = ""  # what an input method has of a word that is not chosen yet
        self.pressed: Control | None = None
        self._pressed_at, self._button, self._is_drag = Vector2(), 0, False

    @property
    def control(self) -> Control | None:
        return next((control for control in self.controls if control.id == self.id), None)

    @property
    def tipped(self) -> Control | None:
        """The control whose tip is to be shown: the one that is pointed at, or else an icon with the focus."""
        focused = self.control
        is_an_icon = focused is not None and focused.rect.width < 80 and focused.id != "close"
        control = self.hovered if self.is_pointing else focused if is_an_icon else None
        return control if control and control.tip else None

    @property
    def hovered(self) -> Control | None:
        return next((control for control in reversed(self.controls) if control.holds(self.pointer)), None)

    def forget_controls(self) -> None:
        """They point back at whoever drew them, and that circle would keep a closed world in memory."""
        self.controls = []

    def press(self, button: int) -> None:
        self.pressed, self._pressed_at, self._button, self._is_drag = self.hovered, self.pointer, button, False

    def point_at(self, pointer: Vector2) -> None:
        before, self.pointer, self.is_pointing = self.pointer, pointer, True
        has_moved = self._is_drag or pointer.distance_to(self._pressed_at) > _CLICK_SLACK
        if self.pressed and self.pressed.on_drag and has_moved:
            start = before if self._is_drag else self._pressed_at
            if self.pressed.on_grab and not self._is_drag:
                self.pressed.on_grab()
            self._is_drag = True
            self.pressed.on_drag(start, pointer, self._button)

    def release(self) -> Response:
        control, self.pressed = self.pressed, None
        if not control or self._is_drag or not control.holds(self.pointer):
            return None
        if control.takes_focus and (self.id or control.on_type):
            self.id = control.id
        if control.on_point:
            return control.on_point(self.pointer, self._button)
        return _react(control.on_press) if self._button == 1 and not control.on_type else None

    def turn_wheel(self, notches: float) -> None:
        if (control := self.hovered) and control.on_wheel:
            control.on_wheel(self.pointer, notches)
        for scroller in self.scrollers.values():
            if scroller.rect.collidepoint(self.pointer):
                scroller.move(-notches * _WHEEL_STEP)

    def navigate(self, action: Action) -> Response:
        control, (across, down) = self.control, HEADINGS.get(action, (0, 0))
        self.is_pointing = False
        stops = [one for one in self.controls if one.takes_focus and (one.is_enabled or one is control)]
        if action in CONFIRMS:
            return _react(control.on_press) if control else None
        if control and control.on_type and action is Action.ERASE:
            control.on_type(ERASE)
        if control and control.on_adjust and across and not down:
            return control.on_adjust(across)
        if action in (Action.NEXT, Action.PREVIOUS) and control in stops:
            self._go(stops[(stops.index(control) + (1 if action is Action.NEXT else -1)) % len(stops)])
        elif control and (across or down):
            self._go_towards(control, Vector2(across, down), stops)
        elif stops and (across or down or action in (Action.NEXT, Action.PREVIOUS)):
            self._go(stops[0])
        return None

    def _go_towards(self, start: Control, heading: Vector2, stops: list[Control]) -> None:
        scroller = start.scroller
        if scroller and heading.y and start.rect.height > scroller.rect.height - 8:
            before = scroller.offset
            scroller.move(heading.y * _WHEEL_STEP)
            if scroller.offset != before:
                return

        def cost(other: Control) -> tuple[bool, bool, float]:
            here, there = start.rect, other.rect
            gap_x = max(0, there.left - here.right, here.left - there.right)
            gap_y = max(0, there.top - here.bottom, here.top - there.bottom)
            along, aside = (gap_x, gap_y) if heading.x else (gap_y, gap_x)
            leaves_list = bool(heading.y and scroller and other.scroller is not scroller)
            return leaves_list, aside > 0, along + 3 * aside + Vector2(there.center).distance_to(here.center) / 50

        span = abs(heading.x) * start.rect.width + abs(heading.y) * start.rect.height
        ahead = [one for one in stops if (Vector2(one.rect.center) - start.rect.center).dot(heading) > span / 2]
        if ahead:
            self._go(min(ahead, key=cost))

    def _go(self, control: Control) -> None:
        self.id = control.id
        if control.scroller and control.rect.height <= control.scroller.rect.height - 8:
            control.scroller.reveal(control.rect)


def _react(reaction: Reaction) -> Response:
    return reaction() if callable(reaction) else reaction
