"""The settings, and the keys."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame.event import Event

from game.content import languages
from game.language import grouped, tr
from game.ui.devices.actions import CANCELS, Action
from game.ui.devices.keyboard import DEFAULTS, FIXED, key_name
from game.ui.draw.layout import cut_bottom, cut_right, cut_top
from game.ui.scene import Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import ROW, Ui, cycled
from game.ui.widgets.focus import Control, Response

_STEPS: dict[str, Sequence[int]] = {
    "volume": range(0, 101, 10),
    "music_volume": range(0, 101, 10),
    "interface_size": (70, 80, 90, 100, 115),
    "history_mib": (16, 64, 256, 1024, 2048),
}
_MODIFIERS = range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1)


class SettingsScene(Scene):
    first_focus = "fullscreen"

    def draw(self, ui: Ui) -> None:
        rect, chosen = ui.sheet(tr("Settings"), 480, 564), self.services.settings
        is_fullscreen = self.services.display.is_fullscreen
        ui.chooser(
            cut_top(rect, ROW, 10), "fullscreen", tr("Fullscreen"), _on_off(is_fullscreen), lambda _: Action.FULLSCREEN
        )
        spoken = languages.name_of(self.services.installed.library.languages, self.services.language)
        ui.chooser(cut_top(rect, ROW, 10), "language", tr("Language"), spoken, self._turn_language)
        for name, key, value in (
            (tr("Interface size"), "interface_size", f"{chosen.interface_size}%"),
            (tr("Theme"), "dark_theme", tr("Dark") if chosen.dark_theme else tr("Paper")),
            (tr("Music"), "music_volume", _loudness(chosen.music_level)),
            (tr("Effects"), "volume", _loudness(chosen.volume)),
            (tr("Reduced motion"), "reduced_motion", _on_off(chosen.reduced_motion)),
            (tr("Danger marks"), "danger_marks", _on_off(chosen.danger_marks)),
            (tr("Memory for rewinding"), "history_mib", f"{grouped(chosen.history_mib)} MiB"),
        ):
            ui.chooser(cut_top(rect, ROW, 10), key, name, value, partial(self._adjust, key))
        ui.button(
            cut_bottom(rect, 40), "change-the-keys", tr("Change the keys"), lambda: Push(KeysScene(self.services))
        )

    def _turn_language(self, by: int) -> None:
        codes = languages.codes(self.services.installed.library.languages)
        self.services.choose_language(cycled(codes, self.services.language, by))

    def _adjust(self, key: str, by: int) -> None:
        chosen = self.services.settings
        if key.endswith("volume"):
            chosen.music_volume = chosen.music_level  # From here on the two are apart.
        value = getattr(chosen, key)
        setattr(chosen, key, _next_step(_STEPS[key], value, by) if key in _STEPS else not value)
        self.services.remember()
        if key == "dark_theme":
            self.services.redraw_art()
        if key == "volume":
            self.services.play_sound("meal")


def _next_step(steps: Sequence[int], value: int, by: int) -> int:
    """The value need not be one of the steps, as the file can be edited."""
    beyond = [step for step in steps if (step - value) * by > 0]
    return min(beyond, key=lambda step: abs(step - value), default=value)


def _loudness(percent: int) -> str:
    return f"{percent}%" if percent else tr("Silent")


def _on_off(value: bool) -> str:
    return tr("On") if value else tr("Off")


class KeysScene(Scene):
    first_focus = next(iter(DEFAULTS)).word

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._listening: Action | None = None

    def handle(self, action: Action) -> Response:
        if self._listening and action in CANCELS:
            self._listening = None
            return None
        return super().handle(action)

    def takes_key(self, event: Event) -> bool:
        if not self._listening:
            return False
        if (name := key_name(event)) and getattr(event, "scancode", 0) not in _MODIFIERS:
            if name not in FIXED:
                self._bind(self._listening, event)
            self._listening = None
        return True

    def _bind(self, action: Action, event: Event) -> None:
        keyboard = self.services.keyboard
        if displaced := keyboard.bind(action, event):
            self.services.toasts.say(
                tr(
                    '"{action}" had that key, and now has {key}.',
                    action=tr(displaced.value),
                    key=keyboard.label(displaced),
                )
            )
        self.services.remember()

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("Keys"), 940, 592)
        foot = cut_bottom(rect, 40, 10)
        for action, place in ui.tiled("keys", rect, DEFAULTS, 3, 34):
            ui.plate(Control(action.word, place, partial(setattr, self, "_listening", action)))
            key = tr("Press a key") if action is self._listening else ui.keyboard.label(action)
            used = ui.keycap(key, place.right - 6, place.centery)
            ui.text(tr(action.value), (place.x + 12, place.centery), room=place.width - used - 24)
        ui.button(cut_right(foot, 180), "reset-the-keys", tr("Reset the keys"), self._reset, "restart")
        advice = tr("Choose an action, then press its new key. Arrows, Enter, Tab, Esc and F11 stay as they are.")
        ui.text(advice, foot.midleft, 14, "quiet", room=foot.width - 12)

    def _reset(self) -> None:
        self.services.settings.keys.clear()
        self.services.remember()
