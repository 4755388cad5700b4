"""The question before a game that could not be saved is left."""

from msgspec.structs import replace

from game.language import tr
from game.ui.draw.layout import cut_bottom, row_of
from game.ui.scene import Open, Pop, Reset, Sail, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui


class UnsavedScene(Scene):
    first_focus = "stay"

    def __init__(self, services: Services, problem: str, leaving: Open | Reset | Sail) -> None:
        super().__init__(services)
        self._problem = problem
        # Its notice may promise that the game is under Load.
        self._leaving = replace(leaving, notice="") if isinstance(leaving, Open) else leaving

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("This game could not be saved"), 560, 280)
        stay, leave = row_of(cut_bottom(rect, 40, 10), 2)
        warning = tr("If you leave it now, all that you did since its last save is lost.")
        ui.prose("why", rect, [(warning, "text"), (self._problem, "warning")])
        ui.button(stay, "stay", tr("Keep playing"), Pop(), primary=True)
        ui.button(leave, "leave-anyway", tr("Leave it anyway"), self._leaving, "trash")
