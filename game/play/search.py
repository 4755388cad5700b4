"""A search beside the window, on a thread of its own. Compiled, it leaves the interpreter to the frames."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from game.compiler.loader import NO_COMPILER, EngineLoader, has_compiler
from game.language import tr
from game.sim.world import World
from game.solver.solve import Answer, StopSearchError, solve

Result = TypeVar("Result")
_POLL_SECONDS = 0.05


class Search(Generic[Result]):
    """It begins at once. The work is given the search, to `solve` with."""

    def __init__(self, loader: EngineLoader, work: "Callable[[Search[Result]], Result]") -> None:
        self.best = Answer()  # so far, of the world in hand
        self._loader, self._stopped = loader, threading.Event()
        worker = ThreadPoolExecutor(1, "search")
        self.future = worker.submit(work, self)
        worker.shutdown(wait=False)

    @property
    def is_compiling(self) -> bool:
        return not self._loader.settled.is_set()

    def stop(self) -> None:
        self._stopped.set()

    def check(self) -> None:
        if self._stopped.is_set() or not threading.main_thread().is_alive():
            raise StopSearchError

    def obstacle(self) -> str:
        """Why nothing can be searched, if so. It waits for the compiler."""
        while not self._loader.settled.wait(_POLL_SECONDS):
            self.check()
        if self._loader.engine.is_compiled:
            return ""
        return self._loader.failure or (
            tr("the rules are running as plain Python") if has_compiler() else tr(NO_COMPILER)
        )

    def solve(self, world: World, seconds: float, any_win: bool = False) -> Answer:
        """With no time, or no compiler, it tries only the scenario's own solution."""
        self.check()
        world.engine = self._loader.engine
        return solve(world, seconds if world.engine.is_compiled else 0, any_win=any_win, on_progress=self._watch)

    def _watch(self, best: Answer) -> None:
        self.best = best
        self.check()
