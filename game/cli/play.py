"""`wildgrid`, `wildgrid play`, and `wildgrid voyage` with no bot."""

import argparse
from functools import partial

from game import settings
from game.cli.sources import world_of
from game.cli.voyage import island_to_try, seed_of, terms_from
from game.content.installed import InstalledMods
from game.errors import InputError
from game.history.mode import Mode
from game.history.saved import Saved
from game.play.start import Start
from game.ui.app import App
from game.ui.draw.sprites import decode
from game.ui.scene import Open
from game.ui.services import Services
from game.ui.voyage.setting_out import set_out
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms


def play(options: argparse.Namespace) -> int:
    return open_app(options).run()


def open_app(options: argparse.Namespace) -> App:
    for path in options.mod:
        if not path.exists():
            raise InputError(f"{path}: there is no such mod")
    notices: list[str] = []
    chosen = settings.load(notices)
    installed = InstalledMods(None if options.no_mods else chosen.mods, options.mod, decode, warns=True)
    voyage, start = None, None
    if options.command == "voyage" and options.task:
        island = island_to_try(options, catalogue_of(installed.library))
        start = Start(island, island.seed or 0, Mode.usual(island))
    elif options.command == "voyage":
        voyage = _voyage(options, installed)
    elif options.world:
        start = _start(options, installed)
    services = Services(chosen, installed, options.engine, options.fullscreen, options.language)
    services.toasts.warn(*notices)
    app = App(services)
    if start:
        app.respond(lambda: Open(start))
    if voyage:
        app.respond(partial(set_out, services, voyage))
    return app


def _voyage(options: argparse.Namespace, installed: InstalledMods) -> Terms:
    catalogue = catalogue_of(installed.library)
    catalogue.kit(options.kit)  # Bad options are refused before the window opens.
    catalogue.tier(options.tier)
    return terms_from(options, seed_of(options))


def _start(options: argparse.Namespace, installed: InstalledMods) -> Start:
    world = world_of(options, installed)
    if isinstance(world, Saved):
        return Start.from_save(world, installed.library)
    return Start.from_recipe(world, installed.library, options.seed)
