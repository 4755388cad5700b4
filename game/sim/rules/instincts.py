"""What an animal with sight wants: to haul, to flee, to follow, to eat, to mate and to herd, in that order."""

from game.sim.rules.bearings import across, down
from game.sim.rules.ferry import board, can_board, is_beside_ferry, takes
from game.sim.rules.running import bolt, leap_over
from game.sim.rules.senses import (
    are_neighbours,
    can_live,
    has_load,
    in_range,
    is_doomed,
    look,
    pick,
    reachable,
    relates,
    row_of,
)
from game.sim.rules.wayfinding import way_round
from game.sim.state import events as ev
from game.sim.state.arrays import DEPOT, EMPTY, FOOD, KIN, KINDS, LEADER, LURE, NOWHERE, OPEN, RELATIONS, THREAT, State
from game.sim.state.dice import below, happens
from game.sim.state.genes import CROWD_LIMIT, FLEE_CHANCE, HUNGRY_AFTER, LITTER_PAUSE, MATURES_AT, REACH, SIGHT, own

UNSEEN = -1
HERD_SPACING = 2
STARTLED_WITHIN = 2


def is_hungry(world: State, cell: int) -> bool:
    traits = world.traits[world.kind[cell]]
    if not traits.has_diet:
        return False
    return world.now.turn - world.body[cell].fed >= own(world, cell, HUNGRY_AFTER, traits.hungry_after)


def is_grown(world: State, cell: int) -> bool:
    matures_at = own(world, cell, MATURES_AT, world.traits[world.kind[cell]].matures_at)
    return matures_at == 0 or world.now.turn - world.body[cell].born >= matures_at


def is_fertile(world: State, cell: int) -> bool:
    """The traits come first, as on a large board a body is seldom in the processor's cache."""
    pause = own(world, cell, LITTER_PAUSE, world.traits[world.kind[cell]].litter_pause)
    return (pause == 0 or world.now.turn - world.body[cell].bred >= pause) and is_grown(world, cell)


def is_crowded(world: State, cell: int) -> bool:
    kind = world.kind[cell]
    traits = world.traits[kind]
    if not traits.crowd_limit:
        return False
    row, index, kin = row_of(world, cell), 0, 0
    limit, sight = own(world, cell, CROWD_LIMIT, traits.crowd_limit), max(1, own(world, cell, SIGHT, traits.sight))
    while kin < limit and in_range(world, index, sight):
        seen = world.kind[look(world, cell, row, index)]
        kin += (seen == kind) | (seen == traits.young)
        index += 1
    return kin >= limit


def follow_instinct(world: State, cell: int, kind: int) -> int:
    """Its target, or NOWHERE if it has no wish, or the cell that it was in if it is to do no more."""
    traits = world.traits[kind]
    if traits.hauls and has_load(world, cell):
        return _haul(world, cell)
    if (traits.bolts or traits.leaps) and starts_away(world, cell, kind):
        return cell
    if happens(world, cell, own(world, cell, FLEE_CHANCE, traits.flee_chance)):
        threat = _nearest(world, cell, THREAT, False)
        if threat != UNSEEN:
            return (
                make_for_the_boat(world, cell, ev.DRIVEN) if can_board(world, cell) else _step(world, cell, threat, -1)
            )
    if traits.is_lured and _is_lured(world, cell, kind):
        return _follow_the_lure(world, cell, kind)
    if traits.herds and _is_called(world, cell, kind):
        return make_for_the_boat(world, cell, ev.LED)
    if traits.follows:
        leader = _nearest(world, cell, LEADER, False)
        if leader != UNSEEN:
            return cell if world.offsets[leader].steps == 1 else _step(world, cell, leader, 1)
    if is_hungry(world, cell):
        return _approach(world, cell, _nearest(world, cell, FOOD, False))
    if traits.litter_pause and is_fertile(world, cell) and not is_crowded(world, cell):
        return _approach(world, cell, _nearest(world, cell, KIN, True))
    if traits.herds:
        kin = _nearest(world, cell, KIN, False)
        if kin != UNSEEN and world.offsets[kin].steps > HERD_SPACING:
            return _step(world, cell, kin, 1)
    return NOWHERE


def make_for_the_boat(world: State, cell: int, how: int) -> int:
    if can_board(world, cell):
        board(world, cell, world.work.ferry, how)
        return cell
    return _be_led(world, cell, world.work.ferry)


def _follow_the_lure(world: State, cell: int, kind: int) -> int:
    """While he stands beside the boat, it goes aboard from beside either."""
    player, ferry = world.now.player, world.work.ferry
    is_with_him = are_neighbours(world, cell, player)
    if not (world.traits[kind].boards and is_beside_ferry(world, player) and takes(world, ferry, kind)):
        return cell if is_with_him else _be_led(world, cell, player)
    if is_with_him or is_beside_ferry(world, cell):
        board(world, cell, ferry, ev.LED)
        return cell
    return way_round(world, cell, player, NOWHERE) or _be_led(world, cell, ferry)


def _be_led(world: State, cell: int, goal: int) -> int:
    step = towards(world, cell, goal)
    return (way_round(world, cell, goal, step) if len(world.sinks) else step) or cell


def starts_away(world: State, cell: int, kind: int) -> bool:
    """From a threat in line: it bolts straight away, or leaps over one that is beside it."""
    traits = world.traits[kind]
    for direction in range(world.sides):
        step, length = world.steps[direction], 1
        while length < STARTLED_WITHIN and world.kind[cell + length * step] == EMPTY:
            length += 1
        if relates(world, kind, cell + length * step, THREAT):
            if traits.bolts and bolt(world, cell, -step):
                return True
            if traits.leaps and length == 1 and leap_over(world, cell, step):
                return True
    return False


def _is_lured(world: State, cell: int, kind: int) -> bool:
    for hand in range(len(world.hands) if world.now.player else 0):
        if world.relation[(kind * RELATIONS + LURE) * KINDS + world.hands[hand].kind]:
            return _can_see(world, cell, world.now.player)
    return False


def _is_called(world: State, cell: int, kind: int) -> bool:
    """One of its herd has just gone aboard."""
    is_recent = len(world.rescue) > 0 and world.rescue[kind].calls_until >= world.now.turn
    return is_recent and world.traits[kind].boards != 0 and _can_see(world, cell, world.work.ferry)


def _can_see(world: State, cell: int, other: int) -> bool:
    row, index, sight = row_of(world, cell), 0, max(1, own(world, cell, SIGHT, world.traits[world.kind[cell]].sight))
    while other and in_range(world, index, sight):
        if look(world, cell, row, index) == other:
            return True
        index += 1
    return False


def _haul(world: State, cell: int) -> int:
    """It knows the way from farther than it sees, and wants nothing else meanwhile."""
    row = row_of(world, cell)
    for index in range(len(world.offsets)):
        depot = look(world, cell, row, index)
        if relates(world, world.kind[cell], depot, DEPOT):
            return cell if world.offsets[index].steps == 1 else towards(world, cell, depot)
    return NOWHERE


def _nearest(world: State, cell: int, relation: int, fertile: bool) -> int:
    """The offset of a random one among the nearest so related, in sight and within its habitat."""
    kind, row = world.kind[cell], row_of(world, cell)
    steps, index, found = max(1, own(world, cell, SIGHT, world.traits[kind].sight)), 0, 0
    while in_range(world, index, steps):
        seen = look(world, cell, row, index)
        if relates(world, kind, seen, relation) and can_live(world, kind, seen):
            world.spare[found] = index
            found += not fertile or is_fertile(world, seen)
            if found:
                steps = world.offsets[index].steps
        index += 1
    return world.spare[below(world, found)] if found else UNSEEN


def _approach(world: State, cell: int, offset: int) -> int:
    if offset == UNSEEN:
        return NOWHERE
    if world.offsets[offset].steps <= max(1, own(world, cell, REACH, world.traits[world.kind[cell]].reach)):
        target = cell + world.offsets[offset].cells
        would_drown = is_doomed(world, world.kind[cell], target) and not world.traits[world.kind[target]].animal
        return NOWHERE if would_drown else target
    return _step(world, cell, offset, 1)


def _step(world: State, cell: int, offset: int, sign: int) -> int:
    return _step_by(world, cell, world.offsets[offset].x, world.offsets[offset].y, sign)


def towards(world: State, cell: int, other: int) -> int:
    return _step_by(world, cell, across(world, cell, other), down(world, cell, other), 1)


def _step_by(world: State, cell: int, aim_x: int, aim_y: int, sign: int) -> int:
    """The open neighbour that leads most directly towards (1) or away from (-1) a point."""
    candidates = reachable(world, cell, world.kind[cell], OPEN)
    best, choices = sign * (aim_x * aim_x + aim_y * aim_y), 0
    for direction in range(world.sides):
        step = world.offsets[direction]
        x, y = aim_x - step.x, aim_y - step.y
        distance = sign * (x * x + y * y)
        if (candidates >> direction) & 1 and distance <= best:
            choices = (choices if distance == best else 0) | (1 << direction)
            best = distance
    return pick(world, cell, choices)
