"""A board that is watched and not played, with a panel at its right."""

from pygame import FRect

from game.play.danger import Danger
from game.play.passage import Passage
from game.play.runner import GameRunner
from game.play.snapshot import Snapshot
from game.play.start import Start
from game.play.voyage_words import terms_of
from game.ui.board.view import BoardView
from game.ui.draw.layout import cut_bottom, cut_right
from game.ui.services import Services
from game.ui.voyage.base import VoyageScene
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response

_PANEL = 390


class ShowingScene(VoyageScene):
    def __init__(self, services: Services, passage: Passage, start: Start) -> None:
        super().__init__(services, passage)
        self.runner = GameRunner(start.begin(services.loader.engine, services.settings.history_mib * 2**20))
        self.runner.view = None
        self.snapshot = self.runner.retell()
        self.view = BoardView(self.snapshot.board)
        self.show(self.snapshot, 0)

    @property
    def frame_rate(self) -> int:
        return 60 if self.view.is_moving or self.view.boat.is_moving else 0

    def show(self, snapshot: Snapshot | None, seconds: float) -> None:
        self.snapshot = snapshot or self.snapshot
        self.view.tell(self.snapshot, 0 if self.services.settings.reduced_motion else seconds)

    def update(self, seconds: float) -> Response:
        self.view.update(seconds, self.services.settings.reduced_motion)
        return None

    def draw_board(self, ui: Ui, height: float) -> FRect:
        """Returns the room inside a panel of that height."""
        room = ui.screen.inflate(-32, -32)
        panel = cut_right(room, _PANEL, 8)
        room = room.inflate(-110, 0) if self.snapshot.scenario.boat else room
        self.view.draw(ui, room, self.snapshot, Danger({}))
        return ui.card(panel.inflate(0, min(0, height - panel.height)), "panel").inflate(-16, -18)

    def draw_terms(self, ui: Ui, panel: FRect) -> None:
        """Cuts their room off its foot."""
        terms = terms_of(self.voyage, self.passage.catalogue)
        ui.text(terms, cut_bottom(panel, 16, 10).center, 13, "quiet", align=0.5, room=panel.width)
