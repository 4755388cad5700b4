"""The population chart, which is also the timeline."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.language import grouped, tr
from game.play.snapshot import Snapshot
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, round_step
from game.ui.draw.sprites import Art
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import slider

_SHORTEST_SPAN = 50


def _span(snapshot: Snapshot) -> int:
    goal = snapshot.scenario.goal
    return max(snapshot.last, min(goal.last_turn, 1000) if goal else _SHORTEST_SPAN)


def _series(snapshot: Snapshot) -> list[int]:
    """The species of the goal; else the animals that have ever lived, or the plants in a world of nothing else."""
    scenario = snapshot.scenario
    if scenario.goal and scenario.goal.species:
        return [scenario.kind_named(name) for name in scenario.goal.species]
    present = [kind for kind, row in enumerate(snapshot.tally.tolist()) if any(row) and not scenario.of(kind).played]
    present = [kind for kind in present if scenario.of(kind) in scenario.shown and not scenario.of(kind).is_thing]
    return [kind for kind in present if scenario.of(kind).is_animal] or present


def is_flat(snapshot: Snapshot) -> bool:
    counts = snapshot.chart[:, [kind - 1 for kind in _series(snapshot)]]
    return bool((counts == counts[0]).all())


@lru_cache(2)
def _stacked(snapshot: Snapshot, art: Art, size: tuple[int, int]) -> Surface:
    """Painted column by column at twice the height, and scaled down to smooth it."""
    series, (width, height) = _series(snapshot), size
    turns = np.linspace(0, _span(snapshot), width)
    turns = turns[turns <= snapshot.last]
    before, part = turns.astype(int), (turns % 1)[:, None]
    counts = snapshot.chart[before] * (1 - part) + snapshot.chart[np.minimum(before + 1, snapshot.last)] * part
    tops = np.cumsum(counts[:, [kind - 1 for kind in series]], axis=1)
    tops = np.round(tops * (2 * height - 2) / max(1, tops.max(initial=0))).astype(np.int16)
    bands = np.zeros((2 * height, width), np.uint8)
    levels = np.arange(2 * height, dtype=np.int16)[::-1, None]
    for top in tops.T:
        bands[:, : len(turns)] += levels < top
    picture = pygame.image.frombuffer(bands.data, (width, 2 * height), "P")
    colours = [art.chart_colour(snapshot.scenario.of(kind)).lerp(art.colours["panel"], 0.18) for kind in series]
    picture.set_palette([art.colours["background"], *colours[::-1]])
    return pygame.transform.smoothscale(picture.convert(Surface((1, 1), depth=32)), size)


@lru_cache(2)
def _last_of_each(snapshot: Snapshot) -> list[tuple[int, int]]:
    """The position at which each species that has died out did so."""
    gone = [
        index for index in np.flatnonzero(snapshot.chart[-1] == 0).tolist() if any(snapshot.tally[index + 1].item())
    ]
    lived = [(np.flatnonzero(snapshot.chart[:, index]), index + 1) for index in gone]
    return [(int(when[-1]) + 1, kind) for when, kind in lived if len(when)]


def draw_history(ui: Ui, plot: FRect, snapshot: Snapshot) -> None:
    span, area = _span(snapshot), ui.pixels(plot)
    ui.surface.blit(_stacked(snapshot, ui.art, area.size), area)
    kept = snapshot.kept[: snapshot.last + 1]
    if not kept.all():
        thinned = len(kept) - int(kept[::-1].argmin())
        ui.dim(FRect(plot.x, plot.y, plot.width * thinned / span, plot.height), 150)
        for x in set(np.round(np.flatnonzero(kept[:thinned]) / span * plot.width).tolist()):
            ui.box(FRect(plot.x + x, plot.bottom - 7, 1, 7), "text", 0)
    for turn in range(0, span + 1, round_step(span, int(plot.width // 70))):
        x = plot.x + turn / span * plot.width
        ui.text(grouped(turn), (x, plot.bottom + 9), 11, "quiet", align=turn / span)
    for position, kind in _last_of_each(snapshot):
        species, at = snapshot.scenario.of(kind), Vector2(plot.x + position / span * plot.width, plot.y + 9)
        at.x = max(plot.x + 9, min(at.x, plot.right - 9))
        ui.box(FRect(0, 0, 18, 18).move_to(center=at), "background", 9)
        if species.played:
            ui.icon("skull", at, 13, "danger")
        else:
            ui.picture(ui.art.of(species), at, 16)
            ui.icon("close", at + Vector2(5, 5), 9, "danger")


def draw_timeline(ui: Ui, rect: FRect, snapshot: Snapshot, position: int, seek: Callable[[int], None]) -> None:
    heading = cut_top(rect, 18, 2)
    cut_bottom(rect, 13)
    plot, span = rect, _span(snapshot)

    def turn_at(point: Vector2) -> int:
        return max(0, min(round((point.x - plot.x) / plot.width * span), snapshot.last))

    control = slider("timeline", plot.inflate(12, 10), lambda point: seek(turn_at(point)), takes_focus=True)
    control.on_adjust = lambda by: seek(position + by * max(1, span // 50))
    is_pointed_at = ui.add(control)
    if ui.focus.id == control.id:
        ui.box(plot.inflate(4, 4), "text", 2)
    draw_history(ui, plot, snapshot)
    # Edits since the last turn have a position of their own, but are still that turn.
    x = plot.x + (snapshot.now.turn if position == snapshot.position else position) / span * plot.width
    future = FRect(x, plot.y, plot.right - x, plot.height)
    if snapshot.is_past:
        ui.dim(future, 130)
    else:
        ui.box(future, "background", 0)
    ui.box(FRect(x - 1, plot.y - 2, 2, plot.height + 2), "accent", 0)
    ui.box(FRect(x - 6, plot.bottom - 8, 12, 12), "accent", 6)
    if snapshot.branched_at is not None:
        place = cut_right(heading, 132, 8).inflate(0, 4).move(0, -2)
        tip = tr("Bring back the future that a new move replaced")
        ui.button(place, "undo-branch", tr("Undo branch"), Action.BRING_BACK, "branch", tip=tip)
    draw_legend(ui, heading, snapshot, turn_at(ui.focus.pointer) if is_pointed_at else None)


def draw_legend(ui: Ui, rect: FRect, snapshot: Snapshot, pointed: int | None = None) -> None:
    """Under the pointer it gives that turn's counts."""
    cut_left(rect, ui.caption(tr("Timeline") if pointed is None else tr("Turn {n:,}", n=pointed), rect.midleft), 10)
    series = _series(snapshot)
    named = sum(ui.width(tr(snapshot.scenario.of(kind).label), 13) + 20 for kind in series) <= rect.width
    for kind in series:
        species = snapshot.scenario.of(kind)
        label = tr(species.label) if named else ""
        text = label if pointed is None else grouped(snapshot.chart[pointed, kind - 1])
        if rect.width < ui.width(text, 13) + 20:
            return
        if pointed is None:
            ui.box(cut_left(rect, 8, 3).inflate(0, 8 - rect.height), ui.art.chart_colour(species), 4)
        if pointed is not None or not named:
            ui.picture(ui.art.of(species), cut_left(rect, 18, 2).center, 19)
        cut_left(rect, ui.text(text, rect.midleft, 13, "quiet" if pointed is None else "text"), 8)
