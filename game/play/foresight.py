"""Keeps the previews of a certain world up to date. It asks for one in a frame, so that no frame is slow."""

from concurrent.futures import Future

from game.play.outlook import Outlook, outlook_of
from game.play.runner import GameRunner
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim import commands
from game.sim.asking.preview import Preview, preview
from game.sim.spec.flood import MAX_FLOODED_SIDE
from game.sim.spec.scenario import Scenario


def is_foreseen(scenario: Scenario) -> bool:
    """A preview follows every organism, which a large board has too many of."""
    return scenario.certain and scenario.has_player and scenario.cells <= MAX_FLOODED_SIDE**2


class Foresight:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._snapshot: Snapshot | None = None  # that the previews are of
        self._words: Future[list[str]] | None = None
        self._previews: dict[str, Future[Preview]] = {}
        self._outlooks: dict[str, Outlook] = {}

    @property
    def is_working(self) -> bool:
        if not self._is_wanted:
            return False
        return not self._is_current or any(self._preview(word) is None for word in self._legal or [commands.WAIT])

    @property
    def _is_wanted(self) -> bool:
        snapshot = self._session.snapshot
        is_playing = bool(snapshot.player) and not (snapshot.outcome or self._session.clock.is_running)
        return is_playing and is_foreseen(snapshot.scenario)

    @property
    def _is_current(self) -> bool:
        return self._is_wanted and self._snapshot is self._session.snapshot

    @property
    def _legal(self) -> list[str]:
        return self._words.result() if self._words and self._words.done() else []

    def work(self, first: str) -> None:
        """Waiting comes first, and then the move that is being looked at."""
        if not self._is_wanted or self._session.is_busy:
            return
        if not self._is_current:
            self._snapshot, self._previews, self._outlooks = self._session.snapshot, {}, {}
            self._words = self._session.ask(_moves_of)
        wanted = sorted(self._legal, key=lambda word: (word != commands.WAIT, word != first))
        if word := next((word for word in wanted if word not in self._previews), None):
            self._previews[word] = self._session.ask(_preview_of, word)

    def _preview(self, word: str) -> Preview | None:
        asked = self._previews.get(word) if self._is_current else None
        return asked.result() if asked and asked.done() else None

    def outlook(self, word: str) -> Outlook | None:
        """Of that move, or of waiting if it would do nothing or is not known yet."""
        if not (waiting := self._preview(commands.WAIT)):
            return None
        shown = self._preview(word) or waiting
        if shown.command.word not in self._outlooks:
            self._outlooks[shown.command.word] = outlook_of(self._session.snapshot, waiting, shown)
        return self._outlooks[shown.command.word]

    def hurts(self, word: str) -> bool:
        """Whether that move is known to cost him a heart, or his life."""
        known = self._preview(word)
        if not known:
            return False
        lost = (self._session.snapshot.scenario.of(fate.kind) for fate in known.fates if fate.befell == "lost")
        return bool(known.hearts_lost) or any(species.played for species in lost)


def _moves_of(runner: GameRunner) -> list[str]:
    return [command.word for command in commands.legal(runner.game.world) if command.takes_turn]


def _preview_of(runner: GameRunner, word: str) -> Preview:
    return preview(runner.game.world, commands.parse(word, runner.game.world.scenario))
