"""A choice of boons along the foot of Home."""

from functools import partial

from pygame import FRect

from game.content.voyage_files import STOPS
from game.language import tr
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names, next_boon
from game.ui.draw.layout import cut_left, cut_top, row_of
from game.ui.voyage import ink
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.events import Table


class BoonStrip:
    first_focus = "take:0"

    def __init__(self, sailing: VoyageSession, names: Names) -> None:
        self._sailing, self._names, self._voyage = sailing, names, sailing.voyage

    def draw(self, ui: Ui, rect: FRect) -> None:
        top, offered = cut_top(rect, 26, 8), self._voyage.boons_offered
        cut_left(top, ink.heading(ui, tr("Choose a boon"), top.midleft, 22, 300), 16)
        why = tr("It lasts the rest of the voyage.")
        if self._voyage.has_storm and self._voyage.stop <= STOPS:
            why = f"{why} {next_boon(self._voyage)}"
        ui.text(why, top.move(0, 2).midleft, 14, "quiet", room=top.width)
        for number, (name, place) in enumerate(zip(offered, row_of(rect, 3, 16), strict=False)):
            control = Control(f"take:{number}", place.inflate(-4, -4), partial(self._sailing.take_boon, name))
            self._draw_card(ui, control, offered[name])

    def _draw_card(self, ui: Ui, control: Control, boon: Table) -> None:
        is_chosen, rect = ui.choice_card(control), control.rect.inflate(-24, -20)
        medal = cut_left(rect, 76, 12).center
        ink.disc(ui, medal, 76, ui.mix("accent", "panel", 0.2 if is_chosen else 0.7))
        if source := boon.get("from"):
            ink.creature(ui, self._names, source, medal, 58)
            ink.badge(ui, (medal[0] + 27, medal[1] + 27), 24, boon.get("icon", "star"), "text")
        else:
            ui.icon(boon.get("icon", "star"), medal, 40)
        ink.heading(ui, tr(boon.get("name", "")), cut_top(rect, 26, 2).midleft, 19, rect.width)
        ui.paragraph(tr(boon.get("description", "")), rect, 15)
