"""The next turn of a certain world, drawn: attacks and ghosts under the creatures, and arrows between them."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Surface, Vector2

from game.play.outlook import Arrow, Ghost, Outlook, Threat
from game.play.snapshot import Board
from game.ui.board import poses, shapes
from game.ui.board.camera import Camera
from game.ui.board.marks import centred, plaque
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Sprite, tinted

_OUTLINE, _WHITE = Color("#161a24"), Color("white")
_RED, _ORANGE = Color("#f0281e"), Color("#ff8410")
_DOT_GAP, _ARC = 0.17, 0.45  # in cells


class Foreseen(NamedTuple):
    outlook: Outlook
    hurting: Collection[int] = ()  # the cells beside him that it would cost a heart to step to
    landings: Collection[int] = ()  # of the throws that he is choosing among, or of the one that would reach the boat
    watcher: int = 0  # the cell of the creature that is pointed at
    sight: Collection[int] = ()  # the cells that it sees


@lru_cache(128)
def mark(sprite: Sprite, size: int, colour: int = 0xFFFFFFFF, angle: int = 0) -> Surface:
    """Marks are drawn white and pointing right."""
    picture = tinted(sprite.fitted(max(1, size)), Color(colour))
    return pygame.transform.rotozoom(picture, angle, 1) if angle else picture


class _Pen(NamedTuple):
    painter: Painter
    camera: Camera

    def stamp(
        self, name: str, at: Vector2, size: float, colour: Color = _WHITE, heading: Vector2 | None = None
    ) -> None:
        angle = round(heading.angle_to((1, 0))) if heading else 0
        sprite = self.painter.art.named(f"effects/{name}")
        centred(self.painter.surface, mark(sprite, int(size * self.camera.tile), int(colour), angle), at)

    def dots(self, start: Vector2, end: Vector2, colour: Color, arc: float = 0, clear: float = 0.4) -> None:
        """They keep `clear` of either end."""
        tile, length = self.camera.tile, start.distance_to(end) / self.camera.tile
        bulge = Vector2(0, -1) if abs(end.x - start.x) > tile / 2 else Vector2(0.7, 0)
        count = max(1, round((length + arc) / _DOT_GAP))
        for share in (number / count for number in range(count)):
            at = start.lerp(end, share) + bulge * arc * tile * math.sin(math.pi * share)
            if min(at.distance_to(start), at.distance_to(end)) >= clear * tile:
                centred(self.painter.surface, _dot(int(tile), int(colour)), at)


@lru_cache(16)
def _dot(tile: int, colour: int) -> Surface:
    radius = max(2.0, 0.052 * tile)
    picture = Surface([2 * math.ceil(radius) + 3] * 2, pygame.SRCALPHA)
    for ink, size in ((_OUTLINE, radius), (Color(colour), 0.66 * radius)):
        pygame.draw.aacircle(picture, ink, picture.get_rect().center, size)
    return picture.premul_alpha()


def draw_beneath(painter: Painter, camera: Camera, board: Board, foreseen: Foreseen) -> None:
    pen = _Pen(painter, camera)
    _draw_sight(pen, foreseen.sight)
    for threat in foreseen.outlook.threats:
        _draw_threat(pen, board, threat)
    for cell in foreseen.landings:
        plaque(painter.surface, camera, cell, painter.colour("accent"), Color(255, 240, 170, 50))
    for ghost in foreseen.outlook.ghosts:
        _draw_ghost(pen, board, ghost)


def draw_above(painter: Painter, camera: Camera, board: Board, foreseen: Foreseen, player: int) -> None:
    pen, outlook = _Pen(painter, camera), foreseen.outlook
    told = {callout.cell for callout in outlook.callouts if callout.is_loud}
    for arrow in outlook.arrows:
        _draw_arrow(pen, arrow, is_telling=arrow.start in told)
    for threat in outlook.threats:
        start, end = camera.pixel_of(threat.cells[0]), camera.pixel_of(threat.cells[-1])
        if threat.shape == "dive":
            pen.dots(start, end, _RED.lerp(_WHITE, 0.3), clear=0.5)
        elif threat.shape != "reach" and board.kinds[threat.cells[-1]]:  # Its own shape is under its victim.
            tip = end.move_towards(start, 0.52 * camera.tile)
            pen.stamp("arrow", tip, 0.3, _ORANGE if threat.shape == "charge" else _RED, end - start)
    for cell in foreseen.hurting:
        pen.stamp("heartbreak", camera.pixel_of(player).lerp(camera.pixel_of(cell), 0.62), 0.24)
    if quarry := outlook.preview.quarries.get(foreseen.watcher):
        pen.dots(camera.pixel_of(foreseen.watcher), camera.pixel_of(quarry), painter.colour("ability"))
        plaque(painter.surface, camera, quarry, painter.colour("ability"))


def _draw_threat(pen: _Pen, board: Board, threat: Threat) -> None:
    start, *places = map(pen.camera.pixel_of, threat.cells)
    if threat.shape in ("dive", "blow"):
        pen.stamp(threat.shape, places[-1], 1.04, _RED)
        return
    for cell, at in zip(threat.cells[1:], places, strict=True):
        if threat.shape == "reach":
            plaque(pen.painter.surface, pen.camera, cell, Color("#f0281e96"), Color("#f0281e20"))
            continue
        pen.stamp("lane", at, 0.98, _ORANGE if threat.shape == "charge" else _RED)
        if not board.kinds[cell]:
            pen.stamp(threat.shape, at, 0.8, heading=at - start)


def _draw_ghost(pen: _Pen, board: Board, ghost: Ghost) -> None:
    """One whose cell is still taken peeps out from a corner of it."""
    at, tile, species = pen.camera.pixel_of(ghost.cell), pen.camera.tile, board.scenario.of(ghost.kind)
    size = 0.62 if ghost.is_newcomer else 0.9
    if board.kinds[ghost.cell]:
        at, size = at + Vector2(-0.3, -0.28) * tile, 0.45
    if ghost.is_newcomer:
        pen.stamp("coming", at, 1.45 * size)
    elif not (species.ferries or board.kinds[ghost.cell]):
        plaque(pen.painter.surface, pen.camera, ghost.cell, pen.painter.colour("accent"), Color(255, 245, 190, 70))
    pose = poses.carried(pen.painter.art, species, max(1, int(size * tile)), False)
    centred(pen.painter.surface, poses.faded(pose, 90 if species.ferries else 165), at)


def _draw_arrow(pen: _Pen, arrow: Arrow, is_telling: bool) -> None:
    start, end, tile = pen.camera.pixel_of(arrow.start), pen.camera.pixel_of(arrow.end), pen.camera.tile
    colour = pen.painter.colour("accent") if is_telling or arrow.style in ("own", "flight") else _WHITE
    if arrow.style == "flight":
        pen.dots(start, end, colour, _ARC, 0.3)
    elif arrow.style == "run":
        tip = end.move_towards(start, 0.4 * tile)
        pen.dots(start, tip + (end - tip) * 0.7, colour)
        pen.stamp("arrow", tip, 0.28, colour, end - start)
    elif arrow.style == "own":
        pen.stamp("arrow", start.lerp(end, 0.5), 0.32, colour, end - start)
    else:  # Short of the border, to show whose it is.
        pen.stamp("arrow", start.lerp(end, 0.5).move_towards(start, 0.02 * tile), 0.25, _WHITE, end - start)


def _draw_sight(pen: _Pen, sight: Collection[int]) -> None:
    camera, colour, grid = pen.camera, pen.painter.colour("ability"), pen.camera.grid
    corners = shapes.outline(camera.cell_size.x, camera.cell_size.y, grid.skew)
    for cell in sight:
        at = camera.pixel_of(cell)
        centred(pen.painter.surface, _dot(int(camera.tile), int(colour)), at)
        for side, name in enumerate(shapes.SIDES[grid.skew]):
            if cell + grid.directions[name] not in sight:
                ends = at + corners[side], at + corners[(side + 1) % len(corners)]
                pygame.draw.line(pen.painter.surface, colour, *ends, max(2, int(camera.tile / 26)))
