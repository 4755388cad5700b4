"""Gets the compiled engine without ever compiling in the game's own process."""

import atexit
import functools
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, get_args

from game.children import Child
from game.compiler import cache
from game.errors import InputError, unknown
from game.sim.engine import PLAIN, Engine

Choice = Literal["auto", "python", "compiled"]
_PLAIN_SECONDS_A_CELL = 12e-6
_SECONDS_TO_LOAD, _SECONDS_TO_COMPILE = 1.0, 60.0
A_SEARCH = 10**9  # in cells times turns: enough to be worth compiling for
NO_COMPILER = "the compiler, Numba, is not installed; it is not made for every system"


def has_compiler() -> bool:
    return find_spec("numba") is not None


class EngineLoader:
    """`engine` is the best one at hand. `fetch` improves it, and may run in a thread while the game plays on."""

    def __init__(self) -> None:
        self.engine = PLAIN
        self.failure: str | None = None
        self.settled = threading.Event()
        self._child: Child | None = None
        self._cancelled = False

    def fetch(self) -> None:
        try:
            self.engine = load(self.prepare()) if has_compiler() else PLAIN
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
            self._child.process.kill()

    def _compile(self, target: Path) -> Path:
        built = cache.workshop()
        atexit.register(shutil.rmtree, built, ignore_errors=True)
        with closing(Child(_compile_into, built)) as self._child:
            if self._cancelled:
                self.cancel()
            if problem := self._child.receive():
                raise ChildProcessError(problem)
        return cache.publish(built, target)


@functools.cache
def load(folder: Path | None) -> Engine:
    if folder is None:
        return PLAIN
    from game.compiler import jit  # Importing Numba takes a second.

    return jit.build(folder)


def prepare_for(choice: Choice, cell_turns: int) -> Path | None:
    """What to `load` for so much work: the compiled rules if they were asked for, or would repay the wait."""
    if choice not in get_args(Choice):
        raise InputError(unknown("engine", choice, get_args(Choice)))
    plain_seconds = cell_turns * _PLAIN_SECONDS_A_CELL
    if choice == "python" or (choice == "auto" and plain_seconds < _SECONDS_TO_LOAD):
        return None
    try:
        if not has_compiler() or not cache.is_usable(cache.folder()):
            if choice == "auto" and plain_seconds < _SECONDS_TO_COMPILE:
                return None
            if not has_compiler():
                raise ChildProcessError(NO_COMPILER)
            if sys.stderr and sys.stderr.isatty():
                print("Compiling the rules. This happens once, and takes about a minute.", file=sys.stderr)
        return EngineLoader().prepare()
    except OSError as error:
        if choice == "compiled":
            raise InputError(f"--engine compiled: {_complaint(error)}") from None
        print(f"warning: {_complaint(error)}, so they run as plain Python", file=sys.stderr)
        return None


def _complaint(error: Exception) -> str:
    return f"the rules could not be compiled ({error})"


def _compile_into(folder: Path) -> Iterator[str]:
    """In the child. Its one answer is what went wrong, if anything did."""
    try:
        load(folder)
        yield ""
    except Exception as error:
        yield f"{type(error).__name__}: {error}"[:400]
