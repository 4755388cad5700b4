"""`wildgrid`, `wildgrid play`, and `wildgrid voyage` with no bot."""

import argparse
from collections.abc import Callable
from functools import partial

from game import settings
from game.cli.sources import world_of
from game.content.installed import InstalledMods
from game.errors import InputError
from game.history.mode import Mode
from game.history.saved import Saved
from game.play.start import Start
from game.ui.app import App
from game.ui.draw.sprites import decode
from game.ui.scene import Open
from game.ui.services import Services
from game.ui.widgets.focus import Response


def play(options: argparse.Namespace) -> int:
    return open_app(options).run()


def open_app(options: argparse.Namespace) -> App:
    for path in options.mod:
        if not path.exists():
            raise InputError(f"{path}: there is no such mod")
    notices: list[str] = []
    chosen = settings.load(notices)
    installed = InstalledMods(None if options.no_mods else chosen.mods, options.mod, decode, warns=True)
    first = None  # Bad options are refused before the window opens.
    if options.command == "voyage":
        first = _voyage(options, installed)
    elif options.world:
        first = _world(options, installed)
    services = Services(chosen, installed, options.engine, options.fullscreen, options.language)
    services.toasts.warn(*notices)
    app = App(services)
    if first:
        app.respond(partial(first, services))
    app.ensure_the_menu()
    return app


def _voyage(options: argparse.Namespace, installed: InstalledMods) -> Callable[[Services], Response]:
    from game.cli.voyage import check_terms, island_to_try, seed_of, terms_from  # Other worlds open sooner without.
    from game.ui.voyage.setting_out import set_out
    from game.voyage.catalogue import catalogue_of

    catalogue = catalogue_of(installed.library)
    if options.task:
        island = island_to_try(options, catalogue)
        return lambda _: Open(Start(island, island.seed or 0, Mode.usual(island)))
    check_terms(options, catalogue)
    return lambda services: set_out(services, terms_from(options, seed_of(options)))


def _world(options: argparse.Namespace, installed: InstalledMods) -> Callable[[Services], Response]:
    world = world_of(options, installed)
    if isinstance(world, Saved):
        start = Start.from_save(world, installed.library)
    else:
        start = Start.from_recipe(world, installed.library, options.seed)
    return lambda _: Open(start)
