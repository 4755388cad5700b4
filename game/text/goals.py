"""A goal in words."""

from game.sim.goal import BONUS, Goal
from game.sim.scenario import Scenario
from game.sim.species import Species
from game.text.words import counted, listed


def goal_text(scenario: Scenario) -> str | None:
    """All of it, in one line."""
    if not scenario.goal:
        return None
    stages: dict[int, list[str]] = {}
    for goal, stage, _, _ in scenario.goal.clauses():
        time = f" {'within' if goal.is_a_race else 'for'} {counted(goal.turns, 'turn')}" if goal.turns else ""
        stages.setdefault(stage, []).append(_uncapitalised(clause_text(goal, scenario)) + time)
    bonus = f" (bonus: {listed(stages.pop(BONUS))})" if BONUS in stages else ""
    text = ", then ".join([*map(listed, stages.values()), *(["sail"] if scenario.boat else [])]) + bonus
    return text[0].upper() + text[1:]


def clause_text(goal: Goal, scenario: Scenario) -> str:
    """One clause, without its turns."""
    species = [scenario.of(scenario.kind_named(name)) for name in goal.species]
    place = "the boat" if goal.place in (None, scenario.boat) else "the flag"
    names = " and ".join(one.label for one in species)
    counts = names if goal.count == 1 else " and ".join(several(one, goal.count) for one in species)
    any_of = several(species[0], goal.count) if len(species) == 1 else f"{goal.count} of {names}"
    return {
        "survive": "Survive",
        "reach": f"Reach {place}",
        "clear": f"Leave no {names}",
        "keep": f"Keep {counts} alive",
        "spare": f"Lose no {names}",
        "deliver": f"Bring {any_of} to {place}",
        "breed": f"See {any_of} born",
    }[goal.kind]


def several(species: Species, count: int) -> str:
    if count == 1:
        return f"1 {species.label.lower()}"
    return f"{count} {species.plural}" if species.plural else f"{species.label} ×{count}"


def _uncapitalised(text: str) -> str:
    return text[0].lower() + text[1:]
