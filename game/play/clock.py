"""The clock: turns come at fixed ticks, whatever the frame rate."""

from collections import deque

from game.language import later

SPEEDS = {"1×": 2.5, "2×": 5.0, "4×": 10.0, "8×": 20.0, later("Max"): float("inf")}  # turns a second
_LONGEST_MOTION_SECONDS = 0.3
_SCRIPT_TICK_SECONDS = 0.6


class Clock:
    def __init__(self, speed: str = "1×", script: str = "") -> None:
        self.speed = speed
        self.script = deque(script.split())  # moves to play in the player's place
        self.is_running = bool(script)
        self._saved_up = 0.0

    @property
    def tick_seconds(self) -> float:
        return _SCRIPT_TICK_SECONDS if self.script else 1 / SPEEDS[self.speed]

    @property
    def motion_seconds(self) -> float:
        return min(_LONGEST_MOTION_SECONDS, self.tick_seconds) if self.is_running else _LONGEST_MOTION_SECONDS

    def hold(self) -> None:
        self.is_running = False
        self.script.clear()

    def run(self) -> None:
        self.is_running, self._saved_up = True, self.tick_seconds

    def next_word(self) -> str:
        self.is_running = len(self.script) > 1
        return self.script.popleft()

    def restart_tick(self) -> None:
        self._saved_up = 0

    def shift(self, by: int) -> None:
        names = list(SPEEDS)
        self.speed = names[max(0, min(names.index(self.speed) + by, len(names) - 1))]

    def is_due(self, seconds: float, is_ready: bool) -> bool:
        """At most one turn is ever owed, so a slow stretch is not followed by a burst."""
        if not self.is_running:
            return False
        self._saved_up = min(self._saved_up + seconds, self.tick_seconds + seconds)
        if not is_ready or self._saved_up < self.tick_seconds:
            return False
        self._saved_up -= self.tick_seconds
        return True
