"""Resting and pouncing: a hunter shows its line for a turn, and then runs along it."""

from game.sim.rules.diving import dive, is_marked, mark_prey
from game.sim.rules.emit import emit_rare, lay_to_rest
from game.sim.rules.ferry import board, can_board
from game.sim.rules.instincts import is_hungry
from game.sim.rules.moving import choose_target
from game.sim.rules.scrambling import scramble
from game.sim.rules.senses import (
    can_live,
    can_swim,
    how_many,
    is_ferry,
    is_free,
    is_resting,
    is_wet,
    nth,
    pick,
    relates,
)
from game.sim.state import events as ev
from game.sim.state.arrays import ANY, EMPTY, FOOD, HUNTED, NOWHERE, WALL, State
from game.sim.state.dice import happens
from game.sim.state.genes import MOVE_CHANCE, POUNCE, WINDED, own


def choose_by_mood(world: State, cell: int, kind: int) -> int:
    """Like `choose_target`, in a world with moods. A pouncer has already run up to the target that this gives."""
    traits = world.traits[kind]
    if not traits.move_chance or is_resting(world, cell, world.now.turn):
        return NOWHERE
    if world.mood[cell].aim:
        return _spring(world, cell, kind)
    if traits.dives and world.dives[cell].cell:
        return dive(world, cell, kind)
    if is_wet(world, cell) and not traits.played and _stirs(world, cell, kind) and not is_transfixed(world, cell, kind):
        refuge = scramble(world, cell, kind)
        if refuge:
            return NOWHERE if refuge == cell else refuge
    if (traits.pounce and crouch(world, cell)) or is_transfixed(world, cell, kind):
        return NOWHERE
    if traits.dives and mark_prey(world, cell, kind):
        return NOWHERE
    target = choose_target(world, cell, kind) if _stirs(world, cell, kind) else NOWHERE
    other = world.kind[target]
    is_attack = target and other != kind and (world.traits[other].animal or relates(world, kind, target, FOOD))
    return NOWHERE if (traits.pounce or traits.dives) and is_attack else target


def _stirs(world: State, cell: int, kind: int) -> bool:
    return happens(world, cell, own(world, cell, MOVE_CHANCE, world.traits[kind].move_chance))


def _can_strike(world: State, kind: int, cell: int) -> bool:
    """A hunter of the sea reaches the wet cells too."""
    return can_live(world, kind, cell) or (is_wet(world, cell) and can_swim(world, kind))


def pounce_of(world: State, cell: int) -> int:
    return own(world, cell, POUNCE, world.traits[world.kind[cell]].pounce)


def end_of_run(world: State, cell: int, step: int, vacated: int) -> int:
    """The last free cell of a pounce, which may be its own. One cell may be taken as vacated by then."""
    kind, end = world.kind[cell], cell
    for _ in range(pounce_of(world, cell)):
        if is_free(world, kind, end + step) or (vacated and end + step == vacated and can_live(world, kind, vacated)):
            end += step
    return end


def in_the_way(world: State, cell: int, step: int, vacated: int) -> int:
    """What a pounce would meet, or NOWHERE."""
    kind, beyond = world.kind[cell], end_of_run(world, cell, step, vacated) + step
    is_in_reach = beyond != cell + (pounce_of(world, cell) + 1) * step
    is_there = world.kind[beyond] != EMPTY and world.kind[beyond] != kind and relates(world, kind, beyond, ANY)
    return beyond if is_in_reach and is_there and _can_strike(world, kind, beyond) else NOWHERE


def crouch(world: State, cell: int) -> bool:
    """At a random one of the nearest prey in a clear line, if there is any."""
    kind = world.kind[cell]
    wanted, nearest, lines = FOOD if is_hungry(world, cell) else HUNTED, pounce_of(world, cell), 0
    for direction in range(world.sides):
        step, length = world.steps[direction], 1
        while length < nearest and is_free(world, kind, cell + length * step):
            length += 1
        seen = cell + length * step
        if relates(world, kind, seen, wanted) and _can_strike(world, kind, seen) and world.kind[seen] != kind:
            lines, nearest = (lines if length == nearest else 0) | 1 << direction, length
    if lines:
        first = pick(world, cell, lines) if how_many(world, lines) > 1 else nth(world, cell, lines, 0)
        emit_rare(world, ev.CROUCHED, ev.AIMED, cell, first, kind, world.kind[cell + nearest * (first - cell)], 0, 0)
    return lines != 0


def crouch_after_moving(world: State, cell: int) -> None:
    is_idle = not world.mood[cell].aim and not is_resting(world, cell, world.now.turn)
    if is_idle and world.traits[world.kind[cell]].move_chance:
        crouch(world, cell)


def _spring(world: State, cell: int, kind: int) -> int:
    step = world.mood[cell].aim
    end, target = end_of_run(world, cell, step, NOWHERE), in_the_way(world, cell, step, NOWHERE)
    emit_rare(world, ev.CROUCHED, ev.SPRANG, cell, cell, kind, EMPTY, 0, 0)
    if end != cell:
        emit_rare(world, ev.MOVED, ev.POUNCED, cell, end, kind, EMPTY, 0, 0)
    if is_ferry(world, end + step) and end != cell + pounce_of(world, end) * step:
        _hit_the_boat(world, end, end + step)
    elif world.traits[kind].winded and not target:
        lay_to_rest(world, end, end, own(world, end, WINDED, world.traits[kind].winded), ev.WINDED)
    return target


def _hit_the_boat(world: State, cell: int, ferry: int) -> None:
    if can_board(world, cell):
        board(world, cell, ferry, ev.CHARGED)
    else:
        lay_to_rest(world, ferry, cell, world.traits[world.kind[ferry]].stuns, ev.STUNNED)


def is_transfixed(world: State, cell: int, kind: int) -> bool:
    """Prey does not move while a pounce or a dive is aimed at it."""
    if world.traits[kind].is_dived_on and is_marked(world, cell):
        return True
    farthest = world.traits[kind].stalked_within
    for direction in range(world.sides if farthest else 0):
        step, length = world.steps[direction], 1
        while length < farthest and world.kind[cell + length * step] == EMPTY:
            length += 1
        there = cell + length * step
        hunter = world.kind[there]
        is_aimed = hunter != EMPTY and hunter != WALL and world.mood[there].aim == -step
        if is_aimed and relates(world, hunter, cell, FOOD) and in_the_way(world, there, -step, NOWHERE) == cell:
            return True
    return False
