"""The picture files that `sim` and `mod` write, with no window."""

import io
import math
import os
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Surface

from game import disk, folders
from game.content.library import Library
from game.content.mod import Mod
from game.errors import InputError, blaming
from game.play.snapshot import Board
from game.sim.spec.grid import Grid
from game.sim.spec.scenario import Scenario
from game.ui.board.camera import SMALLEST_TOKEN, pitch_of
from game.ui.board.picture import drawn
from game.ui.draw import sprites as sprite_files
from game.ui.draw.layout import tiles
from game.ui.draw.painter import Painter
from game.ui.draw.sprites import PREMULTIPLIED, Art
from game.ui.offscreen.paper import PixelPaper, SvgPaper
from game.ui.offscreen.plot import Graph, draw_plot

_MOST_PIXELS, _LONGEST_SIDE = 2**28, 65_535
_EXPORT_SIZE = 128
_FORMATS = (".png", ".jpg", ".jpeg", ".bmp", ".tga")
PLOT_FORMATS = (*_FORMATS, ".svg")


def _without_a_window() -> None:
    """Pictures cannot be converted until some surface exists, so an unseen one is made."""
    if not pygame.display.get_init():
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
        pygame.display.init()
        pygame.display.set_mode((1, 1))
    pygame.font.init()


def art_of(library: Library) -> Art:
    _without_a_window()
    return Art(library)


def decode(suffix: str, data: bytes) -> None:
    _without_a_window()
    sprite_files.decode(suffix, data)


def format_of(path: Path, formats: Sequence[str] = _FORMATS) -> str:
    """The one that its name promises. A name with no ending gets a PNG."""
    if (suffix := path.suffix.lower() or ".png") not in formats:
        raise InputError(f"{path}: a picture cannot be written as {suffix}; end its name in {', '.join(formats)}")
    return suffix


def fresh_path(suffix: str) -> Path:
    with blaming(folder := folders.user_folder() / "screenshots"):
        return folders.unused_path(folder, time.strftime("wildgrid-%Y%m%d-%H%M%S"), suffix)


def write(picture: Surface, path: Path) -> None:
    encoded = io.BytesIO()
    pygame.image.save(picture, encoded, f"picture{format_of(path)}")
    with blaming(path):
        disk.write(path, encoded.getvalue())


def size_of(grid: Grid, tile: int) -> tuple[int, int]:
    return round((grid.width + grid.skew / 2) * tile), max(1, round(grid.height * pitch_of(grid, tile)))


def check_size(scenario: Scenario, tile: int) -> None:
    width, height = size_of(scenario.layout, tile)
    if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
        limits = f"{_MOST_PIXELS:,} in all and {_LONGEST_SIDE:,} a side"
        raise InputError(f"it would be {width}x{height} pixels, past the limit of {limits}; use a smaller --tile")


def board(
    library: Library, scenario: Scenario, kinds: NDArray[np.uint8], ground: NDArray[np.uint8], tile: int
) -> Surface:
    whole = Board.from_rows(scenario, kinds, ground)
    return drawn(art_of(library), whole, size_of(whole.grid, tile), tile, SMALLEST_TOKEN)


def write_plot(art: Art, graph: Graph, path: Path) -> None:
    if format_of(path, PLOT_FORMATS) == ".svg":
        draw_plot(drawing := SvgPaper(graph.size), art, graph)
        with blaming(path):
            disk.write(path, drawing.data)
    else:
        draw_plot(picture := PixelPaper(graph.size, art), art, graph)
        write(picture.surface, path)


def contact_sheet(library: Library, mod: Mod) -> Surface:
    """A row for each of a mod's pictures and species, with its first frames."""
    art = art_of(library)
    sprites = {name: art.named(name) for name in mod.under("sprites")}
    sprites |= {species.id: art.of(species) for species in library.species if species.id in mod.under("species")}
    shown = list(sprites.items())[:600]
    surface = Surface((1200, 32 + 124 * max(1, math.ceil(len(shown) / 3))))
    painter = Painter(surface, art, 1)
    surface.fill(painter.colour("background"))
    for (name, sprite), card in zip(shown, tiles(painter.screen.inflate(-32, -32), len(shown), 3, 116), strict=True):
        painter.box(card, "panel")
        frames = max(1, len(sprite.asset.frames))
        states = ", ".join(state for state in sprite.asset.animations if sprite.has(state)) or "still"
        width = painter.text(name, (card.x + 12, card.y + 18), bold=True, room=180)
        about = f"{frames} frame{'s' * (frames > 1)}: {states}"
        painter.text(about, (card.x + 22 + width, card.y + 18), 13, "quiet", room=350 - width)
        for frame in range(min(frames, 5)):
            place = FRect(card.x + 12 + 73 * frame, card.y + 36, 68, 68)
            painter.box(place, "highlight", 6)
            surface.blit(sprite.fitted(64, frame), place.move(2, 2), special_flags=PREMULTIPLIED)
    return surface


def export_sprites(library: Library, folder: Path) -> None:
    _without_a_window()
    for name in library.asset_names():
        if name.startswith("sprites/") and (asset := library.asset(name)):
            (folder / name).parent.mkdir(exist_ok=True)
            picture = pygame.image.load_sized_svg(io.BytesIO(asset.data), (_EXPORT_SIZE, _EXPORT_SIZE))
            write(picture, folder / f"{name}.png")
