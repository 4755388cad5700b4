"""The log, newest first. The player's latest line stays in sight for a while, however much else happens."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.language import tr
from game.play.snapshot import Snapshot
from game.text.chronicle import Line
from game.ui.draw.layout import cut_top
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

LEAST_HEIGHT = 70
_ROW = 26
_PINNED_TURNS = 5


def draw(ui: Ui, rect: FRect, snapshot: Snapshot, show_place: Callable[[int], None]) -> None:
    ui.card(rect, "log")
    rect = rect.inflate(-16, -16)
    heading = cut_top(rect, 24, 4).inflate(-12, 0)
    room = heading.width - 8 - ui.text(tr("Turn"), heading.midright, 13, "quiet", align=1)
    lines = list(snapshot.lines[::-1])
    own = next((line for line in lines if line.personal), None)
    if own and snapshot.now.turn - own.turn < _PINNED_TURNS:
        lines.insert(0, lines.pop(lines.index(own)))
    is_out_of_order = len(lines) > 1 and lines[0].turn < lines[1].turn
    ui.caption(tr("Events, your latest first") if is_out_of_order else tr("Events"), heading.midleft, room)
    if not lines:
        ui.text(tr("Nothing has happened yet."), (heading.x, rect.y + 13), 14, "quiet")
    rect.height = max(_ROW, rect.height // _ROW * _ROW)
    with ui.scrolling("events", rect, _ROW * len(lines)) as page, ui.clipped(rect.inflate(8, 2)):
        # One more than shows at each end, so that the focus has somewhere to go.
        first = max(0, int((rect.y - page.y) // _ROW) - 1)
        for index, line in enumerate(lines[first : first + int(rect.height // _ROW) + 3], first):
            place = FRect(page.x, page.y + index * _ROW, page.width, _ROW - 2)
            _draw_line(ui, Control(f"event:{index}", place, partial(show_place, line.cell)), line, snapshot)


def _draw_line(ui: Ui, control: Control, line: Line, snapshot: Snapshot) -> None:
    rect = control.rect
    ui.plate(control, ui.mix("panel", "accent", 0.14) if line.personal else "panel", 5)
    for number, kind in enumerate(line.kinds):
        ui.picture(ui.art.of(snapshot.scenario.of(kind)), (rect.x + 14 + 21 * number, rect.centery), 22)
    room = rect.width - 60 - ui.text(str(line.turn), (rect.right - 5, rect.centery), 13, "quiet", align=1)
    ink = "accent" if line.personal else "quiet" if line.routine else "text"
    ui.text(line.text, (rect.x + 50, rect.centery), 14, ink, line.personal, room=room)
    if ui.width(line.text, 14, line.personal) > room:
        control.tip = line.text
