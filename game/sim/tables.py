"""A scenario and its grid, turned into the look-up tables that the rules read."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from game.sim.reaction_table import ground_bits, lists_of
from game.sim.rules.ageing import step_for_multiples
from game.sim.rules.senses import CHOICE_ROW
from game.sim.spec import flood
from game.sim.spec import goal as goals
from game.sim.spec.grid import Grid, surroundings
from game.sim.spec.orders import parse
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import HERITABLE, MAX_SPREAD_TRIES, SUCCESSORS, Ground, Species
from game.sim.state import arrays, table_rows
from game.sim.state.dice import CERTAIN
from game.sim.state.genome import farthest, has_instincts, individual, moves

TRAITS, POWER = np.dtype(table_rows.Traits), np.dtype(table_rows.Power)
_OF_THE_SIMPLE = (
    *("id", "name", "glyph", "ancestors", "short_name", "plural", "description", "colour"),
    *("strength", "initiative", "hunts", "starve_after", "breed_every"),
    *("move_chance", "escape_chance", "shell", "boost", "sight", "varies", "costs"),
)
_FILLED_IN_LATER = (
    "trail",
    "in_hold",
    "settlers",
    "stock",
    "individual",
    "first_reaction",
    "end_of_reactions",
    "triggers",
)
_EVENTS_IN_A_STEP, _EVENTS_A_REACTION, _EVENTS_A_FLOODED_CELL = 128, 24, 4
_OCCASIONS_IN_A_STEP, _DEATHS_BY_TRAITS = 5, 24
_WANDER = {"any": arrays.ANY, "safe": arrays.ANY, "free": arrays.FREE, "open": arrays.OPEN}


class SeasonTables(NamedTuple):
    """A page of 64-bit words for each season, or one for a world with none: its traits, and then its relations."""

    pages: NDArray[np.int64]
    kinds: int

    @classmethod
    def of(cls, scenario: Scenario) -> "SeasonTables":
        casts = [scenario.during(season).species for season in scenario.seasons or (None,)]
        season_tables = cls(np.stack([_page(cast, scenario.grounds) for cast in casts]), len(scenario.species) + 1)
        for traits in map(season_tables.traits, season_tables.pages):
            for kind, one in enumerate(scenario.species, 1):
                stores = scenario.hold.count(one.id), scenario.settlers.get(one.id, 0), scenario.stock.get(one.id, 0)
                traits["in_hold"][kind], traits["settlers"][kind], traits["stock"][kind] = stores
        for page, cast in zip(season_tables.pages, casts, strict=True) if scenario.varied else ():
            for kind, (usual, seasonal) in enumerate(zip(scenario.species, cast, strict=True), 1):
                _mark_individual(season_tables.traits(page)[kind], usual, seasonal)
        return season_tables

    def traits(self, page: NDArray[np.int64]) -> NDArray[Any]:
        return page.view(np.uint8)[: self.kinds * TRAITS.itemsize].view(TRAITS)

    def relations(self, page: NDArray[np.int64]) -> NDArray[np.uint8]:
        return page.view(np.uint8)[self.kinds * TRAITS.itemsize :]


def _mark_individual(traits: Any, usual: Species, seasonal: Species) -> None:
    """A season's own value holds for all alike."""
    for trait in individual(usual):
        if getattr(seasonal, trait) == getattr(usual, trait):
            traits["individual"] |= 1 << HERITABLE.index(trait)
            if trait in ("spread_chance", "move_chance") and not (usual.played and trait == "spread_chance"):
                traits[trait] = max(1, traits[trait])  # The rules pass over a species' 0, and its members have more.


@lru_cache(maxsize=32)
def _page(cast: tuple[Species, ...], grounds: tuple[Ground, ...]) -> NDArray[np.int64]:
    traits, trails = np.zeros(len(cast) + 1, TRAITS), 0
    relations = np.zeros((len(cast) + 1, arrays.RELATIONS, arrays.KINDS), np.uint8)
    relations[:, [arrays.ANY, arrays.FREE, arrays.OPEN], arrays.EMPTY] = 1
    for kind, species in enumerate(cast, 1):
        numbers = dict.fromkeys(_FILLED_IN_LATER, 0) | _derived(species, cast, grounds)
        if species.tracks and species.hunts:
            numbers["trail"] = trails = trails + 1
        numbers["is_simple"] = _is_simple(species)
        values = ((name, numbers[name] if name in numbers else getattr(species, name)) for name in TRAITS.names or ())
        traits[kind] = tuple(round(value * CERTAIN) if name.endswith("_chance") else value for name, value in values)
        relations[kind, :, 1 : len(cast) + 1] = np.array([_relations(species, other) for other in cast]).T
    return np.concatenate([traits.view(np.uint8), relations.ravel()]).view(np.int64)


def _is_simple(species: Species) -> bool:
    """By what it may have, so that a new trait keeps a species out of the fast lane until it is named here."""
    return {*individual(species)} <= {*_OF_THE_SIMPLE} and species == Species(
        **{key: getattr(species, key) for key in _OF_THE_SIMPLE}, reach=1, wander="free"
    )


def _derived(species: Species, cast: tuple[Species, ...], grounds: tuple[Ground, ...]) -> dict[str, int]:
    kinds = {one.id: kind for kind, one in enumerate(cast, 1)}
    hunters = [one for one in cast if species.id in one.hunts + one.diet]
    derived = {
        **{trait: kinds.get(getattr(species, trait), 0) for trait in SUCCESSORS},
        "young": kinds[species.young or species.id],
        "paints": next((number for number, ground in enumerate(grounds, 1) if ground.id == species.paints), 0),
        "habitat": 0 if species.flies else ground_bits(species.habitat, grounds),
        "slides": ground_bits(species.slides, grounds),
        "is_welcome": not (species.unwelcome or species.is_thing or species.played),
        "is_dived_on": any(one.dives for one in hunters),
        "is_lured": bool(species.lured_by),
        "hauls": bool(species.hauls_to),
        "wander": _WANDER[species.wander],
        "cautious": species.wander == "safe",
        "animal": species.is_animal,
        "moves": moves(species),
        "hunts": bool(species.hunts),
        "has_diet": bool(species.diet),
        "has_instincts": has_instincts(species),
        "follows": bool(species.follows),
        "consumes": bool(species.spreads_onto),
        "breed_step": step_for_multiples(species.breed_every or 1),
        "stalked_within": max((farthest(one, "pounce") for one in hunters), default=0),
        "has_aftermath": bool(species.paints or species.wanes or species.boards or species.played or species.on),
    }
    if species.played:
        derived |= dict.fromkeys(("breed_every", "spread_chance", "sprout_chance", "pounce", "stalked_within"), 0)
        derived |= {"dives": 0, "is_dived_on": 0}
    return derived


def _relations(species: Species, other: Species) -> list[bool]:
    """In the order of their numbers."""
    poison, can_meet = other.poisonous and other.id not in species.immune_to, not other.solid
    soft = max(other.strength, other.shell) <= species.strength
    is_a_cutting = other.portable and not other.sprout_chance and other.id not in species.diet
    gives_way = soft and not (species.boards and is_a_cutting)  # or few would be left for the player to save
    holds = {
        arrays.ANY: can_meet,
        arrays.FREE: False,
        arrays.OPEN: can_meet and gives_way and not (other.is_animal or poison or other is species),
        arrays.LIVING: can_meet and not other.is_thing,
        arrays.KIN: can_meet and other is species,
        arrays.HUNTED: can_meet and other.id in species.hunts,
        arrays.FOOD: can_meet and other.id in species.diet + species.hunts,
        arrays.THREAT: species.id in other.diet + other.hunts or other.id in species.fears,
        arrays.POISON: poison,
        arrays.BURNABLE: can_meet and other.is_animal and species.id not in other.immune_to,
        arrays.FUEL: other.id in species.spreads_onto,
        arrays.LEADER: other.id in species.follows,
        arrays.LURE: other.id in species.lured_by,
        arrays.DEPOT: other.id in species.hauls_to,
    }
    return [holds[relation] for relation in range(arrays.RELATIONS)]


def power_table(scenario: Scenario) -> NDArray[Any]:
    numbers = structs.asdict(scenario.power) | {"charges": -1 if scenario.charges is None else scenario.charges}
    return np.array([tuple(numbers[name] for name in POWER.names or ())], POWER)


def most_events_in_a_step(scenario: Scenario) -> int:
    """Each death may be reacted to, and the flood may take every cell."""
    flooding = _EVENTS_A_FLOODED_CELL * scenario.cells if scenario.flood else 0
    return _most_events_of_one(scenario, _OCCASIONS_IN_A_STEP + most_deaths_in_a_step(scenario)) + flooding


def most_events_in_a_turn(scenario: Scenario) -> int:
    """With a step's room to spare. Far fewer than so many steps could log, as nobody dies twice."""
    steps = 2 * scenario.cells + len(scenario.events) + 2
    return _most_events_of_one(scenario, _OCCASIONS_IN_A_STEP) * steps + 2 * most_events_in_a_step(scenario)


def _most_events_of_one(scenario: Scenario, occasions: int) -> int:
    """A birth tells of each trait that varies, and each list reacts to each occasion."""
    inheriting = (MAX_SPREAD_TRIES + 4) * len(scenario.varied)
    return _EVENTS_IN_A_STEP + inheriting + _EVENTS_A_REACTION * _most_lists(scenario) * occasions


def most_deaths_in_a_step(scenario: Scenario) -> int:
    """Of those that can set a reaction off."""
    return _DEATHS_BY_TRAITS + _OCCASIONS_IN_A_STEP * _most_lists(scenario)


def _most_lists(scenario: Scenario) -> int:
    return max(len(lists_of(one)) for one in scenario.variants)


def sinks_table(scenario: Scenario, grid: Grid) -> NDArray[np.int32]:
    table = np.full(grid.size if scenario.flood else 0, flood.NEVER, np.int32)
    if scenario.flood and scenario.flood.map:
        table[grid.cells()] = [[flood.TURNS[letter] for letter in row] for row in scenario.flood.map]
    return table


def goal_tables(scenario: Scenario, grid: Grid) -> tuple[NDArray[Any], NDArray[np.uint8]]:
    """The terms, and the kinds that each is about."""
    clauses = list(scenario.goal.clauses()) if scenario.goal else []
    rows = np.zeros(len(clauses), np.dtype(table_rows.ClauseRow))
    members = np.zeros((len(clauses), arrays.KINDS), np.uint8)
    races = {clause.stage for clause in clauses if clause.goal.is_a_race} | {goals.BONUS}
    for number, (goal, stage, turns, _) in enumerate(clauses):
        # With no turns of its own, one that must hold need do so only until the race beside it is won.
        is_meanwhile = not goal.is_a_race and not goal.turns and stage in races
        cell = grid.cell(*place) if (place := goal.place or scenario.boat) else arrays.NOWHERE
        rows[number] = (
            goals.KINDS.index(goal.kind),
            stage,
            goal.count,
            cell,
            goal.is_a_race,
            0 if is_meanwhile else turns,
        )
        members[number, [scenario.kind_named(name) for name in goal.species]] = 1
    return rows, members.ravel()


def cues_table(scenario: Scenario) -> NDArray[Any]:
    commands = [(event, parse(event.do, scenario)) for event in scenario.events]
    rows = [(event.at, event.every, command.verb, command.cell, command.subject) for event, command in commands]
    return np.array(rows, np.dtype(table_rows.Cue))


@lru_cache(maxsize=8)
def offsets_table(grid: Grid) -> NDArray[Any]:
    rows = [
        (across + down * grid.stride, down, steps, 8 * across + 4 * down * grid.skew, (8 - grid.skew) * down)
        for steps, across, down in surroundings(grid.shape)
    ]
    return np.array(rows, np.dtype(table_rows.Offset))


@lru_cache(maxsize=8)
def steps_table(grid: Grid) -> NDArray[np.int32]:
    """The way to each neighbour, padded to eight with steps that go nowhere."""
    return np.array([*grid.directions.values(), 0, 0, 0, 0][:8], np.int32)


@lru_cache(maxsize=8)
def choices_table(grid: Grid) -> NDArray[np.int32]:
    table = np.zeros((256, CHOICE_ROW), np.int32)
    directions = list(enumerate(grid.directions.values()))
    for mask, row in enumerate(table):
        steps = [step for direction, step in directions if mask >> direction & 1]
        row[: 1 + len(steps)] = [len(steps), *steps]
    return table.ravel()
