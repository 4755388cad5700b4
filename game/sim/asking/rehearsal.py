"""What would come of a meeting between the player and another, found by letting the rules play it on a bare stage."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.sim.engine import PLAIN
from game.sim.rules.ability import is_empowered
from game.sim.rules.action import burn
from game.sim.rules.meeting import meet
from game.sim.rules.moving import choose_target
from game.sim.rules.reactions import react, react_to_deaths, reacts_to
from game.sim.rules.tracking import lay_trails
from game.sim.spec.reaction import BESIDE, Reaction
from game.sim.spec.scenario import Scenario, Season
from game.sim.spec.species import Species
from game.sim.state.arrays import EMPTY, LONG_AGO, NOWHERE
from game.sim.state.dice import shake
from game.sim.state.events import BORN, PLACED
from game.sim.state.genes import ESCAPE_CHANCE, FLEE_CHANCE
from game.sim.world import Events, World, new_events

_TRIES = 64  # Of the stage's five other cells, a wanderer would miss the player's less than once in a million.


class Rehearsal(NamedTuple):
    """The events of each way of meeting. Nobody escapes in them: that is left to chance."""

    attack: Events  # by the player
    beside: Events
    defence: Events | None  # None if it would never go for him


def rehearse(world: World, cell: int) -> Rehearsal:
    stage, kind = World(_stage(world.scenario, world.scenario.season_on(world.turn + 1)), 0), int(world.kind[cell])
    stage.traits["individual"] = world.traits["individual"] & ~(1 << ESCAPE_CHANCE | 1 << FLEE_CHANCE)
    other, player, beyond = stage.grid.cells()[0].tolist()
    stage.restore(
        np.array([other, player]),
        world.contents(np.array([cell, world.now.player])) | {"ground": np.array(world.ground[world.now.player])},
    )
    stage.now.player, stage.now.turn, stage.body["fed"][other] = player, world.turn + 1, LONG_AGO
    state, start = stage.state(PLAIN), stage.save()

    def taken() -> Events:
        """What has just happened, which is then undone."""
        react_to_deaths(state)
        happened, stage.work.logged = stage.last_events.copy(), 0
        stage.load(start)
        return happened

    meet(state, player, other)
    attack = taken()
    if state.traits[kind].burns:
        burn(state, other, kind)
    if reacts_to(state, kind, BESIDE):
        react(state, BESIDE, other, NOWHERE, EMPTY)
    beside = taken()
    meet(state, other, player)
    defence = taken()
    is_a_threat = not _is_lulled_first(stage, other, player) and _goes_for(stage, other, player, beyond)
    return Rehearsal(attack, beside, defence if is_a_threat else None)


def _is_lulled_first(stage: World, other: int, player: int) -> bool:
    state = stage.state(PLAIN)
    own, others = (state.traits[state.kind[cell]] for cell in (player, other))
    is_first = state.by_initiative and own.initiative > others.initiative
    return bool(is_first and others.animal and state.power.lulls and is_empowered(state, player))


def _goes_for(stage: World, other: int, player: int, beyond: int) -> bool:
    """By its own choice, or on its way to prey that stands beyond him."""
    state, kind = stage.state(PLAIN), int(stage.kind[other])
    prey = [stage.scenario.kind_named(name) for name in stage.scenario.of(kind).hunts]
    if not (state.traits[kind].moves and state.traits[kind].move_chance):
        return False
    if state.traits[kind].pounce or state.traits[kind].dives:  # It meets whatever is in its line.
        return bool(prey or state.traits[kind].has_diet)
    for attempt in range(2 * _TRIES):
        if attempt == _TRIES and prey and stage.kind[player] not in prey:
            stage.fold(new_events(1, what=BORN, why=PLACED, to=beyond, whom=prey[0]))
        lay_trails(state)
        shake(state, 0, attempt)
        if choose_target(state, other, kind) == player:
            return True
    return False


def _stage(scenario: Scenario, season: Season | None) -> Scenario:
    cast = _steadied(scenario.during(season).species, season.name if season else None)
    flood = scenario.flood and replace(scenario.flood, map=())
    return replace(scenario.resized(3, 2), grid="cross", species=cast, seasons=(), flood=flood)


@lru_cache(4)
def _steadied(cast: tuple[Species, ...], season: str | None) -> tuple[Species, ...]:
    """With nothing left to chance or to timing, so that what may happen does."""
    steady = {
        "habitat": (),
        "escape_chance": 0,
        "flee_chance": 0,
        "follows": (),
        "scoops": False,
        "bolts": 0,
        "leaps": False,
        "lured_by": (),
    }
    return tuple(replace(one, **steady, on=_made_sure(one.on, season)) for one in cast)


def _made_sure(reactions: tuple[Reaction, ...], season: str | None) -> tuple[Reaction, ...]:
    possible = (one for one in reactions if one.chance and one.holds_in(season))
    return tuple(replace(one, ground=None, season=None, every=1, chance=1.0) for one in possible)
