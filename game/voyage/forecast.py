"""What will become of Home if nothing more is done, found by playing the real rules on other dice."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.history.game import Game
from game.sim.asking.rescue import grown
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.state import events
from game.sim.state.dice import key_of
from game.sim.world import Events, World
from game.voyage.events import Trouble
from game.voyage.home import EPILOGUE_TURNS, SEASON_TURNS
from game.voyage.web import Web, head_counts, tallied

TRIALS, ROUGH_TRIALS = 50, 3
_SLIVER = 0.1
Verdict = Literal["last", "doubt", "fail"]
_LASTS_FROM, _FAILS_UP_TO = 0.68, 0.32  # of the trials
_OTHER_DICE = -7000  # and down from there, as no real turn has a negative occasion
_LAST_TURNS = 2 * SEASON_TURNS  # before the end, by which it is judged and in which the cause is looked for


class Trial(NamedTuple):
    counts: NDArray[np.int64]  # by turn, and then by kind, with the young among the grown
    deaths: Events
    died_on: NDArray[np.int64]  # the turn of each of them


class Outlook(NamedTuple):
    chance: float  # that it lasts
    trouble: Trouble = ""
    food: str = ""  # that it starves for want of
    culprit: str = ""  # who eats that food, or eats it
    gone_by: int = 0  # Home's turn

    @property
    def verdict(self) -> Verdict:
        if self.chance >= _LASTS_FROM:
            return "last"
        return "fail" if self.chance <= _FAILS_UP_TO else "doubt"


class Forecast(NamedTuple):
    outlooks: dict[str, Outlook]  # of each species that is there
    is_rough: bool = False

    @property
    def lasting(self) -> list[str]:
        return [name for name, outlook in self.outlooks.items() if outlook.verdict == "last"]


def forecast(world: World, count: int | None = None) -> Forecast:
    return forecast_from(world, trials(world, count))


def trials(world: World, count: int | None = None) -> Iterator[Trial]:
    """One at a time, so that whoever asked can give up between them."""
    return (_trial(world, key_of(world.seed, _OTHER_DICE - number)) for number in range(count or trials_for(world)))


def trials_for(world: World) -> int:
    return TRIALS if world.engine.is_compiled else ROUGH_TRIALS


def outlasting(world: World, names: Iterable[str]) -> list[str]:
    """Those of them that last on the true dice."""
    counts, home = _trial(world, world.seed).counts, world.scenario
    return [
        name
        for name in names
        if _has_lasted(home.named(name), counts[:, home.kind_named(name)], _fewest_to_last(world, name))
    ]


def _trial(world: World, seed: int) -> Trial:
    scratch = World(world.scenario, seed, world.engine)
    scratch.load(world.save())
    counts, happened = [], []
    for _ in range(EPILOGUE_TURNS):
        happened.append(scratch.play().view(np.uint8).copy())  # As bytes, which are far quicker to copy and join.
        counts.append(scratch.tally["alive"].copy())
    everything = np.concatenate(happened).view(scratch.last_events.dtype)
    is_death, turn = everything["what"] == events.DIED, np.cumsum(everything["what"] == events.TURN)
    deaths, grown_kinds = everything[is_death], _grown_kinds(world.scenario)
    deaths["who"], deaths["whom"] = grown_kinds[deaths["who"]], grown_kinds[deaths["whom"]]
    among_the_grown = grown_kinds[:, None] == np.arange(len(grown_kinds))
    return Trial(np.array(counts) @ among_the_grown, deaths, turn[is_death])


def _grown_kinds(scenario: Scenario) -> NDArray[np.int64]:
    return np.array([0, *(scenario.kind_named(grown(one, scenario).id) for one in scenario.species)])


def forecast_from(world: World, played: Iterable[Trial]) -> Forecast:
    futures, there, web = list(played), head_counts(world), Web(world.scenario)
    outlooks = {name: _outlook(world, web, name, there, futures) for name in there}
    return Forecast(outlooks, is_rough=not world.engine.is_compiled)


def _fewest_to_last(world: World, name: str) -> float:
    """A plant that sprouts can never die out, so it fails if it is kept down to a sliver of its ground."""
    scenario = world.scenario
    species = scenario.named(name)
    if not species.sprout_chance:
        return 2 if _needs_a_mate(species) else 1
    is_habitat = np.array([species.lives_on(ground) for ground in scenario.grounds])
    return _SLIVER * int(is_habitat[world.grid.rows(world.ground)].sum())


def _needs_a_mate(species: Species) -> bool:
    return species.is_animal and not species.breed_every


def _has_lasted(species: Species, counts: NDArray[np.integer], fewest: float) -> bool:
    return bool((counts[-_LAST_TURNS:].mean() if species.sprout_chance else counts[-1]) >= fewest)


def has_come_through(home: Game, name: str) -> bool:
    """Of the turns that were really played, by the test that a trial is put to."""
    rows = home.timeline.counts[-_LAST_TURNS:].tolist()
    counts = np.array([tallied(home.world.scenario, row).get(name, 0) for row in rows])
    return _has_lasted(home.world.scenario.named(name), counts, _fewest_to_last(home.world, name))


def _outlook(world: World, web: Web, name: str, there: dict[str, int], futures: list[Trial]) -> Outlook:
    kind = world.scenario.kind_named(name)
    fewest = _fewest_to_last(world, name)
    failures = [trial for trial in futures if not _has_lasted(web.species[name], trial.counts[:, kind], fewest)]
    outlook = Outlook(1 - len(failures) / len(futures))
    if outlook.verdict == "last":
        return outlook
    ends = [int(np.argmin(trial.counts[:, kind] >= fewest)) + 1 for trial in failures]
    outlook = outlook._replace(gone_by=world.turn + int(np.median(ends)))
    if web.lacks_food(name, there):
        return outlook._replace(trouble="no food")
    if there[name] == 1 and _needs_a_mate(web.species[name]):
        return outlook._replace(trouble="alone")
    last_turns = (
        trial.deaths[(trial.died_on <= max(end, _LAST_TURNS)) & (trial.died_on > end - _LAST_TURNS)]
        for trial, end in zip(failures, ends, strict=True)
    )
    left = np.sum([trial.counts[end - 1] for trial, end in zip(failures, ends, strict=True)], axis=0)
    stocks = {food: int(left[world.scenario.kind_named(food)]) for food in web.foods[name] if food in there}
    return _with_cause(outlook, world.scenario, web, name, stocks, last_turns)


def _with_cause(
    outlook: Outlook, home: Scenario, web: Web, name: str, stocks: dict[str, int], spans: Iterable[Events]
) -> Outlook:
    """By what most of its last members died of. `stocks` is how much of each of its foods they left."""
    deaths, kind = np.concatenate(list(spans)), home.kind_named(name)
    eats = np.zeros((len(home.species) + 1,) * 2, bool)  # One that only treads on a plant is not to blame.
    for eater, diet in web.foods.items():
        eats[home.kind_named(eater), [home.kind_named(food) for food in diet]] = True
    is_meal = np.isin(deaths["why"], (events.KILLED, events.EATEN)) & eats[deaths["who"], deaths["whom"]]
    meals, own = deaths[is_meal], deaths[deaths["whom"] == kind]
    eaten_by = meals["who"][meals["whom"] == kind]
    starved, aged = (np.count_nonzero(own["why"] == why) for why in (events.STARVED, events.AGED))
    if len(eaten_by) > max(starved, aged / 2):
        return outlook._replace(trouble="eaten", culprit=_commonest(home, eaten_by))
    if starved < aged / 2 or not stocks:
        return outlook._replace(trouble="dwindled")
    its_meals = meals["whom"][meals["who"] == kind]
    food = _commonest(home, its_meals) if len(its_meals) else next(iter(stocks))
    rivals = meals["who"][meals["whom"] == home.kind_named(food)]
    was_eaten_up = len(rivals) > stocks.get(food, 0)  # or else there was plenty, but out of reach
    return outlook._replace(trouble="starved", food=food, culprit=_commonest(home, rivals) if was_eaten_up else "")


def _commonest(home: Scenario, kinds: NDArray[np.uint8]) -> str:
    return home.of(int(np.bincount(kinds).argmax())).id
