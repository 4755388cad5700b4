"""What lets the next turn be read at a glance: strengths, pounces, what the goal wants, and the player's hands."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Color, Surface, Vector2

from game.play.danger import Danger
from game.play.snapshot import Snapshot
from game.sim.asking.player import Aim
from game.sim.spec.verbs import LIFT
from game.ui.board import marks, poses
from game.ui.board.camera import Camera
from game.ui.board.organisms import Organisms
from game.ui.board.roles import HEAD
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import PREMULTIPLIED, Art, blank

_ROOM_FOR_A_BADGE = 32  # layout units a cell
_MOST_POINTERS = 12  # More would be noise, and then the wanted are easy to find.
_LOAD_SIZE, _HELD_SIZE = 0.66, 0.56  # of a cell
_OUTLINE = Color("#161a24")


def draw_places(painter: Painter, camera: Camera, snapshot: Snapshot) -> None:
    steps = [*snapshot.standing.present, *snapshot.standing.bonuses] or snapshot.standing.clauses[-1:]
    for place in {step.goal.place for step in steps}:
        if place and place != snapshot.scenario.boat:
            marks.flag(painter, camera, camera.grid.cell(*place))


def draw_aims(painter: Painter, camera: Camera, snapshot: Snapshot, aims: Sequence[Aim], danger: Danger) -> None:
    """Each cell that he could lift from or land his load on, with a ghost of the load where that is safe."""
    if not (player := snapshot.player):
        return
    for aim in aims:
        if camera.grid.distance(player.cell, aim.cell) > 1:
            ink = painter.colour("quiet") if danger.chances.get(aim.cell) else Color("white")
            _dots(painter, camera, camera.pixel_of(player.cell), camera.pixel_of(aim.cell), ink, danger)
        if danger.chances.get(aim.cell):
            continue
        marks.plaque(painter.surface, camera, aim.cell, painter.colour("accent"), Color(255, 240, 170, 70))
        if aim.verb != LIFT:
            load = poses.carried(painter.art, snapshot.scenario.of(player.carrying[-1]), _load_size(camera), False)
            marks.centred(painter.surface, poses.faded(load), camera.pixel_of(aim.cell))


def draw_loads(painter: Painter, camera: Camera, snapshot: Snapshot, organisms: Organisms) -> None:
    """Overhead, clear of the strength's badge. On a crowded sinking island only his are, if they hide nobody there."""
    player, tile, scenario = snapshot.player, camera.tile, snapshot.scenario
    loads: dict[int, tuple[int, ...]] = {cell: (kind,) for cell, kind in snapshot.intents.loads.items()}
    if player and not snapshot.standing.has_sailed:
        loads[player.cell] = player.carrying
    for cell, kinds in loads.items():
        at, faces_left = organisms.pixel_of(cell, camera), organisms.faces_left(cell)
        is_overhead = not scenario.flood or (cell == snapshot.now.player and not _is_under_someone(snapshot, cell))
        first = Vector2(0, -HEAD) if is_overhead else Vector2(-0.27 if faces_left else 0.27, 0.12)
        size = _load_size(camera) if is_overhead else max(1, int(tile * _HELD_SIZE))
        for number, kind in enumerate(kinds[:-1] if organisms.awaits_load(cell) else kinds):
            pose = poses.carried(painter.art, scenario.of(kind), size, faces_left)
            # A pile overhead would seem to stand in the next cell.
            shift = Vector2(0.8 * (number - (len(kinds) - 1) / 2), 0) if is_overhead else Vector2(0, -0.55 * number)
            marks.centred(painter.surface, pose, at + first * tile + shift * size)


def _is_under_someone(snapshot: Snapshot, cell: int) -> bool:
    return bool(snapshot.board.kinds[cell - snapshot.board.grid.stride])


def _load_size(camera: Camera) -> int:
    return max(1, int(camera.tile * _LOAD_SIZE))


def draw_pounces(painter: Painter, camera: Camera, snapshot: Snapshot, danger: Danger) -> None:
    """An arrow along each line, red if the player stands in it, and "!" over the hunter."""
    tile, surface = camera.tile, painter.surface
    for line in snapshot.intents.pounces:
        start, end = camera.pixel_of(line[0]), camera.pixel_of(line[-1])
        if start != end:
            ink, along = painter.colour("danger" if snapshot.now.player in line else "warning"), (end - start)
            along.scale_to_length(tile)
            tip = end - along * (0.3 if snapshot.board.kinds[line[-1]] else -0.2)
            _dots(painter, camera, start, tip + along * 0.15, ink, danger)
            is_hidden = [bool(danger.chances.get(cell)) for cell in line]
            if not is_hidden[-1]:
                _arrowhead(surface, tip, along, ink)
            # The danger marks' figures leave room only on the borders between their cells.
            for step in range(1, len(line)):
                if is_hidden[step]:
                    _arrowhead(surface, start.lerp(end, (step - 0.43) / (len(line) - 1)), along, ink.lerp("white", 0.2))
        marks.centred(surface, painter.art.named("effects/alert").fitted(int(tile * 0.58)), start - (0, 0.66 * tile))


def _arrowhead(surface: Surface, tip: Vector2, along: Vector2, ink: Color) -> None:
    """`along` is a cell long."""
    head = [tip, *(tip - along.rotate(turn) * size for turn, size in ((38, 0.34), (0, 0.17), (-38, 0.34)))]
    pygame.draw.polygon(surface, ink, head)
    pygame.draw.aalines(surface, _OUTLINE, True, head)
    pygame.draw.lines(surface, _OUTLINE, True, head, max(1, int(along.length() / 28)))


def _dots(painter: Painter, camera: Camera, start: Vector2, end: Vector2, ink: Color, danger: Danger) -> None:
    """They keep clear of what stands at either end, and of the danger marks' figures."""
    tile = camera.tile
    for distance in np.arange(0.55 * tile, start.distance_to(end) - 0.45 * tile, 0.22 * tile).tolist():
        at = start.move_towards(end, distance)
        if not danger.chances.get(camera.cell_at(at) or 0):
            pygame.draw.aacircle(painter.surface, _OUTLINE, at, 0.075 * tile)
            pygame.draw.aacircle(painter.surface, ink, at, 0.048 * tile)


def draw_badges(painter: Painter, camera: Camera, snapshot: Snapshot, organisms: Organisms) -> None:
    """Each animal's strength. One that would beat the player by attacking is red, with corners."""
    player, tile = snapshot.player, camera.tile
    if not player or snapshot.standing.has_sailed or tile < _ROOM_FOR_A_BADGE * painter.scale:
        return
    size = round(max(0.33 * tile, 15 * painter.scale))
    strengths = snapshot.intents.strengths | {player.cell: player.strength}
    inks = (
        "accent" if cell == player.cell else "danger" if strength >= player.strength else "text"
        for cell, strength in strengths.items()
    )
    badges = [_badge(painter.art, strength, ink, size) for strength, ink in zip(strengths.values(), inks, strict=True)]
    centres = organisms.pixels_of(np.array(list(strengths)), camera) + tile * np.array([0.36, 0.34])
    corners = np.round(centres - np.array([badge.size for badge in badges]) / 2)
    painter.surface.fblits(zip(badges, corners.tolist(), strict=True), PREMULTIPLIED)


@lru_cache(128)
def _badge(art: Art, strength: int, ink: str, size: int) -> Surface:
    text, is_threat = str(strength), ink == "danger"
    painter = Painter(blank(round(size * (0.65 + 0.35 * len(text))), size), art, size / 20).for_the_board()
    radius = 5 if is_threat else 10
    painter.box(painter.screen, "background" if is_threat else ink, radius)
    painter.box(painter.screen.inflate(-3, -3), painter.mix(ink, _OUTLINE, 0.25 if is_threat else 1), radius - 1.5)
    painter.text(text, painter.screen.center, 14, "text" if is_threat else ink, True, 0.5)
    return painter.surface.premul_alpha()


def wanted_cells(snapshot: Snapshot, camera: Camera) -> list[int]:
    """Those in view that are to be delivered or cleared, and the boat when it is time to go there."""
    scenario, standing, board = snapshot.scenario, snapshot.standing, snapshot.board
    goals = [step.goal for step in standing.present if step.goal.kind in ("deliver", "clear") and not step.holds]
    kinds = [scenario.kind_named(name) for goal in goals for name in goal.species if not standing.has_failed]
    cells = board.grid.cells(camera.area()).ravel() if kinds else np.zeros(0, np.int64)
    wanted: list[int] = cells[np.isin(board.kinds[cells], kinds)].tolist() if kinds else []
    wanted = wanted if len(wanted) <= _MOST_POINTERS else []
    carrying = map(scenario.of, snapshot.player.carrying if snapshot.player else ())
    ends = [goal.place or scenario.boat for one in carrying for goal in goals if one.id in goal.species]
    ends += [scenario.boat] if standing.is_done or standing.has_failed else []
    return [*wanted, *{board.grid.cell(*place) for place in ends if place}]


def draw_pointers(painter: Painter, camera: Camera, snapshot: Snapshot, seconds: float | None) -> None:
    pointer = painter.art.named("effects/pointer").fitted(int(camera.tile * 0.32))
    height = (0.62 + 0.04 * math.sin(4 * (seconds or 0))) * camera.tile
    crouching = {line[0] for line in snapshot.intents.pounces}  # Their "!" is in that place.
    for cell in () if snapshot.outcome else set(wanted_cells(snapshot, camera)) - crouching:
        marks.centred(painter.surface, pointer, camera.pixel_of(cell) - (0, height))
