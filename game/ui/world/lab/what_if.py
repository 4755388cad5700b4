"""The sheet that asks what if: a turn to go back to, and one change."""

from concurrent.futures import Future

from pygame import FRect

from game.language import grouped, later, tr
from game.play.comparison import Comparison
from game.play.session import Session
from game.sim.spec.amendment import Amendment
from game.text.traits import intervention, name_of
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_top, row_of
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui, cycled
from game.ui.widgets.focus import Response
from game.ui.world.lab import sliders
from game.ui.world.lab.traits_card import cast_of

_CLEAR, _ADD, _CULL = "clear", "add", "cull"
_OF_NUMBERS = {_CLEAR: later("Remove all"), _ADD: later("Bring some in"), _CULL: later("Remove a share")}
_HEADS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)
_PERCENTS = range(5, 100, 5)


class WhatIfScene(Scene):
    """Once `comparison` is ready, it hands that to the world's scene, which opens it."""

    first_focus = "compare"

    def __init__(self, services: Services, session: Session, species_id: str) -> None:
        super().__init__(services)
        self._session, self._cast = session, cast_of(session.snapshot)
        alive, kind_named = session.snapshot.tally["alive"], session.snapshot.scenario.kind_named
        self._species = min(self._cast, key=lambda one: (not alive[kind_named(one.id)], one.id != species_id))
        self._turn, self._change, self._value = session.snapshot.now.turn, _CLEAR, 0.0
        self._asked: Future[Comparison] | None = None
        self.comparison: Comparison | None = None

    @property
    def frame_rate(self) -> int:
        return 30 if self._asked else 0

    @property
    def word(self) -> str:
        name = self._species.id
        words = {_CLEAR: f"clear:{name}", _ADD: f"add:{name}:{self._value:g}", _CULL: f"cull:{name}:{self._value:g}%"}
        return words.get(self._change) or Amendment(name, (self._change,), self._value).word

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
        change = tr(_OF_NUMBERS[self._change]) if self._change in _OF_NUMBERS else name_of(self._change)
        ui.chooser(cut_top(rect, 34, 8), "change", tr("Change"), change, self._next_change, 330)
        self._draw_value(ui, _row(rect))
        left, right = row_of(cut_bottom(rect, 40, 8), 2)
        ui.text(self.title, cut_bottom(rect, 22).center, 16, "accent", True, 0.5, rect.width)
        ui.button(left, "cancel", tr("Cancel"), Pop())
        ui.button(right, "compare", tr("Run both"), self._compare, "run", primary=True)

    def _draw_value(self, ui: Ui, rect: FRect) -> None:
        change, value = self._change, self._value
        if change == _ADD:
            sliders.draw(ui, rect, "value", (tr("How many"), grouped(int(value))), self._heads, value, self._set_value)
        elif change == _CULL:
            sliders.draw(ui, rect, "value", (tr("Share"), f"{value:g}%"), _PERCENTS, value, self._set_value)
        elif change != _CLEAR:
            usual, words = getattr(self._species, change), (tr("New value"), sliders.shown(change, value))
            sliders.draw(
                ui, rect, "value", words, sliders.stops_for(change, usual, usual), value, self._set_value, usual
            )

    @property
    def _heads(self) -> list[int]:
        return [heads for heads in _HEADS if heads <= max(1, self._session.snapshot.scenario.cells // 4)]

    def _go_back(self, turn: float) -> None:
        self._turn = int(turn)

    def _set_value(self, value: float) -> None:
        self._value = value

    def _next_species(self, by: int) -> None:
        self._species = cycled(self._cast, self._species, by)
        self._change = _CLEAR

    def _next_change(self, by: int) -> None:
        changes = [_CLEAR, *(() if self._species.played else (_ADD, _CULL)), *sliders.traits_of(self._species)]
        self._change = cycled(changes, self._change, by)
        usual = {_CLEAR: 0, _ADD: min(20, self._heads[-1]), _CULL: 50}
        self._value = usual[self._change] if self._change in usual else getattr(self._species, self._change)

    def _compare(self) -> None:
        turn, word = self._turn, self.word
        self._asked = self._asked or self._session.ask(lambda runner: Comparison(runner.game, turn, word))


def _row(rect: FRect) -> FRect:
    return cut_top(rect, sliders.HEIGHT, 8).inflate(12, 0)
