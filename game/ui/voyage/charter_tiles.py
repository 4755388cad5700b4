"""Choosing a Home as he sets out: a tile for each charter, and the terms of the one that is chosen."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from pygame import FRect

from game.content.layers import name_from
from game.content.library import Library
from game.errors import InputError
from game.language import tr
from game.play.home_words import goal_text
from game.play.voyage_words import Names, how_to_open
from game.sim.spec.scenario import Scenario
from game.ui.draw.layout import cut_bottom, cut_top, tiles
from game.ui.voyage import ink, stars_card
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.catalogue import Catalogue, catalogue_of
from game.voyage.events import Terms
from game.voyage.home import land_for
from game.voyage.journal import Journal
from game.voyage.verdict import as_chartered
from game.voyage.web import Web

_COLUMNS, _TILE, _TERMS, _WARD, _STAR = 7, 92, 64, 38, 13


@lru_cache(_COLUMNS)
def _land_of(library: Library, charter: str) -> Scenario:
    """Only it knows who hunts there, and it is too slow to make for each frame."""
    catalogue = catalogue_of(library)
    return land_for(0, catalogue, catalogue.charter(charter))


class CharterTiles:
    """With no charters, it is only the voyage's description."""

    def __init__(self, catalogue: Catalogue, journal: Journal, chosen: Terms) -> None:
        self._catalogue, self._journal, self._chosen = catalogue, journal, chosen
        self._ids = ["", *catalogue.charters] if catalogue.charters else []
        self._open = ["", *journal.open_charters(catalogue)]
        self.height = math.ceil(len(self._ids) / _COLUMNS) * (_TILE + 8) + _TERMS

    def draw(self, ui: Ui, rect: FRect, choose: Callable[[str], None]) -> None:
        names = Names(ui.art.library)
        ui.paragraph(self._about(), cut_bottom(rect, _TERMS), 15)
        for id, place in zip(self._ids, tiles(rect, len(self._ids), _COLUMNS, _TILE), strict=True):
            self._draw_tile(ui, Control(f"charter:{id}", place, partial(choose, id)), id, names)

    def _about(self) -> str:
        catalogue = self._catalogue
        if not (charter := catalogue.charter(self._chosen.charter)):
            return tr(catalogue.description)
        told = [tr(charter.description)]
        with suppress(InputError):  # If a mod has spoilt its land, setting sail says so.
            land, tier = _land_of(catalogue.library, self._chosen.charter), catalogue.tier(self._chosen.tier)
            told.append(goal_text(as_chartered(tier, charter), Web(land), Names(catalogue.library, land)))
        if charter.storm_toll == 1:
            told.append(tr("The storm can wipe a species out."))
        for name in charter.boons:
            boon = {"name": name_from(name), "description": ""} | catalogue.known_boons.get(name, {})
            told.append(tr("You start with {boon}: {does}", boon=tr(boon["name"]), does=tr(boon["description"])))
        return " ".join(told)

    def _draw_tile(self, ui: Ui, control: Control, id: str, names: Names) -> None:
        charter, is_open, is_chosen = self._catalogue.charter(id), id in self._open, id == self._chosen.charter
        if charter and not is_open:
            control.on_press, control.tip = None, f"{tr(charter.description)} {how_to_open(charter.wins)}"
        tone, rect = ink.option_plate(ui, control, is_chosen, is_open), control.rect.inflate(-10, -8)
        name = tr(charter.name) if charter else tr("Any shore")
        ui.text(name, cut_top(rect, 22).center, 14, tone, True, 0.5, rect.width)
        foot, stars = cut_bottom(rect, _STAR + 4), self._journal.most_stars(id, self._chosen.is_relaxed)
        if is_open:
            stars_card.draw_row(ui, foot.inflate(len(stars) * (_STAR + 4) - foot.width, 0), stars, _STAR)
        else:
            ui.icon("lock", foot.center, _STAR, "quiet")
        wards = charter.wards if charter else ()
        for number, ward in enumerate(wards):
            across = (number - (len(wards) - 1) / 2) * min(_WARD, rect.width / len(wards))
            ink.creature(ui, names, ward, (rect.centerx + across, rect.centery), _WARD, not is_open)
        if not wards:
            ui.icon("home", rect.center, 0.7 * _WARD, tone)
