"""`wildgrid mod check`."""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game import folders
from game.cli.sources import mods_of
from game.compiler import loader
from game.content.advice import try_worlds
from game.content.doubts import walls
from game.content.library import Library, findings
from game.content.mod import Mod, read_mod
from game.content.voyage_files import POOL_FILE, STOPS
from game.errors import InputError
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import animals_among
from game.sim.engine import PLAIN, Engine
from game.sim.spec.orders import par_of
from game.sim.spec.scenario import Scenario, seed_for
from game.sim.start import begun
from game.solver.beam import MOST_CELLS
from game.solver.bots import BOTS, play_out
from game.solver.solve import solve
from game.text.words import listed
from game.ui.offscreen import stills
from game.voyage import islands, pool
from game.voyage.catalogue import Catalogue, Task, catalogue_of
from game.voyage.chart import can_still_win, tasks_at
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.events import Terms
from game.voyage.home import has_ground_for
from game.voyage.run import Run
from game.voyage.sinking.casting import is_sinking, sighting, weathers_for
from game.voyage.sinking.making import make
from game.voyage.web import Web

_SECONDS_A_CHALLENGE, _LONGEST_SOLVED = 5, 500
_CHARTS_TRIED = 4
_SEEDS_TRIED = 20


class Findings(NamedTuple):
    errors: list[str]
    warnings: list[str]
    verdicts: list[str]  # on each task and challenge that was solved


def run(options: argparse.Namespace) -> int:
    options.no_mods = True  # It should hold for people who have none of ours.
    in_folder = folders.mods_folder() / options.path
    mod = read_mod(in_folder if in_folder.exists() and not options.path.exists() else options.path, stills.decode)
    errors, warnings, library = findings(mod, list(mods_of(options).in_use.values()))
    found = Findings(errors, warnings, [])
    if library:
        faults, doubts = try_worlds(mod, library)
        errors += faults
        warnings += [*doubts, *_pool_doubts(mod, library)]
        if mod.path.resolve() != library.mods[0].path.resolve():
            _try_tasks(mod, library, found)
            if not errors:
                _try_challenges(mod, library, found)
                _try_charters(mod, library, found)
                _try_weathers(mod, library, found)
    for error in errors:
        print(error, file=sys.stderr)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    for verdict in found.verdicts:
        print(verdict)
    if options.sheet and library:
        stills.write(stills.contact_sheet(library, mod), options.sheet)
    print(f"{mod.name}: {_counted(len(errors), 'error')}, {_counted(len(warnings), 'warning')}")
    return 2 if errors else 0


def _try_tasks(mod: Mod, library: Library, found: Findings) -> None:
    """Each of its tasks must give an island, at the easiest level that it is met at."""
    if not mod.under("tasks"):
        return
    catalogue, engine = catalogue_of(library), loader.load(loader.prepare_for("auto", loader.A_SEARCH))
    for stop in range(1, STOPS + 1):
        if not tasks_at(stop, catalogue):
            found.errors.append(f"{mod.path}: no task is offered at stop {stop}; see from_stop and to_stop")
    for task in (catalogue.tasks[name] for name in mod.under("tasks") if name in catalogue.tasks):
        level = catalogue.tier(1).levels[task.terms.from_stop - 1]
        try:
            if is_sinking(task):
                found.verdicts.append(f"task {task.id}: {_try_sinking(task, catalogue, engine)}")
                continue
            for _, _, sample in islice(islands.laid_out(task, level, range(_SEEDS_TRIED), catalogue, PLAIN), 1):
                found.warnings.extend(walls(sample.scenario, mod.items[f"tasks/{task.id}"], mod))
            if engine.is_compiled:
                turns = len(islands.fresh(task, level, Dice(0), catalogue, engine).moves.split())
                found.verdicts.append(f"task {task.id}: an island of level {level} was won in {turns} turns")
            else:
                found.verdicts.append(f"task {task.id}: not solved; that needs the compiler")
        except InputError as error:
            found.errors.extend(error.problems)


def _try_weathers(mod: Mod, library: Library, found: Findings) -> None:
    catalogue, sources = catalogue_of(library), mod.under("weathers")
    if not (names := sorted(sources.keys() & catalogue.weathers.keys())):
        return
    engine = loader.load(loader.prepare_for("auto", loader.A_SEARCH))
    for name in names:
        try:
            if task := _first_to_suit(name, catalogue):
                found.verdicts.append(f"weather {name}, on {task.id}: {_try_sinking(task, catalogue, engine)}")
            else:
                found.warnings.append(f"{sources[name].file}: no island of the last stop suits it")
        except InputError as error:
            found.errors.append(f"{sources[name].file}: {error.problems[0]}")


def _first_to_suit(weather: str, catalogue: Catalogue) -> Task | None:
    """A task of the last stop, in that weather."""
    for task in filter(is_sinking, tasks_at(STOPS, catalogue)):
        cast = sighting(task, catalogue.tier(1).levels[-1], 0, catalogue).cast
        if catalogue.weathers[weather] in weathers_for(task, cast, STOPS, catalogue):
            return catalogue.task(task.id, weather)
    return None


def _try_charters(mod: Mod, library: Library, found: Findings) -> None:
    catalogue, own = catalogue_of(library), mod.items.get("voyage.toml")
    for name in own.table.get("charters", ()) if own else ():
        try:
            trouble = _trouble_of(name, catalogue)
        except InputError as error:
            trouble = error.problems[0]
        if trouble:
            found.warnings.append(f"{mod.path}/voyage.toml: charters.{name}: {trouble}")


def _trouble_of(charter: str, catalogue: Catalogue) -> str:
    if charter not in catalogue.charters:
        return "it is not offered, as that takes a storm, and `thriving` on every tier"
    runs = [Run.begin(Terms(seed=seed, charter=charter), catalogue, PLAIN) for seed in range(_CHARTS_TRIED)]
    for run in runs:
        if homeless := [ward for ward in run.voyage.tier.wards if not has_ground_for(run.home.world, ward)]:
            return f"its land has no ground for {listed(homeless)}"
        if not can_still_win(run.voyage, Web(run.home.world.scenario)):
            return f"on seed {run.voyage.terms.seed}, no route has the species that a win needs"
    return ""


def _try_sinking(task: Task, catalogue: Catalogue, engine: Engine) -> str:
    """At its hardest level, where it is the most crowded. The storm finds a pair of every settler."""
    level = max(tier.levels[min(task.terms.to_stop, STOPS) - 1] for tier in catalogue.tiers)
    settled = dict.fromkeys(catalogue.settlers, 2) if task.terms.storm else None
    island = make(task, level, 0, Equipment(catalogue.kit(None)[1].ability, 0), catalogue, engine, settled)
    best = f"; the solver saves {animals_among(island.best, island.scenario)}" if island.best else ""
    return f"an island of level {level} can be left unhurt{best}"


def _try_challenges(mod: Mod, library: Library, found: Findings) -> None:
    for name, source in mod.under("scenarios").items():
        if (challenge := library.scenarios.get(name)) and challenge.goal:
            verdict, is_sound = _appraisal(challenge)
            found.verdicts.append(f"{name}: {verdict}")
            if not is_sound:
                found.warnings.append(f"{source.file}: {verdict}")


def _pool_doubts(mod: Mod, library: Library) -> Iterator[str]:
    """A mod that only adds tasks can do without solved islands, as the base game's stand in."""
    catalogue = catalogue_of(library)
    is_alone = catalogue.tasks.keys() <= mod.under("tasks").keys()
    if (is_alone or POOL_FILE in mod.items) and (names := pool.stale(mod.under("tasks"), catalogue)):
        yield (
            f"{mod.path}/{POOL_FILE}: it has no solved island for {listed(names)}, so players must wait for the "
            f'compiler; run: wildgrid mod islands "{mod.path}"'
        )


def _appraisal(challenge: Scenario) -> tuple[str, bool]:
    """Its par and which bots win it; and whether, for all that is known, it can be won."""
    engine = loader.load(loader.prepare_for("auto", loader.A_SEARCH))
    if (
        not engine.is_compiled
        or challenge.cells > MOST_CELLS
        or (challenge.goal and challenge.goal.last_turn > _LONGEST_SOLVED)
    ):
        limits = f"at most {MOST_CELLS:,} cells and at most {_LONGEST_SOLVED} turns"
        return f"not solved; that needs the compiler, {limits}", True
    world = begun(challenge, seed_for(challenge), engine)
    answer, stated = solve(world, _SECONDS_A_CHALLENGE), par_of(challenge)
    if not answer.moves:
        if answer.is_proved:
            return "it cannot be won", False
        return f"no win was found in {_SECONDS_A_CHALLENGE} seconds", bool(challenge.solution)
    winners = [name for name in BOTS if play_out(name, trial := world.copy()) and outcome_of(trial) == "won"]
    better = "" if stated == answer.turns else f'; solution = "{commands.spelt(answer.moves)}"'
    proof = ", proved" if answer.is_proved else ""
    return f"par {answer.turns}{proof}; won by {listed(winners) or 'no bot'}{better}", True


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number or 'no'} {noun}s"
