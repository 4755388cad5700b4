"""The chart of `sim --plot`: each species' median over the runs, in a band from the 10th to the 90th percentile."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from game.sim.scenario import Scenario
from game.ui.draw.layout import cut_right, cut_top, round_step
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import blank


def draw_plot(painter: Painter, scenario: Scenario, runs: Sequence[NDArray[np.int64]], first_turn: int) -> None:
    length = max(2, *map(len, runs))
    turns = np.unique(np.linspace(0, length - 1, 1200).astype(int))
    # A run that a goal ended early stays as it ended.
    low, middle, high = np.percentile([run[np.minimum(turns, len(run) - 1)] for run in runs], [10, 50, 90], axis=0)
    is_charted = [one in scenario.shown and not one.is_thing for one in scenario.species]
    present = np.flatnonzero(np.any([run.any(axis=0) for run in runs], axis=0) & is_charted)
    painter.surface.fill(painter.colour("panel"))
    chart = painter.screen.inflate(-60, -44)
    title = cut_top(chart, 40, 16)
    width = painter.text(scenario.name, title.midleft, 24, bold=True, room=400)
    note = f"Median of {len(runs)} runs; the bands hold the middle 80%" if len(runs) > 1 else "One run"
    painter.text(note, (title.x + width + 16, title.centery + 3), ink="quiet")
    legend, top = cut_right(chart, 160, 20), max(1.0, high[:, present].max(initial=0)) * 1.04
    chart = FRect(chart.x + 44, chart.y, chart.width - 44, chart.height - 34)
    _axes(painter, chart, top, first_turn, length - 1)
    area = painter.pixels(chart)
    xs = area.x + turns / (length - 1) * area.width
    for place, index in enumerate(sorted(present, key=lambda index: -middle[-1, index])):
        species = scenario.species[index]
        colour = painter.art.chart_colour(species)
        under, line, over = (
            np.stack([xs, area.bottom - row[:, index] / top * area.height], 1).tolist() for row in (low, middle, high)
        )
        if len(runs) > 1:
            band = blank(*painter.surface.size)
            pygame.draw.polygon(band, (*colour[:3], 48), over + under[::-1])
            painter.surface.blit(band)
        pygame.draw.lines(painter.surface, colour, False, line, 3)
        y = legend.y + 14 + 30 * place
        painter.box(FRect(legend.x, y - 2, 16, 4), colour, 2)
        painter.picture(painter.art.of(species), (legend.x + 36, y), 26)
        painter.text(species.label, (legend.x + 54, y), room=120)


def _axes(painter: Painter, chart: FRect, top: float, first_turn: int, turns: int) -> None:
    for count in range(0, math.ceil(top), round_step(top, 8)):
        y = chart.bottom - count / top * chart.height
        painter.box(FRect(chart.x, y, chart.width, 1), "control", 0)
        painter.text(f"{count:,}", (chart.x - 8, y), 13, "quiet", align=1)
    for turn in range(0, turns + 1, round_step(turns, 10)):
        x = chart.x + turn / turns * chart.width
        painter.text(f"{first_turn + turn:,}", (x, chart.bottom + 14), 13, "quiet", align=0.5)
    painter.text("Turn", (chart.centerx, chart.bottom + 34), 13, "quiet", align=0.5)
