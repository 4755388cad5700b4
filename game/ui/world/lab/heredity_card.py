"""The card that shows an inherited trait's spread over time, and is the key to the creatures' colours."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from game.language import tr
from game.play.snapshot import Snapshot
from game.sim.asking import variation
from game.text.traits import amount, name_of
from game.ui.board import hues
from game.ui.board.hues import Variable
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.panels import curves, graph

HEIGHT = 172


class HeredityCard:
    def __init__(self) -> None:
        self._number, self.is_colouring = 0, True

    def variable(self, snapshot: Snapshot) -> Variable | None:
        variables = variation.variables(snapshot.scenario)
        return Variable(*variables[self._number % len(variables)]) if variables else None

    def draw(self, ui: Ui, rect: FRect, snapshot: Snapshot, variable: Variable) -> None:
        rect, species = ui.card(rect, "heredity"), snapshot.scenario.of(variable.kind)
        top = cut_top(rect, 26, 4)
        title = tr("{species}: {trait:lower}", species=tr(species.label), trait=name_of(variable.trait))

        def turn(by: int) -> None:
            self._number += by

        def switch() -> None:
            self.is_colouring ^= True

        tip = tr("Colour the creatures by it")
        ui.button(cut_right(top, 30, 6), "colour", "", switch, "eye", chosen=self.is_colouring, tip=tip)
        if len(variation.variables(snapshot.scenario)) > 1:
            ui.chooser(top, "variable", "", title, turn, top.width)
        else:
            ui.picture(ui.art.of(species), cut_left(top, 24, 6).center, 24)
            ui.text(title, top.midleft, 15, bold=True, room=top.width)
        reading, (low, high) = cut_top(rect, 18, 4), hues.scale_of(snapshot, variable)
        cut_bottom(rect, 13)
        _draw_key(ui, cut_left(rect, 44, 3), variable.trait, low, high)
        samples, span = _with_the_present(snapshot, variable), graph.span_of(snapshot)
        turn_read = snapshot.now.turn
        if ui.add(Control("spread", rect.copy(), takes_focus=False)):
            turn_read = round((ui.focus.pointer.x - rect.x) / rect.width * span)
        ui.box(rect, "background", 0)
        curves.draw_turns(ui, rect, span)
        if len(samples):
            read = samples[np.abs(samples["turn"] - turn_read).argmin()]
            _draw_spread(ui, rect, samples[:: 1 + len(samples) // 200], span, low, high)
            ui.box(FRect(rect.x + (rect.width - 1) * min(1, read["turn"] / span), rect.y, 1, rect.height), "accent", 0)
            values = {name: amount(variable.trait, round(float(read[name]), 4)) for name in ("mean", "low", "high")}
            text = tr("Turn {n:,}: mean {mean}, most from {low} to {high}", n=int(read["turn"]), **values)
            if values["low"] == values["high"]:
                text = tr("Turn {n:,}: mean {mean}", n=int(read["turn"]), **values)
            ui.text(text, reading.midleft, 13, "quiet", room=reading.width)


def _with_the_present(snapshot: Snapshot, variable: Variable) -> NDArray[Any]:
    samples, turn = hues.samples_of(snapshot, variable), snapshot.now.turn
    if variable not in snapshot.inherited or not len(values := snapshot.inherited[variable][1]):
        return samples
    present = variation.sample(turn, variable.kind, variable.trait, values)
    return np.concatenate([samples[samples["turn"] < turn], present, samples[samples["turn"] > turn]])


def _draw_key(ui: Ui, rect: FRect, trait: str, low: float, high: float) -> None:
    bar = cut_right(rect, 7, 3)
    for level in range(hues.SHADES):
        part = FRect(bar.x, bar.bottom - bar.height * (level + 1) / hues.SHADES, bar.width, bar.height / hues.SHADES)
        ui.box(part, hues.shade(level), 0)
    for value, y in ((high, rect.y + 5), (low, rect.bottom - 5)):
        ui.text(amount(trait, round(value, 4)), (rect.right, y), 11, "quiet", align=1, room=rect.width)


def _draw_spread(ui: Ui, plot: FRect, samples: NDArray[Any], span: int, low: float, high: float) -> None:
    """The mean, in a band that holds the middle 80%."""
    along, area = np.clip(samples["turn"] / span, 0, 1), ui.pixels(plot.inflate(0, -3))
    under, mean, over = (np.clip((samples[name] - low) / (high - low), 0, 1) for name in ("low", "mean", "high"))
    if len(samples) > 1:
        xs, ups = np.r_[along, along[::-1]], np.r_[over, under[::-1]]
        outline = np.stack([area.x + xs * (area.width - 1), area.bottom - ups * area.height], 1)
        pygame.draw.polygon(ui.surface, ui.mix("background", "ability", 0.35), outline.tolist())
    curves.draw_line(ui, plot, along, mean, "text")
