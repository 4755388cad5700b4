"""The journal: every voyage, with its seed, its score and its home."""

import time
from functools import partial

from pygame import FRect

from game.language import later, tr, trn
from game.play.voyage_words import standing, terms_of
from game.text.words import capitalised
from game.ui.draw.layout import cut_bottom, cut_right, cut_top, row_of, tiles
from game.ui.scene import Sail
from game.ui.voyage.route import draw_beads, draw_species
from game.ui.voyage.setting_out import JournalReader, set_out_again
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.logbook import Journal
from game.voyage.run import Voyage

_ROW = 76
_TIPS = {"won": later("Visit its home"), "lost": later("See how it ended")}


class JournalScene(JournalReader):
    first_focus = "voyage:0"

    def draw(self, ui: Ui) -> None:
        rect, journal = ui.sheet(tr("Journal"), 900, 620), self.journal_to_draw()
        self._draw_records(ui, cut_top(rect, 64, 14), journal)
        if journal.problems:
            ui.paragraph(journal.problems[0], cut_bottom(rect, 38, 6), 14, "warning")
        if not journal.voyages:
            ui.text(tr("No voyages yet."), rect.center, 17, "quiet", align=0.5)
        with ui.scrolling("voyages", rect, len(journal.voyages) * (_ROW + 8) - 8) as page:
            for number, place in enumerate(tiles(page, len(journal.voyages), 1, _ROW)):
                if place.colliderect(rect.inflate(0, 4 * _ROW)):
                    self._draw_voyage(ui, place, number, journal.voyages[number])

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
            wins = trn("{n} win", "{n} wins", sum(one.tier == number and not one.is_relaxed for one in journal.wins))
            ui.text(
                tr("{wins} · relaxed best {n}", wins=wins, n=relaxed) if relaxed else wins,
                place.midleft,
                14,
                "quiet",
                room=place.width,
            )

    def _draw_voyage(self, ui: Ui, rect: FRect, number: int, voyage: Voyage) -> None:
        again = cut_right(rect, 90, 8)
        tip = tr(_TIPS.get(voyage.phase, later("Go on with it")))
        ui.plate(Control(f"voyage:{number}", rect.copy(), lambda: Sail(self.services.passage(voyage)), tip=tip))
        ui.button(again, f"again:{number}", tr("Sail again"), partial(set_out_again, self.services, voyage), "restart")
        rect.inflate_ip(-28, -16)
        side = cut_right(rect, 200, 12)
        draw_beads(ui, cut_top(side, 26, 2), voyage)
        for name, place in zip(voyage.settlers, row_of(side, max(6, len(voyage.settlers)), 0), strict=False):
            has_died_out = voyage.home and not voyage.home.points.get(name)
            draw_species(ui, name, place.center, 28, "highlight" if has_died_out else None)
        title = standing(voyage)
        ink = "accent" if voyage.home else "text"
        ui.text(capitalised(title), cut_top(rect, 32).midleft, 19, ink, True, room=rect.width)
        day = time.strftime("%Y-%m-%d", time.localtime(voyage.began_at))
        ui.text(f"{day} · {terms_of(voyage, self.catalogue)}", rect.midleft, 14, "quiet", room=rect.width)
