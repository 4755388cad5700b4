"""An island's card on the chart."""

from collections import Counter

from pygame import FRect

from game.language import tr
from game.play.snapshot import Board
from game.play.voyage_words import group_of, prospect, task_and_bonus
from game.sim.spec.species import Species
from game.sim.start import first_board
from game.ui.board.picture import whole_island
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.draw.painter import LINE_SPACING
from game.ui.voyage.route import draw_species
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.catalogue import Catalogue
from game.voyage.run import Offer, Voyage


class OfferCard:
    def __init__(self, offer: Offer, voyage: Voyage, catalogue: Catalogue) -> None:
        scenario, self._offer = offer.scenario, offer
        self._board = Board.from_rows(scenario, *first_board(scenario, scenario.seed or 0))
        self._task, self._bonus = task_and_bonus(scenario)
        self._gain, self._why = prospect(voyage, offer.reward, catalogue)
        self._dangers = _dangers(self._board)

    def draw(self, ui: Ui, control: Control) -> None:
        is_chosen, rect, scenario = ui.choice_card(control), control.rect.copy(), self._offer.scenario
        rect.inflate_ip(-24, -24)
        self._draw_reward(ui, cut_bottom(rect, 64, 10))
        heading, tide = (
            cut_top(rect, 28).inflate(-4, 0),
            tr("Tide in {n}", n=scenario.goal.last_turn if scenario.goal else 0),
        )
        cut_right(heading, ui.text(tide, heading.midright, 16, bold=True, align=1), 6)
        ui.icon("wave", cut_right(heading, 18, 8).center, 18, "ability")
        ui.text(tr(scenario.name), heading.midleft, 23, "accent" if is_chosen else "text", True, room=heading.width)
        ui.text(tr(scenario.description), cut_top(rect, 20, 8).move(2, 0).midleft, 14, "quiet", room=rect.width)
        self._draw_terms(ui, cut_right(rect, 180, 14))
        ui.surface.blit(whole_island(ui.art, self._board, ui.pixels(rect).size), ui.pixels(rect))
        ui.round_off(rect, "panel", 10)
        if is_chosen:
            tag = FRect(0, 0, 112, 26).move_to(midbottom=(rect.centerx, rect.bottom + 5))
            ui.box(tag, "accent", 13)
            ui.icon("anchor", (tag.x + 19, tag.centery), 15, "on_accent")
            ui.text(tr("Land here"), (tag.x + 32, tag.centery), 15, "on_accent", True, room=74)

    def _draw_terms(self, ui: Ui, rect: FRect) -> None:
        size, gap = (16, 12) if rect.height > 220 else (14, 5)
        foot = cut_bottom(rect, 46, gap)
        ui.caption(tr("Dangers"), cut_top(foot, 16).midleft)
        if not self._dangers:
            ui.text(tr("None in sight"), foot.midleft, 15, "good")
        for species, count in self._dangers.most_common(3):
            ui.picture(ui.art.of(species), cut_left(foot, 32, 1).center, 32)
            cut_left(foot, ui.text(f"×{count}", foot.midleft, 15, "danger", True), 6)
        for title, text in ((tr("Task"), self._task), (tr("Bonus"), self._bonus)):
            if text and rect.height > 30:
                ui.caption(title, cut_top(rect, 16, 1).midleft)
                cut_top(rect, ui.paragraph(text, rect, size, bold=text is self._task), gap)
        if len(ui.wrap(tr(self._offer.hint), rect.width, 13)) * 13 * LINE_SPACING <= rect.height:
            ui.paragraph(tr(self._offer.hint), rect, 13, "quiet")

    def _draw_reward(self, ui: Ui, rect: FRect) -> None:
        offer = self._offer
        ui.box(rect, "control", 10)
        rect.inflate_ip(-16, -10)
        if not offer.reward:
            return
        draw_species(ui, offer.reward, cut_left(rect, 52, 10).center, 50)
        points = cut_right(rect, 64, 6)
        ui.text(f"+{self._gain}", (points.centerx, points.y + 19), 26, "good" if self._gain else "warning", True, 0.5)
        ui.text(tr("at home"), (points.centerx, points.bottom - 11), 13, "quiet", align=0.5, room=points.width)
        title = tr("Settlers: {settlers}", settlers=group_of(ui.art.library, offer.reward, offer.settlers))
        is_long = len(ui.wrap(self._why, rect.width, 14)) > 1
        ui.text(title, cut_top(rect, 20 if is_long else 30).midleft, 16, bold=True, room=rect.width)
        ui.paragraph(self._why, rect, 13 if is_long else 14, "quiet")


def _dangers(board: Board) -> Counter[Species]:
    """Whatever there could kill him."""
    there = [board.scenario.of(kind) for kind in board.grid.rows(board.kinds).ravel().tolist() if kind]
    his = max((one.strength for one in there if one.played), default=0)
    return Counter(one for one in there if one.burns or (one.is_animal and one.strength > his))
