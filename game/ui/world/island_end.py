"""The card at the end of a voyage's island. Until he goes on from it, the last turn can still be taken back."""

from game.language import tr
from game.play.island import Island
from game.sim.asking.player import has_died
from game.text.chronicle import cause_of_death
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, row_of
from game.ui.menus.pause import PauseScene
from game.ui.scene import Push, Sail, Scene, back_with
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response

WIDTH = 420


class IslandEndScene(Scene):
    backdrop_light = 255

    def __init__(self, services: Services, island: Island) -> None:
        super().__init__(services)
        self._island, self._snapshot = island, island.session.snapshot
        self.focus.id = "rewind" if island.can_rewind and not self._snapshot.standing.has_sailed else "go-on"

    def handle(self, action: Action) -> Response:
        if action is Action.BACK and self._island.can_rewind:
            return back_with(action)
        if action is Action.PAUSE:
            return Push(PauseScene(self.services, has_saves=False))
        return self.focus.navigate(action)

    def draw(self, ui: Ui) -> None:
        island = self._island
        rect = ui.sheet(tr(island.name), WIDTH, 230, 1)
        rewind, go_on = row_of(cut_bottom(rect, 46, 10), 2)
        ui.paragraph(self._verdict(), rect, 17)
        ui.button(rewind, "rewind", tr("Take the turn back"), back_with(Action.BACK), "back", enabled=island.can_rewind)
        ui.button(go_on, "go-on", tr("Go on"), self._go_on, "sail", primary=True)

    def _verdict(self) -> str:
        snapshot = self._snapshot
        if has_died(snapshot.now):
            return cause_of_death(snapshot.now, snapshot.scenario)
        if snapshot.outcome == "won":
            return tr("Task done!")
        return tr("You sailed with the task undone.") if snapshot.standing.has_sailed else tr("You missed the tide.")

    def _go_on(self) -> Sail:
        self._island.leave()
        return Sail(self._island.sailing)
