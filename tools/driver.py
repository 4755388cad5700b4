"""Drives the real scenes with real key and mouse events, a frame at a time. The tests and the other tools use it."""

import os
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from game.cli.options import parser
from game.cli.play import open_app
from game.content.export import species_map
from game.play.snapshot import Snapshot
from game.play.voyage_session import VoyageSession
from game.sim import commands
from game.ui.board.boat import SAILING_SECONDS
from game.ui.draw.painter import Painter, scale_for
from game.ui.scene import Reset, Sail
from game.ui.widgets.focus import Control
from game.voyage import chart, home, storage
from game.voyage.catalogue import Catalogue
from game.voyage.run import Run

FRAME_SECONDS = 1 / 60
_MODIFIERS = {"shift": pygame.KMOD_SHIFT, "ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_ALT}


def take_a_step(run: Run, catalogue: Catalogue) -> None:
    """The next of a voyage, by the first choice that it offers and by the moves that each island was proved with."""
    voyage = run.voyage
    match voyage.phase:
        case "chart":
            run.land(chart.open_rows(voyage)[0], catalogue, [], with_best=False)
        case "island":
            for word in voyage.visits[-1].solution.split():
                run.islands[-1].do(commands.parse(word, run.islands[-1].world.scenario))
            run.leave()
        case "settling":
            run.settle(home.usual_plan(voyage, run.home.world), catalogue)
        case "boon":
            run.take_boon(next(iter(voyage.boons_offered)), catalogue)
        case _:
            run.reckon()


class Driver:
    def __init__(self, *arguments: str, size: tuple[int, int] = (1280, 720), compiled: bool = False) -> None:
        self.app = open_app(parser().parse_args(arguments))
        self.services = self.app.services
        if compiled:
            self.services.fetch_engine()
        self.services.loader.settled.set()
        pygame.event.clear()
        self.resize(size)
        self.settle()

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *_: object) -> None:
        self.app.close()

    @property
    def scene(self) -> Any:
        return self.app.stack.top

    @property
    def showing(self) -> str:
        return type(self.scene).__name__.removesuffix("Scene")

    @property
    def world(self) -> Any:
        """The world's scene, even under a sheet."""
        return self.app.stack.backdrop

    @property
    def snapshot(self) -> Snapshot:
        return self.world.session.snapshot

    @property
    def turn(self) -> int:
        return self.snapshot.now.turn

    @property
    def map(self) -> str:
        """The board that is shown, in glyphs, with slashes between its rows."""
        board = self.snapshot.board
        return "/".join(species_map(board.scenario, board.grid.rows(board.kinds)))

    @property
    def scale(self) -> float:
        return scale_for(self.services.display.surface.size, self.services.settings.interface_size)

    @property
    def toasts(self) -> str:
        return "\n".join(toast.text for toast in self.services.toasts.showing)

    def post(self, kind: int, **fields: Any) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def wait(self, seconds: float = FRAME_SECONDS) -> None:
        """In the game's time, which passes as fast as frames can be drawn."""
        while seconds > 1e-9:
            self.app.frame(min(seconds, 0.1))
            seconds -= 0.1

    def until(self, is_done: Callable[[], object], seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not is_done():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting, on the {self.showing} screen")
            self.wait(0.05)
            time.sleep(0.002)  # or the frames would keep the interpreter from the thread that is awaited

    def settle(self) -> None:
        """Until the world has caught up with what was asked of it."""
        self.wait()
        self.until(lambda: not self.app.stack.scenes or not self._is_working)
        if self.app.stack.scenes and self.showing == "World" and self.scene.session.is_busy:
            self.scene.session.ask(lambda _: None).result()
            self.wait()

    @property
    def _is_working(self) -> bool:
        """A running clock is not waited out: on a busy machine the next turn is always under way."""
        session = self.scene.session if self.showing == "World" else None
        is_sailing = self.showing == "Home" and (self.sailing.is_busy or self.sailing.voyage is not self.scene.voyage)
        return (
            is_sailing
            or self.showing == "Opening"
            or bool(session and session.is_busy and not session.clock.is_running)
        )

    @property
    def sailing(self) -> Any:
        return self.services.sailing

    @property
    def voyage(self) -> Any:
        return self.sailing.run.voyage

    def land(self, number: int = 0) -> None:
        """On one of the islands that the chart leads to next."""
        self.click(f"port:{self.voyage.stop}:{chart.open_rows(self.voyage)[number]}")

    def play(self, words: list[str]) -> None:
        """Moves on an island of a voyage, insisting on each. If they end it, this waits for its last card."""
        scene = self.scene
        for word in words:
            scene.session.move(word)
            if scene.island.warning:
                scene.island.pass_time(1)
                scene.session.move(word)
        self.settle()
        if scene.session.snapshot.outcome:
            for _ in range(round(10 * SAILING_SECONDS)):  # with no pictures, which are most of the cost
                self.app.respond(lambda: self.scene.update(0.1))
            self.until(lambda: self.scene is not scene)
        self.settle()

    @property
    def solution(self) -> list[str]:
        return self.voyage.visits[-1].solution.split()

    def skip_to(self, phase: str, stop: int = 0) -> None:
        """Sails the open voyage on with no screens, until it is in that phase and has reached that stop."""
        run, path, catalogue = self.sailing.run, self.sailing.file.path, self.sailing.catalogue
        self.app.respond(Reset)
        while not run.voyage.is_over and (run.voyage.phase != phase or run.voyage.stop < stop):
            take_a_step(run, catalogue)
        sailing = VoyageSession(run, storage.VoyageFile(path), self.services.workshop)
        sailing.keep()
        self.app.respond(lambda: Sail(sailing))
        self.settle()

    def await_forecast(self) -> None:
        self.until(lambda: self.sailing.home.forecast)
        self.wait(0.1)

    def finish_saving(self) -> None:
        self.services.save_queue.submit(lambda: None).result()
        self.services.pass_on_notices()

    def post_key(self, chord: str, scancode: int = 0) -> None:
        *held, name = chord.split("+") if len(chord) > 1 else [chord]
        fields = {"key": pygame.key.key_code(name), "mod": sum(_MODIFIERS[one] for one in held), "scancode": scancode}
        self.post(pygame.KEYDOWN, **fields)
        self.post(pygame.KEYUP, **fields)

    def press(self, *chords: str) -> None:
        for chord in chords:
            self.post_key(chord)
            self.settle()

    def type(self, text: str) -> None:
        self.post(pygame.TEXTINPUT, text=text)
        self.wait()

    def pad(self, *buttons: int) -> None:
        for button in buttons:
            self.post(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=0)
            self.post(pygame.CONTROLLERBUTTONUP, button=button, instance_id=0)
            self.settle()

    def control(self, id: str) -> Control:
        return {control.id: control for control in self.scene.focus.controls}[id]

    def pixel(self, target: Any) -> tuple[float, float]:
        """Of a control's id or a pixel."""
        x, y = pygame.Vector2(self.control(target).rect.center) * self.scale if isinstance(target, str) else target
        return x, y

    def cell(self, x: int, y: int) -> pygame.Vector2:
        return self.world.view.camera.pixel_of(self.snapshot.board.grid.cell(x, y))

    def point(self, target: Any) -> None:
        self.post(pygame.MOUSEMOTION, pos=self.pixel(target))
        self.settle()

    def wheel(self, notches: int) -> None:
        self.post(pygame.MOUSEWHEEL, y=notches, precise_y=notches)

    def drag(self, start: Any, end: Any, button: int = 1) -> None:
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=button)
        self.post(pygame.MOUSEMOTION, pos=self.pixel(end))
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=button)
        self.settle()

    def click(self, target: Any, button: int = 1) -> None:
        self.drag(target, target, button)

    def resize(self, size: tuple[int, int]) -> None:
        self.services.display.window.size = size
        self.post(pygame.WINDOWEXPOSED)
        self.wait()

    def picture(self) -> pygame.Surface:
        self.post(pygame.WINDOWEXPOSED)
        self.app.frame(0)
        return self.services.display.surface.copy()

    def texts(self) -> list[str]:
        """Every line of text in the next picture."""
        with mock.patch.object(Painter, "text", autospec=True, side_effect=Painter.text) as spy:
            self.picture()
        return [call.args[1] for call in spy.call_args_list]
