"""The ways out of a world: to the sheets that open over it, and to the worlds that replace it."""

from pathlib import Path

from game.errors import InputError
from game.history import slots
from game.language import tr
from game.play.clock import Clock
from game.play.session import Session
from game.play.start import Start
from game.ui.devices.actions import Action
from game.ui.menus.help import HelpScene
from game.ui.menus.naming import ExportScene, SaveScene
from game.ui.scene import Open, Push
from game.ui.services import Services
from game.ui.widgets.focus import Response

_TURNS_WORTH_A_WORD = 20


def take(action: Action, services: Services, session: Session) -> Response:
    snapshot = session.snapshot
    match action:
        case Action.RESTART | Action.RESEED:
            is_a_loss = session.is_touched and snapshot.last >= _TURNS_WORTH_A_WORD
            notice = tr("Restarted. Your last game is under Load.") if is_a_loss else ""
            try:
                start = session.start.again(services.installed.library, action is Action.RESEED)
            except InputError as error:
                start = session.start.on_own_rules(action is Action.RESEED)
                notice = tr(
                    "Restarted on the rules that this game holds. Today's cannot be read: {why}", why=error.problems[0]
                )
            return _replace(session, start, notice)
        case Action.SOLUTION if snapshot.mode.hints and snapshot.scenario.solution:
            return _replace(session, session.start.as_solved(), script=snapshot.scenario.solution)
        case Action.QUICK_LOAD if not services.save_queue.has(slots.quick_path()):
            raise InputError(services.keyboard.fill(tr("There is no quick save yet; {quick-save} makes one.")))
        case Action.QUICK_LOAD:
            return _replace(session, slots.quick_path(), tr("Loaded the quick save."))
        case Action.SAVE:
            return Push(SaveScene(services, snapshot, session.save))
        case Action.EXPORT:
            return Push(ExportScene(services, snapshot.board))
        case Action.HELP:
            return Push(HelpScene(services, is_of_a_voyage=snapshot.scenario.is_a_rescue))
        case Action.PAUSE:
            return _pause(services, snapshot.scenario.is_a_rescue)
    return None


def _pause(services: Services, is_sinking: bool) -> Push:
    from game.play.voyage_words import terms_text
    from game.ui.menus.pause import PauseScene

    if sailing := services.sailing:
        return Push(PauseScene(services, False, terms_text(sailing.voyage.terms, sailing.catalogue), is_sinking))
    return Push(PauseScene(services, is_of_a_voyage=is_sinking))


def _replace(session: Session, start: Start | Path, notice: str = "", script: str = "") -> Open:
    """With another world, at the same speed."""
    return Open(start, Clock(session.clock.speed, script), notice)
