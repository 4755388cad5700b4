"""Lays islands out until one is fair to the player as he is equipped."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.errors import InputError, blaming
from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import animals_among, rescue_of
from game.sim.engine import Engine
from game.sim.spec import verbs
from game.sim.spec.orders import Command
from game.sim.spec.scenario import Scenario
from game.sim.start import begun
from game.sim.world import World
from game.solver.beam import Beam
from game.solver.rescuing import best_plan
from game.voyage.catalogue import Catalogue, Task
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.layout import NoRoomError
from game.voyage.sinking.casting import plan_of, rules_of, sighting, with_settlers
from game.voyage.sinking.furnishing import laid_out

_LAYOUTS, _PROOFS = 1000, 12  # the most that are tried
_QUIET_TURNS = 2  # in which nobody can be lost, even if he only waits
_PROOF_WIDTHS = (2, 8)  # So narrow that the plain engine can afford them, and so gives the same island.
_BEST_WIDTH = 400
_HEARTS_ABOVE_ALL = 50


class Island(NamedTuple):
    scenario: Scenario
    solution: str  # It saves a pair, and leaves unhurt.
    best: dict[str, int] | None  # the most that the solver saves; None with no compiler


def make(
    task: Task,
    level: int,
    seed: int,
    gear: Equipment,
    catalogue: Catalogue,
    engine: Engine,
    settled: Mapping[str, int] | None = None,
    with_best: bool = True,
) -> Island:
    """`settled` is who lives at Home, for the storm."""
    rules, plan = rules_of(task, catalogue, gear), plan_of(task, level, seed, catalogue)
    rules = replace(rules, id=f"voyage-{task.id}", name=sighting(task, level, seed, catalogue).name, seed=0)
    plan, proofs = with_settlers(plan, settled, rules) if settled else plan, 0
    for attempt in range(1, _LAYOUTS + 1):
        try:
            with blaming(task.file):
                scenario = laid_out(rules, plan, Dice(seed, attempt))
        except NoRoomError:
            continue
        scenario = replace(scenario, cast=tuple(scenario.of(kind).id for kind in scenario.taking_part))
        if not _opens_quietly(world := begun(scenario, 0, engine)):
            continue
        if moves := _proof(world, needs_a_pair=not task.terms.storm):
            return Island(scenario, commands.spelt(moves), best_of(world) if with_best else None)
        if (proofs := proofs + 1) == _PROOFS:
            break
    raise InputError(f"{task.file}: no island laid out from it opens quietly and lets the player save a pair unhurt")


def best_moves(world: World) -> list[Command]:
    beam = Beam(world)
    beam.use_dice(world.seed)
    return best_plan(beam, world, _BEST_WIDTH).moves


def best_of(world: World) -> dict[str, int] | None:
    return rescue_of(_after(world, best_moves(world))).saved if world.engine.is_compiled else None


def _after(world: World, moves: list[Command]) -> World:
    trial = world.copy()
    for move in moves:
        commands.perform(trial, move)
    return trial


def _is_unhurt(world: World) -> bool:
    return outcome_of(world) != "lost" and not world.vitals["hearts_lost"].any()


def _opens_quietly(world: World) -> bool:
    later = _after(world, [commands.WAITING] * _QUIET_TURNS)
    return _is_unhurt(later) and not animals_among(rescue_of(later).lost, world.scenario)


def _proof(world: World, needs_a_pair: bool) -> list[Command] | None:
    """With no help from his ability or his tool."""
    player = world.scenario.of(int(world.kind[world.now.player]))
    beam = Beam(world, (verbs.SWITCH_ON, verbs.EQUIP), wanted={player.id: _HEARTS_ABOVE_ALL})
    beam.use_dice(world.seed)
    for width in _PROOF_WIDTHS:
        end = _after(world, moves := best_plan(beam, world, width).moves)
        has_a_pair = any(
            animals_among({name: count}, end.scenario) >= 2 for name, count in rescue_of(end).saved.items()
        )
        if outcome_of(end) == "won" and _is_unhurt(end) and (has_a_pair or not needs_a_pair):
            return moves
    return None
