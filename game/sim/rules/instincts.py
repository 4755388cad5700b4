"""What an animal with sight wants: to flee, to follow, to eat, to mate and to keep with its herd, in that order."""

from game.sim.rules.senses import can_live, in_range, look, pick, reachable, relates, row_of
from game.sim.state.arrays import FOOD, KIN, LEADER, NOWHERE, OPEN, THREAT, State
from game.sim.state.dice import below, happens
from game.sim.state.genes import CROWD_LIMIT, FLEE_CHANCE, HUNGRY_AFTER, LITTER_PAUSE, MATURES_AT, REACH, SIGHT, own

UNSEEN = -1
HERD_SPACING = 2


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
    traits = world.traits[kind]
    if happens(world, own(world, cell, FLEE_CHANCE, traits.flee_chance)):
        threat = _nearest(world, cell, THREAT, False)
        if threat != UNSEEN:
            return _step(world, cell, threat, -1)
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
        return cell + world.offsets[offset].cells
    return _step(world, cell, offset, 1)


def _step(world: State, cell: int, offset: int, sign: int) -> int:
    """The open neighbour that leads most directly towards (1) or away from (-1) an offset."""
    aim, candidates = world.offsets[offset], reachable(world, cell, world.kind[cell], OPEN)
    best, choices = sign * (aim.x * aim.x + aim.y * aim.y), 0
    for direction in range(world.sides):
        step = world.offsets[direction]
        x, y = aim.x - step.x, aim.y - step.y
        distance = sign * (x * x + y * y)
        if (candidates >> direction) & 1 and distance <= best:
            choices = (choices if distance == best else 0) | (1 << direction)
            best = distance
    return pick(world, cell, choices)
