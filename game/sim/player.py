"""How things stand for the player: his state, his goal and his score."""

from typing import Literal, NamedTuple

from game.sim.engine import PLAIN
from game.sim.rules.ability import ACTIVE_TURNS, LOCKED_TURNS, strength_on, turns_into_ability
from game.sim.rules.moving import can_enter
from game.sim.state import NOWHERE, WALL, Now
from game.sim.world import World

Outcome = Literal["won", "lost"]
MEAL_POINTS, FIGHT_POINTS = 5, 10


class Player(NamedTuple):
    """Strength and ability are what the next turn would use."""

    cell: int
    kind: int
    strength: int
    age: int
    unfed: int
    ability: Literal["ready", "active", "locked"]
    ability_turns: int  # until it next changes


def player_of(world: World) -> Player | None:
    cell, turn = world.now.player, world.turn
    if not cell:
        return None
    state = world.state(PLAIN)
    body, into = state.body[cell], turns_into_ability(state, turn + 1)
    who = (cell, state.kind[cell], strength_on(state, cell, turn + 1), turn - body.born, turn - body.fed)
    if into < ACTIVE_TURNS:
        return Player(*who, "active", ACTIVE_TURNS - into)
    if into < ACTIVE_TURNS + LOCKED_TURNS:
        return Player(*who, "locked", ACTIVE_TURNS + LOCKED_TURNS - into)
    return Player(*who, "ready", 0)


def landing(world: World, step: int) -> int:
    """Where a step would take the player next turn, as a jump if it can be one. NOWHERE if he cannot take it."""
    player = player_of(world)
    if not player or world.kind[player.cell + step] == WALL:
        return NOWHERE
    jumps = world.scenario.ability == "speed" and player.ability == "active"
    cells = (player.cell + length * step for length in ((2, 1) if jumps else (1,)))
    return next((cell for cell in cells if can_enter(world.state(PLAIN), player.kind, cell)), NOWHERE)


def has_died(now: Now) -> bool:
    return now.killer != 0


def turns_lived(now: Now) -> int:
    return now.died_on if has_died(now) else now.turn


def score(now: Now) -> int:
    return turns_lived(now) + MEAL_POINTS * now.meals + FIGHT_POINTS * now.fights


def outcome_of(world: World) -> Outcome | None:
    """A game stops at its outcome, so the state alone tells it."""
    goal = world.scenario.goal
    if goal is None or world.turn == 0:
        return None
    alive = [world.tally["alive"][world.scenario.kind_named(name)] for name in goal.species]
    if has_died(world.now) or (goal.kind == "keep" and not all(alive)):
        return "lost"
    if goal.kind == "clear" and not any(alive):
        return "won"
    if goal.kind == "reach" and world.now.player and world.grid.xy(world.now.player) == goal.place:
        return "won"
    if world.turn >= goal.turns:
        return "lost" if goal.is_a_race else "won"
    return None
