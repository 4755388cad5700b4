"""The web of life: who eats whom at Home, how each will fare, and a sentence of the forecast."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from pygame import FRect, Vector2

from game.language import tr
from game.play.remark import Remark
from game.play.voyage_words import Names
from game.play.web_picture import WebPicture
from game.ui.draw.layout import cut_bottom, cut_top
from game.ui.voyage import ink
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage.web import Web

WIDTH = 350
_IN_A_ROW, _LARGEST_NODE, _LABEL, _REMARKS = 5, 58, 16, 82
_THIN = 2.0
_MARKS = {  # A ring's colour, and its badge, so that nothing is told by hue alone.
    "thriving": ("good", "check"),
    "last": ("good", ""),
    "doubt": ("warning", "help"),
    "fail": ("danger", "close"),
    "": ("quiet", ""),
}


class Deed(NamedTuple):
    """What can be done to a species from here."""

    tip: str
    do: Callable[[], None]


def looked_at(ui: Ui) -> str:
    """The species that has the pointer or the focus."""
    id = (ui.hovered if ui.focus.is_pointing else ui.focus.id) or ""
    return id.removeprefix("web:") if id.startswith("web:") else ""


def draw(
    ui: Ui, rect: FRect, web: Web, names: Names, picture: WebPicture, wards: Collection[str], deeds: Mapping[str, Deed]
) -> None:
    """The wards are shown whether they are there or not."""
    rect = ui.card(rect, "web").inflate(-6, -2)
    ink.heading(ui, tr("The web of life"), cut_top(rect, 28).midleft, 23, rect.width)
    ui.text(picture.tally, cut_top(rect, 18, 4).midleft, 14, "quiet", room=rect.width)
    _draw_remarks(ui, cut_bottom(rect, _REMARKS, 2), picture.remarks)
    present = {*picture.counts, *picture.absent, *wards}
    shown = [name for name in web.species if name in present]
    places, size = _places(rect, web, shown)
    strands = _strands(ui, web, places, size, picture)
    ink.lines(ui, rect, [line for line in strands if line.width == _THIN])
    for name, place in places.items():
        gaps = [abs(other.x - place.x) for other in places.values() if other.y == place.y and other != place]
        control = _draw_node(ui, names, name, place, size, min([rect.width / 3, *gaps]) - 6, picture)
        if name in wards:
            ink.ward_mark(ui, place + Vector2(-0.38, -0.36) * size, 16)
            control.tip = tr("You cannot win unless the {who} thrive.", who=names.plural(name))
        if deed := deeds.get(name):
            control.tip, control.on_press = deed
    # One that went behind a species would seem to end there.
    ink.lines(ui, rect, [line for line in strands if line.width > _THIN])


def _draw_remarks(ui: Ui, rect: FRect, remarks: list[Remark]) -> None:
    ui.box(cut_top(rect, 1.5, 6), "highlight", 0)
    for number, (text, tone) in enumerate(remarks):
        room = rect.move_to(height=rect.height - 19 * (len(remarks) - number - 1))
        is_headline = not number and (len(remarks) > 1 or tone != "text")
        cut_top(rect, ui.paragraph(text, room, 15 if is_headline else 14, tone, bold=is_headline), 1)


def _places(rect: FRect, web: Web, shown: list[str]) -> tuple[dict[str, Vector2], float]:
    """Hunters above and plants below. Each stands over its food as nearly as it can, so that few strands cross."""
    rows: list[list[str]] = []
    across: dict[str, float] = {}
    for level in range(3):
        members = [name for name in shown if web.level(name) == level]
        members.sort(key=lambda name: _mean([across[food] for food in web.foods[name] if food in across]))
        # Too many for one row stand in a zigzag, so that a strand has a gap to pass through.
        depth = max(1, math.ceil(len(members) / _IN_A_ROW))
        across |= {name: (place + depth / 2) / (len(members) + depth - 1) for place, name in enumerate(members)}
        rows += [members[start::depth] for start in range(depth)]
    pitch = rect.height / len(rows)
    size = min(_LARGEST_NODE, pitch - _LABEL - 13, rect.width / max(map(len, rows), default=1) - 16 if shown else 1)
    places = {
        name: Vector2(rect.x + rect.width * across[name], rect.bottom - (number + 0.5) * pitch - _LABEL / 2)
        for number, row in enumerate(rows)
        for name in row
    }
    return places, size


def _mean(numbers: list[float]) -> float:
    return sum(numbers) / len(numbers) if numbers else 1.0


def _strands(ui: Ui, web: Web, places: Mapping[str, Vector2], size: float, picture: WebPicture) -> list[ink.Line]:
    strands, chosen = [], looked_at(ui)
    for eater, top in places.items():
        for food in filter(places.__contains__, web.foods[eater]):
            is_real = eater in picture.counts and food in picture.counts
            colour, width = ui.mix("quiet", "panel", 0.45), _THIN
            if (eater, food) == picture.strained:
                colour, width = ui.colour("danger"), 3.5
            elif chosen in (eater, food):
                colour, width = ui.colour("text"), 2.5
            start, end = top + Vector2(0, size / 2 + _LABEL), places[food] - Vector2(0, size / 2)
            strands.append(ink.Line((start.x, start.y), (end.x, end.y), int(colour), width, 0 if is_real else 6, True))
    return sorted(strands, key=lambda line: line.width)


def _draw_node(ui: Ui, names: Names, name: str, at: Vector2, size: float, room: float, picture: WebPicture) -> Control:
    control = Control(f"web:{name}", FRect(0, 0, size, size).move_to(center=at))
    ui.add(control)
    if control.id == ui.focus.id:
        ink.disc(ui, at, size + 9, "text")
        ink.disc(ui, at, size + 4, "panel")
    label, tone = names.label(name), "quiet"
    if name in picture.counts:
        tone, mark = _MARKS[picture.standings.get(name) or ""]
        ink.disc(ui, at, size, tone)
        ink.disc(ui, at, size - 6, ui.mix("panel", "control", 0.35))
        ink.creature(ui, names, name, at, 0.76 * size)
        if mark:
            ink.badge(ui, at + Vector2(0.38, -0.36) * size, 15, mark, tone)
        counted = f"{label} {picture.counts[name]}"
        label = counted if ui.fits(counted, room, 13, True) else label
    else:
        ink.disc(ui, at, size, ui.mix("panel", "control", 0.6))
        ink.dotted_ring(ui, at, size, "quiet")
        ink.creature(ui, names, name, at, 0.72 * size, is_faint=True)
    control.tip = "" if ui.fits(label, room, 13, True) else label
    plate = FRect(0, 0, min(room, ui.width(label, 13, True) + 4), _LABEL - 2).move_to(
        midtop=(at.x, at.y + size / 2 + 1)
    )
    ui.box(plate, "panel", 4)
    ui.text(label, plate.center, 13, tone, True, 0.5, room)
    return control
