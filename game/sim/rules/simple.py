"""A fast lane for species that only hunt, wander to free cells, starve and breed alone, such as fill a large sea.

It is `action.act` less every test that cannot hold for them, so the game is the same with it and without.
"""

from game.sim.rules.ageing import is_due_to_breed, is_starving
from game.sim.rules.emit import bear, kill, walk
from game.sim.rules.heredity import pass_on
from game.sim.rules.meeting import meet
from game.sim.rules.senses import around, pick, vacant
from game.sim.state import events
from game.sim.state.arrays import HUNTED, NOWHERE, State, prefetch
from game.sim.state.dice import happens
from game.sim.state.genes import MOVE_CHANCE, STARVE_AFTER, own

LOG_LOOK_AHEAD = 64


def play_simple_actors(world: State) -> None:
    """Takes the turn's steps for as long as they are such actors', and the log has room."""
    if world.by_initiative or world.leaves_remains or world.has_aftermath or world.is_certain or len(world.mood):
        return
    work, step = world.work, world.work.step
    while step < work.actors and work.logged + world.most_events <= len(world.log):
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
    if happens(world, cell, own(world, cell, MOVE_CHANCE, traits.move_chance)):
        cell = _step(world, cell, kind)
        if not cell:
            return
    if traits.starve_after and is_starving(world, cell, own(world, cell, STARVE_AFTER, traits.starve_after)):
        kill(world, cell, cell, events.STARVED)
    elif traits.breed_every and is_due_to_breed(world, cell, traits.breed_step):
        cradle = pick(world, cell, vacant(world, cell))
        if cradle:
            bear(world, kind, cell, cradle, events.OF_ONE)
            if len(world.varied) and world.has_genes[kind]:
                pass_on(world, cell, cell, cradle)


def _step(world: State, cell: int, kind: int) -> int:
    """Returns where it ends up, or NOWHERE if it has died."""
    prey = around(world, cell, kind, HUNTED) if world.traits[kind].hunts else 0
    if prey:
        return meet(world, cell, pick(world, cell, prey))
    room = vacant(world, cell)
    return walk(world, cell, pick(world, cell, room)) if room else cell
