"""The speed of turns, history and the solver, with no window."""

import importlib.util
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np
from msgspec.structs import replace

from game.content.library import Library
from game.history.game import Game
from game.sim import commands
from game.sim.engine import PLAIN, Engine
from game.sim.spec.goal import Goal
from game.sim.spec.reaction import Reaction
from game.sim.spec.scenario import Scenario
from game.sim.start import begun, opening
from game.sim.state.events import BORN, DIED, MOVED
from game.sim.world import World
from game.solver.solve import solve
from tools.benchmark.measuring import BASELINES, TOP, compiled, output_of, released_tree, show, timed

SIDE, TURNS, REPEATS = 1000, 100, 5
UNREACHABLE = Goal(kind="breed", species=("wolf",), turns=30)


def scenario(name: str, side: int) -> Scenario:
    return Library().resolver.named(name, {"width": side, "height": side})


def run_world(setup: Scenario, with_history: bool = False) -> tuple[int, float]:
    """The actions taken and the seconds that they took. As in the baselines, those eaten first take none."""
    game, wait = Game.start(setup, 1, compiled()), commands.parse("wait", setup)
    world, actions, seconds = game.world, 0, 0.0
    if with_history:  # with no pause between turns, in which the other core would pack for free
        return 0, timed(lambda: ([game.do(wait) for _ in range(TURNS)], game.timeline.records))
    for _ in range(TURNS):
        lined_up = int(world.counts.sum())
        seconds += timed(world.play)
        actions += lined_up - killed_before_acting(world)
    return actions, seconds


def killed_before_acting(world: World) -> int:
    """In reading order: those that lay after their killer's cell, and had not come there during the turn."""
    events = world.last_events
    kills = np.flatnonzero((events["what"] == DIED) & (events["to"] > events["at"]))
    arrivals = np.flatnonzero((events["what"] == MOVED) | (events["what"] == BORN))[::-1]
    first_arrival = np.full(world.grid.size, len(events))
    first_arrival[events["to"][arrivals]] = arrivals
    return int((first_arrival[events["to"][kills]] > kills).sum())


def baseline(*command: object) -> float:
    actions, seconds = output_of(*command).split()
    return int(actions) / float(seconds)


def speed() -> None:
    sea, rates = scenario("sea", SIDE), []
    with tempfile.TemporaryDirectory() as folder:
        output_of("cc", "-O3", "-o", f"{folder}/sea", BASELINES / "sea.c")
        for _ in range(REPEATS):
            (actions, bare), (_, kept) = run_world(sea), run_world(sea, with_history=True)
            ours, c = actions / bare, baseline(f"{folder}/sea", SIDE, SIDE, TURNS)
            rates.append((ours, ours / c, kept / bare))
    ours, against_c, history = np.median(rates, axis=0)
    show("Actions a second, sea 1000x1000, against C", f"{against_c:.2f}x ({ours / 1e6:.0f} million)", "at least 0.8x")
    if importlib.util.find_spec("mesa"):
        mesa = baseline(sys.executable, BASELINES / "sea_mesa.py", SIDE, SIDE, 5)
        show("The same against Mesa (5 turns of it)", f"{ours / mesa:.0f}x", "at least 100x")
    show("Time with the history kept, against without", f"{history:.2f}x", "at most 1.25x")


def against_the_release() -> None:
    """The two play the same game and take turns, so that other load falls on both."""

    def turn(player: subprocess.Popen[str]) -> float:
        print(file=player.stdin, flush=True)
        return float(player.stdout.readline())

    def started(tree: object, name: str, side: int) -> subprocess.Popen[str]:
        command, env = [sys.executable, BASELINES / "turns.py", name, str(side)], os.environ | {"PYTHONPATH": str(tree)}
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)

    def ratio(released: str, name: str, side: int) -> float:
        with started(released, name, side) as old, started(TOP, name, side) as new:
            before, now = np.sum([(turn(old), turn(new)) for _ in range(TURNS)], axis=0)
        return float(now / before)

    with released_tree() as released:
        for name, side in (("sea", SIDE), ("wilds", 300), ("heath", 300)):
            figure = ", ".join(f"{ratio(released, name, side):.2f}x" for _ in range(3))
            show(f"A turn of {name} {side}x{side}, against the release's", figure, "at most 1x")


def wilds() -> None:
    def work(name: str) -> np.ndarray:
        """Everything in the line-up counts, and a boulder's action is cheap, so the turns are compared as well."""
        world = Game.start(scenario(name, SIDE), 1, compiled()).world
        runs = [(int(world.counts.sum()), timed(world.play)) for _ in range(160)]
        return np.sum(runs, axis=0)

    (actions, seconds), (island_actions, island_seconds) = work("wilds"), work("island")
    figure = f"{actions / seconds * island_seconds / island_actions:.2f}x ({island_seconds / seconds:.2f}x the turns)"
    show("Actions a second over a year of wilds 1000x1000, against the island", figure, "at least 0.5x")


def reactions() -> None:
    """Every species looks at each neighbour in every turn, and now and then saps one, which changes little else."""
    plain = scenario("wilds", 300)
    sap = Reaction(when="beside", chance=0.01, drain=1)
    reacting = replace(plain, species=tuple(replace(one, on=(sap,)) for one in plain.species))
    seasons = (
        replace(season, species=tuple(replace(one, on=(sap,)) for one in season.species)) for season in plain.seasons
    )
    worlds = [begun(one, 1, compiled()) for one in (plain, replace(reacting, seasons=tuple(seasons)))]
    without, with_them = np.sum([[timed(world.play) for world in worlds] for _ in range(160)], axis=0)
    show(
        "A turn of wilds 300x300 with a reaction on every species, against none",
        f"{with_them / without:.2f}x",
        "at most 1.5x",
    )


def heredity() -> None:
    """Inherited values that never change give the same ecology, so the two worlds have like work to do."""

    def ratio(name: str, side: int, pair: tuple[dict[str, object], ...], engine: Engine, turns: int) -> float:
        """Of the time an organism, with the history kept. The two take turns, so that other load falls on both."""
        setups = [Library().resolver.named(name, {"width": side, "height": side} | changes) for changes in pair]
        games, wait = [Game.start(setup, 1, engine) for setup in setups], commands.parse("wait", setups[0])
        runs = [[(game.world.counts.sum(), timed(partial(game.do, wait))) for game in games] for _ in range(turns)]
        (actions, seconds), (own_actions, own_seconds) = np.sum(runs, axis=0)
        return float(own_seconds / own_actions * actions / seconds)

    heath = {"species.sheep.varies": {}}, {"species.sheep.varies.sight": 0}
    island = {}, {"species.sheep.varies.sight": 0, "species.wolf.varies.sight": 0}
    sea = {}, {"species.penguin.varies.move_chance": 0}
    for name, side, pair, engine, turns in (
        ("heath", 40, heath, PLAIN, 48),
        ("heath", 40, heath, compiled(), 1600),
        ("heath", SIDE, heath, compiled(), 24),
        ("island", 300, island, compiled(), 48),
        ("ocean", 300, sea, compiled(), 96),
        ("ocean", 40, sea, PLAIN, 32),
    ):
        cost = statistics.median(ratio(name, side, pair, engine, turns) for _ in range(REPEATS))
        measure = f"A turn of {name} {side}x{side} with heredity, against none ({engine.name})"
        show(measure, f"{cost:.2f}x", "at most 1.3x")


def solving() -> None:
    world = begun(replace(Library().scenarios["first-steps"], goal=UNREACHABLE, solution=None), 1, compiled())
    began = time.perf_counter()
    rate = solve(world, nodes=2_000_000).nodes / (time.perf_counter() - began)
    world.engine, start = PLAIN, world.save()
    turn = statistics.median(timed(lambda: (world.load(start), world.play())) for _ in range(200))
    show("Search nodes on 9x5, against plain turns", f"{rate * turn:.0f}x ({rate:,.0f} a second)", "20,000 a second")


def scaling() -> None:
    for name in ("sea", "classic"):
        ratio = statistics.median(
            run_world(scenario(name, SIDE))[1] / run_world(scenario(name, 316))[1] for _ in range(3)
        )
        show(f"A turn of {name} at 1000x1000 against 316x316", f"{ratio:.1f}x", "at most 20x")


def seeking() -> None:
    classic, dice = Library().scenarios["classic"], random.Random(1)
    game, wait = Game.start(classic, 1, compiled()), commands.parse("wait", classic)
    for _ in range(10_000):
        game.do(wait)
    game.world.engine, world = PLAIN, World(classic, 1)
    world.fold(opening(classic, 1))
    turn = statistics.median(timed(world.play) for _ in range(200))

    def cost(position: int) -> float:
        return min((game.seek(0), timed(lambda: game.seek(position)))[1] for _ in range(3)) / turn

    start, end = (max(cost(dice.randrange(first, first + 500)) for _ in range(100)) for first in (1, 9500))
    show(
        "Worst seek in 10,000 turns of classic, in plain turns",
        f"{start:.1f} at the start, {end:.1f} at the end",
        "at most 20",
    )


def large_seeks() -> None:
    for name in ("sea", "classic"):
        setup = scenario(name, SIDE)
        game, wait = Game.start(setup, 1, compiled()), commands.parse("wait", setup)
        turn = statistics.mean(timed(lambda game=game, wait=wait: game.do(wait)) for _ in range(TURNS))

        def cost(position: int, game: Game = game) -> float:
            return min((game.seek(TURNS), timed(lambda: game.seek(position)))[1] for _ in range(2))

        costs = np.array([cost(position) for position in range(TURNS)]) / turn
        figure = f"{costs.max():.1f} at worst, {np.median(costs):.1f} as a rule"
        show(f"A seek in {name} 1000x1000, in its mean turns", figure, "at most 5")
