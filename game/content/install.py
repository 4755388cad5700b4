"""Putting a mod into the mods folder, and packing one to share."""

import io
import zipfile
from pathlib import Path

from game import disk, folders
from game.content.files import read_files
from game.content.mod import read_mod
from game.errors import InputError, as_text, blaming


def install(source: Path) -> str:
    """Copies a zip or a folder into the mods folder, beside anything of the same name, and returns its key."""
    folder = folders.mods_folder()
    if source.resolve().parent == folder.resolve():
        return as_text(source.name)
    mod = read_mod(source)
    if not mod.items:
        raise InputError(*mod.errors[:1] or [f"{source.name}: it holds nothing that a mod can have"])
    with blaming(folder):
        name = as_text(source.name if source.is_dir() else source.stem)
        target = folders.unused_path(folder, name.lstrip(".") or "mod", "")
        disk.write_folder(target, dict(read_files(source, []).values()))
    return target.name


def pack(source: Path) -> Path:
    """Writes a new zip of a mod, without hidden files and other litter, in the user's `packed` folder."""
    packed, folder = io.BytesIO(), folders.user_folder() / "packed"
    with blaming(source), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in read_files(source, []).values():
            archive.writestr(as_text(name), data)
    with blaming(folder):
        target = folders.unused_path(folder, as_text(source.resolve().name).removesuffix(".zip"), ".zip")
        disk.write(target, packed.getvalue())
    return target
