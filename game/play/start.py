"""How a game in the window begins, and begins again."""

from contextlib import suppress
from typing import NamedTuple

from game.content.library import Library, Recipe
from game.errors import InputError
from game.history.game import Game
from game.history.mode import Mode
from game.history.saved import Saved
from game.play import records
from game.sim import commands
from game.sim.engine import Engine
from game.sim.spec.scenario import Scenario, random_seed, seed_for


class Start(NamedTuple):
    scenario: Scenario
    seed: int
    mode: Mode
    recipe: Recipe | None = None
    saved: Saved | None = None
    moves: tuple[str, ...] = ()  # that have been made already
    game: Game | None = None  # one under way, which something else keeps

    @classmethod
    def from_recipe(cls, recipe: Recipe, library: Library, seed: int | None = None) -> "Start":
        scenario = recipe.resolve(library)
        return cls(scenario, seed_for(scenario, seed), _usual_mode(scenario, library), recipe)

    @classmethod
    def from_save(cls, saved: Saved, library: Library) -> "Start":
        scenario, mode = saved.header.scenario, saved.header.mode
        if not mode:
            is_edited = not scenario.goal and any(":" in record.commands for record in saved.records)
            mode = Mode.usual(scenario) if is_edited else _usual_mode(scenario, library)
        return cls(scenario, saved.header.seed, mode, _recipe_for(scenario, library), saved)

    def again(self, library: Library, new_seed: bool = False) -> "Start":
        """From turn 0, under today's files and mods. A game with no recipe keeps its own rules."""
        scenario = self.recipe.resolve(library) if self.recipe else self.scenario
        return Start(scenario, random_seed() if new_seed else self.seed, _usual_mode(scenario, library), self.recipe)

    def on_own_rules(self, new_seed: bool = False) -> "Start":
        """From turn 0, for when its mod or its file is gone or faulty."""
        return Start(self.scenario, random_seed() if new_seed else self.seed, Mode.usual(self.scenario), self.recipe)

    def as_solved(self) -> "Start":
        """On the seed that the scenario's solution was written for."""
        seed = self.seed if self.scenario.seed is None else self.scenario.seed
        return self._replace(seed=seed, mode=Mode(hints=True, is_hinted=True))

    def begin(self, engine: Engine, budget: int) -> Game:
        game = self.game or (self.saved and self.saved.resume(engine, budget))
        game = game or Game.start(self.scenario, self.seed, engine, budget)
        game.mode = self.mode
        for word in self.moves:
            game.do(commands.parse(word, self.scenario))
        return game


def _usual_mode(scenario: Scenario, library: Library) -> Mode:
    return Mode.usual(scenario, records.are_open_to(scenario, library))


def _recipe_for(scenario: Scenario, library: Library) -> Recipe | None:
    """One that gives exactly this scenario today, if a world of the menu does."""
    if usual := library.scenarios.get(scenario.id):
        asked = {key: getattr(scenario, key) for key in ("width", "height", "grid", "ability")}
        recipe = Recipe(scenario.id, {key: value for key, value in asked.items() if value != getattr(usual, key)})
        with suppress(InputError):
            return recipe if records.rules_of(recipe.resolve(library)) == records.rules_of(scenario) else None
    return None
