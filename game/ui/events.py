"""From SDL's events to a scene's controls and actions."""

from pathlib import Path

import pygame
from pygame.event import Event

from game.ui.devices.actions import HEADINGS, Action
from game.ui.scene import Quit, Reset, Scene
from game.ui.services import Services
from game.ui.widgets.focus import Response

_ZOOMS = (Action.ZOOM_IN, Action.ZOOM_OUT)
_REPEATING = (*HEADINGS, *_ZOOMS, Action.STEP, Action.BACK, Action.REDO, Action.PAD_CANCEL, Action.ERASE)
_FIRST_REPEAT_SECONDS, _REPEAT_SECONDS = 0.35, 0.12
_LONGEST_PASTE = 1000
_TREMORS = (pygame.CONTROLLERAXISMOTION, pygame.JOYAXISMOTION)
_WHILE_TYPING = ("return", "enter", "tab", "escape", "up", "down", "left", "right", "f11", "f12")


class EventRouter:
    def __init__(self, services: Services) -> None:
        self.services, self.scale = services, 1.0
        self._held: Action | None = None
        self._held_by: object = None  # the key, button or stick
        self._until_repeat = 0.0
        self._aim: Action | None = None  # before the event at hand
        self._was_closed = False  # by the last event

    def matters(self, event: Event) -> bool:
        """Asked once of each event. A stick that trembles without changing its aim is no reason to draw."""
        pads, self._aim = self.services.gamepads, self.services.gamepads.aim
        pads.notice(event)
        return event.type not in _TREMORS or pads.aim != self._aim or bool(pads.pulled)

    def read(self, event: Event, scene: Scene) -> Response:
        self.services.display.notice(event)
        follows_close, self._was_closed = self._was_closed, event.type == pygame.WINDOWCLOSE
        match event.type:
            case pygame.WINDOWCLOSE:
                return Reset(then=(Quit(),))  # By way of the menu, which asks first if the game cannot be saved.
            case pygame.QUIT:  # SDL sends one after each close. One that comes alone is the system's order.
                return None if follows_close else Quit()
            case pygame.KEYDOWN:
                return self._key(event, scene)
            case pygame.TEXTINPUT if (control := scene.focus.control) and control.on_type:
                scene.focus.composing = ""
                control.on_type(event.text)
            case pygame.TEXTEDITING:
                scene.focus.composing = event.text
            case pygame.KEYMAPCHANGED:
                self.services.keyboard.read_layout()
            case pygame.KEYUP | pygame.CONTROLLERBUTTONUP:
                scene.notice_release(event)
                if _source(event) == self._held_by:
                    self.let_go()
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self.let_go()
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return self._mouse(event, scene)
            case pygame.MOUSEWHEEL:
                scene.focus.turn_wheel(getattr(event, "precise_y", event.y))
            case pygame.WINDOWLEAVE if not scene.focus.pressed:
                scene.focus.point_at(pygame.Vector2(-1, -1))
            case pygame.DROPFILE:
                scene.focus.point_at(self._drop_place(scene))
                from game.ui.menus.dropping import dropped

                return dropped(self.services, Path(event.file), scene)
            case _:
                return self._gamepad(event, scene)
        return None

    def repeat(self, seconds: float, scene: Scene) -> Response:
        self._until_repeat -= seconds
        if not self._held or self._until_repeat > 0 or not scene.lets_repeat(self._held):
            return None
        self._until_repeat = _REPEAT_SECONDS
        return self._held

    def let_go(self) -> None:
        self._held = None

    def _hold(self, action: Action | None, event: Event) -> Action | None:
        """An action that does not repeat leaves the one that does."""
        if action in _REPEATING:
            self._held, self._held_by, self._until_repeat = action, _source(event), _FIRST_REPEAT_SECONDS
        return action

    def _key(self, event: Event, scene: Scene) -> Response:
        if scene.takes_key(event):
            return None
        control = scene.focus.control
        if control and control.on_type and scene.focus.composing:  # The keys are the input method's.
            return None
        if control and control.on_type and _is_paste(event):
            control.on_type(_pasted())
            return None
        if control and control.on_type and pygame.key.name(event.key) not in _WHILE_TYPING:
            return self._hold(Action.ERASE if event.key == pygame.K_BACKSPACE else None, event)
        return self._hold(self.services.keyboard.action(event), event)

    def _mouse(self, event: Event, scene: Scene) -> Response:
        scene.focus.point_at(self.services.display.pointer(event) / self.scale)
        if event.type == pygame.MOUSEMOTION or event.button > pygame.BUTTON_RIGHT:
            return None
        if event.type == pygame.MOUSEBUTTONUP:
            return scene.focus.release()
        scene.focus.press(event.button)
        return None

    def _gamepad(self, event: Event, scene: Scene) -> Response:
        pads, was_aiming = self.services.gamepads, self._aim
        if action := pads.action(event):
            return self._hold(action, event)
        if event.type == pygame.CONTROLLERDEVICEREMOVED or (was_aiming and not pads.aim):
            self.let_go()
        # Among controls, where a slip costs nothing, the stick moves at once.
        return self._hold(pads.aim, event) if pads.aim and not was_aiming and scene.focus.id else None

    def _drop_place(self, scene: Scene) -> pygame.Vector2:
        """No motion is reported while a file is dragged, so the desktop is asked, where it will say."""
        if pygame.display.get_driver() in ("dummy", "offscreen", "wayland"):
            return scene.focus.pointer
        display = self.services.display
        place = pygame.Vector2(pygame.mouse.get_pos(desktop=True)) - display.window.position
        return place * display.surface.width / display.window.size[0] / self.scale


def _is_paste(event: Event) -> bool:
    """Ctrl+V on any layout, Cmd+V or Shift+Insert. AltGr, which types letters, is Ctrl+Alt on Windows."""
    is_v = event.key == pygame.K_v or (event.key > 0x7F and event.scancode == pygame.KSCAN_V)
    if is_v and not event.mod & pygame.KMOD_ALT:
        return bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    return bool(event.key == pygame.K_INSERT and event.mod & pygame.KMOD_SHIFT)


def _pasted() -> str:
    """As one line."""
    try:
        text = pygame.scrap.get_text()[:_LONGEST_PASTE]
    except (pygame.error, UnicodeError):
        return ""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _source(event: Event) -> object:
    """The same for a press and for its release."""
    return [getattr(event, name, None) for name in ("key", "instance_id", "button")]
