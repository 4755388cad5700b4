"""The pause screen. The world's clock stands still, as only the top scene is given time."""

from functools import partial

from game.language import tr
from game.ui.devices.actions import Action
from game.ui.draw.layout import tiles
from game.ui.menus.help import HelpScene
from game.ui.menus.loading import LoadScene
from game.ui.menus.mods import ModsScene
from game.ui.menus.settings import SettingsScene
from game.ui.scene import Pop, Push, Reset, Scene, back_with
from game.ui.services import Services
from game.ui.widgets.controls import Choice, Ui
from game.ui.widgets.focus import Response


class PauseScene(Scene):
    first_focus = "resume"

    def __init__(
        self, services: Services, has_saves: bool = True, footnote: str = "", is_of_a_voyage: bool = True
    ) -> None:
        """A voyage saves itself, and cannot be restarted or loaded. Its help serves any sinking island."""
        super().__init__(services)
        self._has_saves, self.footnote = has_saves, footnote
        self._help = partial(HelpScene, services, is_of_a_voyage)

    def handle(self, action: Action) -> Response:
        return Push(self._help()) if action is Action.HELP else super().handle(action)

    def choices(self) -> list[Choice]:
        services = self.services
        of_saves: list[Choice] = [
            ("restart", tr("Restart"), back_with(Action.RESTART), "restart"),
            ("save", tr("Save"), back_with(Action.SAVE), "save"),
            ("load", tr("Load"), lambda: Push(LoadScene(services)), "folder"),
            ("story-so-far", tr("Story so far"), back_with(Action.STORY), "trophy"),
        ]
        return [
            ("resume", tr("Resume"), Pop(), "run"),
            *(of_saves if self._has_saves else []),
            ("mods", tr("Mods"), lambda: Push(ModsScene(services)), "mod"),
            ("settings", tr("Settings"), lambda: Push(SettingsScene(services)), "gear"),
            ("help", tr("Help"), lambda: Push(self._help()), "help"),
            ("main-menu", tr("Main menu"), Reset(), "menu"),
        ]

    def draw(self, ui: Ui) -> None:
        choices = self.choices()
        rect = ui.sheet(tr("Paused"), 320, 82 + 48 * len(choices) + 30 * bool(self.footnote))
        if self.footnote:
            ui.text(self.footnote, (rect.centerx, rect.bottom - 8), 13, "quiet", align=0.5, room=rect.width)
        ui.buttons(tiles(rect, len(choices), 1, 40), choices)
