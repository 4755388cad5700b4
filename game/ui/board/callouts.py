"""The words beside creatures. Each goes where it hides the least."""

from collections.abc import Iterator
from functools import lru_cache, partial

import pygame
from pygame import Color, FRect, Rect, Surface, Vector2

from game.play.outlook import Callout, Outlook, Tone
from game.play.snapshot import Board
from game.ui.board.camera import Camera
from game.ui.board.roles import HEAD
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import Art, blank

_OUTLINE, _WHITE = Color("#2a1c12"), Color("white")
_COLOURS: dict[Tone, tuple[Color, Color]] = {
    "danger": (Color("#d5271e"), _WHITE),
    "warning": (Color("#ffa53a"), _OUTLINE),
    "good": (Color("#1f8a48"), _WHITE),
    "accent": (Color("#ffd23f"), _OUTLINE),
}
_BODY, _LOAD, _ARROW = 0.9, 0.6, 0.26  # of a cell
_SPOTS = [Vector2(across, side) for across in (0, -0.3, 0.3, -0.55, 0.55) for side in (-0.55, 0.55)]
_ON_A_WORD, _ASIDE = 4, 0.06  # the harm of covering another word and of lying to one side, against covering a creature


class Callouts:
    def __init__(self) -> None:
        self._key: object = None
        self.placed: list[tuple[Callout, Surface, Rect]] = []

    def draw(self, painter: Painter, camera: Camera, board: Board, outlook: Outlook) -> None:
        key = id(outlook), board, camera.tile, tuple(camera.origin), painter.art, painter.scale
        if key != self._key:
            self._key, self.placed = key, list(_placed(painter, camera, board, outlook))
        for callout, picture, place in self.placed:
            _draw_tail(painter.surface, camera, callout, place)
            painter.surface.blit(picture, place)


def _placed(
    painter: Painter, camera: Camera, board: Board, outlook: Outlook
) -> Iterator[tuple[Callout, Surface, Rect]]:
    def square(at: Vector2, size: float) -> Rect:
        return Rect(0, 0, size * camera.tile, size * camera.tile).move_to(center=at)

    cells = board.grid.cells(camera.area()).ravel()
    standing = [*cells[board.kinds[cells] != 0].tolist(), *(ghost.cell for ghost in outlook.ghosts)]
    bodies = {cell: square(camera.pixel_of(cell), _BODY) for cell in standing}
    ways = [arrow[:2] for arrow in outlook.arrows] + [(one.cells[-1], one.cells[-2]) for one in outlook.threats]
    arrows = [
        square(camera.pixel_of(start).move_towards(camera.pixel_of(end), camera.tile / 2), _ARROW)
        for start, end in ways
    ]
    laden = [fate.start for fate in outlook.preview.fates if fate.is_carried]
    arrows += [square(camera.pixel_of(cell) - (0, HEAD * camera.tile), _LOAD) for cell in laden]
    scale, words = max(0.85 * painter.scale, min(camera.tile / 78, 1.15 * painter.scale)), list[Rect]()

    def harm(cell: int, place: Rect) -> float:
        others = [body for there, body in bodies.items() if there != cell]
        covered = _overlap(place, others + arrows) + _ON_A_WORD * _overlap(place.inflate(4, 4), words)
        return covered + _ASIDE * camera.tile * abs(place.centerx - camera.pixel_of(cell).x)

    for callout in sorted(outlook.callouts, key=lambda one: not one.is_loud):
        picture = _pill(painter.art, callout.text, callout.tone, callout.is_loud, scale)
        spots = (picture.get_rect(center=camera.pixel_of(callout.cell) + spot * camera.tile) for spot in _SPOTS)
        words.append(min((spot.clamp(camera.room) for spot in spots), key=partial(harm, callout.cell)))
        yield callout, picture, words[-1]


def _overlap(place: Rect, others: list[Rect]) -> int:
    shared = (place.clip(others[index]) for index in place.collidelistall(others))
    return sum(part.width * part.height for part in shared)


def _draw_tail(surface: Surface, camera: Camera, callout: Callout, place: Rect) -> None:
    at, size = camera.pixel_of(callout.cell), place.height * 0.3
    x = pygame.math.clamp(at.x, place.left + 2 * size, place.right - 2 * size)
    y, way = (place.bottom - 2, 1) if place.centery < at.y else (place.top + 1, -1)
    corners = [(x - size, y), (x + size, y), (x, y + 1.3 * way * size)]
    pygame.draw.polygon(surface, _COLOURS[callout.tone][0], corners)
    pygame.draw.aalines(surface, _OUTLINE, True, corners)


@lru_cache(64)
def _pill(art: Art, text: str, tone: Tone, is_loud: bool, scale: float) -> Surface:
    """One that the move would not change is smaller, and in outline."""
    size, (colour, ink) = 13.5 if is_loud else 11.5, _COLOURS[tone]
    width = Painter(blank(1, 1), art, scale).width(text, size, True) + size
    painter = Painter(blank(round(width * scale), round((size + 7) * scale)), art, scale)
    whole: FRect = painter.screen
    painter.box(whole, _OUTLINE if is_loud else colour, whole.height)
    painter.box(whole.inflate(-2.6, -2.6), colour if is_loud else Color("#fff6e0"), whole.height)
    painter.text(text, whole.center, size, ink if is_loud else colour.lerp(_OUTLINE, 0.25), True, 0.5)
    return painter.surface
