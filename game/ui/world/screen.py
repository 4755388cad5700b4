"""The world screen put together: where the board and each panel go."""

from pygame import FRect, Vector2

from game.play.danger import Danger, DangerGauge
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.ui.board import marks
from game.ui.board.view import BoardView
from game.ui.devices.actions import HEADINGS, Action
from game.ui.draw.layout import cut_bottom, cut_right, cut_top
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.cursor import Cursor
from game.ui.world.panels import census, header, inspector, log, palette, player, transport
from game.ui.world.panels.census import OpenPage
from game.ui.world.panels.minimap import Minimap

_SIDE, _LEAST_LOG = 336, 96
_ZOOM_A_NOTCH = 1.25


class WorldScreen:
    def __init__(
        self, services: Services, session: Session, view: BoardView, cursor: Cursor, gauge: DangerGauge
    ) -> None:
        self.services, self.session, self.view, self.cursor, self.gauge = services, session, view, cursor, gauge
        self._minimap = Minimap()
        self._shown: object = None
        self._room = FRect()

    def draw(self, ui: Ui, open_page: OpenPage) -> None:
        snapshot, danger = self.session.snapshot, self.gauge.danger
        self._room = self._draw_panels(ui, snapshot, danger, open_page)
        self._add_board(ui, self._room)
        self._draw_board(ui, self._room, snapshot, danger)
        self._shown = self._news()

    def touch_up(self, ui: Ui) -> bool:
        """The panels cost as much as the board, and seldom change while it moves."""
        if self._shown != self._news():
            return False
        self._draw_board(ui, self._room, self.session.snapshot, self.gauge.danger)
        return True

    def _news(self) -> object:
        """All that the panels and the controls depend on, and that can change without input."""
        clock = self.session.destination, self.session.clock.is_running
        return self.session.snapshot, self.gauge.danger, self.cursor.portrait, clock, self.view.camera.is_moving

    def _draw_panels(self, ui: Ui, snapshot: Snapshot, danger: Danger, open_page: OpenPage) -> FRect:
        """Returns the room that they leave for the board."""
        rect = ui.screen.inflate(-28, -24)
        ui.surface.fill(ui.colour("background"))
        top, foot = cut_top(rect, 30, 12), cut_bottom(rect, 84, 8)
        side, status = cut_right(rect, _SIDE, 12), cut_right(top, _SIDE, 12)
        transport.draw(ui, foot, self.session)
        lit = {Action.LOOK: self.cursor.keyed, Action.MARKS: self.services.settings.danger_marks}
        header.draw_title(ui, top, snapshot, {action for action, is_on in lit.items() if is_on})
        header.draw_status(
            ui, status, snapshot, self.session.clock, self.session.destination is not None, bool(self.cursor.brush)
        )
        player.draw_goal(ui, rect, snapshot)
        self._draw_side(ui, side, snapshot, danger, open_page)
        return rect

    def _draw_side(self, ui: Ui, rect: FRect, snapshot: Snapshot, danger: Danger, open_page: OpenPage) -> None:
        cursor, scenario = self.cursor, snapshot.scenario
        if height := player.card_height(snapshot):
            best = self.services.settings.best_scores.get(scenario.id, 0)
            player.draw_card(ui, cut_top(rect, height, 8), snapshot, danger, best)
        if cursor.brush if snapshot.mode.brush else scenario.stock:
            place = cut_top(rect, min(palette.height(snapshot), rect.height - _LEAST_LOG), 8)
            palette.draw(ui, place, snapshot, cursor.brush, cursor.choose_brush)
        has_census = not (snapshot.mode.brush and cursor.brush) and rect.height > 2 * _LEAST_LOG - 20
        census_height = min(census.height(snapshot), rect.height - _LEAST_LOG) if has_census else 0
        if cursor.portrait:
            how = "Enter follows it." if cursor.keyed else "A right click follows it."
            card = inspector.Inspector(ui, rect.width, snapshot, cursor.portrait, how)
            if rect.height - census_height > inspector.USUAL_HEIGHT + _LEAST_LOG:
                card.draw(cut_bottom(rect, card.height, 8))
            else:  # The log matters more than the head count, whose place the card takes.
                card.draw(cut_top(rect, min(max(card.height, census_height), rect.height), 8))
                census_height = 0
        if census_height:
            census.draw(ui, cut_top(rect, census_height, 8), snapshot, open_page)
        if rect.height >= log.LEAST_HEIGHT:
            log.draw(ui, rect, snapshot, self.view.spotlight)

    def _add_board(self, ui: Ui, rect: FRect) -> None:
        view, cursor, scale = self.view, self.cursor, ui.scale
        camera = view.camera

        def click(point: Vector2, button: int) -> None:
            ui.focus.id = None
            cursor.click(point * scale, button, self.gauge.danger.chances)

        def zoom(point: Vector2, notches: float) -> None:
            view.zoom_by(_ZOOM_A_NOTCH**notches, point * scale)

        control = Control("board", rect, on_point=click, on_grab=cursor.lift_brush, on_wheel=zoom, takes_focus=False)
        control.on_drag = lambda start, end, button: cursor.drag(start * scale, end * scale, button)
        is_pointed_at = ui.add(control) and ui.focus.is_pointing
        cursor.hovered = camera.cell_at(ui.focus.pointer * scale) if is_pointed_at else None

    def _draw_board(self, ui: Ui, rect: FRect, snapshot: Snapshot, danger: Danger) -> None:
        view, camera, scale = self.view, self.view.camera, ui.scale
        view.draw(ui, rect, snapshot, danger)
        with ui.clipped(rect):
            self._draw_pointers(ui, snapshot)
        self._minimap.draw(ui, rect, view)
        if hint := self._hint(ui, snapshot):
            pill = FRect(0, rect.bottom - 38, min(rect.width - 20, ui.width(hint) + 28), 28)
            pill.centerx = rect.centerx
            if snapshot.player and pill.inflate(120, 120).collidepoint(camera.pixel_of(snapshot.player.cell) / scale):
                pill.top = rect.top + 10
            ui.box(pill, "background", 14)
            ui.text(hint, pill.center, align=0.5, room=pill.width - 16)

    def _draw_pointers(self, ui: Ui, snapshot: Snapshot) -> None:
        camera = self.view.camera
        aim = self.services.gamepads.aim
        step = camera.grid.directions.get(self.cursor.word_for(aim)) if aim else None
        if snapshot.player and step:
            marks.plaque(ui.surface, camera, snapshot.player.cell + step, ui.colour("accent"))
        if self.cursor.cell and (self.cursor.keyed or self.view.shows_sprites):
            marks.plaque(ui.surface, camera, self.cursor.cell, ui.colour("accent" if self.cursor.brush else "text"))
        radius = max(8, 0.7 * camera.tile / ui.scale)
        for cell in filter(None, (snapshot.followed, self.view.spotlit)):
            marks.beacon(ui, self.view.organisms.pixel_of(cell, camera), "ability", radius)

    def _hint(self, ui: Ui, snapshot: Snapshot) -> str:
        key = ui.keyboard.label
        if self.cursor.keyed:
            use = "Enter puts · Tab picks" if self.cursor.brush else "Enter follows"
            return f"Arrows move the cursor · {use} · Esc ends"
        if snapshot.last or self.session.clock.is_running or self.cursor.brush or snapshot.scenario.goal:
            return ""
        if not snapshot.player:
            return f"{key(Action.RUN)} runs the world · {key(Action.STEP)} plays one turn · {key(Action.HELP)} for help"
        diagonals = " ".join(key(action) for action in list(HEADINGS)[4:])
        moves = "Arrows" if snapshot.board.grid.shape == "cross" else f"Arrows and {diagonals}"
        return f"{moves} move · {key(Action.STEP)} waits · {key(Action.RUN)} runs · {key(Action.HELP)} for help"
