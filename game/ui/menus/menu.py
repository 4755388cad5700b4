"""The menu: the title over a live world."""

from concurrent.futures import Future
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface

from game.history import slots
from game.play.snapshot import Board
from game.sim.scenario import Scenario, random_seed
from game.sim.start import opening
from game.sim.world import World
from game.ui.board.camera import HEX_PITCH
from game.ui.board.view import BoardView
from game.ui.devices.actions import CANCELS, Action
from game.ui.draw.layout import cut_top
from game.ui.menus.challenges import ChallengesScene
from game.ui.menus.guide import GuideScene
from game.ui.menus.help import HelpScene
from game.ui.menus.loading import LoadScene, describe
from game.ui.menus.mods import ModsScene
from game.ui.menus.new_world import NewWorldScene
from game.ui.menus.settings import SettingsScene
from game.ui.scene import Open, Push, Quit, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Choice, Ui
from game.ui.widgets.focus import Response

_TICK_SECONDS = 0.9
_AWAKE_SECONDS = 60
_SCENERY_SIZE = (30, 18)
_SCENERY_TURNS = 200


class MenuScene(Scene):
    is_sheet = False

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._scenery: tuple[World, BoardView] | None = None
        self._latest: slots.Entry | None = None
        self._since_tick = self._since_input = 0.0
        self._is_stale = True
        self._listing: Future[list[slots.Entry]] | None = None

    @property
    def frame_rate(self) -> int:
        is_resting = self.services.settings.reduced_motion or self._since_input > _AWAKE_SECONDS
        return 0 if is_resting and not self._is_stale else 30

    def uncover(self) -> None:
        self._is_stale, self._listing, self._since_input = True, None, 0

    def handle(self, action: Action) -> Response:
        self._since_input = 0
        if action is Action.HELP:
            return Push(HelpScene(self.services))
        return None if action in CANCELS else self.focus.navigate(action)

    def update(self, seconds: float) -> Response:
        self._since_input += seconds
        if self._scenery and self.frame_rate:
            world, view = self._scenery
            self._since_tick += seconds
            view.update(seconds, is_still=False)
            if self._since_tick > _TICK_SECONDS:
                self._since_tick, events = 0, world.play()
                view.show(_board_of(world), events, 0.45)
                self._scenery = None if world.turn > _SCENERY_TURNS else self._scenery
        return None

    def draw(self, ui: Ui) -> None:
        if self._is_stale:
            self._look_for_a_game()
        self._draw_scenery(ui)
        rect = FRect(64, max(40, ui.screen.centery - 290), 280, 600)
        title = cut_top(rect, 64, 2)
        ui.icon("logo", (title.x + 26, title.centery + 2), 56, None)
        ui.text("Wildgrid", (title.x + 66, title.centery), 56, bold=True)
        ui.text("A living world, one turn at a time.", cut_top(rect, 28, 22).midleft, 18, ui.mix("quiet", "text", 0.5))
        for number, choice in enumerate(self._choices()):
            ui.button(cut_top(rect, 42, 8), *choice, primary=number == 0)
            if choice[0] == "continue" and self._latest:
                ui.text(describe(self._latest), cut_top(rect, 14, 12).center, 14, "quiet", align=0.5, room=rect.width)

    def _look_for_a_game(self) -> None:
        self.services.display.window.title = "Wildgrid"
        self._listing = self._listing or self.services.save_queue.listing("autosave*")
        before, self._is_stale = self._latest, not self._listing.done()
        self._latest = None if self._is_stale else slots.to_continue(self._listing.result())
        if self._latest != before or not self.focus.id:
            self.focus.id = self._choices()[0][0]

    def _choices(self) -> list[Choice]:
        services = self.services
        return [
            *([("continue", "Continue", Open(self._latest.path), "run")] if self._latest else []),
            ("new-world", "New world", lambda: Push(NewWorldScene(services)), "dice"),
            ("challenges", "Challenges", lambda: Push(ChallengesScene(services)), "flag"),
            ("load", "Load", lambda: Push(LoadScene(services)), "folder"),
            (
                "field-guide",
                "Field guide",
                lambda: Push(GuideScene(services)),
                "book",
            ),
            ("mods", "Mods", lambda: Push(ModsScene(services)), "mod"),
            ("settings", "Settings", lambda: Push(SettingsScene(services)), "gear"),
            ("quit", "Quit", Quit(), "close"),
        ]

    def _draw_scenery(self, ui: Ui) -> None:
        if not self._scenery:
            world = _small_world(next(iter(self.services.installed.library.scenarios.values())))
            self._scenery = world, BoardView(_board_of(world))
        view, whole = self._scenery[1], ui.surface.get_rect()
        view.place(whole, ui.scale)
        camera = view.camera
        covering = max(whole.width / camera.extent.x, whole.height / camera.extent.y / HEX_PITCH**camera.grid.skew)
        camera.zoom = camera.aim_zoom = covering + 0.5
        view.draw_ground(ui.surface, ui.art)
        view.draw_organisms(ui.surface, ui.art)
        ui.surface.blit(_shade((round(640 * ui.scale), whole.height), int(ui.colour("background"))))


def _board_of(world: World) -> Board:
    return Board(world.scenario, world.grid, world.kind.copy(), world.ground)


def _small_world(scenario: Scenario) -> World:
    world = World(scenario.in_small(*_SCENERY_SIZE), random_seed())
    world.fold(opening(world.scenario, world.seed))
    return world


@lru_cache(1)
def _shade(size: tuple[int, int], colour: int) -> Surface:
    """Dark behind the title, and fading out to the right."""
    shade = Surface(size, pygame.SRCALPHA)
    shade.fill(pygame.Color(colour))
    fade = np.cos(np.linspace(-1.2, 1, size[0]).clip(0) * np.pi / 2) ** 2
    pygame.surfarray.pixels_alpha(shade)[:] = 238 * fade[:, None]
    return shade
