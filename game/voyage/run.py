"""A run: a voyage's events, with the game of each island and of Home. Each step decides, and then records an event."""

import time
from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from game.errors import InputError, unknown
from game.history.game import Game
from game.language import tr
from game.sim.engine import Engine
from game.voyage import chart, epilogue, events, home, landing, storm, tides
from game.voyage.boons import boons_for
from game.voyage.catalogue import Catalogue
from game.voyage.events import Event, Stores, Terms
from game.voyage.forecast import Forecast, forecast
from game.voyage.home import Plan
from game.voyage.state import apply, folded
from game.voyage.verdict import as_chartered, judged, thriving
from game.voyage.web import Web, head_counts


class Run:
    def __init__(self, history: Iterable[Event], islands: list[Game], home: Game | None) -> None:
        self.history, self.islands, self._home = list(history), islands, home
        self.voyage = folded(self.history)

    @classmethod
    def begin(cls, terms: Terms, catalogue: Catalogue, engine: Engine) -> Self:
        (name, kit), tier = catalogue.kit(terms.kit), catalogue.tier(terms.tier)
        known, givers = catalogue.known_boons, dict.fromkeys(kit.boons, f"kits.{name}")
        if charter := catalogue.charter(terms.charter):
            givers |= dict.fromkeys(charter.boons, f"charters.{terms.charter}")
        for boon, giver in givers.items():
            if boon not in known:
                raise InputError(f"voyage.toml: {giver}.boons: {unknown('boon', boon, known)}")
        stores = Stores(hold=kit.hold, charges=kit.charges, rewinds=tier.rewinds, hearts=tier.lasting_hearts)
        boons = {boon: known[boon] for boon in givers}
        began = events.Began(
            terms=replace(terms, kit=name), at=time.time(), ability=kit.ability, stores=stores, boons=boons
        )
        run = cls([began], [], None)
        run.found_home(catalogue, engine)
        return run

    @property
    def has_home(self) -> bool:
        """One of format 1 has none until it is next played."""
        return self._home is not None

    @property
    def home(self) -> Game:
        if not self._home:
            raise LookupError("this voyage has no Home yet")
        return self._home

    @property
    def games(self) -> dict[int, Game]:
        """By stop, with Home as 0."""
        return ({0: self._home} if self._home else {}) | dict(enumerate(self.islands, 1))

    def use(self, engine: Engine) -> None:
        for game in self.games.values():
            game.world.engine = engine

    def _record(self, event: Event) -> None:
        self.voyage = apply(self.voyage, event)
        self.history.append(event)

    def found_home(self, catalogue: Catalogue, engine: Engine) -> None:
        """Takes Home, the chart and the rules of scoring from the mods. From then on they go with the voyage."""
        voyage, seed, charter = self.voyage, self.voyage.terms.seed, catalogue.charter(self.voyage.terms.charter)
        is_bound_for_home = voyage.phase == "reckoning"
        strangers = [name for name in voyage.stores.aboard if name not in catalogue.settlers]
        if strangers and (is_bound_for_home or len(strangers) == len(voyage.stores.aboard)):
            told = tr(
                "This voyage waits for the mods that it set out with. Its {name} cannot settle.", name=strangers[0]
            )
            raise InputError(told)
        land = home.as_first_scored(voyage, catalogue) if is_bound_for_home else home.land_for(seed, catalogue, charter)
        native = {one.id for one in land.species}
        settlers = {name: one for name, one in catalogue.settlers.items() if name in native}
        tier = catalogue.tier(min(voyage.terms.tier, len(catalogue.tiers)))
        if charter:
            tier = as_chartered(tier, charter)
        if voyage.visits:  # It set out when arriving was enough to win.
            tier = replace(tier, thriving=0, none_wait=False, lasting_hearts=0)
        game = Game.start(land, seed, engine)
        homeless = [name for name in settlers if not home.has_ground_for(game.world, name)]
        ports = () if is_bound_for_home else chart.draw(seed, tier, settlers, homeless, catalogue)
        self._home, counts = game, head_counts(game.world)
        self._record(events.Charted(chart=ports, tier=tier, settlers=settlers, land=land.name, counts=counts))
        as_bait = self.islands[-1].world.scenario.settlers if voyage.phase == "island" else {}
        for name, count in voyage.stores.aboard.items():
            if not is_bound_for_home and name in settlers and name not in as_bait:
                self._set_down(name, count)

    def choose_tool(self, name: str) -> None:
        self._record(events.ToolChosen(species=name))

    def land(self, row: int, catalogue: Catalogue, notices: list[str], with_best: bool = True) -> None:
        """`with_best` has the solver find the most that can be saved there, for the player to measure himself by."""
        engine = self.home.world.engine
        landed, scenario = landing.arrival(self.voyage, row, catalogue, engine, notices, with_best)
        self.islands.append(Game.start(scenario, scenario.seed or 0, engine))
        self._record(landed)

    def rewind(self) -> None:
        """Takes back the last turn, with whatever was done for free before it, even one that ended the island."""
        voyage, island = self.voyage, self.islands[-1]
        if not (voyage.terms.is_relaxed or voyage.stores.rewinds):
            raise InputError(tr("You have no rewinds left."))
        if not island.position:
            raise InputError(tr("There is no turn to take back."))
        island.seek(island.world.turn - 1)
        island.forget_the_future()
        self._record(events.Rewound())

    def leave(self) -> None:
        """The island has come to its end, and he accepts it."""
        before, left = self.voyage, landing.departure(self.voyage, self.islands[-1].world)
        self._record(left)
        if before.is_in_the_storm:
            saved, lost = left.result.saved, left.result.lost
            self.home.edit(home.taking_away(self.home.world, storm.losses(before, saved, lost)))
            taken = storm.toll(before, saved, lost)
            made_good = storm.made_good(taken, before.stores.aboard)
            counts = head_counts(self.home.world)
            self._record(events.StormPassed(taken=taken, counts=counts, made_good=dict(made_good)))
        elif not self.islands[-1].world.scenario.flood and tides.wrecks(before, left.result):
            self._record(events.Ended(is_won=False, reason="wrecked", counts=before.counts))

    def settle(self, plan: Plan, catalogue: Catalogue) -> None:
        """Carries that out, and lets a season pass."""
        for name, place in plan.items():
            if place == home.ABOARD:
                self._round_up(name)
            else:
                self._set_down(name, home.founders(self.voyage, self.home.world, name), place)
        born, rescued, world = set[str](), self.voyage.rescued, self.home.world
        for happened in home.turns(self.home, home.SEASON_TURNS):
            born |= home.born_in(world.scenario, happened)
            rescued = home.followed(rescued, happened)
        aboard = {} if self.voyage.tier.none_wait else self.voyage.stores.aboard
        self._record(
            events.SeasonPassed(born=tuple(sorted(born)), rescued=rescued, counts=head_counts(world), aboard=aboard)
        )
        self._offer_boons(catalogue)

    def _set_down(self, name: str, count: int, near: int | None = None) -> None:
        if puts := home.setting_down(self.home.world, name, count, near):
            self.home.edit(puts)
            self._record(events.SetDown(species=name, cells=tuple(put.cell for put in puts)))

    def _round_up(self, name: str) -> None:
        clears = home.taking_away(self.home.world, {name: self.voyage.counts[name]})
        self.home.edit(clears)
        self._record(events.RoundedUp(species=name, cells=tuple(clear.cell for clear in clears)))

    def take_boon(self, name: str, catalogue: Catalogue) -> None:
        self._record(events.BoonTaken(boon=name))
        self._offer_boons(catalogue)

    def _offer_boons(self, catalogue: Catalogue) -> None:
        voyage = self.voyage
        is_earned = voyage.phase == "chart" and voyage.credit >= voyage.price_of_a_boon
        if is_earned and (boons := boons_for(voyage, catalogue)):
            self._record(events.BoonsOffered(price=voyage.price_of_a_boon, boons=boons))

    def reckon(self) -> None:
        """Plays the epilogue, which gives the score."""
        voyage, world = self.voyage, self.home.world
        ahead, bred = forecast(world) if voyage.has_storm else Forecast({}), set(voyage.bred)
        if promised := thriving(voyage, Web(world.scenario), ahead):
            self.home.edit(epilogue.opening(world, promised))
        for happened in home.turns(self.home, home.EPILOGUE_TURNS):
            bred |= home.born_in(world.scenario, happened)
        self._record(judged(voyage, ahead, bred, self.home))


def todays_seed() -> int:
    return int(time.strftime("%Y%m%d"))
