"""Keys to actions. The movement letters go by position, so that they keep their shape on any layout."""

import pygame
from pygame.event import Event

from game.language import tr
from game.ui.devices.actions import HEADINGS, Action

# What each key is called on a US keyboard. These are the ones that the player may change.
DEFAULTS = {
    **dict(zip(HEADINGS, "wsadqezc", strict=True)),
    Action.ABILITY: "f",
    Action.HANDS: "x",
    Action.THROW: "t",
    Action.STOW: "v",
    Action.SAIL: "l",
    Action.STEP: "n",
    Action.RUN: "space",
    Action.RESTART: "r",
    Action.FASTER: "+",
    Action.SLOWER: "-",
    Action.BACK: "backspace",
    Action.REDO: "y",
    Action.ZOOM_IN: "page up",
    Action.ZOOM_OUT: "page down",
    Action.FIT: "home",
    Action.BRING_BACK: "u",
    Action.LOOK: "i",
    Action.BRUSH: "b",
    Action.MARKS: "m",
    Action.LOG: "j",
    Action.TIMELINE: "p",
    Action.LAB: "k",
    Action.WHAT_IF: "o",
    Action.GUIDE: "g",
    Action.QUICK_SAVE: "f5",
    Action.QUICK_LOAD: "f9",
    Action.HELP: "f1",
    Action.HINT: "h",
    Action.SCREENSHOT: "f12",
}
FIXED = {
    **dict(zip(("up", "down", "left", "right"), HEADINGS, strict=False)),
    "escape": Action.PAUSE,
    "return": Action.CONFIRM,
    "enter": Action.CONFIRM,
    "tab": Action.NEXT,
    "f11": Action.FULLSCREEN,
}
_SPARES = {
    **dict(zip((f"[{digit}]" for digit in "82467913"), HEADINGS, strict=True)),
    "[5]": Action.STEP,
    "=": Action.FASTER,
    "[+]": Action.FASTER,
    "[-]": Action.SLOWER,
}
_WITH_CONTROL = {"z": Action.BACK, "y": Action.REDO, "s": Action.SAVE}
_SHIFTED = {
    Action.RESTART: Action.RESEED,
    Action.NEXT: Action.PREVIOUS,
    Action.BACK: Action.REDO,
    Action.HINT: Action.SOLUTION,
}
_FIXED_LABELS = {Action.PAUSE: "Esc", Action.FULLSCREEN: "F11", Action.SAVE: "Ctrl+S"}
_LETTER_AT = {pygame.KSCAN_A + index: letter for index, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}


class Keyboard:
    def __init__(self, chosen: dict[str, str]) -> None:
        self._chosen = chosen
        self.read_layout()

    def read_layout(self) -> None:
        self._printed_at, self._by_position = _layout(), set(HEADINGS)
        for _ in DEFAULTS:  # One that moves to its position may take the letter of another.
            taken = {self._printed_at.get(DEFAULTS[action]) for action in self._by_position}
            self._by_position |= {action for action, key in DEFAULTS.items() if key in taken}

    def action(self, event: Event) -> Action | None:
        held, name = getattr(event, "mod", 0), key_name(event)
        if held & pygame.KMOD_ALT:
            return Action.FULLSCREEN if FIXED.get(name) is Action.CONFIRM else None
        if held & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            action = _WITH_CONTROL.get(name)
            return Action.REDO if action is Action.BACK and held & pygame.KMOD_SHIFT else action
        action = FIXED.get(name) or self._owner(event) or _SPARES.get(name)
        return _SHIFTED.get(action, action) if action and held & pygame.KMOD_SHIFT else action

    def _owner(self, event: Event) -> Action | None:
        """Among the actions whose keys can be changed."""
        scancode, name = getattr(event, "scancode", 0), key_name(event)
        chosen = {key: action for action in DEFAULTS if (key := self._chosen.get(action.word))}
        usual = {key: action for action, key in DEFAULTS.items() if action.word not in self._chosen}
        by_position, by_name = usual.get(_LETTER_AT.get(scancode, "")), usual.get(name)
        if by_position in self._by_position or (by_name in HEADINGS and scancode):
            by_name = None
        # Last by position, for the layouts in which a movement key has taken another action's letter.
        return chosen.get(name) or by_name or by_position

    def label(self, action: Action) -> str:
        if action in DEFAULTS:
            return tr("Space") if self._key(action) == "space" else self._key(action).title()
        unshifted = next((one for one in DEFAULTS if _SHIFTED.get(one) is action), None)
        return f"Shift+{self.label(unshifted)}" if unshifted else _FIXED_LABELS.get(action, "")

    def _key(self, action: Action) -> str:
        return self._chosen.get(action.word, self._usual_key(action))

    def _usual_key(self, action: Action) -> str:
        """What is printed on it. It goes by position for a movement, or if its letter has been taken."""
        name = DEFAULTS.get(action, "")
        return self._printed_at.get(name, name) if action in self._by_position else name

    def fill(self, text: str) -> str:
        """Puts the present keys in place of names such as {ability}."""
        for action in DEFAULTS:
            if (name := f"{{{action.word}}}") in text:
                text = text.replace(name, self.label(action))
        return text

    def bind(self, action: Action, event: Event) -> Action | None:
        """An action that had the key takes this one's old key, so that none is left without. It is returned."""
        if other := self._owner(event):
            self._chosen[other.word] = self._key(action)
        self._chosen[action.word] = key_name(event)
        return None if other is action else other


def digit_of(event: Event) -> int | None:
    """From 1 to 9, on the top row. By position too, as AZERTY needs Shift for its digits."""
    places = event.key - pygame.K_1, getattr(event, "scancode", 0) - pygame.KSCAN_1
    return next((place + 1 for place in places if 0 <= place < 9), None)


def _layout() -> dict[str, str]:
    """What is printed on the key in the place of each US letter."""
    # It looks up by key what it holds by position, and is pygame's only way to ask SDL where a key is.
    position_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    places = {int(position_of[key]): pygame.key.name(key) for key in range(ord("!"), ord("~") + 1)}
    return {letter: places[place] for place, letter in _LETTER_AT.items() if places.get(place)}


def key_name(event: Event) -> str:
    """A letter of a script other than Latin counts as the Latin one in its place."""
    in_its_place = _LETTER_AT.get(getattr(event, "scancode", 0))
    return pygame.key.name(event.key) or in_its_place or pygame.key.name(event.key, use_compat=False).lower()
