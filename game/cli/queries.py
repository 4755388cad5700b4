"""`wildgrid list` and `wildgrid verify`."""

import argparse
import json
import sys

from tqdm import tqdm

from game.cli.sources import mods_of, speak
from game.compiler import loader
from game.errors import InputError, blaming
from game.history import savefile
from game.history.game import first_divergence
from game.language import tr
from game.sim.spec.orders import par_of
from game.text.goals import goal_text
from game.voyage import storage
from game.voyage.summary import summary_of


def list_scenarios(options: argparse.Namespace) -> int:
    scenarios = mods_of(options).library.scenarios
    width = max(map(len, scenarios))
    for one in scenarios.values():
        goal = goal_text(one)
        if options.json:
            print(
                json.dumps({"id": one.id, "name": one.name, "goal": goal, "solution": one.solution, "par": par_of(one)})
            )
        else:
            size, about = f"{one.width}x{one.height}", filter(None, [tr(one.name), goal or tr(one.description)])
            print(f"{one.id:<{width}}  {size:>9}  {': '.join(about)}")
    return 0


def verify(options: argparse.Namespace) -> int:
    speak(options)
    if options.save.suffix.lower() == storage.SUFFIX:
        return _verify_voyage(options)
    if options.json:
        raise InputError(f"--json: {options.save} is not a voyage")
    saved = savefile.read(options.save)
    scenario, records = saved.header.scenario, saved.records
    engine = loader.load(loader.prepare_for(options.engine, scenario.cells * len(records)))
    with blaming(options.save), tqdm(records, unit="turn", delay=1, disable=None, leave=False) as progress:
        saved.resume(engine)
        turn = first_divergence(scenario, saved.header.seed, progress, engine)
        where = str(options.save)
        for fork in saved.header.forks:
            if turn is None:
                turn = first_divergence(scenario, saved.header.seed, saved.records_of(fork.label.number), engine)
                where = tr("{file}, branch {name}", file=options.save, name=fork.label.name or fork.label.number)
    if turn is not None:
        print(tr("{file}: turn {n} is the first whose hash differs from what the rules give", file=where, n=turn))
        return 1
    print(tr("{file}: every hash agrees with the rules, up to turn {n}", file=options.save, n=records[-1].turn))
    return 0


def _verify_voyage(options: argparse.Namespace) -> int:
    engine = loader.load(loader.prepare_for(options.engine, 0))
    run = storage.read(options.save, engine)
    with blaming(options.save):
        stop = storage.divergence(options.save, run, engine)
        if options.json:
            print(json.dumps(summary_of(run)))
    if stop:
        told = tr("{file}: stop {n} is the first whose hash differs from the rules", file=options.save, n=stop)
        print(told, file=sys.stderr if options.json else sys.stdout)
    elif not options.json:
        print(tr("{file}: every hash agrees with the rules", file=options.save))
    return int(bool(stop))
