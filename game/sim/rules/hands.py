"""What the player does with his hands: lifting, setting down, throwing, and the boat. What cannot be done is a wait."""

from game.sim.rules.emit import emit_rare, lay_to_rest
from game.sim.rules.ferry import takes
from game.sim.rules.loads import spill
from game.sim.rules.senses import free_neighbour, is_at, is_ferry, is_free, is_resting, relates
from game.sim.spec.scenario import HOLD_PLACES
from game.sim.spec.verbs import DROP, EQUIP, LIFT, SAIL, STOW, THROW, UNLOAD
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, LIVING, NOWHERE, WALL, State, no_such_case


def carried(world: State) -> int:
    count = 0
    while count < len(world.hands) and world.hands[count].kind != EMPTY:
        count += 1
    return count


def has_a_free_hand(world: State) -> bool:
    return carried(world) < min(len(world.hands), world.traits[world.kind[world.now.player]].carries)


def in_hold(world: State, kind: int) -> int:
    return world.traits[kind].in_hold + world.cargo[kind].stowed


def settlers_left(world: State, kind: int) -> int:
    return world.traits[kind].settlers - world.cargo[kind].spent


def can_lift(world: State, cell: int, turn: int) -> bool:
    return has_a_free_hand(world) and _is_liftable(world, cell, turn)


def would_swap(world: State, cell: int, turn: int) -> bool:
    """On a sinking island, a plant or a thing in his hand gives way to an animal, and a weed to anything else."""
    count = carried(world)
    if not (len(world.sinks) and 0 < count < len(world.hands) and _is_liftable(world, cell, turn)):
        return False
    held, met = world.traits[world.hands[count - 1].kind], world.traits[world.kind[cell]]
    return not held.animal and (met.animal != 0 or (held.sprout_chance != 0 and not met.sprout_chance))


def would_squeeze_past(world: State, cell: int, step: int) -> bool:
    """He changes places with a harmless animal that he is not lifting, if it has no room to be pushed."""
    traits = world.traits[world.kind[cell]]
    if not (len(world.sinks) and traits.animal and carried(world) < len(world.hands)):
        return False
    is_hemmed_in = world.kind[cell + step] != EMPTY and not is_ferry(world, cell + step)
    return is_hemmed_in and (traits.portable != 0 or (traits.boards != 0 and not traits.heavy and not traits.hauls))


def swap(world: State, player: int, cell: int, hand: int) -> None:
    """He lifts what he steps onto, and leaves what is in that hand on the cell that he steps from."""
    who = world.kind[player]
    emit_rare(world, ev.LIFTED, 0, player, cell, who, world.kind[cell], carried(world), 0)
    emit_rare(world, ev.MOVED, ev.WALKED, player, cell, who, EMPTY, 0, 0)
    emit_rare(world, ev.DROPPED, 0, cell, player, who, world.hands[hand].kind, hand, 0)


def _is_liftable(world: State, cell: int, turn: int) -> bool:
    kind = world.kind[cell]
    if kind in (EMPTY, WALL):
        return False
    lifts_sleepers = world.traits[world.kind[world.now.player]].lifts_sleepers != 0
    return world.traits[kind].portable != 0 or (lifts_sleepers and is_resting(world, cell, turn))


def fall_of(world: State, verb: int, step: int) -> int:
    """Where what he lifted last would come down, which may be in the boat, or NOWHERE."""
    player, count = world.now.player, carried(world)
    if not count:
        return NOWHERE
    kind, cell, end = world.hands[count - 1].kind, player, player
    for _ in range(_length_of_throw(world, kind) if verb == THROW else 1):
        if takes(world, cell + step, kind):
            return cell + step
        if world.kind[cell + step] == WALL:
            break
        if not _is_thrown_over(world, cell + step):
            break
        if end == cell and is_free(world, kind, cell + step):
            end += step
        cell += step  # It can fly on over water and what it clears, but only to come down in the boat.
    return NOWHERE if end == player else end


def _length_of_throw(world: State, kind: int) -> int:
    return 1 if world.traits[kind].heavy else world.traits[world.kind[world.now.player]].throws


def _is_thrown_over(world: State, cell: int) -> bool:
    """A lob clears anything, and on a sinking island any throw clears a plant."""
    thrower = world.kind[world.now.player]
    is_a_plant = relates(world, thrower, cell, LIVING) and not world.traits[world.kind[cell]].animal
    return world.kind[cell] == EMPTY or world.traits[thrower].lobs != 0 or (len(world.sinks) > 0 and is_a_plant)


def could_throw_to(world: State, berth: int) -> bool:
    """Whether a throw would reach the boat if it lay there."""
    player, count = world.now.player, carried(world)
    if not (count and world.traits[world.hands[count - 1].kind].is_welcome):
        return False
    for direction in range(world.sides):
        cell = player
        for _ in range(_length_of_throw(world, world.hands[count - 1].kind)):
            cell += world.steps[direction]
            if cell == berth:
                return True
            if world.kind[cell] == WALL or not (_is_thrown_over(world, cell) or is_ferry(world, cell)):
                break
    return False


def can_do(world: State, verb: int, subject: int, turn: int) -> bool:
    player = world.now.player
    if verb == EQUIP:
        return has_a_free_hand(world) and in_hold(world, subject) > 0
    if verb in (LIFT, DROP) and len(world.sinks):  # There a step lifts, and a throw sets down.
        return False
    if verb == LIFT:
        return can_lift(world, player + subject, turn)
    if verb in (DROP, THROW):
        return fall_of(world, verb, subject) != NOWHERE
    if verb not in (UNLOAD, STOW, SAIL):
        no_such_case(verb)
    if not is_at(world, player, world.boat):
        return False
    if verb == UNLOAD:
        return has_a_free_hand(world) and in_hold(world, subject) + settlers_left(world, subject) > 0
    if verb == STOW:
        return carried(world) > 0 and _places_taken(world) < HOLD_PLACES
    return True


def _places_taken(world: State) -> int:
    taken = 0
    for kind in range(len(world.cargo)):
        taken += in_hold(world, kind)
    return taken


def use_hands(world: State, player: int) -> None:
    verb, subject, who, count = world.work.verb, world.work.subject, world.kind[player], carried(world)
    if not can_do(world, verb, subject, world.now.turn):
        return
    if verb == LIFT:
        lift(world, player + subject)
    elif verb == UNLOAD:
        source = ev.FROM_HOLD if in_hold(world, subject) else ev.FROM_SETTLERS
        emit_rare(world, ev.UNLOADED, source, player, player, who, subject, count, world.traits[subject].strength)
    elif verb == STOW:
        emit_rare(world, ev.STOWED, 0, player, player, who, world.hands[count - 1].kind, count - 1, 0)
    elif verb == SAIL:
        emit_rare(world, ev.SAILED, 0, player, player, who, EMPTY, 0, 0)
    elif verb in (DROP, THROW):
        _let_fly(world, player, verb, subject)
    else:
        no_such_case(verb)


def lift(world: State, cell: int) -> None:
    player = world.now.player
    emit_rare(world, ev.LIFTED, 0, player, cell, world.kind[player], world.kind[cell], carried(world), 0)
    spill(world, cell)


def let_fall(world: State) -> None:
    """What he lifted last, onto a free neighbour."""
    player, hand = world.now.player, carried(world) - 1
    place = free_neighbour(world, player, world.hands[hand].kind) if hand >= 0 else NOWHERE
    if place:
        emit_rare(world, ev.DROPPED, 0, player, place, world.kind[player], world.hands[hand].kind, hand, 0)


def can_step_to_ferry(world: State, ferry: int) -> bool:
    count = carried(world)
    return count == 0 or takes(world, ferry, world.hands[count - 1].kind)


def step_to_ferry(world: State, ferry: int) -> None:
    """He puts aboard what he carries. With empty hands, he goes aboard himself."""
    if carried(world):
        _hand_over(world, ferry, carried(world) - 1, ev.CARRIED)
    else:
        go_aboard(world, ferry, ev.BY_CHOICE)


def go_aboard(world: State, ferry: int, why: int) -> None:
    player = world.now.player
    for hand in range(carried(world) - 1, -1, -1):
        if takes(world, ferry, world.hands[hand].kind):
            _hand_over(world, ferry, hand, ev.CARRIED)
    emit_rare(world, ev.SAILED, why, player, ferry or player, world.kind[player], EMPTY, 0, 0)


def _hand_over(world: State, ferry: int, hand: int, how: int) -> None:
    player = world.now.player
    emit_rare(world, ev.DELIVERED, how, player, ferry, world.kind[player], world.hands[hand].kind, hand, 0)


def _let_fly(world: State, player: int, verb: int, step: int) -> None:
    hand, cell = carried(world) - 1, fall_of(world, verb, step)
    if is_ferry(world, cell):
        _hand_over(world, cell, hand, ev.THROWN_IN)
        return
    kind, struck = world.hands[hand].kind, world.kind[cell + step]
    emit_rare(world, ev.DROPPED, ev.THROWN if verb == THROW else 0, player, cell, world.kind[player], kind, hand, 0)
    if verb == THROW and world.traits[kind].stuns and struck != WALL and world.traits[struck].animal:
        # It acts after the player, so this turn is the first that it loses.
        lay_to_rest(world, cell, cell + step, world.traits[kind].stuns - 1, ev.STUNNED)
