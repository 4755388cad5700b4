"""Sets a search's workspace up from a scenario and a board."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.sim.spec.goal import Goal
from game.sim.spec.orders import Command
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.state.arrays import KINDS, WALL
from game.sim.state.genome import moves
from game.sim.state.table_rows import Cue
from game.sim.world import World
from game.solver import workspace as d
from game.solver.workspace import Workspace

_MOST_FIELDS = 512
_BARRED, _DEADLY, _MOVABLE = 30, 6, 3  # in turns


def new_workspace(world: World, commands: list[Command]) -> Workspace:
    """Of NumPy arrays, which an engine has yet to expose."""
    scenario, size = world.scenario, world.grid.size
    relevant = np.zeros(KINDS, np.uint8)
    for one in scenario.variants:
        relevant[scenario.kind_named(one.id)] |= _relevant_fields(one)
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
    return Workspace._make([*arrays, bool(scenario.events) or any(one.paints for one in scenario.variants)])


def _relevant_fields(one: Species) -> int:
    acts = moves(one) or one.burns or one.spread_chance or one.paints or one.boards
    age = one.lasts or one.lifespan or one.breed_every or one.matures_at or one.wanes
    meals = one.starve_after or (one.diet and one.hungry_after)
    return _bits({d.ACTS: acts, d.BY_AGE: age, d.BY_MEALS: meals, d.BY_LITTERS: one.litter_pause})


def _bits(holds: dict[int, object]) -> int:
    return sum(bit for bit, is_set in holds.items() if is_set)


def _role(one: Species, goal: Goal, scenario: Scenario) -> int:
    members = [scenario.of(scenario.kind_named(name)) for name in goal.species]
    harms = any(member.id in one.hunts + one.diet + one.spreads_onto for member in members) and not one.played
    poisons = one.poisonous and any(member.is_animal and member.id not in one.immune_to for member in members)
    player = next((other for other in scenario.species if other.played), None)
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
