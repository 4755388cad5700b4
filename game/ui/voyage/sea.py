"""The sea chart's own art: the water with its rhumb lines, and an islet for each stop."""

import math
import random
from functools import lru_cache

import numpy as np
import pygame
from pygame import Color, Surface, Vector2

from game.content.media.assets import Asset
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite, tinted

_DEEP, _BRIGHT, _LINE = Color("#0f3558"), Color("#2473ab"), Color("#3f86b8")
_COASTS = (("#35a3c9", 60), ("#72d0d6", 52), ("#f4fbf8", 45), ("#efd89d", 42), ("#6fb457", 31))  # and their radii
_FOGGED = (("#2f7fb2", 54), ("#5d9fc6", 42))
_SQUASH, _CORNERS = 0.56, 9


def draw_sea(painter: Painter) -> None:
    painter.surface.blit(_sea(painter.art, painter.surface.size, painter.scale))


@lru_cache(1)
def _sea(art: Art, size: tuple[int, int], scale: float) -> Surface:
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-0.35, 1.1, 64), indexing="ij")
    depth = np.hypot(0.7 * x, y).clip(0, 1)[..., None]
    shades = np.array(_BRIGHT[:3]) * (1 - depth) + np.array(_DEEP[:3]) * depth
    sea = pygame.transform.smoothscale(pygame.surfarray.make_surface(shades.astype(np.uint8)).convert(32), size)
    lines, rose = sea.copy(), Vector2(0.5 * size[0], 0.6 * size[1])
    for point in range(32):
        pygame.draw.aaline(lines, _LINE, rose, rose + Vector2(sum(size), 0).rotate(point * 360 / 32))
    for ring in range(1, 5):
        pygame.draw.aacircle(lines, _LINE, rose, ring * 210 * scale, 1)
    lines.set_alpha(110)
    sea.blit(lines)
    dice, wave = random.Random(1), tinted(art.named("effects/wave").fitted(round(44 * scale)), (255, 255, 255, 110))
    for _ in range(40):
        sea.blit(wave, (dice.randrange(size[0]), dice.uniform(0.25, 1) * size[1]), special_flags=PREMULTIPLIED)
    return sea


@lru_cache(32)
def islet(seed: int, is_known: bool) -> Sprite:
    dice = random.Random(seed)
    bulges = [dice.uniform(0.74, 1.05) for _ in range(_CORNERS)]
    shapes = "".join(
        f'<path d="{_coast(bulges, radius)}" fill="{colour}"/>' for colour, radius in (_COASTS if is_known else _FOGGED)
    )
    return Sprite(
        Asset("islet", f'<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128">{shapes}</svg>'.encode())
    )


def _coast(bulges: list[float], radius: float) -> str:
    """A smooth loop, through the middle of each side of a ragged ring."""
    turns = [math.tau * number / len(bulges) for number in range(len(bulges))]
    ring = [
        Vector2(
            64 + radius * bulge * math.cos(turn),
            64 + (radius * bulge - 60 * (1 - _SQUASH) * (radius / 60) ** 0.7) * math.sin(turn),
        )
        for bulge, turn in zip(bulges, turns, strict=True)
    ]
    ends = [one.lerp(other, 0.5) for one, other in zip(ring, [*ring[1:], ring[0]], strict=True)]
    curves = "".join(
        f"Q{bend.x:.1f},{bend.y:.1f} {end.x:.1f},{end.y:.1f}" for bend, end in zip(ring, ends, strict=True)
    )
    return f"M{ends[-1].x:.1f},{ends[-1].y:.1f}{curves}Z"
