"""What a command would cost the player, found by playing it on a scratch world with the dice that it would meet."""

from typing import NamedTuple

from game.sim import commands
from game.sim.asking.player import has_died, outcome_of, standing_of
from game.sim.commands import Command
from game.sim.state.events import DIED, EATEN, KILLED
from game.sim.world import World


class Consequence(NamedTuple):
    is_fatal: bool
    sails: bool
    loses: bool
    victims: frozenset[str]  # the species of the animals that he would kill
    trampled: frozenset[str]  # and of the plants


def _is_out(world: World) -> bool:
    """In a flood, the boat takes him off when his last heart goes."""
    return outcome_of(world) == "lost" if world.scenario.flood else has_died(world.now)


def consequence_of(world: World, command: Command) -> Consequence:
    scratch, player = world.scratch(), int(world.kind[world.now.player])
    happened = commands.perform(scratch, command)
    deaths = happened[(happened["what"] == DIED) & (happened["who"] == player)]

    def died_of(why: int) -> frozenset[str]:
        return frozenset(world.scenario.of(kind).id for kind in deaths["whom"][deaths["why"] == why].tolist())

    return Consequence(
        is_fatal=_is_out(scratch) and not _is_out(world),
        sails=standing_of(scratch).has_sailed,
        loses=outcome_of(scratch) == "lost",
        victims=died_of(KILLED),
        trampled=died_of(EATEN),
    )
