"""The signs of what has just happened. They keep their own time, so that a quick next turn cuts none short."""

import math
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.sim.spec.scenario import Scenario
from game.ui.board.camera import Camera
from game.ui.board.marks import centred
from game.ui.board.stage import Sign
from game.ui.draw.sprites import Art, Sprite, tinted

_MOST, _STEPS = 160, 10
_USUAL_SECONDS = 0.3
_SECONDS = {
    "loss": 1.1,
    "splash": 0.6,
    "rescue": 0.9,
    "heartbreak": 1.0,
    "drain": 0.55,
    "miss": 0.7,
    "gulp": 0.5,
    "puff": 0.4,
}
_CHEERS = 8


@dataclass(slots=True)
class _Spark:
    sign: Sign
    age: float  # in seconds; below 0 it is still to come

    @property
    def share(self) -> float:
        return self.age / _SECONDS.get(self.sign.name, _USUAL_SECONDS)


class Sparks:
    def __init__(self) -> None:
        self._sparks: list[_Spark] = []

    def __bool__(self) -> bool:
        return bool(self._sparks)

    def add(self, signs: list[Sign], beat_seconds: float) -> None:
        """Those that the last turn had yet to show come at once."""
        for spark in self._sparks:
            spark.age = max(spark.age, 0)
        self._sparks = [*self._sparks, *(_Spark(sign, -sign.time * beat_seconds) for sign in signs)][-_MOST:]

    def clear(self) -> None:
        self._sparks = []

    def advance(self, seconds: float) -> list[Sign]:
        """Returns those that have just come."""
        come = [spark.sign for spark in self._sparks if spark.age <= 0 < spark.age + seconds]
        for spark in self._sparks:
            spark.age += seconds
        self._sparks = [spark for spark in self._sparks if spark.share < 1]
        return come

    def age_of(self, name: str) -> float | None:
        """In seconds, of the first of those that are showing."""
        return next((spark.age for spark in self._sparks if spark.sign.name == name and spark.age >= 0), None)

    def draw(self, surface: Surface, camera: Camera, art: Art, scenario: Scenario) -> None:
        tile = int(camera.tile)
        for spark in self._sparks:
            sign, share = spark.sign, spark.share
            if share < 0:
                continue
            at, step = camera.pixel_of(sign.cell), int(share * _STEPS)
            if sign.name == "rescue":
                _cheer(surface, art, at, tile, share)
                continue
            if sign.name == "loss":
                drift = Vector2(0.08 * math.sin(9 * share), -0.1 - 0.8 * share)
                centred(surface, _spirit(art.of(scenario.of(sign.kind)), tile, step), at + drift * tile)
                continue
            at = at.lerp(camera.pixel_of(sign.towards), share) if sign.towards else at
            rise = {"splash": 0, "heartbreak": 0.3 + 0.6 * share, "miss": 0.3}.get(sign.name, 0.3 * share)
            centred(surface, _picture(art.named(f"effects/{sign.name}"), tile, step), at - (0, rise * tile))


def _cheer(surface: Surface, art: Art, at: Vector2, tile: int, share: float) -> None:
    for number in range(_CHEERS):
        sprite = art.named("effects/heart" if number % 2 else "effects/sparkle")
        out = Vector2(0, -1.1 * tile * math.sqrt(share)).rotate(200 * number / (_CHEERS - 1) - 100)
        centred(surface, _picture(sprite, tile * 2 // 5, int(share * _STEPS)), at + out)


@lru_cache(256)
def _picture(sprite: Sprite, tile: int, step: int) -> Surface:
    """It springs up, and fades as it swells."""
    share = (step + 0.5) / _STEPS
    size = max(1, round(tile * min(0.4 + 2 * share, 0.8 + 0.2 * share)))
    frame = sprite.frame_through("idle", share) if sprite.has("idle") else None
    picture = pygame.transform.smoothscale(sprite.fitted(max(1, tile), frame), (size, size))
    return tinted(picture, (255, 255, 255, round(255 * min(1, 3 * (1 - share)))))


@lru_cache(32)
def _spirit(sprite: Sprite, tile: int, step: int) -> Surface:
    """Pale, and ever fainter."""
    picture = pygame.transform.grayscale(_picture(sprite, tile * 4 // 5, step))
    grey, alpha = pygame.surfarray.pixels3d(picture), pygame.surfarray.array_alpha(picture)
    grey[:] = grey // 3 + (alpha // 3 * 2)[..., None]
    del grey
    return tinted(picture, (225, 240, 255, 215))
