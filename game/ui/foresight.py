"""Keeps the danger marks up to date, a few milliseconds of trials at a time."""

import time
from collections.abc import Iterator
from concurrent.futures import Future

from game.sim.commands import WAIT
from game.sim.odds import Odds
from game.ui.director import Director
from game.ui.frame import Frame
from game.ui.session import Session

_SECONDS_A_FRAME = 0.004
_TRIALS_BEFORE_SHOWING = 40


class Foresight:
    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._asked: Future[Odds | None] | None = None
        self._odds: Odds | None = None
        self._work: Iterator[None] | None = None

    @property
    def is_working(self) -> bool:
        return bool(self._asked or self._work)

    def update(self, session: Session, is_wanted: bool) -> None:
        frame = session.frame if is_wanted and not session.is_busy else None
        if frame is not self._frame:
            self._frame, self._odds, self._work = frame, None, None
            self._asked = session.ask(_odds_of) if frame and frame.player and not frame.outcome else None
        if self._asked and self._asked.done():
            self._odds, self._asked = self._asked.result(), None
            self._work = self._odds.refine() if self._odds else None
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        while self._work and time.perf_counter() < deadline:
            try:
                next(self._work)
            except StopIteration:
                self._work = None

    def by_cell(self) -> dict[int, float]:
        """The chance of dying for each cell that the player can choose, his own standing for a wait."""
        frame, odds = self._frame, self._odds
        if not (frame and frame.player and odds and odds.trials >= _TRIALS_BEFORE_SHOWING):
            return {}
        steps = {WAIT: 0} | frame.board.grid.directions
        return {frame.player.cell + steps[word]: chance for word, chance in odds.chances.items()}


def _odds_of(director: Director) -> Odds | None:
    return Odds(director.game.world) if director.game.world.now.player else None
