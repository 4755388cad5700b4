"""`set:`, which changes one trait of one species while a world runs."""

import json
import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from game.errors import InputError, as_text, unknown
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import FIXED, RANGES, Species
from game.sim.spec.trait_checks import species_problems

PREFIX = "set:"
_LONGEST = 2000
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Species) if field.name not in ("id", "ancestors")}
_DEPTHS = {"varies": 1, "costs": 2}  # how many more parts a key may have


class Amendment(NamedTuple):
    species: str
    path: tuple[str, ...]  # a trait, and any keys within it
    value: Any

    @classmethod
    def read(cls, word: str) -> "Amendment":
        key, equals, text = as_text(word).removeprefix(PREFIX).partition("=")
        table, *parts = key.strip().split(".")
        if not equals or table != "species" or len(parts) < 2 or len(word) > _LONGEST:
            raise InputError("write it as set:species.ID.TRAIT=VALUE; only a species' traits can change in play")
        species, trait, *within = parts
        if trait in (*FIXED, "tags", "like"):
            raise InputError(f"{trait} cannot change in play")
        if trait not in _TYPES:
            raise InputError(unknown("trait", trait, _TYPES))
        if len(within) > _DEPTHS.get(trait, 0):
            raise InputError(f"{'.'.join(parts[1:-1])} is not a table")
        return cls(species, (trait, *within), _value(text.strip()))

    @property
    def key(self) -> str:
        return ".".join(("species", self.species, *self.path))

    @property
    def word(self) -> str:
        """With no space in it, as commands are kept between spaces."""
        value = json.dumps(self.value, ensure_ascii=False, separators=(",", ":"))
        return f"{PREFIX}{self.key}=" + re.sub(r"\s", lambda space: f"\\u{ord(space[0]):04x}", value)

    def on(self, species: Species) -> Species:
        trait = self.path[0]
        try:
            value = msgspec.convert(_placed(getattr(species, trait), self.path[1:], self.value), _TYPES[trait])
        except msgspec.ValidationError as error:
            wanted = f"does not fit ({error})"
            if trait in RANGES:
                whole = "" if trait.endswith("_chance") else "whole "
                wanted = "is not a {}number from {} to {}".format(whole, *RANGES[trait])
            raise InputError(f"{'.'.join(self.path)}: {str(self.value)[:40]} {wanted}") from None
        return replace(species, **{trait: value})


def _value(text: str) -> Any:
    """JSON or TOML, or else plain text, as shells strip quotes."""
    for read in (json.loads, lambda text: tomllib.loads(f"value = {text}")["value"]):
        with suppress(ValueError, TypeError, RecursionError):
            json.dumps(value := read(text), ensure_ascii=False).encode()  # A date, for one, could not be saved.
            return value
    return text


def _placed(table: Any, path: tuple[str, ...], value: Any) -> Any:
    return table | {path[0]: _placed(table.get(path[0], {}), path[1:], value)} if path else value


def in_force(words: Iterable[str], latest: str) -> tuple[str, ...]:
    """A change takes the place of an earlier one with the same key."""
    key = latest.partition("=")[0] + "="
    return *(word for word in words if not word.startswith(key)), latest


def amended(origin: Scenario, words: tuple[str, ...]) -> Scenario:
    """As with `--set`, a season that has its own value of the trait keeps it."""
    cast = {one.id: one for one in origin.species}
    seasons = [{one.id: one for one in season.species} for season in origin.seasons]
    for change in map(Amendment.read, words):
        name, trait = change.species, change.path[0]
        usual = origin.named(name)
        cast[name] = change.on(cast[name])
        if problems := list(species_problems(cast[name], origin.species, [ground.id for ground in origin.grounds])):
            raise InputError(*problems)
        for season, changed in zip(origin.seasons, seasons, strict=True):
            if any(one.id == name and getattr(one, trait) == getattr(usual, trait) for one in season.species):
                changed[name] = change.on(changed[name])
    year = (replace(one, species=tuple(own.values())) for one, own in zip(origin.seasons, seasons, strict=True))
    return replace(origin, species=tuple(cast.values()), seasons=tuple(year), changes=words) if words else origin
