"""The field guide: a page for each species, under the rules of the world that it was opened from."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.play import chapters
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.text import species as species_text
from game.text.seasons import seasonal_facts
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_top, tiles
from game.ui.draw.painter import Ink
from game.ui.scene import Pop, Scene, open_world
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response

_ROW = 33
_RUNGS = 10
Notes = dict[str, list[str]]  # what the player has learnt of each species that he has met


class GuideScene(Scene):
    def __init__(
        self,
        services: Services,
        scenario: Scenario | None = None,
        page: str = "",
        notes: Notes | None = None,
        has_lessons: bool = False,
    ) -> None:
        """With no scenario, it has every species as the mods give it. With `notes`, the rest are yet to be met."""
        super().__init__(services)
        self._notes, self._has_lessons = notes, has_lessons  # Opening a lesson would close a world that is under way.
        library = services.installed.library
        self._scenario = scenario
        self._all = scenario.species if scenario else library.all_species
        cast, grounds = (scenario.shown, scenario.grounds) if scenario else (self._all, library.all_grounds)
        self._abilities = list((library.abilities | ({scenario.ability: scenario.power} if scenario else {})).values())
        self._cast = sorted(cast, key=lambda one: (not one.played, not one.is_animal, one.is_thing, tr(one.name)))
        self._grounds, self._page = grounds, self._cast[0]
        self.focus.id = f"page:{page if any(one.id == page for one in cast) else self._page.id}"

    def handle(self, action: Action) -> Response:
        return Pop() if action is Action.GUIDE else super().handle(action)

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("Field guide"), 940, 592)
        self._page = one = next((one for one in self._cast if f"page:{one.id}" == self.focus.id), self._page)
        self._draw_index(ui, cut_left(rect, 190, 28))
        if not self._is_met(one):
            ui.picture(ui.art.of(one), rect.move(0, -40).center, 150, "highlight")
            ui.text(tr("You have yet to meet this one."), rect.move(0, 70).center, 18, "quiet", align=0.5)
            return
        _draw_heading(ui, cut_top(rect, 132, 14), one)
        if self._has_lessons and (lesson := chapters.teaching(one, self.services.installed.library)):
            label = tr("Learn it in a puzzle: {name}", name=tr(lesson.name))
            learn = partial(open_world, lesson.id, self.services)
            ui.button(cut_left(cut_bottom(rect, 38, 8), 420), "lesson", label, learn, "flag")
        if one.is_animal and not (self._scenario and self._scenario.flood):  # On an island, strength seldom decides.
            self._draw_ladder(ui, cut_bottom(rect, 88, 8))
        facts: list[tuple[str, Ink]] = [
            (fact, "text") for fact in species_text.facts(one, self._all, self._grounds, self._abilities)
        ]
        seasonal = seasonal_facts(one, self._scenario, self._abilities) if self._scenario else []
        noted: list[tuple[str, Ink]] = [(note, "good") for note in (self._notes or {}).get(one.id, ())]
        ui.prose("facts", rect, [*noted, *((fact, "accent") for fact in seasonal), *facts])

    def _is_met(self, species: Species) -> bool:
        is_wild = not (species.played or species.is_thing)
        return (
            self._notes is None or not is_wild or any(name in self._notes for name in (species.id, *species.ancestors))
        )

    def _draw_index(self, ui: Ui, rect: FRect) -> None:
        for species, place in ui.tiled("pages", rect, self._cast, 1, _ROW, 3):
            ui.plate(Control(f"page:{species.id}", place), "highlight" if species is self._page else "panel", 6)
            is_met = self._is_met(species)
            ui.picture(ui.art.of(species), (place.x + 22, place.centery), 30, None if is_met else "quiet")
            ui.text(tr(species.label) if is_met else "?", (place.x + 46, place.centery), room=place.width - 52)

    def _draw_ladder(self, ui: Ui, rect: FRect) -> None:
        """The animals nearest to this one in strength, from the weakest up."""
        animals = sorted((one for one in self._cast if one.is_animal), key=lambda one: one.strength)
        first = max(0, min(animals.index(self._page) - _RUNGS // 2, len(animals) - _RUNGS))
        rungs = animals[first : first + _RUNGS]
        ui.text(tr(species_text.FIGHTS), cut_top(rect, 18, 6).midleft, 14, "quiet", room=rect.width)
        for species, place in zip(rungs, tiles(rect, len(rungs), _RUNGS, rect.height, 6), strict=True):
            ui.add(Control(f"rung:{species.id}", place, tip=tr(species.name), takes_focus=False))
            if species is self._page:
                ui.box(place, "accent")
            ui.box(place.inflate(-4, -4), "control", 6)
            ui.picture(ui.art.of(species), (place.centerx, place.y + 24), 38)
            ui.text(str(species.strength), (place.centerx, place.bottom - 13), 14, bold=True, align=0.5)


def _draw_heading(ui: Ui, rect: FRect, species: Species) -> None:
    portrait = cut_left(rect, rect.height, 22)
    ui.box(portrait, "highlight", 12)
    ui.picture(ui.art.of(species), portrait.center, portrait.height - 16)
    ui.text(tr(species.name), cut_top(rect, 32, 2).midleft, 28, bold=True, room=rect.width)
    ui.paragraph(tr(species.description), cut_top(rect, 39, 2), ink="quiet")
    ui.figures(
        rect, {tr("Strength"): species.strength, tr("Initiative"): species.initiative, tr("Map glyph"): species.glyph}
    )
