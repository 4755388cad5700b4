"""A file that is dropped on the window: a mod, a picture, a scenario, a voyage or a save."""

from pathlib import Path
from typing import Protocol, runtime_checkable

from game.content import own_mod
from game.content.install import install
from game.content.media.asset_files import COMPANIONS, PICTURES
from game.errors import InputError
from game.language import tr
from game.play.voyage_session import VoyageSession
from game.ui.draw.sprites import decode
from game.ui.menus.studio import StudioScene
from game.ui.scene import Open, Resume, Scene, open_world
from game.ui.services import Services
from game.ui.widgets.focus import Response
from game.voyage import journal, storage


@runtime_checkable
class ShowsSprites(Protocol):
    def sprite_under_pointer(self) -> tuple[str, str] | None:
        """Its name under `sprites/`, and its name for the player."""


def dropped(services: Services, path: Path, scene: Scene) -> Response:
    sailing = services.sailing
    suffix = path.suffix.lower()
    if path.is_dir() or suffix == ".zip":
        services.settings.mods[key := install(path)] = True
        services.reload_mods()
        services.toasts.say(tr("Installed the mod {name}.", name=key))
    elif suffix in PICTURES:
        _adopt(services, path, scene)
    elif suffix == storage.SUFFIX:
        own = services.save_queue.submit(journal.taken_in, path).result()  # after any write that is under way
        if not (sailing and sailing.file and sailing.file.path == own):
            return Resume(VoyageSession.open(own, services.workshop))
    elif suffix in COMPANIONS and isinstance(scene, StudioScene):
        pass  # It comes along with its picture.
    elif suffix == ".toml":
        return open_world(str(path), services)
    elif not (suffix == ".json" and any(path.with_suffix(one).exists() for one in PICTURES)):
        return Open(path)
    return None


def _adopt(services: Services, picture: Path, scene: Scene) -> None:
    installed = services.installed
    if not (target := scene.sprite_under_pointer() if isinstance(scene, ShowsSprites) else None):
        raise InputError(tr("Drop a picture on a creature in a world, or on a species in the studio, under Mods."))
    if not installed.uses_folder:
        raise InputError(tr("Mods are off. Start the game without --no-mods to use your own pictures."))
    name, label = target
    own_mod.adopt(picture, name, decode)
    installed.paths()  # Any other new mod takes its place first.
    installed.switches.pop(own_mod.KEY, None)
    installed.switches[own_mod.KEY] = True  # last, so that it wins
    services.reload_mods()
    services.remember()
    if isinstance(scene, StudioScene):
        scene.show(own_mod.KEY, name)
    elif rivals := [
        mod for key, mod in installed.in_use.items() if key in installed.extra and name in mod.under("sprites")
    ]:
        services.toasts.warn(tr("The picture is kept, but the mod {mod} has one that wins.", mod=rivals[-1].name))
    elif own_mod.KEY in installed.in_use:
        services.toasts.say(tr("{name}: a new picture. To undo it, open the studio, under Mods.", name=label))
