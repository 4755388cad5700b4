"""The cards of a sinking island. They stand in two columns, and the whole height between them is the board's."""

import math
from functools import partial

from pygame import FRect

from game.language import tr
from game.play.danger import Danger
from game.play.snapshot import Snapshot
from game.sim.asking.rescue import RescueStanding
from game.sim.spec.orders import par_of
from game.sim.spec.scenario import WEATHER, Boon, Scenario
from game.text.goals import clause_text
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of, tiles
from game.ui.widgets.controls import Ui
from game.ui.world.cards import Cards, Extras
from game.ui.world.island import note, roster
from game.ui.world.panels import button_row, hold, player
from game.ui.world.panels.census import OpenPage

_MARGIN, _GAP, _LEFT, _RIGHT = 12, 8, 240, 100
_CLOCK, _HEARTS, _TOOLS, _NOTE, _PROSPECT = 112, 46, 34, 176, 56
_FEW_TURNS, _PIPS_A_ROW = 3, 6


def suits(scenario: Scenario) -> bool:
    return bool(scenario.flood and scenario.goal and scenario.has_player and not scenario.stock)


class IslandCards(Cards):
    def draw(self, ui: Ui, danger: Danger, open_page: OpenPage, extras: Extras) -> FRect:
        """The log brings the usual cards with it."""
        snapshot = self.session.snapshot
        if self.is_log_open or self.traits.is_open or not snapshot.rescue:
            return super().draw(ui, danger, open_page, extras)
        rect = ui.screen.inflate(-2 * _MARGIN, -2 * _MARGIN)
        left, right = cut_left(rect, _LEFT, 4), cut_right(rect, _RIGHT, 4)
        self._draw_tools(ui, cut_bottom(left, _TOOLS, _GAP))
        cut_top(
            left, _draw_manifest(ui, left.move_to(height=left.height - _NOTE), snapshot, snapshot.rescue, extras), _GAP
        )
        self._draw_note(ui, left, extras)
        _draw_clock(ui, cut_top(right, _CLOCK, _GAP), snapshot, snapshot.rescue)
        if hearts := player.hearts_of(snapshot):
            player.draw_hearts(ui, ui.card(cut_top(right, _HEARTS, _GAP), "hearts").inflate(12, 2), *hearts)
        self._draw_buttons(ui, right, extras)
        return rect.inflate(0, 2 * _MARGIN)

    def _draw_tools(self, ui: Ui, row: FRect) -> None:
        mode = self.session.snapshot.mode
        tools = [(Action.PAUSE, "menu"), (Action.GUIDE, "book"), (Action.LOG, "chart")]
        if mode.hints:
            tools.append((Action.HINT, "hint"))
        if mode.saves:
            tools.append((Action.RESTART, "restart"))
        row.width = len(tools) * (_TOOLS + 10) - 6
        for (action, icon), place in zip(tools, row_of(row, len(tools), 6), strict=True):
            ui.button(place, action.word, "", action, icon)

    def _draw_note(self, ui: Ui, room: FRect, extras: Extras) -> None:
        snapshot, portrait = self.session.snapshot, self.cursor.portrait
        if self.hands.choosing and self.hands.into_the_boat:
            note.draw_text(
                ui, room, ui.keyboard.fill(tr("{throw} again throws it into the boat. Or choose a direction.")), True
            )
        elif self.hands.choosing:
            note.draw_text(ui, room, self._prompt(), True)
        elif portrait and not portrait.species.played:  # After a click, the pointer is often on him.
            note.draw_creature(ui, room, snapshot, portrait, extras.quarry)
        elif text := self._prompt() or ui.keyboard.fill(extras.lesson):
            note.draw_text(ui, room, text, False)

    def _draw_buttons(self, ui: Ui, column: FRect, extras: Extras) -> None:
        """His tool is at the top, so that no other button moves when it is used."""
        snapshot, buttons = self.session.snapshot, []
        if you := snapshot.player:
            can_take = len(you.carrying) < snapshot.scenario.of(you.kind).carries
            for number, tool in enumerate(map(snapshot.scenario.of, snapshot.standing.hold)):
                take = partial(self.hands.unload, number)
                button = button_row.Button(f"tool:{number}", take, tr(tool.name), ui.art.of(tool), can_take)
                buttons.append(button._replace(key=str(number + 1), tip=tr(tool.description)))
            buttons += button_row.of_player(snapshot, you, ui.art, self.hands.choosing)
        buttons += button_row.of_time(snapshot, self.session.position, extras.rewinds)
        step = min(button_row.HEIGHT + 14, column.height / len(buttons))
        for button in reversed(buttons):
            button_row.draw_button(ui, cut_bottom(column, step - 14, 14), button)


def _draw_manifest(ui: Ui, room: FRect, snapshot: Snapshot, rescue: RescueStanding, extras: Extras) -> float:
    """Returns its height."""
    scenario, listed = snapshot.scenario, roster.species_of(snapshot.scenario, rescue, extras.meanings)
    about = extras.subtitle or _goal_of(snapshot)
    about_height = ui.height(about, room.width - 32, 14)
    weather = next((boon for boon in scenario.boons if boon.id == WEATHER), None)
    weather_height = 32 + ui.height(tr(weather.description), room.width - 48, 13) if weather else 0
    foot = 24 + (_PROSPECT + 4 if extras.prospect else 0)
    fixed = 84 + about_height + (weather_height + 6 if weather else 0)
    fixed += foot if scenario.boons or extras.next_boon or extras.prospect else 0
    row = min(roster.ROW, (room.height - fixed) / max(1, len(listed)))
    card = room.move_to(height=fixed + row * len(listed))
    rect = ui.card(card, "goal").inflate(-4, -2)
    ui.text(tr(extras.title or scenario.name), cut_top(rect, 32).midleft, 25, bold=True, room=rect.width)
    ui.paragraph(about, cut_top(rect, about_height, 8), 14, "quiet" if extras.subtitle else "text")
    if weather:
        _draw_weather(ui, cut_top(rect, weather_height, 6), weather)
    heading = cut_top(rect, 18, 2)
    saved = sum(rescue.saved.get(one.id, 0) for one in listed if one.is_animal)
    used = ui.text(
        tr("At Home").upper() if extras.meanings else "", heading.midright, 12, "quiet", True, 1, heading.width / 2
    )
    ui.caption(tr("{n} aboard", n=saved), heading.midleft, heading.width - used - 6)
    for species in listed:
        place = cut_top(rect, row)
        if extras.prospect:
            tick = cut_right(place, 14, 3)
            if species.id in extras.prospect.thriving:
                ui.icon("check", tick.center, 14, "good")
        if remark := extras.meanings.get(species.id):
            width = ui.text(remark.text, place.midright, 13, remark.tone, True, 1, 94)
            if species.id in extras.wards:
                ui.icon("star", (place.right - width - 10, place.centery), 14, "accent")
            cut_right(place, 98 + 14 * (species.id in extras.wards))
        roster.draw_row(ui, place, species, rescue)
    if extras.prospect:
        cut_top(rect, 4)
        ui.paragraph(extras.prospect.text, cut_top(rect, _PROSPECT), 14, extras.prospect.tone, True)
    if extras.next_boon:
        text, tone = extras.next_boon
        cut_left(rect, ui.text(text, rect.midleft, 13, tone, True, room=0.55 * rect.width), 6)
    hold.draw_boons(ui, rect, [boon for boon in scenario.boons if boon is not weather])
    return card.height


def _draw_weather(ui: Ui, rect: FRect, weather: Boon) -> None:
    ui.box(rect, ui.mix("ability", "panel", 0.85), 8)
    rect = rect.inflate(-16, -8)
    top = cut_top(rect, 20, 2)
    ui.icon(weather.icon, cut_left(top, 18, 6).center, 18, "ability")
    ui.text(tr(weather.name), top.midleft, 15, "ability", True, room=top.width)
    ui.paragraph(tr(weather.description), rect.inflate(0, 2), 13)


def _goal_of(snapshot: Snapshot) -> str:
    scenario, standing = snapshot.scenario, snapshot.standing
    clauses = standing.present or [step for step in standing.clauses if step.stage == standing.stage - 1]
    parts = [clause_text(step.goal, scenario) for step in clauses]
    if snapshot.mode.hints and scenario.goal and scenario.goal.is_a_race and (par := par_of(scenario)):
        parts.append(tr("Par {n}", n=par))
    return " · ".join(parts)


def _draw_clock(ui: Ui, card: FRect, snapshot: Snapshot, rescue: RescueStanding) -> None:
    """A pip for each turn, which the water fills."""
    rect, left, total = ui.card(card, "clock").inflate(4, 0), rescue.turns_left, snapshot.now.turn + rescue.turns_left
    ui.text(tr("Turns left"), cut_top(rect, 18).center, 14, "quiet", align=0.5, room=rect.width + 4)
    ui.text(str(left), cut_top(rect, 40, 2).center, 38, "danger" if left <= _FEW_TURNS else "text", True, 0.5)
    columns = max(_PIPS_A_ROW, math.ceil(total / 3))
    if columns <= 2 * _PIPS_A_ROW:
        for number, pip in enumerate(tiles(rect, total, columns, 8, 2.5)):
            ui.box(pip, "ability" if number < snapshot.now.turn else "highlight", 2.5)
