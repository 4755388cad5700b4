"""`wildgrid sim`."""

import argparse
import sys
from collections.abc import Generator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace

from tqdm import tqdm

from game.cli import experiments, outputs, parallel, runs
from game.cli.runs import Plan, Result
from game.cli.sources import mods_of, world_of
from game.cli.streams import print_regardless
from game.compiler import loader
from game.content.library import Library, Recipe
from game.errors import InputError, blaming
from game.history.saved import Saved
from game.language import tr
from game.sim import commands
from game.sim.spec.scenario import MAX_SEED, MAX_TURN, Scenario, seed_for
from game.sim.start import first_board

_DEFAULT_TURNS = 100
# Below so many cells times turns, starting other processes would cost more than it saves.
_PLAIN_WORK, _COMPILED_WORK = 500_000, 100_000_000
_CELLS_OF_OVERHEAD_A_TURN = 300


def sim(options: argparse.Namespace) -> int:
    if options.png or options.gif:
        from game.ui.offscreen import stills  # Only pictures need pygame.
    installed = mods_of(options, stills.decode if options.png or options.gif else None)
    plans, seeds = _plans(options, world_of(options, installed), installed.library)
    names = [mod.name for key, mod in installed.in_use.items() if key not in installed.extra]
    if names and not options.json and not plans[0].saved:
        print_regardless(tr("With the mods {names}; --no-mods leaves them out.", names=", ".join(names)), sys.stderr)
    files, ends = outputs.Outputs(options, installed.library, plans), [list[dict[str, int]]() for _ in plans]
    has_files = any(vars(options)[name] for name in outputs.NAMES)
    is_summed_up = options.vary and not options.json
    with closing(_results(plans, seeds, options.jobs)) as results:
        for number, result in enumerate(results):
            files.add(number // len(seeds), result)
            if is_summed_up:
                ends[number // len(seeds)].append(result.population)
            with tqdm.external_write_mode(nolock=True):
                _print(result.text, has_files)
    files.finish(result)
    if is_summed_up:
        _print(experiments.summary([(plan.varied, end) for plan, end in zip(plans, ends, strict=True)]), has_files)
    return 0


def _print(text: str, has_files: bool) -> None:
    if has_files:
        print_regardless(text, sys.stdout)
    else:
        print(text + "\n", end="", flush=True)


def _plans(options: argparse.Namespace, asked: Recipe | Saved, library: Library) -> tuple[list[Plan], range]:
    """One for each value of --vary. Whatever can be refused is refused here."""
    if options.vary and (options.save or isinstance(asked, Saved)):
        raise InputError("--vary: a save holds one game, so there can be only one run")
    if isinstance(asked, Saved):
        plans = [_plan(options, asked.header.scenario, asked)]
    else:
        plans = []
        for varied in experiments.variants(options):
            with blaming("--vary") if varied else nullcontext():
                scenario = asked._replace(changes={**(asked.changes or {}), **varied}).resolve(library)
                if varied:
                    first_board(scenario, seed_for(scenario, options.seed))  # Its population may not fit.
            plans.append(replace(_plan(options, scenario, None), varied=varied))
    seeds = _seeds(options, plans[0])
    if late := [turn for turn in plans[0].due if turn > plans[0].first_turn + plans[0].turns]:
        print_regardless(f"warning: --on: the run ends before turn {min(late)}; see --turns", sys.stderr)
    work = sum(plan.scenario.cells * (plan.turns + (8 if plan.saved else 1)) for plan in plans) * options.runs
    compiled = loader.prepare_for(options.engine, loader.A_SEARCH if options.bot not in (None, "waiting") else work)
    plans[-1] = replace(plans[-1], filmed_seed=seeds[-1] if options.gif else None)
    return [replace(plan, compiled=compiled) for plan in plans], seeds


def _seeds(options: argparse.Namespace, plan: Plan) -> range:
    if options.runs > 1 and (options.save or plan.saved):
        raise InputError("--runs: a save holds one game, so there can be only one run")
    first = plan.saved.header.seed if plan.saved else seed_for(plan.scenario, options.seed)
    if first + options.runs - 1 > MAX_SEED:
        raise InputError(f"--runs: the last seed would be past the limit of {MAX_SEED}")
    return range(first, first + options.runs)


def _plan(options: argparse.Namespace, scenario: Scenario, saved: Saved | None) -> Plan:
    outputs.check(options, scenario)
    with blaming("--moves"):
        moves = [commands.parse(word, scenario) for word in options.moves.split()]
    turns, first_turn = options.turns, saved.header.turn if saved else 0
    if turns is None:
        turns = sum(move.takes_turn for move in moves) if moves and not options.bot else _DEFAULT_TURNS
        turns = scenario.goal.last_turn if options.bot and scenario.goal else turns
    if first_turn + turns > MAX_TURN:
        raise InputError(f"--turns: a game may last {MAX_TURN:,} turns")
    return Plan(
        scenario,
        moves,
        turns,
        options.world,
        saved,
        as_json=options.json,
        keeps_history=bool(options.save),
        keeps_counts=bool(options.csv or options.plot),
        bot=options.bot,
        due=experiments.interventions(options.on, scenario, first_turn),
        most_frames=outputs.frames_wanted(options, scenario),
    )


def _results(plans: Sequence[Plan], seeds: range, jobs: int | None) -> Generator[Result, None, None]:
    """Every seed of one plan, and then of the next."""
    overhead, worth_sharing = (_CELLS_OF_OVERHEAD_A_TURN, _COMPILED_WORK) if plans[0].compiled else (0, _PLAIN_WORK)
    if jobs is None:
        work = sum(plan.turns * (plan.scenario.cells + overhead) for plan in plans) * len(seeds)
        jobs = parallel.cores() if work > worth_sharing or plans[0].bot == "planner" else 1
    jobs, turns = min(jobs, len(plans) * len(seeds)), sum(plan.turns for plan in plans) * len(seeds)
    with tqdm(total=turns, unit="turn", delay=1, disable=None, leave=False) as bar:
        if jobs == 1:
            yield from (runs.run(plan, seed, bar.update) for plan in plans for seed in seeds)
        else:
            for number, result in enumerate(parallel.run_all(plans, seeds, jobs)):
                bar.update(plans[number // len(seeds)].turns)
                yield result
