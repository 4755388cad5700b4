"""Gets the compiled engine without ever compiling in the game's own process."""

import atexit
import functools
import gc
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, get_args

from game import folders
from game.children import Child
from game.compiler import cache
from game.errors import InputError, unknown
from game.language import later, tr
from game.sim.engine import PLAIN, Engine

Choice = Literal["auto", "python", "compiled"]
_PLAIN_SECONDS_A_CELL = 12e-6
_SECONDS_TO_LOAD, _SECONDS_TO_COMPILE = 0.2, 8.0
_SHARES = 2
A_SEARCH = 10**9  # in cells times turns: enough to be worth compiling for
NO_COMPILER = later("the compiler, Numba, is not installed; it is not made for every system")
LINKED = folders.ASSETS.parent / "rules.library"  # Only a bundle has it. `tools.bundle` links it.


def has_compiler() -> bool:
    """Or has no need of one."""
    return LINKED.exists() or find_spec("numba") is not None


class EngineLoader:
    """`engine` is the best one at hand. `fetch` improves it, and may run in a thread while the game plays on."""

    def __init__(self) -> None:
        self.engine = PLAIN
        self.failure: str | None = None
        self.settled = threading.Event()
        self._children: list[Child] = []
        self._cancelled = False

    def fetch(self) -> None:
        try:
            self.engine = load(self.prepare()) if has_compiler() else PLAIN
        except Exception as error:  # Whatever went wrong, the plain engine plays the same game.
            self.failure = _complaint(error)
        finally:
            self.settled.set()

    def prepare(self, on_progress: Callable[[float], object] = lambda _: None) -> Path:
        """A folder of compiled rules, compiled now if need be."""
        if LINKED.exists():
            return LINKED
        folder = _folder()
        return folder if cache.is_usable(folder) else self._compile(folder, on_progress)

    def cancel(self) -> None:
        self._cancelled = True
        for child in self._children:
            child.process.kill()

    def _compile(self, target: Path, on_progress: Callable[[float], object]) -> Path:
        built = cache.workshop()
        atexit.register(shutil.rmtree, built, ignore_errors=True)
        with ExitStack() as stack:
            self._children = [stack.enter_context(closing(Child(_build, share, built))) for share in range(_SHARES)]
            if self._cancelled:
                self.cancel()
            for child in self._children:
                while isinstance(answer := child.receive(), float):
                    if child is self._children[0]:  # They keep pace.
                        on_progress(answer)
                if answer:
                    raise ChildProcessError(answer)
        return cache.publish(built, target)


@functools.cache
def load(folder: Path | None) -> Engine:
    if folder is None:
        return PLAIN
    from game.compiler import machine_code  # The first frame does without the solver, which this imports.

    if folder == LINKED:
        return machine_code.from_library(folder)
    return machine_code.from_object_files(cache.object_files(folder))


def prepare_for(choice: Choice, cell_turns: int) -> Path | None:
    """What to `load` for so much work: the compiled rules if they were asked for, or would repay the wait."""
    if choice not in get_args(Choice):
        raise InputError(unknown("engine", choice, get_args(Choice)))
    if choice != "python" and LINKED.exists():
        return LINKED
    plain_seconds = cell_turns * _PLAIN_SECONDS_A_CELL
    if choice == "python" or (choice == "auto" and plain_seconds < _SECONDS_TO_LOAD):
        return None
    try:
        if not has_compiler() or not cache.is_usable(folder := _folder()):
            if choice == "auto" and plain_seconds < _SECONDS_TO_COMPILE:
                return None
            if not has_compiler():
                raise ChildProcessError(NO_COMPILER)
            return _prepare_with_a_bar()
        return folder
    except OSError as error:
        if choice == "compiled":
            raise InputError(f"--engine compiled: {_complaint(error)}") from None
        print(f"warning: {_complaint(error)}, so they run as plain Python", file=sys.stderr)
        return None


def _folder() -> Path:
    """Raises OSError where a process may not run code that it has loaded, as trying would crash it."""
    from llvmlite import binding

    binding.check_jit_execution()
    return cache.folder()


def _complaint(error: Exception) -> str:
    return f"the rules could not be compiled ({error})"


def _build(share: int, folder: Path) -> Iterator[float | str]:
    """In a child. It answers with how far it has come, and last with what went wrong, if anything did."""
    gc.disable()  # It would take a tenth of the time, in a process that is about to end.
    for name in ("NUMBA_DISABLE_JIT", "NUMBA_OPT"):  # They were set for some other program.
        os.environ.pop(name, None)
    try:
        from game.compiler import jit

        yield from jit.build(share, folder / f"{share}.o")
        yield ""
    except Exception as error:
        yield f"{type(error).__name__}: {error}"[:400]


def _prepare_with_a_bar() -> Path:
    from tqdm import tqdm

    title = tr("Compiling the rules, which happens once")
    with tqdm(
        desc=title, total=1, bar_format="{l_bar}{bar}| {elapsed}", delay=1, disable=None, leave=False, miniters=0
    ) as bar:
        return EngineLoader().prepare(lambda share: bar.update(share - bar.n))
