"""`wildgrid sim`."""

import argparse
import csv
import errno
import io
import os
import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from game import disk
from game.cli import parallel, runs
from game.cli.runs import Plan, Result
from game.cli.sources import mods_of, world_of
from game.cli.streams import print_regardless
from game.compiler import loader
from game.errors import InputError, blaming
from game.history import savefile
from game.history.saved import Saved
from game.sim import commands
from game.sim.scenario import MAX_SEED, MAX_TURN, Scenario, seed_for

_DEFAULT_TURNS = 100
# Below so many cells times turns, starting other processes would cost more than it saves.
_PLAIN_WORK, _COMPILED_WORK = 500_000, 100_000_000
_CELLS_OF_OVERHEAD_A_TURN = 300


def sim(options: argparse.Namespace) -> int:
    if options.png or options.plot:
        from game.ui.offscreen import stills  # Only pictures need pygame.
    installed = mods_of(options, stills.decode if options.png else None)
    library = installed.library
    asked = world_of(options, installed)
    start = asked if isinstance(asked, Saved) else asked.resolve(library)
    scenario = start.header.scenario if isinstance(start, Saved) else start
    seeds = _seeds(options, start)
    _check_outputs(options)
    for picture in filter(None, (options.png, options.plot)):
        stills.format_of(picture)
    if options.png:
        with blaming(options.png):
            stills.check_size(scenario, options.tile)
    names = [mod.name for key, mod in installed.in_use.items() if key not in installed.extra]
    if names and not options.json and not isinstance(start, Saved):
        print_regardless(f"With the mods {', '.join(names)}; --no-mods leaves them out.", sys.stderr)
    plotted, has_files = [], any((options.csv, options.plot, options.png, options.save))
    with closing(_results(_plan(options, start, scenario), seeds, options.jobs)) as results:
        for result in results:
            if options.csv:
                _write_csv(options.csv, result, scenario, result.seed == seeds[0])
            if options.plot:
                plotted.append(result.counts)
            with tqdm.external_write_mode(nolock=True):
                if has_files:
                    print_regardless(result.text, sys.stdout)
                else:
                    print(result.text + "\n", end="", flush=True)
    if result.saved:
        savefile.write(options.save, result.saved)
    if options.png:
        stills.write(stills.board(library, scenario, *result.board, options.tile), options.png)
    if options.plot:
        stills.write(stills.plot(library, scenario, plotted, result.first_turn), options.plot)
    return 0


def _seeds(options: argparse.Namespace, start: Scenario | Saved) -> range:
    if options.runs > 1 and (options.save or isinstance(start, Saved)):
        raise InputError("--runs: a save holds one game, so there can be only one run")
    first = start.header.seed if isinstance(start, Saved) else seed_for(start, options.seed)
    if first + options.runs - 1 > MAX_SEED:
        raise InputError(f"--runs: the last seed would be past the limit of {MAX_SEED}")
    return range(first, first + options.runs)


def _check_outputs(options: argparse.Namespace) -> None:
    """Before the run, so that a slip in a path costs neither its time nor another file."""
    world = Path(options.world).resolve()
    taken = {world: "the world that is being read"}
    for name in ("csv", "png", "plot", "save"):
        if path := vars(options)[name]:
            with blaming(path):
                if path.is_dir() or not path.parent.is_dir():
                    raise InputError("it is a folder" if path.is_dir() else "its folder does not exist")
                if not os.access(path if path.exists() and name != "save" else path.parent, os.W_OK):
                    raise InputError(os.strerror(errno.EACCES))
                is_resaved = name == "save" and path.resolve() == world and path.suffix.lower() == savefile.SUFFIX
                if path.resolve() in taken and not is_resaved:
                    raise InputError(f"--{name} would overwrite {taken[path.resolve()]}")
            taken[path.resolve()] = f"the file of --{name}"


def _plan(options: argparse.Namespace, start: Scenario | Saved, scenario: Scenario) -> Plan:
    with blaming("--moves"):
        moves = [commands.parse(word, scenario) for word in options.moves.split()]
    turns = options.turns
    if turns is None:
        turns = sum(move.takes_turn for move in moves) if moves and not options.bot else _DEFAULT_TURNS
        turns = scenario.goal.last_turn if options.bot and scenario.goal else turns
    saved = start if isinstance(start, Saved) else None
    if saved and saved.header.turn + turns > MAX_TURN:
        raise InputError(f"--turns: a game may last {MAX_TURN:,} turns")
    work = scenario.cells * (turns + (8 if saved else 1)) * options.runs
    work = loader.A_SEARCH if options.bot not in (None, "waiting") else work
    return Plan(
        scenario,
        moves,
        turns,
        loader.prepare_for(options.engine, work),
        options.world,
        saved,
        as_json=options.json,
        keeps_history=bool(options.save),
        keeps_counts=bool(options.csv or options.plot),
        bot=options.bot,
    )


def _results(plan: Plan, seeds: range, jobs: int | None) -> Generator[Result, None, None]:
    turns = plan.turns * len(seeds)
    overhead, worth_sharing = (_CELLS_OF_OVERHEAD_A_TURN, _COMPILED_WORK) if plan.compiled else (0, _PLAIN_WORK)
    if jobs is None:
        jobs = (
            parallel.cores() if turns * (plan.scenario.cells + overhead) > worth_sharing or plan.bot == "planner" else 1
        )
    with tqdm(total=turns, unit="turn", delay=1, disable=None, leave=False) as bar:
        if min(jobs, len(seeds)) == 1:
            yield from (runs.run(plan, seed, bar.update) for seed in seeds)
        else:
            for result in parallel.run_all(plan, seeds, min(jobs, len(seeds))):
                bar.update(plan.turns)
                yield result


def _write_csv(path: Path, result: Result, scenario: Scenario, is_first: bool) -> None:
    """A run at a time, so that an interrupted batch leaves whole runs."""
    table = csv.writer(text := io.StringIO())
    if is_first:
        table.writerow(["seed", "turn", *(species.id for species in scenario.species)])
    table.writerows([result.seed, turn, *row.tolist()] for turn, row in enumerate(result.counts, result.first_turn))
    with blaming(path):
        (disk.write if is_first else disk.append)(path, text.getvalue().encode())
