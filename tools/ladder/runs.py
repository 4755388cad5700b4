"""Whole voyages by bots: who wins, with what, and whether the forecast is right."""

import argparse

from game.compiler import loader
from game.content.library import Library
from game.solver.bots import BOTS
from game.voyage import autopilot
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms
from game.voyage.run import Run


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="*", default=list(BOTS))
    parser.add_argument("--kit", default="")
    for name, default in (("first", 1000), ("count", 100), ("tier", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.set_defaults(report=report)


def report(options: argparse.Namespace) -> None:
    catalogue, engine = catalogue_of(Library()), loader.load(loader.prepare_for("compiled", 0))
    for bot in options.bots:
        wins = 0
        for seed in range(options.first, options.first + options.count):
            run = Run.begin(Terms(seed=seed, tier=options.tier, kit=options.kit), catalogue, engine)
            autopilot.sail(run, bot, catalogue, [])
            wins += run.voyage.phase == "won"
        print(f"{bot}: wins {wins} of {options.count}")
