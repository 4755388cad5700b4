"""Checks that a species' traits name only what its world has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from game.errors import MOST_PROBLEMS, unknown
from game.sim.spec.reaction import MAX_REACTIONS, NEWBORNS
from game.sim.spec.species import GROUND_LISTS, HERITABLE, SPECIES_LISTS, SUCCESSORS, Species

_MOST_LISTS = 24


def species_problems(species: Species, cast: Sequence[Species], grounds: Sequence[str]) -> Iterator[str]:
    kinds = [one.id for one in cast]
    for trait in SPECIES_LISTS:
        yield from unknown_names(trait, "species", getattr(species, trait), kinds)
    for trait in SUCCESSORS:
        if name := getattr(species, trait):
            yield from not_played(trait, [name], cast)
    for trait in GROUND_LISTS:
        yield from unknown_names(trait, "ground", getattr(species, trait), grounds)
    yield from _reactions(species, cast, grounds)
    yield from unknown_names("paints", "ground", filter(None, [species.paints]), grounds)
    yield from _heritable("varies", species.varies)
    yield from _heritable("costs", species.costs)
    for cause, prices in species.costs.items():
        yield from _heritable(f"costs.{cause}", prices)


def _reactions(species: Species, cast: Sequence[Species], grounds: Sequence[str]) -> Iterator[str]:
    counted: Counter[str] = Counter()
    for reaction in species.on:
        counted[reaction.boon] += 1
        key = f"on[{counted[reaction.boon]}]"
        if counted[reaction.boon] > MAX_REACTIONS:
            yield f"on: it has more than the limit of {MAX_REACTIONS} reactions"
            return
        yield from (f"{key}.{problem}" for problem in reaction.mismatches())
        yield from unknown_names(f"{key}.whom", "species", reaction.whom or (), [one.id for one in cast])
        yield from unknown_names(f"{key}.ground", "ground", reaction.ground or (), grounds)
        yield from unknown_names(f"{key}.paint", "ground", filter(None, [reaction.paint]), grounds)
        for effect in NEWBORNS:
            yield from not_played(f"{key}.{effect}", filter(None, [getattr(reaction, effect)]), cast)
    if len(counted) > _MOST_LISTS:
        yield f"on: more than the limit of {_MOST_LISTS} boons give it reactions"


def _heritable(key: str, traits: Iterable[str]) -> Iterator[str]:
    for trait in islice((trait for trait in traits if trait not in HERITABLE), MOST_PROBLEMS):
        if trait in Species.__struct_fields__:
            yield f"{key}: {trait} cannot vary; choose from {', '.join(HERITABLE)}"
        else:
            yield f"{key}: {unknown('trait', trait, HERITABLE)}"


def unknown_names(key: str, what: str, names: Iterable[str], known: Sequence[str]) -> Iterator[str]:
    strangers = islice((name for name in names if name not in known), MOST_PROBLEMS)
    return (f"{key}: {unknown(what, name, known)}" for name in strangers)


def not_played(key: str, names: Iterable[str], cast: Sequence[Species]) -> Iterator[str]:
    played = {one.id: one.played for one in cast}
    for name in names:
        yield from unknown_names(key, "species", [name], list(played))
        if played.get(name):
            yield f"{key}: {name} is played, and there is one player at most"
