"""What moves over the ground: waves, the shadows of clouds, and the season's tint, snow and leaves."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface, Vector2

from game.ui.board.camera import Camera
from game.ui.board.coasts import BORDER, CHUNK
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite, blank, tinted

Wave = tuple[float, float, float]  # its place in cells and rows, and its phase
_WAVE_SECONDS, _WAVE_STEPS, _WAVE_SHARE, _WAVE_DRIFT = 4.5, 10, 0.3, 0.3
_CLOUD, _CLOUD_SPACING, _WIND = Vector2(6, 3.5), Vector2(17, 8), Vector2(0.22, 0.05)  # in cells, and cells a second
_CLOUD_SHADE = 20
_TINT_SHARE = 0.3
_FALLING = {"snow": (110, 0.09), "leaves": (26, 0.07)}  # how many are in view, and their speed in views a second
_LEAF_COLOURS = ("#e8963a", "#d2592f", "#f2c14a")


def luck_at(x: NDArray[np.intp], y: NDArray[np.intp] | int) -> NDArray[np.float64]:
    """From 0 to 1, without pattern, and always the same for one place."""
    return np.sin(x * 12.9 + y * 78.2) * 4375.85 % 1


def waves_on(liquid: NDArray[np.bool_], left: int, top: int) -> list[Wave]:
    """For a chunk, given with its border. A wave needs liquid on both sides, and above, where a cliff may hang."""
    inner, before, after = (slice(BORDER + shift, BORDER + CHUNK + shift) for shift in (0, -1, 1))
    rows, columns = np.nonzero(
        liquid[inner, inner] & liquid[inner, before] & liquid[inner, after] & liquid[before, inner]
    )
    x, y = columns + left, rows + top
    luck = luck_at(x, y) / _WAVE_SHARE
    return [(x, y + phase * 7 % 0.4, phase) for x, y, phase in np.stack([x, y, luck], 1)[luck < 1].tolist()]


def draw_waves(surface: Surface, camera: Camera, art: Art, waves: list[Wave], seconds: float) -> None:
    if not waves:
        return
    (tile, pitch), (left, top), stamps = camera.cell_size, camera.origin, []
    pictures = _swell(art.named("effects/wave"), int(tile))
    for x, y, phase in waves:
        age = (phase + seconds / _WAVE_SECONDS) % 1
        if step := round(math.sin(math.pi * age) * _WAVE_STEPS):
            stamps.append((pictures[step], (left + (x + 0.1 + _WAVE_DRIFT * age) * tile, top + y * pitch)))
    surface.fblits(stamps, PREMULTIPLIED)


@lru_cache(4)
def _swell(wave: Sprite, tile: int) -> list[Surface]:
    picture = wave.fitted(max(1, tile // 2))
    return [tinted(picture, (255, 255, 255, 255 * step // _WAVE_STEPS)) for step in range(_WAVE_STEPS + 1)]


def draw_cloud_shadows(surface: Surface, camera: Camera, seconds: float) -> None:
    shown, spacing = surface.get_clip(), _CLOUD_SPACING * camera.tile
    start, cloud = camera.origin + _WIND * seconds * camera.tile, _cloud(int(camera.tile))
    first, last = ((corner - start).elementwise() / spacing for corner in (shown.topleft, shown.bottomright))
    for row in range(math.floor(first.y), math.ceil(last.y)):
        for column in range(math.floor(first.x) - 1, math.ceil(last.x)):
            place = Vector2(column + row * 0.618 % 1, row + column * 0.382 % 0.5).elementwise() * spacing
            surface.blit(cloud, start + place, special_flags=pygame.BLEND_RGB_MULT)


@lru_cache(2)
def _cloud(tile: int) -> Surface:
    x, y = np.linspace(-1, 1, 96)[:, None], np.linspace(-1, 1, 56)
    puffs = ((-0.4, 0.15, 0.55), (0.05, -0.25, 0.65), (0.45, 0.25, 0.5), (0, 0.35, 0.55))
    cover = sum(np.maximum(0, 1 - ((x - cx) ** 2 + (y - cy) ** 2) / radius**2) ** 2 for cx, cy, radius in puffs)
    light = 255 - np.minimum(1, 2.2 * cover)[..., None] * _CLOUD_SHADE * np.array([1, 1, 0.7])
    small = pygame.surfarray.make_surface(light.astype(np.uint8)).convert_alpha()
    return pygame.transform.smoothscale(small, _CLOUD * tile)


def tinge(picture: Surface, tint: str) -> Surface:
    """In place."""
    picture.fill(Color("white").lerp("black", _TINT_SHARE), special_flags=pygame.BLEND_RGB_MULT)
    picture.fill(Color("black").lerp(tint, _TINT_SHARE), special_flags=pygame.BLEND_RGB_ADD)
    return picture


def draw_falling(surface: Surface, camera: Camera, art: Art, weather: str, seconds: float) -> None:
    """Snow or leaves, in front of everything. The nearer ones are larger and faster."""
    (count, speed), view = _FALLING[weather], camera.view
    number = np.arange(count)
    depth, sway = number % 3, np.sin(seconds * 1.3 + number)
    x = (number * 0.7549 + 0.012 * (seconds + sway)) % 1 * view.width
    y = (number**2 * 0.5698 + seconds * speed * (0.7 + 0.3 * depth)) % 1 * view.height
    looks = zip(depth.tolist(), np.round(3 * sway).tolist(), strict=True)
    pictures = [_flake(art, weather, view.height, *look) for look in looks]
    surface.fblits(zip(pictures, np.stack([x, y], 1).tolist(), strict=True), PREMULTIPLIED)


@lru_cache(64)
def _flake(art: Art, weather: str, height: int, depth: int, turn: float) -> Surface:
    size = max(2, height * (2 + depth) // 480)
    if weather == "leaves":
        leaf = tinted(art.named("icons/leaf").fitted(3 * size), _LEAF_COLOURS[depth])
        return pygame.transform.rotozoom(leaf, 20 * turn, 1)
    flake = blank(4 * size, 4 * size)
    pygame.draw.circle(flake, (220, 220, 220, 220), flake.get_rect().center, 2 * size)
    return pygame.transform.smoothscale(flake, (size, size))
