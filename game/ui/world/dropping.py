"""The creature on which a picture has been dropped."""

from pygame import Vector2

from game.language import tr
from game.sim.state.arrays import EMPTY
from game.ui.board.view import BoardView
from game.ui.draw.painter import scale_for
from game.ui.services import Services


def creature_at(view: BoardView, pointer: Vector2, services: Services) -> tuple[str, str] | None:
    """Its species' id and name."""
    cell = view.camera.cell_at(pointer * scale_for(services.display.surface.size, services.settings.interface_size))
    if cell is None or view.board.kinds[cell] == EMPTY:
        return None
    species = view.board.scenario.of(int(view.board.kinds[cell]))
    return species.id, tr(species.name)
