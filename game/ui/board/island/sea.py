"""The open sea round an island, and the weather on it."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame import Color, Surface, Vector2

from game.play.snapshot import Board
from game.ui.board.camera import Camera
from game.ui.board.marks import centred
from game.ui.board.weather import Wave, luck_at
from game.ui.draw.sprites import PREMULTIPLIED, Art, blank

_SAMPLES = 96  # across the window
_CLOUD = np.array([16, 24, 52])
_LAND_IN_THE_SEA, _WAVE_SHARE, _FLOTSAM_SHARE = 0.1, 0.42, 0.2
_MOST_DROPS = 150
_LIGHTNING_SECONDS, _FLASH_SECONDS = 7.3, 0.22


def land_colour(art: Art, board: Board) -> Color:
    grounds = board.scenario.grounds
    land = [grounds[one] for one in board.grid.rows(board.ground).ravel().tolist() if not grounds[one].liquid]
    colours = {ground: art.colour_of(ground)[:3] for ground in set(land)}
    return Color(*np.mean([colours[one] for one in land] or [(0, 0, 0)], axis=0).astype(int).tolist())


def colour_of(art: Art, board: Board, sea: int) -> Color:
    """A little of the land is in it, so that it is murky round mud and pale round ice."""
    return art.colour_of(board.scenario.grounds[sea]).lerp(land_colour(art, board), _LAND_IN_THE_SEA)


def picture(art: Art, camera: Camera, board: Board, colour: Color, storm: float) -> Surface:
    """It deepens away from the island, and the clouds' shadow comes in from the top right."""
    view, middle = camera.view, camera.board_rect.center
    x, y = np.linspace(0, view.width, _SAMPLES)[:, None], np.linspace(0, view.height, _SAMPLES * 2 // 3)
    out = np.hypot((x - middle[0]) / view.width, (y - middle[1]) / view.height / 1.3)
    light = np.array(colour[:3]) * (
        np.array([0.9, 1.2, 1.18]) - np.clip(out - 0.12, 0, 1)[..., None] * np.array([0.9, 1.1, 0.78])
    )
    billows = 0.04 * np.sin(11 * y / view.height) + 0.025 * np.sin(23 * x / view.width + 19 * y / view.height)
    front = x / view.width - 0.3 * y / view.height + billows
    shadow = (np.clip((front - 0.85 + 1.15 * storm) * 3.2, 0, 1) * 0.62)[..., None]
    small = pygame.surfarray.make_surface(np.clip(light * (1 - shadow) + _CLOUD * shadow, 0, 255).astype(np.uint8))
    sea = pygame.transform.smoothscale(small.convert_alpha(), view.size).convert()
    _strew(sea, art, camera, board)
    return sea


def _strew(sea: Surface, art: Art, camera: Camera, board: Board) -> None:
    """Floes, lily pads or rocks, by the land's grounds. They are small and lie on corners, to be taken for no cell."""
    present = (board.scenario.grounds[number] for number in sorted(set(board.ground.tolist())))
    sprites = [sprite for ground in present if (sprite := art.find(f"ground/{ground.id}-offshore"))]
    for x, y, luck in _scattered(camera, _FLOTSAM_SHARE, 5) if sprites else ():
        flotsam = sprites[(x + y) % len(sprites)].fitted(max(1, int(camera.tile * (0.35 + round(luck, 1) / 4))))
        at = camera.origin + (Vector2(x, y) + Vector2(0.15, 0).rotate(3600 * luck)) * camera.tile
        if at.distance_to(camera.board_rect.center) < 0.62 * camera.board_rect.width:
            centred(sea, flotsam, at)


def _scattered(camera: Camera, share: float, salt: int) -> list[tuple[int, int, float]]:
    first, last = camera.place_at(Vector2(camera.view.topleft)), camera.place_at(Vector2(camera.view.bottomright))
    y, x = np.mgrid[math.floor(first.y) : math.ceil(last.y), math.floor(first.x) : math.ceil(last.x)]
    luck = luck_at(x + salt, y) / share
    return list(zip(x[luck < 1].tolist(), y[luck < 1].tolist(), luck[luck < 1].tolist(), strict=True))


def waves_of(camera: Camera, board: Board) -> list[Wave]:
    grid, grounds = board.grid, board.scenario.grounds

    def is_open(x: int, y: int) -> bool:
        return not grid.holds(x, y) or grounds[board.ground[grid.cell(x, y)]].liquid

    places = _scattered(camera, _WAVE_SHARE, 0)
    return [(x, y + 0.2 + luck * 7 % 0.3, luck) for x, y, luck in places if is_open(x, y) and is_open(x, y - 1)]


def draw_rain(surface: Surface, camera: Camera, strength: float, seconds: float) -> None:
    """It comes in from the right, as the clouds do."""
    view, number = camera.view, np.arange(round(_MOST_DROPS * strength))
    fallen = (number**2 * 0.5698 + seconds * (0.9 + 0.25 * (number % 3))) % 1
    x = (1.15 - (number * 0.7549 % 1) * min(1.15, 0.2 + 1.1 * strength) - 0.15 * fallen) * view.width
    drop = _drop(view.height // 30)
    surface.fblits([(drop, place) for place in np.stack([x, fallen * view.height], 1).tolist()], PREMULTIPLIED)


@lru_cache(2)
def _drop(length: int) -> Surface:
    large = blank(length + 8, 4 * length)
    pygame.draw.line(large, (112, 120, 128, 128), (length + 4, 0), (4, 4 * length), max(3, length // 5))
    return pygame.transform.smoothscale(large, (length // 4 + 2, length))


def draw_lightning(surface: Surface, camera: Camera, seconds: float) -> None:
    """A fork far out, now and then. The window itself never flashes."""
    number, age = divmod(seconds + 5, _LIGHTNING_SECONDS)
    if age < _FLASH_SECONDS:
        view, joints = camera.view, np.arange(8)
        x = camera.board_rect.right - camera.tile * (1 + 0.8 * luck_at(joints, int(number)))
        points = np.stack([x, joints * view.height * 0.045], 1).tolist()
        for colour, width in (("#8fa8ff", 160), ("#ffffff", 360)):
            pygame.draw.lines(surface, colour, False, points, max(1, view.height // width))
