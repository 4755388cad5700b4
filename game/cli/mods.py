"""`wildgrid mod new`, `mod check` and `mod list`."""

import argparse
import sys

import tomli_w

from game import home
from game.cli.sources import mods_of
from game.content.advice import try_worlds
from game.content.library import Library, findings
from game.content.mod import read_mod
from game.errors import InputError, blaming
from game.text.words import counted
from game.ui.offscreen import stills

_EXAMPLE_SPECIES = """\
# Only what changes. Remove a "#" to try it; `wildgrid mod check` lists what is wrong.
# strength = 12
# initiative = 8
"""


def new(options: argparse.Namespace) -> int:
    folder = home.mods_folder() / options.path.name if options.install else options.path
    library = Library()
    with blaming(folder):
        if folder.exists() and any(folder.iterdir()):
            raise InputError("it has files in it already; name a new folder")
        for part in ("sprites", "sounds", "species", "scenarios"):
            (folder / part).mkdir(parents=True)
        manifest = {"name": folder.resolve().name[:80], "version": "0.1", "description": "My Wildgrid mod."}
        (folder / "mod.toml").write_text(tomli_w.dumps(manifest), "utf-8", errors="replace")
        animal = max(library.species, key=lambda species: (species.is_animal, species.initiative))
        (folder / "species" / f"{animal.id}.toml").write_text(_EXAMPLE_SPECIES, "utf-8")
        if options.sprites:
            stills.export_sprites(library, folder)
    print(f"Made {folder}")
    print("The game finds it there." if options.install else f'Try it with: wildgrid --mod "{folder}"')
    return 0


def check(options: argparse.Namespace) -> int:
    options.no_mods = True  # It should hold for people who have none of ours.
    in_folder = home.mods_folder() / options.path
    mod = read_mod(in_folder if in_folder.exists() and not options.path.exists() else options.path, stills.decode)
    errors, warnings, library = findings(mod, list(mods_of(options).in_use.values()))
    if library:
        faults, doubts = try_worlds(mod, library)
        errors, warnings = [*errors, *faults], [*warnings, *doubts]
    for error in errors:
        print(error, file=sys.stderr)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if options.sheet and library:
        stills.write(stills.contact_sheet(library, mod), options.sheet)
    print(f"{mod.name}: {_counted(len(errors), 'error')}, {_counted(len(warnings), 'warning')}")
    return 2 if errors else 0


def _counted(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"


def list_mods(options: argparse.Namespace) -> int:
    installed = mods_of(options)
    print(f"Mods folder: {home.mods_folder()}")
    for key, mod in installed.catalogue().items():
        state = "on" if key in installed.in_use else "broken" if installed.errors(key) else "off"
        print(f"{state:<7}{mod.name} {mod.manifest.get('version', '')}  ({mod.path})")
        if description := mod.manifest.get("description"):
            print(f"       {description}")
    return 0
