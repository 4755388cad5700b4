"""`wildgrid solve`."""

import argparse
import json
import signal
import time

from tqdm import tqdm

from game.cli.sources import mods_of, world_of
from game.compiler import loader
from game.errors import blaming
from game.history.saved import Saved
from game.language import tr, trn
from game.sim import commands
from game.sim.spec.scenario import seed_for
from game.sim.start import begun
from game.sim.world import World
from game.solver.solve import Answer, StopSearchError, solve


def solve_world(options: argparse.Namespace) -> int:
    installed = mods_of(options)
    asked = world_of(options, installed)
    start = asked if isinstance(asked, Saved) else asked.resolve(installed.library)
    with blaming(options.world):
        world = start.resume().world if isinstance(start, Saved) else begun(start, seed_for(start, options.seed))
        if world.scenario.goal:
            world.engine = loader.load(loader.prepare_for(options.engine, loader.A_SEARCH))
        answer, was_interrupted = _search(world, options.seconds)
    moves = None if answer.moves is None else commands.spelt(answer.moves)
    if options.json:
        optimal = answer.is_proved and moves is not None
        print(
            json.dumps(
                {"seed": world.seed, "moves": moves, "turns": answer.turns, "optimal": optimal, "nodes": answer.nodes}
            )
        )
    elif answer.turns is None:
        print(tr("There is no win.") if answer.is_proved else tr("No win was found in {n:,} states.", n=answer.nodes))
    else:
        proof = tr("none is shorter") if answer.is_proved else tr("a shorter one is not ruled out")
        print(
            trn(
                "A win in {n} turn on seed {seed}; {proof}.",
                "A win in {n} turns on seed {seed}; {proof}.",
                answer.turns,
                seed=world.seed,
                proof=proof,
            ),
            moves,
            sep="\n",
        )
    return 130 if was_interrupted else int(moves is None)


def _search(world: World, seconds: float) -> tuple[Answer, bool]:
    """Ctrl+C ends it with the best so far."""
    interrupts, began = list[object](), time.monotonic()
    with tqdm(
        total=round(seconds), bar_format="{l_bar}{bar}| {n}/{total} s", delay=1, disable=None, leave=False
    ) as bar:

        def show(best: Answer) -> None:
            if interrupts:
                raise StopSearchError
            found = tr("a win in {n}", n=best.turns) if best.moves else tr("no win yet")
            bar.set_description(tr("{n:,} states tried: {found}…", n=best.nodes, found=found), refresh=False)
            bar.update(min(round(seconds), int(time.monotonic() - began)) - bar.n)

        handler = signal.signal(signal.SIGINT, lambda *details: interrupts.append(details))
        try:
            return solve(world, seconds, on_progress=show), bool(interrupts)
        finally:
            signal.signal(signal.SIGINT, handler)
