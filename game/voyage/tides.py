"""Islands with a tide and a task to do, which pay in settlers. Mods made for the first Voyage have these."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from game.content.tables import Table
from game.errors import InputError, blaming
from game.language import tr
from game.sim import commands
from game.sim.asking.player import has_died, is_bonus_lost, outcome_of, standing_of
from game.sim.engine import Engine
from game.sim.spec.scenario import HOLD_PLACES, Scenario
from game.sim.start import begun
from game.sim.world import World
from game.solver.solve import solve
from game.voyage import islands
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.events import Ending, Port, Result, Stores
from game.voyage.state import Voyage

_ATTEMPTS, _NODES = 6, 70_000


def make(
    voyage: Voyage, port: Port, slack: int, gear: Equipment, catalogue: Catalogue, engine: Engine, notices: list[str]
) -> tuple[Scenario, str]:
    """An island and the moves that win it as he is equipped. If his boons spoil every one, they stay aboard."""
    task, found = catalogue.tasks[port.task], list[islands.Solved]()
    for attempt in range(_ATTEMPTS):
        found.append(solved := _solved(voyage, port, Dice(port.seed, attempt), catalogue, engine))
        try:
            scenario = _equipped(voyage, task, solved.timed(slack + task.terms.slack), gear, catalogue)
        except InputError as error:
            notices.append(
                tr("Your hold and boons stay aboard here, as the mods have changed: {why}", why=error.problems[0])
            )
            break
        if not _loses_its_bonus_at_once(scenario, engine) and (moves := _proof(scenario, solved.moves, engine)):
            return scenario, moves
    else:
        if gear.boons:
            notices.append(tr("Your boons stay aboard here, as they would put the task out of reach."))
    table = found[0].timed(slack + task.terms.slack)
    return _equipped(voyage, task, table, gear._replace(boons={}, hold=()), catalogue), found[0].moves


def _solved(voyage: Voyage, port: Port, dice: Dice, catalogue: Catalogue, engine: Engine) -> islands.Solved:
    """The first stop comes from the pool, so that it need not wait for the compiler."""
    task = catalogue.tasks[port.task]
    is_from_the_pool = voyage.stop == 1 or not engine.is_compiled
    if is_from_the_pool and (solved := islands.pooled(task, port.level, dice, catalogue, engine)):
        return solved
    if not engine.is_compiled:
        raise InputError(
            tr("These mods have no solved island for this stop, and only the compiled rules can make one.")
        )
    return islands.fresh(task, port.level, dice, catalogue, engine)


def _equipped(voyage: Voyage, task: Task, table: Table, gear: Equipment, catalogue: Catalogue) -> Scenario:
    """Whatever the task or the bonus would count stays aboard, as what he brought is not saved by unloading it."""
    resolver = catalogue.library.resolver
    with blaming(task.file):
        bare = resolver.from_table(task.id, table)
    counted = {name for clause in (bare.goal.clauses() if bare.goal else ()) for name in clause.goal.species}
    portable = {one.id for one in bare.species if one.portable} - counted
    known = {one.id for one in catalogue.library.all_species} - counted
    table = table | {"ability": gear.ability, "charges": gear.charges, "boons": list(gear.boons)}
    table["hold"] = [name for name in gear.hold if name in known]
    table["settlers"] = {name: count for name, count in voyage.stores.aboard.items() if name in portable}
    scenario = resolver.knowing(gear.boons).from_table(task.id, table)
    return replace(scenario, cast=tuple(scenario.of(kind).id for kind in scenario.taking_part), id=f"voyage-{task.id}")


def _loses_its_bonus_at_once(scenario: Scenario, engine: Engine) -> bool:
    world = begun(scenario, scenario.seed or 0, engine)
    world.play()
    return is_bonus_lost(world)


def _proof(scenario: Scenario, known_moves: str, engine: Engine) -> str:
    world = begun(scenario, scenario.seed or 0, engine)
    if commands.play_through(world.copy(), known_moves):
        return known_moves
    return commands.spelt(solve(world, nodes=_NODES).moves or ()) if engine.is_compiled else ""


def result_of(world: World, reward: Mapping[str, int]) -> Result:
    standing, is_won = standing_of(world), outcome_of(world) == "won"
    ending: Ending = "done" if is_won else "undone"
    if has_died(world.now):
        ending = "died"
    elif not standing.has_sailed:
        ending = "missed"
    saved, has_bonus = dict(reward) if ending == "done" else {}, ending == "done" and standing.bonus == "won"
    return Result(ending=ending, turns=world.turn, hash=world.hash(), saved=saved, has_bonus=has_bonus)


def stores_after(before: Stores, world: World, result: Result) -> Stores:
    """What was kept off the island is still aboard. What is in his hands comes too, if there is room."""
    scenario, standing = world.scenario, standing_of(world)
    kept_back = (Counter(before.hold) - Counter(scenario.hold)).elements()
    kinds = [*standing.hold, *(kind for kind in world.hands["kind"].tolist() if kind)]
    unspent = Counter({scenario.of(kind).id: count for kind, count in standing.settlers.items()})
    return replace(
        before,
        hold=(*kept_back, *(scenario.of(kind).id for kind in kinds))[:HOLD_PLACES],
        aboard=dict(Counter(before.aboard) - Counter(scenario.settlers) + unspent + Counter(result.saved)),
        charges=before.charges + result.has_bonus - int(world.goal_progress["charges_used"][0]),
    )


def wrecks(voyage: Voyage, result: Result) -> bool:
    """Whether leaving the island that he is on in that way loses the voyage."""
    return voyage.must_do_the_task if result.ending == "undone" else result.ending != "done"
