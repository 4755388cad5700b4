"""`wildgrid voyage --bot`: whole voyages with no window."""

import argparse
import json
import sys
from pathlib import Path

from game import disk
from game.cli.sources import mods_of
from game.compiler import loader
from game.content.export import as_table, as_toml
from game.errors import InputError, blaming
from game.language import tr, trn
from game.sim.spec.scenario import MAX_SEED, random_seed
from game.sim.start import first_board
from game.voyage import autopilot, chart
from game.voyage.catalogue import catalogue_of
from game.voyage.run import Leg, Voyage, todays_seed


def seed_of(options: argparse.Namespace) -> int:
    return todays_seed() if options.daily else random_seed() if options.seed is None else int(options.seed)


def sail(options: argparse.Namespace) -> int:
    catalogue, first = catalogue_of(mods_of(options).library), seed_of(options)
    if first + options.runs - 1 > MAX_SEED:
        raise InputError(f"--runs: the last seed would be past the limit of {MAX_SEED}")
    chart.begin(catalogue, first, options.tier, options.kit)  # Bad options are refused before any wait.
    if options.export:
        with blaming(options.export):
            options.export.mkdir(parents=True, exist_ok=True)
    engine = loader.load(loader.prepare_for(options.engine, loader.A_SEARCH))
    for seed in range(first, first + options.runs):
        voyage, notices = chart.begin(catalogue, seed, options.tier, options.kit), list[str]()
        try:
            autopilot.sail(voyage, options.bot, catalogue, engine, notices)
        finally:  # If no island can be made, these say why.
            for notice in dict.fromkeys(notices):
                print(f"warning: {notice}", file=sys.stderr)
        islands = [
            _island(leg, options.export and options.export / f"{seed}-{stop}.toml")
            for stop, leg in enumerate(voyage.legs, 1)
        ]
        summary = {"seed": seed, "won": voyage.phase == "won", "score": voyage.score, "boons": list(voyage.boons)}
        print(json.dumps(summary | {"islands": islands}) if options.json else _told(voyage), flush=True)
    return 0


def _island(leg: Leg, path: Path | None) -> dict[str, object]:
    fields = {
        "task": leg.offer.task,
        "outcome": "won" if leg.ending == "done" else "lost",
        "ending": leg.ending,
        "turns": leg.world().turn,
        "moves": " ".join(leg.moves),
    }
    if path:
        with blaming(path):
            disk.write(path, as_toml(as_table(leg.scenario, *first_board(leg.scenario, 0))))
    return {**fields, "file": str(path)} if path else {**fields}


def _told(voyage: Voyage) -> str:
    legs = ", ".join(f"{leg.offer.task} {leg.ending}" for leg in voyage.legs)
    ending = tr("won") if voyage.phase == "won" else tr("lost")
    told = trn(
        "Seed {seed}: {ending}, with {n} point.",
        "Seed {seed}: {ending}, with {n} points.",
        voyage.score,
        seed=voyage.seed,
        ending=ending,
    )
    return f"{told} {legs}"
