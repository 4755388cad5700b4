"""The chart: the route so far, and a choice of islands."""

from functools import partial

from pygame import FRect

from game.errors import InputError
from game.language import tr
from game.play.passage import Passage
from game.play.voyage_words import terms_of
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_right, cut_top, row_of
from game.ui.menus.mods import ModsScene
from game.ui.scene import Push, Reset, Sail
from game.ui.services import Services
from game.ui.voyage import stores
from game.ui.voyage.base import VoyageScene
from game.ui.voyage.offers import OfferCard
from game.ui.voyage.route import draw_route
from game.ui.voyage.sea import draw_sea
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.voyage.run import STOPS

_SAILING_SECONDS = 1.0
_WIDEST, _TALLEST = 1240, 800


class SeaScene(VoyageScene):
    """The route above, the stores below, and a choice between them."""

    toasts_at = 60

    def __init__(self, services: Services, passage: Passage) -> None:
        super().__init__(services, passage)
        self.sailed = 0.0

    def draw_frame(self, ui: Ui, title: str, about: str) -> FRect:
        """Returns the room for the choice."""
        draw_sea(ui)
        rect = FRect(0, 0, min(_WIDEST, ui.screen.width - 32), min(_TALLEST, ui.screen.height - 24))
        rect.center = ui.screen.center
        heading = cut_top(rect, 36)
        ui.button(cut_right(heading, 36, 12), "pause", "", Action.PAUSE, "menu")
        used = ui.text(title, heading.midleft, 27, bold=True) + 14
        used += ui.text(about, (heading.x + used, heading.centery + 3), 16, room=heading.width - used) + 24
        if ui.width(terms := terms_of(self.voyage, self.passage.catalogue), 14) < heading.width - used:
            ui.text(terms, heading.midright, 14, ui.mix("ability", "text", 0.6), align=1)
        stores.draw(ui, cut_bottom(rect, stores.HEIGHT, 14), self.voyage, self.passage.catalogue)
        draw_route(ui, cut_top(rect, max(112, 0.27 * rect.height - 6), 12), self.voyage, self.sailed)
        return rect


class ChartScene(SeaScene):
    first_focus = "island:0"

    def __init__(self, services: Services, passage: Passage) -> None:
        super().__init__(services, passage)
        self.cards: list[OfferCard] = []
        self.problem, self._drawn = "", (0, "", 0.0, False)
        self.update(0)

    @property
    def frame_rate(self) -> int:
        return 0 if self._drawn == self._news else 60

    @property
    def _news(self) -> tuple[int, str, float, bool]:
        return len(self.cards), self.problem, self.sailed, self.passage.awaits_the_compiler

    def uncover(self) -> None:
        self.cards = []  # The language may have changed.
        self.update(0)

    def update(self, seconds: float) -> Response:
        self.sailed = 1 if self.services.settings.reduced_motion else min(1, self.sailed + seconds / _SAILING_SECONDS)
        if not self.cards:
            before = self.problem
            try:
                if self.passage.fill_chart():
                    self.cards = [OfferCard(one, self.voyage, self.passage.catalogue) for one in self.voyage.offers]
                self.problem = ""
            except InputError as error:
                self.problem = error.problems[0]
            if self.problem != before:
                self.focus.id = "mods" if self.problem else self.first_focus
        return None

    def draw(self, ui: Ui) -> None:
        voyage, self._drawn = self.voyage, self._news
        about = tr("Choose an island. Do its task, and its settlers sail home with you.")
        if voyage.legs and voyage.legs[-1].ending == "undone":
            about = tr("You sailed with that task undone. Choose the next island.")
        if voyage.must_do_the_task:
            about = (
                tr("The last task cannot be skipped.")
                if voyage.stop == STOPS
                else tr("You can leave no more tasks undone.")
            )
        rect = self.draw_frame(ui, tr("Stop {n} of {all}", n=voyage.stop, all=STOPS + 1), about)
        if self.problem:
            self._draw_problem(ui, rect)
        elif not self.cards:
            ui.text(tr("Looking for land…"), rect.center, 22, bold=True, align=0.5)
            if self.passage.awaits_the_compiler:
                ui.text(tr("On the first launch, this takes up to a minute."), rect.move(0, 30).center, align=0.5)
        elif len(self.cards) == 1:
            rect.inflate_ip(-rect.width / 2, 0)
        for number, place in enumerate(row_of(rect, len(self.cards), 20) if self.cards else []):
            self.cards[number].draw(ui, Control(f"island:{number}", place, partial(self._land, number)))

    def _draw_problem(self, ui: Ui, rect: FRect) -> None:
        rect = ui.card(FRect(0, 0, 560, 170).move_to(center=rect.center), "problem", "warning").inflate(-12, -12)
        mods, menu = row_of(cut_bottom(rect, 42, 8), 2)
        ui.paragraph(self.problem, rect, 17)
        ui.button(mods, "mods", tr("Mods"), lambda: Push(ModsScene(self.services)), "mod", primary=True)
        ui.button(menu, "main-menu", tr("Main menu"), Reset(), "menu")

    def _land(self, number: int) -> Sail:
        self.passage.land(number)
        self.services.play_sound("sail")
        return Sail(self.passage)
