"""The boat along the foot of Home: a card for each species aboard, before a season passes."""

from functools import partial

from pygame import FRect

from game.content.voyage_files import STOPS
from game.language import tr
from game.play.home_view import HomeView
from game.play.home_words import diet_of
from game.play.settling import Settling
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.voyage import ink
from game.ui.voyage.web_card import Deed
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

_WIDEST_CARD, _BUTTON = 128, 200


class BoatStrip:
    first_focus = "season"

    def __init__(self, sailing: VoyageSession, view: HomeView, names: Names) -> None:
        self._sailing, self._view, self._names, self._voyage = sailing, view, names, sailing.voyage
        self.settling = Settling(sailing.voyage, view, sailing.held_back)
        self.is_placing = False  # by keys

    def deeds(self) -> dict[str, Deed]:
        """What a press on each species in the web does."""
        settling, deeds = self.settling, {}
        for name in settling.able:
            tip = tr("Keep them aboard") if settling.is_set_down(name) else tr("Set them down")
            deeds[name] = Deed(tip, partial(settling.toggle, name))
        for name in settling.herds:
            deeds[name] = Deed(tr("Round them up"), partial(settling.round_up, name))
        if name := settling.rounded_up:
            deeds[name] = Deed(tr("Let them stay"), partial(settling.toggle, name))
        return deeds

    def _place(self, name: str) -> None:
        self.settling.in_hand, self.is_placing = name, True

    def draw(self, ui: Ui, rect: FRect) -> None:
        aboard, top = self.settling.aboard, cut_top(rect, 26, 6)
        title = tr("Whom will you set down?") if aboard else tr("The boat is empty")
        cut_left(top, ink.heading(ui, title, top.midleft, 22, 380), 16)
        ui.text(self._advice(), top.move(0, 2).midleft, 14, "quiet", room=top.width)
        button = cut_right(rect, _BUTTON, 14)
        settle = partial(self._sailing.settle, self.settling.plan)
        if self.settling.herds:
            how = tr("Choose an animal in the web to round it up: one kind in a season.")
            ui.paragraph(how, cut_bottom(button, 40, 4), 13, "quiet", align=0.5)
        ui.button(button.inflate(0, 56 - button.height), "season", tr("Let a season pass"), settle, "run", primary=True)
        rect.width = min(rect.width, len(aboard) * (_WIDEST_CARD + 8))
        for name, place in zip(aboard, row_of(rect, len(aboard)) if aboard else [], strict=True):
            self._draw_card(ui, place, name)

    def _advice(self) -> str:
        if self.is_placing:
            return tr("Arrows move them · Enter ends")
        if self._voyage.tier.none_wait:
            return tr("On this sea, whoever is not set down is let go.")
        if self._voyage.stop > STOPS:
            return tr("The last season. Those kept aboard can only replace what the storm takes of their kind.")
        if in_hand := self.settling.in_hand:
            return tr("The rest wait aboard. A click on the land moves the {who}.", who=self._names.plural(in_hand))
        return tr("The rest wait aboard.") if self._voyage.stores.aboard else ""

    def _draw_card(self, ui: Ui, rect: FRect, name: str) -> None:
        settling, count = self.settling, self.settling.aboard[name]
        is_down, is_able = settling.is_set_down(name), name in (*settling.able, settling.rounded_up)
        foot = cut_bottom(rect, 24, 6)
        if is_down:
            ui.button(
                foot, f"place:{name}", tr("Move them"), partial(self._place, name), chosen=name == settling.in_hand
            )
        else:
            fate = tr("Let go") if self._voyage.tier.none_wait else tr("Waits")
            ui.text(fate, foot.center, 13, "quiet", False, 0.5, foot.width)
        control = Control(f"aboard:{name}", rect.copy(), partial(settling.toggle, name) if is_able else None)
        control.tip = diet_of(name, self._view.web, self._names) if is_able else ""
        ui.plate(control, "text" if is_down else "highlight", 9)
        ui.box(rect.inflate(-3, -3), ui.mix("accent", "panel", 0.55) if is_down else "control", 8)
        if is_down:
            ink.badge(ui, (rect.right - 13, rect.y + 13), 16, "check", "good")
        rect = rect.inflate(-8, -8)
        text, tone = settling.remark(name)
        lines = 1 if ui.fits(text, rect.width, 13, True) else 2
        ui.paragraph(text, cut_bottom(rect, 17 * lines), 13, tone, True, 0.5)
        ui.text(self._names.several(name, count), cut_bottom(rect, 18).center, 14, "text", True, 0.5, rect.width)
        ink.creature(ui, self._names, name, rect.center, min(rect.size))
