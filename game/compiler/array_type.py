"""A lean Numba type for the rules' arrays: an address and a length.

Numba's own array is seven words, tests every index for being negative, and yields narrow integers, for each mix of
which a function is compiled again. A span has none of that, and its integers are as wide as plain Python needs.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from game.sim.state.arrays import no_such_case, prefetch


class Span(types.Type):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"span of {item}")


@register_model(Span)
class _Model(models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        super().__init__(manager, span, [("address", types.CPointer(span.item)), ("length", types.int64)])


def _address(builder: Any, span: Any, index: Any) -> Any:
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


def _widened(span: Span) -> Any:
    return types.int64 if isinstance(span.item, types.Integer) else span.item


def _operation(function: Any, typed: Callable[..., Any], *others: Any) -> Any:
    """Registers its code, to be emitted in place. As an `overload`, it would be compiled for each type of item."""

    @infer_global(function)
    class _Typing(AbstractTemplate):
        def generic(self, arguments: Any, _: Any) -> Any:
            return typed(arguments[0]) if isinstance(arguments[0], Span) else None

    return lower_builtin(function, Span, *others)


@_operation(operator.getitem, lambda span: _widened(span)(span, types.int64), types.int64)
def _read(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item = signature.args[0].item
    value = context.unpack_value(builder, item, _address(builder, *values))
    return context.cast(builder, value, item, signature.return_type)


@_operation(operator.setitem, lambda span: types.none(span, types.int64, span.item), types.int64, types.Any)
def _write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    context.pack_value(builder, signature.args[0].item, values[2], _address(builder, *values[:2]))
    return context.get_dummy_value()


@_operation(len, types.int64)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@_operation(prefetch, lambda span: types.none(span, types.int64), types.int64)
def _hint(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = builder.bitcast(builder.gep(builder.extract_value(values[0], 0), [values[1]]), cgutils.voidptr_t)
    arguments = [address, *map(cgutils.int32_t, (0, 3, 1))]  # to read, to keep, as data
    layout = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(cgutils.get_or_insert_function(builder.module, layout, "llvm.prefetch.p0"), arguments)
    return context.get_dummy_value()


@infer_global(no_such_case)
class _NoSuchCase(AbstractTemplate):
    def generic(self, *_: Any) -> Any:
        return types.none(types.int64)


@lower_builtin(no_such_case, types.int64)
def _go_on(context: Any, *_: Any) -> Any:
    return context.get_dummy_value()
