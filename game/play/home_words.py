"""Home in words: what the forecast foresees and why, and what a creature would mean there. They never name a cure."""

from collections.abc import Collection, Mapping, Sequence

from game.content.voyage_files import STOPS, Tier
from game.language import tr, trn
from game.play.remark import Remark
from game.play.voyage_words import Names
from game.sim.asking.rescue import RescueStanding
from game.sim.spec.scenario import Scenario
from game.sim.world import World
from game.text.words import listed
from game.voyage import home, storm
from game.voyage.forecast import Forecast, Outlook
from game.voyage.state import Voyage
from game.voyage.verdict import Star, is_enough, thriving, wards_lacking
from game.voyage.web import Web

_PAIR, _FEW, _EATEN_BARE = 2, 4, 15
_YEAR = 4 * home.SEASON_TURNS


class Forecaster:
    def __init__(self, ahead: Forecast, voyage: Voyage, world: World, web: Web, names: Names) -> None:
        self._ahead, self._voyage, self._world, self._web, self._names = ahead, voyage, world, web, names
        self.thriving = thriving(voyage, web, ahead)

    def tally(self) -> str:
        alive, needed = self.thriving, self._voyage.tier.thriving
        if not (self._voyage.has_storm and needed):
            return trn("{n} species will last", "{n} species will last", len(self._ahead.lasting))
        if lacking := wards_lacking(self._voyage, alive):
            who = _with_a_hunter(lacking, alive, self._web, self._names)
            if len(alive) >= needed:
                return tr("Enough thrive, but you still need {who}", who=who)
            return tr("{n} of {needed} thrive. You still need {who}", n=len(alive), needed=needed, who=who)
        if not alive:
            return tr("To win, {needed} must thrive, a hunter among them", needed=needed)
        if is_enough(self._voyage, self._web, alive):
            return tr("{n} thriving, a hunter among them: enough to win", n=len(alive))
        if any(map(self._web.is_hunter, alive)):
            return tr("{n} thriving of the {needed} that you need, a hunter among them", n=len(alive), needed=needed)
        return tr("{n} thriving of the {needed} that you need, but no hunter thrives", n=len(alive), needed=needed)

    def in_the_storm(self) -> Remark:
        alive, needed = self.thriving, self._voyage.tier.thriving
        told = tr("As it stands, {n} of the {needed} needed would thrive.", n=len(alive), needed=needed)
        if is_enough(self._voyage, self._web, alive):
            return Remark(tr("As it stands, {n} would thrive: enough to win.", n=len(alive)), "good")
        if who := _with_a_hunter(wards_lacking(self._voyage, alive), alive, self._web, self._names):
            told = f"{told} {tr('You still need {who}.', who=who)}"
        return Remark(told, "danger")

    @property
    def most_pressing(self) -> str:
        """The surest to fail: an animal before a plant, and then the soonest. None if all will last.

        A ward comes before them all, and so does a hunter while no hunter will last. One that is alone comes last,
        as its trouble is plain to see.
        """
        outlooks = {name: one for name, one in self._ahead.outlooks.items() if one.verdict != "last"}

        has_a_hunter = any(map(self._web.is_hunter, self._ahead.lasting))

        def rank(name: str) -> tuple[bool, bool, bool, bool, int]:
            is_a_must = name in self._voyage.tier.wards or (self._web.is_hunter(name) and not has_a_hunter)
            outlook = outlooks[name]
            is_alone, is_a_plant = outlook.trouble == "alone", not self._web.species[name].is_animal
            return is_alone, not is_a_must, outlook.verdict != "fail", is_a_plant, outlook.gone_by

        return min(outlooks, key=rank, default="")

    def in_general(self) -> list[Remark]:
        if self.most_pressing:
            return self.about(self.most_pressing)
        if not any(self._web.species[name].is_animal for name in self._ahead.outlooks):
            return [
                Remark(tr("No animal lives here yet."), "text"),
                Remark(tr("Save a pair, and it will found a family. A route is a plan for a food chain."), "text"),
            ]
        waiting = [name for name in self._ahead.lasting if name not in self._voyage.bred]
        remarks = [Remark(tr("All that lives here will last."), "good")]
        if waiting and self._voyage.has_storm:
            remarks.append(Remark(tr("The {who} have yet to breed here.", who=self._names.plurals(waiting)), "text"))
        elif self._voyage.has_storm and len(self.thriving) < len(self._ahead.lasting):
            remarks.append(Remark(tr("On this sea, a plant counts only if an animal thrives on it."), "text"))
        else:
            weakest = min(self._ahead.outlooks, key=lambda name: self._ahead.outlooks[name].chance)
            if (chance := self._ahead.outlooks[weakest].chance) < 1:
                told = tr("Least sure: the {who}, at {odds}.", who=self._names.plural(weakest), odds=f"{chance:.0%}")
                remarks.append(Remark(told, "text"))
        return remarks

    def about(self, name: str) -> list[Remark]:
        outlook, who = self._ahead.outlooks[name], self._names.plural(name)
        odds = " " + tr("Chance of lasting: {odds}.", odds=f"{outlook.chance:.0%}") if outlook.chance < 1 else ""
        if outlook.verdict == "last":
            return [Remark(tr("The {who} will last.", who=who) + odds, "good"), Remark(self._place_of(name), "text")]
        if outlook.verdict == "doubt":
            return [
                Remark(tr("The {who} may not last.", who=who) + odds, "warning"),
                Remark(self._risk(name, outlook), "text"),
            ]
        return [Remark(self._fate(name, outlook), "danger"), Remark(self._cause(name, outlook), "text")]

    def _fate(self, name: str, outlook: Outlook) -> str:
        plural, when = self._names.plural, self._when(outlook.gone_by)
        who, food, culprit = plural(name), plural(outlook.food), plural(outlook.culprit)
        match outlook.trouble:
            case "starved" if outlook.culprit not in ("", name):
                return tr(
                    "The {culprit} will take the {food}, and the {who} will starve {when}.",
                    culprit=culprit,
                    food=food,
                    who=who,
                    when=when,
                )
            case "starved" | "no food":
                return tr("The {who} will starve {when}.", who=who, when=when)
            case "eaten" if self._web.species[name].is_animal:
                return tr("The {culprit} will hunt the {who} out {when}.", culprit=culprit, who=who, when=when)
            case "eaten":
                return tr("The {culprit} will eat the {food} out {when}.", culprit=culprit, food=who, when=when)
        return tr("The {who} will die out {when}.", who=who, when=when)

    def _cause(self, name: str, outlook: Outlook) -> str:
        there, web, plural = self._ahead.outlooks, self._web, self._names.plural
        match outlook.trouble:
            case "alone":
                return tr("There is only one, and it has no mate.")
            case "no food":
                return tr("Nothing here is food for them.")
            case "dwindled":
                return tr("They are too few, on too little ground that suits them.")
            case "starved" if outlook.culprit in ("", name):
                return tr("They cannot find enough {food} where they live.", food=plural(outlook.food))
        if web.is_hunter(outlook.culprit) and outlook.trouble == "eaten":
            return tr("The {culprit} catch them faster than they breed.", culprit=plural(outlook.culprit))
        is_prey = not web.is_hunter(outlook.culprit) and web.eaters_of(outlook.culprit, web.species)
        if is_prey and not web.eaters_of(outlook.culprit, there):
            return tr("Nothing here hunts the {culprit}.", culprit=plural(outlook.culprit))
        return tr("There is too little to go round.")

    def _risk(self, name: str, outlook: Outlook) -> str:
        plural = self._names.plural
        if outlook.trouble == "eaten":
            return tr("The {culprit} may eat the {who} out.", culprit=plural(outlook.culprit), who=plural(name))
        if outlook.trouble == "starved" and outlook.culprit not in ("", name):
            return tr(
                "The {culprit} leave them short of {food}.",
                culprit=plural(outlook.culprit),
                food=plural(outlook.food),
            )
        return self._cause(name, outlook)

    def _place_of(self, name: str) -> str:
        if name not in self._voyage.bred and self._voyage.has_storm:
            return tr("They thrive once they have had young, which takes time and room.")
        if self._voyage.has_storm and name not in self.thriving:
            return tr("On this sea, a plant counts only if an animal thrives on it.")
        if self._web.species[name].sprout_chance and self._voyage.counts.get(name, 0) < _EATEN_BARE:
            return tr("It is eaten bare for now, but will grow back.")
        return diet_of(name, self._web, self._names)

    def _when(self, turn: int) -> str:
        season = self._world.scenario.season_on(turn)
        if turn - self._world.turn > _YEAR - home.SEASON_TURNS:
            return tr("in the end")
        if not season or season == self._world.scenario.season_on(self._world.turn + 1):
            return tr("before long")
        return tr("by {season:lower}", season=tr(season.name))


def _with_a_hunter(wards: Sequence[str], others: Sequence[str], web: Web, names: Names) -> str:
    """Those, and a hunter unless there is one among them or the others."""
    has_a_hunter = any(map(web.is_hunter, [*wards, *others]))
    return listed([*map(names.plural, wards), *([] if has_a_hunter else [tr("a hunter")])])


def goal_text(tier: Tier, web: Web, names: Names) -> str:
    who = _with_a_hunter(tier.wards, (), web, names)
    return tr("To win, {needed} must thrive, with {who} among them.", needed=tier.thriving, who=who)


def star_text(star: Star, tier: Tier, web: Web, names: Names) -> str:
    match star.kind:
        case "web" if tier.wards:
            return goal_text(tier, web, names)
        case "web":
            return tr("A star for a Home that lives: {n} species thriving, a hunter among them.", n=star.needed)
        case "rich":
            return tr("A star for a win with {n} species thriving.", n=star.needed)
    return tr("A star for saving {n} animals from the islands, win or lose.", n=star.needed)


def diet_of(name: str, web: Web, names: Names) -> str:
    if foods := web.foods[name]:
        return tr("They eat {foods}.", foods=names.plurals(foods))
    return tr("They find their own food.") if web.species[name].is_animal else tr("They spread where there is room.")


def field_notes(voyages: Sequence[Voyage], web: Web, names: Names) -> dict[str, list[str]]:
    """For the guide: a species is there once it has been met on any voyage, and its life at Home once settled."""
    notes: dict[str, list[str]] = {name: [] for voyage in voyages for name in voyage.met}
    for name in {name for voyage in voyages for name in voyage.settled_at}.intersection(web.species):
        notes[name] = [tr("At Home: {diet}", diet=diet_of(name, web, names))]
        if eaters := web.eaters_of(name, web.species):
            notes[name].append(tr("They are food for {eaters}.", eaters=names.plurals(eaters)))
    return notes


def meaning(
    name: str, aboard: Mapping[str, int], voyage: Voyage, land: World, web: Web, ashore: Collection[str] = ()
) -> Remark:
    """Of those of a species that are in the boat. A food that is `ashore` is the one that is asked for."""
    if not home.can_settle(voyage, land, name):
        return Remark(tr("No place at Home"), "quiet")
    there, count = voyage.counts, aboard.get(name, 0)
    if web.lacks_food(name, [*there, *aboard]):
        foods = [food for food in web.foods[name] if home.has_ground_for(land, food)]
        plants = [food for food in foods if not web.species[food].is_animal]
        if not plants:
            return Remark(tr("No prey at Home") if web.is_hunter(name) else tr("No food at Home"), "danger")
        food = next((food for food in plants if food in ashore), plants[0])
        return Remark(tr("Needs {food:lower}", food=tr(web.species[food].label)), "danger")
    if name in there:
        return Remark(trn("Joins {n}", "Joins {n}", there[name]), "good" if count else "quiet")
    if not web.species[name].is_animal:
        return Remark(tr("It will take root") if count else tr("Take a cutting"), "good" if count else "quiet")
    if count > 1:
        return Remark(tr("A pair!") if count == 2 else tr("A family!"), "good")
    return Remark(tr("Needs a mate"), "warning") if count else Remark(tr("Needs a pair"), "quiet")


def stake(name: str, voyage: Voyage, rescue: RescueStanding) -> Remark:
    """In the storm: how many of a species Home would keep, if no more of them were saved."""
    if name not in voyage.counts:
        return Remark(tr("Not of Home"), "quiet")
    left = storm.survivors(voyage, rescue.saved, rescue.unsaved)[name]
    if left == voyage.counts[name]:
        has_lost_any = name in storm.toll(voyage, rescue.saved, rescue.unsaved)
        return Remark(tr("Reserve covers") if has_lost_any else tr("None lost"), "good")
    text = tr("Keeps {n} of {all}", n=left, all=voyage.counts[name])
    if left < _PAIR:
        return Remark(text, "danger")
    return Remark(text, "warning" if left < _FEW else "text")


def season_text(voyage: Voyage, land: Scenario, turn: int) -> str:
    """Under Home's name."""
    islands, season = min(len(voyage.visits), STOPS), land.season_on(turn + 1)
    if voyage.is_over or voyage.phase == "reckoning":
        when = tr("after the storm") if voyage.has_storm and voyage.stop > len(voyage.chart) else tr("at the end")
    else:
        when = trn("after {n} island", "after {n} islands", islands) if islands else tr("before the first island")
    return tr("{season}, {when}", season=tr(season.name), when=when) if season else when
