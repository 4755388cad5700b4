"""What the brush can put down: anything in the sandbox, or a challenge's stock."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.language import tr
from game.play.snapshot import Snapshot
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_top, tiles
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.cursor import CLEAR

_COLUMNS, _SWATCH, _STOCK_ROW = 7, 38, 44


def height(snapshot: Snapshot) -> float:
    scenario = snapshot.scenario
    if not snapshot.mode.brush:
        return 44 + _STOCK_ROW * len(scenario.stock)
    return 84 + (_SWATCH + 6) * math.ceil((len(scenario.shown) + len(scenario.grounds) + 1) / _COLUMNS)


def draw(ui: Ui, rect: FRect, snapshot: Snapshot, brush: str | None, choose: Callable[[str], None]) -> None:
    ui.card(rect, "palette")
    rect, scenario = rect.inflate(-28, -16), snapshot.scenario
    heading = cut_top(rect, 24, 4)
    if not snapshot.mode.brush:
        room = heading.width - 8 - ui.caption(tr("Yours to place"), heading.midleft, 130)
        advice = tr("Pick one") if any(map(snapshot.stock_left, scenario.stock)) else ""
        ui.text(
            tr("Click a cell, or Esc to stop") if brush else advice, heading.midright, 13, "accent", align=1, room=room
        )
        _draw_stock(ui, rect, snapshot, brush, choose)
        return
    brushes = [(f"put:{one.id}", tr(one.label), ui.art.of(one)) for one in scenario.shown]
    brushes += [(f"paint:{one.id}", tr(one.name), ui.art.of_ground(one)) for one in scenario.grounds]
    brushes += [(CLEAR, tr("Clear"), ui.art.named("icons/eraser"))]
    chosen = next((name for word, name, _ in brushes if word == brush), "")
    used = ui.text(chosen, heading.midleft, 14, "accent", True, room=heading.width - 190)
    is_for_show = (brush or "").startswith("paint") and not any(one.habitat for one in scenario.species)
    note, ink = (
        (tr("Here, ground is only for show"), "warning")
        if is_for_show
        else (tr("Drag to paint; right-drag clears"), "quiet")
    )
    ui.text(note, heading.midright, 13, ink, align=1, room=heading.width - used - 8)
    left, middle, right = tiles(cut_bottom(rect, 34, 6), 3, 3, 30)
    ui.button(
        left, "export-scenario", tr("Export"), Action.EXPORT, "save", tip=tr("Write this board as a scenario file")
    )
    ui.button(
        middle,
        "make-a-puzzle",
        tr("Puzzle"),
        Action.MAKE_PUZZLE,
        "flag",
        tip=tr("Give this board a goal, and solve it"),
    )
    ui.button(right, "done", tr("Done"), Action.BRUSH, "check")
    for (word, name, sprite), place in ui.tiled("brush", rect, brushes, _COLUMNS, _SWATCH, 6):
        ui.plate(Control(word, place, partial(choose, word), tip=name), "accent" if word == brush else "control")
        ui.picture(sprite, place.center, 32 if word.startswith("put") else 24)


def _draw_stock(ui: Ui, rect: FRect, snapshot: Snapshot, brush: str | None, choose: Callable[[str], None]) -> None:
    scenario = snapshot.scenario
    for name, place in ui.tiled("stock", rect, scenario.stock, 1, _STOCK_ROW - 6, 6):
        species, word = scenario.named(name), f"put:{name}"
        left, ink = snapshot.stock_left(name), "on_accent" if word == brush else "text"
        ui.plate(Control(word, place, partial(choose, word)), "accent" if word == brush else "control")
        ui.picture(ui.art.of(species), (place.x + 24, place.centery), 32)
        ui.text(tr(species.name), (place.x + 48, place.centery), ink=ink, room=place.width - 120)
        ui.text(tr("{n} left", n=left), (place.right - 12, place.centery), ink=ink, bold=True, align=1)
