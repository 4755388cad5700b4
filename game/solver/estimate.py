"""A guess at how long the goal will take from a state. It guides the search, and no proof rests on it."""

from typing import Final

from game.sim.rules import goals
from game.sim.rules.ferry import find_ferry
from game.sim.rules.hands import carried, has_a_free_hand, in_hold
from game.sim.spec.goal import BREED, CLEAR, DELIVER, REACH, RESCUE, SURVIVE
from game.sim.state.arrays import BROKEN, KINDS, MET, NOWHERE, State
from game.solver import workspace as d
from game.solver.rescue_estimate import rescue_estimate
from game.solver.workspace import GIVING_UP, LOSS, TURN, Workspace

# All in turns.
_FAR: Final = 200
_A_STAGE: Final = 300
_A_TARGET: Final = 25
_A_LIFE: Final = 3
_A_CHARGE: Final = 6
_A_SETTLER: Final = 30
_SAFE_DISTANCE: Final = 4
_TIME_IN_HAND: Final = 2


def estimate(world: State, workspace: Workspace, verdict: int) -> int:
    if len(world.clauses) and world.clauses[0].kind == RESCUE:
        return rescue_estimate(world, workspace, verdict)
    if verdict == BROKEN:
        has_sailed = len(world.goal_progress) > 0 and world.goal_progress[0].has_sailed != 0
        return GIVING_UP + _spent(world) if has_sailed and world.now.player != NOWHERE else LOSS
    if verdict == MET:
        return _spent(world)
    cost, stage = 1, goals.stage_of(world)
    for clause in range(len(world.clauses)):
        if world.clauses[clause].stage > stage:
            cost += _A_STAGE
        elif world.clauses[clause].stage == stage:
            cost += clause_cost(world, workspace, clause)
    return _spent(world) + (_with_the_boat(world, workspace, cost) if world.boat else TURN * cost)


def _spent(world: State) -> int:
    turns = (
        _A_CHARGE * world.goal_progress[0].charges_used if len(world.goal_progress) and world.power.charges > 0 else 0
    )
    for kind in range(len(world.cargo)):
        turns += _A_SETTLER * world.cargo[kind].spent
    return TURN * turns + world.now.edits


def _with_the_boat(world: State, workspace: Workspace, cost: int) -> int:
    """When time runs short, getting away comes before the task."""
    home = max(1, distance(world, workspace, world.now.player, world.boat))
    if goals.is_done(world):
        return TURN * home
    late = home + _TIME_IN_HAND - (goals.last_turn(world) - world.now.turn)
    if late > 0 or world.goal_progress[0].has_failed:
        return GIVING_UP + TURN * (home + _A_TARGET * max(0, late)) + min(cost, _FAR)
    return TURN * (cost + 2 * _A_TARGET) + home


def distance(world: State, workspace: Workspace, cell: int, end: int) -> int:
    """In turns of the player's walking, on the board as the search found it."""
    row = end % len(workspace.field_ends)
    if workspace.field_ends[row] != end:
        workspace.field_ends[row] = end
        _lay_field(world, workspace, row * len(workspace.tolls), end)
    return workspace.fields[row * len(workspace.tolls) + cell] if cell != NOWHERE else 0


def _lay_field(world: State, workspace: Workspace, row: int, end: int) -> None:
    size, head, tail = len(workspace.tolls), 0, 1
    for cell in range(size):
        workspace.fields[row + cell] = 1 << 24
    workspace.fields[row + end], workspace.queue[0] = 0, end
    while head != tail:
        cell, head = workspace.queue[head], (head + 1) % size
        workspace.is_queued[cell] = 0
        farther = workspace.fields[row + cell] + (1 if cell == end else workspace.tolls[cell])
        for direction in range(world.sides):
            near = cell + world.steps[direction]
            if workspace.tolls[near] and farther < workspace.fields[row + near]:
                workspace.fields[row + near] = farther
                if not workspace.is_queued[near]:
                    workspace.queue[tail], workspace.is_queued[near], tail = near, 1, (tail + 1) % size


def clause_cost(world: State, workspace: Workspace, clause: int) -> int:
    one = world.clauses[clause]
    if one.kind in (SURVIVE, RESCUE) or (one.is_race and goals.holds(world, clause)):
        return 0
    if one.kind == REACH:
        return distance(world, workspace, world.now.player, one.cell)
    found, progress = _gather(world, workspace, clause), goals.progress(world, clause)
    if one.kind == DELIVER:
        return _fetching(world, workspace, clause, found, one.count - progress)
    if one.kind == CLEAR:
        return _A_TARGET * progress + _clearing(world, workspace, clause, found)
    if one.kind == BREED:
        return _A_TARGET * (one.count - progress) + _pairing(world, workspace, clause, found)
    return _A_LIFE * max(0, one.count + _A_TARGET - found - _in_hand(world, clause)) + _guarding(
        world, workspace, clause, found
    )


def _concerns(world: State, clause: int, kind: int) -> bool:
    """For births, it is the parents who matter."""
    return goals.is_about(world, clause, world.traits[kind].young if world.clauses[clause].kind == BREED else kind)


def _gather(world: State, workspace: Workspace, clause: int) -> int:
    """Puts the cells of those that concern a term in `scratch`, and returns how many."""
    found = 0
    for place in range(world.now.lined_up):
        workspace.scratch[found] = cell = world.line[place]
        found += cell != NOWHERE and _concerns(world, clause, world.kind[cell])
    return found


def _in_hand(world: State, clause: int) -> int:
    count = 0
    for hand in range(carried(world)):
        count += _concerns(world, clause, world.hands[hand].kind)
    return count


def _nearest(world: State, workspace: Workspace, cell: int, found: int) -> int:
    """The way from a cell to the nearest other in `scratch`."""
    best = _FAR
    for index in range(found):
        if workspace.scratch[index] != cell:
            best = min(best, distance(world, workspace, cell, workspace.scratch[index]))
    return best


def _fetching(world: State, workspace: Workspace, clause: int, found: int, wanted: int) -> int:
    """A round trip for each of the nearest, of which he may be part of the way through one."""
    place, player = world.clauses[clause].cell or find_ferry(world), world.now.player
    in_hand, can_lift = _in_hand(world, clause), has_a_free_hand(world)
    total, first_leg = 0, distance(world, workspace, player, place) + (0 if in_hand or can_lift else 3)
    for _ in range(min(wanted - in_hand, found)):
        best = 0
        for index in range(found):
            if distance(world, workspace, workspace.scratch[index], place) < distance(
                world, workspace, workspace.scratch[best], place
            ):
                best = index
        cell, found = workspace.scratch[best], found - 1
        workspace.scratch[best], wanted = workspace.scratch[found], wanted - 1
        way = distance(world, workspace, cell, place)
        total += 2 * way + 1
        if can_lift or not in_hand:
            first_leg = min(first_leg, distance(world, workspace, player, cell) - way + (0 if can_lift else 2))
    return total + first_leg + _FAR * max(0, wanted - in_hand)


def _clearing(world: State, workspace: Workspace, clause: int, found: int) -> int:
    """The shortest way of bringing the player, or something that does the work for him, to one of them."""
    player, best, row = world.now.player, _FAR, clause * KINDS
    for index in range(found):
        if workspace.roles[row + world.kind[workspace.scratch[index]]] & d.BEATEN:
            best = min(best, distance(world, workspace, player, workspace.scratch[index]))
    for hand in range(carried(world)):
        if workspace.roles[row + world.hands[hand].kind] & d.TOOL:
            best = min(best, _nearest(world, workspace, player, found) + 1)
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if cell != NOWHERE and workspace.roles[row + world.kind[cell]] & d.TOOL:
            traits, way = world.traits[world.kind[cell]], _nearest(world, workspace, cell, found)
            best = min(best, way if way == 1 or traits.trail else _FAR if traits.portable else _A_TARGET + way)
            best = min(best, distance(world, workspace, player, cell) + way + 2 if traits.portable else _FAR)
    for kind in range(len(world.cargo) if world.boat else 0):
        if workspace.roles[row + kind] & d.TOOL and in_hold(world, kind):
            best = min(
                best, distance(world, workspace, player, world.boat) + _nearest(world, workspace, world.boat, found) + 2
            )
    return best if best < _FAR else _A_TARGET + _nearest(world, workspace, player, found)


def _pairing(world: State, workspace: Workspace, clause: int, found: int) -> int:
    player = world.now.player
    best = _nearest(world, workspace, player, found) + 2 if _in_hand(world, clause) else _FAR
    for index in range(found):
        cell = workspace.scratch[index]
        apart = _nearest(world, workspace, cell, found)
        best = min(best, apart if apart <= 2 else apart + 3 + distance(world, workspace, player, cell))
    return best


def _guarding(world: State, workspace: Workspace, clause: int, found: int) -> int:
    """For each threat that is near them, and for the way to the nearest that he could carry off."""
    cost, way = 0, _FAR
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if cell != NOWHERE and workspace.roles[clause * KINDS + world.kind[cell]] & d.THREAT:
            closeness = max(0, _SAFE_DISTANCE - _nearest(world, workspace, cell, found))
            if closeness and world.traits[world.kind[cell]].portable:
                cost, way = cost + _A_TARGET, min(way, distance(world, workspace, world.now.player, cell))
            cost += closeness
    for hand in range(carried(world)):
        if workspace.roles[clause * KINDS + world.hands[hand].kind] & d.THREAT:
            cost += _SAFE_DISTANCE + max(0, 2 * _SAFE_DISTANCE - _nearest(world, workspace, world.now.player, found))
    return cost + way % _FAR
