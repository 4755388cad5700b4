"""`wildgrid voyage --bot`: whole voyages with no window."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

from game import disk
from game.cli.sources import mods_of
from game.compiler import loader
from game.content.export import as_table, as_toml
from game.errors import InputError, blaming, unknown
from game.language import tr, trn
from game.sim.spec.scenario import MAX_SEED, Scenario, random_seed
from game.sim.start import first_board
from game.solver.bots import play_out
from game.voyage import autopilot, landing
from game.voyage.catalogue import Catalogue, catalogue_of
from game.voyage.events import Terms
from game.voyage.run import Run, todays_seed
from game.voyage.sinking.casting import is_sinking
from game.voyage.state import Voyage
from game.voyage.summary import summary_of


def seed_of(options: argparse.Namespace) -> int:
    return todays_seed() if options.daily else random_seed() if options.seed is None else int(options.seed)


def terms_from(options: argparse.Namespace, seed: int) -> Terms:
    return Terms(
        seed=seed,
        tier=options.tier,
        kit=options.kit or "",
        charter=options.charter or "",
        is_relaxed=options.relaxed,
        is_daily=options.daily,
    )


def check_terms(options: argparse.Namespace, catalogue: Catalogue) -> None:
    """So that a bad option is refused before any wait."""
    catalogue.kit(options.kit)
    catalogue.charter(options.charter)
    catalogue.tier(options.tier)


def island_to_try(options: argparse.Namespace, catalogue: Catalogue) -> Scenario:
    """`--task`. A sinking island is the same in both engines, so only one with a tide waits for the compiler."""
    if options.task not in catalogue.tasks:
        raise InputError(f"--task: {unknown('task', options.task, catalogue.tasks)}")
    if options.weather and options.weather not in catalogue.weathers:
        raise InputError(f"--weather: {unknown('weather', options.weather, catalogue.weathers)}")
    needs_a_search = not is_sinking(catalogue.tasks[options.task])
    if options.weather and needs_a_search:
        raise InputError(f"--weather: {options.task} has a tide, and only a sinking island has weather")
    engine = loader.load(loader.prepare_for(options.engine, loader.A_SEARCH if needs_a_search else 0))
    voyage = Run.begin(terms_from(options, seed_of(options)), catalogue, engine).voyage
    return landing.sample(catalogue.task(options.task, options.weather), voyage, catalogue, engine, [])


def sail(options: argparse.Namespace) -> int:
    catalogue, first = catalogue_of(mods_of(options).library), seed_of(options)
    if first + options.runs - 1 > MAX_SEED:
        raise InputError(f"--runs: the last seed would be past the limit of {MAX_SEED}")
    check_terms(options, catalogue)
    if options.export:
        with blaming(options.export):
            options.export.mkdir(parents=True, exist_ok=True)
    engine = loader.load(loader.prepare_for(options.engine, loader.A_SEARCH))
    for seed in range(first, first + options.runs):
        run, notices = Run.begin(terms_from(options, seed), catalogue, engine), list[str]()
        try:
            autopilot.sail(run, partial(play_out, options.bot), options.route or "forecast", catalogue, notices)
        finally:  # If no island can be made, these say why.
            for notice in dict.fromkeys(notices):
                print(f"warning: {notice}", file=sys.stderr)
        summary = summary_of(run)
        for stop, game in enumerate(run.islands if options.export else (), 1):
            _export(game.world.origin, path := options.export / f"{seed}-{stop}.toml")
            summary["islands"][stop - 1]["file"] = str(path)
        print(json.dumps(summary) if options.json else _told(run.voyage), flush=True)
    return 0


def _export(island: Scenario, path: Path) -> None:
    with blaming(path):
        disk.write(path, as_toml(as_table(island, *first_board(island, 0))))


def _told(voyage: Voyage) -> str:
    islands = ", ".join(f"{visit.task} {visit.result.ending}" for visit in voyage.visits if visit.result)
    told = trn(
        "Seed {seed}: {ending}, with {n} point.",
        "Seed {seed}: {ending}, with {n} points.",
        voyage.score,
        seed=voyage.terms.seed,
        ending=tr("won") if voyage.phase == "won" else tr("lost"),
    )
    return f"{told} {islands}"
