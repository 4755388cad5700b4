"""The story of a voyage that has ended, from its own events."""

from collections import Counter

from game.content.voyage_files import STOPS
from game.language import tr, trn
from game.play.voyage_words import Names
from game.text.words import listed
from game.voyage.events import Ended, Failing
from game.voyage.state import MOST_UNDONE, Voyage
from game.voyage.verdict import wards_lacking
from game.voyage.web import Web

_MOST_FAILURES = 3  # that are told


def title_of(end: Ended) -> str:
    if end.is_won:
        return tr("Home lives") if end.reason == "web" else tr("The voyage is won")
    return tr("The voyage is over") if end.reason == "wrecked" else tr("The web fell short")


def story_of(voyage: Voyage, end: Ended, web: Web | None, names: Names) -> list[str]:
    """What decided it comes first."""
    if end.reason == "wrecked" or not web:
        return [_wreck(voyage)]
    parts = [_verdict(voyage, end, web, names), _unmated_hunter(voyage, end, web, names)]
    failures = list(_failures(voyage, end, web).items())[: 1 if end.is_won else _MOST_FAILURES]
    parts += [_failure(failing, victims, names) for failing, victims in failures]
    parts += [_hunters(end, web, names), _storm(voyage, names)]
    if lucky := [name for name in _lucky(end) if end.failing[name].trouble]:
        parts.append(tr("The {who} could not be counted on, but had luck.", who=names.plurals(lucky)))
    if unlucky := [name for name in end.thriving if name not in end.counts and end.reason == "web"]:
        parts.append(tr("The {who} outlasted the storm and count, though they died later.", who=names.plurals(unlucky)))
    told_of = {*unlucky, *_wiped_out(voyage), *(name for _, victims in failures for name in victims)}
    parts += [_afterwards(voyage, end, told_of, names), _rescues(voyage, names), _rounded_up(voyage, names)]
    return [*filter(None, parts)]


def _wreck(voyage: Voyage) -> str:
    visit = voyage.visits[-1]
    match visit.result.ending if visit.result else "":
        case "died":
            return tr("You died on {island}.", island=tr(visit.name))
        case "missed":
            return tr("The boat had to leave without you.")
    if voyage.undone > MOST_UNDONE:
        return tr("You left {n} tasks undone, which is one too many.", n=voyage.undone)
    return tr("You left the last task undone, and it cannot be skipped.")


def _rescues(voyage: Voyage, names: Names) -> str:
    animals = [name for name, species in names.species.items() if species.is_animal]
    results = [(visit.result, visit.name) for visit in voyage.visits[:STOPS] if visit.result]
    hauls = [(sum(result.saved.get(name, 0) for name in animals), island) for result, island in results]
    if not (saved := sum(voyage.saved[name] for name in animals)):
        return tr("You brought nobody Home.")
    _, best = max(hauls)
    return trn(
        "You brought {n} creature Home, from {island}.",
        "You brought {n} creatures Home, most of all from {island}.",
        saved,
        island=tr(best),
    )


def _rounded_up(voyage: Voyage, names: Names) -> str:
    if not voyage.rounded_up:
        return ""
    return tr("You took the {who} off again.", who=names.plurals(sorted(voyage.rounded_up)))


def _hunters(end: Ended, web: Web, names: Names) -> str:
    hunters = [name for name in end.thriving if web.is_hunter(name) and name in end.counts]
    in_check = end.counts.keys() - {failing.culprit for failing in end.failing.values()}
    prey = [food for name in hunters[:1] for food in web.foods[name] if food in in_check and web.level(food)]
    if not prey:
        return ""
    return tr("The {hunters} keep the {prey} in check.", hunters=names.plural(hunters[0]), prey=names.plurals(prey))


def _unmated_hunter(voyage: Voyage, end: Ended, web: Web, names: Names) -> str:
    lone = [name for name, count in voyage.stores.aboard.items() if count == 1 and web.is_hunter(name)]
    if not lone or any(map(web.is_hunter, end.thriving)):
        return ""
    return tr("Still aboard, with no mate: {who}.", who=listed(names.several(name, 1) for name in lone))


def _failures(voyage: Voyage, end: Ended, web: Web) -> dict[Failing, list[str]]:
    """The wards and hunters first, as most depends on them. Those that failed for one reason share a sentence."""
    alike: dict[Failing, list[str]] = {}
    failed = end.failing.keys() - _lucky(end)
    for name in sorted(failed, key=lambda name: (name not in voyage.tier.wards, -web.level(name), name)):
        alike.setdefault(end.failing[name], []).append(name)
    return alike


def _lucky(end: Ended) -> list[str]:
    """Those that were not thriving when the storm ended, and came to."""
    return [name for name in end.failing if name in end.thriving]


def _failure(failing: Failing, victims: list[str], names: Names) -> str:
    who, food, culprit = names.plurals(victims), names.plural(failing.food), names.plural(failing.culprit)
    match failing.trouble:
        case "":
            return tr("The {who} had yet to breed.", who=who)
        case "starved" if failing.culprit not in ("", *victims):
            return tr("The {culprit} left the {who} short of {food}.", culprit=culprit, who=who, food=food)
        case "starved" | "no food":
            return tr("The {who} ran short of food.", who=who)
        case "uneaten":
            return tr("The {who} fed nobody.", who=who)
        case "eaten":
            return tr("The {culprit} were eating the {who} out.", culprit=culprit, who=who)
    return tr("The {who} were too few.", who=who)


def _storm(voyage: Voyage, names: Names) -> str:
    if len(voyage.visits) <= STOPS:
        return ""
    if not voyage.storm_took:
        return tr("The storm took nobody.")
    took, lost = sum(voyage.storm_took.values()), Counter(voyage.storm_took) - Counter(voyage.made_good)
    if not lost:
        return tr("The storm took {n}, and the boat made up for them all.", n=took)
    if wiped_out := _wiped_out(voyage):
        told = tr("The storm took {n}, and left none of the {who}.", n=took, who=names.plurals(wiped_out))
    else:  # The worst hit is neither a lone straggler, nor a herd that lost a tithe.
        shares = {name: lost[name] / voyage.before_the_storm.get(name, 1) for name in lost}
        worst = max(lost, key=lambda name: lost[name] * shares[name])
        told = tr("The storm took {n}, and the {who} suffered most.", n=took, who=names.plural(worst))
    if not voyage.made_good:
        return told
    return f"{told} {tr('The {who} from the boat made up for some.', who=names.plurals(voyage.made_good))}"


def _wiped_out(voyage: Voyage) -> list[str]:
    """But for a lone straggler, which was doomed anyway."""
    left = Counter(voyage.before_the_storm) - Counter(voyage.storm_took) + Counter(voyage.made_good)
    return [name for name in voyage.storm_took if not left[name] and voyage.storm_took[name] > 1]


def _verdict(voyage: Voyage, end: Ended, web: Web, names: Names) -> str:
    count, needed = len(end.thriving), voyage.tier.thriving
    if end.reason == "arrived":
        return ""
    if end.reason == "hopeless":
        return tr("No route was left that could fill the web.")
    if end.is_won:
        return trn("In the end, {n} species was thriving.", "In the end, {n} species were thriving.", count)
    if lacking := names.plurals(wards_lacking(voyage, end.thriving)):
        return tr("You had to keep the {who}, and in the end they were not thriving.", who=lacking)
    if any(map(web.is_hunter, end.thriving)):
        return tr("In the end, {n} of the {needed} that you needed were thriving.", n=count, needed=needed)
    if count >= needed:
        return tr("In the end, enough were thriving, but no hunter.")
    return tr("In the end, {n} of the {needed} that you needed were thriving, and no hunter.", n=count, needed=needed)


def _afterwards(voyage: Voyage, end: Ended, told_of: set[str], names: Names) -> str:
    absent = [name for name in end.points if name not in end.counts and not end.points[name]]
    if not absent:
        return tr("Years later, all that you settled live there still.") if voyage.saved else ""
    gone = [name for name in absent if name not in told_of and name not in voyage.rounded_up]
    return tr("The {who} did not last.", who=names.plurals(gone)) if gone else ""
