"""What is drawn on the board besides ground and organisms: burn zones, danger, the goal and the cursor."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, FRect, Surface, Vector2

from game.play.danger import Danger
from game.play.snapshot import Board
from game.sim.state.arrays import EMPTY, WALL
from game.ui.board import shapes
from game.ui.board.camera import Camera
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import PREMULTIPLIED

_CLEAR = Color(0, 0, 0, 0)
_ROOM_FOR_A_SIGN = 30  # layout units a cell


def centred(surface: Surface, picture: Surface, centre: Vector2) -> None:
    surface.blit(picture, round(centre - Vector2(picture.size) / 2), special_flags=PREMULTIPLIED)


def plaque(surface: Surface, camera: Camera, cell: int, border: Color, fill: Color = _CLEAR) -> None:
    size = camera.cell_size * max(1, 10 / camera.tile)
    picture = shapes.plaque(int(size.x), int(size.y), camera.grid.skew, int(fill), int(border))
    centred(surface, picture, camera.pixel_of(cell))


def burning_cells(camera: Camera, board: Board) -> NDArray[np.int64]:
    grid = board.grid
    cells = grid.cells(camera.area(2)).ravel()
    burners = cells[np.array([False, *(species.burns for species in board.scenario.species)])[board.kinds[cells]]]
    zone = np.sort(burners[:, None] + [0, *grid.directions.values()], axis=None)
    is_first = np.diff(zone, prepend=0) != 0  # `unique` is slow to import.
    burning: NDArray[np.int64] = zone[(board.kinds[zone] != WALL) & is_first]
    return burning


def burn_zones(painter: Painter, camera: Camera, board: Board) -> None:
    grid, (tile, pitch), zone = board.grid, camera.cell_size, burning_cells(camera, board)
    if not len(zone):
        return
    beside = zone[:, None] + [grid.directions[side] for side in shapes.SIDES[grid.skew]]
    open_sides = ~np.isin(beside, zone, kind="table") @ (1 << np.arange(beside.shape[1]))
    hatched = partial(shapes.hatched, int(tile), int(pitch), grid.skew, int(painter.colour("burn")))
    flame, looks = painter.art.named("effects/flame"), zip(open_sides.tolist(), board.kinds[zone].tolist(), strict=True)
    pictures = [hatched(sides, flame if kind == EMPTY else None) for sides, kind in looks]
    corners = np.floor(camera.pixels_of(zone) - np.array(pictures[0].size) / 2 + 0.5)
    painter.surface.fblits(zip(pictures, corners.tolist(), strict=True), PREMULTIPLIED)


def flag(painter: Painter, camera: Camera, cell: int) -> None:
    plaque(painter.surface, camera, cell, painter.colour("accent"), Color(20, 24, 30, 150))
    painter.icon("flag", camera.pixel_of(cell) / painter.scale, 0.62 * camera.tile / painter.scale, "accent")


def risk_colour(painter: Painter, chance: float) -> Color:
    return painter.colour("danger" if chance >= 0.5 else "warning")


def danger_tiles(painter: Painter, camera: Camera, danger: Danger, player: int) -> None:
    """Under the organisms, on each cell that the player can step to."""
    for cell, chance in danger.chances.items():
        if cell == player:
            continue
        if chance:
            ink = risk_colour(painter, chance)
            plaque(painter.surface, camera, cell, ink, ink.lerp("black", 0.62 if chance >= 0.5 else 0.75))
        else:
            plaque(painter.surface, camera, cell, Color(255, 255, 255, 70), Color(255, 255, 255, 16))


def danger_numbers(painter: Painter, camera: Camera, board: Board, danger: Danger, overhead: int | None) -> None:
    """Over the organisms: at the foot of a cell that has one, or the top of that which his load is `overhead` in."""
    tile = camera.tile / painter.scale
    sign = "%" if tile >= _ROOM_FOR_A_SIGN else ""
    for cell, chance in danger.chances.items():
        if chance:
            centre, text = camera.pixel_of(cell) / painter.scale, "!" if danger.is_rough else f"{percent(chance)}{sign}"
            size = min(tile * {4: 0.35, 3: 0.42}.get(len(text), 0.54), 20)
            if board.kinds[cell] != EMPTY or cell == overhead:
                size = min(max(11, size * 0.8), size)
                centre.y += tile * (-0.3 if cell == overhead else 0.33)
                centre.x -= tile * 0.16
                badge = FRect(0, 0, painter.width(text, size, True) + 4, size + 2)
                painter.box(badge.move_to(center=centre), risk_colour(painter, chance).lerp("black", 0.7), 3)
            painter.text(text, centre, size, Color("white"), True, 0.5)


def percent(chance: float) -> int:
    """Never rounded to a certainty that is none."""
    return round(100 * chance) if chance in (0, 1) else max(1, min(round(100 * chance), 99))


def beacon(painter: Painter, centre: Vector2, ink: str, radius: float = 8) -> None:
    """A ring that finds a cell however far out the view is."""
    for colour, width in ((Color("black"), 5), (painter.colour(ink), 3)):
        pygame.draw.aacircle(
            painter.surface, colour, centre, (radius + width / 2) * painter.scale, round(width * painter.scale)
        )
