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
}
_DEAD_ZONE = 0.55 * 32768
_BY_HEADING = {heading: action for action, heading in HEADINGS.items()}


class Gamepads:
    """The stick only aims, as a flick would often step the wrong way; A then takes the step."""

    def __init__(self) -> None:
        controller.init()
        self.aim: Action | None = None
        self._open: list[controller.Controller] = []
        self._stick = {pygame.CONTROLLER_AXIS_LEFTX: 0, pygame.CONTROLLER_AXIS_LEFTY: 0}

    def action(self, event: Event) -> Action | None:
        if event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._open = [pad for pad in self._open if pad.attached()]
            self._stick, self.aim = dict.fromkeys(self._stick, 0), None
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error, IndexError):  # It may be gone again already.
                self._open.append(controller.Controller(event.device_index))
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis in self._stick:
            self._stick[event.axis] = event.value
            x, y = self._stick.values()
            tilt = math.hypot(x, y)
            self.aim = _BY_HEADING[round(1.3 * x / tilt), round(1.3 * y / tilt)] if tilt > _DEAD_ZONE else None
        return _BUTTONS.get(event.button) if event.type == pygame.CONTROLLERBUTTONDOWN else None
