"""Home, where a voyage is between its islands: the land, the web of life, and along the foot whatever is to be done."""

from pygame import FRect, Vector2

from game.language import tr
from game.play.home_view import HomeView
from game.play.home_words import field_notes, season_text, star_text
from game.play.island import Island
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names, terms_text
from game.play.web_picture import WebPicture, stars_in_sight, web_picture
from game.sim.state.arrays import EMPTY
from game.ui.devices.actions import CANCELS, CONFIRMS, HEADINGS, Action
from game.ui.devices.sound import Soundscape
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.menus.guide import GuideScene
from game.ui.menus.help import HelpScene
from game.ui.menus.pause import PauseScene
from game.ui.scene import Push, Sail, Scene
from game.ui.services import Services
from game.ui.voyage import ink, stars_card, stores_card, web_card
from game.ui.voyage.boat_strip import BoatStrip
from game.ui.voyage.boon_strip import BoonStrip
from game.ui.voyage.chart_strip import ChartStrip
from game.ui.voyage.ending_strip import ReckoningStrip, StoryStrip
from game.ui.voyage.home_board import HomeBoard
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.ui.world.layer import CardLayer
from game.ui.world.scene import WorldScene
from game.voyage.chart import can_still_win, tasks_at
from game.voyage.journal import Journal
from game.voyage.sinking.casting import rules_of
from game.voyage.verdict import Star

Strip = ChartStrip | BoatStrip | BoonStrip | ReckoningStrip | StoryStrip
_MARGIN, _UNDER_THE_TITLE, _AWAKE_SECONDS = 12, 38, 20


def scene_for(services: Services, sailing: VoyageSession) -> Scene:
    if sailing.voyage.phase != "island":
        return HomeScene(services, sailing)
    island = Island(sailing, services.settings.history_mib * 2**20)
    return WorldScene(services, island.session, island)


class HomeScene(Scene):
    is_sheet = False
    toasts_at = 70
    soundscape = Soundscape("home")

    def __init__(self, services: Services, sailing: VoyageSession) -> None:
        super().__init__(services)
        self.sailing = self._sailing = sailing
        self._board = HomeBoard(sailing.home.prospect.snapshot) if sailing.home else None
        self._drawn: object = None
        self._small_cards, self._land, self._in_the_open = CardLayer(), FRect(), FRect()
        self._since_input = 0.0
        self._stars: list[Star] = []  # as they last stood, while a forecast is being made
        self._catch_up()
        services.display.window.title = f"Wildgrid: {tr('Voyage')}"

    def _catch_up(self) -> None:
        sailing, view = self._sailing, self._sailing.home
        self.voyage, self._lapse = sailing.voyage, sailing.lapse
        self._names = Names(self.services.installed.library, view.world.scenario if view else None)
        self.strip = self._strip_for(sailing, view)
        self._heard: object = None
        if self._lapse:
            self.focus.id = "skip"
        elif not (self.focus.id == "tool" and self.voyage.phase == "chart"):
            self.focus.id = self.strip.first_focus
        self._is_hopeless = view and isinstance(self.strip, ChartStrip) and not can_still_win(self.voyage, view.web)

    def _strip_for(self, sailing: VoyageSession, view: HomeView | None) -> Strip:
        if self.voyage.end:
            return StoryStrip(self.services, sailing, self.voyage.end, self._names)
        if self.voyage.phase == "settling" and view:
            return BoatStrip(sailing, view, self._names)
        if self.voyage.phase == "boon":
            return BoonStrip(sailing, self._names)
        if self.voyage.phase == "reckoning":
            return ReckoningStrip(sailing, self._names)
        return ChartStrip(sailing, self._names)

    @property
    def frame_rate(self) -> int:
        if self._lapse or (self._board and self._board.view.is_moving):
            return 60
        is_awake = self._since_input < _AWAKE_SECONDS and not self.services.settings.reduced_motion
        return 15 if is_awake or self._drawn != self._news else 0

    @property
    def _news(self) -> object:
        if isinstance(self.strip, StoryStrip):
            return self.strip, self.strip.journal.done()
        return self.strip, self._sailing.is_busy, self._sailing.home and self._sailing.home.forecast

    def update(self, seconds: float) -> Response:
        sailing, is_still = self._sailing, self.services.settings.reduced_motion
        self._since_input += seconds
        sailing.update()
        if sailing.voyage.phase == "island":
            self.services.play_sound("sail")
            return Sail(sailing)
        if sailing.lapse and sailing.lapse.progress == 1:
            sailing.lapse = None
        if sailing.voyage is not self.voyage or sailing.lapse is not self._lapse:
            if self._lapse and not sailing.lapse and self.voyage.died_out and not self.voyage.is_over:
                self.services.toasts.say(
                    tr("The {who} died out this season.", who=self._names.plurals(self.voyage.died_out))
                )
            self._catch_up()
            self._play_sound()
            if self._lapse and self._board and not is_still:
                self._board.land(self._lapse.snapshot)
        if self._board and sailing.home:
            if self._lapse and not self._board.landing and self._lapse.pass_time(seconds):
                self._board.show(self._lapse.snapshot, 0 if is_still else 1 / self._lapse.rate)
            elif (shown := self._lapse or sailing.home.prospect).snapshot is not self._board.snapshot:
                self._board.show(shown.snapshot, 0)
            self._board.update(seconds, is_still)
            self._listen(self._board)
        return None

    def _listen(self, board: HomeBoard) -> None:
        """Home sounds of its grounds, and of what lives there."""
        if self._heard is not board.snapshot:
            self._heard = board.snapshot
            self.soundscape = Soundscape("home", board.view.ground_shares(), voices=board.voices)

    def _play_sound(self) -> None:
        if self._lapse:
            self.services.play_sound("rescue")
        elif self.voyage.phase in ("won", "boon"):
            self.services.play_sound("win" if self.voyage.is_over else "ability")

    def handle(self, action: Action) -> Response:
        self._since_input = 0
        if isinstance(strip := self.strip, BoatStrip) and strip.is_placing and self._board:
            grid, (across, down) = self._board.snapshot.board.grid, HEADINGS.get(action, (0, 0))
            x, y = grid.xy(strip.settling.cell_in_hand)
            if (across or down) and grid.holds(x + across, y + down):
                strip.settling.move_to(grid.cell(x + across, y + down))
            strip.is_placing = action not in (*CONFIRMS, *CANCELS)
            return None
        match action:
            case Action.PAUSE:
                return Push(PauseScene(self.services, False, terms_text(self.voyage.terms, self._sailing.catalogue)))
            case Action.HELP:
                return Push(HelpScene(self.services))
            case Action.GUIDE:
                return Push(self._guide())
        return self.focus.navigate(action)

    def _guide(self) -> GuideScene:
        catalogue, view = self._sailing.catalogue, self._sailing.home
        if not (view and self.voyage.has_storm and (storms := tasks_at(len(self.voyage.chart), catalogue))):
            return GuideScene(self.services, catalogue.guide)
        voyages = [entry.voyage for entry in self.services.save_queue.soon(Journal.read).result().entries]
        notes = field_notes([self.voyage, *voyages], view.web, self._names)
        return GuideScene(self.services, rules_of(storms[0], catalogue), notes=notes)  # The storm has every species.

    def _skip(self) -> None:
        self._sailing.lapse = None

    def draw(self, ui: Ui) -> None:
        self._drawn, view = self._news, self._sailing.home
        room = ui.screen.inflate(-2 * _MARGIN, -2 * _MARGIN)
        strip = cut_bottom(room, max(186, min(216, 0.28 * ui.screen.height)), 10)
        side = cut_right(room, web_card.WIDTH, 6)
        if self._board and view:
            self._land = room.inflate(0, -_UNDER_THE_TITLE).move(0, _UNDER_THE_TITLE / 2)
            self._in_the_open = FRect(0, 0, side.left, strip.top)
            self._draw_land(ui, self._board, view)
        else:
            ui.surface.fill(ui.colour("background"))
        with self._small_cards.drawing(ui):
            self._draw_title(ui, cut_top(room.copy(), 40))
            if not self._lapse:
                stores_card.draw(ui, cut_bottom(room, stores_card.HEIGHT), self._sailing, self._names)
        self._small_cards.lay_on(ui.surface)
        if view:
            deeds = self.strip.deeds() if isinstance(self.strip, BoatStrip) and not self._lapse else {}
            web_card.draw(ui, side, view.web, self._names, self._web_picture(ui, view), self.voyage.tier.wards, deeds)
        has_won = self.voyage.phase == "won" and not self._lapse
        inside = ui.card(strip, "strip", "good" if has_won else None).inflate(-8, -2)
        if self._lapse:
            self._draw_lapse(ui, inside, self._lapse.progress)
            return
        if self._is_hopeless:
            self._draw_way_out(ui, cut_top(room.move(0, 50), 44))
        self.strip.draw(ui, inside)

    def touch_up(self, ui: Ui) -> bool:
        """The two large cards stay as they are, and so does the rim of sea round them."""
        view = self._sailing.home
        if self._lapse or self._is_hopeless or self._drawn != self._news or not (self._board and view):
            return False
        with ui.clipped(self._in_the_open):
            self._draw_land(ui, self._board, view)
            self._small_cards.lay_on(ui.surface)
        return True

    def _draw_land(self, ui: Ui, board: HomeBoard, view: HomeView) -> None:
        room, is_still = self._land, not self._lapse
        board.draw(ui, room, self.voyage.rescued if is_still else (), view.prospect.placed if is_still else ())

        def click(point: Vector2, _: int) -> None:
            if isinstance(self.strip, BoatStrip) and (cell := board.cell_at(ui, point)):
                self.strip.settling.move_to(cell)
                self.strip.is_placing = False

        ui.add(Control("land", room.copy(), on_point=click, takes_focus=False))
        cell = board.cell_at(ui, ui.focus.pointer) if ui.focus.is_pointing and is_still else None
        if cell and (kind := board.snapshot.board.kinds[cell]) != EMPTY:
            side = board.view.camera.tile / ui.scale
            box = FRect(0, 0, side, side).move_to(center=board.view.camera.pixel_of(cell) / ui.scale)
            tip = self._life_of(cell, tr(board.snapshot.scenario.of(kind).label))
            ui.add(Control("creature", box, on_point=click, tip=tip, takes_focus=False))

    def _life_of(self, cell: int, label: str) -> str:
        if not (stop := self.voyage.rescued.get(cell)):
            return label
        return tr("{name}, saved from {island}", name=label, island=tr(self.voyage.visits[stop - 1].name))

    def _draw_title(self, ui: Ui, rect: FRect) -> None:
        ui.button(cut_right(rect, 36, 6).inflate(0, -4), "pause", "", Action.PAUSE, "menu")
        ui.button(cut_right(rect, 36, 6).inflate(0, -4), "guide", "", Action.GUIDE, "book")
        name = tr(self.voyage.land) if self.voyage.land else tr("Home")
        snapshot = self._board.snapshot if self._board else None
        when = season_text(self.voyage, snapshot.scenario, snapshot.now.turn) if snapshot else ""
        if (view := self._sailing.home) and not self._lapse:
            self._stars = stars_in_sight(self.voyage, view) or self._stars
        plate = cut_left(rect, min(0.58 * rect.width, ui.width(name, 28, True) + ui.width(when) + 60), 6)
        if view and self._stars:
            stars_card.draw(
                ui, rect, self._stars, lambda star: star_text(star, self.voyage.tier, view.web, self._names)
            )
        rect = ui.card(plate, "title").inflate(0, 16)
        cut_left(rect, ink.heading(ui, name, rect.midleft, 26, 0.6 * rect.width), 10)
        ui.text(when, rect.move(0, 3).midleft, ink="quiet", room=rect.width)

    def _draw_lapse(self, ui: Ui, rect: FRect, progress: float) -> None:
        button = cut_right(rect, 200, 24)
        ui.button(button.inflate(0, 56 - button.height), "skip", tr("Skip to the end"), self._skip, "step")
        title = tr("The years pass") if self.voyage.is_over else tr("A season passes")
        rect = rect.inflate(0, 64 - rect.height)
        ink.heading(ui, title, cut_top(rect, 36, 10).midleft, 26, rect.width)
        ui.box(bar := cut_top(rect, 10), "control", 5)
        ui.box(cut_left(bar, bar.width * progress), "ability", 5)

    def _draw_way_out(self, ui: Ui, row: FRect) -> None:
        rect = ui.card(row, "hopeless", "danger").inflate(8, 6)
        ui.button(cut_right(rect, 190, 10), "end-now", tr("End the voyage"), self._sailing.reckon, "flag")
        ui.text(tr("No route that is left can fill the web."), rect.midleft, 15, "danger", True, room=rect.width)

    def _web_picture(self, ui: Ui, view: HomeView) -> WebPicture:
        if self._lapse:
            return WebPicture(self._lapse.counts)
        sighted = self.strip.sighted(ui) if isinstance(self.strip, ChartStrip) else []
        return web_picture(self.voyage, view, self._names, web_card.looked_at(ui), sighted)

    def uncover(self) -> None:
        self._since_input = 0

    def secure(self) -> str:
        return self._sailing.secure()
