"""The organisms as sprites. Positions are worked out for all at once, and those alike share a picture."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, Vector2

from game.play.snapshot import Board
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY
from game.sim.world import Events
from game.ui.board import poses, roles
from game.ui.board.camera import Camera
from game.ui.board.motion import Motion
from game.ui.draw.sprites import PREMULTIPLIED, Art

_PHASES = 4  # so that a herd does not breathe in step
_TALL = 1.2  # cells
_FLYING_HEIGHT = 0.2  # cells
_AWAKE, _ASLEEP, _CROUCHING, _FLYING = range(4)
_SIGNS_OF_REST = {ev.STUNNED: "effects/stars", ev.WINDED: "effects/winded", ev.PAUSED: "effects/winded"}
_ON_THEIR_FEET = np.array([role not in (roles.APPEAR, roles.DIE, roles.SINK) for role in range(len(roles.PATHS))])
_PUSHED_ABOUT = (roles.SHOVED, roles.FLINCH, roles.TAKEN)  # They keep facing as they did.


class _Moment(NamedTuple):
    """The acts that are showing, and how far each has come."""

    time: float
    acts: NDArray[np.intp]
    samples: NDArray[np.intp]
    places: NDArray[np.float64]  # on the ground, in cells


class Organisms:
    def __init__(self, board: Board, tallest: float = math.inf) -> None:
        """No picture is more than `tallest` cells high."""
        self.motion: Motion | None = None
        self.time = 0.0  # in beats of the motion
        self.sleepers: Sequence[int] = ()  # the cells of those to draw lying down
        self.crouchers: Sequence[int] = ()
        self.unseen = EMPTY  # a kind that something else draws
        self._rests: dict[int, int] = {}  # why each sleeper lay down, if that was seen
        self._tallest = tallest
        self._faces_left = np.zeros(board.grid.size, np.bool_)
        self._moment: _Moment | None = None
        self._flipped = np.zeros(0, np.bool_)
        self._liquid = np.array([ground.liquid for ground in board.scenario.grounds])

    def begin(self, motion: Motion | None, camera: Camera) -> None:
        self.motion, self.time, self._moment = motion, 0, None
        if motion:
            aim = np.where(motion.target != motion.start, motion.target, motion.end)
            heading = camera.pixels_of(aim)[:, 0] - camera.pixels_of(motion.start)[:, 0]
            heading[np.isin(motion.role, _PUSHED_ABOUT)] = 0
            self._flipped = np.where(heading == 0, self._faces_left[motion.start], heading < 0)
            self._faces_left[motion.final] = self._flipped

    def lay_down(self, sleepers: Sequence[int], events: Events) -> None:
        self.sleepers = sleepers
        telling = (events["what"] == ev.RESTED) | ((events["what"] == ev.MOVED) & (events["why"] == ev.PUSHED))
        for at, to, what, why, *_ in events[telling].tolist():
            self._rests[to] = why if what == ev.RESTED else self._rests.get(at, ev.SATED)
        self._rests = {cell: self._rests[cell] for cell in sleepers if cell in self._rests}

    def crouch(self, lines: Sequence[Sequence[int]], camera: Camera) -> None:
        """Each hunter faces along its line."""
        self.crouchers = [line[0] for line in lines]
        for line in lines:
            if across := camera.place_of(line[-1]).x - camera.place_of(line[0]).x:
                self._faces_left[line[0]] = across < 0

    def faces_left(self, cell: int) -> bool:
        return bool(self._faces_left[cell])

    def advance(self, beats: float) -> None:
        self.time += beats
        if self.motion and self.time >= self.motion.length:
            self.motion = None

    def awaits_load(self, cell: int) -> bool:
        """What it has picked up is still on its way."""
        return self.motion is not None and self.time < self.motion.laden_at.get(cell, 0)

    def pixel_of(self, cell: int, camera: Camera) -> Vector2:
        if not self.motion:
            return camera.pixel_of(cell)
        return Vector2(*self.pixels_of(np.array([cell]), camera)[0])

    def pixels_of(self, cells: NDArray[np.int64], camera: Camera) -> NDArray[np.float64]:
        """Where the organisms that end the turn in those cells are just now."""
        pixels = camera.pixels_of(cells)
        if self.motion:
            now = self._now(self.motion, camera)
            asked, movers = np.nonzero(self.motion.final[now.acts] == cells[:, None])
            pixels[asked] = now.places[movers] * tuple(camera.cell_size) + tuple(camera.origin)
        return pixels

    def draw(self, surface: Surface, camera: Camera, art: Art, board: Board, seconds: float | None) -> None:
        tile, scenario = int(camera.tile), board.scenario
        scales = np.minimum([1.0, *map(art.scale_of, scenario.species)], self._tallest)
        flies = np.array([False, *(species.flies for species in scenario.species)])
        cells = board.grid.cells(camera.area(math.ceil(scales.max() - 1))).ravel()
        cells = cells[(board.kinds[cells] != EMPTY) & (board.kinds[cells] != self.unseen)]
        if self.motion:
            cells = cells[~np.isin(cells, self.motion.final, kind="table")]
        kinds, phases = board.kinds[cells], (cells * 2654435761 >> 13) % _PHASES
        is_animal = np.array([False, *(species.is_animal for species in scenario.species)])[kinds]
        stances = np.where(flies[kinds], _FLYING, _AWAKE)
        for stance, those in ((_CROUCHING, self.crouchers), (_ASLEEP, self.sleepers)):
            if those:
                stances[np.isin(cells, those)] = stance

        def resting(kind: int, flipped: int, swims: int, phase: int, hides: int, stance: int) -> Surface:
            moment = None if seconds is None else seconds + 0.61 * phase
            who = art, scenario.of(kind), round(tile * scales[kind]), bool(flipped)
            if stance == _FLYING:
                return poses.hovering(*who, moment)
            if stance != _AWAKE:
                return (poses.asleep if stance == _ASLEEP else poses.crouching)(*who, bool(swims))
            pose = poses.at_rest(*who, bool(swims), moment)
            return poses.faded(pose) if hides else pose

        centres, sizes = camera.pixels_of(cells), scales[kinds]
        if (aloft := stances == _FLYING).any():
            _stamp(surface, centres[aloft], lambda: poses.underlay(art, False).fitted(tile))
            centres[aloft, 1] -= tile * (_FLYING_HEIGHT + 0.03 * np.sin(3 * (seconds or 0) + phases[aloft]))
        centres[:, 1] -= poses.rise(tile, sizes)
        looks = (kinds, self._faces_left[cells] & is_animal, self._liquid[board.ground[cells]], phases)
        _stamp(surface, centres, resting, *looks, hiding(board, cells, sizes), stances)
        self._draw_signs_of_rest(surface, camera, art, cells[stances == _ASLEEP], seconds or 0)
        if self.motion:
            self._draw_motion(surface, camera, art, board, self.motion, scales, flies)

    def _draw_signs_of_rest(
        self, surface: Surface, camera: Camera, art: Art, cells: NDArray[np.int64], seconds: float
    ) -> None:
        if not len(cells):
            return
        whys, tile = np.array([self._rests.get(cell, ev.SATED) for cell in cells.tolist()]), int(camera.tile)
        above = camera.pixels_of(cells) + tile * np.array([0.22, 0.04 * math.sin(2 * seconds) - 0.3])
        size = max(1, tile * 2 // 5)
        _stamp(surface, above, lambda why: art.named(_SIGNS_OF_REST.get(why, "effects/sleep")).fitted(size), whys)

    def _now(self, motion: Motion, camera: Camera) -> _Moment:
        """Several layers ask for it in each frame."""
        if not self._moment or self._moment.time != self.time:
            acts = np.flatnonzero((motion.since <= self.time) & (self.time < motion.until))
            samples = np.round(np.clip(self.time - motion.begins[acts], 0, 1) * roles.SAMPLES).astype(np.intp)
            start, end, target = camera.places_of(np.array([motion.start, motion.end, motion.target])[:, acts])
            along, lunge = (table[motion.role[acts], samples, None] for table in (roles.ALONG, roles.LUNGE))
            self._moment = _Moment(self.time, acts, samples, start + (end - start) * along + (target - start) * lunge)
        return self._moment

    def _draw_motion(
        self,
        surface: Surface,
        camera: Camera,
        art: Art,
        board: Board,
        motion: Motion,
        scales: NDArray[np.float64],
        flies: NDArray[np.bool_],
    ) -> None:
        tile, scenario, now = int(camera.tile), board.scenario, self._now(motion, camera)
        is_seen = motion.kind[now.acts] != self.unseen
        acts, samples = now.acts[is_seen], now.samples[is_seen]
        kinds, role = motion.kind[acts], motion.role[acts]
        track = now.places[is_seen] * tuple(camera.cell_size) + tuple(camera.origin)
        swims = self._liquid[board.ground[motion.end[acts]]] & (role == roles.WALK) & ~flies[kinds]

        def under(swims: int) -> Surface:
            return poses.underlay(art, bool(swims)).fitted(tile)

        def moving(kind: int, flipped: int, role: int, step: int) -> Surface:
            size = round(tile * scales[kind])
            return poses.in_motion(art, scenario.of(kind), size, bool(flipped), role, step / poses.STEPS)

        _stamp(surface, track[_ON_THEIR_FEET[role]], under, swims[_ON_THEIR_FEET[role]])
        height = roles.HEIGHT[role, samples] * np.where(swims, 0.3, 1)
        height = np.where(flies[kinds] & (role <= roles.ATTACK), _FLYING_HEIGHT, height)
        track[:, 1] -= tile * height + poses.rise(tile, scales[kinds])
        steps = np.round(samples * poses.STEPS / roles.SAMPLES)
        _stamp(surface, track, moving, kinds, self._flipped[acts], role, steps)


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
