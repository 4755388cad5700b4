"""The mods at hand: switching them on and off, their order, what they override and what is wrong with them."""

import webbrowser
from collections import Counter
from functools import partial

from pygame import FRect

from game import folders
from game.content.dependencies import EXAMPLE
from game.content.mod import Mod
from game.errors import blaming
from game.language import later, tr
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, tiles
from game.ui.draw.painter import Ink
from game.ui.draw.sprites import sprite_of
from game.ui.menus.studio import StudioScene
from game.ui.scene import Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

_ROW = 56
_MOST_TOLD, _MOST_NAMED = 30, 5


class ModsScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shown = next(iter(services.installed.catalogue()), "")
        self.focus.id = f"mod:{self._shown}"

    def draw(self, ui: Ui) -> None:
        rect, mods = ui.sheet(tr("Mods"), 1000, 600), self.services.installed.catalogue()
        foot = cut_bottom(rect, 40, 12)
        self._shown = next((key for key in mods if (self.focus.id or "").partition(":")[2] == key), self._shown)
        for key, place in ui.tiled("mods", cut_left(rect, 440, 28), mods, 1, _ROW):
            self._draw_row(ui, place, key, mods[key])
        if self._shown in mods:
            self._draw_details(ui, rect, self._shown, mods[self._shown])
        label = tr("Open the mods folder")
        ui.button(cut_left(foot, 250, 16), "open-the-mods-folder", label, self._open_folder, "folder")
        note = tr("Drop a zip or a folder on this window to install it. Lower mods win, and edits show at once.")
        height = ui.height(note, foot.width, 14)
        ui.paragraph(note, foot.inflate(0, min(0, height - foot.height)), 14, "quiet")

    def _draw_row(self, ui: Ui, rect: FRect, key: str, mod: Mod) -> None:
        installed = self.services.installed
        is_on, is_listed = installed.switches.get(key, True), key in installed.switches
        later, earlier, switch = cut_right(rect, 32, 6), cut_right(rect, 32, 6), cut_right(rect, 60, 6)
        is_shown, flip = key == self._shown, partial(self._switch, key)
        ui.plate(Control(f"mod:{key}", rect.copy(), flip if is_shown else None), "highlight" if is_shown else "control")
        ui.button(switch, f"switch:{key}", tr("On") if is_on else tr("Off"), flip, primary=is_on, enabled=is_listed)
        for place, by, icon, tip in (
            (earlier, -1, "up", tr("Earlier")),
            (later, 1, "down", tr("Later, so that it wins")),
        ):
            ui.button(place, f"{icon}:{key}", "", partial(self._move, key, by), icon, enabled=is_listed, tip=tip)
        rect.inflate_ip(-24, -12)
        if installed.errors(key) or mod.warnings:
            ui.icon("warning", cut_right(rect, 22).center, 20, "danger" if installed.errors(key) else "warning")
        folder = f"{mod.path.absolute().parent.name}/{mod.path.name}"
        origin = tr("Example") if key.startswith(EXAMPLE) else tr("In {folder}", folder=folder)
        ui.text(tr(mod.name), cut_top(rect, 24).midleft, 17, bold=True, room=rect.width)
        note = tr("{origin} · left out", origin=origin) if is_on and key not in installed.in_use else origin
        ui.text(note, rect.midleft, 13, "quiet", room=rect.width)

    def _draw_details(self, ui: Ui, rect: FRect, key: str, mod: Mod) -> None:
        installed, about = self.services.installed, mod.manifest
        heading = cut_top(rect, 40, 10)
        ui.button(
            cut_right(heading, 130, 10), "studio", tr("Studio"), partial(self._open_studio, key), "brush", primary=True
        )
        ui.text(f"{tr(mod.name)} {about.get('version', '')}", heading.midleft, 22, bold=True, room=heading.width)
        pictures = mod.under("sprites")
        sprites = [sprite_of(pictures[name]) for name in sorted(pictures, key=lambda name: "/" in name)]
        sprites = sprites or [ui.art.of(one) for one in installed.library.species if one.id in mod.under("species")]
        if sprites := sprites[:16]:
            strip = cut_top(rect, 56 * (1 + (len(sprites) > 8)), 6)
            for sprite, place in zip(sprites, tiles(strip, len(sprites), 8, 50, 6), strict=True):
                ui.box(place, "highlight", 6)
                ui.picture(sprite, place.center, 48)
        overridden = installed.overridden(key)
        taken = {"mod.toml"}.union(*overridden.values())
        paragraphs: list[tuple[str, Ink]] = [(tr(about.get("description") or later("It has no description.")), "text")]
        for text in installed.errors(key)[:_MOST_TOLD]:
            paragraphs.append((tr("Error: {problem}", problem=text.removeprefix(f"{mod.path}/")), "danger"))
        for text in installed.warnings(key)[:_MOST_TOLD]:
            paragraphs.append((tr("Warning: {problem}", problem=text.removeprefix(f"{mod.path}/")), "warning"))
        for owner, names in overridden.items():
            paragraphs.append((tr("Overrides {mod}: {names}", mod=tr(owner), names=_in_short(names)), "quiet"))
        if added := [name for name in mod.items if name not in taken]:
            paragraphs.append((tr("Adds {names}", names=_in_short(added)), "quiet"))
        ui.prose("details", rect, paragraphs)

    def _open_studio(self, key: str) -> Push:
        return Push(StudioScene(self.services, key))

    def _switch(self, key: str) -> None:
        switches = self.services.installed.switches
        if key in switches:
            switches[key] = not switches[key]
            self._apply()

    def _move(self, key: str, by: int) -> None:
        self.services.installed.move(key, by)
        self._apply()

    def _apply(self) -> None:
        self.services.reload_mods()
        self.services.remember()

    def _open_folder(self) -> None:
        with blaming(folder := folders.mods_folder()):
            folder.mkdir(parents=True, exist_ok=True)
        webbrowser.open(folder.resolve().as_uri())
        self.services.toasts.say(tr("The mods folder is {folder}", folder=folder))


def _in_short(names: list[str]) -> str:
    """The names, with those of a crowded folder only counted."""
    folders = Counter(name.rpartition("/")[0] for name in names)
    crowded = {folder: count for folder, count in folders.items() if count > _MOST_NAMED}
    named = [name for name in names if name.rpartition("/")[0] not in crowded]
    counted = [tr("{count} in {folder}/", count=count, folder=folder) for folder, count in crowded.items()]
    return ", ".join([*named, *counted])
