"""An island of a voyage: the world's scene, with each move written down and rewinds that are counted."""

import math
from functools import partial

from game.language import later, tr
from game.play.passage import Passage
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.play.voyage_words import cost_of_leaving
from game.sim.commands import ABILITY, WAIT
from game.sim.spec.verbs import LIFT
from game.ui.devices.actions import HEADINGS, Action
from game.ui.scene import Push, Sail
from game.ui.services import Services
from game.ui.voyage.base import VoyagePauseScene
from game.ui.voyage.route import draw_banner
from game.ui.widgets.focus import Response
from game.ui.world.cards import Extras
from game.ui.world.sailing import SailingScene
from game.ui.world.scene import WorldScene

_KEPT_BY_THE_VOYAGE = (Action.SAVE, Action.QUICK_SAVE, Action.QUICK_LOAD, Action.RESTART, Action.RESEED)
_STANDING_STILL = (WAIT, "lift", "stow", "unload")  # Putting a thing down may block the danger.
_OVERHANG, _READING_SECONDS = 58, 0.35
_BOARDING = later("Step towards the boat again to sail.")
_LAST_CALL = later("This is the last turn on which you can sail. Press it again if you mean to stay.")
_FATAL = later("That move looks fatal. Press it again if you mean it.")
_HARMFUL = later("That step attacks it, and {hands} lifts it. Press it again if you mean to attack.")


class IslandScene(WorldScene):
    def __init__(self, services: Services, session: Session, passage: Passage) -> None:
        self.passage, self.voyage = passage, passage.voyage
        self._banner = partial(draw_banner, passage.voyage)
        self._warned_of: tuple[Snapshot, str] | None = None
        self._since_warned = 0.0
        super().__init__(services, session)
        self.screen.overhang = _OVERHANG

    @property
    def extras(self) -> Extras:
        voyage, danger = self.voyage, self.gauge.danger
        is_trapped = (
            bool(danger.chances) and all(danger.chances.values()) and not (danger.is_rough or self.hands.choosing)
        )
        tip = self.passage.teacher.tip(self.passage.catalogue.tips, voyage, self.session.snapshot, is_trapped)
        lesson = tip or ("" if self.session.snapshot.outcome else tr(voyage.legs[-1].offer.hint))
        return Extras(lesson, self._banner, math.inf if voyage.is_relaxed else voyage.rewinds)

    @property
    def is_busy(self) -> bool:
        """A key that is held down does not walk on into a pounce, or into the boat."""
        snapshot = self.session.snapshot
        has_returned = snapshot.now.turn and snapshot.player and snapshot.player.is_at_boat
        return super().is_busy or bool(snapshot.intents.pounces or has_returned)

    def update(self, seconds: float) -> Response:
        self._since_warned += seconds
        self.passage.look_ahead()
        return super().update(seconds)

    def _obey(self, action: Action) -> Response:
        match action:
            case Action.BACK:
                return self._rewind()
            case Action.RUN:  # A clock left running would lose the voyage.
                return super()._obey(Action.STEP)
            case Action.SAIL if self._is_sailing_costly:
                return Push(SailingScene(self.services, self.session, cost_of_leaving(self.voyage)))
            case _ if action in HEADINGS and self._leads_aboard(action):
                return Action.SAIL if self._is_sailing_costly or self._insists(action.word, _BOARDING) else None
            case Action.PAUSE:
                return Push(VoyagePauseScene(self.services, self.passage))
            case _ if action in _KEPT_BY_THE_VOYAGE:
                self.services.toasts.refuse(tr("A voyage saves itself after each move, and has no restart or load."))
                return None
            case Action.STORY | Action.HINT | Action.MAKE_PUZZLE:
                return None
        return super()._obey(action)

    @property
    def _is_sailing_costly(self) -> bool:
        snapshot = self.session.snapshot
        is_at_boat = bool(snapshot.player and snapshot.player.is_at_boat) and not snapshot.outcome
        standing = snapshot.standing
        return is_at_boat and (self.voyage.must_do_the_task if standing.has_failed else bool(standing.present))

    def _rewind(self) -> Response:
        if not self.voyage.can_rewind:
            has_any = self.voyage.rewinds or self.voyage.is_relaxed
            self.services.toasts.refuse(
                tr("There is no turn to take back.") if has_any else tr("You have no rewinds left.")
            )
            return None
        self.passage.rewind()
        return Sail(self.passage)

    def _move(self, word: str) -> None:
        warning = _LAST_CALL if self._misses_the_boat(word) else _FATAL * self._is_fatal(word)
        warning = warning or _HARMFUL * self._attacks_his_charge(word)
        if not warning or self._insists(word, warning):
            self.services.toasts.withdraw([self._worded(one) for one in (_FATAL, _BOARDING, _LAST_CALL, _HARMFUL)])
            super()._move(word)

    def _worded(self, warning: str) -> str:
        return self.services.keyboard.fill(tr(warning))

    def _insists(self, word: str, warning: str) -> bool:
        """Whether he has asked for this before, and has since had time to read the warning."""
        asked = self.session.snapshot, word
        if asked == self._warned_of and self._since_warned > _READING_SECONDS:
            return True
        self._warned_of, self._since_warned = asked, 0
        self.services.toasts.refuse(self._worded(warning))
        return False

    def _leads_aboard(self, heading: Action) -> bool:
        snapshot, grid = self.session.snapshot, self.session.snapshot.board.grid
        step, boat = grid.directions.get(heading.word), snapshot.scenario.boat
        return bool(snapshot.player and step and boat and snapshot.player.cell + step == grid.cell(*boat))

    def _misses_the_boat(self, word: str) -> bool:
        snapshot, goal = self.session.snapshot, self.session.snapshot.scenario.goal
        is_last_turn = goal is not None and snapshot.now.turn + 1 == goal.last_turn
        return is_last_turn and word not in ("sail", ABILITY) and bool(snapshot.player and snapshot.player.is_at_boat)

    def _attacks_his_charge(self, word: str) -> bool:
        """Whether it is a step onto an animal that he could lift, and that the task or the bonus wants alive."""
        snapshot, scenario = self.session.snapshot, self.session.snapshot.scenario
        cell = next((aim.cell for aim in snapshot.aims if (aim.verb, aim.direction) == (LIFT, word)), None)
        if cell is None or not snapshot.player or scenario.of(snapshot.player.kind).scoops:
            return False
        there, standing = scenario.of(snapshot.board.kinds[cell]), snapshot.standing
        goals = [step.goal for step in (*standing.present, *standing.bonuses) if step.goal.kind != "clear"]
        return there.is_animal and any(there.id in goal.species for goal in goals)

    def _is_fatal(self, word: str) -> bool:
        """By the danger marks, or by the arrows until those are worked out."""
        snapshot, (chances, is_rough) = self.session.snapshot, self.gauge.danger
        step = 0 if word.partition(":")[0] in _STANDING_STILL else snapshot.board.grid.directions.get(word)
        if step is None or not snapshot.player or snapshot.outcome:
            return False
        cell = snapshot.player.cell + step
        if chances and not is_rough and self.gauge.snapshot is snapshot:
            return chances.get(cell) == 1 and min(chances.values()) < 1
        return any(cell in line for line in snapshot.intents.pounces)

    def _show(self, snapshot: Snapshot) -> None:
        self.session.ask(lambda runner: self.passage.record(runner.game) if snapshot.is_new else None).result()
        super()._show(snapshot)

    def _open_story(self) -> Response:
        return Sail(self.passage)

    def secure(self) -> str:
        return self.passage.secure()
