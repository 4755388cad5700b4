"""The organisms as sprites. Positions are worked out for all at once, and those alike share a picture."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface, Vector2

from game.play.snapshot import Board
from game.sim.state.arrays import EMPTY
from game.ui.board import poses
from game.ui.board.camera import Camera
from game.ui.board.motion import ATTACK, DIE, WALK, Motion
from game.ui.draw.sprites import PREMULTIPLIED, Art

_PHASES = 4  # so that a herd does not breathe in step
HEAD = 0.68  # how far above a cell's middle a load is carried, in cells
_ARC = 0.6
_TALL = 1.2  # cells
_HOP, _DRAW_BACK, _LUNGE = 0.2, 0.12, 0.4


class Organisms:
    def __init__(self, board: Board) -> None:
        self.motion: Motion | None = None
        self.progress = 0.0
        self.sleepers: Sequence[int] = ()  # the cells of those to draw lying down
        self.crouchers: Sequence[int] = ()
        self._faces_left = np.zeros(board.grid.size, np.bool_)
        self._track: tuple[float, NDArray[np.float64]] | None = None
        self._flipped = np.zeros(0, np.bool_)
        self._liquid = np.array([ground.liquid for ground in board.scenario.grounds])

    def begin(self, motion: Motion | None, camera: Camera) -> None:
        self.motion, self.progress, self._track = motion, 0, None
        if motion:
            aim = np.where(motion.target != motion.start, motion.target, motion.end)
            heading = camera.pixels_of(aim)[:, 0] - camera.pixels_of(motion.start)[:, 0]
            self._flipped = np.where(heading == 0, self._faces_left[motion.start], heading < 0)
            self._faces_left[motion.end] = self._flipped

    def crouch(self, lines: Sequence[Sequence[int]], camera: Camera) -> None:
        """Each hunter faces along its line."""
        self.crouchers = [line[0] for line in lines]
        for line in lines:
            if across := camera.place_of(line[-1]).x - camera.place_of(line[0]).x:
                self._faces_left[line[0]] = across < 0

    def faces_left(self, cell: int) -> bool:
        return bool(self._faces_left[cell])

    def advance(self, share: float) -> None:
        self.progress += share
        if self.progress >= 1:
            self.motion = None

    def pixel_of(self, cell: int, camera: Camera) -> Vector2:
        return Vector2(*self.pixels_of(np.array([cell]), camera)[0])

    def pixels_of(self, cells: NDArray[np.int64], camera: Camera) -> NDArray[np.float64]:
        """Where the organisms that end the turn in those cells are just now."""
        pixels = camera.pixels_of(cells)
        if self.motion:
            asked, movers = np.nonzero((self.motion.end == cells[:, None]) & (self.motion.role != DIE))
            pixels[asked] = self._ground_track(self.motion, camera)[movers]
        return pixels

    def draw(self, surface: Surface, camera: Camera, art: Art, board: Board, seconds: float | None) -> None:
        tile, scenario = int(camera.tile), board.scenario
        scales = np.array([1.0, *map(art.scale_of, scenario.species)])
        cells = board.grid.cells(camera.area(math.ceil(scales.max() - 1))).ravel()
        cells = cells[board.kinds[cells] != EMPTY]
        if self.motion:
            cells = cells[~np.isin(cells, self.motion.end[self.motion.role != DIE], kind="table")]
        phases = (cells * 2654435761 >> 13) % _PHASES
        is_animal = np.array([False, *(species.is_animal for species in scenario.species)])[board.kinds[cells]]

        def resting(kind: int, flipped: int, swims: int, phase: int, hides: int, sleeps: int, crouches: int) -> Surface:
            moment = None if seconds is None else seconds + 0.61 * phase
            size = round(tile * scales[kind])
            if sleeps:
                return poses.asleep(art, scenario.of(kind), size, bool(flipped), bool(swims))
            if crouches:
                return poses.crouching(art, scenario.of(kind), size, bool(flipped), bool(swims))
            pose = poses.at_rest(art, scenario.of(kind), size, bool(flipped), bool(swims), moment)
            return poses.faded(pose) if hides else pose

        looks = (board.kinds[cells], self._faces_left[cells] & is_animal, self._liquid[board.ground[cells]], phases)
        centres, sizes = camera.pixels_of(cells), scales[board.kinds[cells]]
        centres[:, 1] -= poses.rise(tile, sizes)
        sleeps = np.isin(cells, self.sleepers)
        _stamp(surface, centres, resting, *looks, hiding(board, cells, sizes), sleeps, np.isin(cells, self.crouchers))
        if sleeps.any():
            above = centres[sleeps] + (0.25 * tile, (0.04 * math.sin(2 * (seconds or 0)) - 0.35) * tile)
            _stamp(surface, above, lambda: art.named("effects/sleep").fitted(max(1, tile * 2 // 5)))
        if self.motion:
            self._draw_motion(surface, camera, art, board, self.motion, scales)

    def _ground_track(self, motion: Motion, camera: Camera) -> NDArray[np.float64]:
        """In pixels. Several layers ask for it in each frame."""
        if not self._track or self._track[0] != self.progress:
            self._track = self.progress, self._places_on_the_way(motion, camera)
        track: NDArray[np.float64] = self._track[1] * tuple(camera.cell_size) + tuple(camera.origin)
        return track

    def _places_on_the_way(self, motion: Motion, camera: Camera) -> NDArray[np.float64]:
        start, end, target = camera.places_of(np.array([motion.start, motion.end, motion.target]))
        walked = np.interp(self.progress, [0, 0.15, 0.55, 0.7], [0, 0.12, 0.9, 1])
        charged = np.interp(self.progress, [0, 0.2, poses.IMPACT, 0.6, 0.85], [0, -_DRAW_BACK, _LUNGE, _LUNGE, 1])
        lunged = np.interp(self.progress, [0, 0.2, poses.IMPACT, 0.9], [0, -_DRAW_BACK, _LUNGE, 0])
        share = np.where(motion.role == ATTACK, charged, walked)
        share = np.where(motion.flies, min(1, self.progress / poses.IMPACT), share)[:, None]
        track: NDArray[np.float64] = start + (end - start) * share + (target - start) * lunged
        return track

    def _draw_motion(
        self, surface: Surface, camera: Camera, art: Art, board: Board, motion: Motion, scales: NDArray[np.float64]
    ) -> None:
        tile, scenario, track = int(camera.tile), board.scenario, self._ground_track(motion, camera)
        upright, swims = (motion.role == WALK) | (motion.role == ATTACK), self._liquid[board.ground[motion.end]]

        def under(swims: int) -> Surface:
            return poses.underlay(art, bool(swims)).fitted(tile)

        def moving(kind: int, flipped: int, role: int) -> Surface:
            return poses.in_motion(
                art, scenario.of(kind), round(tile * scales[kind]), bool(flipped), role, self.progress
            )

        _stamp(surface, track[upright], under, swims[upright])
        hop = _HOP * tile * math.sin(math.pi * min(1, self.progress / 0.7))
        flown = min(1, self.progress / poses.IMPACT)
        arc = tile * (HEAD * (1 - flown) + _ARC * math.sin(math.pi * flown))
        height = np.where(motion.flies, arc, hop * (motion.role == WALK) * np.where(swims, 0.3, 1))
        track[:, 1] -= height + poses.rise(tile, scales[motion.kind])
        _stamp(surface, track, moving, motion.kind, self._flipped, motion.role)
        if motion.effects and self.progress > poses.IMPACT - 0.1:
            self._draw_effects(surface, camera, art, motion.effects)

    def _draw_effects(self, surface: Surface, camera: Camera, art: Art, effects: list[tuple[str, int]]) -> None:
        age = (self.progress - poses.IMPACT + 0.1) / (1.1 - poses.IMPACT)
        size = max(1, round(camera.tile * 0.85 * math.sin(math.pi * age) ** 0.5))
        names = sorted({name for name, _ in effects})

        def effect(number: int) -> Surface:
            sprite = art.named(f"effects/{names[number]}")
            frame = sprite.frame_through("idle", age) if sprite.has("idle") else None
            return pygame.transform.smoothscale(sprite.fitted(int(camera.tile), frame), (size, size))

        places = camera.pixels_of(np.array([cell for _, cell in effects])) - (0, 0.3 * age * camera.tile)
        _stamp(surface, places, effect, np.array([names.index(name) for name, _ in effects]))


def hiding(board: Board, cells: NDArray[Any], scales: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which of those cells' organisms stand tall in front of an animal, something deadly, or what the goal names."""
    grid, hides = board.grid, np.zeros(len(cells), np.bool_)
    tall = np.flatnonzero(scales > _TALL)
    if not len(tall):
        return hides
    goals = [clause.goal for clause in board.scenario.goal.clauses()] if board.scenario.goal else []
    places = [grid.cell(*place) for place in (board.scenario.boat, *(goal.place for goal in goals)) if place]
    matters = np.zeros(256, np.bool_)
    matters[[board.scenario.kind_named(name) for goal in goals for name in goal.species]] = True
    matters[board.kinds[cells[tall]]] = False  # A tree shows above the one in front, so a wanted wood stays solid.
    for kind, species in enumerate(board.scenario.species, 1):
        matters[kind] |= species.is_animal or species.poisonous or species.burns
    ups = np.array([grid.directions[name] for name in (("up-left", "up-right") if grid.skew else ("up",))])
    behind = cells[tall, None]
    for row in range(math.ceil(scales.max() - _TALL)):
        behind = np.maximum(0, behind[..., None] + ups).reshape(len(tall), -1)
        covers = matters[board.kinds[behind]] | np.isin(behind, places)
        hides[tall] |= covers.any(axis=1) & (scales[tall] > _TALL + row)
    return hides


def _stamp(
    surface: Surface, centres: NDArray[np.float64], picture: Callable[..., Surface], *looks: NDArray[Any]
) -> None:
    """Blits `picture(*look)` at each centre, asking for each different look once. A look's parts are bytes."""
    keys = sum(
        (part.astype(np.int64) << 8 * place for place, part in enumerate(looks)), np.zeros(len(centres), np.int64)
    )
    distinct, which = np.unique(keys, return_inverse=True)
    pictures = [picture(*key.to_bytes(len(looks), "little")) for key in distinct.tolist()]
    parts, offsets = zip(*map(_trimmed, pictures), strict=True) if pictures else ((), ())
    corners = np.floor(centres + np.reshape(offsets, (-1, 2))[which] + 0.5).astype(np.int64)
    surface.fblits(zip(map(parts.__getitem__, which.tolist()), corners.tolist(), strict=True), PREMULTIPLIED)


@lru_cache(poses.MOST_KEPT)
def _trimmed(picture: Surface) -> tuple[Surface, tuple[float, float]]:
    """The part that is not clear, as a clear pixel costs as much as any; and its corner, from the picture's middle."""
    part = picture.get_bounding_rect()
    return picture.subsurface(part), (part.x - picture.width / 2, part.y - picture.height / 2)
