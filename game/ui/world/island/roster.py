"""Who is saved, who is still ashore or yet to come, and who is lost, a species to a row."""

from collections.abc import Iterable
from functools import lru_cache

from pygame import FRect, Surface

from game.language import tr
from game.sim.asking.rescue import RescueStanding
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.ui.draw.sprites import PREMULTIPLIED, Sprite, tinted
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

ROW = 34
_YET_TO_COME = 0.6  # of the size


def species_of(scenario: Scenario, rescue: RescueStanding, others: Iterable[str] = ()) -> list[Species]:
    """The animals that the boat would take, and then the plants that it has, or that are among the `others`."""
    met, wanted = {*rescue.saved, *rescue.unsaved}, {*rescue.saved, *others}
    listed = [
        one for one in scenario.species if one.id in wanted or (one.id in met and one.is_animal and not one.unwelcome)
    ]
    return sorted(listed, key=lambda one: not one.is_animal)


def draw_row(ui: Ui, rect: FRect, species: Species, rescue: RescueStanding) -> None:
    saved, ashore, coming, lost = (
        counts.get(species.id, 0) for counts in (rescue.saved, rescue.ashore, rescue.coming, rescue.lost)
    )
    if not species.is_animal:  # One cutting is enough, so one stands for all.
        ashore, lost = int(ashore > 0 and not saved), int(not (ashore or saved))
    tip = tr(
        "{name}: {saved} saved, {ashore} ashore, {coming} to come, {lost} lost",
        name=tr(species.name),
        saved=saved,
        ashore=ashore,
        coming=coming,
        lost=lost,
    )
    ui.add(Control(f"roster:{species.id}", rect.copy(), tip=tip, takes_focus=False))
    draw_figures(ui, rect, species, saved, ashore, coming, lost)


def draw_figures(
    ui: Ui, rect: FRect, species: Species, saved: int, ashore: int = 0, coming: int = 0, lost: int = 0
) -> None:
    """The saved are in colour, and the rest are faint. Those to come are small, and the lost are struck out."""
    size, count, sprite = rect.height - 2, saved + ashore + coming + lost, ui.art.of(species)
    step = min(0.9 * size, (rect.width - size) / max(1, count - 1))
    for number in reversed(range(count)):
        at = rect.x + size / 2 + number * step, rect.centery
        if number < saved:
            ui.picture(sprite, at, size)
            continue
        is_lost = number >= count - lost
        share = 1 if is_lost or number < saved + ashore else _YET_TO_COME
        faint = _faint(sprite, max(1, round(share * size * ui.scale)))
        ui.surface.blit(faint, faint.get_rect(center=(at[0] * ui.scale, at[1] * ui.scale)), special_flags=PREMULTIPLIED)
        if is_lost:
            ui.icon("close", at, 0.5 * size, "danger")


@lru_cache(64)
def _faint(sprite: Sprite, size: int) -> Surface:
    return tinted(sprite.fitted(size), (255, 245, 225, 105))
