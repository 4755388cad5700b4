"""Asking for a name: of a save, of a branch, or of a scenario made with the brush."""

from collections.abc import Callable
from pathlib import Path

from game.content.export import export
from game.history import slots
from game.language import tr
from game.play.snapshot import Board, Snapshot
from game.ui.draw.layout import cut_bottom, cut_top, row_of
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import ROW, Ui
from game.ui.widgets.focus import ERASE, Control, Response

_LONGEST_NAME = 80


class _NamingScene(Scene):
    first_focus = "name"

    def __init__(self, services: Services, suggestion: str) -> None:
        super().__init__(services)
        self._typed, self._suggestion = "", str(suggestion)

    @property
    def name(self) -> str:
        return self._typed if self._typed.strip() else self._suggestion

    def draw_form(self, ui: Ui, title: str, verb: str, confirm: Callable[[], Response], warning: str = "") -> None:
        rect = ui.sheet(title, 520, 220)
        ui.field(Control("name", cut_top(rect, ROW, 8), confirm, on_type=self._type), self._typed, self._suggestion)
        note, ink = (warning, "warning") if warning else (tr("Type a name, or keep this one."), "quiet")
        ui.text(note, cut_top(rect, 20).midleft, 14, ink, room=rect.width)
        left, right = row_of(cut_bottom(rect, 40), 2)
        ui.button(left, "cancel", tr("Cancel"), Pop())
        ui.button(right, "confirm", verb, confirm, "save", primary=True)

    def _type(self, text: str) -> None:
        self._typed = self._typed[:-1] if text == ERASE else (self._typed + text)[:_LONGEST_NAME]


class SaveScene(_NamingScene):
    def __init__(self, services: Services, snapshot: Snapshot, save: Callable[[Path, str], None]) -> None:
        super().__init__(services, tr("{world}, turn {n}", world=tr(snapshot.scenario.name), n=snapshot.now.turn))
        self._save = save

    def draw(self, ui: Ui) -> None:
        if slots.named_path(self.name).exists():
            warning = tr("A save has this name already, and will be replaced.")
            self.draw_form(ui, tr("Save the game"), tr("Replace"), self._confirm, warning)
        else:
            self.draw_form(ui, tr("Save the game"), tr("Save"), self._confirm)

    def _confirm(self) -> Response:
        self._save(slots.named_path(self.name), self.name)
        return Pop()


class RenameScene(_NamingScene):
    def __init__(self, services: Services, name: str, rename: Callable[[str], None]) -> None:
        super().__init__(services, name)
        self._rename = rename

    def draw(self, ui: Ui) -> None:
        self.draw_form(ui, tr("Name the branch"), tr("Rename"), self._confirm)

    def _confirm(self) -> Response:
        self._rename(self.name)
        return Pop()


class ExportScene(_NamingScene):
    def __init__(self, services: Services, board: Board) -> None:
        super().__init__(services, tr("My puzzle") if board.scenario.goal else tr("My world"))
        self._board = board

    def draw(self, ui: Ui) -> None:
        title = (
            tr("Export this board as a puzzle") if self._board.scenario.goal else tr("Export this board as a scenario")
        )
        self.draw_form(ui, title, tr("Export"), self._confirm)

    def _confirm(self) -> Response:
        board = self._board
        mod = export(self.name, board.scenario, board.grid.rows(board.kinds), board.grid.rows(board.ground))
        menu = tr("Challenges") if board.scenario.goal else tr("New world")
        if self.services.installed.uses_folder:
            self.services.toasts.say(tr("Exported. You will find it under {menu}, and in {mod}", menu=menu, mod=mod))
        else:
            self.services.toasts.say(tr("Exported. You will find it in {mod}", mod=mod))
        return Pop()
