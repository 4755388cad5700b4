"""The card of sliders, which change a species' traits while the world runs."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.spec.amendment import Amendment
from game.sim.spec.species import Species
from game.text.traits import name_of
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.widgets.controls import Ui, cycled
from game.ui.widgets.focus import Focus
from game.ui.world.lab import sliders

FIRST_CONTROL = "lab-species"


def cast_of(snapshot: Snapshot) -> list[Species]:
    """Those that have lived come first, the strongest at the head."""
    scenario, tally = snapshot.scenario, snapshot.tally.tolist()
    has_lived = {one.id: any(row) for one, row in zip(scenario.species, tally[1:], strict=True)}
    return sorted(scenario.shown, key=lambda one: (not has_lived[one.id], one.played, not one.is_animal, -one.strength))


class TraitsCard:
    def __init__(self, session: Session) -> None:
        self._session, self.is_open = session, False
        self.species_id = ""
        self._asked: Amendment | None = None  # shown until the game has it
        self._is_sent = True

    def update(self, focus: Focus) -> None:
        """A slider that is dragged makes one change, as it is let go."""
        if self._asked and not self._is_sent and not focus.pressed:
            self._is_sent = True
            self._session.edit([self._asked.word])
        elif self._asked and self._is_sent and not self._session.is_busy:
            self._asked = None

    def draw(self, ui: Ui, rect: FRect) -> None:
        snapshot, rect = self._session.snapshot, ui.card(rect, "lab")
        cast = cast_of(snapshot)
        species = next((one for one in cast if one.id == self.species_id), cast[0])
        self.species_id, top = species.id, cut_top(rect, 32, 6)

        def turn(by: int) -> None:
            self.species_id = cycled(cast, species, by).id

        ui.button(cut_right(top, 32, 6), "close-the-lab", "", Action.LAB, "close")
        ui.picture(ui.art.of(species), cut_left(top, 32, 6).center, 32)
        ui.chooser(top, FIRST_CONTROL, "", tr(species.label), turn, top.width)
        left, right = row_of(cut_bottom(rect, 30, 8), 2)
        self._draw_sliders(ui, rect, species)
        clear = partial(self._session.edit, [f"clear:{species.id}"])
        is_alive = bool(snapshot.tally["alive"][snapshot.scenario.kind_named(species.id)])
        ui.button(left, "remove-all", tr("Remove all"), clear, "eraser", enabled=is_alive)
        ui.button(right, "what-if", tr("What if…"), Action.WHAT_IF, "branch", primary=True)

    def _draw_sliders(self, ui: Ui, rect: FRect, species: Species) -> None:
        origin = self._session.start.scenario
        usual = origin.named(species.id)
        traits = sliders.traits_of(usual)
        with ui.scrolling(f"traits:{species.id}", rect, len(traits) * (sliders.HEIGHT + 2)) as page:
            for trait in traits:
                is_asked = self._asked and self._asked[:2] == (species.id, (trait,))
                value = self._asked.value if self._asked and is_asked else getattr(species, trait)
                stops = sliders.stops_for(trait, getattr(usual, trait), getattr(species, trait))
                is_own = trait in species.varies or trait == "strength"
                sliders.draw(
                    ui,
                    cut_top(page, sliders.HEIGHT, 2),
                    f"trait:{trait}",
                    (name_of(trait), sliders.shown(trait, value)),
                    sorted({*stops, value}),
                    value,
                    partial(self._choose, species.id, trait),
                    getattr(usual, trait),
                    tr("The living keep their own.") if is_own else "",
                )

    def _choose(self, species: str, trait: str, value: float) -> None:
        if self._asked and not self._is_sent and self._asked[:2] != (species, (trait,)):
            self._session.edit([self._asked.word])
        self._asked, self._is_sent = Amendment(species, (trait,), value), False
