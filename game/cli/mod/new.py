"""`wildgrid mod new`."""

import argparse
import tempfile
from pathlib import Path

import tomli_w

from game import disk, folders
from game.content.files import read_files
from game.content.library import Library
from game.errors import InputError, blaming
from game.ui.offscreen import stills

_EXAMPLE_SPECIES = """\
# Only what changes. Remove a "#" to try it; `wildgrid mod check` lists what is wrong.
# strength = 12
# initiative = 8
"""


def run(options: argparse.Namespace) -> int:
    folder = folders.mods_folder() / options.path.name if options.install else options.path
    library = Library()
    with blaming(folder):
        if folder.exists() and any(folder.iterdir()):
            raise InputError("it has files in it already; name a new folder")
        manifest = {"name": folder.resolve().name[:80], "version": "0.1", "description": "My Wildgrid mod."}
        animal = max(library.species, key=lambda species: (species.is_animal, species.initiative))
        files = _base_sprites(library) if options.sprites else {}
        files["mod.toml"] = tomli_w.dumps(manifest).encode(errors="replace")
        files[f"species/{animal.id}.toml"] = _EXAMPLE_SPECIES.encode()
        _write_starter(folder, files)
    print(f"Made {folder}")
    print("The game finds it there." if options.install else f'Try it with: wildgrid --mod "{folder}"')
    return 0


def _base_sprites(library: Library) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "sprites").mkdir()
        stills.export_sprites(library, Path(scratch))
        return dict(read_files(Path(scratch), []).values())


def _write_starter(folder: Path, files: dict[str, bytes]) -> None:
    if folder.exists():  # A shell may be standing in it, so it is filled and not replaced.
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            disk.write(folder / name, data)
    else:
        folder.parent.mkdir(parents=True, exist_ok=True)
        disk.write_folder(folder, files)
    for part in ("sprites", "sounds", "scenarios"):
        (folder / part).mkdir(exist_ok=True)
