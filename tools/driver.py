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
from game.ui.board.boat import SAILING_SECONDS
from game.ui.draw.painter import Painter, scale_for
from game.ui.widgets.focus import Control

FRAME_SECONDS = 1 / 60
_MODIFIERS = {"shift": pygame.KMOD_SHIFT, "ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_ALT}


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
        is_charting = self.showing == "Chart" and not (self.scene.cards or self.scene.problem)
        return (
            is_charting
            or self.showing == "Opening"
            or bool(session and session.is_busy and not session.clock.is_running)
        )

    def land_bare(self, number: int = 0) -> None:
        """On an island of the chart with no boons, as it is only so that its solution is sure to win."""
        voyage = self.scene.voyage
        boons, voyage.boons = voyage.boons, {}
        self.click(f"island:{number}")
        voyage.boons = boons

    def play(self, words: list[str]) -> None:
        """Moves on an island of a voyage. If they end it, this waits for the next screen."""
        island = self.scene
        for word in words:
            island.session.move(word)
        self.settle()
        if island.session.snapshot.outcome:
            for _ in range(round(10 * SAILING_SECONDS)):  # with no pictures, which are most of the cost
                self.app.respond(lambda: self.scene.update(0.1))
            self.until(lambda: self.scene is not island)
        self.settle()

    @property
    def solution(self) -> list[str]:
        return self.scene.voyage.legs[-1].offer.solution.split()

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
