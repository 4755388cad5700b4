"""`wildgrid` and `wildgrid play`."""

import argparse

from game import settings
from game.cli.sources import world_of
from game.content.installed import InstalledMods
from game.errors import InputError
from game.history.saved import Saved
from game.play.start import Start
from game.ui.app import App
from game.ui.draw.sprites import decode
from game.ui.scene import Open
from game.ui.services import Services


def play(options: argparse.Namespace) -> int:
    return open_app(options).run()


def open_app(options: argparse.Namespace) -> App:
    for path in options.mod:
        if not path.exists():
            raise InputError(f"{path}: there is no such mod")
    notices: list[str] = []
    chosen = settings.load(notices)
    installed = InstalledMods(None if options.no_mods else chosen.mods, options.mod, decode)
    start = _start(options, installed) if options.world else None
    services = Services(chosen, installed, options.engine, options.fullscreen)
    services.toasts.warn(*notices)
    app = App(services)
    if start:
        app.respond(lambda: Open(start))
    return app


def _start(options: argparse.Namespace, installed: InstalledMods) -> Start:
    world = world_of(options, installed)
    if isinstance(world, Saved):
        return Start.from_save(world, installed.library)
    return Start.from_recipe(world, installed.library, options.seed)
