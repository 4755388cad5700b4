"""More loops that must be fast on large worlds, written like the rules: the hash, and packing events."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.state.arrays import NOWHERE, WALL, Array, State, prefetch
from game.sim.state.events import TURN
from game.sim.state.genes import NUMBERS

DIGEST_MASK: Final = 2**63 - 1
LOW_HALF: Final = 2**32 - 1
RECENT_FORMS: Final = 4096
LONG_HOP: Final = 255
_LOOK_AHEAD: Final = 64


def digest_bodies(world: State) -> int:
    """Every living organism's fields, in the order of the line-up."""
    digest = 0
    for place in range(world.now.lined_up):
        prefetch(world.body, world.line[place + _LOOK_AHEAD])  # The line always has room to spare.
        cell = world.line[place]
        body = world.body[cell]
        fields = DIGEST_MASK & (
            ((body.born & LOW_HALF) | (body.fed << 32)) * 0x5851F42D4C957F2D
            ^ ((body.bred & LOW_HALF) | (body.strength << 32)) * 0x27BB2EE687B0B0FD
            ^ (cell << 8 | world.kind[cell])
        )
        # All ones, or all zeros at a gap that the dead have left: a branch on that would be mispredicted.
        alive = (NOWHERE - cell) >> 63
        digest = (digest ^ ((fields ^ (fields >> 32)) & alive)) * (0x3C6EF372FE94F82A & alive | 1) & DIGEST_MASK
    return digest ^ digest_genes(world) if len(world.varied) else digest


def digest_genes(world: State) -> int:
    digest, length, genes = 0, NUMBERS * len(world.varied), world.genes
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if world.has_genes[world.kind[cell]]:  # A gap in the line is a wall, which has none.
            for at in range(cell * length, (cell + 1) * length, NUMBERS):
                numbers = (genes[at] << 31) + (genes[at + 1] << 16) + genes[at + 2]
                digest = ((digest ^ (digest >> 32)) * 0x5851F42D4C957F2D + numbers) & DIGEST_MASK
    return digest


class Packing(NamedTuple):
    """An event is its *form*, which is all but where it happened, and its *hop* from the previous event's cell."""

    forms: Array[int]  # two words each; a turn has few
    recent: Array[int]  # forms' numbers, by hash
    codes: Array[int]  # each event's form, by number
    hops: Array[int]  # zigzag-coded, or LONG_HOP for the next of `long_hops`
    long_hops: Array[int]

    @classmethod
    def of(cls, events: int, expose: Callable[[NDArray[Any]], Any]) -> "Packing":
        forms, recent = np.empty(2 * events, np.int64), np.zeros(RECENT_FORMS, np.uint32)
        columns: list[NDArray[Any]] = [np.empty(events, width) for width in (np.uint32, np.uint8, np.uint32)]
        return cls(expose(forms), expose(recent), *map(expose, columns))


def split_events(words: Array[int], into: Packing) -> int:
    """`words` is the events, as two 64-bit words each. Returns how many forms there were."""
    forms, count, long_count, last = into.forms, 0, 0, 0
    for index in range(len(into.codes)):
        prefetch(words, 2 * (index + _LOOK_AHEAD))
        places, rest = words[2 * index], words[2 * index + 1]
        at = places & LOW_HALF
        reach = (places >> 32) - at
        slot = (((rest ^ (reach << 40)) * 0x2545F4914F6CDD1D) >> 52) & (RECENT_FORMS - 1)
        code = into.recent[slot]
        if code >= count or forms[2 * code] != reach or forms[2 * code + 1] != rest:
            code = into.recent[slot] = count
            forms[2 * code], forms[2 * code + 1] = reach, rest
            count += 1
        hop = ((at - last) << 1) ^ ((at - last) >> 63)
        into.codes[index], into.hops[index], into.long_hops[long_count] = code, min(hop, LONG_HOP), hop
        long_count += hop >= LONG_HOP
        last = at
    return count


def join_events(world: State, packed: Packing, words: Array[int]) -> int:
    """The other way. Returns how many of them begin a turn, or -1 if any other lies off the board."""
    forms, kinds, at, long_count, turns = packed.forms, world.kind, 0, 0, 0
    for index in range(len(packed.codes)):
        code, hop = packed.codes[index], packed.hops[index]
        if hop == LONG_HOP:
            hop, long_count = packed.long_hops[long_count], long_count + 1
        at += (hop >> 1) ^ -(hop & 1)
        to, rest = at + forms[2 * code], forms[2 * code + 1]
        if not (0 <= at < len(kinds) and 0 <= to < len(kinds)):
            return -1
        if rest & 0xFF == TURN:
            turns += 1
        elif kinds[at] == WALL or kinds[to] == WALL:
            return -1
        words[2 * index], words[2 * index + 1] = at | to << 32, rest
    return turns
