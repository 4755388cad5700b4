"""What the seasons change about a species, in words."""

import re
from collections.abc import Sequence

from game.language import tr
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Ability, Species
from game.text.species import facts
from game.text.traits import name_of
from game.text.words import listed

_FIGURES = ("strength", "initiative")  # The guide shows these as numbers, and no sentence has them.


def seasonal_facts(one: Species, scenario: Scenario, abilities: Sequence[Ability]) -> list[str]:
    """A line for each season in which it differs. Seasons that are alike share one."""
    usual, seasons = facts(one, scenario.species, scenario.grounds, abilities), dict[str, list[str]]()
    for season in scenario.seasons:
        cast = scenario.during(season).species
        changed = next(other for other in cast if other.id == one.id)
        then = facts(changed, cast, scenario.grounds, abilities)
        news = [
            f"{name_of(key)}: {getattr(changed, key)}."
            for key in _FIGURES
            if getattr(changed, key) != getattr(one, key)
        ]
        news += [fact for fact in then if fact not in usual]
        kept = set(map(_without_numbers, then))
        if lost := [fact for fact in usual if _without_numbers(fact) not in kept]:
            news.append(tr("What does not hold then: {facts}", facts=" ".join(lost)))
        if news:
            seasons.setdefault(" ".join(news), []).append(tr(season.name))
    return [f"{listed(dict.fromkeys(names))}: {news}" for news, names in seasons.items()]


def _without_numbers(fact: str) -> str:
    return re.sub(r"[0-9.]+", "", fact)
