"""A turn: everyone lines up and acts once, seeds sprout, the scenario takes its cues, and the goal is judged."""

from typing import Final

from game.sim.rules import changes, goals
from game.sim.rules.ability import is_empowered
from game.sim.rules.ageing import age, is_due_to_breed, is_old, is_starving
from game.sim.rules.emit import bear, emit_rare, kill, lay_to_rest, walk
from game.sim.rules.heredity import pass_on
from game.sim.rules.instincts import is_crowded, is_grown
from game.sim.rules.meeting import meet
from game.sim.rules.moving import choose_target
from game.sim.rules.pouncing import choose_by_mood, crouch_after_moving
from game.sim.rules.senses import around, can_live, free_neighbour, how_many, nth, pick, row_start
from game.sim.rules.simple import LOG_LOOK_AHEAD, play_simple_actors
from game.sim.rules.tracking import lay_trails
from game.sim.state import events, genes
from game.sim.state.arrays import ANY, BURNABLE, EMPTY, LIVING, NOWHERE, State, prefetch
from game.sim.state.dice import CERTAIN, MASK, below, happens, roll, shake
from game.sim.state.genes import own

_LOOK_AHEAD: Final = 8
DEATH_CHANCE_WHEN_OLD: Final = CERTAIN // 16


def begin_turn(world: State, verb: int, subject: int) -> None:
    work = world.work
    work.logged = work.step = 0
    work.verb, work.subject = verb, subject
    emit_rare(world, events.TURN, 0, NOWHERE, NOWHERE, EMPTY, EMPTY, 0, 0)
    shake(world, world.seed, world.now.turn)
    lay_trails(world)
    work.actors = world.now.lined_up
    work.seeds = _seeds_this_turn(world)


def play_on(world: State) -> bool:
    """Takes the turn's steps. False means that the log is nearly full: make it longer, and call again."""
    play_simple_actors(world)
    work = world.work
    for step in range(work.step, work.actors + work.seeds + len(world.cues) + len(world.goal_progress)):
        first = work.logged
        if first + world.most_events > len(world.log):
            work.step = step
            return False
        if step >= work.actors:
            end_turn(world, step - work.actors)
        elif world.line[step] != NOWHERE:
            _warm_up(world, step)
            _act(world, world.line[step])
            if world.leaves_remains:
                _leave_remains(world, first)
    return True


def end_turn(world: State, step: int) -> None:
    if step < world.work.seeds:
        _sprout(world)
    elif step < world.work.seeds + len(world.cues):
        changes.take_cue(world, step - world.work.seeds)
    else:
        goals.judge(world)


def _warm_up(world: State, step: int) -> None:
    """Asks early for what the coming actors will touch, as a large board does not fit the processor's cache."""
    if world.by_initiative:
        cell = world.line[step + _LOOK_AHEAD]
        for row in range(-1, 2):
            prefetch(world.kind, cell + row * (world.width + 2))
            prefetch(world.trails, cell + row * (world.width + 2))
        if len(world.varied) and world.has_genes[world.kind[cell]]:
            prefetch(world.genes, genes.gene_at(world, cell, 0))
    else:
        prefetch(world.body, world.line[step] + 2 * world.width)
        prefetch(world.log, world.work.logged + LOG_LOOK_AHEAD)


def _act(world: State, cell: int) -> None:
    kind = world.kind[cell]
    traits = world.traits[kind]
    if traits.lasts and age(world, cell) >= own(world, cell, genes.LASTS, traits.lasts):
        changes.run_out(world, cell)
        return
    if traits.burns:
        burn(world, cell, kind)
    if traits.moves:
        cell = _move(world, cell, kind)
        if not cell:
            return
    if is_empowered(world, cell):
        use_aura(world, cell, kind)
    if traits.starve_after and is_starving(world, cell, own(world, cell, genes.STARVE_AFTER, traits.starve_after)):
        kill(world, cell, cell, events.STARVED)
        return
    if traits.lifespan and is_old(world, cell, traits.lifespan) and happens(world, DEATH_CHANCE_WHEN_OLD):
        kill(world, cell, cell, events.AGED)
        return
    if traits.breed_every and is_due_to_breed(world, cell, traits.breed_step):
        _breed_alone(world, cell, kind)
    if traits.spread_chance:
        _spread(world, cell, kind)
    if traits.has_aftermath:
        finish_action(world, cell, kind)


def finish_action(world: State, cell: int, kind: int) -> None:
    traits = world.traits[kind]
    if traits.paints:
        changes.paint(world, cell, traits.paints - 1, events.LEFT)
    if traits.wanes:
        changes.wane(world, cell)
    if len(world.hands):
        goals.deliver(world, cell)


def _leave_remains(world: State, first: int) -> None:
    """Of those who died in this action, now that it is settled who stands where."""
    for index in range(first, world.work.logged):
        event = world.log[index]
        if event.what == events.DIED and event.why not in events.LEAVE_NOTHING and world.traits[event.whom].leaves:
            changes.leave_remains(world, event.whom, event.to)


def burn(world: State, cell: int, kind: int) -> None:
    victims = around(world, cell, kind, BURNABLE)
    for index in range(how_many(world, victims)):
        victim = nth(world, cell, victims, index)
        if not (is_empowered(world, victim) and world.power.immune):
            kill(world, cell, victim, events.BURNED)


def _move(world: State, cell: int, kind: int) -> int:
    """Returns where it ends up, or NOWHERE if it has died."""
    if len(world.mood):
        place = world.place[cell]
        target = choose_by_mood(world, cell, kind)
        cell = world.line[place]
    else:
        stirs = happens(world, own(world, cell, genes.MOVE_CHANCE, world.traits[kind].move_chance))
        target = choose_target(world, cell, kind) if stirs else NOWHERE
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
        if happens(world, chance):
            bed = pick(world, cell, around(world, cell, kind, ANY))
            if world.kind[bed] == EMPTY and can_live(world, young, bed) and _can_seed(world, cell):
                bear(world, young, cell, bed, events.SPREAD)
                if len(world.varied) and world.has_genes[kind]:
                    pass_on(world, cell, cell, bed)


def _total_sprout_chance(world: State) -> int:
    total = 0
    for kind in range(len(world.traits)):
        total += world.traits[kind].sprout_chance
    return total


def _seeds_this_turn(world: State) -> int:
    """As many as a roll for each cell would give on average, at the cost of a roll for each seed."""
    expected = _total_sprout_chance(world) * world.width * world.height
    return min((expected >> 32) + happens(world, expected & MASK), world.width * world.height)


def _sprout(world: State) -> None:
    cell = row_start(world, below(world, world.height)) + below(world, world.width)
    lot, kind = (_total_sprout_chance(world) * (roll(world) >> 10)) >> 22, 0
    while lot >= world.traits[kind].sprout_chance:
        lot -= world.traits[kind].sprout_chance
        kind += 1
    if world.kind[cell] == EMPTY and can_live(world, kind, cell):
        bear(world, kind, cell, cell, events.SPROUTED)
