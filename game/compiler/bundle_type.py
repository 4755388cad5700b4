"""A Numba type for a named tuple of arrays, records and numbers: one pointer, to two words for each field.

Numba would pass such a tuple word by word to every function. That is slow to compile, to call and to enter from Python.
"""

from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model

from game.compiler.array_type import Span

_WORD = ir.IntType(64)


class Bundle(types.Type):
    def __init__(self, sample: Any) -> None:
        found = ((name, numba.typeof(value)) for name, value in sample._asdict().items())
        self.fields = {name: Span(one.dtype) if isinstance(one, types.Array) else one for name, one in found}
        super().__init__(type(sample).__name__)


@register_model(Bundle)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Bundle) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):
    key = Bundle

    def generic_resolve(self, kind: Bundle, name: str) -> Any:
        return kind.fields.get(name)


@lower_getattr_generic(Bundle)
def _field(context: Any, builder: Any, kind: Bundle, pointer: Any, name: str) -> Any:
    def word(offset: int, of: Any) -> Any:
        place = builder.gep(pointer, [_WORD(2 * list(kind.fields).index(name) + offset)], inbounds=True)
        loaded = builder.load(builder.bitcast(place, of.as_pointer()))
        loaded.set_metadata("invariant.load", builder.module.add_metadata([]))  # No write of the rules' can change it.
        return loaded

    field = kind.fields[name]
    layout = context.get_value_type(field)
    if isinstance(field, Span):
        return cgutils.pack_struct(builder, [word(0, layout.elements[0]), word(1, _WORD)])
    return context.cast(builder, word(0, _WORD), types.int64, field) if field == types.boolean else word(0, layout)
