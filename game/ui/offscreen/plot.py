"""The chart of `sim --plot`: each species' median over the runs, in a band from the 10th to the 90th percentile."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from game.language import tr, trn
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.ui.draw.layout import cut_right, cut_top, round_step, tiles
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import blank

_PANEL = (470, 330)  # when there are several
_POINTS = 1200


class Panel(NamedTuple):
    title: str  # what was varied
    scenario: Scenario
    runs: list[NDArray[np.int64]]


class _Curve(NamedTuple):
    species: Species
    low: NDArray[np.float64]
    middle: NDArray[np.float64]
    high: NDArray[np.float64]


def _columns(panels: int) -> int:
    return panels if panels <= 3 else math.ceil(math.sqrt(panels))


def size_for(panels: int) -> tuple[int, int]:
    """In layout units."""
    columns = _columns(panels)
    return max(1000, 240 + columns * _PANEL[0]), max(600, 100 + math.ceil(panels / columns) * _PANEL[1])


def draw_plot(painter: Painter, panels: Sequence[Panel], first_turn: int) -> None:
    """All panels have the same axes, so that they can be compared."""
    length, runs = max(2, *(len(run) for panel in panels for run in panel.runs)), len(panels[0].runs)
    turns = np.unique(np.linspace(0, length - 1, _POINTS).astype(int))
    curves = [_curves(panel, turns) for panel in panels]
    every = sorted((curve for some in curves for curve in some), key=lambda curve: -curve.middle[-1])
    top = max([1.0, *(curve.high.max() for curve in every)]) * 1.04
    painter.surface.fill(painter.colour("panel"))
    chart = painter.screen.inflate(-60, -44)
    title = cut_top(chart, 40, 10)
    width = painter.text(panels[0].scenario.name, title.midleft, 24, bold=True, room=400)
    note = trn("{n} run", "Median of {n} runs; the bands hold the middle 80%", runs)
    painter.text(note, (title.x + width + 16, title.centery + 3), ink="quiet")
    _legend(painter, cut_right(chart, 160, 20), list({curve.species.id: curve.species for curve in every}.values()))
    columns = _columns(len(panels))
    places = tiles(chart, len(panels), columns, (chart.height + 16) / math.ceil(len(panels) / columns) - 16, 16)
    for panel, some, place in zip(panels, curves, places, strict=True):
        if panel.title:
            painter.text(panel.title, cut_top(place, 24, 4).move(32, 0).center, 16, bold=True, align=0.5, room=400)
        plot = FRect(place.x + 64, place.y + 6, place.width - 76, place.height - 46)
        _axes(painter, plot, top, first_turn, length - 1)
        for curve in some:
            _draw_curve(painter, plot, curve, turns / (length - 1), top, has_band=runs > 1)


def _curves(panel: Panel, turns: NDArray[np.int64]) -> list[_Curve]:
    # A run that a goal ended early stays as it ended.
    levels = np.percentile([run[np.minimum(turns, len(run) - 1)] for run in panel.runs], [10, 50, 90], axis=0)
    has_lived = np.any([run.any(axis=0) for run in panel.runs], axis=0)
    return [
        _Curve(one, *levels[:, :, index])
        for index, one in enumerate(panel.scenario.species)
        if has_lived[index] and one in panel.scenario.shown and not one.is_thing
    ]


def _draw_curve(
    painter: Painter, plot: FRect, curve: _Curve, along: NDArray[np.float64], top: float, has_band: bool
) -> None:
    area, colour = painter.pixels(plot), painter.art.chart_colour(curve.species)
    under, line, over = (np.stack([along * area.width, (1 - row / top) * area.height], 1) for row in curve[1:])
    if has_band:
        band = blank(*area.size)
        pygame.draw.polygon(band, (*colour[:3], 48), np.r_[over, under[::-1]].tolist())
        painter.surface.blit(band, area)
    pygame.draw.lines(painter.surface, colour, False, (line + area.topleft).tolist(), 3)


def _legend(painter: Painter, rect: FRect, cast: Sequence[Species]) -> None:
    step = min(30.0, rect.height / max(1, len(cast)))
    for place, species in enumerate(cast):
        y = rect.y + 14 + step * place
        painter.box(FRect(rect.x, y - 2, 16, 4), painter.art.chart_colour(species), 2)
        painter.picture(painter.art.of(species), (rect.x + 36, y), step - 4)
        painter.text(species.label, (rect.x + 54, y), min(15.0, step * 0.7), room=120)


def _axes(painter: Painter, plot: FRect, top: float, first_turn: int, turns: int) -> None:
    for count in range(0, math.ceil(top), round_step(top, 8)):
        y = plot.bottom - count / top * plot.height
        painter.box(FRect(plot.x, y, plot.width, 1), "control", 0)
        painter.text(f"{count:,}", (plot.x - 8, y), 13, "quiet", align=1)
    for turn in range(0, turns + 1, round_step(turns, int(plot.width // 64))):
        x = plot.x + turn / turns * plot.width
        painter.text(f"{first_turn + turn:,}", (x, plot.bottom + 14), 13, "quiet", align=0.5)
    painter.text(tr("Turn"), (plot.centerx, plot.bottom + 34), 14, align=0.5)
    label = pygame.Surface(painter.pixels(FRect(0, 0, plot.height, 20)).size)
    label.fill(painter.colour("panel"))
    Painter(label, painter.art, painter.scale).text(tr("Head count"), (plot.height / 2, 10), 14, align=0.5)
    painter.surface.blit(pygame.transform.rotate(label, 90), painter.pixels(plot.move(-76, 0)))
