"""A voyage in words: how it stands, what an island offers, and what a win opens."""

from collections.abc import Iterable

from game.content.layers import name_from
from game.content.library import Library
from game.language import tr, trn
from game.sim.spec.goal import BONUS
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.text.goals import clause_text, timed
from game.text.words import both, capitalised, either, in_turn, listed, several, uncapitalised
from game.voyage import settling
from game.voyage.catalogue import Catalogue
from game.voyage.logbook import Journal
from game.voyage.run import MOST_UNDONE, STOPS, Voyage


def species_named(library: Library, name: str) -> Species | None:
    """None if its mod has gone."""
    return next((one for one in library.all_species if one.id == name), None)


def label_of(library: Library, name: str) -> str:
    return tr(species.label) if (species := species_named(library, name)) else name_from(name)


def group_of(library: Library, name: str, count: int) -> str:
    return several(species, count) if (species := species_named(library, name)) else f"{name_from(name)} ×{count}"


def standing(voyage: Voyage) -> str:
    match voyage.phase:
        case "won":
            return trn("home, with {n} point", "home, with {n} points", voyage.score)
        case "lost":
            return tr("lost at stop {n}, {island}", n=len(voyage.legs), island=tr(voyage.legs[-1].scenario.name))
        case "island":
            return tr("stop {n}, {island}", n=voyage.stop, island=tr(voyage.legs[-1].scenario.name))
    return tr("in sight of home") if voyage.phase == "home" else tr("bound for stop {n}", n=voyage.stop)


def terms_of(voyage: Voyage, catalogue: Catalogue) -> str:
    """All that another player needs to sail the same one."""
    tiers, kits = catalogue.tiers, catalogue.kits
    seed = tr("Daily {seed}", seed=voyage.seed) if voyage.is_daily else tr("Seed {seed}", seed=voyage.seed)
    tier = tr(tiers[voyage.tier - 1].name) if voyage.tier <= len(tiers) else tr("Tier {n}", n=voyage.tier)
    kit = tr(kits[voyage.kit].name) if voyage.kit in kits else name_from(voyage.kit)
    return " · ".join([seed, tier, kit, *[tr("Relaxed")] * voyage.is_relaxed])


def cost_of_leaving(voyage: Voyage) -> str:
    if voyage.stop == STOPS:
        return tr("The last task cannot be skipped. If you sail now, the voyage is lost.")
    if voyage.must_do_the_task:
        return tr("You have left {n} tasks undone already. If you sail now, the voyage is lost.", n=MOST_UNDONE)
    more = MOST_UNDONE - voyage.undone - 1
    left = (
        tr("You may leave {n} more undone after it.", n=more)
        if more
        else tr("You must then do every task that is left.")
    )
    return tr("The task is not done, so you will get no settlers and no boon. {left}", left=left)


def task_and_bonus(scenario: Scenario) -> tuple[str, str]:
    stages: dict[int, list[str]] = {}
    for goal, stage, _, _ in scenario.goal.clauses() if scenario.goal else ():
        text = timed(goal, scenario) if goal.then and not goal.is_a_race else clause_text(goal, scenario)
        stages.setdefault(stage, []).append(uncapitalised(text))
    bonus = both(stages.pop(BONUS, []))
    return capitalised(in_turn(map(both, stages.values()))), capitalised(bonus)


def needs(name: str, catalogue: Catalogue) -> str:
    """What it must have to eat at home, of all that a voyage can bring."""
    foods = [food for food in settling.food_web(catalogue).get(name, ()) if food in catalogue.settlers]
    return either(_lower(dict.fromkeys(foods), catalogue))


def prospect(voyage: Voyage, reward: str, catalogue: Catalogue) -> tuple[int, str]:
    """The points that those settlers would add to the forecast, and why."""
    before, after = (settling.forecast(names, catalogue) for names in (voyage.settlers, [*voyage.settlers, reward]))
    gain, web = sum(after.values()) - sum(before.values()), settling.food_web(catalogue)
    if reward in before:
        return gain, tr("You have some already, and a species counts once.")
    if reward not in catalogue.settlers:
        return gain, tr("These cannot settle at home.")
    if not after[reward]:
        worth = catalogue.settlers[reward].points
        if hungry := _lower((name for name in before if name in web.get(reward, ())), catalogue):
            return gain, tr(
                "Would starve, as your {food} would. Worth {n} once those are fed.", n=worth, food=listed(hungry)
            )
        return gain, tr(
            "Would starve as things are. Worth {n} once you have {food}.", n=worth, food=needs(reward, catalogue)
        )
    if fed := [name for name in before if after[name] > before[name]]:
        return gain, tr("Would last, and feed your {names}.", names=listed(_lower(fed, catalogue)))
    if eaters := [name for name in catalogue.settlers if reward in web.get(name, ())]:
        return gain, tr("Would last, and could feed {names}.", names=listed(_lower(eaters, catalogue)))
    return gain, tr("Would last at home.")


def opened_by(voyage: Voyage, earlier: Journal, catalogue: Catalogue) -> list[str]:
    """The names of the tiers and kits that this win adds to those of the other voyages."""
    later = Journal([voyage, *earlier.voyages], [])
    tiers = catalogue.tiers[earlier.open_tiers(catalogue) : later.open_tiers(catalogue)]
    kits = [name for name in later.open_kits(catalogue) if name not in earlier.open_kits(catalogue)]
    return [
        *(tr("the tier {name}", name=tr(tier.name)) for tier in tiers),
        *(tr("the {name} kit", name=tr(catalogue.kits[name].name)) for name in kits),
    ]


def _lower(names: Iterable[str], catalogue: Catalogue) -> list[str]:
    found = [(name, species_named(catalogue.library, name)) for name in names]
    return [(tr(one.plural) or tr("{name:lower}", name=tr(one.label))) if one else name for name, one in found]
