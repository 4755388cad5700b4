"""One of a mod's pictures, sounds or fonts, read with the files beside it that describe it."""

import posixpath
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game import folders
from game.content.files import File
from game.content.habits import is_meant_for, tidied
from game.content.media import fonts, pictures
from game.content.media.assets import Asset
from game.content.media.drawings import read_drawing, read_own_drawing
from game.content.media.sounds import check_sound
from game.content.tables import parse_toml
from game.errors import InputError, blaming

# Raises InputError if the data of a file with that suffix cannot be decoded. Only the window's side knows how.
Decoder = Callable[[str, bytes], object]

# Of two files with one name, the one whose ending comes first is used.
PICTURES = (".png", ".svg", ".aseprite", ".ase", ".gif", ".apng", ".webp", ".jpg", ".jpeg", ".bmp", ".svgz")
_AUDIO = (".ogg", ".wav", ".flac", ".opus", ".mp3")
SUFFIXES = {"sprites": PICTURES, "sounds": _AUDIO, "music": _AUDIO, "fonts": fonts.SUFFIXES}
COMPANIONS = (".json", ".toml")


class AssetReader:
    def __init__(self, path: Path, files: dict[str, File], decode: Decoder | None) -> None:
        self._path, self._files, self._decode = path, files, decode
        self.is_base = path.resolve() == folders.ASSETS / "base"
        self.linked: set[str] = set()  # the files that an SVG shows

    def read(self, key: str, before: Asset | None, warnings: list[str]) -> Asset:
        """Problems name their file. An SVG's drawings are not rendered yet."""
        file, suffix, notes = self._files[key], posixpath.splitext(key)[1], list[str]()
        source, name = self._label(file), key.removesuffix(suffix)
        with blaming(source):
            if suffix in PICTURES:
                asset = self._picture(key, notes)
                suffix = ".png" if pictures.kind_of(file.data) else ".svg"
            else:
                asset = Asset(source, file.data)
                if suffix in _AUDIO and not self.is_base:
                    check_sound(file.data, is_music=key.startswith("music/"))
            if self._decode and not asset.drawings and not (before and before.data == asset.data):
                self._decode(suffix, asset.data)
        warnings += [f"{source}: {note}" for note in notes]
        if suffix == ".svg":
            return self._laid_out(asset, name, warnings, is_drawing=True)
        return self._cut(self._laid_out(asset, name, warnings), name, warnings) if suffix == ".png" else asset

    def _label(self, file: File) -> str:
        return f"{self._path}/{file.name}"

    def _picture(self, key: str, notes: list[str]) -> Asset:
        file = self._files[key]
        if kind := pictures.kind_of(file.data):
            return pictures.read_picture(self._label(file), kind, file.data, notes)
        if self.is_base:
            return read_own_drawing(self._label(file), file.data)
        if key.endswith((".svg", ".svgz")) or b"<svg" in file.data[:4096]:
            return read_drawing(self._label(file), file.data, partial(self._neighbour, key), notes)
        raise InputError("it is not a PNG, SVG, GIF, WebP, JPEG, BMP or Aseprite picture")

    def _neighbour(self, key: str, link: str) -> bytes | None:
        """An editor may have written its author's own path, so a file of that name beside the drawing will do."""
        folder, link = posixpath.dirname(key), link.replace("\\", "/").lower()
        for path in (link, posixpath.basename(link)):
            if (found := posixpath.normpath(posixpath.join(folder, path))) in self._files and found != key:
                self.linked.add(found)
                return self._files[found].data
        return None

    def _laid_out(self, picture: Asset, name: str, warnings: list[str], is_drawing: bool = False) -> Asset:
        if not (file := self._files.get(f"{name}.toml")):
            return picture
        try:
            table = tidied(parse_toml(file.data))
        except InputError as error:
            warnings.append(f"{self._label(file)}: it is left out: {error}")
            return picture
        with blaming(self._label(file)):
            if not is_meant_for(pictures.LAYOUT_KEYS, table):
                warnings.append(f"{self._label(file)}: nothing uses it; its keys may be frames and scale")
                return picture
            if "frames" in table and (is_drawing or len(picture.frames) > 1):
                raise InputError("frames: an SVG or an animation cannot be cut into frames")
            return pictures.with_layout(picture, table)

    def _cut(self, picture: Asset, name: str, warnings: list[str]) -> Asset:
        notes, label = list[str](), picture.source
        if file := self._files.get(f"{name}.json"):
            from game.content.media.sheets import read_sheet  # Most launches need none.

            with blaming(label := self._label(file)):
                if len(picture.frames) > 1 and picture.data is not self._files.get(f"{name}.png", file).data:
                    notes.append("nothing uses it, as the picture has frames of its own")
                else:
                    picture = read_sheet(picture, pictures.png_size(picture.data), file.data, notes)
        picture = picture if picture.frames else pictures.as_strip(picture, notes)
        warnings += [f"{label}: {note}" for note in notes]
        return picture
