"""Choosing where to go."""

from game.sim.rules.ability import is_empowered, strength_at, turns_into_ability
from game.sim.rules.hands import (
    can_lift,
    can_step_to_ferry,
    carried,
    lift,
    step_to_ferry,
    swap,
    use_hands,
    would_squeeze_past,
    would_swap,
)
from game.sim.rules.instincts import follow_instinct
from game.sim.rules.senses import (
    can_live,
    in_range,
    is_doomed,
    is_ferry,
    is_free,
    look,
    pick,
    reachable,
    relates,
    row_of,
)
from game.sim.rules.tracking import follow_trail
from game.sim.spec.verbs import STEP
from game.sim.state.arrays import ANY, EMPTY, HUNTED, NOWHERE, WALL, State
from game.sim.state.dice import CERTAIN, below, happens
from game.sim.state.genes import REACH, own


def choose_target(world: State, cell: int, kind: int) -> int:
    """NOWHERE if it stays."""
    traits = world.traits[kind]
    if traits.played:
        return obey_player(world, cell)
    target = NOWHERE
    if traits.hunts:
        target = pick(world, cell, reachable(world, cell, kind, HUNTED))
    if not target and traits.has_instincts:
        target = follow_instinct(world, cell, kind)
        if target == cell:
            return NOWHERE
    if not target and traits.trail:
        target = follow_trail(world, cell, kind)
    reach = own(world, cell, REACH, traits.reach)
    if target or not reach:
        return target
    if reach == 1 and not traits.cautious:
        return pick(world, cell, reachable(world, cell, kind, traits.wander))
    return _wander_within_reach(world, cell, kind, reach)


def can_enter(world: State, kind: int, cell: int) -> bool:
    return relates(world, kind, cell, ANY) and can_live(world, kind, cell)


def obey_player(world: State, cell: int) -> int:
    step = world.work.subject
    if world.work.verb != STEP:
        use_hands(world, cell)
        return NOWHERE
    if step == 0:
        return NOWHERE
    if is_ferry(world, cell + step):
        if can_step_to_ferry(world, cell + step):
            step_to_ferry(world, cell + step)
        return NOWHERE
    leap = jump_target(world, cell, step) if is_empowered(world, cell) else NOWHERE
    if leap and (
        turns_into_ability(world, world.now.turn) < world.power.sure_jumps or happens(world, cell, CERTAIN // 2)
    ):
        return leap
    target = step_target(world, cell, step)
    if target == cell + step and world.traits[world.kind[cell]].scoops:
        return scoop(world, cell, target)
    return target


def scoop(world: State, player: int, target: int) -> int:
    """Lifts what he steps onto, if he can. Returns where he has still to go."""
    turn = world.now.turn
    if can_lift(world, target, turn):
        lift(world, target)
    elif would_swap(world, target, turn):
        swap(world, player, target, carried(world) - 1)
        return NOWHERE
    elif would_squeeze_past(world, target, target - player):
        swap(world, player, target, carried(world))
        return NOWHERE
    return target


def jump_target(world: State, cell: int, step: int) -> int:
    """As far as the ability jumps, over whatever lies between."""
    for length in range(1, world.power.jump + 1):
        if world.kind[cell + length * step] == WALL:
            return NOWHERE
    far = cell + world.power.jump * step
    return far if far != cell and can_enter(world, world.kind[cell], far) else NOWHERE


def step_target(world: State, cell: int, step: int) -> int:
    kind, near = world.kind[cell], cell + step
    if can_enter(world, kind, near):
        return near
    can_vault = world.traits[kind].vaults and world.kind[near] != WALL and is_free(world, kind, near + step)
    return near + step if can_vault else NOWHERE


def _wander_within_reach(world: State, cell: int, kind: int, reach: int) -> int:
    traits, row, index, found = world.traits[kind], row_of(world, cell), 0, 0
    while in_range(world, index, reach):
        seen = look(world, cell, row, index)
        if (
            relates(world, kind, seen, traits.wander)
            and can_live(world, kind, seen)
            and not is_doomed(world, kind, seen)
        ):
            world.spare[found] = seen
            found += not (traits.cautious and _holds_stronger(world, seen, cell))
        index += 1
    return world.spare[below(world, found)] if found else NOWHERE


def _holds_stronger(world: State, cell: int, than: int) -> bool:
    return world.kind[cell] != EMPTY and strength_at(world, cell) > strength_at(world, than)
