"""A scene is one screen. It says what happens next, and only the stack changes the stack."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import field
from pygame.event import Event

from game.content.library import Recipe
from game.play.clock import Clock
from game.play.start import Start
from game.ui.devices.actions import CANCELS, Action
from game.ui.devices.sound import Soundscape
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Focus, Response, Transition

if TYPE_CHECKING:
    from game.play.voyage_session import VoyageSession


class Scene:
    """As it stands: a sheet over the dimmed scene below, drawn only when there is input."""

    is_sheet = True
    toasts_at: float | None = None  # from the top, rather than at the foot
    first_focus: str | None = None
    backdrop_light = 120  # of 255, for the scene under a sheet
    soundscape: Soundscape | None = Soundscape("harbour")  # None leaves what is playing, as a sheet always does
    sailing: VoyageSession | None = None  # the voyage that it is part of

    def __init__(self, services: Services) -> None:
        self.services = services
        self.focus = Focus(self.first_focus)

    @property
    def frame_rate(self) -> int:
        return 0

    def lets_repeat(self, action: Action) -> bool:
        """Of a key that is held down."""
        return True

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def touch_up(self, ui: Ui) -> bool:
        """Draws only what has moved since the last picture, if it can. The controls stay as they were."""
        return False

    def update(self, seconds: float) -> Response:
        return None

    def use_spare_time(self, deadline: float) -> None:
        """For work that can wait, until that moment of `time.perf_counter`, so that each frame costs much the same."""

    def handle(self, action: Action) -> Response:
        return Pop() if action in CANCELS else self.focus.navigate(action)

    def takes_key(self, event: Event) -> bool:
        """Lets a scene have a key as it is, before it becomes an action."""
        return False

    def notice_release(self, event: Event) -> None:
        """Of a key or a gamepad's button."""

    def secure(self) -> str:
        """It is about to be left. Returns why its work could not be saved, if it could not."""
        return ""

    def cover(self) -> None:
        """Another scene has been put on top."""

    def uncover(self) -> None:
        """It is on top again."""

    def close(self, is_replaced: bool) -> None:
        """It has left the stack: for a new scene, or for one below."""


class Push(Transition, frozen=True):
    scene: Scene


class Pop(Transition, frozen=True):
    """The scene that it uncovers is given the actions in `then`."""

    then: tuple[Action, ...] = ()


def back_with(action: Action) -> Pop:
    return Pop((action,))


class Reset(Transition, frozen=True):
    """Back to the menu, and on to `scene` if there is one, which is given the actions in `then`."""

    scene: Scene | None = None
    then: tuple[Action | Quit, ...] = ()


class Open(Transition, frozen=True):
    """To a world, or the one in a save. Once it is ready, it takes the place of all but the menu."""

    start: Start | Path
    clock: Clock = field(default_factory=Clock)
    notice: str = ""


def open_world(world: str, services: Services) -> Open:
    """By its id, or from a scenario file."""
    return Open(Start.from_recipe(Recipe(world), services.installed.library))


class Sail(Transition, frozen=True):
    """To wherever a voyage has got to, in place of all but the menu."""

    sailing: VoyageSession


class Resume(Sail, frozen=True):
    """To another voyage, leaving whatever is being played."""


class Quit(Transition, frozen=True):
    pass


class Stack:
    def __init__(self, scenes: list[Scene]) -> None:
        self.scenes = scenes

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def backdrop(self) -> Scene:
        return next(scene for scene in reversed(self.scenes) if not scene.is_sheet)

    def change(self, transition: Push | Pop | Reset | Quit) -> None:
        pointer = self.top.focus.pointer
        self.top.focus.pressed = None
        match transition:
            case Push(scene):
                self.top.cover()
                self.scenes.append(scene)
            case Pop():
                self._close_above(len(self.scenes) - 1)
                self.top.uncover()
            case Reset(None):
                self._close_above(1)
                self.top.uncover()
            case Reset(Scene() as scene):
                self._close_above(1, is_replaced=True)
                self.scenes.append(scene)
            case Quit():
                self._close_above(0)
                return
        self.top.focus.pointer = pointer

    def _close_above(self, depth: int, is_replaced: bool = False) -> None:
        while len(self.scenes) > depth:
            scene = self.scenes.pop()
            scene.close(is_replaced)
            scene.focus.forget_controls()
