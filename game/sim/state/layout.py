"""Records whose fields plain Python and compiled code read from the same memory."""

import ctypes
from typing import Annotated, TypeVar, get_type_hints

u8 = Annotated[int, ctypes.c_uint8]
u16 = Annotated[int, ctypes.c_uint16]
i32 = Annotated[int, ctypes.c_int32]
i64 = Annotated[int, ctypes.c_int64]
Record = TypeVar("Record", bound=ctypes.Structure)

RECORDS: list[type[ctypes.Structure]] = []


def record(layout: type[Record]) -> type[Record]:
    RECORDS.append(layout)
    hints = get_type_hints(layout, include_extras=True)
    layout._fields_ = [(name, hints[name].__metadata__[0]) for name in layout.__annotations__]
    return layout
