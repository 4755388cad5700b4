"""The boat along the foot of Home: whom to set down and where, and whom to round up, before a season passes."""

from functools import partial

from pygame import FRect

from game.content.voyage_files import STOPS
from game.language import tr, trn
from game.play.home_view import HomeView
from game.play.home_words import diet_of, meaning
from game.play.remark import Remark
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.voyage import ink
from game.ui.voyage.web_card import Deed
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage import home

_WIDEST_CARD, _BUTTON = 128, 200


class BoatStrip:
    first_focus = "season"

    def __init__(self, sailing: VoyageSession, view: HomeView, names: Names) -> None:
        self._sailing, self._view, self._names, self._voyage = sailing, view, names, sailing.voyage
        usual = home.usual_plan(self._voyage, view.world)
        self.plan = {name: place for name, place in usual.items() if name not in sailing.held_back}
        self._shelved: dict[str, home.Place] = {}  # where those aboard were to go, before their kind was rounded up
        self.in_hand = ""  # the one that a click on the land moves
        self.is_placing = False  # by keys
        aboard = self._voyage.stores.aboard
        self._able = [name for name in aboard if home.can_settle(self._voyage, view.world, name)]
        self._meanings = {name: meaning(name, aboard, self._voyage, view.world, view.web) for name in aboard}
        self._try_out()

    def move_to(self, cell: int) -> None:
        if self.in_hand:
            self.plan[self.in_hand] = cell
            self._view.try_out(self._voyage, self.plan)

    @property
    def cell_in_hand(self) -> int:
        placed = self._view.prospect.placed
        if isinstance(chosen := self.plan.get(self.in_hand), int):
            return chosen
        return next((cell for cell in placed if placed[cell] == self.in_hand), 0)

    @property
    def rounded_up(self) -> list[str]:
        return [name for name, place in self.plan.items() if place == home.ABOARD]

    def deed_for(self, name: str) -> Deed | None:
        """What a press on that species in the web does."""
        if name in self.rounded_up:
            return Deed(tr("Let them stay"), partial(self._toggle, name))
        if home.can_round_up(self._voyage, self._view.world, name):
            return Deed(tr("Round them up"), partial(self._round_up, name))
        if name in self._able:
            return Deed(
                tr("Keep them aboard") if name in self.plan else tr("Set them down"), partial(self._toggle, name)
            )
        return None

    def _round_up(self, name: str) -> None:
        """One species in a season, so this takes the place of any other."""
        for other in self.rounded_up:
            self._toggle(other)
        if name in self.plan:
            self._shelved[name] = self.plan[name]
        self.plan[name] = home.ABOARD
        self._try_out()

    def _toggle(self, name: str) -> None:
        if name in self._shelved:
            self.plan[name] = self._shelved.pop(name)
        elif name in self.rounded_up:
            del self.plan[name]
        elif name in self.plan:
            del self.plan[name]
            self._sailing.held_back.add(name)
        else:
            self.plan[name] = None
            self._sailing.held_back.discard(name)
        self._try_out()

    def _try_out(self) -> None:
        self.in_hand = next((name for name in reversed(self.plan) if name not in self.rounded_up), "")
        self._view.try_out(self._voyage, self.plan)

    def _place(self, name: str) -> None:
        self.in_hand, self.is_placing = name, True

    def draw(self, ui: Ui, rect: FRect) -> None:
        aboard, top = list(dict.fromkeys([*self._voyage.stores.aboard, *self.rounded_up])), cut_top(rect, 26, 6)
        title = tr("Whom will you set down?") if aboard else tr("The boat is empty")
        cut_left(top, ink.heading(ui, title, top.midleft, 22, 380), 16)
        ui.text(self._advice(), top.move(0, 2).midleft, 14, "quiet", room=top.width)
        button = cut_right(rect, _BUTTON, 14)
        settle = partial(self._sailing.settle, dict(self.plan))
        if any(home.can_round_up(self._voyage, self._view.world, name) for name in self._voyage.counts):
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
        if self.in_hand:
            return tr(
                "The rest wait aboard. A click on the land moves the {who}.", who=self._names.plural(self.in_hand)
            )
        return tr("The rest wait aboard.") if self._voyage.stores.aboard else ""

    def _draw_card(self, ui: Ui, rect: FRect, name: str) -> None:
        is_rounded_up, count = name in self.rounded_up, self._voyage.stores.aboard.get(name, 0)
        is_down, is_able = name in self.plan and not is_rounded_up, name in self._able or is_rounded_up
        if is_rounded_up:
            count += self._voyage.counts[name]
        foot = cut_bottom(rect, 24, 6)
        if is_down:
            ui.button(foot, f"place:{name}", tr("Move them"), partial(self._place, name), chosen=name == self.in_hand)
        else:
            ui.text(
                tr("Let go") if self._voyage.tier.none_wait else tr("Waits"),
                foot.center,
                13,
                "quiet",
                False,
                0.5,
                foot.width,
            )
        control = Control(f"aboard:{name}", rect.copy(), partial(self._toggle, name) if is_able else None)
        control.tip = diet_of(name, self._view.web, self._names) if is_able else ""
        ui.plate(control, "text" if is_down else "highlight", 9)
        ui.box(rect.inflate(-3, -3), ui.mix("accent", "panel", 0.55) if is_down else "control", 8)
        if is_down:
            ink.badge(ui, (rect.right - 13, rect.y + 13), 16, "check", "good")
        rect = rect.inflate(-8, -8)
        text, tone = self._remark(name)
        lines = 1 if ui.fits(text, rect.width, 13, True) else 2
        ui.paragraph(text, cut_bottom(rect, 17 * lines), 13, tone, True, 0.5)
        ui.text(self._names.several(name, count), cut_bottom(rect, 18).center, 14, "text", True, 0.5, rect.width)
        ink.creature(ui, self._names, name, rect.center, min(rect.size))

    def _remark(self, name: str) -> Remark:
        if name in self.rounded_up:
            return Remark(tr("Rounded up"), "warning")
        if name not in self.plan and self._is_a_reserve(name):
            return Remark(tr("Storm reserve"), "text")
        founders = list(self._view.prospect.placed.values()).count(name)
        if founders > self._voyage.stores.aboard[name] and self._meanings[name].tone == "good":
            return Remark(trn("Founds {n}", "Founds {n}", founders), "good")
        return self._meanings[name]

    def _is_a_reserve(self, name: str) -> bool:
        voyage = self._voyage
        is_an_animal_there = name in voyage.counts and self._view.web.species[name].is_animal
        return is_an_animal_there and voyage.has_storm and not voyage.tier.none_wait
