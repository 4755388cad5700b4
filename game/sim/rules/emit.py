"""The rules' verbs. Each logs an event and applies it."""

from game.sim.rules.ability import strength_at
from game.sim.state.apply import apply
from game.sim.state.arrays import EMPTY, MAX_STRENGTH, State
from game.sim.state.events import BORN, DIED, FED, MOVED, RESTED, SATED, WALKED
from game.sim.state.genes import RESTS, own


def emit(world: State, what: int, why: int, at: int, to: int, who: int, whom: int, strength: int, against: int) -> None:
    event = world.log[world.work.logged]
    world.work.logged += 1
    event.at, event.to, event.what, event.why = at, to, what, why
    event.who, event.whom, event.strength, event.against = who, whom, strength, against
    apply(world, event)


def emit_rare(world: State, what: int, why: int, at: int, to: int, who: int, whom: int, one: int, other: int) -> None:
    """The same, but compiled once and not into each place that calls it."""
    emit(world, what, why, at, to, who, whom, one, other)


def encounter(world: State, what: int, why: int, at: int, to: int) -> None:
    emit(world, what, why, at, to, world.kind[at], world.kind[to], strength_at(world, at), strength_at(world, to))


def walk(world: State, at: int, to: int) -> int:
    emit(world, MOVED, WALKED, at, to, world.kind[at], EMPTY, 0, 0)
    return to


def displace(world: State, at: int, to: int, opponent: int, why: int) -> int:
    strength, against = strength_at(world, at), strength_at(world, opponent)
    emit(world, MOVED, why, at, to, world.kind[at], world.kind[opponent], strength, against)
    return to


def kill(world: State, killer: int, victim: int, why: int) -> None:
    encounter(world, DIED, why, killer, victim)


def feed(world: State, eater: int, food: int, boost: int) -> None:
    strength = min(world.body[eater].strength + boost, MAX_STRENGTH)
    emit(world, FED, 0, eater, eater, world.kind[eater], food, strength, boost)
    if world.traits[world.kind[eater]].rests:
        lay_to_rest(world, eater, eater, own(world, eater, RESTS, world.traits[world.kind[eater]].rests), SATED)


def lay_to_rest(world: State, cause: int, sleeper: int, turns: int, why: int) -> None:
    """The turns may not fit one of an event's numbers, so they take both."""
    emit_rare(world, RESTED, why, cause, sleeper, world.kind[cause], world.kind[sleeper], turns >> 16, turns & 0xFFFF)


def bear(world: State, kind: int, parent: int, cell: int, why: int) -> None:
    emit(world, BORN, why, parent, cell, kind, kind, 0, world.traits[kind].strength)
