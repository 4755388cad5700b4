"""The main loop: input to the top scene, time to the top scene, then a picture if one is due.

What a first world can do without is imported where it is used, here and in the world's ways out, for a quick launch.
"""

import gc
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial

import pygame
from pygame import Surface

from game import disk, folders
from game.errors import InputError
from game.language import tr
from game.ui.devices.actions import Action
from game.ui.devices.sound import Soundscape
from game.ui.draw.painter import scale_for
from game.ui.events import EventRouter
from game.ui.menus.unsaved import UnsavedScene
from game.ui.scene import Open, Pop, Push, Quit, Reset, Resume, Sail, Scene, Stack
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Focus, Response
from game.ui.world.opening import OpeningScene

_SMALLEST_DRAWN = 320
_FOR_NO_CONTROL = (
    *(pygame.KEYUP, pygame.CONTROLLERBUTTONUP, pygame.ACTIVEEVENT, pygame.VIDEOEXPOSE, pygame.AUDIODEVICEADDED),
    *(pygame.WINDOWSHOWN, pygame.WINDOWEXPOSED, pygame.WINDOWFOCUSGAINED, pygame.WINDOWENTER),
)
_FASTEST_RATE, _RESTING_RATE = 60, 30
_FRAME_BUDGET_SECONDS, _LEAST_SPARE_SECONDS = 0.5 / _FASTEST_RATE, 0.001
# A longer gap was a dragged window or a sleeping machine, and is not made up for.
_LONGEST_STEP_SECONDS = 0.1


class _MenuToCome(Scene):
    """It holds the menu's place at the foot of the stack, until it is first on top."""

    is_sheet = False


class App:
    def __init__(self, services: Services) -> None:
        self.services, self.stack, self._router = services, Stack([_MenuToCome(services)]), EventRouter(services)
        self._is_stale, self._since_drawn = True, 0.0
        self._was_minimised = False
        self._shown: object = None
        self._dimmed: tuple[object, Surface] | None = None

    def ensure_the_menu(self) -> None:
        if self.stack.scenes and isinstance(self.stack.top, _MenuToCome):
            from game.ui.menu import MenuScene

            self.stack.scenes[0] = MenuScene(self.services)

    def run(self) -> int:
        clock = pygame.time.Clock()
        try:
            self.frame(0)
            gc.freeze()  # All that was imported and read is there to stay.
            gc.enable()
            self.services.start_compiling()
            while self.stack.scenes:
                self.frame(clock.tick(self._rate) / 1000)
        except Exception:
            return _report_crash()
        finally:
            self.close()
        return 0

    @property
    def _rate(self) -> int:
        top = self.stack.top
        is_lively = top.frame_rate >= _FASTEST_RATE and not self.services.display.is_minimised
        return _FASTEST_RATE if is_lively or top.focus.pressed else _RESTING_RATE

    def close(self) -> None:
        """Closing a world saves it."""
        if not self.services.is_closing:
            self.services.is_closing = True
            with closing(self.services):
                if self.stack.scenes:
                    self._change(Quit())

    def frame(self, seconds: float) -> None:
        began = time.perf_counter()
        seconds, had_input = min(seconds, _LONGEST_STEP_SECONDS), False
        for event in filter(self._router.matters, self._events()):
            if self._is_stale and event.type not in _FOR_NO_CONTROL:
                self._draw()  # A scene's controls are those of its last picture.
            had_input = True
            self.respond(partial(self._router.read, event, self.stack.top))
            if not self.stack.scenes:
                return
        if self.services.display.is_minimised and not self._was_minimised:
            self.stack.top.cover()
        self._was_minimised = self.services.display.is_minimised
        if soundscape := Soundscape() if self._was_minimised else self.stack.backdrop.soundscape:
            self.services.play_soundscape(soundscape)
        if self._was_minimised:
            return
        self.services.watch_mods(seconds)
        self.services.pass_on_notices()
        self.respond(lambda: self._router.repeat(seconds, self.stack.top))
        self.respond(lambda: self.stack.top.update(seconds))
        self._since_drawn += seconds
        shown = (self.services.art, self.services.toasts.showing)
        is_due = self._since_drawn * self.stack.top.frame_rate >= 0.8
        is_stirred = had_input or self._is_stale or shown != self._shown
        if is_stirred or is_due:
            if is_stirred or not self._touch_up():
                self._draw()
            self._shown, self._since_drawn = shown, 0
            self.services.display.window.flip()
        least = 0 if had_input else _LEAST_SPARE_SECONDS
        if seconds:  # The first frame has none to spare.
            self.stack.top.use_spare_time(max(began + _FRAME_BUDGET_SECONDS, time.perf_counter() + least))

    def _events(self) -> list[pygame.Event]:
        try:
            return pygame.event.get()
        except (UnicodeDecodeError, SystemError):  # how pygame fails on a dropped path that is not UTF-8
            self.services.toasts.warn(
                tr("That file cannot be opened, as its path is not UTF-8. Rename it or its folder.")
            )
            return []

    def respond(self, ask: Callable[[], Response]) -> None:
        """Follows a response through. Bad input on the way is told to the player, and the game goes on."""
        try:
            self._follow(ask())
        except InputError as error:
            self.services.toasts.warn(error.problems[0])

    def _follow(self, response: Response) -> None:
        self._is_stale |= response is not None
        match response:
            case Action.FULLSCREEN:
                self.services.toggle_fullscreen()
            case Action.SCREENSHOT:
                self._screenshot()
            case Action():
                self._follow(self.stack.top.handle(response))
            case Open() | Reset(None) | Resume() if problem := self._secure():
                self._change(Push(UnsavedScene(self.services, problem, response)))
            case Open():
                opening = OpeningScene(self.services, response)
                self._follow(opening.advance() or Push(opening))
            case Sail(sailing):
                from game.ui.voyage.home import scene_for

                self._change(Reset(scene_for(self.services, sailing)))
            case Push():
                self._change(response)
            case Pop() | Reset():
                self._change(response)
                for action in response.then:
                    self._follow(action)
            case Quit():
                self.close()

    def _secure(self) -> str:
        return "" if isinstance(self.stack.top, UnsavedScene) else self.stack.backdrop.secure()

    def _change(self, transition: Push | Pop | Reset | Quit) -> None:
        self._dimmed = None
        self._router.let_go()
        self.stack.change(transition)
        self.ensure_the_menu()
        left = self.services.sailing
        self.services.sailing = next((scene.sailing for scene in self.stack.scenes if scene.sailing), None)
        if left and left is not self.services.sailing:
            left.close()

    def _draw(self) -> None:
        top, surface = self.stack.top, self.services.display.surface
        if min(surface.size) < _SMALLEST_DRAWN:  # A tiling window manager may ignore the minimum size.
            return
        if top.is_sheet:
            self._draw_backdrop(surface)
        ui = self._ui(surface, top.focus)
        top.draw(ui)
        ui.tooltip()
        self.services.toasts.draw(ui, top.toasts_at)
        self.services.display.allow_typing(any(control.on_type for control in top.focus.controls))
        if (field := top.focus.control) and field.on_type:
            pygame.key.set_text_input_rect(self.services.display.in_window(ui.pixels(field.rect)))
        self._router.scale, self._is_stale = ui.scale, False

    def _touch_up(self) -> bool:
        """Returns whether that was enough. It never is under a message or a tip, which it would paint over."""
        top, surface = self.stack.top, self.services.display.surface
        is_covered = self.services.toasts.showing or top.focus.tipped
        return not is_covered and min(surface.size) >= _SMALLEST_DRAWN and top.touch_up(self._ui(surface, Focus()))

    def _draw_backdrop(self, surface: Surface) -> None:
        key = (surface.size, self.services.art, self.services.settings.interface_size, self.services.language)
        if not self._dimmed or self._dimmed[0] != key:
            ui = self._ui(surface, Focus())
            self.stack.backdrop.draw(ui)
            ui.focus.forget_controls()
            ui.dim(ui.screen, self.stack.top.backdrop_light)
            self._dimmed = key, surface.copy()
        surface.blit(self._dimmed[1])

    def _ui(self, surface: Surface, focus: Focus) -> Ui:
        scale = scale_for(surface.size, self.services.settings.interface_size)
        return Ui(surface, self.services.art, scale, focus, self.services.keyboard)

    def _screenshot(self) -> None:
        from game.ui.offscreen import stills

        path = stills.fresh_path(".png")
        stills.write(self.services.display.surface, path)
        self.services.toasts.say(tr("Saved {file}", file=path))


def _report_crash() -> int:
    report = f"Python {sys.version}\npygame-ce {pygame.version.ver} on {sys.platform}\n\n{traceback.format_exc()}"
    try:
        path = folders.unused_path(folders.user_folder(), time.strftime("crash-%Y%m%d-%H%M%S"), ".txt")
        disk.write(path, report.encode(errors="backslashreplace"))
        report = f"There is a report in {path}"
    except OSError:
        pass
    print(f"Wildgrid met an unexpected error, and is saving your game.\n{report}", file=sys.stderr)
    return 1
