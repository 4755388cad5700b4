"""Which of a voyage's tips matters now."""

from collections.abc import Iterator, Mapping

from game.language import tr
from game.play.snapshot import Snapshot
from game.sim.state import LIFT

_TURNS_SHOWN, _TURNS_IN_HAND = 2, 4
_REMINDERS = ("trapped", "late", "done", "failed")  # These are shown whenever they hold.


class Teacher:
    def __init__(self) -> None:
        self._first_shown: dict[str, tuple[int, int]] = {}  # the stop and the turn

    def tip(self, tips: Mapping[str, str], stop: int, snapshot: Snapshot, is_trapped: bool) -> str:
        turn = snapshot.now.turn
        for moment in filter(tips.__contains__, _moments(stop, snapshot, is_trapped)):
            at, since = self._first_shown.setdefault(moment, (stop, turn))
            if moment in _REMINDERS or (at == stop and turn < since + _TURNS_SHOWN):
                return tr(tips[moment])
        return ""


def _moments(stop: int, snapshot: Snapshot, is_trapped: bool) -> Iterator[str]:
    """The most pressing first."""
    player, scenario, errand, grid = snapshot.player, snapshot.scenario, snapshot.errand, snapshot.board.grid
    if not (player and scenario.goal and scenario.boat) or snapshot.outcome:
        return
    turn = snapshot.now.turn
    spare = scenario.goal.last_turn - turn - grid.distance(player.cell, grid.cell(*scenario.boat))
    deliveries = [step.goal for step in errand.present if step.goal.kind == "deliver"]
    wanted = {
        scenario.kind_named(name) for goal in deliveries if goal.place in (None, scenario.boat) for name in goal.species
    }
    liftable = {int(snapshot.board.kinds[aim.cell]) for aim in snapshot.aims if aim.verb == LIFT}
    holds = {
        "trapped": is_trapped,
        "late": spare <= _TURNS_IN_HAND,
        "crouch": any(player.cell in line for line in snapshot.intents.pounces),
        "done": errand.is_done,
        "failed": errand.has_failed,
        "start": stop == 1 and not turn,
        "wanted": not wanted.isdisjoint(player.carrying),
        "carrying": bool(player.carrying),
        "beside": bool(liftable & wanted if wanted else liftable),
        "sleeper": bool(snapshot.intents.sleepers),
        "hold": bool(errand.hold) and (turn == 1 if stop > 1 else player.is_at_boat and turn > _TURNS_SHOWN),
    }
    yield from filter(holds.__getitem__, holds)
