"""The journal: every voyage, with its seed, its score and its home."""

import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from pygame import FRect

from game.language import later, tr, trn
from game.play.home_view import picture_of_home
from game.play.snapshot import Board
from game.play.voyage_words import Names, standing, terms_text
from game.text.words import capitalised
from game.ui.board.picture import miniature
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.services import Services
from game.ui.voyage import ink, stars_card
from game.ui.voyage.setting_out import JournalReader, resume, set_out
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.journal import Entry, Journal
from game.voyage.verdict import final_stars

_ROW, _PICTURE = 132, 196
_TIPS = {"won": later("Visit its home"), "lost": later("See how it ended")}


class JournalScene(JournalReader):
    first_focus = "voyage:0"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._homes: dict[Path, Future[Board | None]] = {}  # read as their rows come into view
        self._awaits_a_picture = False

    @property
    def frame_rate(self) -> int:
        return 10 if self._awaits_a_picture else super().frame_rate

    def draw(self, ui: Ui) -> None:
        rect, journal = ui.sheet(tr("Journal"), 900, 620), self.journal_to_draw()
        self._awaits_a_picture = False
        self._draw_records(ui, cut_top(rect, 64, 14), journal)
        if has_thrived := journal.has_thrived(self.catalogue):
            _draw_collection(ui, cut_top(rect, 36, 12), has_thrived)
        if self.catalogue.weathers and journal.entries:
            self._draw_weathers(ui, cut_top(rect, 28, 12), journal.has_met(self.catalogue))
        if journal.problems:
            ui.paragraph(journal.problems[0], cut_bottom(rect, 38, 6), 14, "warning")
        if not journal.entries and self.has_read:
            ui.text(tr("No voyages yet."), rect.center, 17, "quiet", align=0.5)
        for number, place in ui.tiled("voyages", rect, range(len(journal.entries)), 1, _ROW):
            if place.colliderect(rect.inflate(0, 4 * _ROW)):
                self._draw_voyage(ui, place, number, journal.entries[number])

    def _draw_records(self, ui: Ui, rect: FRect, journal: Journal) -> None:
        tiers = self.catalogue.tiers
        for number, place in enumerate(row_of(rect, len(tiers)), 1):
            ui.box(place, ui.mix("control", "panel", 0.5))
            place.inflate_ip(-28, -16)
            is_open, best, relaxed = (
                number <= journal.open_tiers(self.catalogue),
                *(journal.best(number, one) for one in (False, True)),
            )
            if is_open or best:
                ui.text(str(best or "–"), cut_right(place, 44).midright, 28, "accent", True, 1)
            else:
                ui.icon("lock", cut_right(place, 24).center, 20, "quiet")
            ui.text(tr(tiers[number - 1].name), cut_top(place, 26).midleft, 17, bold=True, room=place.width)
            wins = trn(
                "{n} win",
                "{n} wins",
                sum(one.terms.tier == number and not one.terms.is_relaxed for one in journal.wins),
            )
            ui.text(
                tr("{wins} · relaxed best {n}", wins=wins, n=relaxed) if relaxed else wins,
                place.midleft,
                14,
                "quiet",
                room=place.width,
            )

    def _draw_weathers(self, ui: Ui, rect: FRect, has_met: dict[str, bool]) -> None:
        tally = tr("{n} of {all} weathers met", n=sum(has_met.values()), all=len(has_met))
        ui.text(tally, cut_left(rect, _PICTURE + 6, 8).midleft, 16, bold=True, room=_PICTURE)
        for name, place in zip(has_met, row_of(rect, max(18, len(has_met)), 0), strict=False):
            weather, tone = self.catalogue.weathers[name], "ability" if has_met[name] else "highlight"
            tip = f"{tr(weather.name)}: {tr(weather.description)}"
            ui.add(Control(f"weather:{name}", place, tip=tip, takes_focus=False))
            ink.badge(ui, place.center, min(26, place.width), weather.icon, tone)

    def _draw_voyage(self, ui: Ui, rect: FRect, number: int, entry: Entry) -> None:
        voyage, again, names = entry.voyage, cut_right(rect, 90, 8), Names(ui.art.library)
        tip = tr(_TIPS.get(voyage.phase, later("Go on with it")))
        ui.plate(Control(f"voyage:{number}", rect.copy(), partial(resume, self.services, entry.path), tip=tip))
        ui.button(again, f"again:{number}", tr("Sail again"), partial(set_out, self.services, voyage.terms), "restart")
        rect.inflate_ip(-12, -12)
        self._draw_home(ui, cut_left(rect, _PICTURE, 14), entry.path)
        tone = "good" if voyage.phase == "won" else "text"
        top, stars = cut_top(rect, 40), final_stars(voyage)
        stars_card.draw_row(ui, cut_right(top, 28 * len(stars), 4), stars, 24)
        ink.heading(ui, capitalised(standing(voyage)), top.midleft, 22, top.width, tone)
        day = time.strftime("%Y-%m-%d", time.localtime(voyage.began_at))
        about = f"{day} · {terms_text(voyage.terms, self.catalogue)}"
        ui.text(about, cut_top(rect, 20, 2).midleft, 14, "quiet", room=rect.width)
        settled = voyage.end.points if voyage.end else voyage.counts or voyage.stores.aboard
        for name, place in zip(settled, row_of(rect, max(12, len(settled)), 0), strict=False):
            has_died_out = voyage.end and not settled[name]
            ink.creature(ui, names, name, place.center, min(42, place.width), bool(has_died_out))

    def _draw_home(self, ui: Ui, rect: FRect, path: Path) -> None:
        if path not in self._homes:
            self._homes[path] = self.services.save_queue.submit(picture_of_home, path)
        self._awaits_a_picture |= not self._homes[path].done()
        if self._homes[path].done() and (board := self._homes[path].result()):
            ui.surface.blit(miniature(ui.art, board, ui.pixels(rect).size), ui.pixels(rect))
            ui.round_off(rect, "control", 6)
        else:
            ui.icon("home", rect.center, 34, "highlight")


def _draw_collection(ui: Ui, rect: FRect, has_thrived: dict[str, bool]) -> None:
    """Those that have yet to thrive in any Home are faint."""
    names, tally = (
        Names(ui.art.library),
        tr("{n} of {all} have thrived", n=sum(has_thrived.values()), all=len(has_thrived)),
    )
    ui.text(tally, cut_left(rect, _PICTURE + 6, 8).midleft, 16, bold=True, room=_PICTURE)
    for name, place in zip(has_thrived, row_of(rect, max(12, len(has_thrived)), 0), strict=False):
        ui.add(Control(f"thrived:{name}", place, tip=names.label(name), takes_focus=False))
        ink.creature(ui, names, name, place.center, min(36, place.width), not has_thrived[name])
