"""Asking for a name: of a save, or of a scenario made with the brush."""

from collections.abc import Callable
from pathlib import Path

from game.content.export import export
from game.history import slots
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
        self._typed, self._suggestion = "", suggestion

    @property
    def name(self) -> str:
        return self._typed if self._typed.strip() else self._suggestion

    def draw_form(self, ui: Ui, title: str, verb: str, confirm: Callable[[], Response], warning: str = "") -> None:
        rect = ui.sheet(title, 520, 220)
        ui.field(Control("name", cut_top(rect, ROW, 8), confirm, on_type=self._type), self._typed, self._suggestion)
        note, ink = (warning, "warning") if warning else ("Type a name, or keep this one.", "quiet")
        ui.text(note, cut_top(rect, 20).midleft, 14, ink)
        left, right = row_of(cut_bottom(rect, 40), 2)
        ui.button(left, "cancel", "Cancel", Pop())
        ui.button(right, "confirm", verb, confirm, "save", primary=True)

    def _type(self, text: str) -> None:
        self._typed = self._typed[:-1] if text == ERASE else (self._typed + text)[:_LONGEST_NAME]


class SaveScene(_NamingScene):
    def __init__(self, services: Services, snapshot: Snapshot, save: Callable[[Path, str], None]) -> None:
        super().__init__(services, f"{snapshot.scenario.name}, turn {snapshot.now.turn}")
        self._save = save

    def draw(self, ui: Ui) -> None:
        if slots.named_path(self.name).exists():
            warning = "A save has this name already, and will be replaced."
            self.draw_form(ui, "Save the game", "Replace", self._confirm, warning)
        else:
            self.draw_form(ui, "Save the game", "Save", self._confirm)

    def _confirm(self) -> Response:
        self._save(slots.named_path(self.name), self.name)
        return Pop()


class ExportScene(_NamingScene):
    def __init__(self, services: Services, board: Board) -> None:
        super().__init__(services, "My puzzle" if board.scenario.goal else "My world")
        self._board = board

    def draw(self, ui: Ui) -> None:
        what = "puzzle" if self._board.scenario.goal else "scenario"
        self.draw_form(ui, f"Export this board as a {what}", "Export", self._confirm)

    def _confirm(self) -> Response:
        board = self._board
        mod = export(self.name, board.scenario, board.grid.rows(board.kinds), board.grid.rows(board.ground))
        menu = "Challenges" if board.scenario.goal else "New world"
        listed = f"under {menu}, and " if self.services.installed.uses_folder else ""
        self.services.toasts.say(f"Exported. You will find it {listed}in {mod}")
        return Pop()
