"""An organism's picture at one moment. A still sprite is given the game's own motion; a sheet brings its own."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.sim.spec.species import Species
from game.ui.board import roles
from game.ui.board.roles import IMPACT
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite, blank, tinted

STEPS = 12
MOST_KEPT = 1536
_IDLE_SECONDS = 2.4
_FEET = 0.88
_GENTLE_TILT = 8  # degrees, beyond which a pose needs a wider margin
_STATES = {
    **dict.fromkeys((roles.WALK, roles.DASH, roles.LEAP), "walk"),
    **dict.fromkeys((roles.ATTACK, roles.DIVE, roles.SWOOP), "attack"),
    **dict.fromkeys((roles.DIE, roles.SINK), "die"),
}
# At the height of each: the tilt in degrees, and how much longer it is stretched.
_LEANS = {
    roles.WALK: (-8, 0),
    roles.ATTACK: (-8, 0),
    roles.THROWN: (-30, 0),
    roles.SHOVED: (22, -0.1),
    roles.DASH: (-10, 0.12),
    roles.LEAP: (20, 0.08),
    roles.DIVE: (-35, 0),
    roles.SWOOP: (-35, 0),
}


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


def hovering(art: Art, species: Species, tile: int, flipped: bool, seconds: float | None) -> Surface:
    """With no shadow, which stays on the ground."""
    sprite = art.of(species)
    beat = 0 if seconds is None or sprite.has("idle") else round(2 * math.sin(9 * seconds)) / 2
    return _pose(sprite, tile, sprite.frame_at(seconds or 0), flipped, height=0.95 + 0.05 * beat)


def carried(art: Art, species: Species, tile: int, flipped: bool) -> Surface:
    sprite = art.of(species)
    return _pose(sprite, tile, sprite.frame_at(0), flipped)


@lru_cache(64)
def faded(pose: Surface, opacity: int = 105) -> Surface:
    return tinted(pose, (255, 255, 255, opacity))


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
    if role == roles.DIE:
        return _pose(sprite, tile, frame, flipped, 1 - after**2, 1 - after**2, flash=0 < after < 0.5)
    if role == roles.FLINCH:
        return _pose(sprite, tile, frame, flipped, flash=0 < after < 0.4)
    if role == roles.SINK:
        return _sunk(_pose(sprite, tile, frame, flipped), max(0.0, progress - 0.25) / 0.75)
    if role in (roles.TAKEN, roles.SWALLOWED):
        size = 1 - 0.6 * min(progress, 0.6) if role == roles.TAKEN else 0.64 * (1 - after)
        return _pose(sprite, tile, frame, flipped, size, size)
    if role == roles.APPEAR:
        size = math.sin(after * 2) / math.sin(2)
        return _pose(sprite, tile, frame, flipped, size, size)
    squash = 0.12 * math.sin(math.pi * max(0.0, (progress - 0.7) / 0.3))
    (lean, stretch), effort = _LEANS[role], math.sin(math.pi * min(1.0, progress / roles.PATHS[role].settles))
    tilt, squash = 0 if sprite.is_pixel_art else lean * effort, round(squash + stretch * effort, 2)
    return _pose(sprite, tile, frame, flipped, 1 + squash / 2, 1 - squash, round(tilt))


@lru_cache(64)
def _sunk(pose: Surface, share: float) -> Surface:
    """Lower by that share of its height, and cut off at its feet."""
    picture = blank(*pose.size)
    picture.set_clip((0, 0, pose.width, pose.height * 0.8))
    picture.blit(pose, (0, share * pose.height * 0.8), special_flags=PREMULTIPLIED)
    picture.set_clip(None)
    return picture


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
    edge += tile // 8 if abs(tilt) > _GENTLE_TILT else 0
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
