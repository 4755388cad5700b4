"""A lean Numba type for the rules' arrays: an address and a length.

Numba's own array is seven words, tests every index for being negative, and yields narrow integers, for each mix of
which a function is compiled again. A span has none of that, and its integers are as wide as plain Python needs.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import NativeValue, intrinsic, make_attribute_wrapper, models, overload, register_model, unbox

from game.sim.state import prefetch


class Span(types.Type):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"span of {item}")


@register_model(Span)
class _Model(models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        super().__init__(manager, span, [("address", types.CPointer(span.item)), ("length", types.int64)])


make_attribute_wrapper(Span, "length", "length")


@unbox(Span)
def _from_numpy(span: Span, value: Any, call: Any) -> Any:
    array_type = span.item[::1]
    unboxed = call.unbox(array_type, value)
    array = call.context.make_array(array_type)(call.context, call.builder, unboxed.value)
    return NativeValue(cgutils.pack_struct(call.builder, [array.data, array.nitems]), is_error=unboxed.is_error)


def _address(builder: Any, span: Any, index: Any) -> Any:
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


def _widened(span: Span) -> Any:
    return types.int64 if isinstance(span.item, types.Integer) else span.item


@intrinsic
def _read(_: Any, span: Span, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        item = context.unpack_value(builder, span.item, _address(builder, *values))
        return context.cast(builder, item, span.item, _widened(span))

    return _widened(span)(span, types.int64), generate


@intrinsic
def _write(_: Any, span: Span, index: Any, item: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        context.pack_value(builder, span.item, values[2], _address(builder, *values[:2]))
        return context.get_dummy_value()

    return types.none(span, types.int64, span.item), generate


@intrinsic
def _hint(_: Any, span: Span, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        address = builder.bitcast(builder.gep(builder.extract_value(values[0], 0), [values[1]]), cgutils.voidptr_t)
        arguments = [address, *map(cgutils.int32_t, (0, 3, 1))]  # to read, to keep, as data
        signature = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        builder.call(cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0"), arguments)
        return context.get_dummy_value()

    return types.none(span, types.int64), generate


_INLINED = {"forceinline": True, "_nrt": False}


@overload(operator.getitem, jit_options=_INLINED, strict=False)
def _getitem(span: Any, index: Any) -> Any:
    return (lambda span, index: _read(span, index)) if isinstance(span, Span) else None


@overload(operator.setitem, jit_options=_INLINED, strict=False)
def _setitem(span: Any, index: Any, item: Any) -> Any:
    return (lambda span, index, item: _write(span, index, item)) if isinstance(span, Span) else None


@overload(len, jit_options=_INLINED, strict=False)
def _len(span: Any) -> Any:
    return (lambda span: span.length) if isinstance(span, Span) else None


@overload(prefetch, jit_options=_INLINED, strict=False)
def _prefetch(span: Any, index: Any) -> Any:
    return lambda span, index: _hint(span, index)
