"""What if: a game and its twin, which has one change, going on side by side. It runs on the game's thread."""

import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.history.game import Game
from game.history.packing import pack_keyframe
from game.language import tr
from game.play.snapshot import Board
from game.sim import commands
from game.sim.asking.player import outcome_of


class Futures(NamedTuple):
    """Each pair is as it was, and then with the change."""

    first: int  # the last turn that they share
    turn: int
    boards: tuple[Board, ...]
    graphs: tuple[NDArray[np.int32], ...]  # from turn 0
    is_over: bool


class Comparison:
    def __init__(self, game: Game, position: int, word: str) -> None:
        here = game.position, len(game.ahead)
        game.seek(position)
        self.game, self.twin = game, game.twin()
        self._first = self._turn = game.position
        self._fork = pack_keyframe(game.world)
        try:
            if not len(self.twin.do(commands.parse(word, game.world.scenario))):
                raise InputError(tr("That would change nothing on turn {n:,}.", n=self._first))
        except InputError:
            game.seek(*here)
            raise

    def go_on(self, seconds: float = 0) -> Futures:
        """One turn, or as many as fit in that time."""
        self.twin.world.engine, deadline = self.game.world.engine, time.perf_counter() + seconds
        self._play_a_turn()
        while time.perf_counter() < deadline and not self._is_over:
            self._play_a_turn()
        games = self.game, self.twin
        boards = tuple(Board.of(game.world) for game in games)
        graphs = tuple(game.timeline.counts[: self._turn + 1] for game in games)
        return Futures(self._first, self._turn, boards, graphs, self._is_over)

    def _play_a_turn(self) -> None:
        """The twin is given all that the player did next, so that the change is the only difference."""
        self._turn += 1
        timeline, scenario, words = self.game.timeline, self.game.world.origin, []
        if self._turn <= timeline.last:
            words = timeline.records[self._turn].commands.split()
            if timeline.kept[self._turn]:
                self.game.seek(self._turn)
        if self._turn > timeline.last or timeline.is_open(self._turn):
            words.append(commands.WAIT)
            self.game.do(commands.WAITING)
        for word in words:
            with suppress(InputError):  # The twin may have no place for what was put.
                self.twin.do(commands.parse(word, scenario))

    @property
    def _is_over(self) -> bool:
        worlds = self.game.world, self.twin.world
        return any(map(outcome_of, worlds)) or not any(world.counts.any() for world in worlds)

    def finish(self, name: str, takes_change: bool) -> None:
        """Keeps the twin's future as a branch, and leaves the game in one of the two."""
        if self._turn > self._first:
            number = self.game.timeline.keep(
                self._first, self._fork, name, self.twin.timeline.records[self._first + 1 :]
            )
            self.game.seek(self.game.position)  # Thinning may have taken the turn that it was on.
            if takes_change:
                self.game.switch(number, self._turn)
