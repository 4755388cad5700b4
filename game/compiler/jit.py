"""Compiles the rules with Numba from outside, so that they stay plain Python."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import register_jitable

from game.compiler.array_type import Span
from game.sim import dice, events, kernels
from game.sim.engine import PLAIN, Engine
from game.sim.rules import instincts
from game.sim.scenario import Scenario
from game.sim.species import Ground, Species
from game.sim.state import State
from game.sim.world import EVENT, World

# With no allocator there is no counting of references, which would cost more than the rules do.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
# Inlining is worth about 3x on the common path. These are large and rare, and would only crowd its registers.
_NOT_INLINED = (instincts.follow_instinct, instincts.is_crowded)

for _name, _module in list(sys.modules.items()):
    if _name.startswith("game.sim.rules.") or _module in (dice, events, kernels):
        for _, _function in inspect.getmembers(_module, inspect.isfunction):
            if _function.__module__ == _name:
                register_jitable(forceinline=_function not in _NOT_INLINED, **_OPTIONS)(_function)


def build(cache: Path) -> Engine:
    """The compiled engine: loaded from that folder, or compiled into it."""
    numba.config.CACHE_DIR = str(cache)
    species, ground = Species(id="", name="", glyph=""), Ground(id="", name="", glyph="")
    sample = Scenario(id="", name="", species=(species,), grounds=(ground,), width=1, height=1, ground="")
    fields = numba.typeof(World(sample, 0).state(PLAIN._replace(name="compiled", expose=np.asarray)))
    state = types.NamedTuple([Span(one.dtype) if isinstance(one, types.Array) else one for one in fields], State)
    whole, words, numbers = types.int64, Span(types.int64), Span(types.uint32)
    packing = types.NamedTuple([words, numbers, numbers, Span(types.uint8), numbers], kernels.Packing)
    return Engine(
        "compiled",
        np.asarray,
        _compile(PLAIN.begin_turn, state, whole),
        _compile(PLAIN.play_on, state),
        _compile(PLAIN.fold, state, Span(numba.from_dtype(EVENT))),
        _compile(PLAIN.lay_trails, state),
        _compile(PLAIN.digest_bodies, state),
        _compile(PLAIN.split_events, words, packing),
    )


def _compile(function: Callable[..., Any], *arguments: Any) -> Any:
    compiled = numba.njit(arguments, cache=True, nogil=True, **_OPTIONS)(function)
    # Calling the one overload skips working out the arguments' types, which takes longer than a small turn.
    return compiled.get_overload(arguments)
