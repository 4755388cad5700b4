"""The card at the top right: the turn or the tide, the season, whose move it is, and the tools."""

from pygame import FRect

from game.language import grouped, later, tr
from game.play.clock import Clock
from game.play.snapshot import Snapshot
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_top, row_of
from game.ui.widgets.controls import Ui

WIDTH, HEIGHT = 214, 100
_FEW_TURNS = 5
Tool = tuple[Action, str, bool]  # with its icon, and whether it is on
_ENDINGS = {
    "won": (later("You won"), "good"),
    "lost": (later("You lost"), "danger"),
    "empty": (later("World empty"), "quiet"),
}


def draw(ui: Ui, rect: FRect, snapshot: Snapshot, clock: Clock, is_seeking: bool, tools: list[Tool]) -> None:
    rect, scenario, turn = ui.card(rect, "clock"), snapshot.scenario, snapshot.now.turn
    for (action, icon, is_on), place in zip(tools, row_of(cut_bottom(rect, 24, 3), len(tools), 4), strict=True):
        ui.button(place, action.word, "", action, icon, chosen=is_on)
    top, label, number, ink = cut_top(rect, 24, 2), tr("Turn"), turn, "text"
    if scenario.goal:
        label = tr("The tide turns in") if scenario.boat else tr("Turns left")
        number = max(0, scenario.goal.last_turn - turn)
        ink = "danger" if number <= _FEW_TURNS and (scenario.boat or scenario.goal.is_a_race) else "text"
        bar = cut_top(rect, 7, 1)
        ui.box(bar, "control", 4)
        ui.box(cut_left(bar, bar.width * number / scenario.goal.last_turn), "ability" if ink == "text" else ink, 4)
    ui.text(
        label, top.midleft, 15, "quiet", room=top.width - 6 - ui.text(grouped(number), top.midright, 24, ink, True, 1)
    )
    text, ink = _status(snapshot, clock, is_seeking)
    ui.box(FRect(rect.x, rect.centery - 3, 7, 7), ink, 4)
    room = rect.width - 20 - ui.text(text, (rect.x + 12, rect.centery), 13, ink, True)
    if season := scenario.season_on(turn + 1):
        used = ui.text(tr(season.name), rect.midright, 13, bold=True, align=1, room=room - 18)
        if emblem := ui.art.find(f"icons/{season.name.lower()}"):
            ui.picture(emblem, (rect.right - used - 11, rect.centery), 14, "text")


def _status(snapshot: Snapshot, clock: Clock, is_seeking: bool) -> tuple[str, str]:
    if is_seeking:
        return tr("Rewinding"), "ability"
    if clock.script:
        return tr("Solution"), "ability"
    if clock.is_running:
        return (tr("Replaying"), "ability") if snapshot.is_past else (tr("Running"), "good")
    if snapshot.standing.has_sailed:
        return tr("Under sail"), "good" if snapshot.outcome == "won" else "quiet"
    if snapshot.ending in _ENDINGS:
        text, ink = _ENDINGS[snapshot.ending]
        return tr(text), ink
    if snapshot.is_past:
        return tr("In the past"), "ability"
    return (tr("Your move"), "accent") if snapshot.player or snapshot.scenario.goal else (tr("Held"), "quiet")
