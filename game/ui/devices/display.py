"""The window itself."""

import os

import pygame
from pygame import Vector2
from pygame.event import Event

from game.errors import InputError

SMALLEST = (960, 600)
_BARS = 90  # the height of a title bar and a task bar


class Display:
    def __init__(self, fullscreen: bool, size: tuple[int, int] | None) -> None:
        _start_video()
        self.window = pygame.Window("Wildgrid", _fitting(size), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.window.get_surface()  # Pictures cannot be converted until a surface exists.
        self.is_fullscreen = self.is_minimised = False
        self._is_maximised = self._pointer_is_stale = False
        self._allows_typing = True
        # A window that goes fullscreen while maximised forgets where it stood before.
        self._place, self._is_place_lost = self.window.position, False
        if fullscreen:
            self.toggle_fullscreen()

    @property
    def surface(self) -> pygame.Surface:
        # Asked for afresh, and never cut into sub-surfaces: those dangle after a resize.
        return self.window.get_surface()

    @property
    def windowed_size(self) -> tuple[int, int] | None:
        return None if self.is_fullscreen or self._is_maximised else self.window.size

    @property
    def _fills_the_width(self) -> bool:
        """The news that it is maximised may come after the news that it has moved."""
        return any(0 <= width - self.window.size[0] < width / 10 for width, _ in pygame.display.get_desktop_sizes())

    def toggle_fullscreen(self) -> None:
        self.is_fullscreen, self._pointer_is_stale = not self.is_fullscreen, True
        if self.is_fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
            if self._is_maximised:
                self.window.maximize()
                self._is_place_lost = True

    def allow_typing(self, is_allowed: bool) -> None:
        """While it is allowed, an input method for Chinese or Japanese takes the letter keys for itself."""
        if is_allowed != self._allows_typing:
            self._allows_typing = is_allowed
            (pygame.key.start_text_input if is_allowed else pygame.key.stop_text_input)()

    def in_window(self, pixels: pygame.Rect) -> pygame.Rect:
        return pygame.Rect([side * self.window.size[0] / self.surface.width for side in pixels])

    def notice(self, event: Event) -> None:
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMINIMIZED):
            self.is_minimised = event.type == pygame.WINDOWMINIMIZED
            if not self.is_fullscreen and not self.is_minimised:
                self._is_maximised = event.type == pygame.WINDOWMAXIMIZED
        elif event.type == pygame.WINDOWMOVED:
            if self.windowed_size and not self._is_place_lost and not self._fills_the_width:
                self._place = self.window.position
        elif event.type in (pygame.WINDOWSHOWN, pygame.WINDOWFOCUSGAINED):
            self.is_minimised = False
        # The news that it is restored may come before or after its new size.
        if self._is_place_lost and self.windowed_size and not self._fills_the_width:
            self.window.position, self._is_place_lost = self._place, False

    def pointer(self, event: Event) -> Vector2:
        """Where a mouse event happened, in the surface's pixels, of which a dense screen has more than the window."""
        place = Vector2(event.pos)
        if self._pointer_is_stale and pygame.display.get_driver() not in ("dummy", "offscreen", "wayland"):
            # After a change of mode SDL reports the old place until the mouse moves.
            place = Vector2(pygame.mouse.get_pos(desktop=True)) - self.window.position
            self._pointer_is_stale = place != Vector2(event.pos)
        return place * self.surface.width / self.window.size[0]


def _fitting(size: tuple[int, int] | None) -> tuple[int, int]:
    """The size that the window was left at, unless the screen has shrunk since."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if size and SMALLEST[0] <= size[0] <= width and SMALLEST[1] <= size[1] <= height:
        return size
    roomy = max(1.0, height / 1080)
    return max(SMALLEST[0], min(int(1280 * roomy), width)), max(SMALLEST[1], min(int(720 * roomy), height - _BARS))


def _start_video() -> None:
    advice = "There is no display to open a window on. To run a world without one, try: wildgrid sim classic"
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or an input method's candidates stay hidden
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{advice} ({error})") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise InputError(advice)
    pygame.font.init()
