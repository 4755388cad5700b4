"""Naming a save."""

from collections.abc import Callable
from pathlib import Path

from game.history import slots
from game.ui.context import Context
from game.ui.focus import Control
from game.ui.layout import cut_bottom, cut_top, tiles
from game.ui.scene import Pop, Response, Scene
from game.ui.widgets import ERASE, ROW, Ui

_LONGEST_NAME = 80


class SaveScene(Scene):
    first_focus = "Name"

    def __init__(self, context: Context, suggestion: str, save: Callable[[Path, str], None]) -> None:
        super().__init__(context)
        self.typed, self._suggestion, self._save = "", suggestion, save

    @property
    def name(self) -> str:
        return self.typed if self.typed.strip() else self._suggestion

    def draw(self, ui: Ui) -> None:
        rect, replaces = ui.sheet("Save the game", 520, 220), slots.named_path(self.name).exists()
        ui.field(
            Control("Name", cut_top(rect, ROW, 8), self._confirm, on_type=self._type), self.typed, self._suggestion
        )
        note = "A save has this name already, and will be replaced." if replaces else "Type a name, or keep this one."
        ui.text(note, cut_top(rect, 20).midleft, 14, "warning" if replaces else "quiet")
        cancel, confirm = tiles(cut_bottom(rect, 40), 2, 2, 40)
        ui.button(cancel, "Cancel", Pop())
        ui.button(confirm, "Replace" if replaces else "Save", self._confirm, "save", primary=True)

    def _type(self, text: str) -> None:
        self.typed = self.typed[:-1] if text == ERASE else (self.typed + text)[:_LONGEST_NAME]

    def _confirm(self) -> Response:
        self._save(slots.named_path(self.name), self.name)
        return Pop()
