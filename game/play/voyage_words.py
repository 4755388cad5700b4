"""A voyage in words: how it stands, what an island offers, and what a win opens."""

from collections.abc import Iterable

from game.content.layers import name_from
from game.content.library import Library
from game.sim.goal import BONUS
from game.sim.scenario import Scenario
from game.sim.species import Species
from game.text.goals import clause_text, several
from game.text.words import counted, listed
from game.voyage import settling
from game.voyage.catalogue import Catalogue
from game.voyage.logbook import Journal
from game.voyage.run import MOST_UNDONE, STOPS, Voyage


def species_named(library: Library, name: str) -> Species | None:
    """None if its mod has gone."""
    return next((one for one in library.all_species if one.id == name), None)


def label_of(library: Library, name: str) -> str:
    return species.label if (species := species_named(library, name)) else name_from(name)


def group_of(library: Library, name: str, count: int) -> str:
    return several(species, count) if (species := species_named(library, name)) else f"{name_from(name)} ×{count}"


def standing(voyage: Voyage) -> str:
    match voyage.phase:
        case "won":
            return f"home, with {counted(voyage.score, 'point')}"
        case "lost":
            return f"lost at stop {len(voyage.legs)}, {voyage.legs[-1].scenario.name}"
        case "island":
            return f"stop {voyage.stop}, {voyage.legs[-1].scenario.name}"
    return "in sight of home" if voyage.phase == "home" else f"bound for stop {voyage.stop}"


def terms_of(voyage: Voyage, catalogue: Catalogue) -> str:
    """All that another player needs to sail the same one."""
    tier = catalogue.tiers[voyage.tier - 1].name if voyage.tier <= len(catalogue.tiers) else f"Tier {voyage.tier}"
    kit = catalogue.kits[voyage.kit].name if voyage.kit in catalogue.kits else name_from(voyage.kit)
    return " · ".join(
        [f"{'Daily' if voyage.is_daily else 'Seed'} {voyage.seed}", tier, kit, *["Relaxed"] * voyage.is_relaxed]
    )


def cost_of_leaving(voyage: Voyage) -> str:
    if voyage.stop == STOPS:
        return "The last task cannot be skipped. If you sail now, the voyage is lost."
    if voyage.must_do_the_task:
        return f"You have left {counted(MOST_UNDONE, 'task')} undone already. If you sail now, the voyage is lost."
    more = MOST_UNDONE - voyage.undone - 1
    left = f"You may leave {more} more undone after it." if more else "You must then do every task that is left."
    return f"The task is not done, so you will get no settlers and no boon. {left}"


def task_and_bonus(scenario: Scenario) -> tuple[str, str]:
    stages: dict[int, list[str]] = {}
    for goal, stage, _, _ in scenario.goal.clauses() if scenario.goal else ():
        text = clause_text(goal, scenario) + (f" for {goal.turns} turns" if goal.then and not goal.is_a_race else "")
        stages.setdefault(stage, []).append(text[0].lower() + text[1:])
    bonus = " and ".join(stages.pop(BONUS, []))
    task = ", then ".join(" and ".join(texts) for texts in stages.values())
    return task[:1].upper() + task[1:], bonus[:1].upper() + bonus[1:]


def needs(name: str, catalogue: Catalogue) -> str:
    """What it must have to eat at home, of all that a voyage can bring."""
    foods = [food for food in settling.food_web(catalogue).get(name, ()) if food in catalogue.settlers]
    return " or ".join(_lower(dict.fromkeys(foods), catalogue))


def prospect(voyage: Voyage, reward: str, catalogue: Catalogue) -> tuple[int, str]:
    """The points that those settlers would add to the forecast, and why."""
    before, after = (settling.forecast(names, catalogue) for names in (voyage.settlers, [*voyage.settlers, reward]))
    gain, web = sum(after.values()) - sum(before.values()), settling.food_web(catalogue)
    if reward in before:
        return gain, "You have some already, and a species counts once."
    if reward not in catalogue.settlers:
        return gain, "These cannot settle at home."
    if not after[reward]:
        worth = catalogue.settlers[reward].points
        return gain, f"Would starve as things are. Worth {worth} once you have {needs(reward, catalogue)}."
    if fed := [name for name in before if after[name] > before[name]]:
        return gain, f"Would last, and feed your {listed(_lower(fed, catalogue))}."
    if eaters := [name for name in catalogue.settlers if reward in web.get(name, ())]:
        return gain, f"Would last, and could feed {listed(_lower(eaters, catalogue))}."
    return gain, "Would last at home."


def opened_by(voyage: Voyage, earlier: Journal, catalogue: Catalogue) -> list[str]:
    """The names of the tiers and kits that this win adds to those of the other voyages."""
    later = Journal([voyage, *earlier.voyages], [])
    tiers = catalogue.tiers[earlier.open_tiers(catalogue) : later.open_tiers(catalogue)]
    kits = [name for name in later.open_kits(catalogue) if name not in earlier.open_kits(catalogue)]
    return [*(f"the tier {tier.name}" for tier in tiers), *(f"the {catalogue.kits[name].name} kit" for name in kits)]


def _lower(names: Iterable[str], catalogue: Catalogue) -> list[str]:
    found = [(name, species_named(catalogue.library, name)) for name in names]
    return [(one.plural or one.label.lower()) if one else name for name, one in found]
