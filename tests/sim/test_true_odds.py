"""Danger marks play on a cut-out with most actors stilled. They must match the whole world's real turns."""

import random

import pytest

from game.sim import commands
from game.sim.asking.odds import Odds
from game.sim.spec.verbs import STEP
from game.sim.world import World
from tests.worlds import begin, drawn

RUNS = 150
CHOICES = {
    "reach": [1, 1, 3, 8],
    "pounce": [0, 0, 4, 8],
    "sight": [0, 8],
    "initiative": [0, 4, 9],
    "strength": [1, 9],
    "hunts": [[], ["human"], ["human", "sheep"]],
    "diet": [[], ["human"]],
    "follows": [[], [], ["human"]],
    "tracks": [False, True],
    "burns": [False, False, True],
    "escape_chance": [0, 0.5],
    "spreads_onto": [[], ["human", "grass"]],
    "spread_chance": [0, 0.5],
    "leaves": ["", "fire"],
    "lasts": [0, 0, 2],
    "becomes": ["", "fire"],
}


def any_world(dice, engine):
    """Wider than the cut-out, with the player in a crowd near one end."""
    cells = [[dice.choice("." * 40 + "WSFgg#") for _ in range(48)] for _ in range(7)]
    cells[3][8] = "@"
    changes = {
        name: {trait: dice.choice(values) for trait, values in CHOICES.items() if dice.random() < 0.6}
        for name in ("wolf", "sheep", "fox", "grass")
    }
    if dice.random() < 0.3:
        changes["events"] = [{"at": 1, "every": 1, "do": "clear:9:3"}]
    scenario = drawn("/".join(map("".join, cells)), grid=dice.choice(["square", "cross", "hex"]), **changes)
    world = begin(scenario, engine=engine)
    if dice.random() < 0.5:
        world.play()
    return world if world.now.player else any_world(dice, engine)


@pytest.mark.parametrize("seed", range(25))
def test_the_marks_are_the_real_chances(compiled, seed):
    world = any_world(random.Random(seed), compiled)
    odds, start = Odds(world), world.save()
    for _ in odds.refine():
        if odds.trials == RUNS:
            break
    deaths = dict.fromkeys(odds.chances, 0)
    steps = {word: commands.parse(word, world.scenario).subject for word in deaths}
    for run in range(RUNS):
        real = World(world.scenario, run, compiled)
        for word, step in steps.items():
            real.load(start)
            real.play(STEP, step)
            deaths[word] += not real.now.player
    assert odds.chances == pytest.approx({word: count / RUNS for word, count in deaths.items()}, abs=0.2)
