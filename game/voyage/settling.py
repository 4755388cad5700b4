"""Home: what the settlers would come to there, and what they do come to."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from game.content.library import Library
from game.sim.engine import Engine
from game.sim.spec.scenario import Scenario
from game.sim.start import begun
from game.sim.world import World
from game.voyage.catalogue import Catalogue
from game.voyage.run import Home, Voyage

TURNS = 300
FoodWeb = Mapping[str, tuple[str, ...]]  # what each must eat; nothing, for one that cannot starve


def food_web(catalogue: Catalogue) -> FoodWeb:
    cast = empty_home(catalogue.library, catalogue.home).species
    return {one.id: one.diet + one.hunts if one.starve_after else () for one in cast}


@lru_cache(2)
def empty_home(library: Library, name: str) -> Scenario:
    return library.resolver.find(name)


def lasting(names: Iterable[str], web: FoodWeb) -> set[str]:
    """Those whose food would last, all the way down the chain."""
    names, found = [name for name in names if name in web], set[str]()
    while more := {name for name in names if not web[name] or found.intersection(web[name])} - found:
        found |= more
    return found


def forecast(names: Iterable[str], catalogue: Catalogue) -> dict[str, int]:
    """The points that each would be worth, by the food chain alone."""
    names = list(names)
    fed = lasting(names, food_web(catalogue))
    return {name: _points(name, catalogue) if name in fed else 0 for name in names}


def _points(name: str, catalogue: Catalogue) -> int:
    return catalogue.settlers[name].points if name in catalogue.settlers else 0


def scenario_of(voyage: Voyage, catalogue: Catalogue) -> Scenario:
    known = food_web(catalogue)
    population = {name: count for name, count in voyage.settlers.items() if name in known}
    home = catalogue.library.resolver.find(catalogue.home, {"population": population, "cast": list(population)})
    return replace(home, seed=voyage.seed, hidden=False)


def settle(voyage: Voyage, catalogue: Catalogue, engine: Engine) -> None:
    """Plays home out, which ends the voyage."""
    scenario = scenario_of(voyage, catalogue)
    world = begun(scenario, voyage.seed, engine)
    for _ in range(TURNS):
        world.play()
    reckon(voyage, catalogue, world)


def reckon(voyage: Voyage, catalogue: Catalogue, world: World) -> None:
    """Scores a home whose turns have been played."""
    scenario = world.scenario
    alive = {one.id for one, count in zip(scenario.species, world.counts.tolist(), strict=True) if count}
    points = {name: _points(name, catalogue) if name in alive else 0 for name in voyage.settlers}
    voyage.home = Home(scenario=scenario, points=points, hash=world.hash())
