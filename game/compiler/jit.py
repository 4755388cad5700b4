"""Compiles the rules with Numba from outside, so that they stay plain Python. Only a child process imports this."""

import inspect
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_type_hints

import numba
import numpy as np
from numba import types

from game.compiler import translator
from game.compiler.array_type import Span
from game.compiler.bundle_type import Bundle
from game.sim.engine import PLAIN
from game.sim.rules import (
    action,
    changes,
    diving,
    effects,
    emit,
    goals,
    hands,
    heredity,
    instincts,
    loads,
    meeting,
    moving,
    pouncing,
    reactions,
    running,
    scrambling,
    senses,
    simple,
    sinking,
    tracking,
    turn,
    wayfinding,
)
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Ability, Ground, Species
from game.sim.state import apply, carrying, cells, dice, genes, kernels, line_up
from game.sim.state.arrays import Array, Event, State
from game.sim.world import EVENT, World
from game.solver import estimate, kernel, rescue_estimate, survey
from game.solver.workspace import Batch, Workspace

# Inlining is worth about 3x on the common path. These are compiled apart: the engine's entries, and large, rare rules
# that would only crowd its registers. Each share is for a process of its own, and takes about as long as the other.
SHARES: tuple[tuple[translator.Function, ...], ...] = (
    (
        *(turn.play_on, turn.end_turn, action.use_aura, action.finish_action, simple.play_simple_actors, meeting.meet),
        *(instincts.follow_instinct, instincts.is_crowded, pouncing.choose_by_mood, pouncing.crouch),
        *(turn.settle, action.settle_move, scrambling.meets_the_boat, instincts.towards, instincts.make_for_the_boat),
        *(instincts.starts_away, diving.mark_prey, diving.dive, diving.is_marked, scrambling.scramble),
    ),
    (
        *(turn.begin_turn, tracking.lay_trails, emit.emit_rare, apply.fold, apply.apply_rare, apply.give_genes),
        *(changes.run_out, changes.consume, changes.leave_remains, moving.obey_player, hands.can_do),
        *(genes.price, heredity.pass_on, goals.progress, goals.standing, goals.verdict, goals.holds),
        *(kernels.digest_bodies, kernels.digest_genes, kernels.split_events, kernels.join_events),
        *(reactions.react, reactions.react_to_deaths, reactions.takes_the_place_of_meeting, running.push),
        *(effects.affect_other, effects.affect_itself, emit.note_death, emit.loses_only_a_heart, apply.count_the_loss),
        *(
            loads.spill,
            senses.nearest_free,
            senses.footing,
            sinking.sweep,
            wayfinding.way_round,
            hands.could_throw_to,
            hands.go_aboard,
        ),
        *(rescue_estimate.rescue_estimate, kernel.visit, estimate.distance, estimate.clause_cost),
    ),
)
_PROGRESS_BEFORE_LLVM = 0.7  # which gives no sign until it is done


def build(share: int, file: Path) -> Iterator[float]:
    """Writes that share's object file, and tells meanwhile how far it has come."""
    yield from translate(SHARES[share])
    file.write_bytes(translator.object_file(SHARES[share]))


def translate(functions: Sequence[translator.Function]) -> Iterator[float]:
    signatures = _signatures()
    translator.tune_numba()
    for function in _all_the_rules():
        translator.register(function, signatures.get(function))
    for done, function in enumerate(functions):
        yield _PROGRESS_BEFORE_LLVM * done / len(functions)
        translator.translate(function, *signatures[function].args)
    yield _PROGRESS_BEFORE_LLVM


def _all_the_rules() -> Iterator[translator.Function]:
    for name, module in list(sys.modules.items()):
        if name.startswith("game.sim.rules.") or module in (
            apply,
            carrying,
            cells,
            dice,
            genes,
            kernels,
            line_up,
            estimate,
            rescue_estimate,
            kernel,
        ):
            yield from (one for _, one in inspect.getmembers(module, inspect.isfunction) if one.__module__ == name)


def _signatures() -> dict[translator.Function, Any]:
    """From the annotations, so that one share can call the other without having compiled it."""
    species, ground = Species(id="", name="", glyph=""), Ground(id="", name="", glyph="")
    power = Ability(id="", name="")
    sample = Scenario(id="", name="", power=power, species=(species,), grounds=(ground,), width=1, height=1, ground="")
    batch = Batch._make(np.zeros(0, one) for one in (np.int32, np.int64, np.int64, np.int64, np.int32, np.uint8))
    kinds = {
        type(None): types.none,
        int: types.int64,
        bool: types.boolean,
        Event: numba.from_dtype(EVENT),
        Array[Event]: Span(numba.from_dtype(EVENT)),
        Array[int]: Span(types.int64),
        State: Bundle(World(sample, 0).state(PLAIN._replace(name="compiled", expose=np.asarray))),
        Workspace: Bundle(survey.new_workspace(World(sample, 0), [])),
        Batch: Bundle(batch),
        kernels.Packing: Bundle(kernels.Packing.of(0, np.asarray)),
    }

    def signature(function: translator.Function) -> Any:
        *arguments, result = (kinds[hint] for hint in get_type_hints(function).values())
        return result(*arguments)

    return {function: signature(function) for functions in SHARES for function in functions}
