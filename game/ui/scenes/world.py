"""The world: the scene in which the game is played."""

from collections import deque
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.errors import InputError
from game.history import savefile, slots
from game.sim.commands import WAIT
from game.ui.actions import CANCELS, CONFIRMS, HEADINGS, Action
from game.ui.context import Context
from game.ui.pace import Pace
from game.ui.panels.screen import WorldScreen
from game.ui.play import Play
from game.ui.scene import Push, Reset, Response, Scene
from game.ui.scenes.ending import EndingScene
from game.ui.scenes.guide import GuideScene
from game.ui.scenes.help import HelpScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.saving import SaveScene
from game.ui.session import Session
from game.ui.start import Start
from game.ui.widgets import Ui

_ENDING_DELAY_SECONDS = 0.7
_AWAKE_SECONDS = 3.0  # After this long with no input, a held world stops breathing and uses no CPU.
_ZOOM_A_PRESS = 1.4
_NEW_RULES = "A mod has changed the rules. Restart ({restart}) to play by them."


class WorldScene(Scene):
    is_sheet = False

    def __init__(self, context: Context, start: Start) -> None:
        super().__init__(context)
        self.pace = Pace()
        self._begin(start)

    def _begin(self, start: Start) -> None:
        self.start, self.session = start._replace(saved=None), Session(self.context, start)
        self.screen: WorldScreen | None = None
        self._early: deque[Action] = deque(maxlen=16)
        self._waited, self._since_ending, self._until_rest = 0.0, 0.0, _AWAKE_SECONDS
        self._library, self._pointer = self.context.shelf.library, self.focus.pointer
        self.context.display.window.title = f"Wildgrid: {start.scenario.name}".replace("\0", "")

    @property
    def play(self) -> Play | None:
        return self.screen.play if self.screen else None

    @property
    def frame_rate(self) -> int:
        if self._is_lively or not self.play:
            return 60 if self.play else 20
        return 15 if self._until_rest > 0 else 0

    @property
    def _is_lively(self) -> bool:
        play = self.play
        is_moving = play is not None and (play.view.is_moving or play.foresight.is_working)
        return is_moving or self.pace.is_running or self.session.is_busy

    @property
    def is_busy(self) -> bool:
        return self.session.is_busy and self.session.destination is None

    def update(self, seconds: float) -> Response:
        self._waited += seconds
        is_stirred = self._is_lively or self._pointer != self.focus.pointer
        self._until_rest = _AWAKE_SECONDS if is_stirred else self._until_rest - seconds
        self._pointer = self.focus.pointer
        if not (play := self.play):
            return self._get_ready()
        if self._early:
            return self._early.popleft()
        play.update(seconds)
        self._notice_new_rules()
        self._since_ending = self._since_ending + seconds if play.has_just_ended else 0
        if self._since_ending < _ENDING_DELAY_SECONDS:
            return None
        play.has_just_ended = False
        return Push(self._ending(play))

    def _get_ready(self) -> Response:
        try:
            if frame := next(self.session.arrivals(), None):
                self.screen = WorldScreen(Play(self.context, self.session, frame, self.pace), self._open_guide)
        except InputError as error:
            self.context.toasts.warn(error.problems[0])
            return Reset()
        return None

    def _notice_new_rules(self) -> None:
        if self._library is not self.context.shelf.library:
            self._library = self.context.shelf.library
            if self.start.recipe and self.start.again(self._library).scenario != self.start.scenario:
                self.context.toasts.say(self.context.keyboard.fill(_NEW_RULES))

    def _ending(self, play: Play) -> Scene:
        camera, frame = play.view.camera, play.frame
        died_at = next((line.cell for line in reversed(frame.lines) if line.personal), 0)
        side = (
            0.5
            if frame.ending != "died"
            else float(camera.pixel_of(died_at).x < camera.view.centerx + camera.view.width / 8)
        )
        return EndingScene(self.context, frame, side, play.is_hinted, partial(WorldScene, self.context))

    def handle(self, action: Action) -> Response:
        self._until_rest = _AWAKE_SECONDS
        if not (play := self.play):
            self._early.append(action)
            return Reset() if action in CANCELS else None
        if play.has_just_ended and action in (Action.STEP, Action.RUN, *HEADINGS):
            return None
        if self.focus.name and action in CANCELS:
            self.focus.name = None
            return None
        if action in (Action.NEXT, Action.PREVIOUS) or (self.focus.name and (action in HEADINGS or action in CONFIRMS)):
            return self._navigate(action, play)
        if action in HEADINGS:
            play.steer(action)
            return None
        if action in CANCELS and (play.hand.cursor or play.hand.brush):
            play.hand.put_down()
            return None
        if action in CONFIRMS and (play.hand.cursor or play.hand.brush):
            play.hand.take_cursor()
            play.hand.touch(play.hand.cursor or 0)
            return None
        reaction = self._reactions(play).get(action)
        return reaction() if reaction else None

    def _navigate(self, action: Action, play: Play) -> Response:
        brush, response = play.hand.brush, self.focus.navigate(action)
        # Once a brush or the cursor has been picked, the keys go back to the board.
        if response in (Action.LOOK, Action.BRUSH) or (action in CONFIRMS and brush != play.hand.brush):
            self.focus.name = None
        return response

    def _reactions(self, play: Play) -> dict[Action, Callable[[], Response]]:
        context, pace, camera, scenario = self.context, self.pace, play.view.camera, play.frame.scenario
        return {
            Action.STEP: lambda: play.move(WAIT),
            Action.PAD_CONFIRM: lambda: context.gamepads.aim or Action.STEP,
            Action.PAD_CANCEL: lambda: Action.BACK,
            Action.ABILITY: lambda: play.move("ability"),
            Action.RUN: pace.hold if pace.is_running or play.frame.outcome else pace.run,
            Action.FASTER: lambda: pace.shift(1),
            Action.SLOWER: lambda: pace.shift(-1),
            Action.BACK: lambda: play.step_through_time(-1),
            Action.REDO: lambda: play.step_through_time(1),
            Action.BRING_BACK: play.bring_back,
            Action.RESTART: lambda: self._restart(self.start.again(context.shelf.library)),
            Action.RESEED: lambda: self._restart(self.start.again(context.shelf.library, new_seed=True)),
            Action.HINT: self._show_solution,
            Action.ZOOM_IN: lambda: camera.zoom_to(camera.aim_zoom * _ZOOM_A_PRESS),
            Action.ZOOM_OUT: lambda: camera.zoom_to(camera.aim_zoom / _ZOOM_A_PRESS),
            Action.FIT: play.view.toggle_fit,
            Action.LOOK: play.hand.put_down if play.hand.cursor else play.hand.take_cursor,
            Action.BRUSH: play.toggle_brush,
            Action.MARKS: lambda: setattr(context.settings, "danger_marks", not context.settings.danger_marks),
            Action.GUIDE: lambda: self._open_guide(play.hand.portrait.species.id if play.hand.portrait else ""),
            Action.HELP: lambda: Push(HelpScene(context)),
            Action.PAUSE: lambda: Push(PauseScene(context, partial(WorldScene, context))),
            Action.STORY: lambda: Push(self._ending(play)),
            Action.SAVE: lambda: Push(
                SaveScene(context, f"{scenario.name}, turn {play.frame.now.turn}", self.session.save)
            ),
            Action.QUICK_SAVE: lambda: self.session.save(slots.quick_path()),
            Action.QUICK_LOAD: self._quick_load,
        }

    def _open_guide(self, species: str) -> Response:
        scenario = self.start.scenario
        return Push(GuideScene(self.context, scenario.species, scenario.grounds, species))

    def _restart(self, start: Start, script: str = "") -> Response:
        self.session.close(save_anyway=False)
        self.pace.hold()
        if script:
            self.pace.script.extend(script.split())
            self.pace.run()
        self.focus.name = None
        self.context.toasts.withdraw([self.context.keyboard.fill(_NEW_RULES)])
        self._begin(start)
        return self._get_ready()

    def _show_solution(self) -> Response:
        scenario = self.start.scenario
        seed = self.start.seed if scenario.seed is None else scenario.seed
        return self._restart(self.start._replace(seed=seed), scenario.solution) if scenario.solution else None

    def _quick_load(self) -> Response:
        self.context.finish_saving()
        if not slots.quick_path().exists():
            key = self.context.keyboard.label(Action.QUICK_SAVE)
            raise InputError(f"There is no quick save yet; {key} makes one.")
        start = Start.from_save(savefile.read(slots.quick_path()))
        self.context.toasts.say("Loaded the quick save.")
        return self._restart(start)

    def cover(self) -> None:
        self.session.save_progress()

    def uncover(self) -> None:
        self._until_rest = _AWAKE_SECONDS

    def close(self) -> None:
        self.session.close(save_anyway=True)

    def draw(self, ui: Ui) -> None:
        if self.screen:
            self.screen.draw(ui, self.screen.play.frame)
            return
        ui.surface.fill(ui.colour("background"))
        x, y = ui.screen.center
        if self._waited > 0.3:
            ui.icon("logo", (x, y - 70), 56, None)
            ui.text(f"Getting {self.start.scenario.name} ready", (x, y - 10), 24, bold=True, align=0.5, room=800)
            ui.box(FRect(x - 120, y + 24, 240, 6), "control", 3)
            ui.box(FRect(x - 120 + 180 * abs(self._waited % 2 - 1), y + 24, 60, 6), "accent", 3)
        if self._waited > 3 and not self.context.supply.settled.is_set():
            note = "The rules are being compiled for large worlds. That takes under a minute, and happens once."
            ui.text(note, (x, y + 60), ink="quiet", align=0.5)
            ui.button(FRect(x - 60, y + 90, 120, 36), "Cancel", Action.PAUSE)
