"""What the voyage's screens share, other than the island's: pausing, and keeping the voyage safe."""

from game.language import tr
from game.play.passage import Passage
from game.play.voyage_words import terms_of
from game.ui.devices.actions import Action
from game.ui.menus.guide import GuideScene
from game.ui.menus.help import HelpScene
from game.ui.menus.pause import PauseScene
from game.ui.scene import Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Choice
from game.ui.widgets.focus import Response

_KEPT = ("resume", "mods", "settings", "help", "main-menu")


class VoyagePauseScene(PauseScene):
    """A voyage saves itself, and cannot be restarted or loaded."""

    def __init__(self, services: Services, passage: Passage) -> None:
        super().__init__(services)
        self.footnote = terms_of(passage.voyage, passage.catalogue)

    def choices(self) -> list[Choice]:
        return [choice for choice in super().choices() if choice[0] in _KEPT]


class VoyageScene(Scene):
    is_sheet = False

    def __init__(self, services: Services, passage: Passage) -> None:
        super().__init__(services)
        self.passage, self.voyage = passage, passage.voyage
        services.display.window.title = f"Wildgrid: {tr('Voyage')}"

    def handle(self, action: Action) -> Response:
        match action:
            case Action.PAUSE:
                return Push(VoyagePauseScene(self.services, self.passage))
            case Action.HELP:
                return Push(HelpScene(self.services))
            case Action.GUIDE:
                return Push(GuideScene(self.services, self.passage.catalogue.guide))
        return self.focus.navigate(action)

    def secure(self) -> str:
        return self.passage.secure()
