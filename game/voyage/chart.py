"""What a voyage meets next: its start, the two islands of each stop, and the boons after a task."""

import time

from msgspec.structs import replace

from game.errors import InputError, blaming, unknown
from game.language import tr
from game.sim.engine import Engine
from game.sim.spec.scenario import Scenario
from game.sim.world import World
from game.voyage import islands, settling
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice
from game.voyage.run import FORMAT, STOPS, Offer, Voyage

_TASKS, _ISLANDS, _REWARDS, _BOONS = range(4)  # what dice are for
_OFFERS, _BOONS_OFFERED = 2, 3


def begin(
    catalogue: Catalogue, seed: int, tier: int = 1, kit: str | None = None, relaxed: bool = False, daily: bool = False
) -> Voyage:
    name, chosen = catalogue.kit(kit)
    boons = catalogue.library.resolver.boons | catalogue.boons  # A kit may have one that is not on offer.
    for boon in chosen.boons:
        if boon not in boons:
            raise InputError(f"voyage.toml: kits.{name}.boons: {unknown('boon', boon, boons)}")
    return Voyage(
        format=FORMAT,
        seed=seed,
        tier=tier,
        kit=name,
        ability=chosen.ability,
        is_relaxed=relaxed,
        is_daily=daily,
        began_at=time.time(),
        charges=chosen.charges,
        rewinds=catalogue.tier(tier).rewinds,
        hold=list(chosen.hold),
        boons={boon: boons[boon] for boon in chosen.boons},
    )


def prospects(voyage: Voyage, stop: int, catalogue: Catalogue, engine: Engine, notices: list[str]) -> list[Offer]:
    """A stop's islands, as yet with no rewards. They follow from the seed and the tasks so far, so can be made ahead.

    This is the slow step. A task that gives no island is passed over, with a notice.
    """
    tier, found = catalogue.tier(min(voyage.tier, len(catalogue.tiers))), list[Offer]()
    for task in _tasks_for(voyage, stop, catalogue):
        try:
            if offer := _island(
                task, voyage.seed, stop, tier.levels[stop - 1], tier.slack[stop - 1], catalogue, engine
            ):
                found.append(offer)
        except InputError as error:
            notices.append(tr("A task is left out. {why}", why=error.problems[0]))
        if len(found) == _OFFERS:
            break
    if not found and not engine.is_compiled:
        notices.append(tr("These mods have no solved island for this stop, and only the compiled rules can make one."))
    if not found:
        raise InputError(tr("No island can be made with these mods. Your voyage is kept: switch them off to go on."))
    return found


def _tasks_for(voyage: Voyage, stop: int, catalogue: Catalogue) -> list[Task]:
    """Those not met yet come first."""
    met = [leg.offer.task for leg in voyage.legs[: stop - 1]]
    tasks = [task for task in catalogue.tasks.values() if task.terms.from_stop <= stop <= task.terms.to_stop]
    return sorted(Dice(voyage.seed, _TASKS, stop).shuffled(tasks), key=lambda task: met.count(task.id))


def _island(
    task: Task, seed: int, stop: int, level: int, slack: int, catalogue: Catalogue, engine: Engine
) -> Offer | None:
    dice, can_search = Dice(seed, _ISLANDS, stop, *task.id.encode()), engine.is_compiled
    solved = islands.pooled(task, level, dice, catalogue, engine) if stop == 1 or not can_search else None
    if not solved and can_search:
        solved = islands.fresh(task, level, dice, catalogue, engine)
    if not solved:
        return None
    table = solved.timed(slack + task.terms.slack)
    with blaming(task.file):
        scenario = catalogue.library.resolver.from_table(task.id, table)
    return Offer(
        task=task.id, hint=task.terms.hint, reward="", settlers=0, table=table, scenario=scenario, solution=solved.moves
    )


def offer(voyage: Voyage, found: list[Offer], catalogue: Catalogue) -> None:
    """Puts those islands on the chart, each with a reward. At least one is a species that would last, if any would."""
    names = [name for name, one in catalogue.settlers.items() if one.from_stop <= voyage.stop]
    dice, web = Dice(voyage.seed, _REWARDS, voyage.stop), settling.food_web(catalogue)
    new = [name for name in dice.shuffled(names) if name not in voyage.settlers] or names or [""]
    if voyage.stop == STOPS:
        new.sort(key=lambda name: -catalogue.settlers[name].points if name else 0)
    first = max(new, key=lambda name: name in settling.lasting([*voyage.settlers, name], web))
    rewards = dice.shuffled([first, next((name for name in new if name != first), first)])
    voyage.offers = [
        replace(one, reward=name, settlers=catalogue.settlers[name].count if name else 0)
        for one, name in zip(found, rewards, strict=False)
    ]


def land(voyage: Voyage, number: int, catalogue: Catalogue, notices: list[str]) -> None:
    """On one of the offers, with all that he has. If a mod has gone, he lands with what the island can do without."""
    chosen = voyage.offers[number]
    known = {one.id for one in catalogue.library.all_species}
    notices += [
        tr("The {name} stays aboard, as the mods have changed.", name=name) for name in voyage.hold if name not in known
    ]
    try:
        scenario = _equipped(voyage, chosen, known, catalogue)
    except InputError as error:
        notices.append(
            tr("Your hold and boons stay aboard here, as the mods have changed: {why}", why=error.problems[0])
        )
        scenario = replace(chosen.scenario, charges=voyage.charges)
    cast = [scenario.of(kind).id for kind in scenario.taking_part]
    voyage.land(chosen, replace(scenario, cast=tuple(cast), id=f"voyage-{chosen.task}"))


def _equipped(voyage: Voyage, chosen: Offer, known: set[str], catalogue: Catalogue) -> Scenario:
    """Only settlers that the island lets him carry can be spent, and none that its goal would count."""
    goal = chosen.scenario.goal
    counted = {name for clause in (goal.clauses() if goal else ()) for name in clause.goal.species}
    portable = {one.id for one in chosen.scenario.species if one.portable} - counted
    settlers = {name: count for name, count in voyage.settlers.items() if name in portable}
    hold = [name for name in voyage.hold if name in known]
    table = {"ability": voyage.ability, "charges": voyage.charges, "hold": hold, "boons": list(voyage.boons)}
    resolver = catalogue.library.resolver.knowing(voyage.boons)
    return resolver.from_table(chosen.task, chosen.table | table | {"settlers": settlers})


def record(voyage: Voyage, moves: list[str], world: World, catalogue: Catalogue) -> None:
    """After each move. A task that is done brings a choice of boons, unless it was the last."""
    voyage.record(moves, world)
    if voyage.legs[-1].ending == "done" and voyage.stop <= STOPS:
        names = Dice(voyage.seed, _BOONS, voyage.stop).shuffled(
            [name for name in catalogue.boons if name not in voyage.boons]
        )
        voyage.boons_offered = {name: catalogue.boons[name] for name in names[:_BOONS_OFFERED]}
