"""How things stand for the player: his state, his goal and his score."""

from typing import Literal, NamedTuple

from game.sim.engine import PLAIN
from game.sim.rules import choices, goals, hands
from game.sim.rules.ability import can_switch_on, is_burdened, strength_on, turns_into_ability
from game.sim.rules.emit import hearts_left
from game.sim.rules.senses import is_at
from game.sim.spec.goal import BONUS, Goal
from game.sim.spec.verbs import DROP, LIFT, THROW
from game.sim.state.arrays import BROKEN, MET, NOWHERE, Now
from game.sim.world import World

Outcome = Literal["won", "lost"]
MEAL_POINTS, FIGHT_POINTS = 5, 10
_OUTCOMES: dict[int, Outcome] = {MET: "won", BROKEN: "lost"}


class Player(NamedTuple):
    """Strength and ability are what the next turn would use."""

    cell: int
    kind: int
    strength: int
    age: int
    unfed: int
    ability: Literal["ready", "active", "locked"]
    ability_turns: int  # until it next changes by itself; 0 if it waits for a charge or for empty hands
    charges: int | None
    is_burdened: bool
    carrying: tuple[int, ...]  # kinds, with the one that he would set down last
    is_at_boat: bool
    hearts: int | None  # left, if he has any to lose


class Aim(NamedTuple):
    """Something that the player can do with his hands, and the cell that he would lift from or land it on."""

    word: str
    verb: int
    direction: str
    cell: int


class ClauseStanding(NamedTuple):
    """How one clause of the goal stands."""

    goal: Goal
    stage: int
    progress: int
    holds: bool


class GoalStanding(NamedTuple):
    """How the goal and the boat stand."""

    clauses: tuple[ClauseStanding, ...] = ()
    stage: int = 0
    is_done: bool = False
    has_failed: bool = False
    bonus: Outcome | None = None
    has_sailed: bool = False
    hold: tuple[int, ...] = ()  # a kind for each place taken
    settlers: dict[int, int] = {}

    @property
    def present(self) -> list[ClauseStanding]:
        return [one for one in self.clauses if one.stage == self.stage]

    @property
    def bonuses(self) -> list[ClauseStanding]:
        return [one for one in self.clauses if one.stage == BONUS]


def player_of(world: World) -> Player | None:
    cell, turn = world.now.player, world.turn
    if not cell:
        return None
    state = world.state(PLAIN)
    body, power, into = state.body[cell], state.power, turns_into_ability(state, turn + 1)
    who = (cell, state.kind[cell], strength_on(state, cell, turn + 1), turn - body.born, turn - body.fed)
    charges = None if power.charges < 0 else power.charges - state.goal_progress[0].charges_used
    carrying = tuple(state.hands[hand].kind for hand in range(hands.carried(state)))
    hearts = hearts_left(state) if state.traits[state.kind[cell]].hearts else None
    rest = (charges, is_burdened(state), carrying, is_at(state, cell, state.boat), hearts)
    if into < power.turns:
        return Player(*who, "active", power.turns - into, *rest)
    if can_switch_on(state):
        return Player(*who, "ready", 0, *rest)
    return Player(*who, "locked", 0 if charges == 0 else max(0, power.turns + power.locked - into), *rest)


def landing(world: World, step: int) -> int:
    return choices.landing(world.state(PLAIN), step) if world.now.player else NOWHERE


def aims_of(world: World) -> list[Aim]:
    state, player, aims = world.state(PLAIN), world.now.player, []
    for name, verb in (("lift", LIFT), ("drop", DROP), ("throw", THROW)) if player and len(state.hands) else ():
        for direction, step in world.grid.directions.items():
            if hands.can_do(state, verb, step, world.turn + 1):
                cell = player + step if verb == LIFT else hands.fall_of(state, verb, step)
                aims.append(Aim(f"{name}:{direction}", verb, direction, cell))
    return aims


def standing_of(world: World) -> GoalStanding:
    state, goal = world.state(PLAIN), world.scenario.goal
    clauses = enumerate(goal.clauses() if goal else ())
    steps = tuple(
        ClauseStanding(one.goal, one.stage, goals.progress(state, at), goals.holds(state, at)) for at, one in clauses
    )
    if not len(state.goal_progress):
        return GoalStanding(steps, is_done=outcome_of(world) == "won")
    reached, kinds = state.goal_progress[0], range(len(state.cargo))
    hold = tuple(kind for kind in kinds for _ in range(hands.in_hold(state, kind)))
    settlers = {kind: left for kind in kinds if (left := hands.settlers_left(state, kind))}
    standing = (
        goals.is_done(state),
        bool(reached.has_failed),
        _OUTCOMES.get(reached.bonus),
        bool(reached.has_sailed),
    )
    return GoalStanding(steps, reached.stage, *standing, hold, settlers)


def is_bonus_lost(world: World) -> bool:
    """By the judge's word, or because too few are left alive for what it asks to be delivered."""
    standing, scenario = standing_of(world), world.scenario
    for clause in standing.bonuses:
        kinds = [scenario.kind_named(name) for name in clause.goal.species]
        held = sum(kind in kinds for kind in world.hands["kind"].tolist())
        can_come = any(scenario.of(kind).id in one.successors for kind in kinds for one in scenario.species)
        left = clause.progress + held + int(world.tally["alive"][kinds].sum())
        if clause.goal.kind == "deliver" and not can_come and left < clause.goal.count:
            return True
    return standing.bonus == "lost"


def has_died(now: Now) -> bool:
    return now.killer != 0


def turns_lived(now: Now) -> int:
    return now.died_on if has_died(now) else now.turn


def score(now: Now) -> int:
    return turns_lived(now) + MEAL_POINTS * now.meals + FIGHT_POINTS * now.fights


def outcome_of(world: World) -> Outcome | None:
    """A game stops at its outcome, so the state alone tells it."""
    return _OUTCOMES.get(goals.verdict(world.state(PLAIN)))
