"""Two more loops that must be fast on large worlds, written like the rules: the hash, and packing events."""

from typing import Final

from game.sim.state import NOWHERE, Array, State

DIGEST_MASK: Final = 2**63 - 1
LOW_HALF: Final = 2**32 - 1
RECENT_FORMS: Final = 4096


def digest_bodies(world: State) -> int:
    """Every living organism's fields, in the order of the line-up."""
    digest = 0
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if cell != NOWHERE:
            body = world.body[cell]
            times = ((body.born & LOW_HALF) | (body.fed << 32)) * 0x5851F42D4C957F2D
            rest = ((body.bred << 32) | cell) * 0x27BB2EE687B0B0FD ^ (body.strength << 8 | world.kind[cell])
            digest = ((digest ^ (digest >> 29) ^ times ^ rest) * 0x3C6EF372FE94F82B) & DIGEST_MASK
    return digest


def find_forms(words: Array[int], recent: Array[int], forms: Array[int], codes: Array[int], hops: Array[int]) -> int:
    """Splits each event into its form (all but where it happened) and the hop from the last one's place.

    `words` is the events, as two 64-bit words each. A turn has few forms, so `codes` refers to them by number, and
    `recent` remembers them by hash. Returns how many there are in `forms`.
    """
    count = last = 0
    for index in range(len(codes)):
        places, rest = words[2 * index], words[2 * index + 1]
        at = places & LOW_HALF
        reach = (places >> 32) - at
        slot = (((rest ^ (rest >> 31) ^ (reach << 20)) * 0x2545F4914F6CDD1D) >> 51) & (RECENT_FORMS - 1)
        code = recent[slot]
        if code >= count or forms[2 * code] != reach or forms[2 * code + 1] != rest:
            code = recent[slot] = count
            forms[2 * code], forms[2 * code + 1] = reach, rest
            count += 1
        codes[index] = code
        hops[index] = ((at - last) << 1) ^ ((at - last) >> 63)
        last = at
    return count
