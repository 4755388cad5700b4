"""The sheet that asks what if: a turn to go back to, and one change."""

from concurrent.futures import Future

from pygame import FRect

from game.language import grouped, tr
from game.play.comparison import Comparison
from game.play.session import Session
from game.sim.spec.amendment import Amendment
from game.sim.spec.species import Species
from game.text.traits import intervention, name_of
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_top, row_of
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response
from game.ui.world.lab import sliders
from game.ui.world.lab.traits_card import cast_of


class WhatIfScene(Scene):
    """Once `comparison` is ready, it hands that to the world's scene, which opens it."""

    first_focus = "compare"

    def __init__(self, services: Services, session: Session, species_id: str) -> None:
        super().__init__(services)
        self._session, self._cast = session, cast_of(session.snapshot)
        alive, kind_named = session.snapshot.tally["alive"], session.snapshot.scenario.kind_named
        self._species = min(self._cast, key=lambda one: (not alive[kind_named(one.id)], one.id != species_id))
        self._turn, self._trait, self._value = session.snapshot.now.turn, "", 0.0
        self._asked: Future[Comparison] | None = None
        self.comparison: Comparison | None = None

    @property
    def frame_rate(self) -> int:
        return 30 if self._asked else 0

    @property
    def word(self) -> str:
        name = self._species.id
        return Amendment(name, (self._trait,), self._value).word if self._trait else f"clear:{name}"

    @property
    def kind(self) -> int:
        return self._session.snapshot.scenario.kind_named(self._species.id)

    @property
    def title(self) -> str:
        return intervention(self.word, self._session.snapshot.scenario)

    def update(self, seconds: float) -> Response:
        if not (self._asked and self._asked.done()):
            return None
        asked, self._asked = self._asked, None
        self.comparison = asked.result()
        return Pop((Action.WHAT_IF,))

    def handle(self, action: Action) -> Response:
        return None if self._asked else super().handle(action)

    def close(self, is_replaced: bool) -> None:
        if self._asked:
            self._session.seek(self._session.position)  # The game has been taken back, unseen.

    def draw(self, ui: Ui) -> None:
        rect, last = ui.sheet(tr("What if…"), 560, 410), self._session.snapshot.last
        about = tr("Go back, make one change, and watch both futures. Each is kept as a branch.")
        ui.paragraph(about, cut_top(rect, 40, 4), ink="quiet")
        words = tr("Go back to turn"), grouped(self._turn)
        sliders.draw(ui, _row(rect), "turn", words, range(last + 1), self._turn, self._go_back)
        ui.chooser(cut_top(rect, 34, 8), "species", tr("Species"), tr(self._species.label), self._next_species, 330)
        change = name_of(self._trait) if self._trait else tr("Remove all")
        ui.chooser(cut_top(rect, 34, 8), "change", tr("Change"), change, self._next_change, 330)
        if self._trait:
            usual = getattr(self._species, self._trait)
            words, stops = (tr("New value"), sliders.shown(self._trait, self._value)), self._stops(self._species)
            sliders.draw(ui, _row(rect), "value", words, stops, self._value, self._set_value, usual)
        left, right = row_of(cut_bottom(rect, 40, 8), 2)
        ui.text(self.title, cut_bottom(rect, 22).center, 16, "accent", True, 0.5, rect.width)
        ui.button(left, "cancel", tr("Cancel"), Pop())
        ui.button(right, "compare", tr("Run both"), self._compare, "run", primary=True)

    def _stops(self, species: Species) -> list[float]:
        return sliders.stops_for(self._trait, getattr(species, self._trait), getattr(species, self._trait))

    def _go_back(self, turn: float) -> None:
        self._turn = int(turn)

    def _set_value(self, value: float) -> None:
        self._value = value

    def _next_species(self, by: int) -> None:
        self._species, self._trait = self._cast[(self._cast.index(self._species) + by) % len(self._cast)], ""

    def _next_change(self, by: int) -> None:
        changes = ["", *sliders.traits_of(self._species)]
        self._trait = changes[(changes.index(self._trait) + by) % len(changes)]
        self._value = getattr(self._species, self._trait, 0)

    def _compare(self) -> None:
        turn, word = self._turn, self.word
        self._asked = self._asked or self._session.ask(lambda runner: Comparison(runner.game, turn, word))


def _row(rect: FRect) -> FRect:
    return cut_top(rect, sliders.HEIGHT, 8).inflate(12, 0)
