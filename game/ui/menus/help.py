"""How to play, with the keys as they are set."""

import math
from functools import partial

from pygame import FRect

from game.language import later, tr
from game.text import species as species_text
from game.ui.devices.actions import HEADINGS, Action
from game.ui.devices.keyboard import DEFAULTS
from game.ui.draw.layout import cut_left, cut_top, row_of, tiles
from game.ui.draw.painter import Ink
from game.ui.scene import Pop, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response

_ON_A_VOYAGE = (
    later("Each island sinks as you play, the wet cells first. Get whoever you can into the boat, which follows you."),
    later(
        "Step into an animal to lift it, or to push it if it cannot be lifted. Carry, throw, push, lead or drive it "
        "aboard. Point at one to learn how it is caught."
    ),
    later("There are no dice. The arrows show the next turn, and looking at a move shows what it would change."),
    later("A blow costs a heart, and so does the sea. Step into the boat with empty hands to leave early."),
    later(
        "At Home, a pair founds a family, if it finds food. The web of life shows who will last. "
        "After the great storm, enough species must thrive, a hunter among them."
    ),
)
_IN_AN_OPEN_WORLD = (
    later("You are the one in the gold ring. Each move plays a turn, in which everything alive acts once."),
    later("Step onto something to attack or eat it. {fights}"),
    later("A number beside you is the chance that this move ends in your death; the one on you is for waiting."),
    later("A badge on an animal is its strength, red if it beats you. A crouching hunter will run along its arrow."),
    later("Your ability works for five turns, then rests. Switching it on costs no turn."),
    later("Go back a turn, or drag the timeline, to try another move."),
)
_KEYS_OF_A_VOYAGE = (
    *(Action.STEP, Action.THROW, Action.HANDS, Action.ABILITY, Action.BACK, Action.LOOK, Action.GUIDE, Action.LOG),
    *(Action.HELP, Action.FULLSCREEN, Action.PAUSE),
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

    def __init__(self, services: Services, is_of_a_voyage: bool = True) -> None:
        super().__init__(services)
        self._is_of_a_voyage = is_of_a_voyage

    def handle(self, action: Action) -> Response:
        return Pop() if action is Action.HELP else super().handle(action)

    def _turn_to(self, is_of_a_voyage: bool) -> None:
        self._is_of_a_voyage = is_of_a_voyage

    def draw(self, ui: Ui) -> None:
        rect, is_of_a_voyage = ui.sheet(tr("How to play"), 1000, 624), self._is_of_a_voyage
        words = cut_left(rect, 390, 32)
        voyage, worlds = row_of(cut_top(words, 32, 10), 2)
        ui.button(voyage, "of-a-voyage", tr("Voyage"), partial(self._turn_to, True), chosen=is_of_a_voyage)
        ui.button(worlds, "of-worlds", tr("Other worlds"), partial(self._turn_to, False), chosen=not is_of_a_voyage)
        how = _ON_A_VOYAGE if is_of_a_voyage else _IN_AN_OPEN_WORLD
        paragraphs: list[tuple[str, Ink]] = [(tr(text, fights=tr(species_text.FIGHTS)), "text") for text in how]
        ui.prose("how", words, paragraphs + [(tr(text), "quiet") for text in _OTHER_WAYS])
        if is_of_a_voyage:
            _draw_keys_of_a_voyage(ui, rect)
        else:
            _draw_every_key(ui, rect)


def _draw_keys_of_a_voyage(ui: Ui, rect: FRect) -> None:
    key = ui.keyboard.label
    up, down, left, right, *_ = map(key, HEADINGS)
    _draw_row(ui, cut_top(rect, 34), tr("Move"), [tr("Arrows"), up, left, down, right])
    _draw_row(ui, cut_top(rect, 34), tr("Look at a move"), ["Shift", tr("Arrows")])
    _draw_row(ui, cut_top(rect, 34), tr("Take your tool"), ["1"])
    for action in _KEYS_OF_A_VOYAGE:
        _draw_row(ui, cut_top(rect, 34), tr(action.value), [key(action)])


def _draw_every_key(ui: Ui, rect: FRect) -> None:
    key = ui.keyboard.label
    up, down, left, right, *diagonals = map(key, HEADINGS)
    _draw_row(ui, cut_top(rect, 27), tr("Move"), [tr("Arrows"), up, left, down, right])
    _draw_row(ui, cut_top(rect, 27), tr("Move diagonally"), diagonals)
    actions = [one for one in DEFAULTS if one not in HEADINGS]
    actions += [Action.SOLUTION, Action.RESEED, Action.FULLSCREEN, Action.PAUSE]
    rows = [(tr(action.value), key(action)) for action in actions]
    rows += [(tr("Unload from the hold"), "1–9"), (tr("Reach the buttons"), "Tab")]
    pitch = rect.height / math.ceil(len(rows) / 2)
    for (name, one), place in zip(rows, tiles(rect, len(rows), 2, pitch - 24, 24), strict=True):
        _draw_row(ui, place.move_to(height=28), name, [one])


def _draw_row(ui: Ui, row: FRect, name: str, keys: list[str]) -> None:
    for key in reversed(keys):
        row.width -= ui.keycap(key, row.right, row.centery) + 4
    ui.text(name, row.midleft, room=row.width - 2)
