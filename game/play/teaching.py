"""Which of a voyage's tips matters now."""

from collections.abc import Iterable, Iterator, Mapping

from game.language import tr
from game.play.snapshot import Snapshot
from game.sim.asking.rescue import RescueStanding, animals_among
from game.sim.spec.verbs import LIFT
from game.sim.state.arrays import EMPTY, WALL
from game.voyage.state import Voyage

_TURNS_SHOWN, _TURNS_IN_HAND = 2, 4
_REMINDERS = ("emptied", "trapped", "hurry", "late", "finished", "done", "doomed", "failed")  # shown whenever they hold


class Teacher:
    def __init__(self, voyage: float) -> None:
        """The voyage is known by when it began."""
        self._voyage = voyage
        self._first_shown: dict[str, tuple[int, int]] = {}  # the stop and the turn

    def tip(
        self, tips: Mapping[str, str], moments: Iterable[str], stop: int, turn: int, shown: dict[str, float]
    ) -> str:
        """Of the first moment that has one, and whose tip has not had its time.

        `shown` has the one voyage in which each is given, by its text, and is added to.
        """
        for moment in filter(tips.__contains__, moments):
            if moment not in _REMINDERS and shown.setdefault(tips[moment], self._voyage) != self._voyage:
                continue
            at, since = self._first_shown.setdefault(moment, (stop, turn))
            if moment in _REMINDERS or (at == stop and turn < since + _TURNS_SHOWN):
                return tr(tips[moment])
        return ""


def moments_in_a_flood(voyage: Voyage, snapshot: Snapshot, rescue: RescueStanding) -> Iterator[str]:
    """The most pressing first."""
    player, scenario, kinds = snapshot.player, snapshot.scenario, snapshot.board.kinds
    if not player or snapshot.outcome:
        return
    stop, turn = len(voyage.visits), snapshot.now.turn
    is_calm = turn > _TURNS_SHOWN
    new_to_home = [scenario.named(name) for name in rescue.ashore if name not in voyage.counts]
    holds = {
        "storm": voyage.is_in_the_storm and not turn,
        "sinking": stop == 1 and not turn,
        "emptied": not animals_among(rescue.at_stake, scenario),
        "stranded": rescue.wet.get(player.cell) == 1,
        "holding": bool(player.carrying),
        "hunted": bool(snapshot.intents.pounces),
        "dazed": bool(snapshot.intents.sleepers),
        "crowded": is_calm and _is_hemmed_in(snapshot, player.cell),
        "looking": stop == 1 and is_calm,
        "climbing": is_calm and any(kinds[cell] and scenario.of(kinds[cell]).is_animal for cell in rescue.wet),
        "cutting": is_calm and not voyage.is_in_the_storm and any(not one.is_animal for one in new_to_home),
        "tool": stop > 1 and is_calm and bool(snapshot.standing.hold),
    }
    yield from filter(holds.__getitem__, holds)


def _is_hemmed_in(snapshot: Snapshot, cell: int) -> bool:
    kinds, steps = snapshot.board.kinds, snapshot.board.grid.directions.values()
    beside = [kinds[cell + step] for step in steps if kinds[cell + step] not in (EMPTY, WALL)]
    return sum(snapshot.scenario.of(kind).is_animal for kind in beside) >= 2


def moments_with_a_tide(voyage: Voyage, snapshot: Snapshot, is_trapped: bool) -> Iterator[str]:
    """The most pressing first."""
    player, scenario, standing, grid = snapshot.player, snapshot.scenario, snapshot.standing, snapshot.board.grid
    if not (player and scenario.goal and scenario.boat) or snapshot.outcome:
        return
    stop, turn = len(voyage.visits), snapshot.now.turn
    spare = scenario.goal.last_turn - turn - grid.distance(player.cell, grid.cell(*scenario.boat))
    deliveries = [step.goal for step in standing.present if step.goal.kind == "deliver"]
    wanted = {
        scenario.kind_named(name) for goal in deliveries if goal.place in (None, scenario.boat) for name in goal.species
    }
    liftable = {int(snapshot.board.kinds[aim.cell]) for aim in snapshot.aims if aim.verb == LIFT}
    holds = {
        "trapped": is_trapped,
        "doomed": standing.has_failed and voyage.must_do_the_task,
        "hurry": spare <= _TURNS_IN_HAND and voyage.must_do_the_task and not standing.is_done,
        "late": spare <= _TURNS_IN_HAND,
        "crouch": any(player.cell in line for line in snapshot.intents.pounces),
        "finished": standing.is_done and not _is_bonus_worth_staying_for(snapshot),
        "done": standing.is_done,
        "failed": standing.has_failed,
        "start": stop == 1 and not turn,
        "wanted": not wanted.isdisjoint(player.carrying),
        "carrying": bool(player.carrying),
        "beside": bool(liftable & wanted if wanted else liftable),
        "sleeper": bool(snapshot.intents.sleepers),
        "hold": bool(standing.hold) and (turn == 1 if stop > 1 else player.is_at_boat and turn > _TURNS_SHOWN),
    }
    yield from filter(holds.__getitem__, holds)


def _is_bonus_worth_staying_for(snapshot: Snapshot) -> bool:
    has_a_race = any(clause.goal.is_a_race for clause in snapshot.standing.bonuses)
    return has_a_race and not (snapshot.standing.bonus or snapshot.is_bonus_lost)
