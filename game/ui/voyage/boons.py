"""After a task is done: what it won, and a choice of boons."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.play.voyage_words import group_of
from game.ui.draw.layout import cut_top, row_of
from game.ui.scene import Sail
from game.ui.voyage.chart import SeaScene
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.voyage.run import Table

_CARD = 290, 250


class BoonScene(SeaScene):
    first_focus = "take:0"

    def update(self, seconds: float) -> Response:
        self.passage.look_ahead()
        return None

    def draw(self, ui: Ui) -> None:
        leg, offered = self.voyage.legs[-1], self.voyage.boons_offered
        settlers = group_of(ui.art.library, leg.offer.reward, leg.offer.settlers)
        won = [tr("Aboard for home: {settlers}.", settlers=settlers)] * bool(leg.offer.reward)
        won += [tr("The bonus gives a point, and a use of your ability.")] * leg.has_bonus
        rect = self.draw_frame(ui, tr("Task done!"), " ".join(won))
        size = len(offered) * (_CARD[0] + 20) - 20, min(rect.height, _CARD[1] + 50)
        rect = FRect((0, 0), size).move_to(center=rect.center)
        ui.text(tr("Choose a boon, for the rest of the voyage"), cut_top(rect, 36, 14).center, 21, bold=True, align=0.5)
        for number, (name, place) in enumerate(zip(offered, row_of(rect, len(offered), 20), strict=True)):
            _draw_card(ui, Control(f"take:{number}", place, partial(self._take, name)), offered[name])

    def _take(self, name: str) -> Sail:
        self.passage.take_boon(name)
        self.services.play_sound("ability")
        return Sail(self.passage)


def _draw_card(ui: Ui, control: Control, boon: Table) -> None:
    is_chosen, rect = ui.choice_card(control), control.rect.inflate(-40, -40)
    medal = cut_top(rect, 88, 12).inflate(88 - rect.width, 0)
    ui.box(medal, "accent" if is_chosen else "control", 44)
    ui.icon(boon.get("icon", "star"), medal.center, 46, "on_accent" if is_chosen else "accent")
    ui.text(tr(boon.get("name", "")), cut_top(rect, 28, 8).center, 23, bold=True, align=0.5, room=rect.width)
    ui.paragraph(tr(boon.get("description", "")), rect, 16, ui.mix("quiet", "text", 0.5), align=0.5)
