"""One sprite in one state, on a patch of ground, moving as it would on the board."""

import math
from functools import lru_cache

from pygame import FRect, Surface

from game.content.media.assets import STATES
from game.sim.spec.species import Ground
from game.ui.board import poses
from game.ui.board.roles import ATTACK, DIE, WALK
from game.ui.draw.painter import Ink, Painter
from game.ui.draw.sprites import PREMULTIPLIED, Art, Sprite
from game.ui.menus.studio_model import Entry

_ROLES = {"walk": WALK, "attack": ATTACK, "die": DIE}
_MOVE_SECONDS, _PAUSE_SECONDS = 0.7, 0.5


def states_of(entry: Entry) -> list[str]:
    """Those that the game would ever show it in."""
    if not entry.species:
        return ["idle"]
    usual = STATES if entry.species.is_animal else ("idle", "die")
    return [state for state in STATES if state in usual or entry.sprite.has(state)]


def draw_stage(
    painter: Painter,
    rect: FRect,
    art: Art,
    entry: Entry,
    state: str,
    ground: Ground,
    cell: float,
    seconds: float,
    outside: Ink = "panel",
) -> None:
    """A picture that is larger than its cell is given a smaller cell, if it would not fit."""
    scale = art.scale_of(entry.species) if entry.species else 1
    tile = max(4, round(painter.scale * min(cell, 0.92 * min(rect.size) / scale)))
    area, is_ground = painter.pixels(rect), entry.name.startswith("ground/")
    is_tile = is_ground and not entry.name.endswith("-detail")
    floor = entry.sprite if is_tile else art.of_ground(ground)
    with painter.clipped(rect):
        painter.surface.blit(_floor(floor, floor.frame_at(seconds), ground.colour, tile, area.size), area)
        if not is_tile:
            picture = _figure(art, entry, state, round(tile * scale), ground.liquid, seconds)
            hop = 0.12 * tile * math.sin(math.pi * min(1, _progress(state, seconds) / 0.7)) * (state == "walk")
            place = picture.get_rect(center=(area.centerx, area.centery - round(hop)))
            painter.surface.blit(picture, place, special_flags=PREMULTIPLIED)
    painter.round_off(rect, outside)


def _progress(state: str, seconds: float) -> float:
    pause = _PAUSE_SECONDS * (state != "walk")  # mostly before the move, as a death may end in nothing
    return max(0, min(1, (seconds % (_MOVE_SECONDS + pause) - 0.7 * pause) / _MOVE_SECONDS))


def _figure(art: Art, entry: Entry, state: str, size: int, swims: bool, seconds: float) -> Surface:
    if not entry.species:
        return entry.sprite.fitted(size, entry.sprite.frame_at(seconds))
    if state in _ROLES:
        return poses.in_motion(art, entry.species, size, False, _ROLES[state], _progress(state, seconds))
    if state == "sleep":
        return poses.asleep(art, entry.species, size, False, swims)
    return poses.at_rest(art, entry.species, size, False, swims, seconds)


@lru_cache(64)
def _floor(sprite: Sprite, frame: int, colour: str, tile: int, size: tuple[int, int]) -> Surface:
    """With a cell in its very middle."""
    floor, picture = Surface(size), sprite.stretched(tile, tile, frame)
    floor.fill(colour)
    columns, rows = (range((side - tile) // 2 % tile - tile, side, tile) for side in size)
    floor.fblits([(picture, (x, y)) for x in columns for y in rows], PREMULTIPLIED)
    return floor
