"""The chart: every island of a voyage, drawn from its seed at the start, and the routes between them."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from game.content.voyage_files import STOPS, Settler, Tier
from game.errors import InputError
from game.language import tr
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice, Purpose
from game.voyage.events import Port
from game.voyage.sinking.casting import is_sinking, sighting, weathers_for
from game.voyage.state import Voyage
from game.voyage.verdict import is_enough
from game.voyage.web import Web

Chart = tuple[tuple[Port, ...], ...]
_ROWS = (2, 3, 3, 3, 3, 3)  # at each stop
_FEW_SOURCES, _HEAD_START = 2, 2  # tasks, and islands
_MOST_HOMELESS = 0.35  # of a cast
_NAMINGS = 8  # seeds that are tried for an island whose name is not on the chart yet


def draw(seed: int, tier: Tier, settlers: dict[str, Settler], homeless: Collection[str], catalogue: Catalogue) -> Chart:
    """Tasks, regions and rewards that it has least of so far come first, so that it has some of everything.

    A task comes last if too many of its creatures are `homeless`, as Home has no ground for them.
    """
    futile = {task.id for task in catalogue.tasks.values() if _is_futile(task, homeless, catalogue)}
    chart, drawn = [], Counter(dict.fromkeys(_sources_of_rare_wards(tier, catalogue), -_HEAD_START))
    for stop, rows in enumerate(_ROWS, 1):
        tasks, ports = Dice(seed, Purpose.TASKS, stop).shuffled(tasks_at(stop, catalogue)), list[Port]()
        if not tasks:
            raise InputError(tr("These mods have no task for stop {n}.", n=stop))
        rewards = Dice(seed, Purpose.REWARDS, stop).shuffled(
            [one for one in settlers if settlers[one].from_stop <= stop]
        )
        for row, exits in enumerate(_exits(seed, stop, rows)):
            beside = [port.task for port in ports]
            staleness = {one.id: drawn[one.id] + drawn[f"in {one.terms.region}"] for one in tasks}
            task = min(tasks, key=lambda one: (beside.count(one.id), one.id in futile, staleness[one.id]))
            reward = min(rewards, key=lambda name: drawn[f"pays {name}"], default="")
            pay = {reward: settlers[reward].count} if reward else {}
            dice = Dice(seed, Purpose.ISLANDS, stop, row)
            choices = (port_of(task, tier.levels[stop - 1], dice.roll(), pay, catalogue) for _ in range(_NAMINGS))
            ports.append(replace(min(choices, key=lambda port: drawn[port.name]), exits=exits))
            drawn.update([task.id, ports[-1].name, f"in {task.terms.region}" if is_sinking(task) else f"pays {reward}"])
        chart.append(_in_their_weathers(ports, stop, Dice(seed, Purpose.WEATHERS, stop), drawn, catalogue))
    if storms := tasks_at(STOPS + 1, catalogue):
        dice = Dice(seed, Purpose.STORM)
        chart.append((replace(port_of(dice.pick(storms), tier.levels[-1], dice.roll(), {}, catalogue), cast={}),))
    return tuple(chart)


def _is_futile(task: Task, homeless: Collection[str], catalogue: Catalogue) -> bool:
    if not (homeless and task.terms.offered and is_sinking(task)):
        return False
    cast = sighting(task, 0, 0, catalogue).cast
    return sum(cast.get(name, 0) for name in homeless) > _MOST_HOMELESS * sum(cast.values())


def _in_their_weathers(
    ports: list[Port], stop: int, dice: Dice, drawn: Counter[str], catalogue: Catalogue
) -> tuple[Port, ...]:
    """One island of each stop is left fair."""
    fair, changed = dice.pick(range(len(ports))), list(ports)
    for row, port in enumerate(ports):
        if row == fair or port.is_paid:
            continue
        if choices := dice.shuffled(weathers_for(catalogue.tasks[port.task], port.cast, stop, catalogue)):
            weather = min(choices, key=lambda one: drawn[f"under {one.id}"]).id
            drawn[f"under {weather}"] += 1
            under_it = port_of(catalogue.task(port.task, weather), port.level, port.seed, {}, catalogue)
            changed[row] = replace(under_it, exits=port.exits)
    return tuple(changed)


def _sources_of_rare_wards(tier: Tier, catalogue: Catalogue) -> Iterator[str]:
    """The tasks that a win hangs on. They come more often, so that one bad island need not lose the voyage."""
    offered = [task for task in catalogue.tasks.values() if task.terms.offered]
    for ward in tier.wards:
        sources = [task.id for task in offered if _has_a_pair(task, ward)]
        if len(sources) <= _FEW_SOURCES:
            yield from sources


def _has_a_pair(task: Task, species: str) -> bool:
    return any(feature.put == (species,) and feature.count > 1 for feature in task.terms.features)


def tasks_at(stop: int, catalogue: Catalogue) -> list[Task]:
    tasks = catalogue.tasks.values()
    if stop > STOPS:
        return [task for task in tasks if task.terms.storm]
    offered = [task for task in tasks if task.terms.offered and not task.terms.storm]
    return [task for task in offered if task.terms.from_stop <= stop <= task.terms.to_stop]


def port_of(task: Task, level: int, seed: int, pay: dict[str, int], catalogue: Catalogue) -> Port:
    """`pay` is for a task with a tide."""
    port = Port(task=task.id, name=task.table["name"], level=level, seed=seed, ground="", cast=pay, is_paid=True)
    if not is_sinking(task):
        return port
    seen, weather = sighting(task, level, seed, catalogue), task.weather.id if task.weather else ""
    return replace(port, **seen._asdict(), weather=weather, is_paid=False)


def _exits(seed: int, stop: int, rows: int) -> list[tuple[int, ...]]:
    """Two from each island, so that there is always a choice, and never all three, so that a choice binds."""
    if stop == STOPS:
        return [(0,)] * rows
    if rows == 2:
        return [(0, 1), (1, 2)]
    return [(0, 1), Dice(seed, Purpose.ROUTES, stop).pick([(0, 1), (1, 2), (0, 2)]), (1, 2)]


def open_rows(voyage: Voyage) -> tuple[int, ...]:
    """Those of the next stop that can be sailed to."""
    if not voyage.visits:
        return tuple(range(len(voyage.chart[0])))
    return voyage.chart[len(voyage.visits) - 1][voyage.visits[-1].row].exits


def routes(voyage: Voyage) -> Iterator[list[int]]:
    """Every way on from here as far as the storm, as a row for each stop."""

    def onward(stop: int, rows: tuple[int, ...]) -> Iterator[list[int]]:
        if stop > STOPS:
            yield []
            return
        for row in rows:
            for rest in onward(stop + 1, voyage.chart[stop - 1][row].exits):
                yield [row, *rest]

    return onward(len(voyage.visits) + 1, open_rows(voyage))


def ports_along(voyage: Voyage, route: list[int]) -> list[Port]:
    return [ports[row] for ports, row in zip(voyage.chart[len(voyage.visits) :], route, strict=False)]


def can_still_win(voyage: Voyage, web: Web) -> bool:
    """Whether any route has the species that a win needs, even if he saved everyone on it."""
    if not (voyage.has_storm and voyage.tier.thriving):
        return True
    for route in routes(voyage):
        heads = Counter(voyage.counts) + Counter(voyage.stores.aboard)
        for port in ports_along(voyage, route):
            heads.update(port.cast)
        known = [name for name in heads if name in web.species]
        able = [name for name in known if heads[name] > 1 or not web.species[name].is_animal]
        fed = [name for name in able if not web.lacks_food(name, able)]
        if is_enough(voyage, web, fed):
            return True
    return False
