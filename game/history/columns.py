"""Columns of whole numbers as compressed bytes. Each is split into byte planes, in which zstd finds the most."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
import zstandard
from numpy.typing import NDArray

from game.errors import InputError

_Layout = list[tuple[int, list[bytes]]]
_HASTY = zstandard.ZstdCompressionParameters.from_level(-20)
_FAST = zstandard.ZstdCompressionParameters.from_level(1, min_match=7, hash_log=8)


class DamageError(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"the save is damaged: {cause}")


def squeeze(columns: Sequence[NDArray[Any]], hasty: bool = False) -> bytes:
    """No number may be negative. Haste saves a third of the time, and takes twice the room."""
    layout = msgspec.msgpack.encode([(len(column), _planes(column)) for column in columns])
    packed = zstandard.ZstdCompressor(compression_params=_HASTY if hasty else _FAST).compress(layout)
    # Copied, since zstandard keeps the room that it set aside for the worst case.
    return bytes(memoryview(packed))


def _planes(column: NDArray[Any]) -> list[memoryview]:
    shifts = range(0, int(column.max(initial=0)).bit_length(), 8)
    return [np.ascontiguousarray(column >> shift if shift else column, np.uint8).data for shift in shifts]


def unsqueeze(packed: bytes, count: int, most: int) -> list[NDArray[np.int64]]:
    """Exactly `count` columns, of at most `most` numbers in all."""
    try:
        if not 0 <= zstandard.frame_content_size(packed) <= 8 * most:
            raise DamageError("a turn claims to be larger than its board allows")
        layout = msgspec.msgpack.decode(zstandard.decompress(packed), type=_Layout)
    except (zstandard.ZstdError, msgspec.DecodeError):
        raise DamageError("a turn cannot be unpacked") from None
    fits = all(length >= 0 and len(planes) <= 8 and {*map(len, planes)} <= {length} for length, planes in layout)
    if not fits or len(layout) != count or sum(length for length, _ in layout) > most:
        raise DamageError("a turn has the wrong shape")
    columns = []
    for length, planes in layout:
        digits = np.zeros((length, 8), np.uint8)
        for place, plane in enumerate(planes):
            digits[:, place] = np.frombuffer(plane, np.uint8)
        columns.append(digits.view("<i8").ravel())
    return columns


def zigzag(numbers: NDArray[Any]) -> NDArray[Any]:
    """Small numbers of either sign, as small positive ones."""
    folded: NDArray[Any] = (numbers << 1) ^ (numbers >> (8 * numbers.itemsize - 1))
    return folded


def unzigzag(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    return (numbers >> 1) ^ -(numbers & 1)


def require(sound: Any, what: str) -> None:
    if not np.all(sound):
        raise DamageError(what)


def within(numbers: NDArray[Any], low: int, high: int) -> bool:
    return not len(numbers) or bool(low <= numbers.min() and numbers.max() <= high)
