"""Laying screens out by cutting rectangles."""

import math

from pygame import FRect, Rect


def cut_top(rect: FRect, height: float, gap: float = 0) -> FRect:
    """Takes a slice off a rectangle, and returns the slice. So do its three siblings."""
    piece = FRect(rect.x, rect.y, rect.width, height)
    rect.y, rect.height = rect.y + height + gap, rect.height - height - gap
    return piece


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> FRect:
    piece = FRect(rect.x, rect.bottom - height, rect.width, height)
    rect.height -= height + gap
    return piece


def cut_left(rect: FRect, width: float, gap: float = 0) -> FRect:
    piece = FRect(rect.x, rect.y, width, rect.height)
    rect.x, rect.width = rect.x + width + gap, rect.width - width - gap
    return piece


def cut_right(rect: FRect, width: float, gap: float = 0) -> FRect:
    piece = FRect(rect.right - width, rect.y, width, rect.height)
    rect.width -= width + gap
    return piece


def tiles(rect: FRect, count: int, columns: int, height: float, gap: float = 8) -> list[FRect]:
    """Equal places in reading order, from the top of a rectangle."""
    width = (rect.width + gap) / columns
    return [
        FRect(rect.x + index % columns * width, rect.y + index // columns * (height + gap), width - gap, height)
        for index in range(count)
    ]


def row_of(rect: FRect, count: int, gap: float = 8) -> list[FRect]:
    return tiles(rect, count, count, rect.height, gap)


def around(inner: Rect, outer: Rect) -> list[Rect]:
    """The four parts of a rectangle that lie round another inside it. Some may be empty."""
    return [
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]


def round_step(span: float, count: int) -> int:
    """A step of 1, 2 or 5 times a power of ten that cuts a span into at most so many parts."""
    least = max(1.0, span / count)
    power = 10 ** math.floor(math.log10(least))
    return int(next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least))
