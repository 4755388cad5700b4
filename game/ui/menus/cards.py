"""A scenario's card, with a picture of how it starts."""

from pygame import FRect

from game.language import tr
from game.play.chapters import MOST_STARS
from game.play.snapshot import Board
from game.sim.spec.scenario import Scenario, seed_for
from game.sim.start import first_board
from game.ui.board.picture import thumbnail
from game.ui.draw.layout import cut_bottom, row_of
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

_LARGEST_PICTURED = 10_000
_SEED = 3
_boards: dict[str, tuple[Scenario, Board]] = {}


def draw_card(ui: Ui, control: Control, scenario: Scenario, note: str, is_chosen: bool = False) -> None:
    ui.plate(control, "accent" if is_chosen else "control", 10)
    rect = control.rect.inflate(-6, -6)
    ui.box(rect, "control", 8)
    foot = cut_bottom(rect, 46).inflate(-14, 0)
    if rect.colliderect(ui.units(ui.surface.get_clip())):
        ui.surface.blit(thumbnail(ui.art, _pictured(scenario), ui.pixels(rect).size), ui.pixels(rect))
        with ui.clipped(rect):
            ui.round_off(rect.inflate(0, 20).move(0, 10), "accent" if is_chosen else "control", 8)
    ui.text(tr(scenario.name), (foot.x, foot.y + 15), 16, bold=True, room=foot.width)
    ui.text(note, (foot.x, foot.y + 33), 13, "quiet", room=foot.width)


def draw_stars(ui: Ui, rect: FRect, earned: int) -> None:
    for number, place in enumerate(row_of(rect, MOST_STARS, 0)):
        ui.icon("star", place.center, rect.height, "accent" if number < earned else ui.mix("control", "quiet", 0.3))


def _pictured(scenario: Scenario) -> Board:
    if _boards.get(scenario.id, (None,))[0] is not scenario:
        _boards[scenario.id] = scenario, _first_board(scenario)
    return _boards[scenario.id][1]


def _first_board(scenario: Scenario) -> Board:
    """A drawn map as it is; a generated world in small, a little larger the larger it really is."""
    if not (scenario.map and scenario.cells <= _LARGEST_PICTURED):
        side = round(4 + scenario.cells**0.25)
        scenario = scenario.in_small(side, side)
    return Board.from_rows(scenario, *first_board(scenario, seed_for(scenario) if scenario.daily else _SEED))
