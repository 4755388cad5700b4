"""The lines that the log holds. The player's own are kept apart, so that no crowd of others pushes them out."""

from collections import deque
from collections.abc import Iterable
from itertools import count

from game.text.chronicle import Line

MOST_LINES = 300


class Log:
    def __init__(self) -> None:
        self._own: deque[tuple[int, Line]] = deque(maxlen=MOST_LINES)
        self._others: deque[tuple[int, Line]] = deque(maxlen=MOST_LINES)
        self._order = count()

    def add(self, lines: Iterable[Line]) -> None:
        for line in lines:
            (self._own if line.personal else self._others).append((next(self._order), line))

    def rewind(self, turn: int) -> None:
        """Keeps only the player's lines from before that turn."""
        self._others.clear()
        while self._own and self._own[-1][1].turn >= turn:
            self._own.pop()

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for _, line in sorted([*self._own, *self._others]))
