"""How a game in the window begins, and begins again."""

from contextlib import suppress
from typing import NamedTuple

from game.content.library import Library, Recipe
from game.errors import InputError
from game.history.game import Game
from game.history.saved import Saved
from game.sim.engine import Engine
from game.sim.scenario import Scenario, random_seed, seed_for


class Start(NamedTuple):
    scenario: Scenario
    seed: int
    recipe: Recipe | None = None
    saved: Saved | None = None

    @classmethod
    def from_recipe(cls, recipe: Recipe, library: Library, seed: int | None = None) -> "Start":
        scenario = recipe.resolve(library)
        return cls(scenario, seed_for(scenario, seed), recipe)

    @classmethod
    def from_save(cls, saved: Saved, library: Library) -> "Start":
        return cls(saved.header.scenario, saved.header.seed, _recipe_for(saved.header.scenario, library), saved)

    def again(self, library: Library, new_seed: bool = False) -> "Start":
        """From turn 0, under today's files and mods. A game with no recipe keeps its own rules."""
        scenario = self.recipe.resolve(library) if self.recipe else self.scenario
        return Start(scenario, random_seed() if new_seed else self.seed, self.recipe)

    def as_solved(self) -> "Start":
        """On the seed that the scenario's solution was written for."""
        return self if self.scenario.seed is None else self._replace(seed=self.scenario.seed)

    def begin(self, engine: Engine, budget: int) -> Game:
        return self.saved.resume(engine, budget) if self.saved else Game.start(self.scenario, self.seed, engine, budget)


def _recipe_for(scenario: Scenario, library: Library) -> Recipe | None:
    """One that gives exactly this scenario today, if a world of the menu does."""
    if usual := library.scenarios.get(scenario.id):
        asked = {key: getattr(scenario, key) for key in ("width", "height", "grid", "ability")}
        recipe = Recipe(scenario.id, {key: value for key, value in asked.items() if value != getattr(usual, key)})
        with suppress(InputError):
            return recipe if recipe.resolve(library) == scenario else None
    return None
