"""Hints in the window: asking for one, showing it on the board, and offering to go back from a dead end."""

from functools import partial

from game.errors import InputError
from game.language import later, tr, trn
from game.play.hints import DeadEnd, Hint, Plans, Situation, advise
from game.play.search import Search
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.commands import Command
from game.sim.spec import verbs
from game.ui.board import marks
from game.ui.board.camera import Camera
from game.ui.devices.actions import HEADINGS, Action
from game.ui.draw.layout import cut_bottom, row_of
from game.ui.scene import Pop, Push, Scene, back_with
from game.ui.services import Services
from game.ui.widgets.controls import Ui

# What to say, and the icon for the cell.
_DEEDS = {
    verbs.LIFT: (later("lift {way} ({hands})"), "lift"),
    verbs.DROP: (later("put it down, {way} ({hands})"), "hand"),
    verbs.THROW: (later("throw {way} ({throw})"), "throw"),
    verbs.SWITCH_ON: (later("use your ability ({ability})"), "star"),
    verbs.PUT: (later("put the {species:lower} on the marked cell"), "plus"),
    verbs.UNLOAD: (later("take the {species:lower} from the boat"), "lift"),
    verbs.EQUIP: (later("take the {species:lower} in hand"), "lift"),
    verbs.STOW: (later("stow what you carry ({stow})"), "stow"),
    verbs.SAIL: (later("sail ({sail})"), "sail"),
}


class Hinter:
    def __init__(self, services: Services, session: Session) -> None:
        self._services, self._session = services, session
        self.hint: Hint | None = None
        self._search: Search[Hint | DeadEnd] | None = None
        self._plans: Plans = {}
        self._asked_at: object = None

    @property
    def is_thinking(self) -> bool:
        return self._search is not None

    def ask(self) -> None:
        session = self._session
        if session.snapshot.mode.hints and session.snapshot.outcome != "won" and not (self._search or self.hint):
            session.clock.hold()
            self._asked_at = _moment(session.snapshot)
            self._search = Search(self._services.loader, partial(advise, session.ask(Situation.of), self._plans))

    def follow(self, snapshot: Snapshot) -> None:
        """A hint is for one moment."""
        if _moment(snapshot) != self._asked_at:
            self.drop()

    def drop(self) -> None:
        if self._search:
            self._search.stop()
        self._search = self.hint = None

    def update(self) -> Push | None:
        if not (self._search and self._search.future.done()):
            return None
        future, self._search = self._search.future, None
        try:
            advice = future.result()
        except InputError as error:
            self._services.toasts.warn(tr("There is no hint: {why}.", why=error.problems[0]))
            return None
        if isinstance(advice, Hint) or advice.is_proved or advice.position is not None:
            self._session.accept_help()
        if isinstance(advice, DeadEnd):
            return Push(DeadEndScene(self._services, self._session, advice))
        self.hint = advice
        return None

    @property
    def text(self) -> str:
        if self._search:
            return tr("Compiling the solver, which happens once…") if self._search.is_compiling else tr("Thinking…")
        if not self.hint:
            return ""
        deed = _deed(self.hint.move, self._session.snapshot)[0]
        return trn(
            "Hint: {deed}. You can win in {n} more turn.",
            "Hint: {deed}. You can win in {n} more turns.",
            self.hint.turns,
            deed=deed,
        )

    def draw(self, ui: Ui, camera: Camera) -> None:
        if self.hint and (cell := _cell(self.hint.move, self._session.snapshot)):
            centre, tile = camera.pixel_of(cell), camera.tile / ui.scale
            marks.beacon(ui, centre, "ability", max(8, 0.46 * tile))
            corner, size = centre / ui.scale + (0.34 * tile, -0.34 * tile), max(14, 0.36 * tile)
            ui.box(ui.screen.move_to(size=(size, size), center=corner), "ability", size)
            ui.icon(_deed(self.hint.move, self._session.snapshot)[1], corner, 0.7 * size, "background")


def _moment(snapshot: Snapshot) -> object:
    return snapshot.position, bytes(snapshot.now)


def _deed(move: Command, snapshot: Snapshot) -> tuple[str, str]:
    way = next((tr(one.value).lower() for one in HEADINGS if one.word == move.word.rpartition(":")[2]), "")
    if move.verb == verbs.STEP:
        return (tr("go {way}", way=way), "boot") if move.subject else (tr("wait a turn ({step})"), "clock")
    species = (
        tr(snapshot.scenario.of(move.subject).label) if move.verb in (verbs.PUT, verbs.UNLOAD, verbs.EQUIP) else ""
    )
    text, icon = _DEEDS[move.verb]
    return tr(text, way=way, species=species), icon


def _cell(move: Command, snapshot: Snapshot) -> int:
    """Where the move takes effect. For a jump, that is the first cell on its way."""
    aimed = next((aim.cell for aim in snapshot.aims if aim.word == move.word), move.cell)
    return aimed or snapshot.now.player + (move.subject if move.verb == verbs.STEP else 0)


class DeadEndScene(Scene):
    backdrop_light = 200

    def __init__(self, services: Services, session: Session, dead_end: DeadEnd) -> None:
        super().__init__(services)
        self._session, self._dead_end = session, dead_end
        self._way_back = dead_end.position if session.snapshot.mode.rewind else None
        self.focus.id = "stay" if self._way_back is None else "go-back"

    def draw(self, ui: Ui) -> None:
        dead_end = self._dead_end
        rect = ui.sheet(tr("No win from here") if dead_end.is_proved else tr("No win was found"), 500, 216)
        left, right = row_of(cut_bottom(rect, 42, 10), 2)
        ui.paragraph(self._explanation(), rect, 16)
        if self._way_back is None:
            ui.button(left, "restart", tr("Restart"), back_with(Action.RESTART), "restart")
        else:
            label = tr("Back to turn {n}", n=dead_end.turn) if dead_end.turn else tr("Back to the start")
            ui.button(left, "go-back", label, partial(self._go_back, self._way_back), "back", primary=True)
        ui.button(right, "stay", tr("Play on"), Pop(), "run")

    def _explanation(self) -> str:
        is_proved, obstacle, position, turn = self._dead_end
        if obstacle:
            has_solution = self._session.snapshot.scenario.solution
            own = tr("Its own solution does not win from here") if has_solution else tr("It has no solution of its own")
            why = tr("{own}, and no other can be sought: {why}.", own=own, why=obstacle)
        else:
            why = tr("Every way on has been tried.") if is_proved else tr("There may be one that the search missed.")
        still = tr("There was still a win on turn {n}.", n=turn) if turn else tr("There was still a win at the start.")
        return why if position is None else f"{why} {still}"

    def _go_back(self, position: int) -> Pop:
        self._session.seek(position)
        return Pop()
