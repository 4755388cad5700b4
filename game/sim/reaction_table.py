"""The species' reactions, turned into the one table that the rules read."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from game.sim.spec.reaction import NEWBORNS, TRIGGERS, Reaction
from game.sim.spec.scenario import Scenario, Season
from game.sim.spec.species import Ground, Species
from game.sim.state.arrays import KINDS
from game.sim.state.dice import CERTAIN
from game.sim.state.table_rows import EITHER, ReactionRow

_ROW = np.dtype(ReactionRow)


class ReactionTable(NamedTuple):
    rows: NDArray[Any]
    whom: NDArray[np.uint8]  # by row and kind. That of an empty cell says whether it fits with no other.

    @classmethod
    def of(cls, scenario: Scenario, traits_by_season: Iterable[NDArray[Any]]) -> "ReactionTable":
        """Each season has only the rows that hold in it, and its traits are told where each species' lie."""
        found: list[tuple[int, Reaction]] = []
        for season, traits in zip(scenario.seasons or (None,), traits_by_season, strict=True):
            for kind, species in enumerate(scenario.during(season).species, 1):
                if own := list(_in_lists(species, season)):
                    traits["first_reaction"][kind], traits["end_of_reactions"][kind] = len(found), len(found) + len(own)
                    traits["triggers"][kind] = sum({1 << TRIGGERS.index(reaction.when) for _, reaction in own})
                    found += own
        whom = np.zeros((len(found), KINDS), np.uint8)
        for row, (_, reaction) in zip(whom, found, strict=True):
            if reaction.whom is None:
                row[: len(scenario.species) + 1] = 1
            else:
                row[[scenario.kind_named(name) for name in reaction.whom]] = 1
        return cls(np.array([_row(*one, scenario) for one in found], _ROW), whom.ravel())


def lists_of(species: Species) -> list[str]:
    """Each boon that gives it reactions, and last its own, which has no name."""
    return sorted(dict.fromkeys(reaction.boon for reaction in species.on), key=lambda boon: not boon)


def ground_bits(names: Collection[str], grounds: Iterable[Ground]) -> int:
    return sum(1 << index for index, ground in enumerate(grounds) if ground.id in names)


def _in_lists(species: Species, season: Season | None) -> Iterator[tuple[int, Reaction]]:
    for number, boon in enumerate(lists_of(species)):
        yield from (
            (number, one) for one in species.on if one.boon == boon and one.holds_in(season.name if season else None)
        )


def _row(number: int, reaction: Reaction, scenario: Scenario) -> tuple[int, ...]:
    numbers = structs.asdict(reaction)
    numbers |= {effect: scenario.kind_named(numbers[effect]) if numbers[effect] else 0 for effect in NEWBORNS}
    numbers |= {key: EITHER for key in ("carrying", "helpless") if numbers[key] is None}
    numbers |= {
        "when": TRIGGERS.index(reaction.when),
        "list": number,
        "chance": round(reaction.chance * CERTAIN),
        "ground": -1 if reaction.ground is None else ground_bits(reaction.ground, scenario.grounds),
        "paint": scenario.ground_named(reaction.paint) + 1 if reaction.paint else 0,
    }
    return tuple(numbers[name] for name in _ROW.names or ())
