"""An organism's picture at one moment. A still sprite is given the game's own motion; a sheet brings its own."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.sim.spec.species import Species
from game.ui.board.motion import APPEAR, ATTACK, DIE, WALK
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite, blank, tinted

STEPS = 12
MOST_KEPT = 1536
IMPACT = 0.45  # how far through a turn blows land
_IDLE_SECONDS = 2.4
_FEET = 0.88
_STATES = {WALK: "walk", ATTACK: "attack", DIE: "die"}


def margin(tile: int) -> int:
    """Every pose is this much larger than its cell on each side."""
    return max(1, tile // 16)


def at_rest(art: Art, species: Species, tile: int, flipped: bool, swims: bool, seconds: float | None) -> Surface:
    """With its shadow. With no `seconds`, quite still."""
    sprite, under = art.of(species), underlay(art, swims) if species.is_animal else None
    if seconds is None or sprite.has("idle") or not (species.is_animal or species.kind == "plant"):
        return _pose(sprite, tile, sprite.frame_at(seconds or 0), flipped, under=under)
    swing = round(2 * math.sin(math.tau * seconds / _IDLE_SECONDS)) / 2
    frame = sprite.frame_at(0)
    if species.is_animal:
        return _pose(sprite, tile, frame, flipped, height=1 + 0.03 * swing, under=under)
    return _pose(
        sprite,
        tile,
        frame,
        flipped,
        tilt=0 if sprite.is_pixel_art else 4 * swing / art.scale_of(species) ** 2,
        under=under,
    )


def asleep(art: Art, species: Species, tile: int, flipped: bool, swims: bool) -> Surface:
    sprite, under = art.of(species), underlay(art, swims)
    if sprite.has("sleep"):
        return _pose(sprite, tile, sprite.frame_through("sleep", 0), flipped, under=under)
    return _pose(sprite, tile, sprite.frame_at(0), flipped, 1.05, 0.78, under=under)


def crouching(art: Art, species: Species, tile: int, flipped: bool, swims: bool) -> Surface:
    sprite = art.of(species)
    return _pose(sprite, tile, sprite.frame_at(0), flipped, 1.08, 0.84, under=underlay(art, swims))


def carried(art: Art, species: Species, tile: int, flipped: bool) -> Surface:
    sprite = art.of(species)
    return _pose(sprite, tile, sprite.frame_at(0), flipped)


@lru_cache(64)
def faded(pose: Surface) -> Surface:
    return tinted(pose, (255, 255, 255, 105))


def rise(tile: int, scale: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far above its cell's middle a picture's middle is, with its feet in their usual place."""
    return tile * (scale - 1) * (_FEET - 0.45)


def underlay(art: Art, swims: bool) -> Sprite:
    return art.named("effects/ripple" if swims else "effects/shadow")


def in_motion(art: Art, species: Species, tile: int, flipped: bool, role: int, progress: float) -> Surface:
    sprite, progress = art.of(species), round(progress * STEPS) / STEPS
    after = max(0.0, (progress - IMPACT) / (1 - IMPACT))
    if sprite.has(state := _STATES.get(role, "")):
        return _pose(sprite, tile, sprite.frame_through(state, progress), flipped)
    frame = sprite.frame_at(0)
    if role == DIE:
        return _pose(sprite, tile, frame, flipped, 1 - after**2, 1 - after**2, flash=0 < after < 0.5)
    if role == APPEAR:
        size = math.sin(after * 2) / math.sin(2)
        return _pose(sprite, tile, frame, flipped, size, size)
    squash = 0.12 * math.sin(math.pi * max(0.0, (progress - 0.7) / 0.3))
    tilt = 0 if sprite.is_pixel_art else -8 * math.sin(math.pi * min(1.0, progress / 0.7))
    return _pose(sprite, tile, frame, flipped, 1 + squash / 2, 1 - squash, round(tilt))


@lru_cache(MOST_KEPT)
def _pose(
    sprite: Sprite,
    tile: int,
    frame: int,
    flipped: bool,
    width: float = 1,
    height: float = 1,
    tilt: float = 0,
    flash: bool = False,
    under: Sprite | None = None,
) -> Surface:
    """Stretched and tilted about its feet."""
    edge, picture = margin(tile), sprite.fitted(tile, frame)
    canvas = blank(tile + 2 * edge, tile + 2 * edge)
    if (width, height) != (1, 1):
        picture = sprite.resized(picture, max(0, round(tile * width)), max(0, round(tile * height)))
    if flash:
        picture = picture.copy()
        pygame.surfarray.pixels3d(picture)[:] = pygame.surfarray.array_alpha(picture)[..., None]
    to_middle = pygame.Vector2(0, (0.5 - _FEET) * picture.height).rotate(-tilt)
    if tilt:
        picture = pygame.transform.rotozoom(picture, tilt, 1)
    middle = to_middle + pygame.Vector2(canvas.width / 2, edge + _FEET * tile)
    if under:
        canvas.blit(under.fitted(tile), (edge, edge), special_flags=PREMULTIPLIED)
    canvas.blit(picture, round(middle - pygame.Vector2(picture.size) / 2), special_flags=PREMULTIPLIED)
    return pygame.transform.flip(canvas, True, False) if flipped else canvas
