"""Where the game's own files and the user's are."""

import os
from pathlib import Path

import platformdirs

ASSETS = Path(__file__).resolve().parents[1] / "assets"


def user_folder() -> Path:
    return Path(os.environ.get("WILDGRID_HOME") or platformdirs.user_data_dir("wildgrid", appauthor=False))


def saves_folder() -> Path:
    return user_folder() / "saves"


def mods_folder() -> Path:
    return user_folder() / "mods"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("wildgrid", appauthor=False)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """A path in a folder, made if need be, that will overwrite nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path
