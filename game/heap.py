"""Keeps glibc from holding on to freed memory. On a million cells that would be over 100 MiB."""

import ctypes
import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_IN_THE_HEAP = 8 * 2**20  # A picture of 1920×1080 just fits.


def tune() -> None:
    _ask("mallopt", _M_ARENA_MAX, 1)  # or each thread has a heap, and what one frees no other can use
    _ask("mallopt", _M_MMAP_THRESHOLD, _LARGEST_IN_THE_HEAP)  # or a turn's passing arrays leave gaps among its records
    _ask("mallopt", _M_TRIM_THRESHOLD, 2 * _LARGEST_IN_THE_HEAP)  # as glibc would itself, but for the last line


def give_back_the_gaps() -> None:
    _ask("malloc_trim", 0)


def _ask(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # It is another C library.
            ctypes.CDLL(None)[function](*arguments)
