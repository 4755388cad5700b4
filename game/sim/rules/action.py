"""One organism's action, in the order of its steps."""

from typing import Final

from game.sim.rules import changes, goals, reactions
from game.sim.rules.ability import is_empowered
from game.sim.rules.ageing import age, is_due_to_breed, is_old, is_starving
from game.sim.rules.emit import bear, is_only_hurt, kill, lay_to_rest, walk
from game.sim.rules.heredity import pass_on
from game.sim.rules.instincts import is_crowded, is_grown
from game.sim.rules.loads import spill_since
from game.sim.rules.meeting import meet
from game.sim.rules.moving import choose_target
from game.sim.rules.pouncing import choose_by_mood, crouch_after_moving
from game.sim.rules.scrambling import meets_the_boat
from game.sim.rules.senses import around, can_live, free_neighbour, how_many, nth, pick, reachable
from game.sim.state import events, genes
from game.sim.state.arrays import ANY, BURNABLE, EMPTY, FREE, LIVING, NOWHERE, State
from game.sim.state.dice import CERTAIN, happens
from game.sim.state.genes import own

DEATH_CHANCE_WHEN_OLD: Final = CERTAIN // 16


def act(world: State, cell: int) -> None:
    kind = world.kind[cell]
    traits = world.traits[kind]
    if traits.lasts and age(world, cell) >= own(world, cell, genes.LASTS, traits.lasts):
        changes.run_out(world, cell)
        return
    if len(world.sinks) and meets_the_boat(world, cell, kind):
        return
    first, place = world.work.logged, world.place[cell]
    if traits.burns:
        burn(world, cell, kind)
    if traits.moves:
        cell = _move(world, cell, kind)
    if world.has_aftermath and world.work.logged != first:
        cell = settle_move(world, place, first)
    if not cell:
        return
    if is_empowered(world, cell):
        use_aura(world, cell, kind)
    if traits.starve_after and is_starving(world, cell, own(world, cell, genes.STARVE_AFTER, traits.starve_after)):
        kill(world, cell, cell, events.STARVED)
        return
    if traits.lifespan and is_old(world, cell, traits.lifespan) and happens(world, cell, DEATH_CHANCE_WHEN_OLD):
        kill(world, cell, cell, events.AGED)
        return
    if traits.breed_every and is_due_to_breed(world, cell, traits.breed_step):
        _breed_alone(world, cell, kind)
    if traits.spread_chance:
        _spread(world, cell, kind)
    if traits.has_aftermath:
        finish_action(world, cell, kind)


def settle_move(world: State, place: int, first: int) -> int:
    """The reactions to all since that event. Returns where the actor is then, or NOWHERE."""
    last = world.work.logged
    spill_since(world, first)
    if len(world.reactions):
        reactions.after_move(world, place, first, last)
    if world.work.deaths:
        reactions.react_to_deaths(world)
    return NOWHERE if has_left(world) else world.line[place]


def has_left(world: State) -> bool:
    """Stepping aboard ends a sinking island at once."""
    return len(world.sinks) > 0 and world.goal_progress[0].has_sailed != 0


def finish_action(world: State, cell: int, kind: int) -> None:
    traits = world.traits[kind]
    if traits.paints:
        changes.paint(world, cell, traits.paints - 1, events.LEFT)
    if traits.wanes:
        changes.wane(world, cell)
    if len(world.hands):
        goals.deliver(world, cell)
    if traits.triggers and world.kind[cell] == kind:
        reactions.after_action(world, cell)


def burn(world: State, cell: int, kind: int) -> None:
    victims = around(world, cell, kind, BURNABLE)
    for index in range(how_many(world, victims)):
        victim = nth(world, cell, victims, index)
        is_immune = is_empowered(world, victim) and world.power.immune
        if not is_immune and not is_only_hurt(world, cell, victim, events.BURNED):
            kill(world, cell, victim, events.BURNED)


def _move(world: State, cell: int, kind: int) -> int:
    """Returns where it ends up, or NOWHERE if it has died."""
    place = world.place[cell]
    if len(world.mood):
        target = choose_by_mood(world, cell, kind)
    else:
        stirs = happens(world, cell, own(world, cell, genes.MOVE_CHANCE, world.traits[kind].move_chance))
        target = choose_target(world, cell, kind) if stirs else NOWHERE
    cell = world.line[place]  # It may have run, or gone aboard.
    if target:
        cell = walk(world, cell, target) if world.kind[target] == EMPTY else meet(world, cell, target)
    if world.traits[kind].pounce and cell:
        crouch_after_moving(world, cell)
    return cell


def use_aura(world: State, cell: int, kind: int) -> None:
    others = around(world, cell, kind, LIVING)
    for index in range(how_many(world, others)):
        other = nth(world, cell, others, index)
        if world.power.purges:
            kill(world, cell, other, events.PURGED)
        elif world.power.lulls and world.traits[world.kind[other]].animal:
            lay_to_rest(world, cell, other, world.power.lulls - 1, events.STUNNED)


def _can_seed(world: State, cell: int) -> bool:
    return is_grown(world, cell) and not is_crowded(world, cell)


def _breed_alone(world: State, cell: int, kind: int) -> None:
    young = world.traits[kind].young
    cradle = free_neighbour(world, cell, young)
    if cradle and _can_seed(world, cell):
        bear(world, young, cell, cradle, events.OF_ONE)
        if len(world.varied) and world.has_genes[kind]:
            pass_on(world, cell, cell, cradle)


def _spread(world: State, cell: int, kind: int) -> None:
    if world.traits[kind].consumes:
        changes.consume(world, cell)
        return
    traits = world.traits[kind]
    young, tries, chance = traits.young, traits.spread_tries, traits.spread_chance
    if traits.individual:
        tries, chance = own(world, cell, genes.SPREAD_TRIES, tries), own(world, cell, genes.SPREAD_CHANCE, chance)
    for _ in range(tries):
        if happens(world, cell, chance):
            # With no dice, the first of all its neighbours would be the same taken cell for ever.
            beds = reachable(world, cell, young, FREE) if world.is_certain else around(world, cell, kind, ANY)
            bed = pick(world, cell, beds)
            if world.kind[bed] == EMPTY and can_live(world, young, bed) and _can_seed(world, cell):
                bear(world, young, cell, bed, events.SPREAD)
                if len(world.varied) and world.has_genes[kind]:
                    pass_on(world, cell, cell, bed)
