"""The frames, memory and idling of the running window."""

import os
import resource
import sys
import time

import numpy as np

from tools.benchmark.measuring import BASELINES, TOP, output_of, released_tree, show, timed
from tools.driver import FRAME_SECONDS, Driver, pygame

WINDOW = (1920, 1080)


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


def steady() -> None:
    def played(tree: object, screen: str) -> np.ndarray:
        env = os.environ | {"PYTHONPATH": str(tree)}
        return 1000 * np.array(output_of(sys.executable, BASELINES / "frames.py", screen, env=env).split(), float)

    with released_tree() as released:
        old = np.median(played(released, "old-voyage"))
    for screen in ("island", "home", "wilds"):
        median, worst = np.percentile(played(TOP, screen), [50, 99])
        figure = f"{median / old:.2f}x ({median:.1f} ms; {old:.1f})"
        show(f"Median frame, {screen}, against the release's voyage", figure, "at most 1x")
        show("Its 99th percentile, against its median", f"{worst / median:.2f}x ({worst:.1f} ms)", "at most 2x")


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run_until(game: Driver, turn: int) -> None:
    game.world.session.clock.speed = "Max"
    while game.snapshot.now.turn < turn:
        frame_times(game, 0.1)


def memory() -> None:
    peak = output_of(sys.executable, "-c", "import tools.benchmark.window as b; b.fill_memory()").strip()
    show("Peak memory, sea 1000x1000 in the window, past the history's budget", f"{peak} MiB", "at most 550 MiB")


def fill_memory() -> None:
    with large_game("sea", "--size", "1000x1000") as game:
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
            history = game.scene.session.ask(lambda runner: runner.game.timeline.weight).result() / 2**20
            show(
                f"Peak memory of an island at turn {turn:,}", f"{peak_mib():.0f} MiB ({history:.0f} of history)", "flat"
            )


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
