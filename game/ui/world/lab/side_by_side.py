"""Two futures side by side, with their curves on one graph."""

from concurrent.futures import Future
from functools import partial

import numpy as np
from pygame import FRect, Rect, Surface

from game.language import grouped, tr
from game.play.clock import SPEEDS, Clock
from game.play.comparison import Comparison, Futures
from game.play.session import Session
from game.play.snapshot import Board
from game.sim.spec.scenario import Scenario
from game.ui.board.camera import Camera
from game.ui.board.sequence import BoardSequence
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.draw.painter import Ink
from game.ui.draw.scale import Scale
from game.ui.draw.sprites import Art
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.ui.world.panels import curves

_FIRST_SPEED, _SPRINT_SECONDS = "8×", 0.03
_AWAKE_SECONDS = 0.2  # for the last turn to be drawn
_FEW_SPECIES, _SHORTEST_SPAN = 4, 100


class _Picture:
    """A whole board, drawn again only when it has changed."""

    def __init__(self) -> None:
        self._key: tuple[Board, Art, tuple[int, int]] | None = None
        self._boards: BoardSequence | None = None
        self._surface = Surface((0, 0))

    def draw(self, ui: Ui, room: FRect, board: Board) -> None:
        area = ui.pixels(room)
        if self._key != (board, ui.art, area.size):
            self._key, camera = (board, ui.art, area.size), Camera(board.grid, Rect((0, 0), area.size))
            if not self._boards or self._boards.art is not ui.art:
                self._boards = BoardSequence(ui.art)
            self._surface = self._boards.picture(board, camera.board_rect.size, camera.zoom)
        ui.box(room, "background")
        ui.surface.blit(self._surface, self._surface.get_rect(center=area.center))


class SideBySideScene(Scene):
    first_focus = "run"

    def __init__(self, services: Services, session: Session, comparison: Comparison, title: str, kind: int) -> None:
        """`kind` is the species that was changed."""
        super().__init__(services)
        self._session, self._comparison, self._title = session, comparison, title
        self.futures: Futures | None = None
        self.clock, self._until_rest = Clock(_FIRST_SPEED), _AWAKE_SECONDS
        self.clock.run()
        self._asked: Future[Futures] | None = None
        self._pictures, self._style, self._takes_change = (_Picture(), _Picture()), curves.GraphStyle(), False
        self._related = _related(session.snapshot.scenario, kind)
        self._ask()

    @property
    def frame_rate(self) -> int:
        return 30 if self._until_rest > 0 else 0

    def _ask(self) -> None:
        comparison = self._comparison
        seconds = _SPRINT_SECONDS * (self.clock.is_running and not self.clock.tick_seconds)
        if not self._asked and not (self.futures and self.futures.is_over):
            self._asked = self._session.ask(lambda _: comparison.go_on(seconds))

    def update(self, seconds: float) -> Response:
        self._until_rest = _AWAKE_SECONDS if self.clock.is_running or self._asked else self._until_rest - seconds
        if self._asked and self._asked.done():
            asked, self._asked = self._asked, None
            self.futures = asked.result()
            if self.futures.is_over:
                self.clock.hold()
        if self.clock.is_due(seconds, not self._asked):
            self._ask()
        return None

    def handle(self, action: Action) -> Response:
        match action:
            case Action.RUN:
                is_over = self.futures and self.futures.is_over
                (self.clock.hold if self.clock.is_running or is_over else self.clock.run)()
            case Action.STEP:
                self.clock.hold()
                self._ask()
            case Action.FASTER | Action.SLOWER:
                self.clock.shift(1 if action is Action.FASTER else -1)
            case _:
                return super().handle(action)
        return None

    def close(self, is_replaced: bool) -> None:
        self._session.end_comparison(self._comparison, self._title, self._takes_change)

    def _leave(self, takes_change: bool) -> Response:
        self._takes_change = takes_change
        return Pop()

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("What if…"), 1500, 1000)
        self._draw_clock(ui, FRect(rect.right - 42 - 470, rect.y - 48, 470, 34))
        if not (futures := self.futures):
            return
        foot = cut_bottom(rect, rect.height * 0.38, 10)
        sides = zip(row_of(rect, 2, 14), (tr("As it was"), self._title), self._pictures, futures.boards, strict=True)
        for is_changed, (place, title, picture, board) in enumerate(sides):
            heading, ink = cut_top(place, 28, 6), "accent" if is_changed else "text"
            leave = partial(self._leave, bool(is_changed))
            ui.button(cut_right(heading, 150, 8), f"go-on:{is_changed}", tr("Go on with this"), leave)
            key = cut_left(heading, 26, 8).inflate(0, -20)
            curves.draw_line(ui, key, np.linspace(0, 1, 16), np.full(16, 0.5), ink, not is_changed)
            ui.text(title, heading.midleft, 17, ink, True, room=heading.width)
            picture.draw(ui, place, board)
        self._draw_graph(ui, foot, futures)

    def _draw_clock(self, ui: Ui, rect: FRect) -> None:
        for speed, place in zip(SPEEDS, row_of(cut_right(rect, 220, 8), len(SPEEDS), 2), strict=True):
            choose = partial(setattr, self.clock, "speed", speed)
            ui.button(place, f"speed:{speed}", tr(speed), choose, chosen=speed == self.clock.speed)
        label, icon = (tr("Hold"), "hold") if self.clock.is_running else (tr("Run"), "run")
        ui.button(cut_right(rect, 104, 12), "run", label, Action.RUN, icon, primary=True)
        if self.futures:
            ui.text(tr("Turn {n:,}", n=self.futures.turn), rect.midright, 17, bold=True, align=1, room=rect.width)

    def _draw_graph(self, ui: Ui, rect: FRect, futures: Futures) -> None:
        scenario, side = futures.boards[0].scenario, cut_right(rect, 330, 16)
        # A little of the past that they share is shown, to set the change against.
        start = max(0, futures.first - max(_SHORTEST_SPAN, futures.turn - futures.first) // 4)
        span = max(futures.turn, futures.first + _SHORTEST_SPAN) - start
        graphs = [one[start:] for one in futures.graphs]
        kinds = curves.plottable(scenario, np.any([one.any(axis=0) for one in graphs], axis=0))
        on = self._style.series(kinds, kinds if len(kinds) <= _FEW_SPECIES else self._related)
        cut_left(rect, 44)
        cut_bottom(rect, 13)
        scale = Scale.showing(max(one[:, kind - 1].max() for one in graphs) for kind in on)
        ui.box(rect, "background", 0)
        curves.draw_levels(ui, rect, scale)
        curves.draw_turns(ui, rect, span, start)
        ui.box(FRect(rect.x + (futures.first - start) / span * rect.width, rect.y, 1, rect.height), "accent", 0)
        for kind in on:
            colour = ui.art.graph_colour(scenario.of(kind))
            for is_changed, counts in enumerate(graphs):
                curves.draw_counts(ui, rect, counts[:, kind - 1], span, scale, colour, not is_changed)
        turn = futures.turn
        if ui.add(Control("chart", rect.copy(), takes_focus=False)) and ui.focus.is_pointing:
            turn = max(start, min(start + round((ui.focus.pointer.x - rect.x) / rect.width * span), turn))
            ui.box(FRect(rect.x + (turn - start) / span * rect.width, rect.y, 1, rect.height), "text", 0)
        self._draw_values(ui, side, futures, {kind: _values(futures, kind, turn) for kind in kinds}, on, turn)

    def _draw_values(
        self,
        ui: Ui,
        rect: FRect,
        futures: Futures,
        rows: dict[int, list[tuple[str, Ink]]],
        on: tuple[int, ...],
        turn: int,
    ) -> None:
        heading = cut_top(rect, 18, 4)
        cut_right(heading, 6 + 12 * (27 * len(rows) - 3 > rect.height))
        mean = cut_right(heading, 50, 4)
        ui.add(
            Control("mean", mean, tip=tr("The difference in its mean head count since the change"), takes_focus=False)
        )
        for text, place in (
            (tr("Mean"), mean),
            (tr("Changed"), cut_right(heading, 50, 4)),
            (tr("Was"), cut_right(heading, 50, 4)),
        ):
            ui.text(text, place.midright, 12, "quiet", align=1, room=52)
        ui.caption(tr("Turn {n:,}", n=turn), heading.midleft, heading.width)
        rows = dict(sorted(rows.items(), key=lambda row: row[0] not in self._related))
        curves.draw_species(ui, rect, futures.boards[0].scenario, self._style, on, rows)


def _values(futures: Futures, kind: int, turn: int) -> list[tuple[str, Ink]]:
    was, changed = (graph[futures.first + 1 :, kind - 1].mean() for graph in futures.graphs)
    share = round(100 * (changed / was - 1)) if was else 0
    difference = f"{'+' if share > 0 else '−' * (share < 0)}{grouped(abs(share))}%" if was else "–"
    before, after = (grouped(int(graph[turn, kind - 1])) for graph in futures.graphs)
    return [(before, "text"), (after, "accent"), (difference, "good" if share > 0 else "danger" if share else "quiet")]


def _related(scenario: Scenario, kind: int) -> list[int]:
    """A species, those that eat it, its food, and their food."""
    food, changed = {one.id: {*one.diet, *one.hunts} for one in scenario.species}, scenario.of(kind).id
    names = {changed, *food[changed], *(name for name in food if changed in food[name])}
    names.update(*(food[name] for name in food[changed] if not scenario.named(name).played))
    return [scenario.kind_named(name) for name in names]
