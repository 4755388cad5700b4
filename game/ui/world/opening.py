"""Getting a world ready: reading its save, waiting for the compiled rules if it is large, and setting it up."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from pygame import FRect

from game.compiler import loader
from game.errors import InputError
from game.language import tr
from game.play.save_queue import PATIENCE_SECONDS
from game.play.session import Session
from game.play.start import Start
from game.ui.devices.actions import CANCELS, CONFIRMS, Action
from game.ui.scene import Open, Pop, Reset, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response
from game.ui.world.scene import WorldScene

Result = TypeVar("Result")

_LARGEST_PLAIN_BOARD = 20_000
_EXPLAINED_AFTER_SECONDS = 2


class OpeningScene(Scene):
    """It is seen only if the work is slow. Until the world is ready, the one before it stays open underneath."""

    is_sheet = False
    soundscape = None

    def __init__(self, services: Services, wanted: Open) -> None:
        super().__init__(services)
        self._title, self._waited = tr("Reading the save"), 0.0
        self._early: deque[Action] = deque(maxlen=16)
        self._steps = self._open(wanted)

    @property
    def frame_rate(self) -> int:
        return 30

    def advance(self) -> Reset | None:
        try:
            next(self._steps)
        except StopIteration as finished:
            world: Reset = finished.value
            return world
        return None

    def _open(self, wanted: Open) -> Generator[None, None, Reset]:
        services, start = self.services, wanted.start
        if isinstance(start, Path):
            start = Start.from_save((yield from _awaited(services.save_queue.read(start))), services.installed.library)
        self._title = tr("Getting {world} ready", world=tr(start.scenario.name))
        needs_compiled = start.scenario.cells > _LARGEST_PLAIN_BOARD or services.engine_choice == "compiled"
        if needs_compiled and services.engine_choice != "python" and not loader.has_compiler():
            advice = tr("Choose up to {n:,} cells, or play it slowly with --engine python.", n=_LARGEST_PLAIN_BOARD)
            lack = tr(
                "{world} needs the compiled rules, but {why}.",
                world=tr(start.scenario.name),
                why=tr(loader.NO_COMPILER),
            )
            raise InputError(f"{lack} {advice}")
        while needs_compiled and not services.loader.settled.is_set():
            yield
        budget = services.settings.history_mib * 2**20
        session = yield from _awaited(Session.open(start, wanted.clock, services.loader, services.save_queue, budget))
        if wanted.notice:
            services.toasts.say(wanted.notice)
        return Reset(WorldScene(services, session), tuple(self._early))

    def update(self, seconds: float) -> Response:
        self._waited += seconds
        try:
            return self.advance()
        except InputError as error:
            self.services.toasts.warn(error.problems[0])
            return Pop()

    def handle(self, action: Action) -> Response:
        """Keys pressed meanwhile are kept for the world."""
        if action in (*CANCELS, *CONFIRMS, Action.NEXT):
            return super().handle(action)
        self._early.append(action)
        return None

    def close(self, is_replaced: bool) -> None:
        self._steps.close()

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(ui.colour("background"))
        x, y = ui.screen.center
        ui.icon("logo", (x, y - 70), 56, None)
        ui.text(self._title, (x, y - 10), 24, bold=True, align=0.5, room=800)
        ui.box(FRect(x - 120, y + 24, 240, 6), "control", 3)
        ui.box(FRect(x - 120 + 180 * abs(self._waited % 2 - 1), y + 24, 60, 6), "accent", 3)
        if self._waited > _EXPLAINED_AFTER_SECONDS:
            if not self.services.loader.settled.is_set():
                note = tr("The rules are being compiled for large worlds. That takes under a minute, and happens once.")
                ui.text(note, (x, y + 60), ink="quiet", align=0.5)
            ui.button(FRect(x - 70, y + 90, 140, 36), "cancel", tr("Cancel (Esc)"), Pop())


def _awaited(future: Future[Result]) -> Generator[None, None, Result]:
    wait([future], PATIENCE_SECONDS)
    while not future.done():
        yield
    return future.result()
