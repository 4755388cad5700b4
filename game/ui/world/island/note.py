"""The note at the foot of an island's left column: a tip, or the creature that is pointed at."""

from pygame import FRect

from game.language import tr, trn
from game.play.snapshot import Snapshot
from game.sim.asking.portrait import Portrait
from game.ui.draw.layout import cut_bottom, cut_left, cut_top
from game.ui.widgets.controls import Ui

_SIZE = 14.5


def _height(ui: Ui, text: str, room: FRect) -> float:
    return ui.height(text, room.width - 30, _SIZE) + 2


def draw_text(ui: Ui, room: FRect, text: str, is_a_prompt: bool) -> None:
    card = cut_bottom(room, min(room.height, _height(ui, text, room) + 22))
    ui.paragraph(text, ui.card(card, "notice", "accent" if is_a_prompt else None).inflate(-2, 0), _SIZE)


def draw_creature(ui: Ui, room: FRect, snapshot: Snapshot, portrait: Portrait, quarry: int) -> None:
    """`quarry` is the cell of what it is after, if anything."""
    species, scenario, lines = portrait.species, snapshot.scenario, [(tr(portrait.species.description), "text")]
    if portrait.load:
        lines.append((tr("It carries: {name}", name=tr(scenario.of(portrait.load).name)), "warning"))
    if portrait.rests:
        lines.append((trn("Resting for {n} more turn.", "Resting for {n} more turns.", portrait.rests), "good"))
    if quarry and quarry == snapshot.now.player:
        lines.append((tr("It is after you."), "danger"))
    elif quarry:
        lines.append((tr("It is after: {name}", name=tr(scenario.of(snapshot.board.kinds[quarry]).name)), "ability"))
    heights = [_height(ui, text, room) for text, _ in lines]
    rect = ui.card(cut_bottom(room, min(room.height, 62 + sum(heights))), "inspector", "ability").inflate(-2, 0)
    top = cut_top(rect, 36, 4)
    ui.picture(ui.art.of(species), cut_left(top, 36, 8).center, 38)
    ui.text(tr(species.name), top.midleft, 19, bold=True, room=top.width)
    squeeze = min(1, rect.height / sum(heights))
    for (text, ink), height in zip(lines, heights, strict=True):
        ui.paragraph(text, cut_top(rect, height * squeeze), _SIZE, ink)
