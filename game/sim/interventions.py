"""The events of commands that act on a whole species: removing it, culling it and bringing some in."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.language import tr
from game.sim.spec.orders import Command
from game.sim.state import events
from game.sim.state.arrays import EMPTY
from game.sim.state.dice import key_of, scramble
from game.sim.world import Events, World, new_events


def clear_all(world: World, kind: int) -> Events:
    """Those that are carried go too, and the player's from the top down."""
    hands = np.flatnonzero(world.hands["kind"] == kind)[::-1]
    cell = world.now.player or world.grid.cell(0, 0)
    held = new_events(len(hands), what=events.DISCARDED, at=cell, to=cell, who=kind, whom=kind, strength=hands)
    borne = np.flatnonzero(world.loads["kind"] == kind)
    taken = new_events(len(borne), what=events.RELEASED, why=events.LOST, at=borne, to=borne, whom=kind)
    return np.concatenate([taken, _removal(np.flatnonzero(world.kind == kind), kind), held])


def cull(world: World, command: Command) -> Events:
    """That share of those on the board, to the nearest head."""
    cells = np.flatnonzero(world.kind == command.subject)
    count = math.floor(command.share * len(cells) + Fraction(1, 2))
    return _removal(_by_lot(world, events.DIED, command.subject, cells, count), command.subject)


def add(world: World, command: Command) -> Events:
    scenario, kind = world.scenario, command.subject
    species = scenario.during(scenario.season_on(world.turn + 1)).of(kind)
    homes = [number for number, ground in enumerate(scenario.grounds) if species.lives_on(ground)]
    free = np.flatnonzero((world.kind == EMPTY) & np.isin(world.ground, homes))
    if len(free) < command.heads:
        raise InputError(tr("there is room for only {n:,} on turn {turn:,}", n=len(free), turn=world.turn))
    cells = _by_lot(world, events.BORN, kind, free, command.heads)
    born = new_events(len(cells), what=events.BORN, why=events.PLACED, at=cells, to=cells, who=kind, whom=kind)
    born["against"] = species.strength
    return born


def _removal(cells: NDArray[np.intp], kind: int) -> Events:
    return new_events(len(cells), what=events.DIED, why=events.CLEARED, at=cells, to=cells, who=kind, whom=kind)


def _by_lot(world: World, fate: int, kind: int, cells: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """In reading order. The lots follow from the seed and the turn, and leave the rules' dice alone."""
    key = scramble(key_of(world.seed, world.turn) ^ scramble(fate * 256 + kind))
    lots = scramble(scramble(cells.astype(np.int64)) ^ key)
    return np.sort(cells[np.argsort(lots, kind="stable")[:count]])
