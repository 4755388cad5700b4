"""What the graphs share: which species are on, lines, axes, and the list that switches species and gives values."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, FRect

from game.language import grouped, tr
from game.sim.spec.scenario import Scenario
from game.ui.draw.layout import cut_left, cut_right, cut_top, round_step
from game.ui.draw.painter import Ink
from game.ui.draw.scale import Scale
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

_ROW, _DASH = 27, 4


@dataclass
class GraphStyle:
    """The player's choices."""

    as_lines: bool = True
    switched: set[int] = field(default_factory=set)  # the kinds that are not as they are by default

    def series(self, kinds: Iterable[int], usual: Sequence[int]) -> tuple[int, ...]:
        return tuple(kind for kind in kinds if (kind in usual) != (kind in self.switched))

    def switch(self, kind: int) -> None:
        self.switched ^= {kind}


def plottable(scenario: Scenario, has_lived: NDArray[np.bool_]) -> list[int]:
    shown = {one.id for one in scenario.shown if not one.played and not one.is_thing}
    return [kind for kind, one in enumerate(scenario.species, 1) if one.id in shown and has_lived[kind - 1]]


def draw_line(ui: Ui, plot: FRect, along: NDArray[Any], up: NDArray[Any], ink: Ink, is_dashed: bool = False) -> None:
    """Both run from 0 to 1."""
    area, colour = ui.pixels(plot.inflate(0, -3)), ui.colour(ink)
    points = np.stack([area.x + along * (area.width - 1), area.bottom - up * area.height], 1).tolist()
    runs = [points[at : at + _DASH] for at in range(0, len(points), 2 * _DASH - 2)] if is_dashed else [points]
    for run in runs:
        if len(run) > 1:
            pygame.draw.lines(ui.surface, colour, False, run, max(2, round(1.8 * ui.scale)))


def draw_counts(
    ui: Ui, plot: FRect, counts: NDArray[Any], span: int, scale: Scale, colour: Color, is_dashed: bool = False
) -> None:
    """A point every other unit, however long the game."""
    turns = np.linspace(0, len(counts) - 1, max(2, round(plot.width / 2 * (len(counts) - 1) / span)))
    before, after = turns.astype(int), np.ceil(turns).astype(int)
    heights = counts[before] + (counts[after] - counts[before]) * (turns % 1)
    draw_line(ui, plot, turns / span, scale.heights(heights), colour, is_dashed)


def draw_turns(ui: Ui, plot: FRect, span: int, first: int = 0) -> None:
    step = round_step(span, int(plot.width // 70))
    for turn in range(math.ceil(first / step) * step, first + span + 1, step):
        share = (turn - first) / span
        ui.text(grouped(turn), (plot.x + share * plot.width, plot.bottom + 9), 11, "quiet", align=share)


def draw_levels(ui: Ui, plot: FRect, scale: Scale) -> None:
    """Head counts, in a margin to the left."""
    for count, height in scale.levels(max(1, int(plot.height // 34))).items():
        y = plot.bottom - height * (plot.height - 3) - 1.5
        ui.box(FRect(plot.x - 4, y, 4, 1), "quiet", 0)
        ui.text(grouped(count), (plot.x - 7, y), 11, "quiet", align=1, room=42)
    if scale.knee:
        ui.text(tr("Logarithmic scale"), (plot.x + 8, plot.bottom - 16), 11, "quiet")


def draw_species(
    ui: Ui,
    rect: FRect,
    scenario: Scenario,
    style: GraphStyle,
    on: Sequence[int],
    rows: dict[int, list[tuple[str, Ink]]],
) -> None:
    """A row for each kind, with its values at the right. Pressing one switches its curve."""
    with ui.scrolling("series", rect, _ROW * len(rows) - 3) as page:
        for kind, values in rows.items():
            species, row, is_on = scenario.of(kind), cut_top(page, _ROW - 3, 3), kind in on
            tip = tr("Hide its curve") if is_on else tr("Show its curve")
            control = Control(f"series:{species.id}", row.copy(), partial(style.switch, kind), tip=tip)
            ui.plate(control, "control" if is_on else "panel", 6)
            row.inflate_ip(-12, 0)
            swatch = cut_left(row, 12, 4).inflate(0, 12 - row.height)
            ui.box(swatch, ui.art.graph_colour(species), 4)
            if not is_on:
                ui.box(swatch.inflate(-4, -4), "panel", 2)
            ui.picture(ui.art.of(species), cut_left(row, 22, 4).center, 21)
            for text, ink in reversed(values):
                ui.text(text, cut_right(row, 50, 4).midright, 14, ink if is_on else "quiet", True, 1, 50)
            ui.text(tr(species.label), row.midleft, 14, "text" if is_on else "quiet", room=row.width)
