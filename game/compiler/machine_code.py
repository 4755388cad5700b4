"""The compiled engine, from its object files. Loading them takes LLVM alone, and not Numba's second and 100 MiB."""

from collections.abc import Callable, Iterable
from ctypes import CFUNCTYPE, c_int64
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import binding

from game.sim.engine import PLAIN, Engine
from game.solver.kernel import visit


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


class Address(int):
    """Of a tuple's words. It keeps them, and all that they point to, alive."""

    kept: object


def _bundle(fields: tuple[Any, ...]) -> Address:
    words = np.array([_words(field) for field in fields], np.int64)
    address = Address(words.ctypes.data)
    address.kept = words, fields
    return address


def _words(field: Any) -> tuple[int, int]:
    if isinstance(field, np.void):
        field = field.base
    return (field.ctypes.data, len(field)) if isinstance(field, np.ndarray) else (field, 0)


def link(files: Iterable[Path]) -> Engine:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    for file in files:
        linker.add_object_file(binding.ObjectFileRef.from_data(file.read_bytes()))
    linker.finalize_object()

    def entry(function: Callable[..., Any], words: int) -> Any:
        """A bundle or a number is one word, and an array two. ctypes releases the interpreter for the call."""
        return CFUNCTYPE(c_int64, *[c_int64] * words)(linker.get_function_address(symbol_of(function)))

    play_on, fold = entry(PLAIN.play_on, 1), entry(PLAIN.fold, 3)
    split, join = entry(PLAIN.split_events, 3), entry(PLAIN.join_events, 4)
    engine = Engine(
        "compiled",
        np.asarray,
        _bundle,
        entry(PLAIN.begin_turn, 3),
        lambda world: bool(play_on(world) & 1),  # LLVM sets only the lowest bit.
        lambda world, events: fold(world, *_words(events)),
        entry(PLAIN.lay_trails, 1),
        entry(PLAIN.digest_bodies, 1),
        lambda words, into: split(*_words(words), into),
        lambda world, packed, words: join(world, packed, *_words(words)),
        {visit: entry(visit, 3)},
    )
    linker.detach()  # It is never freed, as its code must outlast every thread.
    return engine
