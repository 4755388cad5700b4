"""How a bot chooses its islands, whom it most wants from each, and whom it sets down."""

from collections import Counter, defaultdict

import numpy as np
from msgspec.structs import replace

from game.sim.world import World
from game.voyage import chart, home, storm
from game.voyage.dice import Dice, Purpose
from game.voyage.forecast import glimpse
from game.voyage.home import Plan
from game.voyage.run import Run
from game.voyage.web import Web

_TRIALS_FOR_A_ROUTE, _TRIALS_FOR_CARGO = 2, 4
_SAFE_COUNT = 4  # A species that never falls below this is worth the whole of 1.
_FIRST_HUNTER = 4.0  # more, as no run is won without one
_HEADS_FOR_A_PAIR = 4  # on the islands of a route, since not all will be saved
_LATER = 0.85  # as much, for each stop further off


class ByLot:
    def __init__(self, run: Run) -> None:
        self.run, self.dice = run, Dice(run.voyage.terms.seed, Purpose.BOT)

    def row(self) -> int:
        return self.dice.pick(chart.open_rows(self.run.voyage))

    def wanted(self) -> dict[str, float]:
        return {}

    def plan(self) -> Plan:
        """Each species aboard is as likely to be set down as to wait, until the last season."""
        voyage, world = self.run.voyage, self.run.home.world
        able = [name for name in voyage.stores.aboard if home.can_settle(voyage, world, name)]
        return {name: None for name in able if voyage.stop >= len(voyage.chart) or self.dice.roll() % 2}


class ByForecast(ByLot):
    """It asks the forecast what each choice would do to the web, on fewer dice than the player's has.

    With no compiler that would take many minutes, so it takes any species that would find food to be worth the same.
    """

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._web = Web(run.home.world.scenario)
        self._gains: dict[str, float] = {}
        self._can_ask = run.home.world.engine.is_compiled

    def _worth(self, world: World, trials: int = _TRIALS_FOR_A_ROUTE) -> float:
        safety = {
            name: float(np.minimum(lows / _SAFE_COUNT, 1).mean()) for name, lows in glimpse(world, trials).items()
        }
        hunters = [share for name, share in safety.items() if self._web.is_hunter(name)]
        return sum(safety.values()) + _FIRST_HUNTER * max(hunters, default=0)

    def _gain_from(self, name: str, as_it_is: float, to_come: set[str]) -> float:
        """Of a pair of them, and of those aboard whom they would feed. One whose food lies ahead is worth a little."""
        voyage, world = self.run.voyage, self.run.home.world
        at_hand = [*voyage.counts, *voyage.stores.aboard]
        if not home.can_settle(voyage, world, name) or self._web.lacks_food(name, [*at_hand, *to_come]):
            return 0
        if self._web.lacks_food(name, at_hand):
            return 0.5
        if voyage.counts.get(name, 0) > 2 * _SAFE_COUNT:
            return 0
        if not self._can_ask:
            return 1
        richer = replace(voyage, stores=replace(voyage.stores, aboard=voyage.stores.aboard | {name: 2}))
        related = {name, *self._web.foods[name], *self._web.eaters_of(name, at_hand)}
        plan = {other: None for other in home.usual_plan(richer, world) if other in related}
        return max(0, self._worth(home.as_planned(richer, world, plan)[0]) - as_it_is)

    def row(self) -> int:
        voyage = self.run.voyage
        if not (routes := [route for route in chart.routes(voyage) if route]):
            return 0
        to_come = {name for route in routes for port in chart.ports_along(voyage, route) for name in port.cast}
        as_it_is = self._worth(self.run.home.world) if self._can_ask else 0
        self._gains = {name: self._gain_from(name, as_it_is, to_come) for name in sorted(to_come)}
        return max(routes, key=self._promise)[0]

    def _promise(self, route: list[int]) -> float:
        heads = defaultdict(float, {name: 2.0 * count for name, count in self.run.voyage.stores.aboard.items()})
        for later, port in enumerate(chart.ports_along(self.run.voyage, route)):
            for name, count in port.cast.items():
                heads[name] += count * _LATER**later
        return sum(gain * min(1, heads[name] / _HEADS_FOR_A_PAIR) for name, gain in self._gains.items())

    def wanted(self) -> dict[str, float]:
        voyage = self.run.voyage
        if voyage.is_in_the_storm:
            left = Counter(voyage.counts) - Counter(storm.toll(voyage.counts, {}, voyage.counts))
            return {name: 3 if left[name] < _SAFE_COUNT else 1 for name in voyage.counts}
        is_plant = {name: not one.is_animal for name, one in self._web.species.items()}
        return {name: 0.5 + gain * (8 if is_plant.get(name) else 1.5) for name, gain in self._gains.items()}

    def plan(self) -> Plan:
        """Those who would find a mate and food, less any that the web would be better without for now."""
        voyage, world = self.run.voyage, self.run.home.world
        plan = home.usual_plan(voyage, world)
        if not (plan and self._can_ask):
            return plan
        worth = self._worth(home.as_planned(voyage, world, plan)[0], _TRIALS_FOR_CARGO)
        for name in [name for name in reversed(plan) if self._web.species[name].is_animal]:
            without = {other: near for other, near in plan.items() if other != name}
            if (other_worth := self._worth(home.as_planned(voyage, world, without)[0], _TRIALS_FOR_CARGO)) > worth:
                plan, worth = without, other_worth
        return plan


NAVIGATORS: dict[str, type[ByLot]] = {"forecast": ByForecast, "lot": ByLot}
