"""The bar along the top: which world, which turn, whose move, and the tools."""

from pygame import FRect

from game.play.clock import Clock
from game.play.snapshot import Snapshot
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_left, cut_right, row_of
from game.ui.widgets.controls import Ui

_ENDINGS = {"won": ("You won", "good"), "lost": ("You lost", "danger"), "empty": ("World empty", "quiet")}


def draw_title(ui: Ui, rect: FRect, snapshot: Snapshot, lit: set[Action]) -> None:
    rect, scenario, middle = rect.copy(), snapshot.scenario, rect.centery
    width = ui.text(f"{snapshot.now.turn:,}", rect.midright, 23, bold=True, align=1)
    cut_right(rect, max(width, 38), 8)
    cut_right(rect, ui.text("Turn", (rect.right, middle + 2), 15, "quiet", align=1), 16)
    tools = [(Action.ZOOM_OUT, "minus"), (Action.ZOOM_IN, "plus"), (Action.FIT, "target"), (Action.LOOK, "eye")]
    if snapshot.player:
        tools.append((Action.MARKS, "warning"))
    strip = cut_right(rect, 34 * len(tools) - 4, 12)
    for (action, icon), place in zip(tools, row_of(strip, len(tools), 4), strict=True):
        ui.button(place, action.word, "", action, icon, chosen=action in lit)
    ui.icon("logo", cut_left(rect, 28, 10).center, 28, None)
    cut_left(rect, ui.text(scenario.name, rect.midleft, 20, bold=True, room=rect.width - 110), 16)
    for detail in (f"Seed {snapshot.seed}", f"{scenario.width} × {scenario.height}"):
        if ui.width(detail, 14) <= rect.width or detail.startswith("Seed"):
            cut_left(rect, ui.text(detail, (rect.x, middle + 2), 14, "quiet", room=rect.width), 14)


def draw_status(ui: Ui, rect: FRect, snapshot: Snapshot, clock: Clock, is_seeking: bool, has_brush: bool) -> None:
    rect = rect.copy()
    tool = ("Brush", Action.BRUSH) if snapshot.mode.brush else ("Solve", Action.HINT)
    buttons = [tool, ("Guide", Action.GUIDE), ("Save", Action.SAVE), ("Menu", Action.PAUSE)]
    for (name, action), place in zip(buttons, row_of(cut_right(rect, 220, 6), 4, 4), strict=True):
        is_usable = action is not Action.HINT or bool(snapshot.scenario.solution)
        ui.button(place, action.word, name, action, chosen=has_brush and action is Action.BRUSH, enabled=is_usable)
    text, ink = _status(snapshot, clock, is_seeking)
    pill = cut_left(rect, min(rect.width, ui.width(text, 14, True) + 36))
    ui.box(pill, ui.mix("background", ink, 0.2), 15)
    ui.box(FRect(pill.x + 11, pill.centery - 4, 8, 8), ink, 4)
    ui.text(text, (pill.x + 25, pill.centery), 14, ink, True, room=pill.width - 28)


def _status(snapshot: Snapshot, clock: Clock, is_seeking: bool) -> tuple[str, str]:
    if is_seeking:
        return "Rewinding", "ability"
    if clock.script:
        return "Solution", "ability"
    if clock.is_running:
        return ("Replaying", "ability") if snapshot.is_past else ("Running", "good")
    if snapshot.ending in _ENDINGS:
        return _ENDINGS[snapshot.ending]
    if snapshot.is_past:
        return "In the past", "ability"
    return ("Your move", "accent") if snapshot.player or snapshot.scenario.goal else ("Held", "quiet")
