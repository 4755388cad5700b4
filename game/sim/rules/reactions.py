"""The occasions for a reaction, and finding the one that fits. Its effects are in `effects.py`.

An organism is followed by its place in the line-up, which stays when it is pushed and is empty once it is gone.
"""

from game.sim.rules.bearings import step_along
from game.sim.rules.effects import affect_itself, affect_other
from game.sim.rules.emit import emit_rare
from game.sim.rules.senses import is_carrying, is_ferry, is_resting, neighbour, pick
from game.sim.spec.reaction import ATTACK, ATTACKED, BESIDE, DEATH, LANDING, MEAL, TURN
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, KINDS, NOWHERE, WALL, State
from game.sim.state.dice import happens_at
from game.sim.state.table_rows import EITHER

NONE_FITS, FIGHT_ON, SETTLED = range(3)
_NO_LIST = -1


def reacts_to(world: State, kind: int, trigger: int) -> bool:
    return (world.traits[kind].triggers >> trigger) & 1 != 0


def takes_the_place_of_meeting(world: State, attacker: int, defender: int) -> bool:
    first, second, result = world.place[attacker], world.place[defender], NONE_FITS
    if reacts_to(world, world.kind[attacker], ATTACK):
        result = react(world, ATTACK, attacker, defender, world.kind[defender])
    if result == NONE_FITS and reacts_to(world, world.kind[defender], ATTACKED):
        result = react(world, ATTACKED, defender, attacker, world.kind[attacker])
    return result == SETTLED or world.line[first] != attacker or world.line[second] != defender


def after_move(world: State, place: int, first: int, last: int) -> None:
    """The landing of what the actor has thrown between those events, or its meal."""
    for index in range(first, last):
        event, cell = world.log[index], world.line[place]
        if event.what == ev.DROPPED and event.why == ev.THROWN and reacts_to(world, event.whom, LANDING):
            struck = event.to + world.work.subject
            if world.kind[struck] in (EMPTY, WALL):
                react(world, LANDING, event.to, NOWHERE, EMPTY)
            else:
                react(world, LANDING, event.to, struck, world.kind[struck])
        is_meal = event.what == ev.FED and world.log[index - 1].what == ev.DIED  # What is swallowed is no occasion.
        if is_meal and cell and reacts_to(world, world.kind[cell], MEAL):
            react(world, MEAL, cell, NOWHERE, event.whom)


def after_action(world: State, cell: int) -> None:
    kind, place = world.kind[cell], world.place[cell]
    if reacts_to(world, kind, BESIDE) and not is_resting(world, cell, world.now.turn):
        react(world, BESIDE, cell, NOWHERE, EMPTY)
    if reacts_to(world, kind, TURN) and world.line[place] and not is_resting(world, cell, world.now.turn):
        react(world, TURN, cell, NOWHERE, EMPTY)


def react(world: State, trigger: int, cell: int, other: int, whom: int) -> int:
    """The first that fits in each list is done. For BESIDE, each chooses its own other."""
    kind, place, others_place = world.kind[cell], world.place[cell], world.place[other]
    age, done, result = world.now.turn - world.body[cell].born, _NO_LIST, NONE_FITS
    for row in range(world.traits[kind].first_reaction, world.traits[kind].end_of_reactions):
        reaction = world.reactions[row]
        if reaction.when != trigger or reaction.list == done:
            continue
        if not _suits(world, row, cell, age, is_carrying(world, cell)):
            continue
        if trigger == BESIDE:
            other = _neighbour_that_fits(world, row, cell)
            whom, fits = world.kind[other], other != NOWHERE
        else:
            other = world.line[others_place] if other else NOWHERE
            fits = _fits_other(world, row, other, whom)
        if fits and happens_at(world, age, reaction.chance):
            if other:
                emit_rare(world, ev.REACTED, trigger, cell, other, kind, whom, 0, 0)
                affect_other(world, row, kind, cell, other, step_along(world, cell, other))
            affect_itself(world, row, kind, cell, True)
            done, result = reaction.list, max(result, FIGHT_ON if reaction.fight else SETTLED)
            if not world.line[place]:
                break
    return result


def react_to_deaths(world: State) -> None:
    """Of all who have died since it was last called. Those that these reactions kill have none."""
    for number in range(world.work.deaths):
        _react_to_death(world, number)
    world.work.deaths = 0


def _react_to_death(world: State, number: int) -> None:
    death, done = world.deaths[number], _NO_LIST
    event = world.log[death.event]
    kind, cell, whom = event.whom, event.to, EMPTY if event.at == event.to else event.who
    killer = _whereabouts(world, event.at, death.event) if whom else NOWHERE
    killers_place = world.place[killer]
    for row in range(world.traits[kind].first_reaction, world.traits[kind].end_of_reactions):
        reaction, killer = world.reactions[row], world.line[killers_place] if killer else NOWHERE
        if reaction.when != DEATH or reaction.list == done:
            continue
        fits = _suits(world, row, cell, death.age, death.was_carrying != 0) and _fits_other(world, row, killer, whom)
        if fits and happens_at(world, death.age, reaction.chance):
            if killer:
                emit_rare(world, ev.REACTED, DEATH, cell, killer, kind, whom, 0, 0)
                away = step_along(world, cell, event.at if killer == cell else killer)
                affect_other(world, row, kind, cell, killer, away)
            affect_itself(world, row, kind, cell, False)
            done = reaction.list


def _suits(world: State, row: int, cell: int, age: int, is_laden: bool) -> bool:
    """What a reaction asks of the organism itself."""
    reaction = world.reactions[row]
    is_due = reaction.every == 1 or age % reaction.every == 0
    return is_due and (reaction.ground >> world.ground[cell]) & 1 != 0 and _agrees(reaction.carrying, is_laden)


def _fits_other(world: State, row: int, other: int, whom: int) -> bool:
    is_helpless = other != NOWHERE and is_resting(world, other, world.now.turn)
    return world.reaction_whom[row * KINDS + whom] != 0 and _agrees(world.reactions[row].helpless, is_helpless)


def _agrees(wanted: int, fact: bool) -> bool:
    return wanted == EITHER or (wanted != 0) == fact


def _neighbour_that_fits(world: State, row: int, cell: int) -> int:
    fitting = 0
    for direction in range(world.sides):
        near = neighbour(world, cell, direction)
        if world.kind[near] != EMPTY and _fits_other(world, row, near, world.kind[near]) and not is_ferry(world, near):
            fitting |= 1 << direction
    return pick(world, cell, fitting)


def _whereabouts(world: State, cell: int, since: int) -> int:
    """Of the organism that was in a cell at that event, or NOWHERE if it is gone."""
    for index in range(since + 1, world.work.logged):
        event = world.log[index]
        if event.what == ev.MOVED and event.at == cell:
            cell = event.to
        elif event.what in (ev.DIED, ev.LIFTED, ev.TOOK) and event.to == cell:
            return NOWHERE
    return cell if world.kind[cell] != EMPTY else NOWHERE
