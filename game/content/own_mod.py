"""The player's own mod, which takes the pictures that are dropped on the window. Each drop can be undone."""

import shutil
import tempfile
from pathlib import Path

from game import disk, folders
from game.content.files import MAX_BYTES
from game.content.media.asset_files import COMPANIONS, PICTURES
from game.content.mod import Decoder, read_mod
from game.errors import InputError, blaming
from game.language import later

KEY = "my-sprites"
_TITLE, _ABOUT = later("My sprites"), later("The pictures that were dropped on the window.")
_MANIFEST = f'name = "{_TITLE}"\ndescription = "{_ABOUT}"\n'.encode()
_NAME = "name"  # the file that says which sprite a step of the history is about


def folder() -> Path:
    return folders.mods_folder() / KEY


def adopt(picture: Path, name: str, decode: Decoder | None = None) -> None:
    """Makes it `sprites/NAME`, with any JSON or TOML beside it. One that cannot be used changes nothing."""
    if any(not part or part.startswith(".") or "\\" in part or ":" in part for part in name.split("/")):
        raise InputError(f'"{name[:40]}" cannot be the name of a file')  # A save can give a species any id.
    sources = [picture, *filter(Path.is_file, map(picture.with_suffix, COMPANIONS))]
    with blaming(picture.name):
        if sum(source.stat().st_size for source in sources) > MAX_BYTES or not picture.is_file():
            raise InputError("it is not a file of up to 256 MiB")
        files = {f"sprites/{name}{source.suffix.lower()}": source.read_bytes() for source in sources}
    with tempfile.TemporaryDirectory() as scratch:
        disk.write_folder(trial := Path(scratch, "trial"), files)
        if errors := read_mod(trial, decode).errors:
            raise InputError(errors[0].replace(f"{trial}/sprites/{name}", picture.stem))
    with blaming(folder()):
        (history := folder() / ".undo").mkdir(parents=True, exist_ok=True)
        if not (folder() / "mod.toml").exists():
            disk.write(folder() / "mod.toml", _MANIFEST)
        number = 1 + max((int(step.name) for step in _steps()), default=0)
        disk.write_folder(history / f"{number:06}", _present(name) | {_NAME: name.encode()})
        _replace(name, files)


def last_adopted() -> str | None:
    """The sprite that `undo` would change."""
    steps = _steps()
    return (steps[-1] / _NAME).read_text("utf-8", "replace") if steps else None


def undo() -> None:
    """What it takes away is kept in `.undone`, as it may have been painted on since."""
    with blaming(folder()):
        if name := last_adopted():
            step = _steps()[-1]
            if present := _present(name):
                disk.write_folder(folders.unused_path(folder() / ".undone", step.name, ""), present)
            _replace(name, _present(name, step))
            shutil.rmtree(step)


def _steps() -> list[Path]:
    return sorted(file.parent for file in folder().glob(f".undo/{'[0-9]' * 6}/{_NAME}"))


def _present(name: str, root: Path | None = None) -> dict[str, bytes]:
    """The files that make a sprite, in any letter case."""
    root, wanted = root or folder(), {f"sprites/{name}{suffix}" for suffix in (*PICTURES, *COMPANIONS)}
    found = {file.relative_to(root).as_posix(): file for file in root.glob("[sS]prites/**/*")}
    return {key: file.read_bytes() for key, file in found.items() if key.lower() in wanted}


def _replace(name: str, files: dict[str, bytes]) -> None:
    for key in _present(name).keys() - files.keys():
        (folder() / key).unlink()
    for key, data in files.items():
        (folder() / key).parent.mkdir(parents=True, exist_ok=True)
        disk.write(folder() / key, data)
