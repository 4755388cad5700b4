"""The player's hands: choosing a way to lift, put down or throw, and using the boat's hold."""

from game.language import tr
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.asking.player import Aim
from game.sim.spec.scenario import HOLD_PLACES
from game.sim.spec.verbs import DROP, LIFT, THROW
from game.ui.devices.actions import Action
from game.ui.widgets.toasts import Toasts

# Lifting and putting down share a key, as no neighbour allows both.
VERBS: dict[Action, tuple[int, ...]] = {Action.HANDS: (LIFT, DROP), Action.THROW: (THROW,)}


def ways(snapshot: Snapshot, action: Action | None) -> list[Aim]:
    return [aim for aim in snapshot.aims if action and aim.verb in VERBS[action] and not snapshot.outcome]


def cargo(snapshot: Snapshot) -> list[int]:
    """The kind under each number key: the hold's places, with 0 for an empty one, and then the settlers."""
    hold = snapshot.standing.hold
    return [*hold, *[0] * (HOLD_PLACES - len(hold)), *snapshot.standing.settlers]


def _why_the_boat_is_missed(snapshot: Snapshot) -> str:
    player, grid, ferry = snapshot.player, snapshot.board.grid, snapshot.rescue.ferry if snapshot.rescue else 0
    if not (player and player.carrying and ferry):
        return tr("You have nothing to throw.")
    distance = grid.distance(player.cell, ferry)
    if all(player.cell + distance * step != ferry for step in grid.directions.values()):
        return tr("The boat is not in line with you.")
    if snapshot.scenario.of(player.carrying[-1]).heavy:
        return tr("It is too heavy to throw more than one cell.")
    if distance > snapshot.scenario.of(player.kind).throws:
        return tr("The boat is too far for a throw.")
    return tr("Something stands between you and the boat.")


def _why_there_is_no_aim(snapshot: Snapshot, action: Action) -> str:
    if snapshot.rescue:
        return _why_the_boat_is_missed(snapshot)
    if snapshot.player and snapshot.player.carrying:
        return tr("No cell beside you is free for it.")
    return tr("Nothing beside you can be lifted.") if action is Action.HANDS else tr("You have nothing to throw.")


def throw_to_the_boat(snapshot: Snapshot) -> Aim | None:
    ferry = snapshot.rescue.ferry if snapshot.rescue else None
    return next((aim for aim in ways(snapshot, Action.THROW) if aim.cell == ferry), None)


class Hands:
    def __init__(self, session: Session, toasts: Toasts) -> None:
        self._session, self._toasts = session, toasts
        self.choosing: Action | None = None  # while he is asked for a direction

    @property
    def aims(self) -> list[Aim]:
        return ways(self._session.snapshot, self.choosing)

    @property
    def verbs(self) -> tuple[int, ...]:
        return VERBS[self.choosing] if self.choosing else ()

    @property
    def into_the_boat(self) -> Aim | None:
        return throw_to_the_boat(self._session.snapshot) if self.choosing else None

    def towards(self, direction: str) -> Aim | None:
        return next((aim for aim in self.aims if aim.direction == direction), None)

    def through(self, cell: int | None, aims: list[Aim] | None = None) -> Aim | None:
        """Any cell along a throw chooses it."""
        snapshot = self._session.snapshot
        here, steps = snapshot.now.player, snapshot.board.grid.directions
        aims = self.aims if aims is None else aims
        return next((aim for aim in aims if cell in range(aim.cell, here, -steps[aim.direction])), None)

    def begin(self, action: Action, direction: str = "") -> None:
        """Asked twice, it throws into the boat or gives up. A stick that is aimed already gives the direction."""
        snapshot = self._session.snapshot
        if snapshot.rescue and action is Action.HANDS:  # A step lifts there, so this key takes the tool, or throws.
            if snapshot.standing.hold and snapshot.player and not snapshot.player.carrying:
                self.unload(0)
                return
            action = Action.THROW
        if self.into_the_boat and not direction:
            self._do(self.into_the_boat.word)
            return
        if snapshot.rescue and self.choosing and not direction:
            self._toasts.refuse(_why_the_boat_is_missed(snapshot))
        self.choosing = None if self.choosing is action or not snapshot.player or snapshot.outcome else action
        if not self.choosing or not snapshot.player:
            return
        if not self.aims:
            self._toasts.refuse(_why_there_is_no_aim(snapshot, action))
            self.choosing = None
        elif len(self.aims) == 1 and action is Action.HANDS:
            self._do(self.aims[0].word)
        else:
            self._session.clock.hold()
            self.choose(direction)

    def choose(self, direction: str) -> None:
        if aim := self.towards(direction):
            self._do(aim.word)
        elif direction:
            self._toasts.refuse(tr("Not that way. Choose a marked cell."))

    def click(self, cell: int | None) -> bool:
        """Returns whether the click was for the hands."""
        was_choosing, lifts = bool(self.choosing), [aim for aim in self._session.snapshot.aims if aim.verb == LIFT]
        if aim := self.through(cell, self.aims if self.choosing else lifts):
            self._do(aim.word)
        self.choosing = None
        return was_choosing or bool(aim)

    def stow(self) -> None:
        snapshot = self._session.snapshot
        if self.reaches_boat() and snapshot.player:
            if not snapshot.player.carrying:
                self._toasts.refuse(tr("You have nothing to stow."))
            elif len(snapshot.standing.hold) >= HOLD_PLACES:
                self._toasts.refuse(tr("The hold is full."))
            else:
                self._do("stow")

    def unload(self, place: int) -> None:
        """From a place of `cargo`."""
        snapshot, kinds = self._session.snapshot, cargo(self._session.snapshot)
        is_there = place < len(kinds) and kinds[place]
        if is_there and (snapshot.rescue or self.reaches_boat()) and (player := snapshot.player):
            if len(player.carrying) >= snapshot.scenario.of(player.kind).carries:
                self._toasts.refuse(tr("Your hands are full."))
            else:
                self._do(f"unload:{snapshot.scenario.of(kinds[place]).id}")

    def reaches_boat(self) -> bool:
        """Says so if there is one and he is too far from it."""
        snapshot = self._session.snapshot
        if not (snapshot.player and snapshot.scenario.boat) or snapshot.outcome:
            return False
        if not snapshot.player.is_at_boat:
            self._toasts.refuse(tr("Go to the boat first."))
        return snapshot.player.is_at_boat

    def _do(self, word: str) -> None:
        self.choosing = None
        self._session.move(word)
