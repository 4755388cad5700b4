"""A goal in words."""

from game.language import later, tr, trn
from game.sim.spec.goal import BONUS, Goal
from game.sim.spec.scenario import Scenario
from game.text.words import both, capitalised, in_turn, listed, several, uncapitalised

_CLAUSES = {
    "survive": later("Survive"),
    "reach": later("Reach {place}"),
    "clear": later("Get rid of every {names:lower}"),
    "keep": later("Keep {counts} alive"),
    "spare": later("Lose no {names:lower}"),
    "deliver": later("Bring {some} to {place}"),
    "breed": later("See {some} born"),
    "rescue": later("Save all that you can"),
}
_FOR_SCRIPTS = _CLAUSES | {"clear": later("Leave no {names}"), "spare": later("Lose no {names}")}


def goal_text(scenario: Scenario, for_scripts: bool = True) -> str | None:
    """All of it, in one line. Scripts may match on what the commands print, so only the window has the freer words."""
    if not scenario.goal:
        return None
    stages: dict[int, list[str]] = {}
    for goal, stage, _, _ in scenario.goal.clauses():
        stages.setdefault(stage, []).append(uncapitalised(timed(goal, scenario, for_scripts=for_scripts)))
    bonus = listed(stages.pop(BONUS, []))
    text = in_turn([*map(listed, stages.values()), *([tr("sail")] if scenario.boat else [])])
    return capitalised(tr("{task} (bonus: {bonus})", task=text, bonus=bonus) if bonus else text)


def timed(goal: Goal, scenario: Scenario, turn: int = 0, for_scripts: bool = False) -> str:
    """One clause, with the turns that are left of it."""
    clause = clause_text(goal, scenario, for_scripts)
    if not goal.turns:
        return clause
    turns = max(0, goal.turns - turn)
    if goal.is_a_race:
        return trn("{task} within {n} turn", "{task} within {n} turns", turns, task=clause)
    return trn("{task} for {n} turn", "{task} for {n} turns", turns, task=clause)


def clause_text(goal: Goal, scenario: Scenario, for_scripts: bool = False) -> str:
    """One clause, without its turns."""
    species = [scenario.named(name) for name in goal.species]
    place = tr("the boat") if goal.place in (None, scenario.boat) else tr("the flag")
    names = both(tr(one.label) for one in species)
    counts = names if for_scripts and goal.count == 1 else both(several(one, goal.count) for one in species)
    some = several(species[0], goal.count) if len(species) == 1 else tr("{n} of {names}", n=goal.count, names=names)
    return tr(
        (_FOR_SCRIPTS if for_scripts else _CLAUSES)[goal.kind], place=place, names=names, counts=counts, some=some
    )
