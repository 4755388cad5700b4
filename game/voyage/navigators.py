"""How a bot chooses its islands, whom it most wants from each, and whom it sets down."""

from collections import defaultdict

from msgspec.structs import replace

from game.content.voyage_files import STOPS
from game.voyage import chart, home, storm
from game.voyage.dice import Dice, Purpose
from game.voyage.forecast import Outlook, forecast
from game.voyage.home import Plan
from game.voyage.run import Run
from game.voyage.state import Voyage
from game.voyage.web import Web

_TRIALS_FOR_A_ROUTE, _TRIALS_FOR_CARGO = 1, 8
_SAFE_COUNT = 4
_MUST_HAVE = 4.0  # species that a ward or the first hunter is worth, as no run is won without
_HEADS_FOR_A_PAIR, _HEADS_FOR_A_CUTTING = 4, 2  # on the islands of a route, since not all will be saved
_TOO_SOON = 0.6  # species that it gives up, to keep aboard one that might not last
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

    def _ahead(self, voyage: Voyage, plan: Plan, trials: int = _TRIALS_FOR_CARGO) -> dict[str, Outlook]:
        return forecast(home.as_planned(voyage, self.run.home.world, plan)[0], trials).outlooks

    def _worth(self, ahead: dict[str, Outlook]) -> float:
        """A species in doubt has still the storm to face, so it counts for much less than its chance."""
        sureness = {name: outlook.chance**3 for name, outlook in ahead.items()}
        hunters = [sure for name, sure in sureness.items() if self._web.is_hunter(name)]
        wards = [sureness.get(name, 0) for name in self.run.voyage.tier.wards]
        return sum(sureness.values()) + _MUST_HAVE * (max(hunters, default=0) + sum(wards))

    def _gain_from(self, name: str, to_come: set[str]) -> float:
        """Of a pair of them, and of those whom they would feed. One whose food lies ahead is worth a little."""
        voyage, world, web = self.run.voyage, self.run.home.world, self._web
        at_hand = [*voyage.counts, *voyage.stores.aboard]
        if not home.can_settle(voyage, world, name) or web.lacks_food(name, [*at_hand, *to_come]):
            return 0
        if voyage.counts.get(name, 0) >= _SAFE_COUNT or voyage.stores.aboard.get(name, 0) >= _HEADS_FOR_A_PAIR:
            return 0
        if name in voyage.counts or web.lacks_food(name, at_hand):
            return 0.5
        gain = 1.0 + 0.5 * sum(web.lacks_food(eater, at_hand) for eater in web.eaters_of(name, {*at_hand, *to_come}))
        if web.is_hunter(name):
            gain += 1 if any(map(web.is_hunter, voyage.counts)) else _MUST_HAVE
        if not (self._can_ask and web.foods[name]):
            return gain
        richer = replace(voyage, stores=replace(voyage.stores, aboard=voyage.stores.aboard | {name: 2}))
        plan = {other: None for other in home.usual_plan(richer, world) if other in (name, *web.foods[name])}
        outlook = self._ahead(richer, plan, _TRIALS_FOR_A_ROUTE).get(name, Outlook(0))
        return gain * (1 + outlook.chance) / 2  # It may do better once others have come.

    def row(self) -> int:
        voyage = self.run.voyage
        if not (routes := [route for route in chart.routes(voyage) if route]):
            return 0
        to_come = {name for route in routes for port in chart.ports_along(voyage, route) for name in port.cast}
        self._gains = {name: self._gain_from(name, to_come) for name in sorted(to_come)}
        for name in to_come.intersection(voyage.tier.wards):
            self._gains[name] += _MUST_HAVE * bool(self._gains[name])
        return max(routes, key=self._promise)[0]

    def _promise(self, route: list[int]) -> float:
        heads = defaultdict(float, {name: 2.0 * count for name, count in self.run.voyage.stores.aboard.items()})
        for later, port in enumerate(chart.ports_along(self.run.voyage, route)):
            for name, count in port.cast.items():
                heads[name] += count * _LATER**later
        return sum(gain * min(1, heads[name] / self._heads_needed(name)) for name, gain in self._gains.items() if gain)

    def _heads_needed(self, name: str) -> int:
        return _HEADS_FOR_A_PAIR if self._web.species[name].is_animal else _HEADS_FOR_A_CUTTING

    def wanted(self) -> dict[str, float]:
        voyage = self.run.voyage
        if voyage.is_in_the_storm:
            return self._wanted_in_the_storm()
        is_plant = {name: not one.is_animal for name, one in self._web.species.items()}
        return {name: 0.5 + gain * (8 if is_plant.get(name) else 1.5) for name, gain in self._gains.items()}

    def _wanted_in_the_storm(self) -> dict[str, float]:
        """Most, those who could last and whom the storm would leave too few, and of them the hunters and wards."""
        voyage, wanted = self.run.voyage, {}
        left = storm.survivors(voyage, {}, voyage.counts)
        ahead = self._ahead(voyage, {}) if self._can_ask else {}
        for name in voyage.counts:
            need = 0.5 if left[name] >= _SAFE_COUNT else 5 if self._web.is_hunter(name) else 3
            need *= _MUST_HAVE if name in voyage.tier.wards else 1
            wanted[name] = need * (1 + 2 * ahead.get(name, Outlook(1)).chance) / 3
        return wanted

    def plan(self) -> Plan:
        """Those who would find a mate and food, less any that the web would be better without for now."""
        voyage = self.run.voyage
        plan, tried = home.usual_plan(voyage, self.run.home.world), set[str]()
        if not self._can_ask:
            return plan
        ahead = self._ahead(voyage, plan)
        while suspects := [name for name in self._suspects(ahead) if name in plan and name not in tried]:
            tried.add(suspects[0])
            without = {name: place for name, place in plan.items() if name != suspects[0]}
            otherwise = self._ahead(voyage, without)
            doubt = 0 if ahead[suspects[0]].verdict == "last" or voyage.stop > STOPS else _TOO_SOON
            if self._worth(otherwise) > self._worth(ahead) - doubt:
                plan, ahead = without, otherwise
        return self._without_a_culprit(plan, ahead)

    def _without_a_culprit(self, plan: Plan, ahead: dict[str, Outlook]) -> Plan:
        """In the last two seasons, when no other cure can come, it rounds up one that costs more than it is worth."""
        voyage, world = self.run.voyage, self.run.home.world
        choices = [(self._worth(ahead) + _TOO_SOON, plan)]
        for name in dict.fromkeys(self._suspects(ahead)) if voyage.stop >= STOPS else ():
            if home.can_round_up(voyage, world, name):
                other: Plan = {**plan, name: home.ABOARD}
                choices.append((self._worth(self._ahead(voyage, other)), other))
        return max(choices, key=lambda choice: choice[0])[1]

    def _suspects(self, ahead: dict[str, Outlook]) -> list[str]:
        """Those who are blamed for a trouble, then those who share in its cause, and then those who suffer it."""
        troubled = {name: outlook for name, outlook in ahead.items() if outlook.verdict != "last"}
        eaters = [eater for name, one in troubled.items() for eater in self._web.eaters_of(one.food or name, ahead)]
        animals = [name for name in troubled if self._web.species[name].is_animal]
        return [*(outlook.culprit for outlook in troubled.values()), *eaters, *animals]


NAVIGATORS: dict[str, type[ByLot]] = {"forecast": ByForecast, "lot": ByLot}
