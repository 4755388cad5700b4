"""Which of a voyage's tips matters now."""

from collections.abc import Iterator, Mapping

from game.play.snapshot import Snapshot
from game.sim.state import LIFT

_TURNS_SHOWN, _TURNS_IN_HAND = 3, 4
_REMINDERS = ("trapped", "late", "done")  # These are shown whenever they hold.


class Teacher:
    def __init__(self) -> None:
        self._first_shown: dict[str, tuple[int, int]] = {}  # the stop and the turn

    def tip(self, tips: Mapping[str, str], stop: int, snapshot: Snapshot, is_trapped: bool) -> str:
        turn = snapshot.now.turn
        for moment in filter(tips.__contains__, _moments(stop, snapshot, is_trapped)):
            at, since = self._first_shown.setdefault(moment, (stop, turn))
            if moment in _REMINDERS or (at == stop and turn < since + _TURNS_SHOWN):
                return tips[moment]
        return ""


def _moments(stop: int, snapshot: Snapshot, is_trapped: bool) -> Iterator[str]:
    """The most pressing first."""
    player, scenario, errand, grid = snapshot.player, snapshot.scenario, snapshot.errand, snapshot.board.grid
    if not (player and scenario.goal and scenario.boat) or snapshot.outcome:
        return
    spare = scenario.goal.last_turn - snapshot.now.turn - grid.distance(player.cell, grid.cell(*scenario.boat))
    wanted = {scenario.kind_named(name) for step in errand.present for name in step.goal.species}
    holds = {
        "trapped": is_trapped,
        "late": spare <= _TURNS_IN_HAND,
        "crouch": any(player.cell in line for line in snapshot.intents.pounces),
        "done": errand.is_done,
        "carrying": bool(player.carrying),
        "beside": any(aim.verb == LIFT and snapshot.board.kinds[aim.cell] in wanted for aim in snapshot.aims),
        "start": stop == 1 and snapshot.now.turn < 2,
        "sleeper": bool(snapshot.intents.sleepers),
        "hold": player.is_at_boat and bool(errand.hold) and snapshot.now.turn > (2 if stop == 1 else 0),
    }
    yield from filter(holds.__getitem__, holds)
