"""Home: the settlers are set down, their first turns pass as a time-lapse, and the score is summed."""

import time
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from pygame import FRect

from game.history.mode import Mode
from game.history.saved import Saved
from game.language import tr, trn
from game.play.passage import Passage
from game.play.snapshot import Board
from game.play.start import Start
from game.play.voyage_words import label_of, needs, opened_by
from game.sim.commands import WAIT, parse
from game.sim.state.arrays import EMPTY
from game.text.words import listed
from game.ui.devices.sound import Soundscape
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.scene import Open, Push, Reset
from game.ui.services import Services
from game.ui.voyage.route import draw_species
from game.ui.voyage.setting_out import SettingOutScene
from game.ui.voyage.showing import ShowingScene
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response
from game.voyage import settling
from game.voyage.logbook import Journal

_FIRST_RATE, _FASTEST_RATE = 3, 24  # turns a second
_SPRINT_SECONDS = 0.1
_ROW = 44


class HomeScene(ShowingScene):
    soundscape = Soundscape("home")
    first_focus = "go-on"

    def __init__(self, services: Services, passage: Passage) -> None:
        voyage, catalogue = passage.voyage, passage.catalogue
        scenario = voyage.home.scenario if voyage.home else settling.scenario_of(voyage, catalogue)
        super().__init__(services, passage, Start(scenario, voyage.seed, Mode.usual(scenario)))
        self._forecast = settling.forecast(voyage.settlers, catalogue)
        self._needs = {name: needs(name, catalogue) for name in voyage.settlers}
        self._journal = services.save_queue.journal()
        self._due = (
            float(settling.TURNS) if voyage.home else None
        )  # the turn that it has come to, once they are set down
        self._news: list[str] | None = None  # once it is over
        self._is_drawn = False
        if self._due is None:
            self.view.show(_unsettled(self.snapshot.board, voyage.settlers), self.snapshot.events, 0)

    @property
    def is_over(self) -> bool:
        return self._news is not None

    @property
    def frame_rate(self) -> int:
        return 0 if self._due is None or (self.is_over and self._is_drawn) else 30

    def update(self, seconds: float) -> Response:
        if self._due is not None and not self.is_over:
            rate = min(_FASTEST_RATE, _FIRST_RATE + self._due / 2)
            self._due = min(settling.TURNS, self._due + seconds * rate)
            self._play_to(int(self._due), 1 / rate)
            if self.snapshot.now.turn == settling.TURNS and self._journal.done():
                self.passage.settle(self.runner.game)
                self._news, self.focus.id = self._tidings(), "new-voyage"
                self.services.play_sound("win")
        return super().update(seconds)

    def _play_to(self, turn: int, seconds: float) -> None:
        game, deadline = self.runner.game, time.perf_counter() + _SPRINT_SECONDS
        game.world.engine = self.services.loader.engine
        while game.world.turn < turn - 1 and time.perf_counter() < deadline:
            game.do(parse(WAIT, game.world.scenario))
        if game.world.turn < turn:
            self.show(self.runner.tick(), seconds if game.world.turn < settling.TURNS else 0)

    def _tidings(self) -> list[str]:
        voyage = self.voyage
        earlier = Journal([one for one in self._journal.result().voyages if one.began_at < voyage.began_at], [])
        best, opened = earlier.best(voyage.tier, voyage.is_relaxed), opened_by(voyage, earlier, self.passage.catalogue)
        kind = tr("Your best relaxed score on this tier") if voyage.is_relaxed else tr("Your best score on this tier")
        record = f"{kind}!" if voyage.score > best else tr("{record} is {n}.", record=kind, n=best)
        return [record, *([tr("This win opens {names}.", names=listed(opened))] if opened else [])]

    def draw(self, ui: Ui) -> None:
        voyage, self._is_drawn = self.voyage, self.is_over
        rect = self.draw_board(ui, 350 + _ROW * len(voyage.settlers))
        heading = cut_top(rect, 36, 6)
        ui.icon("trophy" if self.is_over else "home", cut_left(heading, 32, 12).center, 30, "accent")
        ui.text(
            tr("The voyage is won") if self.is_over else tr("Home"), heading.midleft, 27, bold=True, room=heading.width
        )
        self._draw_progress(ui, cut_top(rect, 60, 6))
        self.draw_terms(ui, rect)
        self._draw_buttons(ui, cut_bottom(rect, 56, 12))
        self._draw_sum(ui, cut_bottom(rect, 44, 4))
        height = min(_ROW, rect.height / (len(voyage.settlers) + 1))
        for name in voyage.settlers:
            self._draw_settler(ui, cut_top(rect, height), name)
        row = cut_top(rect, height)
        ui.icon("star", cut_left(row, 38, 10).center, 22, "accent")
        _draw_line(ui, row, tr("Bonuses"), tr("{n} won, at a point each", n=voyage.bonuses), voyage.bonuses)

    def _draw_progress(self, ui: Ui, rect: FRect) -> None:
        if self._news is not None:
            ui.paragraph(" ".join(self._news), rect, 15, "good")
        elif self._due is None:
            ui.paragraph(
                tr(
                    "An empty island, at last. Each species that is still alive after {n} turns will score.",
                    n=settling.TURNS,
                ),
                rect,
                16,
            )
        else:
            ui.text(
                tr("Turn {n} of {all}", n=self.snapshot.now.turn, all=settling.TURNS), cut_top(rect, 30).midleft, 16
            )
            ui.box(bar := cut_top(rect, 8), "control", 4)
            ui.box(cut_left(bar, bar.width * self.snapshot.now.turn / settling.TURNS), "ability", 4)

    def _alive(self, name: str) -> int:
        scenario = self.snapshot.scenario
        return sum(
            int(self.snapshot.tally["alive"][kind]) for kind, one in enumerate(scenario.species, 1) if one.id == name
        )

    def _points(self, name: str) -> int:
        """As they stand: by the forecast at first, and then by who is alive."""
        if self.is_over and self.voyage.home:
            return self.voyage.home.points.get(name, 0)
        settlers = self.passage.catalogue.settlers
        if self._due is None:
            return self._forecast[name]
        return settlers[name].points if name in settlers and self._alive(name) else 0

    def _draw_settler(self, ui: Ui, rect: FRect, name: str) -> None:
        alive, brought = self._alive(name), self.voyage.settlers[name]
        food = "" if self._forecast[name] else self._needs[name]
        if self._due is None:
            about = (
                tr("{n} aboard, but no {food} to eat", n=brought, food=food) if food else tr("{n} aboard", n=brought)
            )
        elif alive:
            about = tr("{n} set down, {alive:,} alive", n=brought, alive=alive)
        else:
            about = tr("Died out: no {food} to eat", food=food) if food else tr("Died out")
        draw_species(ui, name, cut_left(rect, 38, 10).center, min(38, rect.height), None if alive else "highlight")
        _draw_line(ui, rect, label_of(ui.art.library, name), about, self._points(name))

    def _draw_sum(self, ui: Ui, rect: FRect) -> None:
        ui.box(cut_top(rect, 2, 4), "highlight", 1)
        total = self.voyage.bonuses + sum(map(self._points, self.voyage.settlers))
        ui.text(
            tr("Score") if self.is_over else tr("Forecast") if self._due is None else tr("So far"),
            rect.midleft,
            20,
            bold=True,
        )
        ui.text(trn("{n} point", "{n} points", total), rect.midright, 28, "accent", True, 1)

    def _draw_buttons(self, ui: Ui, rect: FRect) -> None:
        if not self.is_over:
            label, icon = (tr("Set them down"), "paw") if self._due is None else (tr("Skip to the end"), "step")
            ui.button(rect.inflate(0, -10), "go-on", label, self._go_on, icon, primary=self._due is None)
            return
        new, keep, menu = row_of(rect, 3)
        ui.button(
            new, "new-voyage", tr("New voyage"), lambda: Push(SettingOutScene(self.services)), "sail", primary=True
        )
        ui.button(keep, "keep-home", tr("Keep as a world"), self._keep, "home")
        ui.button(menu, "main-menu", tr("Menu"), Reset(), "menu")

    def _go_on(self) -> None:
        if self._due is None:
            self.show(self.snapshot, 0)
            self.services.play_sound("rescue")
        self._due = 0 if self._due is None else settling.TURNS

    def _keep(self) -> Open:
        start = Start.from_save(Saved.of(self.runner.game), self.services.installed.library)
        return Open(start, notice=tr("Home is a world of its own now. The journal will always have it as it was."))


def _unsettled(board: Board, names: Collection[str]) -> Board:
    kinds = [kind for kind, one in enumerate(board.scenario.species, 1) if one.id in names]
    return replace(board, kinds=np.where(np.isin(board.kinds, kinds), EMPTY, board.kinds).astype(np.uint8))


def _draw_line(ui: Ui, rect: FRect, name: str, about: str, points: int) -> None:
    ui.text(
        f"+{points}" if points else "0", cut_right(rect, 40, 4).midright, 20, "good" if points else "quiet", True, 1
    )
    ui.text(name, (rect.x, rect.centery - 9), 16, bold=True, room=rect.width)
    ui.text(about, (rect.x, rect.centery + 9), 13, "quiet", room=rect.width)
