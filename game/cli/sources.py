"""From options to the mods and the world that they name."""

import argparse
import sys
from pathlib import Path

from game import language, settings
from game.cli.streams import print_regardless
from game.content.installed import InstalledMods
from game.content.library import Recipe
from game.content.mod import Decoder
from game.content.scenarios import parse_change
from game.errors import InputError, blaming
from game.history import savefile
from game.history.saved import Saved


def mods_of(options: argparse.Namespace, decode: Decoder | None = None) -> InstalledMods:
    """It is an error if a mod that was asked for by name cannot be used. Any other fault is a warning."""
    notices: list[str] = []
    chosen = settings.load([] if options.no_mods else notices)
    installed = InstalledMods(None if options.no_mods else chosen.mods, options.mod, decode)
    if errors := [error for key in installed.extra if key not in installed.in_use for error in installed.errors(key)]:
        raise InputError(*errors)
    installed.library.speak(options.language, chosen.language)
    if getattr(options, "json", False):
        language.speak({})
    for notice in (
        notices + installed.notices + [warning for key in installed.extra for warning in installed.mods[key].warnings]
    ):
        print_regardless(f"warning: {notice}", sys.stderr)
    return installed


def speak(options: argparse.Namespace) -> None:
    """For a command that has no other use for the mods, and so does not tell of their faults."""
    chosen = settings.load([])
    InstalledMods(None if options.no_mods else chosen.mods, options.mod).library.speak(
        options.language, chosen.language
    )


def world_of(options: argparse.Namespace, installed: InstalledMods) -> Recipe | Saved:
    is_listed = installed.library.listed(options.world)
    if not is_listed and (errors := installed.errors_hiding(options.world)):
        raise InputError(*errors)
    if not is_listed and savefile.is_meant_as_save(Path(options.world)):
        given = [
            f"--{name}" for name in ("seed", "size", "grid", "ability", "set") if vars(options)[name] not in (None, [])
        ]
        if given:
            raise InputError(f"{options.world}: a save goes on as it was, so leave out {' and '.join(given)}")
        saved = savefile.read(Path(options.world))
        with blaming(options.world):
            return saved.at(options.at)
    if options.at is not None:
        raise InputError(f"--at: it needs a save, and {options.world} is not one")
    with blaming("--set"):
        changes = dict(map(parse_change, options.set))
    if options.size:
        changes["width"], changes["height"] = options.size
    changes |= {name: vars(options)[name] for name in ("grid", "ability") if vars(options)[name]}
    return Recipe(options.world, changes)
