"""What `mod check` can tell only by setting worlds up and playing them."""

from collections.abc import Iterator

from game.content.doubts import doubts, walls
from game.content.library import Library, unmodded
from game.content.mod import Mod
from game.errors import InputError
from game.sim import commands
from game.sim.spec.scenario import Scenario
from game.sim.start import begun

_LARGEST_TRIED = 20_000


def try_worlds(mod: Mod, library: Library) -> tuple[list[str], list[str]]:
    """Errors and warnings. A solution of its own that loses is an error; one of the base game's is a warning."""
    errors, warnings = list[str](), [f"that world is left out: {problem}" for problem in library.left_out]
    own = mod.under("scenarios")
    for name, scenario in library.scenarios.items():
        if name in own or scenario != unmodded().scenarios.get(name):
            place = own[name].file if name in own else f"{mod.path}: it breaks the world {name}"
            if name in own:
                warnings += walls(scenario, own[name], mod)
            try:
                if not _solution_wins(scenario):
                    is_own = name in own and "solution" in own[name].table
                    (errors if is_own else warnings).append(f"{place}: solution: these moves do not win")
            except InputError as error:
                errors += [f"{place}: {problem}" for problem in error.problems]
    return errors, [*warnings, *_starving(mod, library), *doubts(mod, library)]


def _solution_wins(scenario: Scenario) -> bool:
    """Raises InputError if it cannot be set up."""
    if scenario.cells > _LARGEST_TRIED:
        return True
    world = begun(scenario, scenario.seed or 0)
    if not (scenario.goal and scenario.solution):
        return True
    try:
        return commands.play_through(world, scenario.solution)
    except InputError:
        return False


def _starving(mod: Mod, library: Library) -> Iterator[str]:
    told = set()
    for world, cast in (("", library.all_species), *((one.id, one.variants) for one in library.scenarios.values())):
        for one in cast:
            if one.diet and 0 < one.starve_after < one.hungry_after and one.id not in told:
                told.add(one.id)
                source = mod.items.get(f"scenarios/{world}") or mod.items.get(f"species/{one.id}")
                times = f"hungry_after ({one.hungry_after}) is above starve_after ({one.starve_after})"
                where = f" in {world}" if world else ""
                yield f"{source.file if source else mod.path}: {one.id}{where} starves before it seeks food: {times}"
