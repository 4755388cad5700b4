"""The world: the scene in which the game is played. It passes moves on to the play, and opens the other scenes."""

from pathlib import Path

from game.errors import InputError
from game.history import slots
from game.play.clock import Clock
from game.play.session import Session
from game.play.start import Start
from game.ui.devices.actions import CANCELS, CONFIRMS, HEADINGS, Action
from game.ui.menus.guide import GuideScene
from game.ui.menus.help import HelpScene
from game.ui.menus.naming import ExportScene, SaveScene
from game.ui.menus.pause import PauseScene
from game.ui.scene import Open, Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response
from game.ui.world.ending import EndingScene
from game.ui.world.play import Play
from game.ui.world.screen import WorldScreen

_ENDING_DELAY_SECONDS = 0.7
_AWAKE_SECONDS = 3.0  # After this long with no input, a held world stops breathing and uses no CPU.
_POINTING_SECONDS = 1.0
_TURNS_WORTH_A_WORD = 20
_NEW_RULES = "A mod has changed the rules. Restart ({restart}) to play by them."
_OWN_RULES = "This game keeps the rules that it was saved with. Start a new world to play with the mods."


class WorldScene(Scene):
    is_sheet = False

    def __init__(self, services: Services, session: Session, clock: Clock) -> None:
        super().__init__(services)
        self.session, self.play = session, Play(services, session, clock)
        self._screen = WorldScreen(self.play)
        self.toasts_at = 166 if session.snapshot.scenario.goal else 66
        self._since_ending, self._lain_for, self._until_rest = 0.0, 0.0, _AWAKE_SECONDS
        self._library, self._pointer = services.installed.library, self.focus.pointer
        services.display.window.title = f"Wildgrid: {session.snapshot.scenario.name}".replace("\0", "")

    @property
    def frame_rate(self) -> int:
        if self.play.is_lively:
            return 60
        return 15 if self._until_rest > 0 else 0

    @property
    def is_busy(self) -> bool:
        return self.session.is_busy and self.session.destination is None

    def draw(self, ui: Ui) -> None:
        self._screen.draw(ui, self._open_guide)

    def touch_up(self, ui: Ui) -> bool:
        return self._screen.touch_up(ui)

    def update(self, seconds: float) -> Response:
        is_stirred = self.play.is_lively or self._pointer != self.focus.pointer
        self._until_rest = _AWAKE_SECONDS if is_stirred else self._until_rest - seconds
        self._watch_pointer(seconds)
        self.play.update(seconds)
        self._notice_new_rules()
        self._since_ending = self._since_ending + seconds if self.play.has_just_ended else 0
        if self._since_ending < _ENDING_DELAY_SECONDS:
            return None
        self.play.has_just_ended = False
        return self._open_story()

    def _watch_pointer(self, seconds: float) -> None:
        """One that is left lying on a running world stops inspecting whatever passes under it."""
        is_lying = self._pointer == self.focus.pointer and self.play.clock.is_running and self.play.cursor.hovered
        self._pointer, self._lain_for = self.focus.pointer, self._lain_for + seconds if is_lying else 0
        if self._lain_for > _POINTING_SECONDS:
            self.focus.is_pointing = False

    def handle(self, action: Action) -> Response:
        self._until_rest = _AWAKE_SECONDS
        is_among_buttons = bool(self.focus.id) and action in (*HEADINGS, *CONFIRMS, *CANCELS)
        if is_among_buttons or action in (Action.NEXT, Action.PREVIOUS):
            return self._navigate(action)
        if action in HEADINGS:
            self.focus.is_pointing = False  # The player has gone over to the keys.
        return None if self.play.handle(action) else self._lead_on(action)

    def _navigate(self, action: Action) -> Response:
        brush = self.play.cursor.brush
        if brush and not self.focus.id:
            self.focus.id = brush  # Its swatch has its name.
            return None
        response = self.focus.navigate(action)
        has_picked = action in CONFIRMS and self.focus.id in (brush, self.play.cursor.brush)
        if has_picked or response in (Action.LOOK, Action.BRUSH) or action in CANCELS:
            self.focus.id = None  # The keys go back to the board.
        return response

    def _lead_on(self, action: Action) -> Response:
        """The actions that reach beyond the board."""
        services, session, snapshot = self.services, self.session, self.session.snapshot
        match action:
            case Action.PAD_CONFIRM:
                return services.gamepads.aim or Action.STEP
            case Action.PAD_CANCEL:
                return Action.BACK
            case Action.RESTART | Action.RESEED:
                return self._restart(new_seed=action is Action.RESEED)
            case Action.HINT if snapshot.scenario.solution:
                return self._replace(session.start.as_solved(), script=snapshot.scenario.solution)
            case Action.QUICK_SAVE:
                session.save(slots.quick_path())
            case Action.QUICK_LOAD:
                return self._quick_load()
            case Action.SAVE:
                return Push(SaveScene(services, snapshot, session.save))
            case Action.EXPORT:
                return Push(ExportScene(services, snapshot.board))
            case Action.GUIDE:
                portrait = self.play.cursor.portrait
                return self._open_guide(portrait.species.id if portrait else "")
            case Action.HELP:
                return Push(HelpScene(services))
            case Action.PAUSE:
                return Push(PauseScene(services))
            case Action.STORY:
                return self._open_story()
        return None

    def _replace(self, start: Start | Path, notice: str = "", script: str = "") -> Open:
        """With another world, at the same speed."""
        return Open(start, Clock(self.play.clock.speed, script), notice)

    def _restart(self, new_seed: bool) -> Open:
        session = self.session
        is_a_loss = session.is_touched and session.snapshot.last >= _TURNS_WORTH_A_WORD
        notice = "Restarted. Your last game is under Load." if is_a_loss else ""
        return self._replace(session.start.again(self.services.installed.library, new_seed), notice)

    def _quick_load(self) -> Open:
        if not self.services.save_queue.has(slots.quick_path()):
            raise InputError(self.services.keyboard.fill("There is no quick save yet; {quick-save} makes one."))
        return self._replace(slots.quick_path(), "Loaded the quick save.")

    def _open_guide(self, species: str) -> Response:
        scenario = self.session.snapshot.scenario
        return Push(GuideScene(self.services, scenario.species, scenario.grounds, species))

    def _open_story(self) -> Response:
        """After a death it goes to the side, to leave the place in sight."""
        snapshot, side = self.session.snapshot, 0.5
        if snapshot.ending == "died" and snapshot.died_at:
            side = 1 if self.play.view.across(snapshot.died_at) < 0.625 else 0
        return Push(EndingScene(self.services, snapshot, side, self.play.is_hinted))

    def _notice_new_rules(self) -> None:
        start, before, library = self.session.start, self._library, self.services.installed.library
        if library is before:
            return
        self._library = library
        if start.again(library).scenario != start.scenario:
            self.services.toasts.say(self.services.keyboard.fill(_NEW_RULES))
        elif not start.recipe and (library.species, library.scenarios) != (before.species, before.scenarios):
            self.services.toasts.say(_OWN_RULES)

    def cover(self) -> None:
        self.session.save_progress()

    def uncover(self) -> None:
        self._until_rest = _AWAKE_SECONDS

    def close(self, is_replaced: bool) -> None:
        self.services.toasts.withdraw([self.services.keyboard.fill(_NEW_RULES)])
        self.session.close(is_replaced)
