"""Gets the compiled engine without ever compiling in the game's own process."""

import atexit
import functools
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Literal

from game.compiler import cache
from game.errors import InputError
from game.sim.engine import PLAIN, Engine

Choice = Literal["auto", "python", "compiled"]
_PLAIN_SECONDS_A_CELL = 12e-6
_SECONDS_TO_LOAD, _SECONDS_TO_COMPILE = 1.0, 30.0


class EngineLoader:
    """`engine` is the best one at hand. `fetch` improves it, and may run in a thread while the game plays on."""

    def __init__(self) -> None:
        self.engine = PLAIN
        self.failure: str | None = None
        self.settled = threading.Event()
        self._child: BaseProcess | None = None
        self._cancelled = False

    def fetch(self) -> None:
        try:
            self.engine = load(self.prepare())
        except Exception as error:  # Whatever went wrong, the plain engine plays the same game.
            self.failure = _complaint(error)
        finally:
            self.settled.set()

    def prepare(self) -> Path:
        """A folder of compiled rules, compiled now if need be."""
        folder = cache.folder()
        return folder if cache.is_usable(folder) else self._compile(folder)

    def cancel(self) -> None:
        self._cancelled = True
        if self._child:
            self._child.kill()

    def _compile(self, target: Path) -> Path:
        built = cache.workshop()
        atexit.register(shutil.rmtree, built, ignore_errors=True)
        child = multiprocessing.get_context("spawn").Process(target=_compile_quietly, args=(built,), daemon=True)
        with deaf_to_interrupts():
            child.start()
        self._child = child
        if self._cancelled:
            child.kill()
        child.join()
        if child.exitcode != 0:
            raise ChildProcessError(f"the compiler ended with status {child.exitcode}")
        return cache.publish(built, target)


@functools.cache
def load(folder: Path | None) -> Engine:
    if folder is None:
        return PLAIN
    from game.compiler import jit  # Importing Numba takes a second.

    return jit.build(folder)


def prepare_for(choice: Choice, cell_turns: int) -> Path | None:
    """What to `load` for so much work: the compiled rules if they were asked for, or would repay the wait."""
    plain_seconds = cell_turns * _PLAIN_SECONDS_A_CELL
    if choice == "python" or (choice == "auto" and plain_seconds < _SECONDS_TO_LOAD):
        return None
    try:
        if not cache.is_usable(cache.folder()):
            if choice == "auto" and plain_seconds < _SECONDS_TO_COMPILE:
                return None
            if sys.stderr.isatty():
                print("Compiling the rules. This happens once, and takes under a minute.", file=sys.stderr)
        return EngineLoader().prepare()
    except OSError as error:
        if choice == "compiled":
            raise InputError(f"--engine compiled: {_complaint(error)}") from None
        print(f"warning: {_complaint(error)}, so they run as plain Python", file=sys.stderr)
        return None


def _complaint(error: Exception) -> str:
    return f"the rules could not be compiled ({error})"


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """Children started meanwhile inherit this, so a Ctrl+C while they are still importing prints no traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def serve_parent() -> None:
    """In a child process: leaves Ctrl+C to the parent, and ends when the parent does, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _compile_quietly(folder: Path) -> None:
    serve_parent()
    try:
        load(folder)
    except Exception as error:
        sys.exit(f"compiling the rules: {error}"[:400])
