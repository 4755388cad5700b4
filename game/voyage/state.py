"""How a voyage stands, and the one function that changes that. It never changes in place, so any thread may read it."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from game.content.voyage_files import STOPS, Settler, Tier
from game.history.damage import DamageError
from game.voyage import events
from game.voyage.events import Counts, Ended, Event, Phase, Port, Stores, Table, Terms, Visit

_SAVED_FOR_A_BOON, _MORE_FOR_EACH = 5, 3  # At a flat five, a good run would end with most of the boons that there are.
MOST_UNDONE = 2  # tasks with a tide, in a voyage with no storm
_UNCHARTED = Tier(name="?", levels=[0] * STOPS, slack=[0] * STOPS)


class Voyage(Struct, frozen=True, kw_only=True):
    terms: Terms
    began_at: float
    ability: str
    stores: Stores
    boons: dict[str, Table]
    phase: Phase = "chart"
    chart: tuple[tuple[Port, ...], ...] = ()  # One of format 1 has none until it is next played.
    tier: Tier = _UNCHARTED
    settlers: dict[str, Settler] = {}
    land: str = ""
    visits: tuple[Visit, ...] = ()
    tool: str = ""
    credit: int = 0  # animals saved that have not yet gone towards a boon
    animals_saved: int = 0  # from sinking islands, before the storm
    boons_earned: int = 0
    boons_offered: dict[str, Table] = {}
    boons_seen: frozenset[str] = frozenset()  # all that have been on offer
    settled_at: dict[str, int] = {}  # the stop after which each species was first set down
    bred: frozenset[str] = frozenset()  # those at Home that have had young there
    rounded_up: frozenset[str] = frozenset()  # and not set down since
    rescued: dict[int, int] = {}
    counts: Counts = {}  # at Home
    died_out: tuple[str, ...] = ()  # in the last season
    before_the_storm: Counts = {}
    storm_took: Counts = {}
    made_good: Counts = {}  # after the storm, by those who had waited aboard
    end: Ended | None = None

    @property
    def stop(self) -> int:
        """The one that he is at or is bound for, from 1."""
        return sum(visit.result is not None for visit in self.visits) + 1

    @property
    def has_storm(self) -> bool:
        return len(self.chart) > STOPS

    @property
    def is_in_the_storm(self) -> bool:
        return self.phase == "island" and self.stop > STOPS

    @property
    def is_over(self) -> bool:
        return self.phase in ("won", "lost")

    @property
    def undone(self) -> int:
        return sum(visit.result.ending == "undone" for visit in self.visits if visit.result)

    @property
    def must_do_the_task(self) -> bool:
        return not self.has_storm and (self.stop == STOPS or self.undone >= MOST_UNDONE)

    @property
    def bonuses(self) -> int:
        return sum(visit.result.has_bonus for visit in self.visits if visit.result)

    @property
    def saved(self) -> Counter[str]:
        """From the islands, and not from the storm."""
        return sum((Counter(visit.result.saved) for visit in self.visits[:STOPS] if visit.result), Counter())

    @property
    def price_of_a_boon(self) -> int:
        """The animals that must be saved for the next."""
        return _SAVED_FOR_A_BOON + _MORE_FOR_EACH * self.boons_earned

    @property
    def met(self) -> set[str]:
        """The species of Home, and of every island that he has landed on."""
        return {*self.counts, *self.settled_at, *(name for visit in self.visits for name in visit.cast)}

    @property
    def score(self) -> int:
        """A point for each bonus, and those of the species that lasted at Home."""
        if not self.end or self.end.reason == "wrecked":
            return 0
        return self.bonuses + sum(self.end.points.values())


def folded(history: Sequence[Event]) -> Voyage:
    if not history or not isinstance(began := history[0], events.Began):
        raise DamageError("it has no beginning")
    first = Voyage(terms=began.terms, began_at=began.at, ability=began.ability, stores=began.stores, boons=began.boons)
    try:
        return reduce(apply, history[1:], first)
    except LookupError:
        raise DamageError("its events do not follow from each other") from None


def apply(voyage: Voyage, event: Event) -> Voyage:
    match event:
        case events.Began():
            raise DamageError("it begins twice")
        case events.CarriedOver():
            return replace(voyage, visits=event.visits, boons_offered=event.boons_offered, phase=event.phase)
        case events.Charted():
            return replace(
                voyage,
                chart=event.chart,
                tier=event.tier,
                settlers=event.settlers,
                land=event.land,
                counts=event.counts,
            )
        case events.ToolChosen():
            return replace(voyage, tool=event.species)
        case events.Landed():
            return replace(voyage, visits=(*voyage.visits, event.visit), stores=event.stores, phase="island")
        case events.Rewound():
            return _rewound(voyage)
        case events.Left():
            return _left(voyage, event)
        case events.SetDown():
            return _set_down(voyage, event)
        case events.RoundedUp():
            return _rounded_up(voyage, event)
        case events.SeasonPassed():
            return _season_passed(voyage, event)
        case events.BoonsOffered():
            return _boons_offered(voyage, event)
        case events.BoonTaken():
            boons = voyage.boons | {event.boon: voyage.boons_offered[event.boon]}
            return replace(voyage, boons=boons, boons_offered={}, phase=_next_passage(voyage))
        case events.StormPassed():
            return _storm_passed(voyage, event)
        case events.Ended():
            return replace(voyage, end=event, counts=event.counts, rescued={}, phase="won" if event.is_won else "lost")
    assert_never(event)


def _rewound(voyage: Voyage) -> Voyage:
    if voyage.terms.is_relaxed:
        return voyage
    return replace(voyage, stores=replace(voyage.stores, rewinds=voyage.stores.rewinds - 1))


def _left(voyage: Voyage, event: events.Left) -> Voyage:
    visits = (*voyage.visits[:-1], replace(voyage.visits[-1], result=event.result))
    is_paid = bool(voyage.visits[-1].reward)  # Its credit is then the price of a boon, and not a count.
    saved = voyage.animals_saved + (0 if is_paid else event.credit)
    credit = voyage.credit + event.credit
    return replace(voyage, visits=visits, stores=event.stores, credit=credit, animals_saved=saved, phase="settling")


def _set_down(voyage: Voyage, event: events.SetDown) -> Voyage:
    name, stop = event.species, len(voyage.visits)
    sources = [number for number, visit in enumerate(voyage.visits, 1) if visit.result and name in visit.result.saved]
    aboard = {other: count for other, count in voyage.stores.aboard.items() if other != name}
    return replace(
        voyage,
        stores=replace(voyage.stores, aboard=aboard),
        settled_at={name: stop} | voyage.settled_at,
        rounded_up=voyage.rounded_up - {name},
        rescued=voyage.rescued | dict.fromkeys(event.cells, max(sources, default=stop)),
        counts=voyage.counts | {name: voyage.counts.get(name, 0) + len(event.cells)},
    )


def _rounded_up(voyage: Voyage, event: events.RoundedUp) -> Voyage:
    herd = Counter({event.species: len(event.cells)})
    return replace(
        voyage,
        stores=replace(voyage.stores, aboard=dict(Counter(voyage.stores.aboard) + herd)),
        rescued={cell: stop for cell, stop in voyage.rescued.items() if cell not in event.cells},
        counts=dict(Counter(voyage.counts) - herd),
        rounded_up=voyage.rounded_up | {event.species},
    )


def _season_passed(voyage: Voyage, event: events.SeasonPassed) -> Voyage:
    return replace(
        voyage,
        stores=replace(voyage.stores, aboard=event.aboard),
        bred=voyage.bred.union(event.born).intersection(event.counts),
        died_out=tuple(name for name in voyage.counts if name not in event.counts),
        rescued=event.rescued,
        counts=event.counts,
        phase=_next_passage(voyage),
    )


def _boons_offered(voyage: Voyage, event: events.BoonsOffered) -> Voyage:
    credit, earned = voyage.credit - event.price, voyage.boons_earned + 1
    seen = voyage.boons_seen.union(event.boons)
    return replace(voyage, boons_offered=event.boons, boons_seen=seen, credit=credit, boons_earned=earned, phase="boon")


def _storm_passed(voyage: Voyage, event: events.StormPassed) -> Voyage:
    return replace(
        voyage,
        stores=replace(voyage.stores, aboard=dict(Counter(voyage.stores.aboard) - Counter(event.made_good))),
        before_the_storm=voyage.counts,
        storm_took=event.taken,
        made_good=event.made_good,
        counts=event.counts,
        rescued={},
        phase="reckoning",
    )


def _next_passage(voyage: Voyage) -> Phase:
    return "chart" if voyage.stop <= len(voyage.chart) else "reckoning"
