"""The menu: the title over a live world."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.errors import InputError
from game.history import slots
from game.language import tr
from game.play.home_view import home_in
from game.play.snapshot import Board
from game.play.voyage_words import standing
from game.sim.spec.scenario import Scenario, random_seed
from game.sim.start import opening
from game.sim.world import World
from game.ui.board.camera import HEX_PITCH
from game.ui.board.view import BoardView
from game.ui.devices.actions import CANCELS, Action
from game.ui.draw.layout import cut_top, row_of
from game.ui.menus.challenges import ChallengesScene
from game.ui.menus.guide import GuideScene
from game.ui.menus.help import HelpScene
from game.ui.menus.loading import LoadScene, describe
from game.ui.menus.mods import ModsScene
from game.ui.menus.new_world import NewWorldScene
from game.ui.menus.settings import SettingsScene
from game.ui.scene import Open, Push, Quit, Scene
from game.ui.services import Services
from game.ui.voyage.journal import JournalScene
from game.ui.voyage.setting_out import SettingOutScene, resume, set_out
from game.ui.widgets.controls import Choice, Ui
from game.ui.widgets.focus import Control, Reaction, Response
from game.voyage import journal
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms

_TICK_SECONDS = 0.9
_AWAKE_SECONDS = 60
_SCENERY_SIZE = (30, 18)
_SCENERY_TURNS = 200
_BESIDE = 412  # where the title's sheet ends


class _Game(NamedTuple):
    """One to continue."""

    at: float
    about: str
    reaction: Reaction


class MenuScene(Scene):
    is_sheet = False

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._scenery: tuple[World, BoardView] | None = None
        self._sampled: Scenario | World | None = None
        self._home: Future[World | None] | None = None
        self._last_turn = 0  # of the scenery, which then begins again
        self._latest: _Game | None = None
        self._problem = ""
        self._since_tick = self._since_input = 0.0
        self._is_stale = True
        self._looking: tuple[Future[list[slots.Entry]], Future[journal.Entry | None]] | None = None

    @property
    def frame_rate(self) -> int:
        is_resting = self.services.settings.reduced_motion or self._since_input > _AWAKE_SECONDS
        return 0 if is_resting and not self._is_stale else 30

    def uncover(self) -> None:
        self._is_stale, self._looking, self._since_input = True, None, 0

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
                self._scenery = None if world.turn > self._last_turn else self._scenery
        return None

    def draw(self, ui: Ui) -> None:
        if self._is_stale:
            self._look_for_a_game()
        self._draw_scenery(ui, FRect(_BESIDE, 0, ui.screen.width - _BESIDE, ui.screen.height))
        sheet = FRect(32, 0, _BESIDE - 36, 430 if self._latest else 356).move_to(centery=ui.screen.centery)
        ui.paper(sheet)
        rect = sheet.inflate(-56, -60)
        title = cut_top(rect, 64, 2)
        ui.icon("logo", (title.x + 26, title.centery + 2), 56, None)
        ui.text("Wildgrid", (title.x + 66, title.centery), 56, bold=True)
        ui.text(
            tr("A living world, one turn at a time."), cut_top(rect, 28, 22).midleft, 18, ui.mix("quiet", "text", 0.5)
        )
        if latest := self._latest:
            self._draw_entry(
                ui, cut_top(rect, 64, 10), ("continue", tr("Continue"), latest.reaction, "run"), latest.about
            )
        voyage = ("voyage", tr("Voyage"), self._set_out, "sail")
        self._draw_entry(ui, cut_top(rect, 64, 10), voyage, tr("Save who you can from the rising sea"))
        new_world, challenges = row_of(cut_top(rect, 46, 22), 2, 10)
        ui.button(new_world, "new-world", tr("New world"), self._open(NewWorldScene), "dice")
        ui.button(challenges, "challenges", tr("Challenges"), self._open(ChallengesScene), "flag")
        lesser = self._lesser_choices()
        for (id, label, reaction, icon), place in zip(lesser, row_of(cut_top(rect, 42), len(lesser)), strict=True):
            ui.button(place, id, "", reaction, icon, tip=label)

    def _draw_entry(self, ui: Ui, rect: FRect, choice: Choice, about: str) -> None:
        id, label, reaction, icon = choice
        is_first = id == self._first
        ink, quiet = ("on_accent", "on_accent") if is_first else ("text", "quiet")
        ui.plate(
            Control(id, rect, reaction, tip=about * (ui.width(about, 14) > rect.width - 70)),
            "accent" if is_first else "control",
            10,
        )
        ui.icon(icon, (rect.x + 31, rect.centery), 26, ink)
        ui.text(label, (rect.x + 60, rect.centery - 11), 21, ink, True, room=rect.width - 70)
        ui.text(about, (rect.x + 60, rect.centery + 13), 14, quiet, room=rect.width - 70)

    @property
    def _first(self) -> str:
        return "continue" if self._latest else "voyage"

    def _look_for_a_game(self) -> None:
        services = self.services
        services.display.window.title = "Wildgrid"
        is_first_look = not self._looking
        saves, voyage = self._looking = self._looking or (
            services.save_queue.listing("autosave*"),
            services.save_queue.soon(journal.under_way),
        )
        if is_first_look:
            self._home = services.save_queue.soon(_own_home)
        before, self._is_stale = self._latest, not (saves.done() and voyage.done())
        self._latest = None if self._is_stale else self._played_last(saves.result(), self._read(voyage))
        if (self._latest and self._latest.at) != (before and before.at) or not self.focus.id:
            self.focus.id = self._first

    def _read(self, voyage: Future[journal.Entry | None]) -> journal.Entry | None:
        try:
            return voyage.result()
        except InputError as error:
            if error.problems[0] != self._problem:
                self._problem = error.problems[0]
                self.services.toasts.warn(self._problem)
            return None

    def _played_last(self, saves: list[slots.Entry], voyage: journal.Entry | None) -> _Game | None:
        """A puzzle that is finished gives way to a voyage. The other is still under Load, or in the journal."""
        games = []
        if voyage:
            about = tr("Voyage: {standing}", standing=standing(voyage.voyage))
            games.append(_Game(journal.played_at(voyage.path), about, partial(resume, self.services, voyage.path)))
        if (entry := slots.to_continue(saves)) and entry.header and not (voyage and entry.header.is_settled):
            games.append(_Game(entry.header.saved_at, describe(entry), Open(entry.path)))
        return max(games, key=lambda game: game.at, default=None)

    def _set_out(self) -> Response:
        """A newcomer has no tier or kit to choose, and goes straight to the chart."""
        if self.services.save_queue.submit(journal.is_empty).result():
            return set_out(self.services, Terms(seed=random_seed()))
        return Push(SettingOutScene(self.services))

    def _open(self, scene: Callable[[Services], Scene]) -> Reaction:
        return lambda: Push(scene(self.services))

    def _lesser_choices(self) -> list[Choice]:
        return [
            ("journal", tr("Journal of voyages"), self._open(JournalScene), "journal"),
            ("load", tr("Load"), self._open(LoadScene), "folder"),
            ("field-guide", tr("Field guide"), self._open(_guide), "book"),
            ("mods", tr("Mods"), self._open(ModsScene), "mod"),
            ("settings", tr("Settings"), self._open(SettingsScene), "gear"),
            ("quit", tr("Quit"), Quit(), "close"),
        ]

    def _draw_scenery(self, ui: Ui, beside: FRect) -> None:
        """His own Home, whole, in the room beside the title; or else the first world, all over the window."""
        first = next(iter(self.services.installed.library.scenarios.values()))
        home = self._home.result() if self._home and self._home.done() else None
        if not self._scenery or (home or first) is not self._sampled:  # The mods may have changed.
            world, self._sampled = home.copy() if home else _small_world(first), home or first
            self._scenery, self._last_turn = (world, BoardView(_board_of(world))), world.turn + _SCENERY_TURNS
        view, whole = self._scenery[1], ui.surface.get_rect()
        view.place(whole, ui.scale, ui.pixels(beside) if home else None)
        camera = view.camera
        if not home:
            covering = max(whole.width / camera.extent.x, whole.height / camera.extent.y / HEX_PITCH**camera.grid.skew)
            camera.zoom = camera.aim_zoom = covering + 0.5
        view.draw_ground(ui.surface, ui.art)
        view.draw_organisms(ui.surface, ui.art)


def _guide(services: Services) -> GuideScene:
    return GuideScene(services, catalogue_of(services.installed.library).guide, has_lessons=True)


def _board_of(world: World) -> Board:
    return Board(world.scenario, world.grid, world.kind.copy(), world.ground)


def _small_world(scenario: Scenario) -> World:
    world = World(scenario.in_small(*_SCENERY_SIZE), random_seed())
    world.fold(opening(world.scenario, world.seed))
    return world


def _own_home() -> World | None:
    """That of the voyage played last, once an animal lives there."""
    world = home_in(path) if (path := journal.played_last()) else None
    return world if world and world.traits["animal"][world.kind[world.living]].any() else None
