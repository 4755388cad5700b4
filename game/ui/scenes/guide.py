"""The field guide: a page for each species, under the rules of the world that it was opened from."""

from collections.abc import Sequence

from game.sim.species import Ground, Species
from game.ui import lore
from game.ui.actions import Action
from game.ui.context import Context
from game.ui.focus import Control
from game.ui.layout import cut_left, cut_top, tiles
from game.ui.pen import Ink
from game.ui.scene import Pop, Response, Scene
from game.ui.widgets import Ui

_ROW = 33


class GuideScene(Scene):
    def __init__(self, context: Context, cast: Sequence[Species], grounds: Sequence[Ground], page: str = "") -> None:
        super().__init__(context)
        self._cast = sorted(cast, key=lambda one: (not one.played, not one.is_animal, one.name))
        self._grounds, self._page = grounds, self._cast[0]
        self.focus.name = f"Page {page or self._page.id}"

    def handle(self, action: Action) -> Response:
        return Pop() if action is Action.GUIDE else super().handle(action)

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet("Field guide", 860, 592)
        self._page = one = next((one for one in self._cast if f"Page {one.id}" == self.focus.name), self._page)
        with ui.scrolling("Pages", cut_left(rect, 210, 28), len(self._cast) * (_ROW + 3) - 3) as page:
            for species, place in zip(self._cast, tiles(page, len(self._cast), 1, _ROW, 3), strict=True):
                ui.plate(Control(f"Page {species.id}", place), "highlight" if species is one else "panel", 6)
                ui.picture(ui.art.of(species), (place.x + 22, place.centery), 30)
                ui.text(species.label, (place.x + 46, place.centery), room=place.width - 52)
        top = cut_top(rect, 150, 18)
        portrait = cut_left(top, 150, 22)
        ui.box(portrait, "highlight", 12)
        ui.picture(ui.art.of(one), portrait.center, 132)
        ui.text(one.name, cut_top(top, 36, 2).midleft, 28, bold=True, room=top.width)
        ui.paragraph(one.description, cut_top(top, 44, 6), 16, "quiet")
        figures = {"Strength": one.strength, "Initiative": one.initiative, "Map glyph": one.glyph}
        for (name, value), place in zip(figures.items(), tiles(top, 3, 3, top.height), strict=True):
            ui.box(place, "control")
            ui.text(str(value), (place.centerx, place.y + 22), 24, "accent", True, 0.5)
            ui.text(name, (place.centerx, place.bottom - 14), 13, "quiet", align=0.5)
        facts: list[tuple[str, Ink]] = [(fact, "text") for fact in lore.facts(one, self._cast, self._grounds)]
        ui.prose("Facts", rect, [*facts, (lore.FIGHTS, "quiet")])
