"""Judging the goal. A simple one follows from the board; one in several parts has its progress told by events."""

from game.sim.rules.emit import emit_rare
from game.sim.rules.hands import carried
from game.sim.rules.senses import is_at, row_start
from game.sim.spec.goal import BONUS, BREED, CLEAR, DELIVER, KEEP, REACH, RESCUE, SPARE, SURVIVE
from game.sim.state import events as ev
from game.sim.state.arrays import BROKEN, EMPTY, KINDS, MET, UNDECIDED, State, no_such_case


def is_about(world: State, clause: int, kind: int) -> bool:
    return world.members[clause * KINDS + kind] != 0


def stage_of(world: State) -> int:
    return world.goal_progress[0].stage if len(world.goal_progress) else 0


def progress(world: State, clause: int) -> int:
    """What a term counts: the delivered, the born, the dead or the living. For `keep`, those of the rarest species."""
    what, total = world.clauses[clause].kind, 0
    fewest = world.clauses[clause].count + (1 << 30)
    for kind in range(len(world.tally)):
        if is_about(world, clause, kind):
            tally, delivered = world.tally[kind], world.cargo[kind].delivered if len(world.cargo) else 0
            fewest = min(fewest, tally.alive + delivered)
            if what == DELIVER:
                total += delivered
            elif what == BREED:
                total += tally.born - tally.placed
            else:
                total += tally.died if what == SPARE else tally.alive
    return fewest if what == KEEP else total


def holds(world: State, clause: int) -> bool:
    one = world.clauses[clause]
    if one.kind == REACH:
        return is_at(world, world.now.player, one.cell) if one.cell == world.boat else world.now.player == one.cell
    if one.kind == RESCUE:
        return world.goal_progress[0].has_sailed != 0
    if one.kind in (CLEAR, SPARE):
        return progress(world, clause) == 0
    if one.kind in (KEEP, DELIVER, BREED):
        return progress(world, clause) >= one.count
    if one.kind != SURVIVE:
        no_such_case(one.kind)
    return True  # His death breaks any goal, so `verdict` looks for it.


def standing(world: State, stage: int) -> int:
    """MET once all its terms hold together, and those that must last have lasted."""
    result = MET
    for clause in range(len(world.clauses)):
        one = world.clauses[clause]
        if one.stage == stage:
            is_race, is_due, is_true = one.is_race != 0, world.now.turn >= one.turns, holds(world, clause)
            if not is_true and (is_due or not is_race):
                return BROKEN
            if not is_true or not (is_race or is_due):
                result = UNDECIDED
    return result


def is_done(world: State) -> bool:
    """Whether every stage is behind him."""
    for clause in range(len(world.clauses)):  # noqa: SIM110
        if world.clauses[clause].stage >= world.goal_progress[0].stage:
            return False
    return True


def last_turn(world: State) -> int:
    last = 0
    for clause in range(len(world.clauses)):
        if world.clauses[clause].stage != BONUS:
            last = max(last, world.clauses[clause].turns)
    return last


def verdict(world: State) -> int:
    """Where there is a boat, only sailing in time wins, and a goal that has failed does not end the game."""
    if world.now.turn == 0 or not (len(world.clauses) or world.boat):
        return UNDECIDED
    if world.now.killer != EMPTY:
        return BROKEN
    if not len(world.goal_progress):
        return standing(world, 0)
    reached = world.goal_progress[0]
    if reached.has_sailed or (is_done(world) and not world.boat):
        return MET if is_done(world) else BROKEN
    is_late = len(world.clauses) > 0 and world.now.turn >= last_turn(world)
    return BROKEN if is_late or (reached.has_failed and not world.boat) else UNDECIDED


def judge(world: State) -> None:
    reached = world.goal_progress[0]
    while not reached.has_failed and not is_done(world):
        result = standing(world, reached.stage)
        if result == UNDECIDED:
            break
        _tell(world, ev.ADVANCED if result == MET else ev.FAILED)
    if reached.bonus == UNDECIDED:
        _judge_bonus(world)


def _judge_bonus(world: State) -> None:
    """One that has only to hold is won with the game."""
    has_bonus = has_race = False
    for clause in range(len(world.clauses)):
        has_bonus |= world.clauses[clause].stage == BONUS
        has_race |= world.clauses[clause].stage == BONUS and world.clauses[clause].is_race != 0
    result = standing(world, BONUS) if has_bonus else UNDECIDED
    if result == BROKEN or (result == MET and (has_race or verdict(world) == MET)):
        _tell(world, ev.BONUS_WON if result == MET else ev.BONUS_LOST)


def _tell(world: State, why: int) -> None:
    cell = world.now.player or row_start(world, 0)
    emit_rare(world, ev.JUDGED, why, cell, cell, EMPTY, EMPTY, 0, 0)


def is_wanted(world: State, kind: int, cell: int) -> bool:
    """Whether one of a kind is to be delivered there."""
    for clause in range(len(world.clauses)):
        one = world.clauses[clause]
        is_open = one.kind == DELIVER and one.stage in (BONUS, stage_of(world)) and is_about(world, clause, kind)
        if is_open and is_at(world, cell, one.cell) and not holds(world, clause):
            return True
    return False


def deliver(world: State, cell: int) -> None:
    """What the player carries, or one that `boards` by itself."""
    kind = world.kind[cell]
    if cell == world.now.player:
        for hand in range(carried(world) - 1, -1, -1):
            if is_wanted(world, world.hands[hand].kind, cell):
                emit_rare(world, ev.DELIVERED, ev.BY_HAND, cell, cell, kind, world.hands[hand].kind, hand, 0)
    elif world.traits[kind].boards and is_wanted(world, kind, cell):
        emit_rare(world, ev.DELIVERED, ev.ON_FOOT, cell, cell, kind, kind, 0, 0)
