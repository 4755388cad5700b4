"""One organism, as the next turn will find it."""

from typing import NamedTuple

from game.sim.engine import PLAIN
from game.sim.rehearsal import Rehearsal, rehearse
from game.sim.rules.ability import strength_on
from game.sim.species import Species
from game.sim.state import EMPTY, NOWHERE, WALL
from game.sim.world import World


class Portrait(NamedTuple):
    cell: int
    species: Species
    strength: int
    age: int
    unfed: int
    place: int  # in the line-up, from 1
    among: int
    rehearsal: Rehearsal | None  # of a meeting with the player


def portray(world: World, cell: int) -> Portrait | None:
    if world.kind[cell] in (EMPTY, WALL):
        return None
    state, turn = world.state(PLAIN), world.turn
    body, species, strength = state.body[cell], world.scenario.of(state.kind[cell]), strength_on(state, cell, turn + 1)
    place = 1 + _ahead_of(world, cell, species.initiative)
    rehearsal = rehearse(world, cell) if world.now.player not in (NOWHERE, cell) else None
    among = int(world.counts.sum())
    return Portrait(cell, species, strength, turn - body.born, turn - body.fed, place, among, rehearsal)


def _ahead_of(world: World, cell: int, initiative: int) -> int:
    line = world.line[: world.now.lined_up]
    if world.scenario.order == "reading":
        return int(((line < cell) & (line != NOWHERE)).sum())
    elders = line[: world.place[cell]]
    initiatives = world.traits["initiative"]
    peers = initiatives.take(world.kind.take(elders[elders != NOWHERE])) == initiative
    return int(world.tally["alive"][initiatives > initiative].sum() + peers.sum())
