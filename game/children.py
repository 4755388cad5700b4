"""Work in a child process that ends when its parent does.

`multiprocessing` would run the caller's script again, import from the working folder, and refuse inside a pool.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import Any

BUNDLE_FLAG = "--serve-parent"
_ANSWERS_AHEAD = 64
_ENDED = object()
# This very package, then the standard library, and only then wherever else the parent imports from.
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import game; sys.path = sys.path[1:] + sys.argv[2:];"
    " from game.children import serve; serve()"
)


class Child:
    """Runs a generator function, whose answers `receive` gives in order."""

    def __init__(self, work: Callable[..., Iterable[object]], *arguments: object) -> None:
        paths = [str(Path(__file__).parents[1]), *filter(None, sys.path)]
        self.process = subprocess.Popen(
            [sys.executable, *([BUNDLE_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", _BOOT, *paths])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # In a group of its own, so that Ctrl+C is the parent's alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._answers: Queue[Any] = Queue(_ANSWERS_AHEAD)
        self._courier = threading.Thread(target=self._carry, args=(pickle.dumps((work, arguments)),), daemon=True)
        self._courier.start()

    def receive(self) -> Any:
        """Raises ChildProcessError if it has ended with no more to say."""
        while True:
            with suppress(Empty):
                answer = self._answers.get(timeout=0.2)  # Windows cannot interrupt an endless wait.
                break
        if answer is _ENDED:
            raise ChildProcessError(f"its process ended with status {self.process.returncode}")
        return answer

    def close(self) -> None:
        self.process.kill()
        while self._courier.is_alive():
            with suppress(Empty):
                self._answers.get(timeout=0.01)

    def _carry(self, task: bytes) -> None:
        process = self.process
        assert process.stdin and process.stdout
        try:
            with suppress(EOFError, OSError, pickle.UnpicklingError), process:
                process.stdin.write(task)
                process.stdin.flush()
                while True:
                    self._answers.put(pickle.load(process.stdout))
        finally:
            self._answers.put(_ENDED)


def serve() -> None:
    """The child's side. The pipes leave the standard streams, where a library might print to them or wait on them."""
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def end_with_parent() -> None:
        os.read(tasks.fileno(), 1)
        os._exit(1)

    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):  # The parent has had enough.
        work, arguments = pickle.load(tasks)
        threading.Thread(target=end_with_parent, daemon=True).start()
        for answer in work(*arguments):
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)
