"""What a reaction does: first to the other, then to itself. Nothing here sets off another reaction."""

from game.sim.rules import hands, loads
from game.sim.rules.ability import is_empowered
from game.sim.rules.changes import paint
from game.sim.rules.emit import emit_rare, feed, loses_only_a_heart, note_death, stun
from game.sim.rules.running import push
from game.sim.rules.senses import free_neighbour, has_load, is_ferry, is_free
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, NOWHERE, State


def affect_other(world: State, row: int, kind: int, cell: int, other: int, step: int) -> None:
    """One of a kind in a cell, where it may have died, acts on another. `step` leads away from it."""
    reaction, whom, place = world.reactions[row], world.kind[other], world.place[other]
    if is_ferry(world, other):
        return
    is_player, strength = other == world.now.player, world.body[other].strength
    if reaction.stun:
        stun(world, kind, cell, other, reaction.stun, ev.STUNNED)
    if reaction.drain and strength:
        emit_rare(world, ev.DRAINED, 0, cell, other, kind, whom, strength, max(0, strength - reaction.drain))
    if reaction.shake:
        _drop(world, other)
    if reaction.hurt:
        _hurt(world, kind, cell, other)
    if reaction.change and world.line[place] and not is_player:
        _turn_into(world, other, reaction.change)
    is_alive = world.kind[cell] == kind and cell != other
    if reaction.take and world.line[place] and world.traits[whom].portable and is_alive and not is_player:
        _take(world, cell, other)
    if reaction.push and world.line[place] and (world.traits[whom].portable or not world.traits[whom].solid):
        push(world, kind, other, step, reaction.push)


def affect_itself(world: State, row: int, kind: int, cell: int, is_alive: bool) -> None:
    reaction = world.reactions[row]
    if reaction.swallow and is_alive:
        _swallow(world, cell)
    if reaction.drop and is_alive:
        _drop(world, cell)
    if reaction.spawn:
        _spawn(world, kind, cell, reaction.spawn, free_neighbour(world, cell, reaction.spawn))
    if reaction.paint:
        paint(world, cell, reaction.paint - 1, ev.LEFT)
    if reaction.rest and is_alive:
        stun(world, kind, cell, cell, reaction.rest, ev.PAUSED)
    if reaction.become and is_alive:
        _turn_into(world, cell, reaction.become)
    elif reaction.become:
        place = cell if is_free(world, reaction.become, cell) else free_neighbour(world, cell, reaction.become)
        _spawn(world, kind, cell, reaction.become, place)
    if reaction.vanish and is_alive:
        emit_rare(world, ev.DIED, ev.SPENT, cell, cell, kind, kind, 0, 0)
        loads.spill(world, cell)


def _hurt(world: State, kind: int, cell: int, other: int) -> None:
    is_immortal = is_empowered(world, other) and world.power.dodges
    if not is_immortal and not loses_only_a_heart(world, kind, cell, other, ev.STRUCK):
        note_death(world, other)
        emit_rare(world, ev.DIED, ev.STRUCK, cell, other, kind, world.kind[other], 0, world.body[other].strength)
        loads.spill(world, other)


def _turn_into(world: State, cell: int, new_kind: int) -> None:
    """Its load stays in the cell, and so is the newborn's."""
    kind = world.kind[cell]
    emit_rare(world, ev.DIED, ev.TURNED, cell, cell, kind, kind, 0, 0)
    emit_rare(world, ev.BORN, ev.TURNED_INTO, cell, cell, kind, new_kind, 0, world.traits[new_kind].strength)


def _spawn(world: State, parent: int, cell: int, kind: int, place: int) -> None:
    if place != NOWHERE:
        emit_rare(world, ev.BORN, ev.SPAWNED, cell, place, parent, kind, 0, world.traits[kind].strength)


def _take(world: State, cell: int, other: int) -> None:
    if cell != world.now.player:
        if not has_load(world, cell):
            loads.take(world, cell, other)
    elif hands.has_a_free_hand(world):
        hands.lift(world, other)


def _drop(world: State, cell: int) -> None:
    if cell == world.now.player:
        hands.let_fall(world)
    elif has_load(world, cell):
        loads.put_down(world, cell)


def _swallow(world: State, cell: int) -> None:
    kind, food = world.kind[cell], EMPTY
    if cell == world.now.player and hands.carried(world):
        hand = hands.carried(world) - 1
        food = world.hands[hand].kind
        emit_rare(world, ev.DISCARDED, 0, cell, cell, kind, food, hand, 0)
    elif has_load(world, cell):
        food = world.loads[cell].kind
        loads.release(world, cell, cell, ev.SWALLOWED)
    if food != EMPTY:
        feed(world, cell, food, 0)
