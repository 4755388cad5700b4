"""Compiles the rules with Numba from outside, so that they stay plain Python."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types

from game.compiler.array_type import Span
from game.compiler.bundle_type import Bundle, bundle
from game.compiler.pipeline import EntryCompiler, register
from game.sim import apply, dice, genes, kernels, line_up
from game.sim.engine import PLAIN, Engine
from game.sim.rules import changes, emit, goals, hands, heredity, instincts, moving, pouncing, simple, turn
from game.sim.scenario import Scenario
from game.sim.species import Ability, Ground, Species
from game.sim.state import State
from game.sim.world import EVENT, World
from game.solver import estimate, kernel, survey
from game.solver.desk import Batch, Desk

# With no allocator there is no counting of references, which would cost more than the rules do.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
# Inlining is worth about 3x on the common path. These are large and rare, and would only crowd its registers.
_NOT_INLINED = (
    *(apply.apply_rare, emit.emit_rare, instincts.follow_instinct, instincts.is_crowded),
    *(moving.obey_player, hands.can_do, pouncing.choose_by_mood, pouncing.crouch),
    *(changes.run_out, changes.consume, changes.leave_remains, goals.progress, goals.standing, goals.verdict),
    *(simple.play_simple_actors, simple.attack),
    *(turn.begin_turn, turn.play_on, estimate.distance, estimate.term_cost, goals.holds),
    *(turn.end_turn, turn.use_aura, turn.finish_action),
    *(genes.price, apply.give_genes, heredity.pass_on, kernels.digest_genes),
)

for _name, _module in list(sys.modules.items()):
    if _name.startswith("game.sim.rules.") or _module in (apply, dice, genes, kernels, line_up, estimate, kernel):
        for _, _function in inspect.getmembers(_module, inspect.isfunction):
            if _function.__module__ == _name:
                register(_function, forceinline=_function not in _NOT_INLINED, **_OPTIONS)


_BEGIN, _PLAY, _VISIT = range(3)


def _enter(job: int, world: State, verb: int, subject: int, desk: Desk, batch: Batch) -> bool:
    """One way in to all that plays turns, as each entry point compiles its own copy of whatever it calls."""
    if job == _BEGIN:
        turn.begin_turn(world, verb, subject)
    elif job == _VISIT:
        kernel.visit(world, desk, batch)
    return job == _PLAY and turn.play_on(world)


def build(cache: Path) -> Engine:
    """The compiled engine: loaded from that folder, or compiled into it."""
    numba.config.CACHE_DIR = str(cache)
    species, ground = Species(id="", name="", glyph=""), Ground(id="", name="", glyph="")
    power = Ability(id="", name="")
    sample = Scenario(id="", name="", power=power, species=(species,), grounds=(ground,), width=1, height=1, ground="")
    state = Bundle(World(sample, 0).state(PLAIN._replace(name="compiled", expose=np.asarray)))
    desk = Bundle(survey.new_desk(World(sample, 0), []))
    batch = Bundle(
        Batch._make(np.zeros(0, one) for one in (np.int32, np.int64, np.int64, np.int64, np.int32, np.uint8))
    )
    whole, words, packing = types.int64, Span(types.int64), Bundle(kernels.Packing.of(0, np.asarray))
    enter = _compile(_enter, whole, state, whole, whole, desk, batch)
    return Engine(
        "compiled",
        np.asarray,
        bundle,
        lambda world, verb, subject: enter(_BEGIN, world, verb, subject, 0, 0),
        lambda world: enter(_PLAY, world, 0, 0, 0, 0),
        _compile(PLAIN.fold, state, Span(numba.from_dtype(EVENT))),
        _compile(PLAIN.lay_trails, state),
        _compile(PLAIN.digest_bodies, state),
        _compile(PLAIN.split_events, words, packing),
        _compile(PLAIN.join_events, state, packing, words),
        {kernel.visit: lambda world, at, nodes: enter(_VISIT, world, 0, 0, at, nodes)},
    )


def _compile(function: Callable[..., Any], *arguments: Any) -> Any:
    compiled = numba.njit(arguments, cache=True, nogil=True, pipeline_class=EntryCompiler, **_OPTIONS)(function)
    # Calling the one overload skips working out the arguments' types, which takes longer than a small turn.
    return compiled.get_overload(arguments)
