"""Part of `apply`: what is in the player's hands, what others carry, and what goes into the boat.

One that is carried counts as alive. One that is aboard is neither alive nor dead.
"""

from typing import Final

from game.sim.state import events as ev
from game.sim.state import genes
from game.sim.state.arrays import LONG_AGO, Array, Event, Load, State
from game.sim.state.cells import enter, leave

HERD_CALL_TURNS: Final = 3


def change_hands(world: State, event: Event) -> None:
    """`strength` says which hand."""
    what, kind, hand = event.what, event.whom, event.strength
    if what == ev.LIFTED:
        _take_up(world, event.to, world.hands, world.hand_genes, hand)
    elif what == ev.DROPPED:
        _set_down(world, event.to, world.hands, world.hand_genes, hand)
        _let_go(world, hand)
    elif what == ev.UNLOADED:
        load = world.hands[hand]
        load.kind, load.strength, load.unbred = kind, event.against, -1
        genes.found(world, world.hand_genes, hand, kind)
        world.tally[kind].alive += 1
        world.cargo[kind].stowed -= event.why == ev.FROM_HOLD
        world.cargo[kind].spent += event.why == ev.FROM_SETTLERS
    elif what == ev.DELIVERED:
        _deliver(world, event)
    else:
        _let_go(world, hand)
        world.tally[kind].alive -= 1
        world.cargo[kind].stowed += what == ev.STOWED
        world.tally[kind].died += what == ev.DISCARDED


def _deliver(world: State, event: Event) -> None:
    kind, cargo = event.whom, world.cargo[event.whom]
    if event.why in ev.FROM_HIS_HANDS:
        _let_go(world, event.strength)
    else:
        leave(world, event.at)
    world.tally[kind].alive -= 1
    if len(world.rescue) and cargo.stowed < 0:  # He brought one, and that is not saved by going back.
        cargo.stowed += 1
    else:
        cargo.delivered += 1
    if len(world.rescue):
        world.rescue[kind].calls_until = world.now.turn + HERD_CALL_TURNS


def change_load(world: State, event: Event) -> None:
    """The load belongs to the cell `at`, where its carrier is or was."""
    if event.what == ev.TOOK:
        _take_up(world, event.to, world.loads, world.load_genes, event.at)
    elif event.why == ev.SET_DOWN:
        _set_down(world, event.to, world.loads, world.load_genes, event.at)
        _forget_load(world, event.at)
    else:
        lose_load(world, event.at)


def lose_load(world: State, cell: int) -> None:
    kind = world.loads[cell].kind
    world.tally[kind].alive -= 1
    world.tally[kind].died += 1
    if len(world.rescue):
        world.rescue[kind].lost += 1
    _forget_load(world, cell)


def _forget_load(world: State, cell: int) -> None:
    _clear(world.loads[cell])
    for at in range(genes.gene_at(world, cell, 0), genes.gene_at(world, cell + 1, 0)):
        world.load_genes[at] = 0


def _take_up(world: State, cell: int, loads: Array[Load], their_genes: Array[int], row: int) -> None:
    load, body, turn = loads[row], world.body[cell], world.now.turn
    load.kind, load.strength, load.age, load.unfed = world.kind[cell], body.strength, turn - body.born, turn - body.fed
    load.unbred = -1 if body.bred == LONG_AGO else turn - body.bred
    load.rest = max(0, world.mood[cell].rests_until - turn) if len(world.mood) else 0
    if world.has_genes[load.kind]:
        genes.copy_row(world, world.genes, cell, their_genes, row)
    leave(world, cell)


def _set_down(world: State, cell: int, loads: Array[Load], their_genes: Array[int], row: int) -> None:
    load, body, turn = loads[row], world.body[cell], world.now.turn
    enter(world, cell, load.kind, load.strength)
    body.born, body.fed = turn - load.age, turn - load.unfed
    body.bred = LONG_AGO if load.unbred < 0 else turn - load.unbred
    if load.rest:
        world.mood[cell].rests_until = turn + load.rest
    genes.copy_row(world, their_genes, row, world.genes, cell)


def _let_go(world: State, hand: int) -> None:
    """Those above it move down, so that the full hands always come first."""
    for index in range(hand, len(world.hands) - 1):
        low, high = world.hands[index], world.hands[index + 1]
        low.kind, low.strength, low.rest = high.kind, high.strength, high.rest
        low.age, low.unfed, low.unbred = high.age, high.unfed, high.unbred
        genes.copy_row(world, world.hand_genes, index + 1, world.hand_genes, index)
    _clear(world.hands[len(world.hands) - 1])


def _clear(load: Load) -> None:
    load.kind = load.strength = load.rest = load.age = load.unfed = load.unbred = 0
