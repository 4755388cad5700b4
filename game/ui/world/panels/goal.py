"""The card at the top left: which world this is, its goal, and how far that has come."""

from collections.abc import Sequence

from pygame import FRect

from game.language import grouped, later, tr
from game.play.snapshot import Snapshot
from game.sim.asking.player import ClauseStanding
from game.sim.spec.goal import BONUS
from game.sim.spec.orders import par_of
from game.sim.spec.species import Species
from game.text.goals import clause_text, timed
from game.text.words import both, listed, uncapitalised
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

WIDTH = 310
_BONUSES = {
    "won": (later("Bonus won: {task}"), "good"),
    "lost": (later("Bonus lost: {task}"), "danger"),
    None: (later("Bonus: {task}"), "quiet"),
}
_LINE, _PIP, _MOST_PIPS, _MOST_UNUSUAL = 22, 28, 5, 3


def height(snapshot: Snapshot) -> float:
    """The same at every stage, so that the board keeps its place."""
    stages = [step.stage for step in snapshot.standing.clauses if step.stage != BONUS]
    return 70 + _LINE * max(map(stages.count, stages)) if stages else 60


def draw(ui: Ui, rect: FRect, snapshot: Snapshot, unusual: Sequence[Species]) -> None:
    scenario, standing = snapshot.scenario, snapshot.standing
    if not scenario.goal:
        details = tr(
            "Seed {seed} · {width} × {height}", seed=snapshot.seed, width=scenario.width, height=scenario.height
        )
        width = min(rect.width, 30 + max(ui.width(tr(scenario.name), 19, True), ui.width(details, 14)))
        rect = ui.card(rect.move_to(width=width), "goal")
        ui.text(tr(scenario.name), cut_top(rect, _LINE).midleft, 19, bold=True, room=rect.width)
        ui.text(details, rect.midleft, 14, "quiet", room=rect.width)
        return
    rect = ui.card(rect, "goal")
    title = cut_top(rect, 16, 2)
    if unusual:
        _draw_unusual(ui, title, unusual)
    ui.text(tr(scenario.name).upper(), title.midleft, 13, "accent", True, room=title.width)
    foot = cut_bottom(rect, _PIP)
    steps = standing.present or [step for step in standing.clauses if step.stage == standing.stage - 1]
    if scenario.boat and (standing.is_done or standing.has_failed):
        text, ink = (
            (tr("Done! Sail before the tide"), "good") if standing.is_done else (tr("Failed. Sail away"), "danger")
        )
        _line(ui, cut_top(rect, _LINE), "task", text, 18, ink)
    else:
        for number, step in enumerate(steps):
            ink = "good" if step.holds and step.goal.is_a_race else "text"
            text = clause_text(step.goal, scenario)
            if step.goal.then and step.goal.turns and not step.goal.is_a_race:  # The clock counts to a later end.
                text = timed(step.goal, scenario, snapshot.now.turn)
            _line(ui, cut_top(rect, _LINE), f"task:{number}", text, 18, ink)
    for step in steps:
        _draw_progress(ui, foot, snapshot, step)
    if standing.bonuses:
        clauses = both(uncapitalised(clause_text(step.goal, scenario)) for step in standing.bonuses)
        label, ink = _BONUSES["lost" if snapshot.is_bonus_lost else standing.bonus]
        _line(ui, foot, "bonus", tr(label, task=clauses), 14, ink, 1)
    elif snapshot.mode.hints and (par := par_of(scenario)):
        _line(ui, foot, "par", tr("Par {n}", n=par), 14, "quiet", 1)


def _draw_unusual(ui: Ui, row: FRect, unusual: Sequence[Species]) -> None:
    """Takes its room from the right of the row."""
    right = row.right
    for species in reversed(unusual[:_MOST_UNUSUAL]):
        ui.picture(ui.art.of(species), cut_right(row, 20).center, 20)
    cut_right(row, ui.text(tr("Own rules:"), row.move(-3, 0).midright, 12, "quiet", align=1), 10)
    who = listed(tr(one.label) for one in unusual)
    tip = tr("Not as on the Voyage: {who}.", who=who)
    ui.add(Control("unusual", FRect(row.right, row.y, right - row.right, row.height), tip=tip, takes_focus=False))


def _line(ui: Ui, rect: FRect, id: str, text: str, size: int, ink: str, align: int = 0) -> None:
    """A long one is set smaller, and if it is still cut short, is whole in its tip."""
    is_bold = not align
    size = next((one for one in range(size, 13, -1) if ui.width(text, one, is_bold) <= rect.width), 13)
    if ui.width(text, size, is_bold) > rect.width:
        ui.add(Control(id, rect.copy(), tip=text, takes_focus=False))
    ui.text(text, rect.midright if align else rect.midleft, size, ink, is_bold, align, max(0, rect.width))


def _draw_progress(ui: Ui, row: FRect, snapshot: Snapshot, step: ClauseStanding) -> None:
    """Takes its room from the left of the row."""
    scenario, goal = snapshot.scenario, step.goal
    kinds = [scenario.kind_named(name) for name in goal.species]
    is_counted = goal.kind in ("deliver", "breed")
    if is_counted and goal.count <= _MOST_PIPS and row.width >= goal.count * (_PIP + 4):
        for number in range(goal.count):
            pip, is_won = cut_left(row, _PIP, 4), number < step.progress
            ui.box(pip, ui.mix("good", "panel", 0.4) if is_won else "control", _PIP / 2)
            ui.picture(
                ui.art.of(scenario.of(kinds[0])),
                pip.center,
                _PIP - 3,
                None if is_won else ui.mix("quiet", "panel", 0.4),
            )
        return
    for kind in kinds[:1] if is_counted else kinds:
        text = (
            tr("{n} of {all}", n=grouped(step.progress), all=grouped(goal.count))
            if is_counted
            else f"×{grouped(snapshot.tally['alive'][kind])}"
        )
        if row.width >= _PIP + 2 + ui.width(text, 15, True):
            ui.picture(ui.art.of(scenario.of(kind)), cut_left(row, _PIP, 2).center, _PIP)
            cut_left(row, ui.text(text, row.midleft, 15, bold=True), 10)
