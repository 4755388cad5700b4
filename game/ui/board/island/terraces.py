"""One cell of a sinking island, drawn from its eight neighbours: shallows, foam, cliffs and ground, from the sea up."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface

from game.play.snapshot import Board
from game.sim.spec.flood import NEVER, TURNS
from game.sim.spec.scenario import Scenario
from game.ui.board.coasts import shades
from game.ui.board.weather import luck_at
from game.ui.draw.sprites import PREMULTIPLIED, Art, blank

Cells = NDArray[np.bool_]  # three by three
_TRIM_SHARE, _TRIM_SIZE = 0.5, 0.42
_EARTH, _DEEP_ICE, _INK = Color("#8a5a38"), Color("#6fa9cc"), Color("#2a2410")


class Edge(NamedTuple):
    """A contour of some cells, blurred. All lengths are in cells."""

    blur: float
    level: float  # the lower, the further out
    drop: float = 0
    wobble: float = 0.03


_SHALLOWS = (
    (Edge(0.92, 0.05, 0.06, 0.2), 0.45, 150),
    (Edge(0.8, 0.17, 0.1, 0.16), 1, 255),
)  # with paleness and opacity
_DROWNED, _FOAM = Edge(0.6, 0.55, 0.05, 0.1), Edge(0.5, 0.17, 0.07, 0.3)
_FACE, _RIM = Edge(0.3, 0.5), Edge(0.3, 0.41)
_BANK, _CLIFF_SHADOW, _CLIFF, _CLIFF_TOP = (_RIM._replace(drop=drop) for drop in (0.06, 0.19, 0.125, 0.035))


def levels_of(scenario: Scenario) -> NDArray[np.int64]:
    """For each row and column, its terrace: 0 is the beach, and 3 is never flooded."""
    if not (scenario.flood and scenario.flood.map):
        return np.zeros((scenario.height, scenario.width), np.int64)
    turns = np.array([[TURNS[letter] for letter in row] for row in scenario.flood.map])
    sinking = np.sort(turns[turns != NEVER])
    if not len(sinking):
        return np.zeros_like(turns)
    return np.searchsorted([sinking[len(sinking) * 2 // 5], sinking[len(sinking) * 3 // 4], NEVER - 1], turns)


def around(padded: NDArray[Any], x: int, y: int) -> NDArray[Any]:
    """A cell and its neighbours, from a board with a border of two."""
    return padded[y + 1 : y + 4, x + 1 : x + 4]


class Terraces:
    def __init__(self, art: Art, board: Board, tile: int, sea: Color) -> None:
        scenario = board.scenario
        self._art, self._tile, self._sea, self._grounds = art, tile, sea, scenario.grounds
        self._is_liquid = np.array([ground.liquid for ground in scenario.grounds])
        self._levels = np.pad(levels_of(scenario), 2)
        rows = scenario.flood.map if scenario.flood else ()
        sinks = [[TURNS[letter] != NEVER for letter in row] for row in rows]
        self._sinks = np.pad(np.array(sinks), 2) if sinks else np.zeros(self._levels.shape, np.bool_)
        ground = board.grid.rows(board.ground)
        land = ~self._is_liquid[ground]
        self._usual = {  # the commonest ground of each terrace
            level: Counter(ground[here].tolist()).most_common(1)[0][0]
            for level in range(4)
            if (here := land & (self._levels[2:-2, 2:-2] == level)).any()
        }
        self._texture = lru_cache(64)(self._draw_texture)

    def picture(self, x: int, y: int, grounds: NDArray[np.uint8]) -> Surface:
        """`grounds` are those of the cell and its neighbours. It is clear where there is open sea."""
        picture, land = blank(self._tile, self._tile), ~self._is_liquid[grounds]
        levels, drowned = around(self._levels, x, y), around(self._sinks, x, y) & ~land
        ripple = _ripple(x, y, self._tile)

        def lay(cells: Cells, edge: Edge, colour: Color, texture: Surface | None = None) -> None:
            if cells.any():
                layer = _shape(cells, edge, ripple, colour)
                if texture:
                    layer.blit(texture, special_flags=pygame.BLEND_RGB_MULT)
                picture.blit(layer, special_flags=PREMULTIPLIED)

        if not land.all():
            lay(drowned, _DROWNED, self._paler(0.7, 105))
            for edge, paleness, opacity in _SHALLOWS:
                lay(land, edge, self._paler(paleness, opacity))
            lay(land, _FOAM, Color("#f4fdff"))
        for level in sorted(set(levels[land].tolist())):
            terrace = land & (levels >= level)
            if not terrace.all():
                for edge, colour in self._sides(level):
                    lay(terrace, edge, colour)
            own = land & (levels == level)
            present = sorted(set(grounds[own].tolist()), key=lambda one: (self._grounds[one].height, one))
            for index, number in enumerate(present):
                cells = terrace & ~(own & np.isin(grounds, present[:index]))
                lay(cells, _FACE, Color("white"), self._texture(number, level, (x + y) % 2))
        self._trim(picture, x, y, grounds, levels)
        return picture

    def _paler(self, share: float, opacity: int) -> Color:
        colour = self._sea.lerp("#74f0e8", 0.74 * share)
        colour.a = opacity
        return colour

    def _sides(self, level: int) -> list[tuple[Edge, Color]]:
        """Earth under what is green, ice under what is white, and else a darker shade of the ground."""
        top = self._art.colour_of(self._grounds[self._usual.get(level, 0)])
        is_frozen, is_green = top.b >= top.r > 190, top.g > 1.15 * top.r
        shade = _DEEP_ICE if is_frozen else _INK
        if not level:
            return [(_BANK, top.lerp(_DEEP_ICE if is_frozen else _EARTH, 0.45))]
        cliff = _DEEP_ICE if is_frozen else _EARTH if is_green else top.lerp("#4a3c38", 0.55)
        rim = top.lerp(shade, 0.45 if is_frozen else 0.22)
        return [(_CLIFF_SHADOW, Color(20, 20, 40, 46)), (_CLIFF, cliff), (_CLIFF_TOP, rim), (_RIM, rim)]

    def _draw_texture(self, number: int, level: int, is_odd: int) -> Surface:
        """Higher is lighter, and every other cell has a patch, to count by."""
        ground, tile = self._grounds[number], self._tile
        texture = Surface((tile, tile)).convert_alpha()
        texture.fill(self._art.colour_of(ground))
        texture.blit(self._art.of_ground(ground).stretched(tile, tile, 0), special_flags=PREMULTIPLIED)
        if is_odd and (detail := self._art.find(f"ground/{ground.id}-detail")):
            texture.blit(detail.fitted(tile), special_flags=PREMULTIPLIED)
        is_pale, patch = self._art.colour_of(ground).grayscale().r > 205, blank(tile, tile)
        if not is_pale:
            texture.fill([max(0, 2 * level - 1) * part for part in (7, 6, 3)], special_flags=pygame.BLEND_RGB_ADD)
        if not is_odd:
            square = patch.get_rect().inflate(-tile // 7, -tile // 7)
            pygame.draw.rect(patch, (9, 7, 6) if is_pale else (8, 7, 6), square, border_radius=tile // 7)
            texture.blit(patch, special_flags=pygame.BLEND_RGB_SUB if is_pale else pygame.BLEND_RGB_ADD)
        return texture

    def _trim(self, picture: Surface, x: int, y: int, grounds: NDArray[np.uint8], levels: NDArray[np.int64]) -> None:
        """Flowers and stones lie on the corners, where nothing stands, between cells that are all alike."""
        for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
            four = slice(down, down + 2), slice(across, across + 2)
            luck = float(luck_at(np.array(x + across), y + down))
            if luck > _TRIM_SHARE or np.ptp(grounds[four]) or np.ptp(levels[four]):
                continue
            if sprite := self._art.find(f"ground/{self._grounds[grounds[1, 1]].id}-trim"):
                trim = pygame.transform.flip(sprite.fitted(int(self._tile * _TRIM_SIZE)), luck < _TRIM_SHARE / 2, False)
                place = trim.get_rect(center=(across * self._tile, down * self._tile))
                picture.blit(trim, place, special_flags=PREMULTIPLIED)


def _ripple(x: int, y: int, tile: int) -> NDArray[np.float32]:
    """From -1 to 1, and the same on both sides of a cell's border."""
    inside = (np.arange(tile, dtype=np.float32) + 0.5) / tile
    across, down = (np.sin(3.1 * at) + 0.6 * np.sin(7.3 * at + 1) for at in (x + inside, y + inside + 2))
    ripple: NDArray[np.float32] = (across + down[:, None]) / np.float32(3.2)
    return ripple


def _shape(cells: Cells, edge: Edge, ripple: NDArray[np.float32], colour: Color) -> Surface:
    tile = len(ripple)
    field = _weights(tile, edge.blur, edge.drop) @ cells.astype(np.float32) @ _weights(tile, edge.blur, 0).T
    field += ripple * np.float32(edge.wobble * edge.level) - np.float32(edge.level)
    field *= np.float32(255 * tile * edge.blur / (0.3 + 2 * edge.level))  # Its edge is about a pixel wide.
    pixels = shades(int(colour)).take(np.clip(field + 127, 0, 255, out=field).astype(np.uint8))
    return pygame.image.frombuffer(pixels.data, (tile, tile), "BGRA")


@lru_cache(32)
def _weights(tile: int, blur: float, shift: float) -> NDArray[np.float32]:
    """How much each of three cells counts at each pixel of the middle one."""
    places, sides = (np.arange(tile) + 0.5) / tile, np.array([-9, 0, 1, 9]) + shift
    reach = np.clip((sides - places[:, None]) / blur, -1, 1)
    weights: NDArray[np.float32] = np.diff((15 * reach - 10 * reach**3 + 3 * reach**5) / 16).astype(np.float32)
    return weights
