"""`wildgrid mod islands`."""

import argparse

from game import disk
from game.cli.sources import mods_of
from game.compiler import loader
from game.content.library import Library
from game.content.mod import read_mod
from game.content.voyage_files import POOL_FILE
from game.errors import InputError, blaming
from game.voyage import pool
from game.voyage.catalogue import catalogue_of


def run(options: argparse.Namespace) -> int:
    options.no_mods = True  # They should be won by people who have none of ours.
    mod = read_mod(options.path)
    if mod.errors or not (options.path.is_dir() and mod.under("tasks")):
        raise InputError(*mod.errors or [f"{options.path}: it is not the folder of a mod with tasks"])
    if not loader.has_compiler():
        raise InputError(f"{options.path}: its islands cannot be solved: {loader.NO_COMPILER}")
    catalogue = catalogue_of(Library([*mods_of(options).in_use.values(), mod]))
    solved = pool.filled(mod.under("tasks"), catalogue, loader.load(loader.prepare_for("compiled", 0)))
    with blaming(path := options.path / POOL_FILE):
        disk.write(path, pool.as_json(solved))
    print(f"{path}: {sum(map(len, solved.values()))} solved islands")
    return 0
