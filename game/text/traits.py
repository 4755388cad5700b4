"""The traits that are numbers, and changes of traits, in words."""

from collections.abc import Sequence
from typing import Any

from game.language import grouped, later, tr
from game.sim.spec.amendment import PREFIX, Amendment
from game.sim.spec.scenario import Scenario

# In the order of the sliders.
NAMES = {
    "strength": later("Strength"),
    "initiative": later("Initiative"),
    "sight": later("Sight"),
    "move_chance": later("Chance to move"),
    "reach": later("Reach"),
    "flee_chance": later("Chance to flee"),
    "escape_chance": later("Chance to escape"),
    "hungry_after": later("Turns until hungry"),
    "starve_after": later("Turns until starved"),
    "matures_at": later("Age of first young"),
    "litter_pause": later("Turns between litters"),
    "breed_every": later("Turns between lone births"),
    "crowd_limit": later("Crowd limit"),
    "lifespan": later("Lifespan"),
    "spread_chance": later("Chance to spread"),
    "spread_tries": later("Tries at spreading"),
    "sprout_chance": later("Chance to sprout"),
    "shell": later("Shell"),
    "boost": later("Strength for its eater"),
    "pounce": later("Length of pounce"),
    "winded": later("Rest after a miss"),
    "rests": later("Rest after a meal"),
    "lasts": later("Turns that it lasts"),
    "wanes": later("Turns to lose a strength"),
    "stuns": later("Turns that it stuns"),
    "carries": later("Loads carried"),
    "throws": later("Length of throw"),
    "hearts": later("Hearts"),
    "bolts": later("Length of bolt"),
    "dives": later("Turns until it dives"),
}


def name_of(trait: str) -> str:
    return tr(NAMES[trait]) if trait in NAMES else trait


def amount(trait: str, value: float) -> str:
    """A whole number that has been inherited keeps a fraction."""
    if trait.endswith("_chance"):
        return f"{100 * value:.3g}%"
    return grouped(value, ",.1f") if value % 1 else grouped(int(value))


def intervention(word: str, scenario: Scenario) -> str:
    """A `set:`, an `add:`, a `cull:` or a `clear:SPECIES`."""
    names = {one.id: tr(one.label) for one in scenario.species}
    match word.split(":"):
        case ["add", name, heads]:
            return tr("{species}: {n} brought in", species=names.get(name, name), n=heads)
        case ["cull", name, share]:
            return tr("{species}: {share} removed", species=names.get(name, name), share=share)
    if not word.startswith(PREFIX):
        return tr("{species}: all removed", species=names.get(word.partition(":")[2], word))
    species, path, value = Amendment.read(word)
    return trait_set(names.get(species, species), path, value, word.partition("=")[2])


def trait_set(species: str, path: Sequence[str], value: Any, as_typed: str) -> str:
    trait = ".".join(path)
    shown = amount(trait, value) if trait in NAMES else as_typed
    return tr("{species}: {trait:lower} set to {value}", species=species, trait=name_of(trait), value=shown)
