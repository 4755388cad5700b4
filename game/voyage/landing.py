"""Landing on an island of the chart as he is equipped, and taking stock as he leaves it."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from game.content.voyage_files import STOPS
from game.errors import InputError
from game.language import tr
from game.sim.asking.player import outcome_of, player_of
from game.sim.asking.rescue import rescue_of
from game.sim.engine import Engine
from game.sim.spec.scenario import Scenario
from game.sim.world import World
from game.voyage import chart, tides
from game.voyage.catalogue import Catalogue, Task
from game.voyage.equipment import Equipment
from game.voyage.events import Landed, Left, Port, Result, Visit
from game.voyage.sinking import making
from game.voyage.sinking.casting import is_sinking
from game.voyage.state import Voyage


def tools_of(voyage: Voyage) -> list[str]:
    """He takes one of them to a sinking island: a thing of his kit, or of Home."""
    grown_there = [name for name, settler in voyage.settlers.items() if settler.tool and name in voyage.counts]
    return list(dict.fromkeys([*voyage.stores.hold, *grown_there])) if voyage.has_storm else []


def tool_of(voyage: Voyage) -> str:
    tools = tools_of(voyage)
    return voyage.tool if voyage.tool in tools else next(iter(tools), "")


def arrival(
    voyage: Voyage, row: int, catalogue: Catalogue, engine: Engine, notices: list[str], with_best: bool
) -> tuple[Landed, Scenario]:
    """This is the slow step. If the island cannot be made, fair weather or another task stands in, with a notice."""
    for port in _with_stand_ins(voyage.chart[voyage.stop - 1][row], voyage, catalogue):
        try:
            landed, scenario = arrival_at(port, voyage.stop, voyage, catalogue, engine, notices, with_best)
        except InputError as error:
            if weather := catalogue.weathers.get(port.weather):
                notices.append(tr("{weather} has blown over. {why}", weather=tr(weather.name), why=error.problems[0]))
            else:
                notices.append(tr("A task is left out. {why}", why=error.problems[0]))
        else:
            return replace(landed, visit=replace(landed.visit, row=row)), scenario
    raise InputError(tr("No island can be made with these mods. Your voyage is kept: change them back to go on."))


def _with_stand_ins(port: Port, voyage: Voyage, catalogue: Catalogue) -> list[Port]:
    """None if the mods know nothing of this chart, as it is then another country's."""
    charted = {other.task: other for ports in voyage.chart for other in ports} | {port.task: port}
    tasks = chart.tasks_at(voyage.stop, catalogue)
    fitting = [charted[task.id] for task in tasks if task.id in charted]
    if any(task.terms.offered and task.id in charted for task in catalogue.tasks.values()):
        fitting += [replace(port, task=task.id) for task in tasks if task.id not in charted and is_sinking(task)]
    fair = [replace(other, weather="") for other in sorted(fitting, key=lambda other: other.task != port.task)]
    return [port, *fair] if port.weather and port in fitting else fair


def arrival_at(
    port: Port, stop: int, voyage: Voyage, catalogue: Catalogue, engine: Engine, notices: list[str], with_best: bool
) -> tuple[Landed, Scenario]:
    task, tier, stores = catalogue.task(port.task, port.weather), voyage.tier, voyage.stores
    rewinds = max(stores.rewinds, tier.island_rewinds, tier.storm_rewinds if task.terms.storm else 0)
    stores = replace(stores, rewinds=rewinds, charges=max(stores.charges, tier.island_charges))
    gear = Equipment(voyage.ability, stores.charges, stores.hold, voyage.boons)
    if is_sinking(task):  # It may not be as the chart had it, if its weather has blown over or the mods have changed.
        port = chart.port_of(task, port.level, port.seed, {}, catalogue)
    met = port.cast | dict.fromkeys(port.perils, 1)
    visit = Visit(row=0, task=port.task, name=port.name, hint=task.terms.hint, weather=port.weather, cast=met)
    if not is_sinking(task):
        scenario, solution = tides.make(voyage, port, tier.slack[stop - 1], gear, catalogue, engine, notices)
        return Landed(visit=replace(visit, reward=port.cast, solution=solution), stores=stores), scenario
    tool, settled = tool_of(voyage), voyage.counts if task.terms.storm else None
    gear = gear._replace(hold=(tool,) if tool else (), hearts=stores.hearts or None)
    make = partial(making.make, task, port.level, port.seed, catalogue=catalogue, engine=engine, with_best=with_best)
    try:
        island = make(gear, settled=settled)
    except InputError as error:
        if task.weather:  # That gives way before his tool and boons do.
            raise
        island = make(gear._replace(hold=(), boons={}), settled=settled)
        notices.append(tr("Your tool and boons stay aboard here: {why}", why=error.problems[0]))
    return Landed(visit=replace(visit, solution=island.solution, best=island.best), stores=stores), island.scenario


def departure(voyage: Voyage, world: World) -> Left:
    if not world.scenario.flood:
        result = tides.result_of(world, voyage.visits[-1].reward)
        credit = voyage.price_of_a_boon if result.ending == "done" else 0
        return Left(result=result, stores=tides.stores_after(voyage.stores, world, result), credit=credit)
    rescue, player, stores = rescue_of(world), player_of(world), voyage.stores
    result = Result(
        ending="done" if outcome_of(world) == "won" else "died",
        turns=world.turn,
        hash=world.hash(),
        saved=rescue.saved,
        lost=animals_in(rescue.unsaved, world.scenario),
    )
    if voyage.stop > STOPS:  # Those saved from the storm were at Home already.
        return Left(result=result, stores=stores, credit=0)
    stores = replace(
        stores,
        aboard=dict(Counter(stores.aboard) + Counter(rescue.saved)),
        charges=stores.charges - int(world.goal_progress["charges_used"][0]),
        hearts=max(1, (player.hearts or 0) if player else 0) if stores.hearts else 0,
    )
    return Left(result=result, stores=stores, credit=sum(animals_in(rescue.saved, world.scenario).values()))


def animals_in(counts: Mapping[str, int], scenario: Scenario) -> dict[str, int]:
    return {name: count for name, count in counts.items() if scenario.named(name).is_animal}


def sample(task: Task, voyage: Voyage, catalogue: Catalogue, engine: Engine, notices: list[str]) -> Scenario:
    """One island of a task, at its first stop, for its maker to try. The storm finds a pair of every settler."""
    stop = task.terms.from_stop
    port = chart.port_of(task, voyage.tier.levels[stop - 1], voyage.terms.seed, {}, catalogue)
    settled = replace(voyage, counts=dict.fromkeys(voyage.settlers, 2))
    return arrival_at(port, stop, settled, catalogue, engine, notices, with_best=False)[1]
