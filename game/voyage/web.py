"""The web of life: who is at Home, and who eats whom there. The young count as what they will become."""

from collections import Counter
from collections.abc import Collection

from game.sim.asking.rescue import grown
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.world import World


def head_counts(world: World) -> dict[str, int]:
    """Of the species that live there. Trees and rocks are only scenery."""
    return tallied(world.scenario, world.counts.tolist())


def tallied(scenario: Scenario, numbers: list[int]) -> dict[str, int]:
    """From a number for each of the scenario's species."""
    counts: Counter[str] = Counter()
    for species, number in zip(scenario.species, numbers, strict=True):
        if number and not species.is_thing:
            counts[grown(species, scenario).id] += number
    return dict(counts)


class Web:
    def __init__(self, home: Scenario) -> None:
        self.species = {one.id: one for one in home.species if not one.is_thing and grown(one, home) is one}
        self.foods = {name: self._foods_of(one) for name, one in self.species.items()}

    def _foods_of(self, eater: Species) -> tuple[str, ...]:
        """None for one that cannot starve, whatever it nibbles."""
        listed = {*eater.diet, *eater.hunts} if eater.starve_after else set()
        return tuple(name for name in self.species if name in listed)

    def is_hunter(self, name: str) -> bool:
        return any(self.species[food].is_animal for food in self.foods.get(name, ()))

    def level(self, name: str) -> int:
        """0 for a plant, 2 for a hunter, and 1 for the animals between."""
        if self.is_hunter(name):
            return 2
        return 1 if self.species[name].is_animal else 0

    def eaters_of(self, name: str, present: Collection[str]) -> list[str]:
        return [eater for eater in present if name in self.foods.get(eater, ())]

    def lacks_food(self, name: str, present: Collection[str]) -> bool:
        foods = self.foods.get(name, ())
        return bool(foods) and not any(food in present for food in foods)
