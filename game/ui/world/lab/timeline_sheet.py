"""The timeline in large: the graph, the branches under it, and the export of a stretch."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.errors import InputError
from game.history.branches import Fork, Label
from game.language import grouped, tr
from game.play.session import Session
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.draw.painter import Ink
from game.ui.menus.naming import RenameScene
from game.ui.scene import Pop, Push, Scene, back_with
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.ui.world.lab import exporting, sliders
from game.ui.world.lab.filming import Filming
from game.ui.world.panels import curves, graph

_LANE, _MOST_LANES, _SIDE, _MARGIN = 30, 4, 250, 44


class TimelineScene(Scene):
    first_focus = "timeline"

    def __init__(self, services: Services, session: Session, style: curves.GraphStyle, receive: Callable[[], None]):
        """`receive` lets the world's scene take in the snapshots that this asks for."""
        super().__init__(services)
        self._session, self._style, self._receive = session, style, receive
        self._stretch: list[int | None] = [None, None]  # where the player has moved its ends to
        self._doomed: int | None = None  # the branch that a second press would delete
        self.filming: Filming | None = None
        self._until_rest = 0.2

    @property
    def frame_rate(self) -> int:
        return 30 if self._until_rest > 0 else 0

    def handle(self, action: Action) -> Response:
        if action is Action.WHAT_IF and self._session.snapshot.mode.brush:
            return back_with(action)
        return Pop() if action is Action.TIMELINE else super().handle(action)

    def update(self, seconds: float) -> Response:
        self._until_rest = 0.2 if self._session.is_busy or self.filming else self._until_rest - seconds
        self._receive()
        try:
            if self.filming and self.filming.update():
                self.filming = None
        except InputError:
            self.filming = None
            raise
        return None

    @property
    def stretch(self) -> tuple[int, int]:
        (first, last), end = self._stretch, self._session.snapshot.last
        last = end if last is None else min(last, end)
        return min(first or 0, last), last

    def draw(self, ui: Ui) -> None:
        rect, snapshot, style = ui.sheet(tr("Timeline"), 1120, 680), self._session.snapshot, self._style
        self._draw_export(ui, cut_bottom(rect, 40, 12))
        lines = [Fork(snapshot.line, snapshot.line.number, 0, snapshot.last), *snapshot.forks]
        lanes = cut_bottom(rect, _LANE * min(len(lines), _MOST_LANES) - 4, 12)
        span, side = max(graph.span_of(snapshot), *(one.last for one in lines)), cut_right(rect, _SIDE, 16)
        cut_left(rect, _MARGIN)
        cut_bottom(rect, 13)
        pointed = graph.draw_slider(ui, rect, self._session, style, span)
        curves.draw_levels(ui, rect, graph.scale_of(snapshot, graph.series_of(snapshot, style), style.as_lines))
        if self._stretch != [None, None]:
            first, last = (rect.x + turn / span * rect.width for turn in self.stretch)
            ui.box(FRect(first, rect.bottom - 3, max(2, last - first), 3), "ability", 0)
        for as_lines, place in enumerate(row_of(cut_top(side, 30, 8), 2, 4)):
            name, label = ("lines", tr("Lines")) if as_lines else ("stacks", tr("Stacks"))
            choose = partial(setattr, style, "as_lines", bool(as_lines))
            ui.button(place, name, label, choose, name, chosen=style.as_lines == as_lines)
        position = min(self._session.position if pointed is None else pointed, snapshot.last)
        ui.caption(tr("Turn {n:,}", n=position), cut_top(side, 18, 4).midleft)
        rows: dict[int, list[tuple[str, Ink]]] = {
            kind: [(grouped(int(snapshot.counts[position, kind - 1])), "text")] for kind in graph.kinds_of(snapshot)
        }
        curves.draw_species(ui, side, snapshot.scenario, style, graph.series_of(snapshot, style), rows)
        with ui.scrolling("branches", lanes, _LANE * len(lines) - 4) as page:
            for line in sorted(lines, key=lambda one: one.label.number):
                self._draw_lane(ui, cut_top(page, _LANE - 4, 4), rect, span, line)

    def _draw_lane(self, ui: Ui, row: FRect, plot: FRect, span: int, line: Fork) -> None:
        """Under the graph, a bar over the turns that are its own."""
        number, is_present = line.label.number, line.label == self._session.snapshot.line
        tools, name = cut_right(row, 2 * row.height + 4, 4), graph.name_of(line.label)
        tip = tr("You are on this branch") if is_present else tr("Switch to this branch")
        control = Control(f"branch:{number}", row.copy(), partial(self._session.switch, number), tip=tip)
        ui.plate(control, "control" if is_present else "panel", 6)
        ink = "accent" if is_present else "quiet"
        ui.icon("check" if is_present else "branch", (row.x + _MARGIN / 2, row.centery), 14, ink)
        first, last = (plot.x + turn / span * plot.width for turn in (line.after, line.last))
        ui.box(FRect(first, row.centery - 2, max(4, last - first), 4), ink, 2)
        ui.box(FRect(first - 4, row.centery - 4, 8, 8), ink, 4)
        room = row.right - plot.right - 22
        ui.text(name, (plot.right + 16, row.centery), 14, "accent" if is_present else "text", is_present, room=room)
        control.tip = tip if ui.fits(name, room, 14, is_present) else name
        left, right = row_of(tools, 2, 4)
        ui.button(left, f"rename:{number}", "", partial(self._rename, line.label), "feather", tip=tr("Rename"))
        is_doomed = self._doomed == number
        tip = tr("Press again to delete it, and the branches that leave from it") if is_doomed else tr("Delete")
        drop = partial(self._drop, number)
        ui.button(right, f"delete:{number}", "", drop, "trash", primary=is_doomed, enabled=not is_present, tip=tip)

    def _rename(self, label: Label) -> Response:
        return Push(RenameScene(self.services, graph.name_of(label), partial(self._session.rename, label.number)))

    def _drop(self, number: int) -> None:
        if self._doomed == number:
            self._session.drop(number)
            self.focus.id = self.focus.id and self.first_focus
        self._doomed = None if self._doomed == number else number

    def _draw_export(self, ui: Ui, rect: FRect) -> None:
        snapshot = self._session.snapshot
        if snapshot.mode.brush:
            ui.button(
                cut_right(rect, 150, 8), "what-if", tr("What if…"), back_with(Action.WHAT_IF), "branch", primary=True
            )
        label = tr("GIF") if not self.filming else tr("Stop ({n}%)", n=round(100 * self.filming.progress))
        exports = (
            ("export-gif", label, self._film, "film", tr("Export a GIF")),
            ("export-csv", tr("CSV"), self._export_counts, "save", tr("Export the head counts, for a spreadsheet")),
            ("export-chart", tr("Chart"), self._export_graph, "lines", tr("Export this chart, to print")),
        )
        for id, label, export, icon, tip in exports:
            ui.button(cut_right(rect, 122, 8), id, label, export, icon, enabled=snapshot.last > 0, tip=tip)
        cut_right(rect, 8)
        for end, (label, place) in enumerate(zip((tr("From turn"), tr("To turn")), row_of(rect, 2, 12), strict=True)):
            turn, move = self.stretch[end], partial(self._move_end, end)
            sliders.draw(ui, place, f"stretch:{end}", (label, grouped(turn)), range(snapshot.last + 1), turn, move)

    def _move_end(self, end: int, turn: float) -> None:
        """It pushes the other end before it."""
        first, last = self.stretch
        self._stretch = [min(first, int(turn)), int(turn)] if end else [int(turn), max(last, int(turn))]

    @property
    def _turns(self) -> range:
        """Those of the stretch. Edits since the last turn have a position, but are no turn."""
        first, last = self.stretch
        end = min(last, self._session.snapshot.last_turn)
        return range(min(first, end), end + 1)

    def _export_graph(self) -> None:
        snapshot = self._session.snapshot
        path = exporting.write_graph(self.services.art, snapshot, self._turns, graph.series_of(snapshot, self._style))
        self.services.toasts.say(tr("Saved {file}, and an SVG beside it", file=path))

    def _export_counts(self) -> None:
        self.services.toasts.say(tr("Saved {file}", file=exporting.write_counts(self._session.snapshot, self._turns)))

    def _film(self) -> None:
        self.filming = None if self.filming else Filming(self.services, self._session, *self.stretch)
