"""The interface's colours: paper or the dark theme, under whatever the mods change."""

from pygame import Color

from game.content.library import Library

Colours = dict[str, Color]
_DARK = {
    "background": "#0e1319",
    "panel": "#182029",
    "control": "#252f3b",
    "highlight": "#3b4958",
    "text": "#eef2f5",
    "quiet": "#9aa9b7",
    "accent": "#ffd23f",
    "on_accent": "#1b1a12",
    "ability": "#4fc3ff",
    "good": "#7fdc8a",
    "warning": "#ffab40",
    "danger": "#ff6370",
    "burn": "#e08454",
}
_GROUNDS, _INKS = ("background", "panel", "control"), ("text", "quiet")
_BURNT = Color(150, 98, 26)  # Multiplied by this, a bright accent can be read on paper.


def is_light(colour: Color) -> bool:
    return colour.grayscale().r >= 128


def colours_of(library: Library, is_dark: bool) -> Colours:
    """With two that follow from the rest: `emphasis` is the accent as an ink, and `rim` is a card's edge."""
    modded = {
        name: Color(value)
        for mod in library.mods[1:]
        if "theme.toml" in mod.items
        for name, value in mod.items["theme.toml"].table.items()
    }
    beneath = _DARK if is_dark or _is_made_for_the_dark(modded) else library.colours
    colours = {name: Color(value) for name, value in beneath.items()} | modded
    if is_light(colours["panel"]):
        burnt = Color(*(colours["accent"][part] * _BURNT[part] // 255 for part in range(3)))
        return colours | {"emphasis": burnt, "rim": colours["text"].lerp(colours["highlight"], 0.2)}
    return colours | {"emphasis": colours["accent"], "rim": colours["highlight"]}


def _is_made_for_the_dark(modded: Colours) -> bool:
    """Such a mod may give only a dark panel, and count on the light text."""
    has_dark_ground = any(not is_light(modded[name]) for name in _GROUNDS if name in modded)
    return has_dark_ground or any(is_light(modded[name]) for name in _INKS if name in modded)
