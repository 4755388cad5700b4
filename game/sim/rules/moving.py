"""Choosing where to go."""

from game.sim.dice import CERTAIN, below, happens
from game.sim.rules.ability import SURE_JUMPS, is_using, strength_at, turns_into_ability
from game.sim.rules.instincts import follow_instinct
from game.sim.rules.senses import can_live, in_range, look, pick, reachable, relates, row_of
from game.sim.rules.tracking import follow_trail
from game.sim.state import ANY, EMPTY, HUNTED, NOWHERE, SPEED, State


def choose_target(world: State, cell: int, kind: int) -> int:
    traits = world.traits[kind]
    if traits.played:
        return _chosen_by_player(world, cell, kind)
    target = NOWHERE
    if traits.hunts:
        target = pick(world, cell, reachable(world, cell, kind, HUNTED))
    if not target and traits.has_instincts:
        target = follow_instinct(world, cell, kind)
    if not target and traits.trail:
        target = follow_trail(world, cell, kind)
    if target or not traits.reach:
        return target
    if traits.reach == 1 and not traits.cautious:
        return pick(world, cell, reachable(world, cell, kind, traits.wander))
    return _wander_within_reach(world, cell, kind)


def can_enter(world: State, kind: int, cell: int) -> bool:
    return relates(world, kind, cell, ANY) and can_live(world, kind, cell)


def _chosen_by_player(world: State, cell: int, kind: int) -> int:
    step = world.work.direction
    if step == 0 or not relates(world, kind, cell + step, ANY):
        return NOWHERE
    if is_using(world, cell, SPEED) and can_enter(world, kind, cell + 2 * step) and _jumps(world):
        return cell + 2 * step
    return cell + step if can_live(world, kind, cell + step) else NOWHERE


def _jumps(world: State) -> bool:
    return turns_into_ability(world, world.now.turn) < SURE_JUMPS or happens(world, CERTAIN // 2)


def _wander_within_reach(world: State, cell: int, kind: int) -> int:
    traits, row, index, found = world.traits[kind], row_of(world, cell), 0, 0
    while in_range(world, index, traits.reach):
        seen = look(world, cell, row, index)
        if relates(world, kind, seen, traits.wander) and can_live(world, kind, seen):
            world.spare[found] = seen
            found += not (traits.cautious and _holds_stronger(world, seen, cell))
        index += 1
    return world.spare[below(world, found)] if found else NOWHERE


def _holds_stronger(world: State, cell: int, than: int) -> bool:
    return world.kind[cell] != EMPTY and strength_at(world, cell) > strength_at(world, than)
