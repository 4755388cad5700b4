"""The rules' verbs. Each logs an event and applies it."""

from game.sim.rules.ability import strength_at
from game.sim.rules.senses import is_carrying
from game.sim.spec.reaction import DEATH
from game.sim.state.apply import apply
from game.sim.state.arrays import EMPTY, MAX_STRENGTH, State
from game.sim.state.events import BORN, DIED, FED, HURT, MOVED, RESTED, SATED, WALKED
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
    if world.has_aftermath:
        note_death(world, victim)
    encounter(world, DIED, why, killer, victim)


def note_death(world: State, cell: int) -> None:
    """Its reaction waits until the meeting is settled, and by then its body is gone."""
    work = world.work
    if (world.traits[world.kind[cell]].triggers >> DEATH) & 1 and work.deaths < len(world.deaths):
        death = world.deaths[work.deaths]
        death.event, death.age = work.logged, world.now.turn - world.body[cell].born
        death.was_carrying = is_carrying(world, cell)
        work.deaths += 1


def hearts_left(world: State) -> int:
    """The player's."""
    return max(0, world.traits[world.kind[world.now.player]].hearts - world.vitals[0].hearts_lost)


def is_only_hurt(world: State, cause: int, victim: int, why: int) -> bool:
    return len(world.vitals) > 0 and loses_only_a_heart(world, world.kind[cause], cause, victim, why)


def loses_only_a_heart(world: State, kind: int, cause: int, victim: int, why: int) -> bool:
    """Takes one from a player who has hearts, and says whether he has any left."""
    if victim != world.now.player or not len(world.vitals) or not hearts_left(world):
        return False
    emit_rare(world, HURT, why, cause, victim, kind, world.kind[victim], 0, hearts_left(world) - 1)
    return hearts_left(world) > 0


def feed(world: State, eater: int, food: int, boost: int) -> None:
    strength = min(world.body[eater].strength + boost, MAX_STRENGTH)
    emit(world, FED, 0, eater, eater, world.kind[eater], food, strength, boost)
    if world.traits[world.kind[eater]].rests:
        lay_to_rest(world, eater, eater, own(world, eater, RESTS, world.traits[world.kind[eater]].rests), SATED)


def lay_to_rest(world: State, cause: int, sleeper: int, turns: int, why: int) -> None:
    """The turns may not fit one of an event's numbers, so they take both."""
    emit_rare(world, RESTED, why, cause, sleeper, world.kind[cause], world.kind[sleeper], turns >> 16, turns & 0xFFFF)


def stun(world: State, kind: int, cause: int, cell: int, moves: int, why: int) -> None:
    """It loses its next so many moves, of which this turn's is one if that is still to come."""
    is_yet_to_act = world.work.acting < world.place[cell] < world.work.actors
    emit_rare(world, RESTED, why, cause, cell, kind, world.kind[cell], 0, moves - 1 if is_yet_to_act else moves)


def bear(world: State, kind: int, parent: int, cell: int, why: int) -> None:
    emit(world, BORN, why, parent, cell, kind, kind, 0, world.traits[kind].strength)
