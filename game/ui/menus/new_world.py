"""Choosing a world: a card for each scenario, and a form to change it."""

from functools import partial
from typing import Any, get_args

from pygame import FRect

from game.content.library import Recipe
from game.errors import InputError
from game.language import later, tr
from game.play.start import Start
from game.sim.spec.grid import Shape
from game.sim.spec.scenario import MAX_SEED, Scenario, random_seed, seed_for
from game.sim.spec.species import Species
from game.ui.draw.layout import cut_bottom, cut_right, cut_top
from game.ui.menus.cards import draw_card
from game.ui.scene import Open, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui, cycled
from game.ui.widgets.focus import ERASE, Control, Response
from game.ui.widgets.seed_field import seed_of, typed_into

_CARD, _ROW, _CHIP, _CHIP_COLUMNS = 168, 32, 34, 8
_GRIDS = {"square": later("Square, 8 ways"), "cross": later("Cross, 4 ways"), "hex": later("Hex, 6 ways")}
_NUMBERS = {"width": later("Width"), "height": later("Height"), "seed": later("Seed")}
_ADDED_SHARE = "1%"


class NewWorldScene(Scene):
    first_focus = "start"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._choose(self._worlds()[0])

    def _worlds(self) -> list[Scenario]:
        """Those with no goal. A mod may have given one to them all."""
        scenarios = list(self.services.installed.library.scenarios.values())
        return [scenario for scenario in scenarios if not scenario.goal] or scenarios

    def _choose(self, scenario: Scenario) -> None:
        self.chosen, self._problem, self._typing_in = scenario, "", ""
        seed = seed_for(scenario) if scenario.daily else scenario.seed
        self.numbers = {
            "width": str(scenario.width),
            "height": str(scenario.height),
            "seed": "" if seed is None else str(seed),
        }
        self.changes: dict[str, Any] = {}

    def draw(self, ui: Ui) -> None:
        rect, worlds = ui.sheet(tr("New world"), 1060, 640), self._worlds()
        if not any(scenario is self.chosen for scenario in worlds):  # The mods have changed.
            self._choose(next((scenario for scenario in worlds if scenario.id == self.chosen.id), worlds[0]))
        form, scores = cut_right(rect, 340, 28), self.services.settings.best_scores
        height = max(_CARD, min(250, (rect.height - 12) / 2))
        for scenario, place in ui.tiled("worlds", rect, worlds, 3, height, 12):
            best = " · " + tr("best {n:,}", n=scores[scenario.id]) if scenario.id in scores else ""
            note = f"{scenario.width} × {scenario.height}{best}"
            control = Control(f"world:{scenario.id}", place, partial(self._press_card, scenario))
            draw_card(ui, control, scenario, note, scenario is self.chosen)
        self._draw_form(ui, form)

    def _press_card(self, scenario: Scenario) -> Response:
        if scenario is self.chosen:
            return self._start()
        self._choose(scenario)
        return None

    def _draw_form(self, ui: Ui, rect: FRect) -> None:
        scenario, foot = self.chosen, cut_bottom(rect, 46, 10)
        ui.text(tr(scenario.name), cut_top(rect, 26, 2).midleft, 21, bold=True, room=rect.width)
        about, ink = (self._problem, "warning") if self._problem else (tr(scenario.description), "quiet")
        ui.paragraph(about, cut_top(rect, 58, 4), 14, ink)
        for name in ["seed"] if scenario.has_fixed_size else self.numbers:
            self._draw_number(ui, cut_top(rect, _ROW, 7), name)
        grid, ability = self.changes.get("grid", scenario.grid), self.changes.get("ability", scenario.ability)
        power = self.services.installed.library.abilities[ability]
        ui.chooser(cut_top(rect, _ROW, 7), "grid", tr("Grid"), tr(_GRIDS[grid]), partial(self._cycle, "grid"), 220)
        ui.chooser(
            cut_top(rect, _ROW, 4), "ability", tr("Ability"), tr(power.name), partial(self._cycle, "ability"), 220
        )
        ui.text(tr(power.description), cut_top(rect, 20, 6).midright, 13, "ability", align=1, room=rect.width)
        if not scenario.map:
            ui.caption(tr("Who lives there"), cut_top(rect, 20, 4).midleft)
            self._draw_cast(ui, rect)
        ui.button(foot, "start", tr("Start"), self._start, "run", primary=True)

    def _draw_number(self, ui: Ui, rect: FRect, name: str) -> None:
        ui.text(tr(_NUMBERS[name]), rect.midleft, ink="quiet", room=rect.width - 228)
        box, nudge = cut_right(rect, 220), partial(self._nudge, name)
        if name == "seed":
            ui.button(cut_right(box, _ROW, 7), "roll", "", self._roll, "dice", tip=tr("Another seed"))
        else:
            ui.button(cut_right(box, _ROW, 7), f"more:{name}", "", partial(nudge, 1), "plus")
            ui.button(cut_right(box, _ROW, 7), f"less:{name}", "", partial(nudge, -1), "minus")
        control = Control(name, box, self._start, nudge, partial(self._type, name))
        ui.field(control, self.numbers[name], tr("Random") if name == "seed" else "")

    def _draw_cast(self, ui: Ui, rect: FRect) -> None:
        for species, place in ui.tiled("cast", rect, _switchable(self.chosen), _CHIP_COLUMNS, _CHIP, 6):
            key = f"population.{species.id}"
            is_in = bool(self.chosen.population.get(species.id)) != (key in self.changes)
            tip = tr(later("{name}: in") if is_in else later("{name}: out"), name=tr(species.name))
            control = Control(key, place, partial(self._toggle, species.id, species.played), tip=tip)
            ui.plate(control, "highlight" if is_in else "background", 6)
            ui.picture(ui.art.of(species), place.center, 30, None if is_in else ui.mix("panel", "quiet", 0.35))

    def _toggle(self, name: str, is_played: bool) -> None:
        if self.changes.pop(key := f"population.{name}", None) is None:
            self.changes[key] = 0 if self.chosen.population.get(name) else 1 if is_played else _ADDED_SHARE

    def _cycle(self, key: str, by: int) -> None:
        choices = get_args(Shape) if key == "grid" else tuple(self.services.installed.library.abilities)
        present = self.changes.get(key, getattr(self.chosen, key))
        self.changes[key] = cycled(choices, present, by)

    def _type(self, name: str, text: str) -> None:
        """The first thing typed into a field replaces what was there. A size takes only digits."""
        if text and (name == "seed" or text == ERASE or (text.isascii() and text.isdecimal())):
            before = self.numbers[name] if self._typing_in == name or text == ERASE else ""
            self.numbers[name], self._typing_in = typed_into(before, text), name

    def _nudge(self, name: str, by: int) -> None:
        if name == "seed":
            self.numbers[name] = str(max(0, min((seed_of(self.numbers[name]) or 0) + by, MAX_SEED)))
        else:
            number = int(self.numbers[name] or 0)
            self.numbers[name] = str(max(1, number + by * max(1, number // 16)))

    def _roll(self) -> None:
        self.numbers["seed"] = str(random_seed())

    def _start(self) -> Response:
        size = {name: int(self.numbers[name] or 0) for name in ("width", "height")}
        changes = self.changes | {key: value for key, value in size.items() if value != getattr(self.chosen, key)}
        seed = seed_of(self.numbers["seed"])
        try:
            return Open(Start.from_recipe(Recipe(self.chosen.id, changes), self.services.installed.library, seed))
        except InputError as error:
            self._problem = error.problems[0].removeprefix(f"{self.chosen.id}: ")
            return None


def _switchable(scenario: Scenario) -> list[Species]:
    """Not those that come anyway: with the terrain, by sprouting, by an event, or from another species."""
    followers = {name for one in scenario.variants for name in one.successors if name != one.id}
    others = {scenario.of(kind).id for kind in scenario.taking_part} | followers
    return [one for one in scenario.shown if one.id in scenario.population or one.id not in others]
