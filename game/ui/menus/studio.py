"""The studio: a mod's sprites in motion, in each state, on each ground and at three sizes, with their problems."""

import math
import time
from functools import partial
from pathlib import PurePath

from pygame import FRect

from game.content import own_mod
from game.content.install import pack
from game.content.media.assets import STATES
from game.language import later, tr, trn
from game.sim.spec.species import Ground
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of, tiles
from game.ui.draw.painter import Ink
from game.ui.menus.studio_model import Entry, Problem, Showcase
from game.ui.menus.studio_stage import draw_stage, states_of
from game.ui.scene import Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response

_STATE_NAMES = dict(
    zip(STATES, (later("At rest"), later("Walking"), later("Attacking"), later("Dying"), later("Asleep")), strict=True)
)
_CELLS = (128, 48, 24)  # close up, as it is usually played, and as it is watched
_COLUMNS, _THUMB, _GROUNDS_IN_A_ROW = 4, 50, 7
_POLL_SECONDS = 0.35
_MOST_TOLD = 30


class StudioScene(Scene):
    toasts_at = 14

    def __init__(self, services: Services, key: str) -> None:
        super().__init__(services)
        self._state, self._ground = "idle", ""
        self._seconds = self._until_poll = 0.0
        self.show(key)

    def show(self, key: str, name: str | None = None) -> None:
        self.case = case = Showcase(self.services.installed, key)
        self._name = name or (case.own or case.rest)[0].name
        self._undoable = own_mod.last_adopted()
        self.focus.id = f"sprite:{self._name}"
        self.focus.scrollers.clear()

    @property
    def frame_rate(self) -> int:
        return 30

    @property
    def entry(self) -> Entry:
        return self._entry(self._name) or (self.case.own or self.case.rest)[0]

    def _entry(self, name: str) -> Entry | None:
        return next((entry for entry in (*self.case.own, *self.case.rest) if entry.name == name), None)

    def sprite_under_pointer(self) -> tuple[str, str]:
        """Anywhere but on the list, it is the one on the stage."""
        kind, _, name = self.focus.hovered.id.partition(":") if self.focus.hovered else ("", "", "")
        entry = (self._entry(name) if kind == "sprite" else None) or self.entry
        return entry.name, entry.label

    def update(self, seconds: float) -> Response:
        self._seconds, self._until_poll = self._seconds + seconds, self._until_poll - seconds
        if self._until_poll <= 0:
            began = time.perf_counter()
            self.case.refresh()
            self._until_poll = min(2, max(_POLL_SECONDS, 10 * (time.perf_counter() - began)))
        return None

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("Studio: {mod}", mod=tr(self.case.mod.name)), 1200, 700)
        foot, entry = cut_bottom(rect, 40, 14), self.entry
        self._draw_list(ui, cut_left(rect, _COLUMNS * (_THUMB + 6) + 6, 18))
        problems = cut_right(rect, max(210, rect.width - 620), 22)
        self._draw_heading(ui, cut_top(rect, 26, 8), entry)
        self._draw_stages(ui, rect, entry)
        self._draw_problems(ui, problems, entry)
        self._draw_foot(ui, foot)

    def _choose(self, kind: str, name: str) -> None:
        if kind == "sprite":
            self._name = name
        elif kind == "state":
            self._state = name
        else:
            self._ground = name

    def _plate(self, ui: Ui, rect: FRect, kind: str, name: str, is_chosen: bool, tip: str = "") -> Ink:
        """Returns the colour that it has been given."""
        control = Control(f"{kind}:{name}", rect.copy(), partial(self._choose, kind, name), tip=tip)
        ink = ui.mix("highlight", "accent", 0.3) if is_chosen else ui.colour("control")
        ui.plate(control, ink)
        return ui.mix(ink, "text", 0.12) if control.id == ui.hovered else ink

    def _draw_list(self, ui: Ui, rect: FRect) -> None:
        groups = [(tr("In this mod"), self.case.own), (tr("Other species"), self.case.rest)]
        heights = [28 + math.ceil(len(entries) / _COLUMNS) * (_THUMB + 6) if entries else 0 for _, entries in groups]
        shown = self.entry
        with ui.scrolling("sprites", rect, sum(heights) - 6) as page:
            for (title, entries), height in zip(groups, heights, strict=True):
                if not entries:
                    continue
                part = cut_top(page, height)
                ui.caption(title, cut_top(part, 24, 4).midleft)
                for entry, place in zip(entries, tiles(part, len(entries), _COLUMNS, _THUMB, 6), strict=True):
                    self._plate(ui, place, "sprite", entry.name, entry is shown, entry.label)
                    if place.colliderect(rect.inflate(8, 8)):
                        ui.picture(entry.sprite, place.center, _THUMB - 8)
                    if entry.problems:
                        ui.box(badge := FRect(place.right - 19, place.top - 1, 20, 20), "panel", 10)
                        ui.icon("warning", badge.center, 14, _ink(entry.problems[0]))

    def _draw_heading(self, ui: Ui, rect: FRect, entry: Entry) -> None:
        asset = entry.sprite.asset
        cut_left(rect, ui.text(entry.label, rect.midleft, 20, bold=True, room=rect.width / 2), 12)
        facts = [PurePath(asset.source).name] if entry.name in self.case.mod.under("sprites") else []
        if asset.frames:
            facts.append("{}×{}".format(*asset.frames[0].canvas))
        if (count := len(asset.frames or asset.drawings)) > 1:
            facts.append(trn("{n} frame", "{n} frames", count))
        ui.text(" · ".join(facts), rect.midright, 14, "quiet", align=1, room=rect.width)

    def _draw_stages(self, ui: Ui, rect: FRect, entry: Entry) -> None:
        art, states = self.case.art, states_of(entry)
        grounds, habitat = art.library.all_grounds, entry.species.habitat if entry.species else ()
        ground = max(
            grounds, key=lambda one: (one.id == self._ground, one.id in habitat, one.id == self.case.usual_ground)
        )
        state = self._state if self._state in states else "idle"

        def stage(place: FRect, cell: float, outside: Ink = "panel", state: str = state, on: Ground = ground) -> None:
            draw_stage(ui, place, art, entry, state, on, cell, self._seconds, outside)

        soils, moves = cut_bottom(rect, 76 if len(grounds) <= _GROUNDS_IN_A_ROW else 110, 10), cut_bottom(rect, 106, 10)
        side = cut_right(rect, rect.width * 0.36, 8)
        for place, cell in zip((rect, cut_top(side, side.height * 0.58, 8), side), _CELLS, strict=True):
            stage(place, cell)
        for one, place in zip(STATES, row_of(moves, len(STATES)), strict=True):
            if one not in states:
                ui.box(place, ui.mix("control", "panel", 0.6))
                continue
            is_own = entry.sprite.has(one)
            tip = tr("From its own frames") if is_own else tr("Moved by the game")
            ink = self._plate(ui, place, "state", one, one == state, tip)
            label = cut_bottom(place, 26)
            stage(FRect(place.x + 4, place.y + 4, place.width - 8, place.height - 4), 60, ink, one)
            ui.text(tr(_STATE_NAMES[one]), label.center, 13, "text", one == state, 0.5, label.width - 4)
            if is_own:
                ui.box(badge := FRect(place.right - 25, place.y + 7, 18, 18), "panel", 9)
                ui.icon("brush", badge.center, 11, "accent")
        for soil, place in ui.tiled("grounds", soils, grounds, _GROUNDS_IN_A_ROW, 76, 6):
            ink = self._plate(ui, place, "ground", soil.id, soil is ground, tr(soil.name))
            if place.colliderect(soils):
                label = cut_bottom(place, 22)
                stage(FRect(place.x + 3, place.y + 3, place.width - 6, place.height - 3), 40, ink, on=soil)
                ui.text(tr(soil.name), label.center, 12, "text", soil is ground, 0.5, label.width - 2)

    def _draw_problems(self, ui: Ui, rect: FRect, entry: Entry) -> None:
        ui.box(rect, ui.mix("background", "panel", 0.4), 10)
        rect = rect.inflate(-28, -16)
        ui.caption(tr("Problems"), cut_top(rect, 26, 2).midleft)
        paragraphs: list[tuple[str, Ink]] = [(one.text, _ink(one)) for one in entry.problems[:_MOST_TOLD]]
        paragraphs = paragraphs or [(tr("None with this sprite."), "good")]
        if elsewhere := [one for one in self.case.problems if one.sprite != entry.name][:_MOST_TOLD]:
            paragraphs.append((tr("Elsewhere in the mod:"), "text"))
            paragraphs += [(one.text, ui.mix(_ink(one), "quiet", 0.55)) for one in elsewhere]
        ui.prose("problems", rect, paragraphs)

    def _draw_foot(self, ui: Ui, rect: FRect) -> None:
        share, undo = cut_right(rect, 140, 8), cut_right(rect, 190, 16)
        ui.button(undo, "undo", tr("Undo the drop"), self._undo, "back", enabled=bool(self._undoable))
        ui.button(share, "pack", tr("Pack"), self._pack, "mod", primary=True, tip=tr("Make a zip to share"))
        note = tr("Drop a picture on a species to make it yours. Files show here as soon as they are saved.")
        height = ui.height(note, rect.width, 14)
        ui.paragraph(note, rect.inflate(0, min(0, height - rect.height)), 14, "quiet")

    def _undo(self) -> None:
        name = own_mod.last_adopted()
        own_mod.undo()
        self.services.reload_mods()
        self.case.refresh()
        self._name, self._undoable = name or self._name, own_mod.last_adopted()
        self.focus.id = "undo" if self._undoable else f"sprite:{self.entry.name}"

    def _pack(self) -> None:
        path = pack(self.case.mod.path)
        if any(problem.is_error for problem in self.case.problems):
            self.services.toasts.warn(tr("Packed with its errors, as {path}", path=path))
        else:
            self.services.toasts.say(tr("Packed as {path}", path=path))


def _ink(problem: Problem) -> Ink:
    return "danger" if problem.is_error else "warning"
