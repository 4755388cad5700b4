"""A goal in words."""

from game.sim.scenario import Scenario
from game.text.words import counted


def goal_text(scenario: Scenario) -> str | None:
    goal = scenario.goal
    if goal is None:
        return None
    names = " and ".join(scenario.of(scenario.kind_named(name)).label for name in goal.species)
    turns = counted(goal.turns, "turn")
    return {
        "survive": f"Survive for {turns}",
        "reach": f"Reach the flag within {turns}",
        "clear": f"Leave no {names} within {turns}",
        "keep": f"Keep {names} alive for {turns}",
    }[goal.kind]
