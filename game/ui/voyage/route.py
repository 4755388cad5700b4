"""The seven stops: as islets across the chart, and as a row of beads."""

from itertools import pairwise

from pygame import FRect, Vector2

from game.language import tr
from game.play.voyage_words import species_named
from game.ui.draw.layout import cut_top
from game.ui.draw.painter import Ink, Painter
from game.ui.voyage.sea import islet
from game.ui.widgets.controls import Ui
from game.voyage.run import STOPS, Leg, Voyage

_ENDINGS = {
    "done": ("check", "good"),
    "undone": ("close", "warning"),
    "died": ("skull", "danger"),
    "missed": ("wave", "danger"),
}
_BEAD, _DASH = 20, 13


def draw_species(
    ui: Painter, name: str, centre: tuple[float, float] | Vector2, size: float, ink: Ink | None = None
) -> None:
    species = species_named(ui.art.library, name)
    ui.picture(ui.art.of(species) if species else ui.art.named(name), centre, size, ink)


def draw_route(ui: Ui, rect: FRect, voyage: Voyage, sailed: float) -> None:
    """`sailed` runs from 0 to 1 as the boat leaves the last stop behind."""
    step, swing = rect.width / (STOPS + 1.75), (rect.height - 90) / 2
    places = [
        Vector2(
            rect.x + step * (stop + 0.15), rect.centery - 6 + swing * (0.6, -0.7, 0.8, -0.9, 0.5, -0.6, 0.9, -0.2)[stop]
        )
        for stop in range(STOPS + 2)
    ]
    boat = _along(places[voyage.stop - 1], places[voyage.stop], 0.42 + 0.08 * (1 - (1 - sailed) ** 2))
    for one, other in pairwise(places):
        dots = int(one.distance_to(other) / _DASH)
        for at in (_along(one, other, dot / dots) for dot in range(dots)):
            side, ink = (6, ui.colour("accent")) if at.x < boat.x else (4, ui.mix("ability", "text", 0.5))
            ui.box(FRect(0, 0, side, side).move_to(center=at), ink, side)
    ui.box(FRect(0, 0, 30, 30).move_to(center=places[0]), "panel", 15)
    ui.icon("anchor", places[0], 17, "accent")
    for stop, place in enumerate(places[1:], 1):
        _draw_stop(ui, place, step, voyage, stop)
    ui.picture(ui.art.named("effects/boat"), boat - (0, 17), 58)


def _along(start: Vector2, end: Vector2, share: float) -> Vector2:
    return Vector2(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share**2 * (3 - 2 * share))


def _draw_stop(ui: Ui, place: Vector2, room: float, voyage: Voyage, stop: int) -> None:
    is_home, leg = stop > STOPS, voyage.legs[stop - 1] if stop <= len(voyage.legs) else None
    ui.picture(
        islet(voyage.seed + stop, is_home or stop <= voyage.stop),
        place,
        min(1.25 * room, 165) if is_home else min(room, 128),
    )
    if leg and leg.ending == "done":
        draw_species(ui, leg.offer.reward, place - (0, 12), 48)
    if leg:
        _draw_bead(ui, place + Vector2(32, 10), leg)
        ui.text(tr(leg.scenario.name), place + Vector2(0, 44), 13, bold=True, align=0.5, room=room)
    elif is_home:
        _draw_badge(ui, place - (0, 6), 34, "home", "text")
        ui.text(tr("Home"), place + Vector2(0, 54), 15, bold=True, align=0.5)
    elif stop == voyage.stop:
        ui.box(FRect(0, 0, 34, 34).move_to(center=place - (0, 6)), "background", 17)
        ui.box(FRect(0, 0, 29, 29).move_to(center=place - (0, 6)), "accent", 15)
        ui.text(str(stop), place - (0, 6), 18, "on_accent", True, 0.5)
    else:
        ui.text(str(stop), place, 17, bold=True, align=0.5)


def _draw_badge(ui: Ui, at: Vector2, size: float, icon: str, ground: Ink) -> None:
    ui.box(FRect(0, 0, size + 4, size + 4).move_to(center=at), "background", size)
    ui.box(FRect(0, 0, size, size).move_to(center=at), ground, size)
    ui.icon(icon, at, 0.62 * size, "background")


def _draw_bead(ui: Ui, at: Vector2, leg: Leg) -> None:
    icon, ink = ("star", "accent") if leg.has_bonus else _ENDINGS[leg.ending or "done"]
    _draw_badge(ui, at, _BEAD - 2, icon, ink)


def draw_beads(ui: Ui, rect: FRect, voyage: Voyage) -> None:
    left, step = rect.x + _BEAD / 2, (rect.width - _BEAD) / STOPS
    ui.box(FRect(left, rect.centery - 1, step * STOPS, 2), "highlight", 1)
    for stop in range(1, STOPS + 2):
        at = Vector2(left + step * (stop - 1), rect.centery)
        if stop > STOPS:
            _draw_badge(ui, at, _BEAD, "home", "good" if voyage.home else "quiet")
        elif stop < voyage.stop:
            _draw_bead(ui, at, voyage.legs[stop - 1])
        elif stop == voyage.stop and voyage.phase != "lost":
            ui.box(FRect(0, 0, _BEAD + 2, _BEAD + 2).move_to(center=at), "accent", _BEAD)
            ui.text(str(stop), at, 14, "on_accent", True, 0.5)
        else:
            ui.box(FRect(0, 0, 12, 12).move_to(center=at), "highlight", 6)


def draw_banner(voyage: Voyage, ui: Ui, rect: FRect) -> None:
    card = cut_top(rect, 34, 6).move_to(width=250)
    card.centerx = ui.screen.centerx
    ui.card(card.clamp(rect.move(0, -40)), "stops")
    draw_beads(ui, card.clamp(rect.move(0, -40)).inflate(-20, 0), voyage)
