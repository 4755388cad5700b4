"""The library's pictures, decoded and fitted to a size. Alpha is premultiplied, so scaling leaves no fringe."""

import io
import itertools
import math
from bisect import bisect_right
from functools import cached_property, lru_cache

import pygame
from pygame import Color, Surface

from game.content.library import Library
from game.content.media import fonts
from game.content.media.assets import Asset
from game.content.media.renderer import SIZES
from game.errors import InputError
from game.sim.spec.species import Ground, Species
from game.ui.devices import sound
from game.ui.draw import theme

PREMULTIPLIED = pygame.BLEND_PREMULTIPLIED
_LARGEST_PIXEL_ART = 64
_LARGEST_MASTER = 1024
_SWATCH = '<rect width="64" height="64" fill="{}"/>'
_TOKEN = """<path d="M10,54 C6,10 58,10 54,54Z" fill="{}" stroke="#161a24" stroke-width="4"/>
    <circle cx="32" cy="36" r="3" fill="#161a24"/><circle cx="43" cy="36" r="3" fill="#161a24"/>"""


def decode(suffix: str, data: bytes) -> None:
    """Tries a mod's file, so that a bad one is reported when it is read and not when it is drawn."""
    try:
        if suffix == ".png":
            pygame.image.load(io.BytesIO(data), suffix)
        elif suffix == ".svg":
            _from_svg(data, 32)
        elif suffix in fonts.SUFFIXES:
            pygame.font.init()
            pygame.Font(io.BytesIO(data), 16).render("Wildgrid", True, "white")
        elif sound.open_device():
            pygame.mixer.Sound(file=io.BytesIO(data))
    except (pygame.error, ValueError, RuntimeError) as error:
        raise InputError(f"it cannot be read as {suffix[1:].upper()} ({error})") from None


def _from_svg(data: bytes, size: int) -> Surface:
    picture = pygame.image.load_sized_svg(io.BytesIO(data), (size, size))
    if b"</svg" not in data[-4096:] or 0 in picture.size:
        raise ValueError("it is empty or cut short")
    return picture


def blank(width: int, height: int) -> Surface:
    return Surface((width, height), pygame.SRCALPHA)


def tinted(picture: Surface, colour: pygame.typing.ColorLike) -> Surface:
    copy = picture.copy()
    copy.fill(Color(colour).premul_alpha(), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


class Sprite:
    """One asset, at any size."""

    def __init__(self, asset: Asset) -> None:
        self.asset = asset
        self.is_pixel_art = bool(asset.frames) and max(asset.frames[0].canvas) <= _LARGEST_PIXEL_ART
        self._master = lru_cache(24)(self._draw_master)
        self.fitted = lru_cache(64)(self._fitted)
        self._ends = {
            state: list(itertools.accumulate(map(asset.milliseconds, animation.frames)))
            for state, animation in asset.animations.items()
        }

    @cached_property
    def is_tall(self) -> bool:
        width, height = self.asset.frames[0].canvas if self.asset.frames else self._drawn(0, 32).size
        return height > width

    @cached_property
    def average(self) -> Color:
        return Color(pygame.transform.average_color(self._master_for(1, None)))

    def has(self, state: str) -> bool:
        """Whether it brings its own motion for that state."""
        return state in self._ends and (state != "idle" or len(self._ends[state]) > 1)

    def frame_at(self, seconds: float) -> int:
        """Of `idle`, by the clock."""
        if not self.asset.frames:
            return 0
        length, milliseconds = self._ends["idle"][-1], 1000 * seconds
        return self._frame("idle", milliseconds % length if self.asset.animations["idle"].loops else milliseconds)

    def frame_through(self, state: str, progress: float) -> int:
        """Of a move, which takes as long as the turn does."""
        return self._frame(state, progress * self._ends[state][-1])

    def _frame(self, state: str, milliseconds: float) -> int:
        animation = self.asset.animations[state]
        return animation.frames[min(bisect_right(self._ends[state], milliseconds), len(animation.frames) - 1)]

    def _fitted(self, size: int, frame: int | None = None) -> Surface:
        """In a square, keeping its proportions."""
        master = self._master_for(size, frame)
        shape = master.get_rect().fit(pygame.Rect(0, 0, size, size))
        square = blank(size, size)
        scaled = self.resized(master, max(1, shape.width), max(1, shape.height))
        square.blit(scaled, scaled.get_rect(center=square.get_rect().center), special_flags=PREMULTIPLIED)
        return square

    def stretched(self, width: int, height: int, frame: int) -> Surface:
        return self.resized(self._master_for(width, frame), width, height)

    def resized(self, picture: Surface, width: int, height: int) -> Surface:
        crisp = self.is_pixel_art and width >= picture.width * 0.9
        return (pygame.transform.scale if crisp else pygame.transform.smoothscale)(picture, (width, height))

    def _master_for(self, size: int, frame: int | None) -> Surface:
        # A few large drawings are scaled down for every size, which keeps zooming smooth.
        detail = min(_LARGEST_MASTER, 2 ** math.ceil(math.log2(max(64, 1.5 * size))))
        return self._master(detail, self.frame_at(0) if frame is None else frame)

    @cached_property
    def _sheet(self) -> tuple[Surface, int]:
        """Shrunk, and by how much, if its frames are far larger than they will ever be shown."""
        sheet = pygame.image.load(io.BytesIO(self.asset.data), ".png").convert_alpha().premul_alpha()
        shrink = math.ceil(max(max(cel.canvas) for cel in self.asset.frames) / _LARGEST_MASTER)
        return pygame.transform.smoothscale(sheet, [math.ceil(side / shrink) for side in sheet.size]), shrink

    def _drawn(self, pose: int, detail: int) -> Surface:
        """The game's own drawings need nothing that SDL's loader lacks, and it is six times as fast as resvg."""
        if not self.asset.renderings:
            return _from_svg(self.asset.drawings[pose] if self.asset.drawings else self.asset.data, detail)
        return pygame.image.load(io.BytesIO(self.asset.renderings[pose][detail > SIZES[0]]), ".png")

    def _draw_master(self, detail: int, number: int) -> Surface:
        if not self.asset.frames:
            return _within(self._drawn(number, detail).convert_alpha().premul_alpha(), detail)
        (sheet, shrink), cel = self._sheet, self.asset.frames[number]
        canvas = blank(*(math.ceil(side / shrink) for side in cel.canvas))
        for patch in cel.patches:
            source, area = sheet, pygame.Rect([math.ceil(side / shrink) for side in patch.area]).clip(sheet.get_rect())
            if patch.is_turned and area:
                source = pygame.transform.rotate(sheet.subsurface(area), 90)
                area = source.get_rect()
            canvas.blit(source, [side // shrink for side in patch.offset], area, PREMULTIPLIED)
        return _within(pygame.transform.flip(canvas, True, False) if cel.is_mirrored else canvas, detail)


def _within(picture: Surface, detail: int) -> Surface:
    if max(picture.size) <= detail:
        return picture
    return pygame.transform.smoothscale(picture, [max(1, side * detail // max(picture.size)) for side in picture.size])


class Art:
    """A new one is made whenever a mod changes, and whoever cached its pictures starts again."""

    def __init__(self, library: Library, is_dark: bool = False) -> None:
        self.library = library
        self.colours, self.board_colours = theme.colours_of(library, is_dark), theme.colours_of(library, True)
        self._species = {species.id: species for species in library.all_species}
        self._grounds = {ground.id: ground for ground in library.all_grounds}
        self._sprites: dict[str, Sprite | None] = {}
        self._scales: dict[Sprite, float] = {}
        self._shadowed = {name for mod in library.mods[1:] for name in mod.under("species")}
        self._namesakes = set(filter(self._is_namesake, (species.id for species in library.species)))

    def find(self, name: str) -> Sprite | None:
        if name not in self._sprites:
            asset = self.library.asset(f"sprites/{name}")
            self._sprites[name] = sprite_of(asset) if asset else None
        return self._sprites[name]

    def named(self, name: str) -> Sprite:
        return self.find(name) or _placeholder("#888888")

    def of(self, species: Species) -> Sprite:
        """Its own sprite, else that of the nearest ancestor, else a token in its colour."""
        if species.id in self._shadowed and self.library.is_from_reserve(species):
            own = (self.library.mods[0].items.get(f"sprites/{name}") for name in (species.id, *species.ancestors))
            return next(map(sprite_of, filter(None, own)), _placeholder(species.colour))
        for name in (species.id, *species.ancestors):
            if (sprite := self.find(name)) and name not in self._namesakes:
                return sprite
        return _placeholder(self._species.get(species.id, species).colour)

    def _is_namesake(self, name: str) -> bool:
        """Whether a mod's own species merely shares its id with one of the game's pictures."""
        is_own = any(source.table.get("optional") for source in self.library.versions(f"species/{name}")[:1])
        return is_own and not self.is_modded(f"sprites/{name}")

    def is_modded(self, name: str) -> bool:
        return any(name in mod.items for mod in self.library.mods[1:])

    def scale_of(self, species: Species) -> float:
        """In cells. A tall picture that replaces another keeps its scale, so that a repainted tree stays a tree."""
        sprite = self.of(species)
        if sprite not in self._scales:
            names = (f"sprites/{name}" for name in (species.id, *species.ancestors))
            replaced = next(filter(None, map(self.library.versions, names)), []) if sprite.is_tall else []
            self._scales[sprite] = next((one.scale for one in [sprite.asset, *replaced[::-1]] if one.scale), 1)
        return self._scales[sprite]

    def of_ground(self, ground: Ground) -> Sprite:
        return self.find(f"ground/{ground.id}") or _placeholder(ground.colour, _SWATCH)

    def colour_of(self, thing: Species | Ground) -> Color:
        """Today's, rather than the one that the game began with. A ground has its tile's, unless a mod gives one."""
        if isinstance(thing, Ground) and (tile := self.find(f"ground/{thing.id}")):
            name = f"grounds/{thing.id}"
            given = any("colour" in mod.items[name].table for mod in self.library.mods[1:] if name in mod.items)
            if not given and tile.average.a == 255:
                return Color(tile.average)
        if isinstance(thing, Species) and self.library.is_from_reserve(thing):
            return Color(thing.colour)
        current = self._species if isinstance(thing, Species) else self._grounds
        return Color(current.get(thing.id, thing).colour)

    def graph_colour(self, species: Species) -> Color:
        """Dark or light enough to show on a panel."""
        colour = self.colour_of(species)
        if theme.is_light(self.colours["panel"]):
            return colour.lerp(self.colours["text"], max(0, colour.grayscale().r - 135) / 260)
        return colour.lerp("white", max(0, 110 - colour.grayscale().r) / 200)


@lru_cache(64)
def _placeholder(colour: str, shape: str = _TOKEN) -> Sprite:
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{shape.format(colour)}</svg>'
    return Sprite(Asset("placeholder", drawing.encode()))


sprite_of = lru_cache(256)(Sprite)
