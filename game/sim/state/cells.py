"""Part of `apply`: an organism entering a cell, moving to another, and leaving the board."""

from game.sim.state import genes
from game.sim.state.arrays import EMPTY, LONG_AGO, NOWHERE, State


def move(world: State, at: int, to: int) -> None:
    old, new, place = world.body[at], world.body[to], world.place[at]
    new.born, new.fed, new.bred, new.strength = old.born, old.fed, old.bred, old.strength
    world.place[to], world.line[place] = place, to
    world.kind[to], world.kind[at] = world.kind[at], EMPTY
    for index in range(len(world.owned)):  # Swapped, so that what the dead have left in the cell is not lost.
        word, memory = world.owned[index], world.memory
        here, there = word.start + at * word.stride, word.start + to * word.stride
        memory[here], memory[there] = memory[there], memory[here]
    if len(world.varied) and world.has_genes[world.kind[to]]:
        genes.copy_row(world, world.genes, at, world.genes, to)
    if world.now.player == at:
        world.now.player = to


def enter(world: State, cell: int, kind: int, strength: int) -> None:
    """As a newborn, at the end of the line."""
    now, body = world.now, world.body[cell]
    body.strength = strength
    body.born = body.fed = now.turn
    body.bred = LONG_AGO
    world.place[cell] = now.lined_up
    world.line[now.lined_up] = cell
    now.lined_up += 1
    world.kind[cell] = kind
    for index in range(len(world.owned)):
        word = world.owned[index]
        if word.is_cleared:
            world.memory[word.start + cell * word.stride] = 0


def leave(world: State, cell: int) -> None:
    world.kind[cell] = EMPTY
    world.line[world.place[cell]] = NOWHERE
