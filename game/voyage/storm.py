"""What the great storm costs Home. Those on the shore stand for most of their kind, or all."""

from collections import Counter
from collections.abc import Mapping

from game.voyage.state import Voyage

_FEWEST_FOR_A_WARD = 2  # that are taken to be on the shore, so that one slip never loses the voyage


def toll(voyage: Voyage, saved: Mapping[str, int], lost: Mapping[str, int]) -> dict[str, int]:
    """How many of each are taken from Home, by the share of those on the shore who were not saved."""
    counts, shore = voyage.counts, Counter(saved) + Counter(lost)
    shore |= Counter(dict.fromkeys(voyage.tier.wards, _FEWEST_FOR_A_WARD))
    shares = {name: lost.get(name, 0) / shore[name] for name in shore if name in counts}
    taken = {name: round(counts[name] * voyage.tier.storm_toll * share) for name, share in shares.items()}
    return {name: count for name, count in taken.items() if count}


def made_good(taken: Mapping[str, int], aboard: Mapping[str, int]) -> Counter[str]:
    """Those who waited aboard take the places of their kind, one for one."""
    return Counter(taken) & Counter(aboard)


def losses(voyage: Voyage, saved: Mapping[str, int], lost: Mapping[str, int]) -> Counter[str]:
    """The toll, less what the boat makes good."""
    taken = toll(voyage, saved, lost)
    return Counter(taken) - made_good(taken, voyage.stores.aboard)


def survivors(voyage: Voyage, saved: Mapping[str, int], lost: Mapping[str, int]) -> Counter[str]:
    return Counter(voyage.counts) - losses(voyage, saved, lost)
