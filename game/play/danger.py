"""Keeps the danger marks up to date, in the time that each frame has to spare."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from itertools import zip_longest
from typing import NamedTuple

from game.play.runner import GameRunner
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.asking.odds import Odds
from game.sim.spec.verbs import STEP

_TRIALS_FOR_A_FIGURE = 40
_NOTICED_AFTER_SECONDS = 0.3


class Danger(NamedTuple):
    """The chance of dying for each cell that the player can land on, his own standing for a wait."""

    chances: dict[int, float]
    is_rough: bool = False  # The trials are too few for figures, and only the cells that have killed are given.


class DangerGauge:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None  # that the marks are for
        self._verbs: tuple[int, ...] = ()
        self._asked: Future[list[Odds]] | None = None
        self._odds: list[Odds] = []
        self._work: Iterator[object] | None = None
        self._is_due, self._began = False, 0.0

    @property
    def is_working(self) -> bool:
        return bool(self._is_due or self._asked or self._work)

    @property
    def is_fit_to_walk_by(self) -> bool:
        """The plain engine takes seconds over all its trials, which is too long to wait between steps."""
        has_figures = bool(self._odds) and all(odds.trials >= _TRIALS_FOR_A_FIGURE for odds in self._odds)
        return not self.is_working or (has_figures and time.perf_counter() - self._began >= _NOTICED_AFTER_SECONDS)

    def update(self, session: Session, is_wanted: bool, verbs: tuple[int, ...] = ()) -> None:
        """With `verbs`, it weighs each way of doing those with his hands, rather than his steps."""
        snapshot = session.snapshot if is_wanted and not session.is_busy else None
        if snapshot is not self.snapshot or verbs != self._verbs:
            self.snapshot, self._verbs, self._odds, self._work = snapshot, verbs, [], None
            self._asked, self._began = None, time.perf_counter()
            self._is_due = bool(snapshot and snapshot.player and not snapshot.outcome)

    def work(self, session: Session, deadline: float) -> None:
        if self._is_due and time.perf_counter() < deadline and session.snapshot is self.snapshot:
            self._is_due, self._asked = False, session.ask(_odds_of, self._verbs or (STEP,))
        if self._asked and self._asked.done():
            self._odds, self._asked = self._asked.result(), None
            self._work = zip_longest(*(odds.refine() for odds in self._odds))
        while self._work and time.perf_counter() < deadline:
            try:
                next(self._work)
            except StopIteration:
                self._work = None

    @property
    def danger(self) -> Danger:
        chances = {odds.cells[word]: chance for odds in self._odds for word, chance in odds.chances.items()}
        if all(odds.trials >= _TRIALS_FOR_A_FIGURE for odds in self._odds):
            return Danger(chances)
        if time.perf_counter() - self._began < _NOTICED_AFTER_SECONDS:
            return Danger({})
        return Danger({cell: chance for cell, chance in chances.items() if chance}, is_rough=True)


def _odds_of(runner: GameRunner, verbs: tuple[int, ...]) -> list[Odds]:
    world = runner.game.world
    return [odds for verb in verbs if world.now.player and (odds := Odds(world, verb)).cells]
