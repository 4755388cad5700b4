"""Home as the screen sees it: as it stands, as it would be with a plan carried out, and as a time-lapse."""

import dataclasses
from collections.abc import Mapping
from concurrent.futures import Executor, Future
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from game.compiler.loader import EngineLoader
from game.errors import InputError
from game.history import multisave
from game.history.game import Game
from game.history.saved import Saved
from game.play.runner import GameRunner
from game.play.snapshot import Board, Snapshot
from game.play.start import Start
from game.sim.spec.scenario import MAX_TURN
from game.sim.world import World
from game.voyage import home
from game.voyage.forecast import Forecast, forecast_from, trials
from game.voyage.state import Voyage
from game.voyage.web import Web, head_counts

_FIRST_RATE, _RATE_GAIN, _FASTEST_RATE = 5.0, 0.45, 45.0  # turns a second, and what each turn adds


class Prospect(NamedTuple):
    snapshot: Snapshot
    counts: dict[str, int]
    placed: dict[int, str]  # those of the plan, by cell


class HomeView:
    def __init__(self, game: Game, loader: EngineLoader, worker: Executor) -> None:
        self._saved, self._loader, self._worker = Saved.of(game), loader, worker
        runner = GameRunner(self._saved.resume(game.world.engine))
        self.world, self.web = runner.game.world, Web(game.world.scenario)
        self._as_it_is = self.prospect = Prospect(runner.retell(), head_counts(self.world), {})
        self._planned = self.world
        self.welcome = {name for name in self.web.species if home.has_ground_for(self.world, name)}
        self._losses: Mapping[str, int] = {}
        self._asked: tuple[World, str, Future[Forecast | None]] | None = None

    def shows(self, game: Game) -> bool:
        return game.world.hash() == self.world.hash()

    def try_out(self, voyage: Voyage, plan: home.Plan) -> None:
        """`prospect` and the forecast are then of Home with those set down."""
        self._planned, placed = home.as_planned(voyage, self.world, plan)
        snapshot = dataclasses.replace(self._as_it_is.snapshot, board=Board.of(self._planned))
        self.prospect = Prospect(snapshot, head_counts(self._planned), placed)

    def try_losing(self, losses: Mapping[str, int]) -> None:
        """The forecast is then of Home as the storm would leave it."""
        if losses != self._losses:
            self._losses, self._planned = losses, home.without(self.world, losses)

    @property
    def forecast(self) -> Forecast | None:
        """None until it has been made. With no compiler there is time only for Home as it is."""
        engine = self._loader.engine
        subject = self._planned if engine.is_compiled else self.world
        if not self._asked or self._asked[:2] != (subject, engine.name):
            scratch = subject.copy()
            scratch.engine, self._asked = engine, (subject, engine.name, Future())
            self._worker.submit(self._make, scratch, self._asked[2])
        return self._asked[2].result() if self._asked[2].done() else None

    def _make(self, world: World, answer: Future[Forecast | None]) -> None:
        def is_wanted(_: object = None) -> bool:
            return self._asked is not None and self._asked[2] is answer

        try:
            played = list(takewhile(is_wanted, trials(world))) if is_wanted() else []
            answer.set_result(forecast_from(world, played) if is_wanted() else None)
        except Exception as error:  # It is raised again on the main thread.
            answer.set_exception(error)

    def close(self) -> None:
        self._asked = None

    def to_walk_in(self) -> Start:
        """As a world of its own, with its player put down in it."""
        scenario = self.world.scenario
        moves = [put.word for put in home.setting_down(self.world, scenario.player.id, 1)] if scenario.player else []
        return Start(scenario, self.world.seed, self._as_it_is.snapshot.mode, saved=self._saved, moves=tuple(moves))


def home_in(voyage_file: Path) -> World | None:
    """None for a file of format 1, which kept none, or for one that is damaged."""
    try:
        saved = multisave.read(voyage_file).games.get(0)
        return saved.resume().world if saved else None
    except InputError:
        return None


def picture_of_home(voyage_file: Path) -> Board | None:
    return Board.of(world) if (world := home_in(voyage_file)) else None


class TimeLapse:
    """Turns that have been played already, shown again from their events, slowly at first."""

    def __init__(self, game: Game, since: int) -> None:
        self._runner = GameRunner(Saved.of(game).resume(game.world.engine))
        self._runner.game.seek(since, ahead=MAX_TURN)  # Those set down are there from the first picture.
        self.snapshot, self.first, self.last = self._runner.retell(), since, game.world.turn
        self._due = float(since)

    @property
    def rate(self) -> float:
        return min(_FASTEST_RATE, _FIRST_RATE + _RATE_GAIN * (self._due - self.first))

    @property
    def progress(self) -> float:
        return min(1, (self._due - self.first) / (self.last - self.first))

    @property
    def counts(self) -> dict[str, int]:
        return head_counts(self._runner.game.world)

    def pass_time(self, seconds: float) -> bool:
        """Returns whether there is a new snapshot."""
        self._due += seconds * self.rate
        game, turn = self._runner.game, min(self.last, int(self._due))
        if game.world.turn >= turn:
            return False
        while game.world.turn < turn - 1:
            game.replay()
        self.snapshot = self._runner.tick() or self.snapshot
        return True
