"""The strip along the foot of the chart: all that the voyage has."""

from pygame import FRect

from game.language import tr, trn
from game.play.voyage_words import group_of, label_of, needs
from game.sim.spec.scenario import HOLD_PLACES
from game.ui.draw.layout import cut_left, cut_right, cut_top, row_of
from game.ui.voyage.route import draw_species
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage import settling
from game.voyage.catalogue import Catalogue
from game.voyage.run import MOST_UNDONE, STOPS, Voyage

HEIGHT = 84
_SLOT, _GAP, _PARTING = 42, 4, 18


def draw(ui: Ui, rect: FRect, voyage: Voyage, catalogue: Catalogue) -> None:
    rect = ui.card(rect, "stores")
    _draw_counts(ui, cut_right(rect, 228, _PARTING), voyage, catalogue)
    points = settling.forecast(voyage.settlers, catalogue)
    counts = HOLD_PLACES, max(STOPS, len(points)), max(STOPS - 1, len(voyage.boons))
    side = min(_SLOT, (rect.width - 2 * _PARTING) / sum(counts) - _GAP)
    gap = (rect.width - sum(counts) * (side + _GAP)) / 3
    titles = (
        tr("In the hold"),
        trn("Settlers · forecast {n} point", "Settlers · forecast {n} points", sum(points.values()) + voyage.bonuses),
        tr("Boons"),
    )
    hold, settlers, boons = (
        _slots(ui, cut_left(rect, count * (side + _GAP) - _GAP, max(_PARTING, gap)), title, count)
        for title, count in zip(titles, counts, strict=True)
    )
    for number, (name, slot) in enumerate(zip(voyage.hold, hold, strict=False)):
        ui.plate(
            Control(
                f"hold:{number}",
                slot,
                tip=tr("{name}: yours to use on any island", name=label_of(catalogue.library, name)),
            )
        )
        draw_species(ui, name, slot.center, side - 6)
    for (name, worth), slot in zip(points.items(), settlers, strict=False):
        fate = (
            tr("worth {n} at home", n=worth)
            if worth
            else tr("would starve without {food}", food=needs(name, catalogue) or tr("food"))
        )
        ui.plate(
            Control(f"settler:{name}", slot, tip=f"{group_of(catalogue.library, name, voyage.settlers[name])}: {fate}")
        )
        draw_species(ui, name, slot.center, side - 6)
        tag = FRect(0, 0, 22, 15).move_to(bottomright=slot.move(2, 2).bottomright)
        ui.box(tag, "good" if worth else "warning", 4)
        ui.text(f"+{worth}" if worth else "0", tag.center, 12, "background", True, 0.5)
    for (name, boon), slot in zip(voyage.boons.items(), boons, strict=False):
        ui.plate(Control(f"boon:{name}", slot, tip=f"{tr(boon.get('name', name))}: {tr(boon.get('description', ''))}"))
        ui.icon(boon.get("icon", "star"), slot.center, side / 2, "accent")


def _slots(ui: Ui, rect: FRect, title: str, count: int) -> list[FRect]:
    ui.caption(title, cut_top(rect, 16, 5).midleft, rect.width)
    slots = row_of(rect, count, _GAP)
    for slot in slots:
        ui.box(slot, ui.mix("panel", "control", 0.5))
    return slots


def _draw_counts(ui: Ui, rect: FRect, voyage: Voyage, catalogue: Catalogue) -> None:
    power, skips = catalogue.library.abilities.get(voyage.ability), MOST_UNDONE - voyage.undone
    counts = [
        (
            tr(power.name) if power else tr("Ability"),
            voyage.ability,
            str(voyage.charges),
            tr("Uses of your ability. Each bonus gives one more"),
        ),
        (
            tr("Rewinds"),
            "back",
            "∞" if voyage.is_relaxed else str(voyage.rewinds),
            tr("Each takes back one turn, even a fatal one"),
        ),
        (tr("Skips"), "flag", str(skips), tr("Tasks that you may still leave undone. The last is never one of them")),
    ]
    for number, ((name, icon, count, tip), place) in enumerate(zip(counts, row_of(rect, 3, _GAP), strict=True)):
        ui.plate(Control(f"count:{number}", place, tip=tip), "panel")
        ink = "danger" if count == "0" else "text"
        ui.picture(
            ui.art.find(f"icons/{icon}") or ui.art.named("icons/star"), (place.centerx - 13, place.y + 23), 20, "quiet"
        )
        ui.text(count, (place.centerx + 3, place.y + 23), 24, ink, True)
        ui.text(name, (place.centerx, place.bottom - 13), 13, "quiet", align=0.5, room=place.width)
