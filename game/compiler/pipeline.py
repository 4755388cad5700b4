"""Numba's pipeline, less the work that it would do more than once.

It optimises every function and makes its machine code, with all that it calls, and does so again inside each caller.
Here an inner function only keeps its LLVM module, and an entry point links and optimises them all, once.
"""

from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import infer, infer_global, make_overload_template

_SHARE_BEFORE_LINKING = 0.7
_registered: set[Any] = set()
_translated: set[Any] = set()


class _EntryLibrary(JITCodeLibrary):
    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for callee in getattr(library, "callees", ()):
                self.add_linking_library(callee)

    def _optimize_final_module(self) -> None:
        """Without Numba's first round, which is for counted references. The rules have none."""
        passes, builder = self._codegen._module_pass_manager(opt=2)
        passes.run(self._final_module, builder)


class _InnerLibrary(JITCodeLibrary):
    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.callees: list[Any] = []

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return _NoMachineCode(self._codegen)


class _NoMachineCode:
    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def set_env(self, name: str, environment: Any) -> None:
        """It would write to an address in the machine code."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)


class EntryCompiler(Compiler):
    library: type[JITCodeLibrary] = _EntryLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _InnerCompiler(EntryCompiler):
    library = _InnerLibrary

    def compile_extra(self, function: Any) -> Any:
        compiled = super().compile_extra(function)
        _translated.add(function)
        return compiled


def register(function: Any, **options: Any) -> None:
    """As Numba's `register_jitable`, but compiled once for all sizes of whole number, as plain Python has only one."""
    _registered.add(function)
    options |= {"pipeline_class": _InnerCompiler, "no_cpython_wrapper": True}
    as_it_comes = make_overload_template(function, lambda *_, **__: function, options, strict=False, inline="never")

    def generic(template: Any, arguments: Any, keywords: Any) -> Any:
        widened = tuple(
            types.int64 if isinstance(one, types.Integer) and one != types.uint64 else one for one in arguments
        )
        with ConfigStack().enter(Flags()):  # Or it is compiled again for each set of its callers' options.
            return as_it_comes.generic(template, widened, keywords)

    template = type(as_it_comes)(as_it_comes.__name__, (as_it_comes,), {"generic": generic})
    infer_global(function, types.Function(infer(template)))


def progress() -> float:
    """From 0 to the share of the work that comes before LLVM's, which gives no sign until it is done."""
    return _SHARE_BEFORE_LINKING * len(_translated) / max(1, len(_registered))
