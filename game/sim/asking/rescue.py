"""How a sinking island stands: who is saved, who is lost, and what the water will take next."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from game.sim.engine import PLAIN
from game.sim.rules.action import has_left
from game.sim.rules.ferry import find_ferry
from game.sim.rules.goals import last_turn
from game.sim.spec.goal import BONUS
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.spec.verbs import PUT
from game.sim.world import World

WET_TURNS = 2


class RescueStanding(NamedTuple):
    """Counts are by species, with no zeros. The young count as what they grow into, and his own tool not at all."""

    saved: dict[str, int]
    lost: dict[str, int]
    ashore: dict[str, int]  # or carried
    coming: dict[str, int]  # the newcomers that are yet to be flushed out
    animals: int  # that were ever on it, but for the player
    aboard: tuple[int, ...]  # a kind for each that is saved
    ferry: int  # its cell
    wet: dict[int, int]  # the turns until each such cell is under, 1 being the next
    turns_left: int

    @property
    def at_stake(self) -> Counter[str]:
        """Those who would be left behind if he went now."""
        return Counter(self.ashore) + Counter(self.coming)

    @property
    def unsaved(self) -> Counter[str]:
        return self.at_stake + Counter(self.lost)


def grown(species: Species, scenario: Scenario) -> Species:
    """An animal that is `like` what it `becomes` is its young."""
    is_young = species.is_animal and species.becomes in species.ancestors
    return scenario.named(species.becomes) if is_young else species


def animals_among(counts: Mapping[str, int], scenario: Scenario) -> int:
    """Of those that the boat would take."""
    species = map(scenario.named, counts)
    return sum(counts[one.id] for one in species if one.is_animal and not one.unwelcome)


def rescue_of(world: World) -> RescueStanding:
    """Of a world with a flood."""
    scenario, state = world.scenario, world.state(PLAIN)
    saved, lost, ashore = Counter[str](), Counter[str](), Counter[str]()
    animals, aboard = 0, list[int]()
    for kind, species in enumerate(scenario.species, 1):
        if species.played or species.is_thing:
            continue
        name, cargo = grown(species, scenario).id, state.cargo[kind]
        brought = min(-cargo.stowed, state.tally[kind].alive)
        saved[name] += cargo.delivered
        ashore[name] += state.tally[kind].alive - brought
        lost[name] += state.rescue[kind].lost + cargo.stowed + brought
        if species.is_animal:
            animals += cargo.delivered + state.tally[kind].alive + state.rescue[kind].lost + cargo.stowed
        aboard += [kind] * cargo.delivered
    turns = np.asarray(state.sinks, np.int64) - world.turn
    cells = np.flatnonzero((turns >= 1) & (turns <= WET_TURNS) & (world.ground != state.sea))
    wet = dict(zip(cells.tolist(), turns[cells].tolist(), strict=True))
    left = max(0, last_turn(state) - world.turn)
    return RescueStanding(
        dict(+saved), dict(+lost), dict(+ashore), _coming(world), animals, tuple(aboard), find_ferry(state), wet, left
    )


def _coming(world: World) -> dict[str, int]:
    """Those of an event that repeats are not counted."""
    scenario, state = world.scenario, world.state(PLAIN)
    cues = [state.cues[number] for number in range(len(state.cues))]
    has_cut_it_short = has_left(state) and world.turn < last_turn(state)  # The turn's own newcomer never came.
    turns = range(world.turn if has_cut_it_short else world.turn + 1, last_turn(state) + 1)
    due = [cue for cue in cues if cue.verb == PUT and not cue.every and cue.at in turns]
    newcomers = [grown(scenario.of(cue.subject), scenario) for cue in due]
    return dict(Counter(one.id for one in newcomers if one.is_animal))


def has_too_few_left(rescue: RescueStanding, scenario: Scenario) -> bool:
    """For a goal that asks to have so many aboard. It is never said where more could come."""
    if not scenario.goal or scenario.events or scenario.stock:
        return False
    left = Counter(rescue.saved) + Counter(rescue.ashore)
    for goal in (one.goal for one in scenario.goal.clauses() if one.goal.kind == "deliver" and one.stage != BONUS):
        wanted = set(goal.species)
        could_count = [name for name in left if wanted & {name, *scenario.named(name).ancestors}]
        if wanted & rescue.lost.keys() and sum(left[name] for name in could_count) < goal.count:
            return True
    return False
