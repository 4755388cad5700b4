"""Exactly what a command would do in a world that is certain, found by playing it on a scratch world."""

import copy
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.sim import commands
from game.sim.asking.fates import Fate, Follower, is_a_blow
from game.sim.asking.player import Outcome, outcome_of
from game.sim.asking.portrait import Intents, intents_in
from game.sim.spec.orders import Command
from game.sim.spec.scenario import Scenario
from game.sim.state import events as ev
from game.sim.world import Events, World

TURNS_BEYOND = 3


class Blow(NamedTuple):
    """One organism going for another, from where each is by then."""

    start: int
    end: int
    kind: int
    whom: int


class Preview(NamedTuple):
    command: Command
    events: Events
    fates: list[Fate]  # Those who are there now come in the same order in each preview of a world, newcomers last.
    lost_in: list[int]  # for each fate, the turn that it would be lost on if he then only waited: 1 is this, 0 none
    lost_to: list[int]  # for each that would be, the cause
    quarries: dict[int, int]  # by the cells that they are in now, whom each would go for in that time
    blows: list[Blow]
    intents: Intents  # once it is done
    hearts_lost: int
    is_leaving: bool
    outcome: Outcome | None
    hash: str


def previews(world: World, wanted: Iterable[Command] | None = None) -> dict[str, Preview]:
    """By word, of those commands or else of all that would do something."""
    scratch, start, found = world.scratch(), world.save(), {}
    for command in commands.legal(world) if wanted is None else wanted:
        scratch.load(start)
        found[command.word] = _play(scratch, command)
    return found


def preview(world: World, command: Command) -> Preview:
    return previews(world, [command])[command.word]


def _play(scratch: World, command: Command) -> Preview:
    follower = Follower(scratch)
    follower.follow(events := commands.perform(scratch, command).copy())
    fates = [copy.copy(fate) for fate in follower.fates]
    for fate in fates:
        fate.legs = fate.legs.copy()
    what = events["what"]
    after = intents_in(scratch, scratch.grid.whole), int(np.count_nonzero(what == ev.HURT)), ev.SAILED in what
    outcome, digest = outcome_of(scratch), scratch.hash()
    lost_in = _wait_on(scratch, follower)[: len(fates)]
    lost_to = [fate.why for fate in follower.fates[: len(fates)]]
    hunters = [fate for fate in follower.fates if fate.start and not fate.is_carried]
    quarries = {fate.start: fate.quarry.start for fate in hunters if fate.quarry and fate.quarry.start}
    blows = _blows(events, scratch.scenario)
    return Preview(command, events, fates, lost_in, lost_to, quarries, blows, *after, outcome, digest)


def _wait_on(scratch: World, follower: Follower) -> list[int]:
    lost_in = [int(fate.befell == "lost") for fate in follower.fates]
    for turn in range(2, 2 + TURNS_BEYOND):
        if outcome_of(scratch):
            break
        follower.follow(commands.perform(scratch, commands.WAITING))
        for index, fate in enumerate(follower.fates[: len(lost_in)]):
            if fate.befell == "lost" and not lost_in[index]:
                lost_in[index] = turn
    return lost_in


def _blows(events: Events, scenario: Scenario) -> list[Blow]:
    meetings = events[events["at"] != events["to"]].tolist()
    found = (
        Blow(at, to, who, whom)
        for at, to, what, why, who, whom, _, _ in meetings
        if is_a_blow(scenario, what, why, who)
    )
    return list(dict.fromkeys(found))


def cells_in_sight(world: World, cell: int) -> list[int]:
    """As far as it notices anything: by its sight, or along the lines of its pounce."""
    grid = world.grid
    species = world.scenario.during(world.scenario.season_on(world.turn + 1)).of(int(world.kind[cell]))
    reach = max(species.sight, species.pounce)
    near = grid.cells(grid.around(cell, reach)).ravel().tolist()
    lines = {cell + length * step for step in grid.directions.values() for length in range(species.pounce + 1)}
    distances = ((other, grid.distance(cell, other)) for other in near)
    return [other for other, steps in distances if 0 < steps <= (reach if other in lines else species.sight)]
