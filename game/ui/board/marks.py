"""What is drawn on the board besides ground and organisms: burn zones, danger, the goal and the cursor."""

import numpy as np
import pygame
from pygame import Color, FRect, Surface, Vector2

from game.sim.state import EMPTY, WALL
from game.ui.art import PREMULTIPLIED
from game.ui.board import shapes
from game.ui.board.camera import Camera
from game.ui.frame import Board
from game.ui.pen import Pen

_CLEAR = Color(0, 0, 0, 0)


def centred(surface: Surface, picture: Surface, centre: Vector2) -> None:
    surface.blit(picture, round(centre - Vector2(picture.size) / 2), special_flags=PREMULTIPLIED)


def plaque(surface: Surface, camera: Camera, cell: int, border: Color, fill: Color = _CLEAR) -> None:
    size = camera.cell_size * max(1, 10 / camera.tile)
    centred(
        surface,
        shapes.plaque(int(size.x), int(size.y), camera.grid.skew, int(fill), int(border)),
        camera.pixel_of(cell),
    )


def burn_zones(surface: Surface, camera: Camera, board: Board, colour: Color) -> None:
    grid, (tile, pitch) = board.grid, camera.cell_size
    cells = grid.cells(camera.area(2)).ravel()
    burners = cells[np.array([False, *(species.burns for species in board.scenario.species)])[board.kinds[cells]]]
    zone = np.unique(burners[:, None] + [0, *grid.directions.values()])
    zone = zone[board.kinds[zone] != WALL]
    if not len(zone):
        return
    beside = zone[:, None] + [grid.directions[side] for side in shapes.SIDES[grid.skew]]
    open_sides = ~np.isin(beside, zone, kind="table") @ (1 << np.arange(beside.shape[1]))
    pictures = {
        sides: shapes.hatched(int(tile), int(pitch), grid.skew, int(colour), sides)
        for sides in set(open_sides.tolist())
    }
    corners = np.floor(camera.pixels_of(zone) - np.array(pictures[open_sides[0]].size) / 2 + 0.5)
    surface.fblits(zip(map(pictures.__getitem__, open_sides.tolist()), corners.tolist(), strict=True), PREMULTIPLIED)


def flag(pen: Pen, camera: Camera, cell: int) -> None:
    plaque(pen.surface, camera, cell, pen.colour("accent"), Color(20, 24, 30, 150))
    pen.icon("flag", camera.pixel_of(cell) / pen.scale, 0.62 * camera.tile / pen.scale, "accent")


def risk_colour(pen: Pen, chance: float) -> Color:
    return pen.colour("danger" if chance >= 0.5 else "warning")


def danger_tiles(pen: Pen, camera: Camera, steps: dict[int, float]) -> None:
    """Under the organisms. `steps` has the chance of dying for each cell that the player can step to."""
    for cell, chance in steps.items():
        if percent(chance):
            ink = risk_colour(pen, chance)
            plaque(pen.surface, camera, cell, ink, ink.lerp("black", 0.62 if chance >= 0.5 else 0.75))
        else:
            plaque(pen.surface, camera, cell, Color(255, 255, 255, 80), Color(0, 0, 0, 40))


def danger_numbers(pen: Pen, camera: Camera, board: Board, steps: dict[int, float]) -> None:
    """Over the organisms, at the foot of a cell that has one."""
    tile = camera.tile / pen.scale
    for cell, chance in steps.items():
        if percent(chance):
            centre, text = camera.pixel_of(cell) / pen.scale, f"{percent(chance)}%"
            size = min(tile * (0.35 if len(text) > 3 else 0.43), 20)
            if board.kinds[cell] != EMPTY:
                size, centre.y = min(max(9.5, size * 0.8), size), centre.y + tile * 0.33
                badge = FRect(0, 0, pen.width(text, size, True) + 4, size + 2)
                pen.box(badge.move_to(center=centre), risk_colour(pen, chance).lerp("black", 0.7), 3)
            pen.text(text, centre, size, Color("white"), True, 0.5)


def percent(chance: float) -> int:
    """Never rounded to a certainty that is none."""
    return round(100 * chance) if chance in (0, 1) else max(1, min(round(100 * chance), 99))


def beacon(pen: Pen, centre: Vector2, ink: str, radius: float = 8) -> None:
    """A ring that finds a cell however far out the view is."""
    for colour, width in ((Color("black"), 5), (pen.colour(ink), 3)):
        pygame.draw.aacircle(pen.surface, colour, centre, (radius + width / 2) * pen.scale, round(width * pen.scale))
