"""The head count of each species."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.language import grouped, tr
from game.play.snapshot import Snapshot
from game.ui.board.shapes import hatched
from game.ui.draw.layout import cut_top, tiles
from game.ui.draw.sprites import PREMULTIPLIED
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response

OpenPage = Callable[[str], Response]  # of the field guide, by a species' id

_ROW, _FRAME = 24, 44
_BURN_ZONE = 0


def _entries(snapshot: Snapshot) -> list[int]:
    """Animals, then plants, each from the weakest up, so that the order says something."""
    scenario, tally = snapshot.scenario, snapshot.tally.tolist()
    shown = {species.id for species in scenario.shown}
    kinds = [kind for kind in range(1, len(tally)) if any(tally[kind]) and not scenario.of(kind).played]
    kinds = [kind for kind in kinds if scenario.of(kind).id in shown and not scenario.of(kind).is_thing]
    kinds.sort(key=lambda kind: (not scenario.of(kind).is_animal, scenario.of(kind).strength))
    return [*kinds, _BURN_ZONE] if any(scenario.of(kind).burns for kind in kinds) else kinds


def height(snapshot: Snapshot) -> float:
    return _FRAME + _ROW * math.ceil(len(_entries(snapshot)) / 2)


def draw(ui: Ui, rect: FRect, snapshot: Snapshot, open_page: OpenPage) -> None:
    ui.card(rect, "census")
    rect, entries = rect.inflate(-28, -16), _entries(snapshot)
    heading, rows = cut_top(rect, 24, 2), math.ceil(len(entries) / 2)
    ui.caption(tr("Species"), heading.midleft)
    living = [kind for kind, species in enumerate(snapshot.scenario.species, 1) if not species.is_thing]
    ui.text(tr("{n:,} alive", n=int(snapshot.tally["alive"][living].sum())), heading.midright, 13, "quiet", align=1)
    with ui.scrolling("species", rect, rows * _ROW) as page:
        columns = tiles(page, 2, 2, _ROW, 16)
        for index, kind in enumerate(entries):
            place = columns[index // rows].move(0, index % rows * _ROW)
            if kind == _BURN_ZONE:
                side = round(16 * ui.scale)
                swatch = hatched(side, side, 0, int(ui.colour("burn")), 0b1111, ui.art.named("effects/flame"))
                ui.surface.blit(swatch, ui.pixels(place.move(2, 2)), special_flags=PREMULTIPLIED)
                ui.text(tr("Burn zone"), (place.x + 28, place.centery), 14, "quiet", room=place.width - 28)
            elif place.colliderect(rect):
                _draw_row(ui, place, snapshot, kind, open_page)


def _draw_row(ui: Ui, rect: FRect, snapshot: Snapshot, kind: int, open_page: OpenPage) -> None:
    species, count = snapshot.scenario.of(kind), int(snapshot.tally["alive"][kind])
    tip = f"{tr('Strength {n}', n=species.strength)}. {tr(species.description)}"
    if ui.add(Control(f"count-of:{species.id}", rect, partial(open_page, species.id), tip=tip, takes_focus=False)):
        ui.box(rect, "control", 5)
    ui.picture(ui.art.of(species), (rect.x + 12, rect.centery), 24)
    number = grouped(count) if count < 10_000 else tr("{n:,}k", n=count // 1000)
    room = rect.width - 32 - ui.text(number, rect.midright, 14, "text" if count else "quiet", True, 1)
    used = ui.text(tr(species.label), (rect.x + 28, rect.centery), 14, "text" if count else "quiet", room=room)
    if (species.poisonous or species.burns) and used + 15 <= room:
        ui.icon("warning", (rect.x + 37 + used, rect.centery), 12, "danger")
