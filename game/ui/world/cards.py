"""Where each card goes, and the room that they leave for the board."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.language import tr
from game.play.danger import Danger
from game.play.remark import Remark, StormForecast
from game.play.session import Session
from game.sim.spec.species import Species
from game.sim.spec.verbs import LIFT
from game.ui.devices.actions import HEADINGS, Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.world.cursor import Cursor
from game.ui.world.hands import Hands
from game.ui.world.lab import heredity_card
from game.ui.world.lab.heredity_card import HeredityCard
from game.ui.world.lab.traits_card import TraitsCard
from game.ui.world.panels import button_row, census, clock, goal, hold, inspector, log, palette, player, transport
from game.ui.world.panels.census import OpenPage
from game.ui.world.panels.curves import GraphStyle

_MARGIN, _GAP, _SIDE, _LEAST_LOG = 12, 8, 336, 96
_WIDEST_NOTICE, _TALLEST_LAB = 560, 560


class Extras(NamedTuple):
    """What the cards show beside the snapshot."""

    lesson: str = ""  # a line of teaching, in which a name such as {throw} stands for its key
    rewinds: float | None = None  # those left, where they are counted; they may be infinite
    title: str = ""  # of a voyage's island
    subtitle: str = ""
    meanings: Mapping[str, Remark] = {}  # what each species would mean at Home
    wards: Collection[str] = ()  # those that must thrive there
    next_boon: Remark | None = None
    prospect: StormForecast | None = None
    quarry: int = 0  # the cell of what the creature that is pointed at is after
    unusual: Sequence[Species] = ()  # in a puzzle, those that do not behave as on the Voyage


class Cards:
    def __init__(self, services: Services, session: Session, cursor: Cursor, hands: Hands) -> None:
        self.services, self.session, self.cursor, self.hands = services, session, cursor, hands
        self.is_log_open = not session.snapshot.player and not session.snapshot.now.died_on
        self.traits, self.heredity, self.graph_style = TraitsCard(session), HeredityCard(), GraphStyle()

    def draw(self, ui: Ui, danger: Danger, open_page: OpenPage, extras: Extras) -> FRect:
        """Returns the room for the board, which a card that comes and goes does not change."""
        snapshot, rect = self.session.snapshot, ui.screen.inflate(-2 * _MARGIN, -2 * _MARGIN)
        if self._has_transport:
            transport.draw(ui, cut_bottom(rect, 84, _GAP), self.session, self.graph_style)
        foot = self._draw_foot(ui, rect.copy(), danger, extras)
        has_side = self.is_log_open or self._has_palette or self.traits.is_open
        top = cut_top(rect, max(goal.height(snapshot), clock.HEIGHT), _GAP)
        goal.draw(ui, cut_left(top, goal.WIDTH, _GAP).move_to(height=goal.height(snapshot)), snapshot, extras.unusual)
        place = cut_right(top, _SIDE if self.is_log_open else clock.WIDTH, _GAP).move_to(height=clock.HEIGHT)
        clock.draw(ui, place, snapshot, self.session.clock, self.session.destination is not None, self._tools(extras))
        self._draw_notice(ui, top, extras)
        if has_side:
            side = cut_right(rect, _SIDE, _GAP)
            cut_bottom(side, button_row.HEIGHT + 2 * _GAP if snapshot.player or not self.is_log_open else 0)
            self._draw_side(ui, side, open_page)
        cut_bottom(rect, foot)
        if not self.is_log_open or self.traits.is_open:
            self._draw_floating_inspector(ui, rect)
        return rect

    @property
    def _has_transport(self) -> bool:
        return self.is_log_open and self.session.snapshot.mode.saves

    @property
    def _has_palette(self) -> bool:
        snapshot = self.session.snapshot
        return bool(self.cursor.brush if snapshot.mode.brush else snapshot.scenario.stock)

    def _tools(self, extras: Extras) -> list[clock.Tool]:
        snapshot, is_open = self.session.snapshot, self.is_log_open
        mode, tools = snapshot.mode, [(Action.LOG, "chart", is_open), (Action.GUIDE, "book", False)]
        if mode.brush:
            tools.append((Action.BRUSH, "brush", bool(self.cursor.brush)))
            tools.append((Action.LAB, "flask", self.traits.is_open))
        if mode.hints:
            tools.append((Action.HINT, "hint", False))
        if is_open:
            tools += [(Action.ZOOM_OUT, "minus", False), (Action.ZOOM_IN, "plus", False), (Action.FIT, "target", False)]
            tools += [(Action.LOOK, "eye", bool(self.cursor.keyed))]
            if snapshot.player:
                tools.append((Action.MARKS, "warning", self.services.settings.danger_marks))
        elif mode.rewind and extras.rewinds is None:
            tools.append((Action.RESTART, "restart", False))
        return [*tools, (Action.PAUSE, "menu", False)]

    def _draw_foot(self, ui: Ui, rect: FRect, danger: Danger, extras: Extras) -> float:
        """Returns its height."""
        snapshot, scenario, bottom = self.session.snapshot, self.session.snapshot.scenario, rect.bottom
        buttons = (
            button_row.of_player(snapshot, snapshot.player, ui.art, self.hands.choosing) if snapshot.player else []
        )
        if not self._has_transport:
            buttons += button_row.of_time(snapshot, self.session.position, extras.rewinds)
        button_row.draw(ui, cut_bottom(rect.copy(), button_row.HEIGHT), buttons)
        if scenario.boat:
            place = cut_bottom(rect, hold.HEIGHT, _GAP)
            place.width = min(hold.width(snapshot), rect.width - button_row.width(buttons))
            hold.draw(ui, place, snapshot, self.hands.unload)
        if height := player.card_height(snapshot):
            best = self.services.settings.best_scores.get(scenario.id, 0)
            player.draw_card(ui, cut_bottom(rect, height, _GAP).move_to(width=player.WIDTH), snapshot, danger, best)
        return max(bottom - rect.bottom, button_row.HEIGHT + 2 * _GAP if buttons else 0)

    def _draw_side(self, ui: Ui, rect: FRect, open_page: OpenPage) -> None:
        cursor, snapshot = self.cursor, self.session.snapshot
        if self._has_palette:
            place = cut_top(rect, min(palette.height(snapshot), rect.height), _GAP)
            palette.draw(ui, place, snapshot, cursor.brush, cursor.choose_brush)
        elif self.traits.is_open:
            self.traits.draw(ui, cut_top(rect, min(rect.height, _TALLEST_LAB), _GAP))
            if rect.height < heredity_card.HEIGHT:
                return
        if not self.is_log_open:
            return
        if (variable := self.heredity.variable(snapshot)) and rect.height >= heredity_card.HEIGHT:
            self.heredity.draw(ui, cut_top(rect, heredity_card.HEIGHT, _GAP), snapshot, variable)
        has_census = not (snapshot.mode.brush and cursor.brush) and rect.height > 2 * _LEAST_LOG - 20
        census_height = min(census.height(snapshot), rect.height - _LEAST_LOG) if has_census else 0
        if not self.traits.is_open and (card := self._inspector(ui, rect.width)):
            if rect.height - census_height > inspector.USUAL_HEIGHT + _LEAST_LOG:
                card.draw(cut_bottom(rect, card.height, _GAP))
            elif rect.height > log.LEAST_HEIGHT:  # The log matters more than the head count, whose place this takes.
                card.draw(cut_top(rect, min(max(card.height, census_height), rect.height), _GAP))
                census_height = 0
        if census_height:
            census.draw(ui, cut_top(rect, census_height, _GAP), snapshot, open_page)
        if rect.height >= log.LEAST_HEIGHT:
            log.draw(ui, rect, snapshot, cursor.view.spotlight)

    def _inspector(self, ui: Ui, width: float) -> inspector.Inspector | None:
        how = tr("Enter follows it.") if self.cursor.keyed else tr("A right click follows it.")
        portrait = self.cursor.portrait
        return inspector.Inspector(ui, width, self.session.snapshot, portrait, how) if portrait else None

    def _draw_floating_inspector(self, ui: Ui, room: FRect) -> None:
        """On the side away from what it tells of."""
        if self.cursor.portrait and not self.hands.choosing and (card := self._inspector(ui, 270)):
            is_left = self.cursor.view.camera.pixel_of(self.cursor.portrait.cell).x / ui.scale < room.centerx
            card.draw((cut_right if is_left else cut_left)(room.copy(), 270).move_to(height=card.height))

    def _draw_notice(self, ui: Ui, rect: FRect, extras: Extras) -> None:
        prompt = self._prompt()
        if not (text := prompt or ui.keyboard.fill(extras.lesson) or self._first_hint(ui)):
            return
        half = min(ui.screen.centerx - rect.left, rect.right - ui.screen.centerx)
        width = min(ui.width(text, 15) + 32, _WIDEST_NOTICE, rect.width if half < 230 else 2 * half)
        size = next((one for one in (15, 14) if _height(ui, text, width, one) <= rect.height), 13)
        if len(ui.wrap(text, width - 28, size)) == 2:  # Two even lines read better than a line and a word.
            width = min(width, ui.width(text, size) / 2 + 100)
        card = FRect(ui.screen.centerx - width / 2, rect.y, width, _height(ui, text, width, size))
        card.left = max(rect.left, min(card.left, rect.right - width))
        ui.paragraph(text, ui.card(card, "notice", "accent" if prompt else None).inflate(0, 1), size, align=0.5)

    def _prompt(self) -> str:
        if self.hands.choosing:
            lifts = {aim.verb == LIFT for aim in self.hands.aims}
            deed = tr("Lift or put down") if len(lifts) > 1 else tr("Lift") if True in lifts else tr("Put down")
            return tr(
                "{deed}: choose a direction · Esc cancels",
                deed=tr("Throw") if self.hands.choosing is Action.THROW else deed,
            )
        if self.cursor.keyed:
            use = tr("Enter puts · Tab picks") if self.cursor.brush else tr("Enter follows")
            return tr("Arrows move the cursor · {use} · Esc ends", use=use)
        return ""

    def _first_hint(self, ui: Ui) -> str:
        key, snapshot = ui.keyboard.label, self.session.snapshot
        if snapshot.last or self.session.clock.is_running or self.cursor.brush or snapshot.scenario.goal:
            return ""
        if not snapshot.player:
            return ui.keyboard.fill(tr("{run} runs the world · {step} plays one turn · {help} for help"))
        diagonals = " ".join(key(action) for action in list(HEADINGS)[4:])
        moves = tr("Arrows") if snapshot.board.grid.shape == "cross" else tr("Arrows and {keys}", keys=diagonals)
        return ui.keyboard.fill(tr("{keys} move · {journal} opens the log · {help} for help", keys=moves))


def _height(ui: Ui, text: str, width: float, size: int) -> float:
    return ui.height(text, width - 28, size) + 20
