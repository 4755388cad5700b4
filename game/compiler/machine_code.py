"""The compiled engine: from object files, which takes LLVM but not Numba, or from a bundle's own library."""

import errno
from collections.abc import Callable, Iterable
from ctypes import CDLL, CFUNCTYPE, c_int64, c_void_p, cast
from pathlib import Path
from typing import Any, get_origin, get_type_hints

import numpy as np

from game.sim.engine import PLAIN, Engine
from game.sim.state.arrays import Array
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


def from_object_files(files: Iterable[Path]) -> Engine:
    from llvmlite import binding  # It is large, and neither made for every system nor in a bundle.

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    for file in files:
        linker.add_object_file(binding.ObjectFileRef.from_data(file.read_bytes()))
    linker.finalize_object()
    engine = _engine(linker.get_function_address)
    linker.detach()  # It is never freed, as its code must outlast every thread.
    return engine


def from_library(file: Path) -> Engine:
    library = CDLL(str(file))
    return _engine(lambda symbol: cast(library[symbol], c_void_p).value)


def _engine(address_of: Callable[[str], int | None]) -> Engine:
    def entry(function: Callable[..., Any]) -> Any:
        """A bundle or a number is one word, and an array two. ctypes releases the interpreter for the call."""
        if not (address := address_of(symbol_of(function))):
            raise FileNotFoundError(errno.ENOENT, "they were deleted while being loaded", "compiled rules")
        *arguments, _ = get_type_hints(function).values()
        return CFUNCTYPE(c_int64, *[c_int64] * sum(1 + (get_origin(one) is Array) for one in arguments))(address)

    play_on, fold = entry(PLAIN.play_on), entry(PLAIN.fold)
    split, join = entry(PLAIN.split_events), entry(PLAIN.join_events)
    return Engine(
        "compiled",
        np.asarray,
        _bundle,
        entry(PLAIN.begin_turn),
        lambda world: bool(play_on(world) & 1),  # LLVM sets only the lowest bit.
        lambda world, events: fold(world, *_words(events)),
        entry(PLAIN.lay_trails),
        entry(PLAIN.digest_bodies),
        lambda words, into: split(*_words(words), into),
        lambda world, packed, words: join(world, packed, *_words(words)),
        {visit: entry(visit)},
    )
