"""The move that is being looked at in a certain world: by the pointer, by Shift and a direction, or by the stick."""

from game.play.foresight import Foresight, is_foreseen
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.spec.verbs import THROW
from game.ui.board.foreseen import Foreseen
from game.ui.devices.actions import Action
from game.ui.devices.gamepad import Gamepads
from game.ui.world.cursor import Cursor
from game.ui.world.hands import Hands, throw_to_the_boat


class Looking:
    def __init__(self, session: Session, cursor: Cursor, hands: Hands, gamepads: Gamepads) -> None:
        self._session, self._cursor, self._hands, self._gamepads = session, cursor, hands, gamepads
        self.foresight = Foresight(session)
        self.heading: Action | None = None  # while Shift is held

    @property
    def is_possible(self) -> bool:
        snapshot = self._session.snapshot
        return bool(snapshot.player) and is_foreseen(snapshot.scenario)

    @property
    def word(self) -> str:
        """Or "" for none. While he aims a throw, it is the one into the boat until he looks at another."""
        heading, hands = self.heading or self._gamepads.aim, self._hands
        direction = self._cursor.word_for(heading) if heading else ""
        if not hands.choosing:
            return direction or self.move_to(self._cursor.cell)
        aim = hands.towards(direction) if direction else hands.through(self._cursor.cell) or hands.into_the_boat
        return aim.word if aim else ""

    def move_to(self, cell: int | None) -> str:
        """A step to a neighbour, or a throw that would land in a farther cell or strike what stands there."""
        snapshot = self._session.snapshot
        if not (cell and self.is_possible):
            return ""
        steps, kinds = snapshot.board.grid.directions, snapshot.board.kinds
        moves = {aim.cell: aim.word for aim in snapshot.aims if aim.verb == THROW}
        for aim in snapshot.aims if _holds_a_missile(snapshot) else ():
            if aim.verb == THROW and not kinds[aim.cell] and kinds[beyond := aim.cell + steps[aim.direction]]:
                moves[beyond] = aim.word
        moves |= {snapshot.now.player + step: word for word, step in steps.items()}
        return moves.get(cell, "")

    def foreseen(self) -> Foreseen | None:
        snapshot, word, portrait = self._session.snapshot, self.word, self._cursor.portrait
        if not (outlook := self.foresight.outlook(word)):
            return None
        if self._hands.choosing:
            return Foreseen(outlook, landings=[aim.cell for aim in self._hands.aims])
        if outlook.preview.command.word == word:
            return Foreseen(outlook)
        steps = snapshot.board.grid.directions.items()
        hurting = [snapshot.now.player + step for direction, step in steps if self.foresight.hurts(direction)]
        if portrait and portrait.species.is_animal and not portrait.species.played:
            return Foreseen(outlook, hurting, watcher=portrait.cell, sight=self._cursor.sight)
        in_line = throw_to_the_boat(snapshot)
        return Foreseen(outlook, hurting, landings=[in_line.cell] if in_line else [])


def _holds_a_missile(snapshot: Snapshot) -> bool:
    """Something that does more than land, when it is thrown at another."""
    held = [snapshot.scenario.of(kind) for kind in snapshot.player.carrying[-1:]] if snapshot.player else []
    return any(one.stuns or any(reaction.when == "landing" for reaction in one.on) for one in held)
