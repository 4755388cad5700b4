"""The inspector puts the rules of a meeting into words, and its warnings and promises of a meal must be true."""

import pytest

from game.sim.asking.portrait import portray
from game.text.meeting import forecast
from tests.worlds import drawn, library, play_out

WILD = [species for species in library().species if not species.played]
# The other two change where he goes and who is left there, and not how a meeting ends.
ABILITIES = [None, *(ability for ability in library().abilities if ability not in ("speed", "purge"))]


def foretold(scenario, moves):
    """Whether each line that the inspector shows warns of death, by its first words."""
    before = play_out(scenario, moves)
    other = portray(before.world, before.world.now.player + 1)
    lines = forecast(other.rehearsal, other.species, scenario.grounds[0], scenario.of(before.human.kind), scenario)
    return {text.partition(":")[0]: kills for text, kills in lines}


def can_die(scenario, moves):
    return any(play_out(scenario, moves, seed).human is None for seed in range(12))


@pytest.mark.parametrize("ability", ABILITIES)
def test_a_warning_is_given_exactly_when_he_can_die(ability):
    switch = "ability" if ability else ""
    for species in WILD:
        for strength in (1, 5, 10):
            traits = {"human": {"strength": strength}, "ability": ability or "potion"}
            still, moving = (drawn(f"@{species.glyph}", held, **traits) for held in ([species.id], []))
            attack, wait = foretold(still, switch), foretold(moving, switch)
            case = (species.id, strength)
            assert attack.get("Attack it", attack.get("Step on it")) == can_die(still, f"{switch} right"), case
            is_warned = wait.get("If it attacks", False) or wait.get("Stand beside it", False)
            behind = drawn(f"{species.glyph}@.h", **traits)  # A tracker goes through him for its prey.
            assert is_warned == (can_die(moving, f"{switch} wait") or can_die(behind, f"{switch} wait")), case


def test_a_meal_is_promised_exactly_when_he_would_have_one():
    for species in (one for one in WILD if not one.escape_chance and not one.poisonous):
        for ground in ("..", ".~"):
            human = {"strength": 20, "diet": ["sheep", "dandelion"], "starve_after": 9, "habitat": ["meadow"]}
            scenario = drawn(f"@{species.glyph}", [species.id], ground, human=human)
            start = play_out(scenario, "")
            cell = start.human.cell + 1
            under = scenario.grounds[start.world.ground[cell]]
            other, you = portray(start.world, cell), scenario.of(start.human.kind)
            text, _ = next(forecast(other.rehearsal, other.species, under, you, scenario))
            is_promised = "a meal" in text or "you eat it" in text
            assert is_promised == bool(play_out(scenario, "right").world.now.meals), text
