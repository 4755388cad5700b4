"""The population graph, which is also the timeline."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.history.branches import Label
from game.language import grouped, tr
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.text.traits import intervention
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.draw.scale import Scale
from game.ui.draw.sprites import Art
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, slider
from game.ui.world.panels import curves
from game.ui.world.panels.curves import GraphStyle

_SHORTEST_SPAN, _PIN, _ROOMY = 50, 16, 480


def span_of(snapshot: Snapshot) -> int:
    goal = snapshot.scenario.goal
    return max(snapshot.last, min(goal.last_turn, 1000) if goal else _SHORTEST_SPAN)


def _usual_series(snapshot: Snapshot) -> list[int]:
    """The species of the goal; else the animals that have ever lived, or the plants in a world of nothing else."""
    scenario = snapshot.scenario
    if scenario.goal and scenario.goal.species:
        return [scenario.kind_named(name) for name in scenario.goal.species]
    present = [kind for kind, row in enumerate(snapshot.tally.tolist()) if any(row) and not scenario.of(kind).played]
    present = [kind for kind in present if scenario.of(kind) in scenario.shown and not scenario.of(kind).is_thing]
    return [kind for kind in present if scenario.of(kind).is_animal] or present


def kinds_of(snapshot: Snapshot) -> list[int]:
    """All that the graph can show, the usual ones first."""
    has_lived, usual = np.array([any(row) for row in snapshot.tally[1:].tolist()]), _usual_series(snapshot)
    return list(dict.fromkeys([*usual, *curves.plottable(snapshot.scenario, has_lived)]))


def series_of(snapshot: Snapshot, style: GraphStyle) -> tuple[int, ...]:
    usual = _usual_series(snapshot)
    return style.series(kinds_of(snapshot), usual) if style.switched else tuple(usual)


@lru_cache(2)
def scale_of(snapshot: Snapshot, series: tuple[int, ...], as_lines: bool) -> Scale:
    """Judged from a few thousand turns."""
    counts = snapshot.counts[:: 1 + snapshot.last // 4000, [kind - 1 for kind in series]]
    return Scale.showing(counts.max(axis=0) if as_lines else [counts.sum(axis=1).max()])


def is_flat(snapshot: Snapshot) -> bool:
    counts = snapshot.counts[:, [kind - 1 for kind in _usual_series(snapshot)]]
    return bool((counts == counts[0]).all())


@lru_cache(2)
def _stacked(snapshot: Snapshot, art: Art, size: tuple[int, int], series: tuple[int, ...], span: int) -> Surface:
    """Painted column by column at twice the height, and scaled down to smooth it."""
    width, height = size
    turns = np.linspace(0, span, width)
    turns = turns[turns <= snapshot.last]
    before, part = turns.astype(int), (turns % 1)[:, None]
    counts = snapshot.counts[before] * (1 - part) + snapshot.counts[np.minimum(before + 1, snapshot.last)] * part
    tops = np.cumsum(counts[:, [kind - 1 for kind in series]], axis=1)
    tops = np.round(tops * (2 * height - 2) / scale_of(snapshot, series, False).top).astype(np.int16)
    bands = np.zeros((2 * height, width), np.uint8)
    levels = np.arange(2 * height, dtype=np.int16)[::-1, None]
    for top in tops.T:
        bands[:, : len(turns)] += levels < top
    picture = pygame.image.frombuffer(bands.data, (width, 2 * height), "P")
    colours = [art.graph_colour(snapshot.scenario.of(kind)).lerp(art.colours["panel"], 0.18) for kind in series]
    picture.set_palette([art.colours["background"], *colours[::-1]])
    return pygame.transform.smoothscale(picture.convert(Surface((1, 1), depth=32)), size)


@lru_cache(2)
def _last_of_each(snapshot: Snapshot) -> list[tuple[int, int]]:
    """The position at which each species that has died out did so."""
    gone = [
        index for index in np.flatnonzero(snapshot.counts[-1] == 0).tolist() if any(snapshot.tally[index + 1].item())
    ]
    lived = [(np.flatnonzero(snapshot.counts[:, index]), index + 1) for index in gone]
    return [(int(when[-1]) + 1, kind) for when, kind in lived if len(when)]


def draw_history(ui: Ui, plot: FRect, snapshot: Snapshot, style: GraphStyle | None = None, span: int = 0) -> None:
    style = style or GraphStyle()
    span, area, series = span or span_of(snapshot), ui.pixels(plot), series_of(snapshot, style)
    if style.as_lines:
        scale = scale_of(snapshot, series, True)
        ui.box(plot, "background", 0)
        with ui.clipped(plot):
            for kind in series:
                colour = ui.art.graph_colour(snapshot.scenario.of(kind))
                curves.draw_counts(ui, plot, snapshot.counts[:, kind - 1], span, scale, colour)
    else:
        ui.surface.blit(_stacked(snapshot, ui.art, area.size, series, span), area)
    kept = snapshot.kept[: snapshot.last + 1]
    if not kept.all():
        thinned = len(kept) - int(kept[::-1].argmin())
        ui.veil(FRect(plot.x, plot.y, plot.width * thinned / span, plot.height), "background", 0.4)
        for x in set(np.round(np.flatnonzero(kept[:thinned]) / span * plot.width).tolist()):
            ui.box(FRect(plot.x + x, plot.bottom - 7, 1, 7), "text", 0)
    curves.draw_turns(ui, plot, span)
    for position, kind in _last_of_each(snapshot):
        species, at = snapshot.scenario.of(kind), Vector2(plot.x + position / span * plot.width, plot.y + 9)
        at.x = max(plot.x + 9, min(at.x, plot.right - 9))
        ui.box(FRect(0, 0, 18, 18).move_to(center=at), "background", 9)
        if species.played:
            ui.icon("skull", at, 13, "danger")
        else:
            ui.picture(ui.art.of(species), at, 16)
            ui.icon("close", at + Vector2(5, 5), 9, "danger")


def name_of(line: Label) -> str:
    return line.name or (tr("Branch {n}", n=line.number) if line.number else tr("The first game"))


def draw_slider(ui: Ui, plot: FRect, session: Session, style: GraphStyle, span: int) -> int | None:
    """The graph with its handle and its pins. Returns the turn under the pointer."""
    snapshot, position = session.snapshot, session.position

    def turn_at(point: Vector2) -> int:
        return max(0, min(round((point.x - plot.x) / plot.width * span), snapshot.last))

    control = slider("timeline", plot.inflate(12, 10), lambda point: session.seek(turn_at(point)), takes_focus=True)
    control.on_adjust = lambda by: session.seek(position + by * max(1, span // 50))
    pointed = turn_at(ui.focus.pointer) if ui.add(control) else None
    if ui.focus.id == control.id:
        ui.box(plot.inflate(4, 4), "text", 2)
    draw_history(ui, plot, snapshot, style, span)
    # Edits since the last turn have a position of their own, but are still that turn.
    x = plot.x + (snapshot.now.turn if position == snapshot.position else position) / span * plot.width
    future = FRect(x, plot.y, plot.right - x, plot.height)
    if snapshot.is_past:
        ui.veil(future, "background", 0.5)
    else:
        ui.box(future, "background", 0)
    if pointed is not None:
        ui.box(FRect(plot.x + pointed / span * plot.width, plot.y, 1, plot.height), "text", 0)
    ui.box(FRect(x - 1, plot.y - 2, 2, plot.height + 2), "accent", 0)
    _draw_pins(ui, plot, session, span)
    ui.box(FRect(x - 6, plot.bottom - 8, 12, 12), "accent", 6)
    return pointed


def _draw_pins(ui: Ui, plot: FRect, session: Session, span: int) -> None:
    """Where a species was changed, and where a branch leaves. Of those too close to tell apart, the latest."""
    snapshot = session.snapshot

    def pin(id: str, turn: int, y: float, icon: str, ink: str, press: Callable[[], None], tip: str) -> None:
        x = plot.x + min(1, turn / span) * plot.width
        head = FRect(0, y, _PIN, _PIN).move_to(centerx=x).clamp(plot)
        ui.box(FRect(x - 0.5, plot.y, 1, plot.height), ink, 0)
        ui.add(Control(id, head, press, tip=tip, takes_focus=False))
        ui.box(head, ink, _PIN / 2)
        ui.icon(icon, head.center, _PIN - 5, "background")

    step = span * _PIN / plot.width
    for fork in {one.after // step: one for one in snapshot.forks if one.parent == snapshot.line.number}.values():
        number, tip = fork.label.number, tr("Switch to: {name}", name=name_of(fork.label))
        pin(f"fork:{number}", fork.after, plot.y + _PIN + 1, "branch", "good", partial(session.switch, number), tip)
    for turn, word in {mark.turn // step: mark for mark in snapshot.notes.marks}.values():
        tip = tr("After turn {n:,}. {change}", n=turn, change=intervention(word, snapshot.scenario))
        pin(f"mark:{turn}", turn, plot.y, "flask", "ability", partial(session.seek, turn), tip)


def draw_timeline(ui: Ui, rect: FRect, session: Session, style: GraphStyle) -> None:
    heading, snapshot = cut_top(rect, 18, 2), session.snapshot
    cut_bottom(rect, 13)
    pointed = draw_slider(ui, rect, session, style, span_of(snapshot))

    def place(width: float) -> FRect:
        return cut_right(heading, width, 4).inflate(0, 1).move(0, -2)

    ui.button(place(28), "chart-and-branches", "", Action.TIMELINE, "expand")
    icon, tip = ("stacks", tr("Stacks")) if style.as_lines else ("lines", tr("Lines"))
    ui.button(place(28), "chart-style", "", partial(setattr, style, "as_lines", not style.as_lines), icon, tip=tip)
    if snapshot.forks:
        tip, is_roomy = tr("Bring back the future that a new move replaced"), heading.width > _ROOMY
        label = tr("Undo branch") if is_roomy else ""
        ui.button(place(132 if is_roomy else 28), "undo-branch", label, Action.BRING_BACK, "branch", tip=tip)
    draw_legend(ui, heading, snapshot, pointed, style)


def draw_legend(
    ui: Ui, rect: FRect, snapshot: Snapshot, pointed: int | None = None, style: GraphStyle | None = None
) -> None:
    """Under the pointer it gives that turn's counts. With a style, a click switches a species off or on."""
    cut_left(rect, ui.caption(tr("Timeline") if pointed is None else tr("Turn {n:,}", n=pointed), rect.midleft), 10)
    on = series_of(snapshot, style or GraphStyle())
    series = kinds_of(snapshot) if style and pointed is None else on
    named = sum(ui.width(tr(snapshot.scenario.of(kind).label), 13) + 20 for kind in series) <= rect.width
    for kind in series:
        species, start = snapshot.scenario.of(kind), rect.x
        label = tr(species.label) if named else ""
        text = label if pointed is None else grouped(snapshot.counts[pointed, kind - 1])
        if rect.width < ui.width(text, 13) + (20 if named else 32):
            return
        if pointed is None:
            ui.box(dot := cut_left(rect, 8, 3).inflate(0, 8 - rect.height), ui.art.graph_colour(species), 4)
            if kind not in on:
                ui.box(dot.inflate(-3, -3), "panel", 2.5)
        if pointed is not None or not named:
            ui.picture(ui.art.of(species), cut_left(rect, 18, 2).center, 19)
        ink = "text" if pointed is not None else "quiet" if kind in on else ui.mix("quiet", "panel", 0.4)
        cut_left(rect, ui.text(text, rect.midleft, 13, ink), 8 if text else 2)
        if style and pointed is None:
            place, tip = FRect(start, rect.y, rect.x - start, rect.height - 4), tr(species.label)
            ui.add(Control(f"legend:{species.id}", place, partial(style.switch, kind), tip=tip, takes_focus=False))
