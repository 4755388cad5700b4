"""`wildgrid mod list`."""

import argparse

from game import folders
from game.cli.sources import mods_of


def run(options: argparse.Namespace) -> int:
    installed = mods_of(options)
    print(f"Mods folder: {folders.mods_folder()}")
    for key, mod in installed.catalogue().items():
        state = "on" if key in installed.in_use else "broken" if installed.errors(key) else "off"
        print(f"{state:<7}{mod.name} {mod.manifest.get('version', '')}  ({mod.path})")
        if description := mod.manifest.get("description"):
            print(f"       {description}")
    return 0
