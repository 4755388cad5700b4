"""Sets a search's workspace up from a scenario and a board."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.sim.asking.rescue import grown
from game.sim.spec.goal import Goal
from game.sim.spec.orders import Command
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.state.arrays import EMPTY, KINDS, WALL
from game.sim.state.genome import moves
from game.sim.state.table_rows import Cue
from game.sim.world import World
from game.solver import workspace as d
from game.solver.workspace import Workspace

Wanted = Mapping[str, float]  # how much a species matters on a sinking island: 1 is usual. The player's is his hearts.
_OF_AN_ANIMAL, _OF_A_PLANT = (100, 130, 100), (30, 0, 0)  # The second makes a pair.
_OF_A_HEART = 60
_MOST_FIELDS = 512
_BARRED, _DEADLY, _MOVABLE = 30, 6, 3  # in turns


def new_workspace(world: World, commands: list[Command], wanted: Wanted | None = None) -> Workspace:
    """Of NumPy arrays, which an engine has yet to expose."""
    scenario, size = world.scenario, world.grid.size
    relevant = np.zeros(KINDS, np.uint8)
    for one in scenario.variants:
        relevant[scenario.kind_named(one.id)] |= _relevant_fields(one, scenario.certain)
    roles = np.zeros((max(1, len(clauses := list(scenario.goal.clauses()) if scenario.goal else [])), KINDS), np.uint8)
    for row, clause in zip(roles, clauses, strict=False):
        row[1 : len(scenario.species) + 1] = [_role(one, clause.goal, scenario) for one in scenario.species]
    rows = min(size, _MOST_FIELDS)
    arrays: list[Any] = [
        np.array([(0, 0, one.verb, one.cell, one.subject) for one in commands], np.dtype(Cue)),
        relevant,
        roles.ravel(),
        *(np.zeros(length, np.int32) for length in (size, rows * size, rows, size, size, size)),
    ]
    paints = any(one.paints for one in scenario.variants) or any(one.paint for one in scenario.reactions)
    return Workspace._make([*arrays, _worths(scenario, wanted or {}), bool(scenario.events) or paints])


def _worths(scenario: Scenario, wanted: Wanted) -> NDArray[np.int32]:
    worths = np.zeros((KINDS, d.WORTHS), np.int32)
    for kind, one in enumerate(scenario.species, 1):
        if one.played and kind in scenario.taking_part:
            worths[EMPTY] = round(_OF_A_HEART * wanted.get(one.id, 1))
        elif not (one.played or one.is_thing or one.unwelcome):
            usual = _OF_AN_ANIMAL if one.is_animal else _OF_A_PLANT
            worths[kind] = [round(worth * wanted.get(grown(one, scenario).id, 1)) for worth in usual]
    return worths.ravel()


def _relevant_fields(one: Species, is_certain: bool) -> int:
    acts = moves(one) or one.on or one.ferries or one.burns or one.spread_chance or one.paints or one.boards
    chances = (one.move_chance, one.escape_chance, one.spread_chance, one.flee_chance, *(on.chance for on in one.on))
    is_timed = any(reaction.every > 1 for reaction in one.on) or (is_certain and any(0 < odds < 1 for odds in chances))
    age = one.lasts or one.lifespan or one.breed_every or one.matures_at or one.wanes or is_timed
    meals = one.starve_after or (one.diet and one.hungry_after)
    return _bits({d.ACTS: acts, d.BY_AGE: age, d.BY_MEALS: meals, d.BY_LITTERS: one.litter_pause})


def _bits(holds: dict[int, object]) -> int:
    return sum(bit for bit, is_set in holds.items() if is_set)


def _role(one: Species, goal: Goal, scenario: Scenario) -> int:
    members = [scenario.named(name) for name in goal.species]
    deadly = [on.whom for on in one.on if on.hurt or on.change]
    victims = {*one.hunts, *one.diet, *one.spreads_onto, *(name for whom in deadly for name in whom or ())}
    harms = (None in deadly or any(member.id in victims for member in members)) and not one.played
    poisons = one.poisonous and any(member.is_animal and member.id not in one.immune_to for member in members)
    player = scenario.player
    is_fair_game = player and not one.solid and (not one.poisonous or one.id in player.immune_to)
    is_beaten = is_fair_game or scenario.power.purges or (scenario.power.immune and not one.solid)
    return _bits({d.BEATEN: is_beaten, d.TOOL: harms or poisons, d.THREAT: harms})


def tolls(world: World) -> NDArray[np.int32]:
    """Only what stays where it is counts, as the rest will have moved by the time that he gets there."""
    scenario, kinds = world.scenario, world.kind
    player = scenario.of(int(kinds[world.now.player])) if world.now.player else None
    by_kind, burns = np.ones(KINDS, np.int32), np.zeros(KINDS, np.bool_)
    for kind, one in enumerate(scenario.species, 1):
        is_still = not (one.move_chance and moves(one))
        harms = player and one.id not in player.immune_to
        if is_still and (one.solid or (player and one.is_deadly_to(player) and (harms or one.is_animal))):
            by_kind[kind] = (
                _MOVABLE if one.portable or (player and player.vaults) else _BARRED if one.solid else _DEADLY
            )
        burns[kind] = is_still and one.burns and bool(harms)
    costs: NDArray[np.int32] = by_kind[kinds]
    if player:
        costs[~np.array([player.lives_on(ground) for ground in scenario.grounds])[world.ground]] = _BARRED
    costs[np.flatnonzero(burns[kinds])[:, None] + np.array(list(world.grid.directions.values()), np.int64)] += _DEADLY
    costs[kinds == WALL] = 0
    return costs
