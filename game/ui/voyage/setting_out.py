"""Setting out: the charter, the tier, the kit and the seed."""

import math
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import InputError
from game.language import tr
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import how_to_open, standing
from game.sim.spec.scenario import random_seed
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of, tiles
from game.ui.scene import Sail, Scene
from game.ui.services import Services
from game.ui.voyage import ink
from game.ui.voyage.charter_tiles import CharterTiles
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Reaction
from game.ui.widgets.seed_field import seed_of, typed_into
from game.voyage.catalogue import Catalogue, catalogue_of
from game.voyage.events import Terms
from game.voyage.journal import Entry, Journal, under_way
from game.voyage.run import todays_seed

_CARD, _COLUMNS = 104, 3


def set_out(services: Services, terms: Terms) -> Sail:
    if terms.charter and terms.charter not in catalogue_of(services.installed.library).charters:
        raise InputError(tr("That voyage's charter needs the mods that it set out with."))
    return Sail(VoyageSession.begin(terms, services.workshop))


def resume(services: Services, path: Path) -> Sail:
    return Sail(VoyageSession.open(path, services.workshop))


class JournalReader(Scene):
    """A sheet that shows the journal as soon as it has been read."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reading, self.has_read = services.save_queue.soon(Journal.read), False

    @property
    def frame_rate(self) -> int:
        return 0 if self.has_read else 10

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.services.installed.library)

    def journal_to_draw(self) -> Journal:
        self.has_read = self._reading.done()
        return self._reading.result() if self.has_read else Journal([], [])


class SettingOutScene(JournalReader):
    first_focus = "set-sail"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.tier, self.kit, self.seed = 1, next(iter(self.catalogue.kits)), ""
        self.is_relaxed = self.is_daily = False
        self.charter = ""
        self._last: Entry | None = None
        with suppress(InputError):  # The menu has told of it.
            self._last = under_way()

    def draw(self, ui: Ui) -> None:
        had_read = self.has_read
        rect, journal = ui.sheet(tr("A new voyage"), 900, 640), self.journal_to_draw()
        if journal.entries and not had_read:
            self._choose_as_before(journal)
        foot = cut_bottom(rect, 42, 10)
        self._draw_seed(ui, cut_bottom(rect, 34, 8))
        self._keep_to_what_there_is()
        charters = CharterTiles(self.catalogue, journal, self._terms(seed=0))
        rows = [
            math.ceil(len(some) / _COLUMNS) * (_CARD + 8) + 24 for some in (self.catalogue.tiers, self.catalogue.kits)
        ]
        with ui.scrolling("terms", rect, charters.height + sum(rows) - 10) as page:
            charters.draw(ui, cut_top(page, charters.height), partial(setattr, self, "charter"))
            self._draw_tiers(ui, cut_top(page, rows[0]), journal)
            self._draw_kits(ui, page, journal)
        ui.button(cut_right(foot, 265, 8), "set-sail", tr("Set sail"), self._set_sail, "sail", primary=True)
        if self._last:
            label = tr("Go on with the last: {standing}", standing=standing(self._last.voyage))
            ui.button(foot, "go-on", label, partial(resume, self.services, self._last.path), "run")

    def _keep_to_what_there_is(self) -> None:
        """A mod may change while the sheet is open."""
        self.tier = min(self.tier, len(self.catalogue.tiers))
        self.charter = self.charter if self.charter in self.catalogue.charters else ""

    def _choose_as_before(self, journal: Journal) -> None:
        terms = journal.entries[0].voyage.terms
        self.charter = journal.next_charter(self.catalogue)
        self.tier = min(terms.tier, journal.open_tiers(self.catalogue))
        self.kit = terms.kit if terms.kit in journal.open_kits(self.catalogue) else self.kit

    def _draw_tiers(self, ui: Ui, rect: FRect, journal: Journal) -> None:
        tiers = self.catalogue.tiers
        ui.caption(tr("The sea"), cut_top(rect, 16, 6).midleft)
        for number, place in enumerate(tiles(rect, len(tiers), _COLUMNS, _CARD), 1):
            tier, best = tiers[number - 1], journal.best(number, self.is_relaxed)
            lock = (
                ""
                if number <= journal.open_tiers(self.catalogue)
                else tr("Win on {tier} to open it.", tier=tr(tiers[number - 2].name))
            )
            control = Control(f"tier:{number}", place, partial(setattr, self, "tier", number))
            _draw_option(ui, control, tr(tier.name), tr(tier.description), "wave", lock, number == self.tier)
            if best:
                ui.text(tr("Best {n}", n=best), (place.right - 14, place.y + 21), 14, "accent", True, 1)

    def _draw_kits(self, ui: Ui, rect: FRect, journal: Journal) -> None:
        kits, opened = self.catalogue.kits, journal.open_kits(self.catalogue)
        ui.caption(tr("Your kit"), cut_top(rect, 16, 6).midleft)
        for (name, kit), place in zip(kits.items(), tiles(rect, len(kits), _COLUMNS, _CARD), strict=True):
            lock = "" if name in opened else how_to_open(kit.wins)
            control = Control(f"kit:{name}", place, partial(setattr, self, "kit", name))
            icon = kit.ability if ui.art.find(f"icons/{kit.ability}") else "star"
            _draw_option(ui, control, tr(kit.name), tr(kit.description), icon, lock, name == self.kit)

    def _draw_seed(self, ui: Ui, rect: FRect) -> None:
        relaxed, daily, seed = row_of(rect, 3)
        _draw_switch(ui, relaxed, "relaxed", tr("Relaxed: endless rewinds"), self.is_relaxed, self._relax)
        _draw_switch(ui, daily, "daily", tr("Today's voyage"), self.is_daily, self._choose_today)
        ui.text(tr("Seed"), cut_left(seed, 52).move(8, 0).midleft, ink="quiet", room=42)
        ui.field(
            Control("seed", seed, self._set_sail, on_type=self._type),
            str(todays_seed()) if self.is_daily else self.seed,
            tr("Random"),
        )

    def _relax(self) -> None:
        self.is_relaxed ^= True

    def _choose_today(self) -> None:
        self.is_daily ^= True
        if self.is_daily:  # It is on the land that everyone has today, unless he then chooses a charter.
            self.charter = ""

    def _type(self, text: str) -> None:
        self.seed, self.is_daily = typed_into(self.seed, text), False

    def _set_sail(self) -> Sail:
        typed = todays_seed() if self.is_daily else seed_of(self.seed)
        return set_out(self.services, self._terms(random_seed() if typed is None else typed))

    def _terms(self, seed: int) -> Terms:
        return Terms(
            seed=seed,
            tier=self.tier,
            kit=self.kit,
            charter=self.charter,
            is_relaxed=self.is_relaxed,
            is_daily=self.is_daily,
        )


def _draw_option(ui: Ui, control: Control, name: str, about: str, icon: str, lock: str, is_chosen: bool) -> None:
    if lock:
        control.on_press, control.is_enabled = None, False
    tone, rect = ink.option_plate(ui, control, is_chosen, is_open=not lock), control.rect.inflate(-28, -16)
    heading = cut_top(rect, 26, 2)
    ui.icon("lock" if lock else icon, cut_left(heading, 20, 8).center, 20, tone)
    ui.text(name, heading.midleft, 18, tone, True, room=heading.width)
    ui.paragraph(lock or about, rect, 14, "quiet")


def _draw_switch(ui: Ui, rect: FRect, id: str, label: str, is_on: bool, flip: Reaction) -> None:
    ui.plate(Control(id, rect, flip))
    box = FRect(rect.x + 14, rect.centery - 10, 20, 20)
    ui.box(box.inflate(3, 3), "quiet", 6)
    ui.box(box, "accent" if is_on else "panel", 5)
    if is_on:
        ui.icon("check", box.center, 14, "on_accent")
    ui.text(label, (box.right + 8, rect.centery), room=rect.right - box.right - 14)
