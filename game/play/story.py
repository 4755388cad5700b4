"""The story of a voyage that has ended, from its own events."""

from game.content.voyage_files import STOPS
from game.language import tr, trn
from game.play.voyage_words import Names
from game.voyage.events import Ended
from game.voyage.state import MOST_UNDONE, Voyage
from game.voyage.web import Web


def title_of(end: Ended) -> str:
    if end.is_won:
        return tr("Home lives") if end.reason == "web" else tr("The voyage is won")
    return tr("The voyage is over") if end.reason == "wrecked" else tr("The web did not hold")


def story_of(voyage: Voyage, end: Ended, web: Web | None, names: Names) -> list[str]:
    if end.reason == "wrecked" or not web:
        return [_wreck(voyage)]
    parts = (_rescues(voyage, names), _hunters(end, web, names), _storm(voyage, names))
    return [*filter(None, (*parts, _verdict(voyage, end, web), _afterwards(voyage, end, names)))]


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
    hauls = {visit.name: sum(visit.result.saved.values()) for visit in voyage.visits[:STOPS] if visit.result}
    if not voyage.saved:
        return tr("You brought nobody Home.")
    best = max(hauls, key=hauls.__getitem__)
    told = trn(
        "You brought {n} Home, most of all from {island}.",
        "You brought {n} Home, most of all from {island}.",
        voyage.saved.total(),
        island=tr(best),
    )
    animals = [name for name in voyage.settled_at if name in names.species and names.species[name].is_animal]
    first = min(animals, key=voyage.settled_at.__getitem__, default="")
    return f"{told} {tr('The {who} came first.', who=names.plural(first))}" if first else told


def _hunters(end: Ended, web: Web, names: Names) -> str:
    hunters = [name for name in end.thriving if web.is_hunter(name)]
    prey = [food for name in hunters[:1] for food in web.foods[name] if food in end.thriving and web.level(food)]
    if not prey:
        return ""
    return tr("The {hunters} keep the {prey} in check.", hunters=names.plural(hunters[0]), prey=names.plurals(prey))


def _storm(voyage: Voyage, names: Names) -> str:
    if len(voyage.visits) <= STOPS:
        return ""
    if not voyage.storm_took:
        return tr("The storm took nobody.")
    worst = max(voyage.storm_took, key=voyage.storm_took.__getitem__)
    took = sum(voyage.storm_took.values())
    return tr("The storm took {n}, and the {who} suffered most.", n=took, who=names.plural(worst))


def _verdict(voyage: Voyage, end: Ended, web: Web) -> str:
    count, needed = len(end.thriving), voyage.tier.thriving
    if end.reason == "arrived":
        return ""
    if end.reason == "hopeless":
        return tr("No route was left that could fill the web.")
    if end.is_won:
        return trn("When it cleared, {n} species was thriving.", "When it cleared, {n} species were thriving.", count)
    if count >= needed and not any(map(web.is_hunter, end.thriving)):
        return tr("When it cleared, enough were thriving, but no hunter.")
    return tr("When it cleared, {n} of the {needed} that you needed were thriving.", n=count, needed=needed)


def _afterwards(voyage: Voyage, end: Ended, names: Names) -> str:
    gone = [name for name in end.points if name not in end.counts and not end.points[name]]
    if not gone:
        return tr("Years later, all that you settled live there still.") if voyage.saved else ""
    return tr("The {who} did not last.", who=names.plurals(gone))
