"""The world screen put together: where the board and each panel go."""

from pygame import FRect, Vector2

from game.play.danger import Danger
from game.play.snapshot import Frame
from game.ui.board import marks
from game.ui.devices.actions import HEADINGS, Action
from game.ui.draw.layout import cut_bottom, cut_right, cut_top
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.panels import census, header, inspector, log, palette, player, transport
from game.ui.world.panels.census import OpenPage
from game.ui.world.panels.minimap import Minimap
from game.ui.world.play import Play

_SIDE, _LEAST_LOG = 336, 96
_ZOOM_A_NOTCH = 1.25


class WorldScreen:
    def __init__(self, play: Play) -> None:
        self.play, self._minimap = play, Minimap()
        self._shown: object = None
        self._room = FRect()

    def draw(self, ui: Ui, open_page: OpenPage) -> None:
        frame, danger = self.play.frame, self.play.foresight.danger
        self._room = self._draw_panels(ui, frame, danger, open_page)
        self._add_board(ui, self._room)
        self._draw_board(ui, self._room, frame, danger)
        self._shown = self._news()

    def touch_up(self, ui: Ui) -> bool:
        """The panels cost as much as the board, and seldom change while it moves."""
        if self._shown != self._news():
            return False
        self._draw_board(ui, self._room, self.play.frame, self.play.foresight.danger)
        return True

    def _news(self) -> object:
        """All that the panels and the controls depend on, and that can change without input."""
        play = self.play
        clock = play.session.destination, play.pace.is_running
        return play.frame, play.foresight.danger, play.hand.portrait, clock, play.view.camera.is_moving

    def _draw_panels(self, ui: Ui, frame: Frame, danger: Danger, open_page: OpenPage) -> FRect:
        """Returns the room that they leave for the board."""
        play, rect = self.play, ui.screen.inflate(-28, -24)
        ui.surface.fill(ui.colour("background"))
        top, foot = cut_top(rect, 30, 12), cut_bottom(rect, 84, 8)
        side, status = cut_right(rect, _SIDE, 12), cut_right(top, _SIDE, 12)
        transport.draw(ui, foot, frame, play.pace, play.session.position, play.seek)
        lit = {Action.LOOK: play.hand.cursor, Action.MARKS: play.context.settings.danger_marks}
        header.draw_title(ui, top, frame, {action for action, is_on in lit.items() if is_on})
        header.draw_status(ui, status, frame, play.pace, play.session.destination is not None, bool(play.hand.brush))
        player.draw_goal(ui, rect, frame)
        self._draw_side(ui, side, frame, danger, open_page)
        return rect

    def _draw_side(self, ui: Ui, rect: FRect, frame: Frame, danger: Danger, open_page: OpenPage) -> None:
        play, hand, scenario = self.play, self.play.hand, frame.scenario
        if height := player.card_height(frame):
            best = play.context.settings.best_scores.get(scenario.id, 0)
            player.draw_card(ui, cut_top(rect, height, 8), frame, danger, best)
        if scenario.stock if scenario.goal else hand.brush:
            place = cut_top(rect, min(palette.height(frame), rect.height - _LEAST_LOG), 8)
            palette.draw(ui, place, frame, hand.brush, hand.choose_brush)
        has_census = (scenario.goal or not hand.brush) and rect.height > 2 * _LEAST_LOG - 20
        census_height = min(census.height(frame), rect.height - _LEAST_LOG) if has_census else 0
        if hand.portrait:
            how = "Enter follows it." if hand.cursor else "A right click follows it."
            card = inspector.Inspector(ui, rect.width, frame, hand.portrait, how)
            if rect.height - census_height > inspector.USUAL_HEIGHT + _LEAST_LOG:
                card.draw(cut_bottom(rect, card.height, 8))
            else:  # The log matters more than the head count, whose place the card takes.
                card.draw(cut_top(rect, min(max(card.height, census_height), rect.height), 8))
                census_height = 0
        if census_height:
            census.draw(ui, cut_top(rect, census_height, 8), frame, open_page)
        if rect.height >= log.LEAST_HEIGHT:
            log.draw(ui, rect, frame, play.view.spotlight)

    def _add_board(self, ui: Ui, rect: FRect) -> None:
        play, view, hand, scale = self.play, self.play.view, self.play.hand, ui.scale
        camera = view.camera

        def click(point: Vector2, button: int) -> None:
            ui.focus.name = None
            if word := hand.click(point * scale, button):
                play.move(word)

        def zoom(point: Vector2, notches: float) -> None:
            view.zoom_by(_ZOOM_A_NOTCH**notches, point * scale)

        control = Control("Board", rect, on_point=click, on_wheel=zoom, takes_focus=False)
        control.on_drag = lambda start, end, button: hand.drag(start * scale, end * scale, button)
        is_pointed_at = ui.add(control) and ui.focus.is_pointing
        hand.hovered = camera.cell_at(ui.focus.pointer * scale) if is_pointed_at else None

    def _draw_board(self, ui: Ui, rect: FRect, frame: Frame, danger: Danger) -> None:
        view, camera, scale = self.play.view, self.play.view.camera, ui.scale
        view.draw(ui, rect, frame, danger)
        with ui.clipped(rect):
            self._draw_pointers(ui, frame)
        self._minimap.draw(ui, rect, view)
        if hint := self._hint(ui, frame):
            pill = FRect(0, rect.bottom - 38, min(rect.width - 20, ui.width(hint) + 28), 28)
            pill.centerx = rect.centerx
            if frame.player and pill.inflate(120, 120).collidepoint(camera.pixel_of(frame.player.cell) / scale):
                pill.top = rect.top + 10
            ui.box(pill, "background", 14)
            ui.text(hint, pill.center, align=0.5, room=pill.width - 16)

    def _draw_pointers(self, ui: Ui, frame: Frame) -> None:
        play, camera = self.play, self.play.view.camera
        aim = play.context.gamepads.aim
        step = camera.grid.directions.get(play.word_for(aim)) if aim else None
        if frame.player and step:
            marks.plaque(ui.surface, camera, frame.player.cell + step, ui.colour("accent"))
        if play.hand.cell and (play.hand.cursor or play.view.shows_sprites):
            marks.plaque(ui.surface, camera, play.hand.cell, ui.colour("accent" if play.hand.brush else "text"))
        radius = max(8, 0.7 * camera.tile / ui.scale)
        for cell in filter(None, (frame.followed, play.view.spotlit)):
            marks.beacon(ui, play.view.figures.pixel_of(cell, camera), "ability", radius)

    def _hint(self, ui: Ui, frame: Frame) -> str:
        play, key = self.play, ui.keyboard.label
        if play.hand.cursor:
            use = "Enter puts · Tab picks" if play.hand.brush else "Enter follows"
            return f"Arrows move the cursor · {use} · Esc ends"
        if frame.last or play.pace.is_running or play.hand.brush or frame.scenario.goal:
            return ""
        if not frame.player:
            return f"{key(Action.RUN)} runs the world · {key(Action.STEP)} plays one turn · {key(Action.HELP)} for help"
        diagonals = " ".join(key(action) for action in list(HEADINGS)[4:])
        moves = "Arrows" if frame.board.grid.shape == "cross" else f"Arrows and {diagonals}"
        return f"{moves} move · {key(Action.STEP)} waits · {key(Action.RUN)} runs · {key(Action.HELP)} for help"
