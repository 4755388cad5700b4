"""Putting a mod into the mods folder."""

import shutil
import tempfile
from pathlib import Path

from game import home
from game.content.files import read_files
from game.content.mod import read_mod
from game.errors import InputError, as_text, blaming


def install(source: Path) -> str:
    """Copies a zip or a folder into the mods folder, beside anything of the same name, and returns its key."""
    folder = home.mods_folder()
    if source.resolve().parent == folder.resolve():
        return as_text(source.name)
    mod = read_mod(source)
    if not mod.items:
        raise InputError(*mod.errors[:1] or [f"{source.name}: it holds nothing that a mod can have"])
    with blaming(folder):
        name = as_text(source.name if source.is_dir() else source.stem)
        target = home.unused_path(folder, name.lstrip(".") or "mod", "")
        # A hidden folder first, so that a running game never sees half a mod.
        with tempfile.TemporaryDirectory(prefix=".", dir=folder) as staging:
            for file in read_files(source, []).values():
                path = Path(staging, "mod", file.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.data)
            shutil.move(Path(staging, "mod"), target)
    return target.name
