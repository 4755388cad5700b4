"""Heredity: a child's value is its parents' mean, give or take a little."""

from game.sim.rules.emit import emit, emit_rare
from game.sim.state import events as ev
from game.sim.state.arrays import State
from game.sim.state.dice import MASK, roll
from game.sim.state.genes import TRAITS, gene_at


def pass_on(world: State, first: int, second: int, child: int) -> None:
    """One that has a child alone is both its parents."""
    kind, young, is_told = world.kind[first], world.kind[child], False
    for slot in range(len(world.varied)):
        trait = world.varied[slot]
        gene = world.genome[kind * TRAITS + trait]
        if not gene.varies:
            continue
        mean = (world.genes[gene_at(world, first, slot)] + world.genes[gene_at(world, second, slot)]) >> 1
        # Two rolls make small changes the likeliest, and none more than twice the spread.
        luck = (roll(world) + roll(world) - MASK) >> 8
        value = max(gene.low, min(mean + ((luck * gene.spread) >> 23), gene.high))
        emit(world, ev.INHERITED, trait, first, child, kind, young, value >> 16, value & 0xFFFF)
        is_told = True
    if is_told and second != first:
        emit_rare(world, ev.SIRED, 0, second, child, kind, young, 0, 0)
