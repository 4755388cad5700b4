"""A whole voyage played by a bot, with no rewinds."""

from collections.abc import Callable, Mapping

from game.sim.commands import Command
from game.sim.world import World
from game.voyage.catalogue import Catalogue
from game.voyage.navigators import NAVIGATORS
from game.voyage.run import Run

Bot = Callable[[World, Mapping[str, float]], list[Command]]  # plays an island out, knowing whom it most wants


def sail(run: Run, bot: Bot, route: str, catalogue: Catalogue, notices: list[str]) -> None:
    """It takes its boons by lot, and its kit's own tool."""
    navigator = NAVIGATORS[route](run)
    while not (voyage := run.voyage).is_over:
        match voyage.phase:
            case "chart":
                run.land(navigator.row(), catalogue, notices, with_best=False)
            case "island":
                for command in bot(run.islands[-1].world.copy(), navigator.wanted()):
                    run.islands[-1].do(command)
                run.leave()
            case "settling":
                run.settle(navigator.plan(), catalogue)
            case "boon":
                run.take_boon(navigator.dice.pick(list(voyage.boons_offered)), catalogue)
            case _:
                run.reckon()
