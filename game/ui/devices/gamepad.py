"""Gamepads to actions. One may be plugged in or pulled out at any time."""

import math
from contextlib import suppress

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from game.ui.devices.actions import HEADINGS, Action

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Action.PAD_CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Action.PAD_CANCEL,
    pygame.CONTROLLER_BUTTON_X: Action.ABILITY,
    pygame.CONTROLLER_BUTTON_Y: Action.RUN,
    pygame.CONTROLLER_BUTTON_START: Action.PAUSE,
    pygame.CONTROLLER_BUTTON_BACK: Action.NEXT,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Action.ZOOM_OUT,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Action.ZOOM_IN,
    pygame.CONTROLLER_BUTTON_LEFTSTICK: Action.LOOK,
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: Action.LOG,
}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERRIGHT: Action.HANDS, pygame.CONTROLLER_AXIS_TRIGGERLEFT: Action.THROW}
_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_DEAD_ZONE = 0.55 * 32768
_BY_HEADING = {heading: action for action, heading in HEADINGS.items()}


class Gamepads:
    """The stick only aims, as a flick would often step the wrong way; A then takes the step."""

    def __init__(self) -> None:
        controller.init()
        self._open: list[controller.Controller] = []
        self._sticks: dict[int, dict[int, int]] = {}  # the axes of each gamepad
        self._squeezed: set[tuple[int, int]] = set()  # gamepads and their triggers
        self.pulled: Action | None = None  # by the last event noticed

    @property
    def aim(self) -> Action | None:
        """That of the stick which is tilted the most."""
        x, y = max(
            (tuple(stick.values()) for stick in self._sticks.values()),
            key=lambda axes: math.hypot(*axes),
            default=(0, 0),
        )
        tilt = math.hypot(x, y)
        return _BY_HEADING[round(1.3 * x / tilt), round(1.3 * y / tilt)] if tilt > _DEAD_ZONE else None

    def notice(self, event: Event) -> None:
        pad, self.pulled = getattr(event, "instance_id", 0), None
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error, IndexError):  # It may be gone again already.
                self._open.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [one for one in self._open if one.attached()]
            self._sticks.pop(pad, None)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            self._sticks.setdefault(pad, dict.fromkeys(_AXES, 0))[event.axis] = event.value
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _TRIGGERS:
            if event.value < _DEAD_ZONE / 2:  # well short of where it fires, so that a tremor is not a second pull
                self._squeezed.discard((pad, event.axis))
            elif event.value > _DEAD_ZONE and (pad, event.axis) not in self._squeezed:
                self._squeezed.add((pad, event.axis))
                self.pulled = _TRIGGERS[event.axis]

    def action(self, event: Event) -> Action | None:
        return _BUTTONS.get(event.button) if event.type == pygame.CONTROLLERBUTTONDOWN else self.pulled
