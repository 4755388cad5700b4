"""Asks before the boat leaves with the task undone."""

from game.language import tr
from game.play.session import Session
from game.ui.draw.layout import cut_bottom, row_of
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui


class SailingScene(Scene):
    first_focus = "stay"

    def __init__(self, services: Services, session: Session) -> None:
        super().__init__(services)
        self._session = session

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("Sail now?"), 440, 210)
        stay, sail = row_of(cut_bottom(rect, 42, 10), 2)
        ui.paragraph(tr("The task is not done, and there is no coming back for it."), rect, 16)
        ui.button(stay, "stay", tr("Stay"), Pop(), "anchor", primary=True)
        ui.button(sail, "sail-anyway", tr("Sail anyway"), self._sail, "sail")

    def _sail(self) -> Pop:
        self._session.move("sail")
        return Pop()
