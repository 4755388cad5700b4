"""Landing on an island of the chart as he is equipped, and taking stock as he leaves it."""

from msgspec.structs import replace

from game.errors import InputError
from game.language import tr
from game.sim.engine import Engine
from game.sim.spec.scenario import Scenario
from game.sim.world import World
from game.voyage import tides
from game.voyage.catalogue import Catalogue
from game.voyage.equipment import Equipment
from game.voyage.events import Landed, Left, Port, Visit
from game.voyage.state import SAVED_FOR_A_BOON, Voyage


def arrival(
    voyage: Voyage, row: int, catalogue: Catalogue, engine: Engine, notices: list[str]
) -> tuple[Landed, Scenario]:
    """This is the slow step. If the island cannot be made, another task of the chart stands in, with a notice."""
    ports = voyage.chart[voyage.stop - 1]
    for port in _with_stand_ins(ports[row], voyage, catalogue):
        try:
            return _arrival(voyage, row, port, catalogue, engine, notices)
        except InputError as error:
            notices.append(tr("A task is left out. {why}", why=error.problems[0]))
    raise InputError(tr("No island can be made with these mods. Your voyage is kept: change them back to go on."))


def _with_stand_ins(port: Port, voyage: Voyage, catalogue: Catalogue) -> list[Port]:
    charted = {other.task: other for ports in voyage.chart for other in ports} | {port.task: port}
    fitting = [
        replace(charted[name], level=port.level, seed=port.seed)
        for name, task in catalogue.tasks.items()
        if name in charted and task.terms.from_stop <= voyage.stop <= task.terms.to_stop
    ]
    return sorted(fitting, key=lambda other: other.task != port.task)


def _arrival(
    voyage: Voyage, row: int, port: Port, catalogue: Catalogue, engine: Engine, notices: list[str]
) -> tuple[Landed, Scenario]:
    tier, stores = voyage.tier, voyage.stores
    stores = replace(
        stores, rewinds=max(stores.rewinds, tier.island_rewinds), charges=max(stores.charges, tier.island_charges)
    )
    gear = Equipment(voyage.ability, stores.charges, stores.hold, voyage.boons)
    scenario, solution = tides.make(voyage, port, gear, catalogue, engine, notices)
    hint = catalogue.tasks[port.task].terms.hint
    visit = Visit(row=row, task=port.task, name=port.name, hint=hint, reward=port.cast, solution=solution)
    return Landed(visit=visit, stores=stores), scenario


def departure(voyage: Voyage, world: World) -> Left:
    result = tides.result_of(world, voyage.visits[-1].reward)
    credit = SAVED_FOR_A_BOON if result.ending == "done" else 0
    return Left(result=result, stores=tides.stores_after(voyage.stores, world, result), credit=credit)


def tools_of(voyage: Voyage) -> list[str]:
    """What he may take to a sinking island: one thing of his kit, or of Home."""
    grown_there = [name for name in voyage.counts if name in voyage.settlers and voyage.settlers[name].tool]
    return list(dict.fromkeys([*voyage.stores.hold, *grown_there])) if voyage.has_storm else []


def tool_of(voyage: Voyage) -> str:
    tools = tools_of(voyage)
    return voyage.tool if voyage.tool in tools else next(iter(tools), "")
