"""A fast lane for species that only hunt, wander to free cells, starve and breed alone, such as fill a large sea.

It is `turn._act` less every test that cannot hold for them, so the game is the same with it and without.
"""

from game.sim import events
from game.sim.rules.ageing import age, is_multiple, is_starving
from game.sim.rules.emit import bear, kill, walk
from game.sim.rules.meeting import meet
from game.sim.rules.senses import around, pick, vacant
from game.sim.state import HUNTED, NOWHERE, State, prefetch

LOG_LOOK_AHEAD = 64


def play_simple_actors(world: State, spare_events: int) -> None:
    """Takes the turn's steps for as long as they are such actors', and the log has room."""
    if world.by_initiative or world.leaves_remains or len(world.mood) or len(world.varied):
        return
    work, step = world.work, world.work.step
    while step < work.actors and work.logged + spare_events <= len(world.log):
        cell = world.line[step]
        if cell != NOWHERE:
            if not world.traits[world.kind[cell]].is_simple:
                break
            prefetch(world.body, cell + 2 * world.width)
            prefetch(world.log, work.logged + LOG_LOOK_AHEAD)
            _act_simply(world, cell, world.kind[cell])
        step += 1
    work.step = step


def _act_simply(world: State, cell: int, kind: int) -> None:
    traits = world.traits[kind]
    prey = around(world, cell, kind, HUNTED) if traits.hunts else 0
    if prey:
        cell = attack(world, cell, pick(world, cell, prey))
        if not cell:
            return
    else:
        room = vacant(world, cell)
        if room:
            cell = walk(world, cell, pick(world, cell, room))
    if traits.starve_after and is_starving(world, cell, traits.starve_after):
        kill(world, cell, cell, events.STARVED)
    elif traits.breed_every and is_multiple(age(world, cell), traits.breed_step):
        room = vacant(world, cell)
        if room:
            bear(world, kind, cell, pick(world, cell, room), events.OF_ONE)


def attack(world: State, cell: int, target: int) -> int:
    """Compiled apart, to leave the processor's registers to the loop above."""
    return meet(world, cell, target)
