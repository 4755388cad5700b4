"""Measures the Voyage: `python -m tools.ladder [BOT...]`. See `--help` for the seeds, tier and kit."""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterable

from game.compiler import loader
from game.content.library import Library
from game.sim.asking.player import outcome_of
from game.sim.engine import Engine
from game.sim.start import begun
from game.solver.bots import BOTS, play_out
from game.solver.solve import solve
from game.voyage import autopilot, chart, islands
from game.voyage.catalogue import Catalogue, catalogue_of
from game.voyage.dice import Dice
from game.voyage.run import Voyage

PAIRED_LEVELS, PAIRED_SLACK, PAIRED_NODES = (2, 3, 4), 9, 40_000


def shares(title: str, results: Iterable[tuple[str, bool]]) -> None:
    tallies: dict[str, list[bool]] = defaultdict(list)
    for name, is_won in results:
        tallies[name].append(is_won)
    print(f"  {title}: " + ", ".join(f"{name} {sum(won)}/{len(won)}" for name, won in sorted(tallies.items())))


def report(bot: str, voyages: list[Voyage], seconds: list[float]) -> None:
    wins = [voyage for voyage in voyages if voyage.phase == "won"]
    print(f"{bot}, {voyages[0].kit}, tier {voyages[0].tier}: wins {len(wins)} of {len(voyages)}")
    print(f"  Longest run: {max(seconds):.0f} s of one core")
    legs = [(stop, leg) for voyage in voyages for stop, leg in enumerate(voyage.legs, 1)]
    shares("Tasks done, by stop", ((str(stop), leg.ending == "done") for stop, leg in legs))
    shares("By task, after stop 2", ((leg.offer.task, leg.ending == "done") for stop, leg in legs if stop > 2))
    shares("Runs won, by boon", ((boon, voyage.phase == "won") for voyage in voyages for boon in voyage.boons))
    print(f"  Lost by: {dict(Counter(voyage.legs[-1].ending for voyage in voyages if voyage.phase == 'lost'))}")
    for undone in sorted({voyage.undone for voyage in wins}):
        scores = [voyage.score for voyage in wins if voyage.undone == undone]
        print(f"  Median score of the {len(scores)} wins with {undone} undone: {statistics.median(scores)}")


def paired(catalogue: Catalogue, engine: Engine) -> None:
    """Each boon against none, on the same islands of the pool, with one potion."""
    found = (
        islands.pooled(task, level, Dice(0), catalogue, engine)
        for task in catalogue.tasks.values()
        for level in PAIRED_LEVELS
    )
    boards = [one for one in found if one]

    def trial(boons: list[str]) -> list[tuple[int, bool]]:
        results = []
        for board in boards:
            table = board.timed(PAIRED_SLACK) | {"boons": boons, "charges": 1}
            world = begun(catalogue.library.resolver.from_table("trial", table), board.seed, engine)
            turns = solve(world, nodes=PAIRED_NODES).turns or 99
            play_out("careful", world)
            results.append((turns, outcome_of(world) == "won"))
        return results

    bare = trial([])
    print(f"On {len(boards)} islands: the solver's win shorter/longer; careful's wins gained/lost")
    for boon in catalogue.boons:
        pairs = list(zip(trial([boon]), bare, strict=True))
        counts = [
            sum(sign * (ours[part] - theirs[part]) > 0 for ours, theirs in pairs)
            for part, sign in ((0, -1), (0, 1), (1, 1), (1, -1))
        ]
        print("  {:12} {}/{}  {}/{}".format(boon, *counts), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=list(BOTS))
    parser.add_argument("--boons", action="store_true", help="try each boon on paired islands instead")
    parser.add_argument("--kit")
    for name, default in (("first", 1000), ("count", 100), ("tier", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    catalogue, engine = catalogue_of(Library()), loader.load(loader.prepare_for("compiled", 0))
    if options.boons:
        return paired(catalogue, engine)
    for bot in options.bots:
        voyages, seconds = [], []
        for seed in range(options.first, options.first + options.count):
            began, notices = time.process_time(), list[str]()
            voyages.append(chart.begin(catalogue, seed, options.tier, options.kit))
            autopilot.sail(voyages[-1], bot, catalogue, engine, notices)
            seconds.append(time.process_time() - began)
            for notice in notices:
                print(f"seed {seed}: {notice}")
        report(bot, voyages, seconds)
    return None


if __name__ == "__main__":
    main()
