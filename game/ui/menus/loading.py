"""The list of saves."""

import time
from concurrent.futures import Future

import numpy as np
from pygame import FRect

from game.history.saved import Header
from game.history.slots import Entry
from game.language import tr
from game.play.snapshot import Board
from game.ui.board.picture import thumbnail
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.scene import Open, Pop, Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response

_ROW = 88


def describe(entry: Entry) -> str:
    return (
        tr("{world}, turn {n:,}", world=tr(entry.header.scenario.name), n=entry.header.turn)
        if entry.header
        else entry.problem
    )


class LoadScene(Scene):
    first_focus = "save:0"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.uncover()

    @property
    def frame_rate(self) -> int:
        return 0 if self._is_drawn else 10

    def uncover(self) -> None:
        self._listing: Future[list[Entry]] | None = self.services.save_queue.listing()
        self.entries: list[Entry] = []
        self._boards: list[Board | None] = []
        self._is_drawn = False
        self.update(0)

    def update(self, seconds: float) -> Response:
        if self._listing and self._listing.done():
            self.entries = sorted(self._listing.result(), key=lambda entry: entry.is_earlier_autosave)
            self._listing = None
            self._boards = [_board(entry.header) if entry.header else None for entry in self.entries]
        return None

    def draw(self, ui: Ui) -> None:
        rect, self._is_drawn = ui.sheet(tr("Load a game"), 720, 600), not self._listing
        ui.text(tr("You can also drop a save on this window."), cut_bottom(rect, 18, 10).midleft, 14, "quiet")
        if not self.entries:
            ui.text(
                tr("Saving…") if self._listing else tr("There are no saves yet."), rect.center, 17, "quiet", align=0.5
            )
        for number, place in ui.tiled("saves", rect, range(len(self.entries)), 1, _ROW):
            if place.colliderect(rect.inflate(0, 4 * _ROW)):
                self._draw_entry(ui, place, number)

    def _draw_entry(self, ui: Ui, rect: FRect, number: int) -> None:
        entry, board, bin_place = self.entries[number], self._boards[number], cut_right(rect, 44, 8)
        ui.plate(Control(f"save:{number}", rect.copy(), Open(entry.path)))
        ask = Push(DeleteScene(self.services, entry))
        ui.button(bin_place, f"delete:{number}", "", ask, "trash", tip=tr("Delete"))
        rect.inflate_ip(-16, -16)
        picture = cut_left(rect, 120, 14)
        if board:
            ui.surface.blit(thumbnail(ui.art, board, ui.pixels(picture).size, _subject(board)), ui.pixels(picture))
        else:
            ui.icon("warning", picture.center, 32, "warning")
        ui.text(entry.title, cut_top(rect, 28).midleft, 18, bold=True, room=rect.width)
        if header := entry.header:
            world = tr(
                "Seed {seed} · {width} × {height}",
                seed=header.seed,
                width=header.scenario.width,
                height=header.scenario.height,
            )
            about = world if entry.title == describe(entry) else f"{describe(entry)} · {world}"
            ui.text(about, cut_top(rect, 22).midleft, room=rect.width)
            ui.text(time.strftime("%Y-%m-%d %H:%M", time.localtime(header.saved_at)), rect.midleft, 14, "quiet")
        else:
            ui.paragraph(entry.problem, rect, 14, "warning")


def _board(header: Header) -> Board:
    scenario, preview = header.scenario, header.preview
    kinds, ground = (
        np.frombuffer(part, np.uint8).reshape(-1, preview.width) for part in (preview.kinds, preview.ground)
    )
    return Board.from_rows(scenario, kinds, ground)


def _subject(board: Board) -> int:
    played = [kind for kind, species in enumerate(board.scenario.species, 1) if species.played]
    middle = board.grid.cell(board.grid.width // 2, board.grid.height // 2)
    return int(next(iter(np.flatnonzero(np.isin(board.kinds, played))), middle))


class DeleteScene(Scene):
    first_focus = "keep-it"

    def __init__(self, services: Services, entry: Entry) -> None:
        super().__init__(services)
        self._entry = entry

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("Delete this save?"), 480, 210)
        ui.text(self._entry.title, cut_top(rect, 24, 2).midleft, 17, bold=True, room=rect.width)
        ui.text(describe(self._entry), cut_top(rect, 22).midleft, ink="quiet", room=rect.width)
        keep, delete = row_of(cut_bottom(rect, 40), 2)
        ui.button(keep, "keep-it", tr("Keep it"), Pop(), primary=True)
        ui.button(delete, "delete-for-good", tr("Delete for good"), self._delete, "trash")

    def _delete(self) -> Response:
        self.services.save_queue.delete(self._entry.path)
        return Pop()
