"""Which future the epilogue tells: one in which those who thrive last, so that it never gives the web the lie."""

from collections.abc import Collection

from game.sim.commands import Command
from game.sim.world import World
from game.voyage import home
from game.voyage.forecast import outlasting, trials_for
from game.voyage.web import head_counts


def opening(world: World, thriving: Collection[str]) -> list[Command]:
    """The dice are fixed by the seed, so the futures to choose from differ by one plant that the storm tore up."""
    counts = head_counts(world)
    plants = [name for name in counts if not world.scenario.named(name).is_animal]
    commonest = max(plants, key=counts.__getitem__, default="")
    best, fewest_lost = list[Command](), len(thriving) + 1
    for edit in ([], *([clear] for clear in home.taking_away(world, {commonest: trials_for(world)}))):
        lost = len(thriving) - len(outlasting(home.edited(world, edit), thriving))
        if lost < fewest_lost:
            best, fewest_lost = edit, lost
        if not lost:
            break
    return best
