"""A meeting: the first line that applies settles it. Each returns the attacker's cell, or NOWHERE if it died."""

from game.sim.rules.ability import is_empowered, strength_at
from game.sim.rules.emit import bear, displace, encounter, feed, is_only_hurt, kill, walk
from game.sim.rules.heredity import pass_on
from game.sim.rules.instincts import is_crowded, is_fertile
from game.sim.rules.reactions import takes_the_place_of_meeting
from game.sim.rules.senses import are_neighbours, free_neighbour, how_many, neighbour, nth, reachable, relates
from game.sim.state import events
from game.sim.state.arrays import FOOD, FREE, NOWHERE, POISON, State
from game.sim.state.dice import below, happens
from game.sim.state.genes import BOOST, ESCAPE_CHANCE, SHELL, own


def meet(world: State, attacker: int, defender: int) -> int:
    kind, other = world.kind[attacker], world.kind[defender]
    if kind == other:
        return _mate(world, attacker, defender)
    if len(world.reactions) and not (_is_shielded(world, defender) or _is_shelled(world, attacker, defender)):
        place = world.place[attacker]
        if takes_the_place_of_meeting(world, attacker, defender):
            return world.line[place]
    if world.traits[other].poisonous:
        return _eat_poison(world, attacker, defender)
    if _is_shielded(world, defender):
        return _be_thrown(world, attacker, defender)
    if _is_shelled(world, attacker, defender):
        return _be_repelled(world, attacker, defender, events.BY_SHELL)
    if _escapes(world, defender, attacker, defender):
        return walk(world, attacker, defender)
    if world.traits[other].animal:
        refuge = _escapes(world, attacker, defender, defender)
        if refuge:
            return refuge
    return _fight(world, attacker, defender)


def _is_shielded(world: State, defender: int) -> bool:
    return is_empowered(world, defender) and world.power.repels != 0


def _is_shelled(world: State, attacker: int, defender: int) -> bool:
    return strength_at(world, attacker) < own(world, defender, SHELL, world.traits[world.kind[defender]].shell)


def _mate(world: State, first: int, second: int) -> int:
    if not (is_fertile(world, first) and is_fertile(world, second)) or is_crowded(world, first):
        return first
    kind = world.traits[world.kind[first]].young
    by_first, by_second = reachable(world, first, kind, FREE), reachable(world, second, kind, FREE)
    for direction in range(world.sides):
        if (by_second >> direction) & 1 and are_neighbours(world, first, neighbour(world, second, direction)):
            by_second ^= 1 << direction
    count = how_many(world, by_first)
    if by_first | by_second:
        index = below(world, count + how_many(world, by_second))
        cradle = nth(world, first, by_first, index) if index < count else nth(world, second, by_second, index - count)
        encounter(world, events.MATED, 0, first, second)
        bear(world, kind, first, cradle, events.OF_PAIR)
        if len(world.varied) and world.has_genes[world.kind[first]]:
            pass_on(world, first, second, cradle)
    return first


def _eat_poison(world: State, attacker: int, plant: int) -> int:
    kind, food = world.kind[attacker], world.kind[plant]
    if relates(world, kind, plant, POISON) and not (is_empowered(world, attacker) and world.power.immune):
        lives = is_only_hurt(world, plant, attacker, events.POISONED)
        if not lives:
            kill(world, plant, attacker, events.POISONED)
        kill(world, plant, plant, events.EATEN)
        return attacker if lives else NOWHERE
    kill(world, attacker, plant, events.EATEN)
    feed(world, attacker, food, 0)
    return walk(world, attacker, plant)


def _be_thrown(world: State, attacker: int, defender: int) -> int:
    landing = free_neighbour(world, defender, world.kind[attacker])
    _be_repelled(world, attacker, defender, events.BY_SHIELD)
    return displace(world, attacker, landing, defender, events.THROWN) if landing else attacker


def _be_repelled(world: State, attacker: int, defender: int, why: int) -> int:
    encounter(world, events.REPELLED, why, attacker, defender)
    return attacker


def _escapes(world: State, runner: int, opponent: int, scene: int) -> int:
    kind = world.kind[runner]
    is_quick = happens(world, runner, own(world, runner, ESCAPE_CHANCE, world.traits[kind].escape_chance))
    refuge = free_neighbour(world, scene, kind) if is_quick else NOWHERE
    return displace(world, runner, refuge, opponent, events.ESCAPED) if refuge else NOWHERE


def _fight(world: State, attacker: int, defender: int) -> int:
    attacker_wins = strength_at(world, attacker) >= strength_at(world, defender)
    if is_empowered(world, defender if attacker_wins else attacker) and world.power.dodges:
        refuge = free_neighbour(world, defender, world.kind[defender]) if attacker_wins else NOWHERE
        if not refuge:
            return _be_repelled(world, attacker, defender, events.BY_IMMORTALITY)
        displace(world, defender, refuge, attacker, events.DODGED)
    elif attacker_wins:
        if is_only_hurt(world, attacker, defender, events.KILLED):
            return attacker
        _devour(world, attacker, defender)
    elif is_only_hurt(world, defender, attacker, events.OUTMATCHED):
        return attacker
    else:
        kill(world, defender, attacker, events.OUTMATCHED)
        return NOWHERE
    return walk(world, attacker, defender)


def _devour(world: State, attacker: int, defender: int) -> None:
    kind, loser = world.kind[attacker], world.kind[defender]
    is_meal = not world.traits[kind].has_diet or relates(world, kind, defender, FOOD)
    boost = own(world, defender, BOOST, world.traits[loser].boost)
    end_of_plant = events.EATEN if is_meal else events.TRAMPLED
    kill(world, attacker, defender, events.KILLED if world.traits[loser].animal else end_of_plant)
    if is_meal:
        feed(world, attacker, loser, boost)
