"""A voyage that is lost: why, its last turns to step through, and a rewind if one is left."""

from pygame import FRect

from game.language import later, tr, trn
from game.play.passage import Passage
from game.text.chronicle import cause_of_death
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_left, cut_right, cut_top, row_of
from game.ui.scene import Push, Reset, Sail
from game.ui.services import Services
from game.ui.voyage.route import draw_beads
from game.ui.voyage.setting_out import SettingOutScene, set_out_again
from game.ui.voyage.showing import ShowingScene
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.voyage.run import MOST_UNDONE

_TITLES = {"died": (later("You died"), "skull"), "missed": (later("You missed the tide"), "wave")}
_TURN_SECONDS = 0.35


class WreckScene(ShowingScene):
    def __init__(self, services: Services, passage: Passage) -> None:
        super().__init__(services, passage, passage.island)
        self._end, self._cause = self.snapshot.position, self._why()
        self.focus.id = "rewind" if self.voyage.can_rewind else "turns"

    def _why(self) -> str:
        match self.voyage.legs[-1].ending:
            case "died":
                return cause_of_death(self.snapshot.now, self.snapshot.scenario)
            case "missed" if self.voyage.must_do_the_task:
                return tr("The boat had to leave without you.")
            case "missed":
                return tr("The boat had to leave without you. Sail from beside it, even with the task undone.")
        if self.voyage.undone > MOST_UNDONE:
            return tr("You left {n} tasks undone, which is one too many.", n=self.voyage.undone)
        return tr("You left the last task undone, and it cannot be skipped.")

    def handle(self, action: Action) -> Response:
        return self._rewind() if action is Action.BACK and self.voyage.can_rewind else super().handle(action)

    def draw(self, ui: Ui) -> None:
        voyage = self.voyage
        rect, (title, emblem) = (
            self.draw_board(ui, 432 if voyage.can_rewind else 376),
            _TITLES.get(voyage.legs[-1].ending or "", (later("The voyage is over"), "flag")),
        )
        heading = cut_top(rect, 40, 8)
        ui.icon(emblem, cut_left(heading, 36, 12).center, 34, "danger")
        ui.text(tr(title), heading.midleft, 27, bold=True, room=heading.width)
        ui.paragraph(self._cause, cut_top(rect, 66, 6), 16)
        draw_beads(ui, cut_top(rect, 24, 16), voyage)
        ui.caption(tr("See how it happened"), cut_top(rect, 16, 6).midleft)
        self._draw_stepper(ui, cut_top(rect, 40, 22))
        self.draw_terms(ui, rect)
        if voyage.can_rewind:
            label = (
                tr("Take the turn back") if voyage.is_relaxed else tr("Take the turn back ({n} left)", n=voyage.rewinds)
            )
            ui.button(cut_top(rect, 46, 10), "rewind", label, self._rewind, "back", primary=True)
        new, again, menu = row_of(cut_top(rect, 62), 3)
        ui.button(
            new,
            "new-voyage",
            tr("New voyage"),
            lambda: Push(SettingOutScene(self.services)),
            "sail",
            primary=not voyage.can_rewind,
        )
        ui.button(again, "same-seed", tr("Same seed"), lambda: set_out_again(self.services, voyage), "restart")
        ui.button(menu, "main-menu", tr("Menu"), Reset(), "menu")

    def _draw_stepper(self, ui: Ui, rect: FRect) -> None:
        position = self.snapshot.position
        control = Control("turns", rect.copy(), lambda: self._step(-1), self._step)
        control.on_point = lambda point, _: self._step(-1 if point.x < control.rect.centerx else 1)
        ui.plate(control)
        ui.icon("left", cut_left(rect, 44).center, 18, "text" if position else "highlight")
        ui.icon("right", cut_right(rect, 44).center, 18, "text" if position < self._end else "highlight")
        back = self._end - position
        ui.text(
            trn("{n} turn before the end", "{n} turns before the end", back) if back else tr("The end"),
            rect.center,
            16,
            bold=True,
            align=0.5,
        )

    def _step(self, by: int) -> None:
        if by < 0 < self.snapshot.position:
            self.show(self.runner.step_through_time(-1), 0)
        elif by > 0 and self.snapshot.position < self._end:
            self.show(self.runner.tick(), _TURN_SECONDS)

    def _rewind(self) -> Sail:
        self.passage.rewind()
        return Sail(self.passage)
