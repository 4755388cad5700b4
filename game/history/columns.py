"""Columns of whole numbers as compressed bytes. Each is split into byte planes, in which zstd finds the most."""

from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np
import zstandard
from numpy.typing import NDArray

from game.history.damage import DamageError

_Layout = list[tuple[int, list[bytes]]]
_FAST = zstandard.ZstdCompressionParameters.from_level(1, min_match=7, hash_log=8)


def squeeze(columns: Iterable[NDArray[Any]]) -> bytes:
    """No number may be negative."""
    layout = msgspec.msgpack.encode([(len(column), _planes(column)) for column in columns])
    packed = zstandard.ZstdCompressor(compression_params=_FAST).compress(layout)
    # Copied, since zstandard keeps the room that it set aside for the worst case.
    return bytes(memoryview(packed))


def _planes(column: NDArray[Any]) -> list[memoryview]:
    shifts = range(0, int(column.max(initial=0)).bit_length(), 8)
    return [np.ascontiguousarray(column >> shift if shift else column, np.uint8).data for shift in shifts]


def unsqueeze(packed: bytes, count: int, most: int, narrow: int = 0) -> list[NDArray[Any]]:
    """Exactly `count` columns, of at most `most` numbers in all. They are of 32 bits where that is ample.

    The first `narrow` of them are left as bytes where those are.
    """
    try:
        if not 0 <= zstandard.frame_content_size(packed) <= 8 * most:
            raise DamageError("a turn claims to be larger than its board allows")
        layout = msgspec.msgpack.decode(zstandard.decompress(packed), type=_Layout)
    except (zstandard.ZstdError, msgspec.DecodeError):
        raise DamageError("a turn cannot be unpacked") from None
    fits = all(length >= 0 and len(planes) <= 8 and {*map(len, planes)} <= {length} for length, planes in layout)
    if not fits or len(layout) != count or sum(length for length, _ in layout) > most:
        raise DamageError("a turn has the wrong shape")
    return [
        np.frombuffer(bytearray(planes[0]), np.uint8)
        if number < narrow and len(planes) == 1
        else _joined(length, planes)
        for number, (length, planes) in enumerate(layout)
    ]


def _joined(length: int, planes: list[bytes]) -> NDArray[Any]:
    column: NDArray[Any] = np.zeros(length, np.int32 if len(planes) < 4 else np.int64)
    for place, plane in enumerate(reversed(planes)):
        if place:
            column <<= 8
        column |= np.frombuffer(plane, np.uint8)
    return column


def zigzag(numbers: NDArray[Any]) -> NDArray[Any]:
    """Small numbers of either sign, as small positive ones."""
    folded: NDArray[Any] = (numbers << 1) ^ (numbers >> (8 * numbers.itemsize - 1))
    return folded


def unzigzag(numbers: NDArray[Any]) -> NDArray[Any]:
    unfolded: NDArray[Any] = (numbers >> 1) ^ -(numbers & 1)
    return unfolded
