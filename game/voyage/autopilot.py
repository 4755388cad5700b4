"""A whole voyage played by a bot, with no rewinds."""

from game.solver.bots import play_out
from game.voyage import chart, home
from game.voyage.catalogue import Catalogue
from game.voyage.dice import Dice, Purpose
from game.voyage.run import Run


def sail(run: Run, bot: str, catalogue: Catalogue, notices: list[str]) -> None:
    dice = Dice(run.voyage.terms.seed, Purpose.BOT)
    while not (voyage := run.voyage).is_over:
        match voyage.phase:
            case "chart":
                run.land(dice.pick(chart.open_rows(voyage)), catalogue, notices)
            case "island":
                for command in play_out(bot, run.islands[-1].world.copy()):
                    run.islands[-1].do(command)
                run.leave()
            case "settling":
                run.settle(home.usual_plan(voyage, run.home.world), catalogue)
            case "boon":
                run.take_boon(dice.pick(list(voyage.boons_offered)), catalogue)
            case _:
                run.reckon()
