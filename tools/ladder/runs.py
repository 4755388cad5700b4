"""Whole voyages by bots: who wins, with what, and whether the forecast is right."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Mapping
from functools import partial

from game.compiler import loader
from game.content.library import Library
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import rescue_of
from game.sim.commands import Command
from game.sim.world import World
from game.solver.bots import ALL_BOTS, moves_of, play_out
from game.voyage import autopilot
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms
from game.voyage.forecast import Forecast, forecast, outlasting
from game.voyage.navigators import NAVIGATORS
from game.voyage.run import Run
from game.voyage.web import Web

FIRST_PAIR = "first-pair"


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="*", default=[*ALL_BOTS, FIRST_PAIR])
    parser.add_argument("--kit", default="")
    parser.add_argument("--charter", default="")
    parser.add_argument("--route", choices=list(NAVIGATORS), default="forecast")
    parser.add_argument("--each", action="store_true", help="also print a line for each run")
    for name, default in (("first", 8000), ("count", 100), ("tier", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.set_defaults(report=report)


def until_the_first_pair(world: World, wanted: Mapping[str, float]) -> list[Command]:
    """The planner, but once it has saved a pair it makes straight for the boat."""
    done, moves = [], moves_of("planner", world, wanted)
    while not outcome_of(world):
        saved, scenario = rescue_of(world).saved, world.scenario
        has_a_pair = any(
            count > 1 and scenario.of(scenario.kind_named(name)).is_animal for name, count in saved.items()
        )
        done.append(min(commands.legal(world), key=partial(_way_to_go, world)) if has_a_pair else next(moves))
        commands.perform(world, done[-1])
    return done


def _way_to_go(world: World, command: Command) -> float:
    commands.perform(trial := world.copy(), command)
    if outcome := outcome_of(trial):
        return -1 if outcome == "won" else 99
    return trial.grid.distance(trial.now.player, rescue_of(trial).ferry) if command.takes_turn else 100


class JudgedRun(Run):
    """It keeps the forecast that the run was judged by, and tests it on the true dice, with no future chosen."""

    foreseen, lasted = Forecast({}), ()

    def reckon(self) -> None:
        self.foreseen = forecast(self.home.world)
        self.lasted = outlasting(self.home.world, self.foreseen.outlooks)
        super().reckon()


def report(options: argparse.Namespace) -> None:
    catalogue, engine = catalogue_of(Library()), loader.load(loader.prepare_for("compiled", 0))
    for name in options.bots:
        bot = until_the_first_pair if name == FIRST_PAIR else partial(play_out, name)
        runs, seconds = [], []
        for seed in range(options.first, options.first + options.count):
            began, notices = time.process_time(), list[str]()
            terms = Terms(seed=seed, tier=options.tier, kit=options.kit, charter=options.charter)
            run = JudgedRun.begin(terms, catalogue, engine)
            autopilot.sail(run, bot, options.route, catalogue, notices)
            runs.append(run)
            seconds.append(time.process_time() - began)
            for line in [*notices, *([_line(run)] if options.each else [])]:
                print(f"  seed {seed}: {line}", flush=True)
        print(f"{name}, by {options.route}, tier {options.tier}, {runs[0].voyage.terms.kit}:")
        _print_table(runs)
        print(f"  Longest run: {max(seconds):.0f} s of one core", flush=True)


def _line(run: Run) -> str:
    voyage = run.voyage
    thriving = " ".join(voyage.end.thriving) if voyage.end else ""
    return (
        f"{voyage.phase} on {voyage.land}; {thriving}; saved {dict(voyage.saved)}; the storm took {voyage.storm_took}"
    )


def _print_table(runs: list[JudgedRun]) -> None:
    wins = [run.voyage for run in runs if run.voyage.phase == "won"]
    ends = [(run, run.voyage.end) for run in runs if run.voyage.end]
    print(f"  Won {len(wins)} of {len(runs)}; median score {statistics.median(run.voyage.score for run in runs)}")
    lands = Counter(run.voyage.land for run in runs)
    print("  By land: " + ", ".join(f"{land} {sum(one.land == land for one in wins)}/{n}" for land, n in lands.items()))
    with_hunter = [end for run, end in ends if any(map(Web(run.home.world.scenario).is_hunter, end.thriving))]
    spread = sorted(Counter(len(end.thriving) for end in with_hunter).items())
    print(f"  Thriving, in runs with a hunter: {dict(spread)}; {len(runs) - len(with_hunter)} runs had none")
    for verdict, should_live in (("last", True), ("fail", False), ("doubt", True)):
        came = [
            (name in run.lasted) == should_live
            for run in runs
            for name, outlook in run.foreseen.outlooks.items()
            if outlook.verdict == verdict
        ]
        print(f"  Forecast {verdict}: {sum(came)} of {len(came)} {'lived' if should_live else 'failed'}")
    species = Counter(name for voyage in wins if voyage.end for name in voyage.end.thriving)
    print(f"  Species in the wins: {dict(species.most_common())}")
    print(f"  Boons in the wins: {dict(Counter(name for voyage in wins for name in voyage.boons).most_common())}")
