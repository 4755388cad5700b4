"""Has Numba turn each function into LLVM's code, and LLVM make one object file of them all.

Left to itself, Numba optimises every function and makes its machine code, and does so again inside each caller. It
also checks each call for an exception, which the rules never raise. Here a call is a plain one, as in C.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, Flags, compile_extra
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython import numbers
from numba.extending import lower_builtin

from game.compiler.machine_code import symbol_of

Function = Callable[..., Any]
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
_TYPING, _TARGET = cpu_target.typing_context, cpu_target.target_context
_apart: dict[Function, Any] = {}  # with their signatures


class _Library(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Not one by one."""
        module.data_layout = self._codegen._data_layout

    def optimised(self, exported: set[str]) -> Any:
        module = self._final_module
        for builtin in dict.fromkeys(self._linking_libraries):
            module.link_in(builtin._get_module_for_linking(), preserve=True)
        for one in (*module.functions, *module.global_variables):
            if not one.is_declaration and one.name not in exported:
                one.linkage = binding.Linkage.internal
        passes, builder = self._codegen._module_pass_manager(opt=2)
        passes.run(module, builder)
        return module


_LIBRARY = _Library(_TARGET.codegen(), "rules")


class _Pipeline(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = PassManager("rules")
        for one in _PASSES:
            passes.add_pass(one)
        passes.finalize()
        return [passes]


def register(function: Function, signature: Any = None) -> None:
    """Lets compiled code call it. With a signature it is compiled apart, perhaps by another process; else, inlined."""
    if signature:
        _apart[function] = signature

    @infer_global(function)
    class _Typing(AbstractTemplate):
        def generic(self, arguments: Any, _: Any) -> Any:
            # Once for all sizes of whole number, as plain Python has only one.
            widened = (types.int64 if isinstance(one, types.Integer) else types.unliteral(one) for one in arguments)
            return signature or translate(function, *widened)

    @lower_builtin(function, types.VarArg(types.Any))
    def _call(_: Any, builder: Any, typed: Any, values: Any) -> Any:
        return builder.call(_declare(builder.module, function, typed), values)


def _declare(module: Any, function: Function, signature: Any) -> Any:
    layout = ir.FunctionType(_TARGET.get_value_type(signature.return_type), map(_TARGET.get_value_type, signature.args))
    name = symbol_of(function) if function in _apart else f"{symbol_of(function)}{signature.args}"
    return cgutils.get_or_insert_function(module, layout, name)


@cache
def translate(function: Function, *arguments: Any) -> Any:
    """Adds it to the library, with all that it inlines, and returns its signature."""
    # With no allocator there is no counting of references, which would cost more than the rules do.
    flags = Flags()
    flags.nrt, flags.error_model, flags.forceinline, flags.no_compile = False, "numpy", True, True
    flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    result = _apart[function].return_type if function in _apart else None
    compiled = compile_extra(_TYPING, _TARGET, function, arguments, result, flags, {}, _LIBRARY, _Pipeline)
    signature, module = compiled.signature, _LIBRARY.create_ir_module(function.__name__)
    plain = _declare(module, function, signature)
    plain.attributes.add("noinline" if function in _apart else "alwaysinline")
    builder, inner = ir.IRBuilder(plain.append_basic_block()), _TARGET.declare_function(module, compiled.fndesc)
    builder.ret(_TARGET.call_conv.call_function(builder, inner, signature.return_type, arguments, plain.args)[1])
    _LIBRARY.add_ir_module(module)
    return signature


def tune_numba() -> None:
    # The hashes overflow and then mask. Numba promises LLVM that nothing overflows, so LLVM would drop the masks.
    numbers._int_arith_flags = lambda _: []
    # It tries all NumPy's rules for an operator at each use, though the answer is always the same.
    resolve = _TYPING.resolve_function_type
    known = cache(lambda function, arguments: resolve(function, arguments, {}))
    _TYPING.resolve_function_type = lambda function, arguments, keywords: (
        resolve(function, arguments, keywords) if keywords else known(function, tuple(arguments))
    )


def object_file(exported: Iterable[Function]) -> bytes:
    """For this processor, and for LLVM to load."""
    return bytes(_TARGET.codegen()._tm.emit_object(optimised(exported)))


def optimised(exported: Iterable[Function]) -> Any:
    """All that has been translated, as a module of LLVM's."""
    module = _LIBRARY.optimised({*map(symbol_of, exported)})
    # LLVM ends the process that loads a file with a symbol that it cannot find.
    known = {*map(symbol_of, _apart)}
    for one in module.functions:
        if one.is_declaration and one.name not in known and not one.name.startswith("llvm."):
            raise LookupError(f"the rules call {one.name}, which only Numba has")
    return module
