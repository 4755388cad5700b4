"""The graph to print: each species' median over the runs, in a band from the 10th to the 90th percentile."""

import math
from collections.abc import Collection, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Color, FRect

from game.language import grouped, tr, trn
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.text.traits import intervention
from game.ui.draw.layout import cut_right, cut_top, round_step, tiles
from game.ui.draw.scale import Scale
from game.ui.draw.sprites import Art
from game.ui.offscreen.paper import Dashes, Paper

_PANEL = (470, 330)  # when there are several
_POINTS, _MOST_MARKS = 1200, 8
_BLACK, _GREY, _FAINT = Color("#1a1a1a"), Color("#555555"), Color("#dddddd")
_DASHES: tuple[Dashes, ...] = (None, (7, 3), (2.5, 2.5))  # for a printer with no colour
_LIGHTEST = 120


class Panel(NamedTuple):
    title: str  # what was varied
    scenario: Scenario
    runs: Sequence[NDArray[np.integer]]


class Graph(NamedTuple):
    panels: Sequence[Panel]
    first_turn: int
    first_seed: int
    marks: Sequence[tuple[int, str]] = ()  # the commands that changed a species, by turn
    only: Collection[str] | None = None  # the species to show, if not all

    @property
    def columns(self) -> int:
        return len(self.panels) if len(self.panels) <= 3 else math.ceil(math.sqrt(len(self.panels)))

    @property
    def rows(self) -> int:
        return math.ceil(len(self.panels) / self.columns)

    @property
    def size(self) -> tuple[int, int]:
        """In layout units."""
        return max(1000, 240 + self.columns * _PANEL[0]), max(600, 120 + self.rows * _PANEL[1])

    @property
    def span(self) -> int:
        """In turns."""
        return max(1, *(len(run) - 1 for panel in self.panels for run in panel.runs))


class _Curve(NamedTuple):
    species: Species
    low: NDArray[np.float64]
    middle: NDArray[np.float64]
    high: NDArray[np.float64]


class _Pen(NamedTuple):
    label: str
    ink: Color
    dashes: Dashes


def draw_plot(paper: Paper, art: Art, graph: Graph) -> None:
    """All panels have the same axes, so that they can be compared."""
    turns = np.unique(np.linspace(0, graph.span, _POINTS).astype(int))
    curves = [_curves(panel, turns, graph.only) for panel in graph.panels]
    every = sorted((curve for some in curves for curve in some), key=lambda curve: -curve.middle.mean())
    cast = {curve.species.id: curve.species for curve in every}
    scale = Scale.showing(1.04 * max(one.high.max() for one in every if one.species.id == name) for name in cast)
    pens = {
        one.id: _Pen(tr(one.label), ink_of(art.colour_of(one)), dashes)
        for one, dashes in zip(cast.values(), cycle(_DASHES))
    }
    page = FRect((0, 0), graph.size).inflate(-60, -44)
    _heading(paper, cut_top(page, 56, 10), graph)
    _legend(paper, cut_right(page, 150, 16), list(pens.values()))
    places = tiles(page, len(curves), graph.columns, (page.height + 16) / graph.rows - 16, 16)
    for panel, some, place in zip(graph.panels, curves, places, strict=True):
        if panel.title:
            paper.text(panel.title, cut_top(place, 24, 4).move(32, 0).center, 16, _BLACK, 0.5, place.width - 64, True)
        plot = FRect(place.x + 64, place.y + 6, place.width - 76, place.height - 46)
        plot.y, plot.height = (plot.y + 16, plot.height - 16) if graph.marks else (plot.y, plot.height)
        _axes(paper, plot, scale, graph)
        _marks(paper, plot, graph, panel.scenario)
        across = plot.x + turns / graph.span * plot.width
        for curve in some:
            low, middle, high = (np.c_[across, plot.bottom - scale.heights(row) * plot.height] for row in curve[1:])
            pen = pens[curve.species.id]
            if len(panel.runs) > 1:
                paper.band(np.r_[high, low[::-1]], pen.ink)
            paper.line(middle, pen.ink, 2, pen.dashes)


def ink_of(colour: Color) -> Color:
    """Dark enough for white paper."""
    hue, saturation, value, _ = colour.hsva
    if colour.grayscale().r <= _LIGHTEST:
        return colour
    vivid = Color.from_hsva(hue, min(100, 2.2 * saturation), value, 100)
    return vivid.lerp("black", max(0, 1 - _LIGHTEST / max(1, vivid.grayscale().r)))


def _curves(panel: Panel, turns: NDArray[np.int64], only: Collection[str] | None) -> list[_Curve]:
    # A run that a goal ended early stays as it ended.
    levels = np.percentile([run[np.minimum(turns, len(run) - 1)] for run in panel.runs], [10, 50, 90], axis=0)
    has_lived = np.any([run.any(axis=0) for run in panel.runs], axis=0)
    wanted = [one.id for one in panel.scenario.shown if not one.is_thing] if only is None else only
    return [
        _Curve(one, *levels[:, :, index])
        for index, one in enumerate(panel.scenario.species)
        if has_lived[index] and one.id in wanted
    ]


def _heading(paper: Paper, rect: FRect, graph: Graph) -> None:
    scenario, runs = graph.panels[0].scenario, len(graph.panels[0].runs)
    title = tr("{world}: head counts over time", world=tr(scenario.name))
    paper.text(title, cut_top(rect, 32).midleft, 24, _BLACK, 0, rect.width, True)
    note = trn(
        "{n} run, on seed {seed}",
        "Median of {n} runs from seed {seed}; the bands hold the middle 80%",
        runs,
        seed=graph.first_seed,
    )
    paper.text(note, rect.midleft, 15, _GREY, 0, rect.width)


def _legend(paper: Paper, rect: FRect, pens: Sequence[_Pen]) -> None:
    step = min(28.0, rect.height / max(1, len(pens)))
    for place, pen in enumerate(pens):
        y = rect.y + 20 + step * place
        paper.line(np.array([(rect.x, y), (rect.x + 30, y)]), pen.ink, 2.5, pen.dashes)
        paper.text(pen.label, (rect.x + 38, y), min(15.0, step * 0.7), _BLACK, 0, 130)


def _axes(paper: Paper, plot: FRect, scale: Scale, graph: Graph) -> None:
    for count, height in scale.levels(8).items():
        y = plot.bottom - height * plot.height
        paper.line(np.array([(plot.x, y), (plot.right, y)]), _FAINT, 1)
        paper.text(grouped(count), (plot.x - 8, y), 13, _GREY, 1, 52)
    step, first = round_step(graph.span, int(plot.width // 64)), graph.first_turn
    for turn in range(math.ceil(first / step) * step, first + graph.span + 1, step):
        x = plot.x + (turn - first) / graph.span * plot.width
        paper.line(np.array([(x, plot.bottom), (x, plot.bottom + 4)]), _GREY, 1)
        paper.text(grouped(turn), (x, plot.bottom + 15), 13, _GREY, 0.5, 64)
    paper.line(np.array([plot.topleft, plot.bottomleft, plot.bottomright]), _GREY, 1)
    paper.text(tr("Turn"), (plot.centerx, plot.bottom + 35), 14, _BLACK, 0.5, plot.width)
    label = tr("Head count, on a logarithmic scale") if scale.knee else tr("Head count")
    paper.upright_text(label, (plot.x - 68, plot.centery), 14, _BLACK, plot.height)


def _marks(paper: Paper, plot: FRect, graph: Graph, scenario: Scenario) -> None:
    """Each is named in the room up to the next. With many, there would be none."""
    told: dict[float, list[str]] = {}
    for turn, word in graph.marks:
        if 0 <= (share := (turn - graph.first_turn) / graph.span) <= 1:
            told.setdefault(plot.x + share * plot.width, []).append(intervention(word, scenario))
    places = sorted(told)
    for x, following in zip(places, [*places[1:], plot.right + 60], strict=False):
        paper.line(np.array([(x, plot.y - 16), (x, plot.bottom)]), _GREY, 1)
        if len(places) <= _MOST_MARKS and following - x > 50:
            paper.text("; ".join(told[x]), (x + 5, plot.y - 9), 13, _BLACK, 0, following - x - 10)
