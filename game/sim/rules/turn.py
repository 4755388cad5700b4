"""A turn: all act once, seeds sprout, the sea rises, the scenario takes its cues, and the goal is judged."""

from typing import Final

from game.sim.rules import changes, goals, reactions
from game.sim.rules.action import act, has_left
from game.sim.rules.emit import bear, emit_rare
from game.sim.rules.ferry import find_ferry
from game.sim.rules.hands import go_aboard
from game.sim.rules.loads import spill_since
from game.sim.rules.senses import can_live, row_start
from game.sim.rules.simple import LOG_LOOK_AHEAD, play_simple_actors
from game.sim.rules.sinking import rise
from game.sim.rules.tracking import lay_trails
from game.sim.state import events, genes
from game.sim.state.arrays import EMPTY, NOWHERE, State, prefetch
from game.sim.state.dice import MASK, anywhere_below, happens_at, roll, shake

_LOOK_AHEAD: Final = 8


def begin_turn(world: State, verb: int, subject: int) -> None:
    work = world.work
    work.logged = work.step = 0
    work.verb, work.subject = verb, subject
    emit_rare(world, events.TURN, 0, NOWHERE, NOWHERE, EMPTY, EMPTY, 0, 0)
    shake(world, world.seed, world.now.turn)
    lay_trails(world)
    work.actors = world.now.lined_up
    work.seeds = _seeds_this_turn(world)
    work.deaths, work.ferry = 0, find_ferry(world) if len(world.sinks) else NOWHERE


def play_on(world: State) -> bool:
    """Takes the turn's steps. False means that the log is nearly full: make it longer, and call again."""
    play_simple_actors(world)
    work = world.work
    for step in range(work.step, work.actors + _first_cue(world) + len(world.cues) + len(world.goal_progress)):
        first = work.logged
        if first + world.most_events > len(world.log):
            work.step = step
            return False
        if step >= work.actors:
            end_turn(world, step - work.actors)
        elif world.line[step] != NOWHERE:
            _warm_up(world, step)
            work.acting = step
            act(world, world.line[step])
            if world.has_aftermath and work.logged != first:
                settle(world, first)
            if world.leaves_remains:
                _leave_remains(world, first)
            if has_left(world):
                goals.judge(world)
                break
    return True


def settle(world: State, first: int) -> None:
    """What is left to do after an action that began with that event."""
    spill_since(world, first)
    if world.work.deaths:
        reactions.react_to_deaths(world)


def _first_cue(world: State) -> int:
    """Each seed is a step, and the flood is one more."""
    return world.work.seeds + 1 if len(world.sinks) else world.work.seeds


def end_turn(world: State, step: int) -> None:
    if step < world.work.seeds:
        _sprout(world)
    elif step < _first_cue(world):
        rise(world)
    elif step < _first_cue(world) + len(world.cues):
        changes.take_cue(world, step - _first_cue(world))
    else:
        if len(world.sinks) and len(world.clauses) and world.now.player and world.now.turn >= goals.last_turn(world):
            go_aboard(world, world.work.ferry, events.TAKEN_OFF)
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


def _leave_remains(world: State, first: int) -> None:
    """Of those who died in this action, now that it is settled who stands where."""
    for index in range(first, world.work.logged):
        event = world.log[index]
        if event.what == events.DIED and event.why not in events.LEAVE_NOTHING and world.traits[event.whom].leaves:
            changes.leave_remains(world, event.whom, event.to)


def _total_sprout_chance(world: State) -> int:
    total = 0
    for kind in range(len(world.traits)):
        total += world.traits[kind].sprout_chance
    return total


def _seeds_this_turn(world: State) -> int:
    """As many as a roll for each cell would give on average, at the cost of a roll for each seed."""
    expected = _total_sprout_chance(world) * world.width * world.height
    return min((expected >> 32) + happens_at(world, world.now.turn, expected & MASK), world.width * world.height)


def _sprout(world: State) -> None:
    cell = row_start(world, anywhere_below(world, world.height)) + anywhere_below(world, world.width)
    lot, kind = (_total_sprout_chance(world) * (roll(world) >> 10)) >> 22, 0
    while lot >= world.traits[kind].sprout_chance:
        lot -= world.traits[kind].sprout_chance
        kind += 1
    if world.kind[cell] == EMPTY and can_live(world, kind, cell):
        bear(world, kind, cell, cell, events.SPROUTED)
