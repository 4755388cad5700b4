"""The card of what the boat carries: the hold, the settlers and the boons."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.language import later, tr
from game.play.snapshot import Snapshot
from game.sim.spec.scenario import HOLD_PLACES, Boon
from game.ui.draw.layout import cut_left, cut_right, cut_top
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.hands import cargo

HEIGHT = 86
_UNLOAD = later("{name}: unload it at the boat")
_UNLOAD_SETTLER = later("{name}: unload it at the boat. It will then never reach home")
_SLOT, _GAP, _PARTING, _BOON = 46, 5, 12, 22


def width(snapshot: Snapshot) -> float:
    settlers = len(snapshot.standing.settlers)
    return 28 + (_SLOT + _GAP) * (HOLD_PLACES + settlers) - _GAP + (_PARTING + 20 * (settlers == 1) if settlers else 0)


def draw(ui: Ui, rect: FRect, snapshot: Snapshot, unload: Callable[[int], None]) -> None:
    rect, scenario, kinds = ui.card(rect, "hold"), snapshot.scenario, cargo(snapshot)
    heading, is_near = cut_top(rect, 16, 4), bool(snapshot.player and snapshot.player.is_at_boat)
    side = min(_SLOT, (rect.width - _PARTING * bool(snapshot.standing.settlers) + _GAP) / len(kinds) - _GAP)
    used = ui.caption(tr("In the hold"), heading.midleft, 110) + 8
    boons = FRect(heading.x + used, heading.y, HOLD_PLACES * (side + _GAP) - _GAP - used, heading.height)
    draw_boons(ui, boons, scenario.boons)
    for number, kind in enumerate(kinds):
        if number == HOLD_PLACES:
            cut_left(rect, _PARTING)
            ui.caption(tr("Settlers"), (rect.x, heading.centery), rect.width + 8)
        slot = cut_left(rect, side, _GAP)
        if not kind:
            ui.box(slot, ui.mix("panel", "control", 0.5))
            continue
        species, is_settler = scenario.of(kind), number >= HOLD_PLACES
        tip = tr(_UNLOAD_SETTLER if is_settler else _UNLOAD, name=tr(species.name))
        ui.plate(
            Control(f"unload:{number}", slot, partial(unload, number), tip=tip), "highlight" if is_near else "control"
        )
        ui.picture(ui.art.of(species), slot.center, max(1, side - 6))
        if is_settler:
            _tag(ui, f"×{snapshot.standing.settlers[kind]}", (slot.right - 9, slot.bottom - 7), "background", "text")
        if is_near and number < 9:
            _tag(ui, str(number + 1), (slot.x + 6, slot.y + 7), "text", "background")


def _tag(ui: Ui, text: str, centre: tuple[float, float], ground: str, ink: str) -> None:
    ui.box(FRect(0, 0, ui.width(text, 12, True) + 7, 15).move_to(center=centre), ground, 4)
    ui.text(text, centre, 12, ink, True, 0.5)


def draw_boons(ui: Ui, rect: FRect, boons: Sequence[Boon]) -> None:
    side = min(_BOON, rect.width / max(1, len(boons)))
    for boon in reversed(boons):
        place = cut_right(rect, side)
        ui.add(Control(f"boon:{boon.id}", place, tip=f"{tr(boon.name)}: {tr(boon.description)}"))
        is_focused = ui.focus.id == f"boon:{boon.id}"
        ui.icon(boon.icon, place.center, min(16, side), "text" if is_focused else "accent")
