"""The map of puzzles: its chapters, their order, and the stars that a win earns."""

from msgspec.structs import replace

from game.content.library import Library, unmodded
from game.language import later
from game.sim.spec.orders import par_of
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species

MOST_STARS = 3
LAST_CHAPTER = later("Yours, and from mods")
_LEAST_SLACK = 2


def chapters(library: Library) -> dict[str, list[Scenario]]:
    """In the order of their first puzzles. The game's own challenges that name no chapter are left off."""
    found: dict[str, list[Scenario]] = {}
    strays = []
    for scenario in (one for one in library.scenarios.values() if one.goal):
        if scenario.chapter:
            found.setdefault(scenario.chapter, []).append(scenario)
        elif _is_from_a_mod(scenario, library):
            strays.append(scenario)
    if strays:
        found[LAST_CHAPTER] = found.pop(LAST_CHAPTER, []) + strays
    return found


def _is_from_a_mod(scenario: Scenario, library: Library) -> bool:
    if len(library.mods) == 1:
        return False
    usual = unmodded().scenarios.get(scenario.id)
    return not (usual and usual.goal) or len(library.versions(f"scenarios/{scenario.id}")) > 1


def in_order(library: Library) -> list[Scenario]:
    return [puzzle for puzzles in chapters(library).values() for puzzle in puzzles]


def after(scenario: Scenario, library: Library) -> Scenario | None:
    """The next on the map. A challenge that is off it leads to the first that ranks after it."""
    order = in_order(library)
    names = [puzzle.id for puzzle in order]
    if scenario.id in names:
        return next(iter(order[names.index(scenario.id) + 1 :]), None)
    return next((one for one in order if one.rank > scenario.rank), None) if scenario.id in library.scenarios else None


def stars(scenario: Scenario, turns: int | None) -> int:
    """All at par, one fewer within a quarter more, and one for any win."""
    if turns is None:
        return 0
    par = par_of(scenario) or turns
    return MOST_STARS - (turns > par) - (turns > par + max(_LEAST_SLACK, par // 4))


def teaching(species: Species, library: Library) -> Scenario | None:
    """The first puzzle on the map that needs it or a trait of its, or else the first that is about it."""
    puzzles = [one for one in in_order(library) if any(one.of(kind).id == species.id for kind in one.taking_part)]
    needing = (one for one in puzzles if species.id in (need.partition(".")[0] for need in one.needs))
    about = (one for one in puzzles if one.goal and any(species.id in part.goal.species for part in one.goal.clauses()))
    return min([*needing, *about], key=lambda one: not one.flood, default=None)


def unusual(scenario: Scenario, library: Library) -> list[Species]:
    """The animals of a puzzle that do not behave as the field guide says."""
    if not scenario.chapter:
        return []
    from game.voyage.catalogue import catalogue_of  # An open world starts sooner without it.

    guide = catalogue_of(library).guide
    usual = {one.id: _behaviour(one) for one in (guide.species if guide else library.all_species)}
    animals = (one for one in map(scenario.of, scenario.taking_part) if one.is_animal and not one.played)
    return [one for one in animals if usual.get(one.id, _behaviour(one)) != _behaviour(one)]


def _behaviour(species: Species) -> Species:
    return replace(species, description="", plural="", glyph="", colour="")
