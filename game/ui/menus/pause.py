"""The pause screen. The world's clock stands still, as only the top scene is given time."""

from game.ui.devices.actions import Action
from game.ui.draw.layout import tiles
from game.ui.menus.help import HelpScene
from game.ui.menus.loading import LoadScene
from game.ui.menus.mods import ModsScene
from game.ui.menus.settings import SettingsScene
from game.ui.scene import Pop, Push, Reaction, Reset, Response, Scene, back_with
from game.ui.widgets.controls import Ui


class PauseScene(Scene):
    first_focus = "Resume"

    def handle(self, action: Action) -> Response:
        return Push(HelpScene(self.services)) if action is Action.HELP else super().handle(action)

    def draw(self, ui: Ui) -> None:
        services = self.services
        choices: list[tuple[str, Reaction, str]] = [
            ("Resume", Pop(), "run"),
            ("Restart", back_with(Action.RESTART), "restart"),
            ("Save", back_with(Action.SAVE), "save"),
            ("Load", lambda: Push(LoadScene(services)), "folder"),
            ("Story so far", back_with(Action.STORY), "trophy"),
            ("Mods", lambda: Push(ModsScene(services)), "mod"),
            ("Settings", lambda: Push(SettingsScene(services)), "gear"),
            ("Help", lambda: Push(HelpScene(services)), "help"),
            ("Main menu", Reset(), "menu"),
        ]
        rect = ui.sheet("Paused", 320, 82 + 48 * len(choices))
        for number, place in enumerate(tiles(rect, len(choices), 1, 40)):
            ui.button(place, *choices[number], primary=number == 0)
