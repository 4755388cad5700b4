"""Choosing a challenge."""

import math
from functools import partial

from pygame import FRect

from game.content.library import Recipe
from game.play.start import Start
from game.sim.scenario import Scenario
from game.text.goals import goal_text
from game.text.words import counted
from game.ui.draw.layout import cut_bottom, tiles
from game.ui.menus.cards import draw_card
from game.ui.scene import Open, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response

_COLUMNS, _CARD = 5, 148


class ChallengesScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        names = [scenario.id for scenario in self._challenges()]
        self.focus.id = min(names, key=lambda name: name in services.settings.best_turns)

    def _challenges(self) -> list[Scenario]:
        return [scenario for scenario in self.services.installed.library.scenarios.values() if scenario.goal]

    def draw(self, ui: Ui) -> None:
        challenges, best = self._challenges(), self.services.settings.best_turns
        won = sum(scenario.id in best for scenario in challenges)
        rect, hovered = ui.sheet(f"Challenges: {won} of {len(challenges)} won", 1060, 620), ui.hovered
        foot = cut_bottom(rect, 44, 12)
        with ui.scrolling("challenges", rect, math.ceil(len(challenges) / _COLUMNS) * (_CARD + 12) - 12) as page:
            for number, place in enumerate(tiles(page, len(challenges), _COLUMNS, _CARD, 12)):
                scenario = challenges[number]
                note = f"Challenge {number + 1}"
                if scenario.id in best and scenario.goal and scenario.goal.is_a_race:
                    note = f"Won in {counted(best[scenario.id], 'turn')}"
                picture = draw_card(ui, Control(scenario.id, place, partial(self._start, scenario)), scenario, note)
                if scenario.id in best:
                    badge = FRect(picture.right - 32, picture.y + 6, 26, 26)
                    ui.box(badge, "accent", 13)
                    ui.icon("check", badge.center, 16, "on_accent")
        by_name = {scenario.id: scenario for scenario in challenges}
        if shown := by_name.get((self.focus.is_pointing and hovered) or "") or by_name.get(self.focus.id or ""):
            ui.text(goal_text(shown) or "", (foot.x, foot.y + 11), 16, "accent", True, room=foot.width)
            ui.text(ui.keyboard.fill(shown.description), (foot.x, foot.y + 33), 14, "quiet", room=foot.width)

    def _start(self, scenario: Scenario) -> Response:
        return Open(Start.from_recipe(Recipe(scenario.id), self.services.installed.library))
