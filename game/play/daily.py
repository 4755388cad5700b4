"""Today's rescue: one island for everyone, whatever their mods and their machine, with the solver's best to beat."""

from msgspec.structs import replace

from game.content.library import unmodded
from game.history.mode import Mode
from game.language import tr
from game.play.start import Start
from game.sim import commands
from game.sim.asking.rescue import animals_among, rescue_of
from game.sim.engine import PLAIN, Engine
from game.sim.spec.scenario import Scenario
from game.sim.start import begun
from game.voyage.catalogue import catalogue_of
from game.voyage.chart import tasks_at
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.sinking.making import best_moves, make

ID = "todays-rescue"
_STOP, _LEVEL = 4, 3


def island_of(day: int, engine: Engine) -> Start:
    """`day` is a date such as 20270131. With no compiler, it has no best."""
    catalogue = catalogue_of(unmodded())
    task, (_, kit) = Dice(day).pick(tasks_at(_STOP, catalogue)), catalogue.kit(None)
    scenario = make(task, _LEVEL, day, Equipment(kit.ability, 0), catalogue, engine, with_best=False).scenario
    moves = best_moves(begun(scenario, day, engine)) if engine.is_compiled else None
    solution = moves and commands.spelt(moves)
    return Start(
        replace(scenario, id=ID, seed=day, description=task.terms.hint, solution=solution or None), day, Mode()
    )


def best_of(scenario: Scenario) -> dict[str, int] | None:
    """Whom the `solution` of a lone island saves."""
    if not scenario.solution:
        return None
    world = begun(scenario, scenario.seed or 0, PLAIN)
    commands.play_through(world, scenario.solution)
    return rescue_of(world).saved


def line_to_share(scenario: Scenario, saved: dict[str, int], animals: int) -> str:
    """It gives no move away."""
    day, best = str(scenario.seed or 0), best_of(scenario)
    line = tr(
        "Wildgrid {date}, {island}: I saved {n} of {all}.",
        n=animals_among(saved, scenario),
        date=f"{day[:4]}-{day[4:6]}-{day[6:]}" if scenario.id == ID else day,
        island=tr(scenario.name),
        all=animals,
    )
    return tr("{line} The solver saved {n}.", line=line, n=animals_among(best, scenario)) if best else line
