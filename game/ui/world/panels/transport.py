"""The bar along the foot: stepping, running, the speed and the timeline."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.play.clock import SPEEDS
from game.play.session import Session
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_left, cut_top, row_of
from game.ui.widgets.controls import Ui
from game.ui.world.panels import graph
from game.ui.world.panels.curves import GraphStyle


def draw(ui: Ui, rect: FRect, session: Session, style: GraphStyle) -> None:
    snapshot, clock, position = session.snapshot, session.clock, session.position
    ui.card(rect, "transport")
    rect = rect.inflate(-24, -12)
    row = cut_left(rect, 520 if snapshot.mode.rewind else 334, 18).inflate(0, 56 - rect.height)
    if snapshot.mode.rewind:
        can_go_back = position > 0 or snapshot.is_among_strokes
        ui.button(cut_left(row, 60, 6), "restart", tr("Restart"), Action.RESTART, "restart")
        ui.button(cut_left(row, 54, 6), "back", tr("Back"), Action.BACK, "back", enabled=can_go_back)
        ui.button(cut_left(row, 54, 6), "redo", tr("Redo"), Action.REDO, "redo", enabled=position < snapshot.last)
    ui.button(
        cut_left(row, 84, 6),
        "next-step",
        tr("Next step"),
        Action.STEP,
        "step",
        primary=True,
        enabled=not snapshot.outcome,
    )
    label, icon = (tr("Hold"), "hold") if clock.is_running else (tr("Replay") if snapshot.is_past else tr("Run"), "run")
    ui.button(cut_left(row, 58, 14), "run", label, Action.RUN, icon, enabled=not snapshot.outcome)
    ui.caption(tr("Speed"), cut_top(row, 18, 6).midleft)
    for speed, place in zip(SPEEDS, row_of(row, len(SPEEDS), 2), strict=True):
        place.width += 6 if len(speed) > 2 else 0
        ui.button(
            place, f"speed:{speed}", tr(speed), partial(setattr, clock, "speed", speed), chosen=speed == clock.speed
        )
    graph.draw_timeline(ui, rect, session, style)
