"""How to play, with the keys as they are set."""

import math

from game.language import later, tr
from game.text import species as species_text
from game.ui.devices.actions import HEADINGS, Action
from game.ui.devices.keyboard import DEFAULTS
from game.ui.draw.layout import cut_left, cut_top, tiles
from game.ui.draw.painter import Ink
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response

_HOW = (
    later("You are the one in the gold ring. Each move plays a turn, in which everything alive acts once."),
    later("Step onto something to attack or eat it. {fights}"),
    later("A number beside you is the chance that this move ends in your death; the one on you is for waiting."),
    later("A badge on an animal is its strength, red if it beats you. A crouching hunter will run along its arrow."),
    later("Your ability works for five turns, then rests. Switching it on costs no turn."),
    later("Go back a turn, or drag the timeline, to try another move."),
)
_HOW_TO_RESCUE = (
    later("The island is sinking: wet cells go under next. Get whoever you can into the boat."),
    later("A step into an animal lifts it, or else pushes it. Carry, throw, push or lead it aboard."),
    later("Point at a cell beside you, or hold Shift with an arrow, to see what that move would do."),
    later("A blow costs a heart, and so does the sea. Step aboard with empty hands to leave."),
)
_OTHER_WAYS = (
    later("The movement letters keep their places on any keyboard."),
    later(
        "Mouse: click to walk or lift, point to inspect, right-click to follow, "
        "drag to pan, and turn the wheel to zoom."
    ),
    later(
        "Gamepad: the D-pad steps, or aim the stick and press A. A alone waits, B goes back, X is the ability, Y runs, "
        "the right trigger lifts or puts down, the left throws, the bumpers zoom, "
        "Back reaches the buttons and Start pauses."
    ),
)


class HelpScene(Scene):
    first_focus = "close"

    def __init__(self, services: Services, is_a_rescue: bool = False) -> None:
        super().__init__(services)
        self._how = _HOW_TO_RESCUE if is_a_rescue or services.sailing else _HOW

    def handle(self, action: Action) -> Response:
        return Pop() if action is Action.HELP else super().handle(action)

    def draw(self, ui: Ui) -> None:
        rect, key = ui.sheet(tr("How to play"), 1000, 624), ui.keyboard.label
        prose: list[tuple[str, Ink]] = [(tr(text, fights=tr(species_text.FIGHTS)), "text") for text in self._how]
        prose += [(tr(text), "quiet") for text in _OTHER_WAYS]
        ui.prose("how", cut_left(rect, 390, 32), prose)
        up, down, left, right, *diagonals = map(key, HEADINGS)
        for name, keys in ((tr("Move"), [tr("Arrows"), up, left, down, right]), (tr("Move diagonally"), diagonals)):
            row = cut_top(rect, 27)
            ui.text(name, row.midleft)
            for one in reversed(keys):
                row.width -= ui.keycap(one, row.right, row.centery) + 4
        actions = [one for one in DEFAULTS if one not in HEADINGS]
        actions += [Action.SOLUTION, Action.RESEED, Action.FULLSCREEN, Action.PAUSE]
        rows = [(tr(action.value), key(action)) for action in actions] + [
            (tr("Unload from the hold"), "1–9"),
            (tr("Reach the buttons"), "Tab"),
        ]
        pitch = rect.height / math.ceil(len(rows) / 2)
        for (name, one), place in zip(rows, tiles(rect, len(rows), 2, pitch - 24, 24), strict=True):
            used = ui.keycap(one, place.right, place.y + 14)
            ui.text(name, (place.x, place.y + 14), room=place.width - used - 6)
