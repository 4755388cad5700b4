"""A voyage in words: how it stands, what a win opens, and its story."""

from collections.abc import Iterable

from game.content.layers import name_from
from game.content.library import Library
from game.content.voyage_files import STOPS
from game.language import tr, trn
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.text.words import listed, several
from game.voyage.catalogue import Catalogue
from game.voyage.events import Terms
from game.voyage.journal import LOSSES_FOR_A_WIN, Entry, Journal
from game.voyage.state import MOST_UNDONE, Voyage


class Names:
    """Species by id: as Home has them, or else as the mods do, or else as their ids will have to do."""

    def __init__(self, library: Library, home: Scenario | None = None) -> None:
        self.species: dict[str, Species] = {
            one.id: one for one in (*library.all_species, *(home.species if home else ()))
        }

    def label(self, name: str) -> str:
        return tr(self.species[name].label) if name in self.species else name_from(name)

    def plural(self, name: str) -> str:
        """In small letters."""
        if name in self.species and self.species[name].plural:
            return tr(self.species[name].plural)
        return tr("{name:lower}", name=self.label(name))

    def plurals(self, names: Iterable[str]) -> str:
        return listed(map(self.plural, names))

    def several(self, name: str, count: int) -> str:
        return several(self.species[name], count) if name in self.species else f"{name_from(name)} ×{count}"


def standing(voyage: Voyage) -> str:
    if voyage.end and voyage.end.is_won:
        return trn("home, with {n} point", "home, with {n} points", voyage.score)
    if voyage.end and voyage.end.reason == "wrecked":
        return tr("lost at stop {n}, {island}", n=len(voyage.visits), island=tr(voyage.visits[-1].name))
    if voyage.end:
        return tr("the web fell short")
    if voyage.phase == "island":
        return tr("stop {n}, {island}", n=voyage.stop, island=tr(voyage.visits[-1].name))
    if voyage.phase == "reckoning":
        return tr("in sight of home")
    return tr("before the storm") if voyage.stop > STOPS else tr("bound for stop {n}", n=voyage.stop)


def terms_text(terms: Terms, catalogue: Catalogue) -> str:
    tiers, kits, charters = catalogue.tiers, catalogue.kits, catalogue.charters
    seed = tr("Daily {seed}", seed=terms.seed) if terms.is_daily else tr("Seed {seed}", seed=terms.seed)
    tier = tr(tiers[terms.tier - 1].name) if terms.tier <= len(tiers) else tr("Tier {n}", n=terms.tier)
    kit = tr(kits[terms.kit].name) if terms.kit in kits else name_from(terms.kit)
    charter = tr(charters[terms.charter].name) if terms.charter in charters else name_from(terms.charter)
    return " · ".join(filter(None, [seed, charter, tier, kit, tr("Relaxed") if terms.is_relaxed else ""]))


def how_to_open(wins: int) -> str:
    return tr("Wins to open it: {wins}. Every {losses} losses count as one.", wins=wins, losses=LOSSES_FOR_A_WIN)


def next_boon(voyage: Voyage) -> str:
    if (more := voyage.price_of_a_boon - voyage.credit) <= 0:
        return tr("You have earned another.")
    return trn("Save {n} more animal for the next boon.", "Save {n} more animals for the next boon.", more)


def cost_of_leaving(voyage: Voyage) -> str:
    """An island with a tide, while its task is undone."""
    if voyage.must_do_the_task and voyage.stop == STOPS:
        return tr("The last task cannot be skipped. If you sail now, the voyage is lost.")
    if voyage.must_do_the_task:
        return tr("You have left {n} tasks undone already. If you sail now, the voyage is lost.", n=MOST_UNDONE)
    return tr("The task is not done, so you will get no settlers and no boon.")


def tidings(entry: Entry, journal: Journal, catalogue: Catalogue) -> list[str]:
    """What a finished voyage opens or adds to the journal, and how a win stands among the voyages begun before it."""
    voyage = entry.voyage
    earlier = Journal([one for one in journal.entries if one.voyage.began_at < voyage.began_at], [])
    later = Journal([entry, *earlier.entries], [])
    tiers = catalogue.tiers[earlier.open_tiers(catalogue) : later.open_tiers(catalogue)]
    kits = [name for name in later.open_kits(catalogue) if name not in earlier.open_kits(catalogue)]
    charters = len(later.open_charters(catalogue)) - len(earlier.open_charters(catalogue))
    opened = [
        *([trn("{n} charter", "{n} charters", charters)] if charters else []),
        *(tr("the tier {name}", name=tr(tier.name)) for tier in tiers),
        *(tr("the {name} kit", name=tr(catalogue.kits[name].name)) for name in kits),
    ]
    news = [tr("This voyage opens {names}.", names=listed(opened))] if opened else _firsts(earlier, later, catalogue)
    has_met = later.has_met(catalogue)
    if (met := sum(has_met.values())) > sum(earlier.has_met(catalogue).values()):
        news.append(tr("Weathers met: {n} of {all}.", n=met, all=len(has_met)))
    return [_record(voyage, earlier), *news] if voyage.phase == "won" else news


def _firsts(earlier: Journal, later: Journal, catalogue: Catalogue) -> list[str]:
    has_thrived = later.has_thrived(catalogue)
    before, now = sum(earlier.has_thrived(catalogue).values()), sum(has_thrived.values())
    if now == before:
        return []
    told = trn(
        "{n} species thrives for the first time, making {now} of {all}.",
        "{n} species thrive for the first time, making {now} of {all}.",
        now - before,
        now=now,
        all=len(has_thrived),
    )
    return [told]


def _record(win: Voyage, earlier: Journal) -> str:
    best = earlier.best(win.terms.tier, win.terms.is_relaxed)
    kind = tr("Your best relaxed score on this tier") if win.terms.is_relaxed else tr("Your best score on this tier")
    return f"{kind}!" if win.score > best else tr("{record} is {n}.", record=kind, n=best)
