"""Who is on a sinking island. It follows from the task and the seed alone, so the chart can show it long before."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.content.library import Library
from game.content.tables import Table
from game.content.voyage_files import Feature, Region, Weather
from game.content.voyage_parts import on_offer
from game.errors import InputError, blaming, unknown
from game.sim.asking.rescue import grown
from game.sim.spec.scenario import WEATHER, Scenario, Season
from game.sim.spec.species import Species
from game.voyage.catalogue import Catalogue, Task, catalogue_of
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.sinking.furnishing import NEWCOMER_EVERY, Plan

_NEEDED_BY_A_WEATHER = 2  # animals
_CAST = 0  # what its dice are for
_STORM_ASHORE, _STORM_NEWCOMERS, _OF_A_HUNTER, _OF_ANY_OTHER = 10, 5, 2, 4  # the most that come down from Home
_HUNTERS_ASHORE = 3
_FAR_FROM_THE_BOAT = Feature(near="boat", within=(5, 99), apart=2, height=(35, 99))  # but not beyond saving


class Sighting(NamedTuple):
    """An island as the chart shows it."""

    name: str
    ground: str
    cast: dict[str, int]  # The young count as grown, and scenery not at all.
    perils: tuple[str, ...]


def is_sinking(task: Task) -> bool:
    return bool(task.terms.region)


def region_of(task: Task, catalogue: Catalogue) -> Region:
    regions = on_offer(catalogue.library.mods, "regions")
    if task.terms.region not in regions:
        raise InputError(f"{task.file}: region: {unknown('region', task.terms.region, regions)}")
    return msgspec.convert(regions[task.terms.region], Region)


def rules_of(task: Task, catalogue: Catalogue, gear: Equipment | None = None) -> Scenario:
    """Its species, grounds and goal, on no particular board. Naming a species or a ground brings it in."""
    named: Table = {name: {} for name in chain(task.terms.newcomers, *(one.put for one in _features_of(task)))}
    grounds = [*region_of(task, catalogue).grounds, *(one.ground for one in _features_of(task) if one.ground)]
    table = task.table | {"terrain": [{"ground": name, "on": name} for name in dict.fromkeys(grounds)]}
    table["species"] = named | task.table["species"]
    boons = dict(gear.boons) if gear else {}
    if gear:
        table |= {"ability": gear.ability, "charges": gear.charges, "hold": gear.hold}
    if task.weather:
        boons[WEATHER] = msgspec.to_builtins(task.weather)  # It comes last, so that no boon makes its words untrue.
    if gear or boons:
        table["boons"] = list(boons)
    with blaming(task.file):
        rules = catalogue.library.resolver.knowing(boons).from_table(task.id, table)
    rules = _under(task.weather, rules) if task.weather else rules
    if gear and gear.hearts is not None:
        cast = (replace(one, hearts=gear.hearts) if one.played else one for one in rules.species)
        return replace(rules, species=tuple(cast))
    return rules


def _features_of(task: Task) -> list[Feature]:
    return [*task.terms.features, *(task.weather.features if task.weather else ())]


def _under(weather: Weather, rules: Scenario) -> Scenario:
    """With that weather's turns and its looks, which are a season's."""
    seasons = rules.seasons or (Season(name=weather.name, turns=1),)
    goal = replace(rules.goal, turns=weather.turns) if rules.goal and weather.turns else rules.goal
    looks = tuple(replace(season, tint=weather.tint, weather=weather.falling) for season in seasons)
    return replace(rules, goal=goal, seasons=looks)


@lru_cache(64)
def _bare_rules(library: Library, task: str) -> Scenario:
    return rules_of(catalogue_of(library).tasks[task], catalogue_of(library))


def weathers_for(task: Task, cast: Mapping[str, int], stop: int, catalogue: Catalogue) -> list[Weather]:
    """Those that would make a difference to that cast, and that bring nobody whom the task has no rules for."""
    known = {one.id for one in _bare_rules(catalogue.library, task.id).species}
    return [
        weather
        for weather in catalogue.weathers.values()
        if weather.from_stop <= stop and all(known.issuperset(feature.put) for feature in weather.features)
        if not weather.needs or sum(cast.get(name, 0) for name in weather.needs) >= _NEEDED_BY_A_WEATHER
    ]


def plan_of(task: Task, level: int, seed: int, catalogue: Catalogue) -> Plan:
    dice, rules = Dice(seed, _CAST), _bare_rules(catalogue.library, task.id)
    features: list[tuple[Feature, list[str]]] = []
    adult_of = {one.id: grown(one, rules).id for one in rules.species}
    for number, feature in enumerate(_features_of(task)):
        choices = feature.put or ("",)
        if number >= len(task.terms.features):  # A weather brings strangers, if it can.
            there = set(map(adult_of.get, chain(task.terms.newcomers, *(names for _, names in features))))
            choices = tuple(name for name in choices if adult_of.get(name) not in there) or choices
        features.append((feature, [dice.pick(choices)] * (feature.count + int(feature.more * level))))
    newcomers = task.terms.newcomers
    if task.weather and task.weather.turns:  # The last has as long to be saved in as on any island.
        newcomers = newcomers[: task.weather.turns // NEWCOMER_EVERY - 1]
    return Plan(features, newcomers, region_of(task, catalogue).grounds, task.terms.land)


def with_settlers(plan: Plan, settled: Mapping[str, int], rules: Scenario) -> Plan:
    """Some of each animal at Home, in turn, until the shore is full. Those that hunt start far from the player."""
    animals = [one for one in rules.species if one.is_animal and not one.unwelcome and settled.get(one.id)]
    dangers = {one.id for one in animals if _is_a_danger(one, rules)}
    herds = [[one.id] * min(settled[one.id], _OF_A_HUNTER if one.id in dangers else _OF_ANY_OTHER) for one in animals]
    coming = [name for rank in zip_longest(*herds) for name in rank if name][: _STORM_ASHORE + _STORM_NEWCOMERS]
    hunters = [name for name in coming if name in dangers][:_HUNTERS_ASHORE]
    others = [name for name in coming if name not in dangers][: _STORM_ASHORE - len(hunters)]
    later = list((Counter(coming) - Counter(hunters + others)).elements())[:_STORM_NEWCOMERS]
    ashore = [(_FAR_FROM_THE_BOAT, hunters), (Feature(height=(10, 99)), others)]
    return plan._replace(features=[*plan.features, *ashore], newcomers=later)


def _is_a_danger(species: Species, rules: Scenario) -> bool:
    victims = [*species.diet, *species.hunts, *(name for one in species.on if one.hurt for name in one.whom or ())]
    return any(other.id in victims and (other.played or other.is_animal) for other in rules.species)


def sighting(task: Task, level: int, seed: int, catalogue: Catalogue) -> Sighting:
    rules, plan, cast = _bare_rules(catalogue.library, task.id), plan_of(task, level, seed, catalogue), Counter[str]()
    perils = []
    for name in filter(None, chain(*(names for _, names in plan.features), plan.newcomers)):
        species = rules.named(name)
        if species.unwelcome or (species.is_thing and (species.burns or species.on)):
            perils.append(name)
        elif not species.is_thing:
            cast[grown(species, rules).id] += 1
    name = Dice(seed, _CAST).pick(task.terms.names or (rules.name,))
    ground = plan.terraces[len(plan.terraces) // 2]
    return Sighting(name, ground, dict(cast), tuple(dict.fromkeys(perils)))
