"""A whole voyage played by a bot, with no rewinds."""

from game.sim.engine import Engine
from game.solver.bots import play_out
from game.voyage import chart, settling
from game.voyage.catalogue import Catalogue
from game.voyage.dice import Dice
from game.voyage.run import Voyage

_CHOICES = 99  # what its dice are for


def sail(voyage: Voyage, bot: str, catalogue: Catalogue, engine: Engine, notices: list[str]) -> None:
    """Every bot takes the island whose reward does more for home, and a boon by lot."""
    dice = Dice(voyage.seed, _CHOICES)
    while voyage.phase not in ("won", "lost"):
        if voyage.phase == "chart":
            chart.offer(voyage, chart.prospects(voyage, voyage.stop, catalogue, engine, notices), catalogue)
            worth = [
                sum(settling.forecast([*voyage.settlers, one.reward], catalogue).values()) for one in voyage.offers
            ]
            chart.land(voyage, worth.index(max(worth)), catalogue, notices)
        elif voyage.phase == "island":
            world = voyage.legs[-1].world(engine)
            chart.record(
                voyage, [*voyage.legs[-1].moves, *(move.word for move in play_out(bot, world))], world, catalogue
            )
        elif voyage.phase == "boon":
            voyage.take_boon(dice.pick(list(voyage.boons_offered)))
        else:
            settling.settle(voyage, catalogue, engine)
