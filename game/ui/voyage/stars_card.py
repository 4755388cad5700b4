"""A voyage's stars: at Home with how near each is, and elsewhere as a plain row."""

from collections.abc import Callable

from pygame import FRect

from game.language import later, tr
from game.ui.draw.layout import cut_left
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.verdict import Star

_LABELS = {"web": later("A win"), "rich": later("Rich web"), "saved": later("Saved")}
_STAR, _SIZE = 22, 14


def draw(ui: Ui, row: FRect, stars: list[Star], explain: Callable[[Star], str]) -> None:
    """From the left of the row."""
    labels = [_label(star) for star in stars]
    widths = [_STAR + ui.width(label, _SIZE, True) + 12 for label in labels]
    squeeze = min(1, (row.width - 16) / sum(widths))
    rect = ui.card(cut_left(row, squeeze * sum(widths) + 16), "stars").inflate(12, 10)
    for star, label, width in zip(stars, labels, widths, strict=True):
        place = cut_left(rect, squeeze * width)
        ui.add(Control(f"star:{star.kind}", place.copy(), tip=f"{explain(star)} {_of_those_coming(star)}".strip()))
        draw_row(ui, cut_left(place, _STAR), [star], _STAR - 4)
        ui.text(label, place.move(2, 0).midleft, _SIZE, "text" if star.is_earned else "quiet", True, room=place.width)


def _of_those_coming(star: Star) -> str:
    return tr("Those that will thrive once they have young: {n}.", n=star.coming) if star.coming else ""


def _label(star: Star) -> str:
    """The count alone may not be enough, as a win needs certain species."""
    if star.reached >= star.needed and not star.is_earned:
        return tr("{star}: no", star=tr(_LABELS[star.kind]))
    coming = f"+{star.coming}" if star.coming and 0 < star.reached < star.needed else ""
    return f"{tr(_LABELS[star.kind])} {min(star.reached, star.needed)}{coming}/{star.needed}"


def draw_row(ui: Ui, row: FRect, stars: list[Star], size: float) -> None:
    for star in stars:
        centre = cut_left(row, size + 4).center
        ui.icon("star", centre, size, "accent" if star.is_earned else ui.mix("control", "quiet", 0.3))
