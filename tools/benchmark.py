"""Speed and memory, as ratios taken in one run: `python -m tools.benchmark [PART...]`.

It needs a C compiler and a POSIX system; the Mesa row needs the `bench` extra. The parts about the window draw to
SDL's dummy driver unless SDL_VIDEODRIVER says otherwise.
"""

import importlib.util
import os
import random
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from game import home
from game.compiler import loader
from game.content.library import Library
from game.history.game import Game
from game.sim import commands
from game.sim.engine import PLAIN, Engine
from game.sim.events import BORN, DIED, MOVED
from game.sim.goal import Goal
from game.sim.scenario import Scenario
from game.sim.start import begun, opening
from game.sim.world import World
from game.solver.solve import solve
from tools.driver import FRAME_SECONDS, Driver, pygame

TOP = Path(__file__).parents[1]
BASELINES = Path(__file__).parent / "baselines"
SIDE, TURNS, REPEATS = 1000, 100, 5
UNREACHABLE = Goal(kind="breed", species=("wolf",), turns=30)
WINDOW = (1920, 1080)
RELEASED = "59120d5"


def show(measure: str, figure: str, target: str) -> None:
    print(f"{measure:<74}{figure:<36}{target}", flush=True)


def compiled() -> Engine:
    return loader.load(loader.prepare_for("compiled", 0))


def scenario(name: str, side: int) -> Scenario:
    return Library().resolver.named(name, {"width": side, "height": side})


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def output_of(*command: object, **options: object) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True, **options).stdout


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
    show("Time with the history kept, against without", f"{history:.2f}x", "at most 1.15x")


def wilds() -> None:
    def work(name: str) -> np.ndarray:
        """Everything in the line-up counts, and a boulder's action is cheap, so the turns are compared as well."""
        world = Game.start(scenario(name, SIDE), 1, compiled()).world
        runs = [(int(world.counts.sum()), timed(world.play)) for _ in range(160)]
        return np.sum(runs, axis=0)

    (actions, seconds), (island_actions, island_seconds) = work("wilds"), work("island")
    figure = f"{actions / seconds * island_seconds / island_actions:.2f}x ({island_seconds / seconds:.2f}x the turns)"
    show("Actions a second over a year of wilds 1000x1000, against the island", figure, "at least 0.5x")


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


def frame_times(game: Driver, seconds: float = 5) -> np.ndarray:
    timer, times = pygame.time.Clock(), []
    for _ in range(int(seconds / FRAME_SECONDS)):
        game.world.session.clock.is_running, game.world.session.has_just_ended = True, False
        times.append(timed(lambda: game.app.frame(FRAME_SECONDS)))
        timer.tick(60)
    return np.array(times)


def large_game(*arguments: str) -> Driver:
    game = Driver("play", *arguments, "--seed", "1", size=WINDOW, compiled=True)
    game.press("+", "+")
    return game


def frames() -> None:
    with large_game("sea", "--size", "32x20", "--set", "population.orca=0", "--set", "population.penguin=100%") as game:
        frame_times(game, 1)
        small = np.percentile(frame_times(game, 10), 99)
    for world in ("sea", "classic"):
        with large_game(world, "--size", "1000x1000") as game:
            frame_times(game, 4)
            for zoom in (0, 2, 5, 12, 23, 24, 32, 54, 120):
                game.world.view.camera.zoom_to(zoom)
                frame_times(game, 1)
                times, tile = frame_times(game), game.world.view.camera.tile
                worst = np.percentile(times, 99)
                figure = f"{worst / small:.2f}x ({1000 * worst:.1f} ms; median {1000 * np.median(times):.1f})"
                show(f"99th percentile frame, {world} 1000x1000 at {tile:.1f} px, against 32x20", figure, "at most 2x")


@contextmanager
def released_tree() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(f"git archive {RELEASED} | tar -xC {shlex.quote(folder)}", shell=True, check=True, cwd=TOP)
        yield folder


def first_run() -> None:
    def twice(tree: object) -> list[float]:
        command = sys.executable, "-m", "game", "sim", "island", "--turns", 300, "--seed", 1
        with tempfile.TemporaryDirectory() as empty:
            env = os.environ | {"XDG_CACHE_HOME": empty, "PYTHONPATH": str(tree)}
            return [timed(lambda: output_of(*command, env=env, cwd=tree)) for _ in range(2)]

    with released_tree() as released:
        (old, _), (first, second) = twice(released), twice(TOP)
    figure = f"{first / old:.2f}x ({first:.1f} s, then {second:.1f} s)"
    show("First `sim island --turns 300`, with no cache, against the release's", figure, "at most 0.5x")


def steady() -> None:
    """The old look is the released game's, which had no voyage and no wilds, on its island."""
    with released_tree() as released:

        def played(tree: object, *arguments: str) -> np.ndarray:
            env = os.environ | {"PYTHONPATH": str(tree)}
            return 1000 * np.array(
                output_of(sys.executable, BASELINES / "frames.py", *arguments, env=env).split(), float
            )

        for arguments in (["voyage"], ["play", "wilds"]):
            old, times = np.median(played(released, "play", "island")), played(TOP, *arguments)
            median, worst = np.percentile(times, [50, 99])
            show(
                f"Median frame, {arguments[-1]}, against the old look's",
                f"{median / old:.2f}x ({median:.1f} ms)",
                "at most 1x",
            )
            show("Its 99th percentile, against its median", f"{worst / median:.2f}x ({worst:.1f} ms)", "at most 2x")


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run_until(game: Driver, turn: int) -> None:
    game.world.session.clock.speed = "Max"
    while game.snapshot.now.turn < turn:
        frame_times(game, 0.1)


def memory() -> None:
    for world in ("sea", "classic"):  # Classic takes minutes to fill the budget.
        peak = output_of(sys.executable, "-c", f"import tools.benchmark as b; b.fill_memory('{world}')").strip()
        show(
            f"Peak memory, {world} 1000x1000 in the window, past the history's budget", f"{peak} MiB", "at most 550 MiB"
        )


def fill_memory(world: str) -> None:
    with large_game(world, "--size", "1000x1000") as game:
        while game.snapshot.kept.all():
            run_until(game, game.snapshot.now.turn + 50)
        run_until(game, game.snapshot.now.turn * 3 // 2)
        game.press("backspace")
    print(round(peak_mib()))


def soak() -> None:
    """Not among the usual parts, as it takes minutes. Run it alone, since a peak never falls."""
    with large_game("island", "--set", "population.human=0") as game:
        for turn in range(10_000, 50_001, 10_000):
            run_until(game, turn)
            history = game.scene.session.ask(lambda observer: observer.game.timeline.weight).result() / 2**20
            show(
                f"Peak memory of an island at turn {turn:,}", f"{peak_mib():.0f} MiB ({history:.0f} of history)", "flat"
            )


BARE = "import os, numpy, pygame; pygame.display.init(); w = pygame.Window(size=(1280, 720)); w.get_surface(); w.flip()"
FIRST_FRAME = """
import os, game.cli.main, game.ui.services
game.ui.services.Services.start_compiling = lambda self: os._exit(0)  # called after the first frame
game.cli.main.main(["play", "classic"])
"""


def launch() -> None:
    with tempfile.TemporaryDirectory() as empty:
        # Python's own bytecode cache is on, as it is for players; the first launch fills it, and the median skips that.
        env = os.environ | {"XDG_CACHE_HOME": empty, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": empty}
        times = [
            [
                timed(lambda code=code: output_of(sys.executable, "-c", code, env=env))
                for code in (FIRST_FRAME, f"{BARE}; os._exit(0)")
            ]
            for _ in range(9)
        ]
    ours, bare = np.median(times, axis=0)
    show(
        "Launch to a playable classic, no cache, against a bare window",
        f"{ours / bare:.2f}x ({ours:.2f} s)",
        "at most 2x",
    )


def drawings() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        mod = shutil.copytree(home.ASSETS / "base/sprites", f"{scratch}/mod/sprites")
        env = os.environ | {"XDG_CACHE_HOME": scratch, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
        codes = (FIRST_FRAME, FIRST_FRAME.replace('"classic"', f'"classic", "--mod", {os.path.dirname(mod)!r}'))
        times = [
            [timed(lambda code=code: output_of(sys.executable, "-c", code, env=env)) for code in codes]
            for _ in range(8)
        ]
    plain, modded = np.median(times[1:], axis=0)
    figure = f"{modded / plain:.2f}x ({times[0][1] / plain:.1f}x the first time)"
    show("Launch with a mod that redraws every sprite as an SVG, against none", figure, "about 1x")


def parallel() -> None:
    compiled()
    command, outputs = (
        [sys.executable, "-m", "game", "sim", "sea", "--size", "300x300", "--turns", 1000, "--runs", 16],
        [],
    )
    one, two = (
        timed(lambda jobs=jobs: outputs.append(output_of(*command, "--seed", 1, "--json", "--jobs", jobs)))
        for jobs in (1, 2)
    )
    verdict = "the same output" if outputs[0] == outputs[1] else "DIFFERENT OUTPUT"
    show("16 long runs on two cores against one", f"{one / two:.2f}x, {verdict}", "at least 1.7x")


def idle() -> None:
    for state, event in (
        ("paused", {"type": pygame.KEYDOWN, "key": pygame.K_ESCAPE}),
        ("minimised", {"type": pygame.WINDOWMINIMIZED}),
    ):
        game = large_game("expanse")
        frame_times(game, 1)
        game.post(event.pop("type"), **event)
        game.wait(0.2)
        game.finish_saving()
        game.services.engine_choice = "python"
        pygame.time.set_timer(pygame.QUIT, 8000, 1)
        before = time.process_time()
        seconds = timed(game.app.run)
        show(f"CPU while {state}, 1000x1000", f"{(time.process_time() - before) / seconds:.1%} of a core", "under 5%")


# Memory comes first, as a child process is charged with the peak of the parent that started it.
PARTS = [
    memory,
    speed,
    wilds,
    heredity,
    solving,
    scaling,
    seeking,
    large_seeks,
    frames,
    steady,
    launch,
    first_run,
    drawings,
    parallel,
    idle,
]

if __name__ == "__main__":
    known = {part.__name__: part for part in [*PARTS, soak]}
    if not known.keys() >= set(sys.argv[1:]):
        sys.exit(f"The parts are: {', '.join(known)}")
    with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
        for part in [part for name, part in known.items() if name in sys.argv[1:]] or PARTS:
            part()
