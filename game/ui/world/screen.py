"""The world screen put together: the board fills the window, and the cards float over it."""

from functools import partial

import pygame
from pygame import FRect, Vector2

from game.play.danger import Danger, DangerGauge
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.ui.board import marks
from game.ui.draw.painter import Painter
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.cards import Cards, Extras
from game.ui.world.cursor import Cursor
from game.ui.world.hands import Hands
from game.ui.world.island.cards import IslandCards, suits
from game.ui.world.layer import CardLayer
from game.ui.world.looking import Looking
from game.ui.world.panels.census import OpenPage
from game.ui.world.panels.minimap import Minimap

_ZOOM_A_NOTCH = 1.25


class WorldScreen:
    def __init__(self, services: Services, session: Session, cursor: Cursor, hands: Hands, gauge: DangerGauge) -> None:
        self.services, self.session, self.cursor, self.hands, self.gauge = services, session, cursor, hands, gauge
        kind_of_cards = IslandCards if suits(session.snapshot.scenario) else Cards
        self.view, self.cards = cursor.view, kind_of_cards(services, session, cursor, hands)
        self.looking = Looking(session, cursor, hands, services.gamepads)
        self.aside = 0.0  # the width of a sheet at the right, for which the cards give way and the board makes room
        self.overhang = (
            0.0  # how far the board's rim of sea may reach under the cards; its sides then leave room for a boat
        )
        self._minimap, self._layer = Minimap(), CardLayer()
        self._shown: object = None
        self._room = FRect()

    def draw(self, ui: Ui, open_page: OpenPage, extras: Extras) -> None:
        self._add_board(ui, ui.screen)
        if self.aside:
            room = ui.screen.inflate(-32, -32)
            room.width -= self.aside + 16
            self.view.foreseen = self.view.underlay = None
            self.view.draw(ui, room, self.session.snapshot, Danger({}))
            return
        under_cards = len(ui.focus.controls)
        with self._layer.drawing(ui):
            self._room = self.cards.draw(ui, self.gauge.danger, open_page, extras).inflate(
                -4 * self.overhang, 2 * self.overhang
            )
        on_cards, ui.focus.controls = ui.focus.controls[under_cards:], ui.focus.controls[:under_cards]
        self._draw_board(ui)
        ui.focus.controls += on_cards  # last, so that they are above the minimap
        self._shown = self._news(extras)

    def touch_up(self, ui: Ui, extras: Extras) -> bool:
        if self._shown != self._news(extras):
            return False
        self._draw_board(ui)
        return True

    def _news(self, extras: Extras) -> object:
        """All that the cards and the controls depend on, and that can change without input."""
        clock = self.session.destination, self.session.clock.is_running
        looks = self.cursor.portrait, self.view.camera.is_moving, self.hands.choosing
        return self.session.snapshot, self.gauge.danger, clock, looks, extras

    def _add_board(self, ui: Ui, rect: FRect) -> None:
        view, cursor, scale = self.view, self.cursor, ui.scale
        camera = view.camera

        def click(point: Vector2, button: int) -> None:
            ui.focus.id = None
            word = self.looking.move_to(camera.cell_at(point * scale))
            if button != pygame.BUTTON_LEFT and self.hands.choosing:
                self.hands.choosing = None
            elif button == pygame.BUTTON_LEFT and word and not (self.hands.choosing or cursor.brush):
                self.session.move(word)
            elif button != pygame.BUTTON_LEFT or cursor.brush or not self.hands.click(camera.cell_at(point * scale)):
                cursor.click(point * scale, button, self.gauge.danger.chances)

        def zoom(point: Vector2, notches: float) -> None:
            view.zoom_by(_ZOOM_A_NOTCH**notches, point * scale)

        control = Control("board", rect, on_point=click, on_grab=cursor.lift_brush, on_wheel=zoom, takes_focus=False)
        control.on_drag = lambda start, end, button: cursor.drag(start * scale, end * scale, button)
        is_pointed_at = ui.add(control) and ui.focus.is_pointing
        cursor.hovered = camera.cell_at(ui.focus.pointer * scale) if is_pointed_at else None

    def _draw_board(self, ui: Ui) -> None:
        snapshot = self.session.snapshot
        self.view.coloured_by = self.cards.heredity.variable(snapshot) if self.cards.heredity.is_colouring else None
        self.view.foreseen = self.looking.foreseen() if self.looking.is_possible else None
        # What is foreseen has words, which the pointers must not cross.
        self.view.underlay = partial(self._draw_pointers, snapshot=snapshot) if self.view.foreseen else None
        self.view.draw(ui, self._room, snapshot, self.gauge.danger, self.hands.aims)
        if not self.view.foreseen:
            self._draw_pointers(ui.for_the_board(), snapshot)
        self._minimap.draw(ui, self._room, self.view)
        self._layer.lay_on(ui.surface)

    def _draw_pointers(self, ui: Painter, snapshot: Snapshot) -> None:
        camera = self.view.camera
        aim = self.services.gamepads.aim
        step = camera.grid.directions.get(self.cursor.word_for(aim)) if aim else None
        if snapshot.player and step:
            landings = {camera.grid.directions[one.direction]: one.cell for one in self.hands.aims}
            cell = landings.get(step, snapshot.player.cell + step)
            marks.plaque(ui.surface, camera, cell, ui.colour("text" if landings else "accent"))
        if self.cursor.cell and (self.cursor.keyed or self.view.shows_sprites):
            marks.plaque(ui.surface, camera, self.cursor.cell, ui.colour("accent" if self.cursor.brush else "text"))
        radius = max(8, 0.7 * camera.tile / ui.scale)
        for cell in filter(None, (snapshot.followed, self.view.spotlit)):
            marks.beacon(ui, self.view.organisms.pixel_of(cell, camera), "ability", radius)
