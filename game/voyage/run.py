"""A voyage's state, and each step that changes it. It holds its islands and boons whole, so it needs no mod."""

import time
from collections import Counter
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.errors import InputError
from game.language import tr
from game.sim import commands
from game.sim.asking.player import has_died, outcome_of, standing_of
from game.sim.engine import PLAIN, Engine
from game.sim.spec.scenario import HOLD_PLACES, Scenario, Seed
from game.sim.start import begun
from game.sim.world import World

FORMAT = 1
STOPS = 6  # before home
MOST_UNDONE = 2
Ending = Literal["done", "undone", "died", "missed"]  # The last is the tide.
Phase = Literal["chart", "island", "boon", "home", "won", "lost"]
Table = dict[str, Any]


class Offer(Struct, frozen=True, kw_only=True):
    """An island on the chart."""

    task: str
    hint: str
    reward: str  # a species of settler
    settlers: Annotated[int, Meta(ge=0, le=99)]
    table: Table  # as a file would say it, for the hold and the boons to be added to
    scenario: Scenario  # without them
    solution: str


class Leg(Struct, kw_only=True):
    """An island that has been landed on."""

    offer: Offer
    scenario: Scenario
    moves: list[str] = []
    hash: str = ""  # after them
    ending: Ending | None = None
    has_bonus: bool = False

    def world(self, engine: Engine = PLAIN) -> World:
        world = begun(self.scenario, self.scenario.seed or 0, engine)
        for word in self.moves:
            commands.perform(world, commands.parse(word, self.scenario))
        return world


class Home(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    points: dict[str, int]  # for each species that was set down: 0 unless it lasted
    hash: str


class Voyage(Struct, kw_only=True):
    format: int
    seed: Seed
    tier: Annotated[int, Meta(ge=1)]
    kit: str
    ability: str
    is_relaxed: bool = False
    is_daily: bool = False
    began_at: float = 0
    charges: Annotated[int, Meta(ge=0, le=1000)]
    rewinds: Annotated[int, Meta(ge=0)]
    hold: Annotated[list[str], Meta(max_length=HOLD_PLACES)] = []
    settlers: dict[str, int] = {}
    boons: dict[str, Table] = {}
    legs: Annotated[list[Leg], Meta(max_length=STOPS)] = []
    offers: list[Offer] = []  # for the next stop, once they have been made
    boons_offered: dict[str, Table] = {}
    home: Home | None = None

    @property
    def stop(self) -> int:
        """The one that he is at or is bound for, from 1."""
        return sum(leg.ending is not None for leg in self.legs) + 1

    @property
    def undone(self) -> int:
        return sum(leg.ending == "undone" for leg in self.legs)

    @property
    def must_do_the_task(self) -> bool:
        return self.stop == STOPS or self.undone == MOST_UNDONE

    @property
    def phase(self) -> Phase:
        endings = [leg.ending for leg in self.legs]
        if None in endings:
            return "island"
        if "died" in endings or "missed" in endings or self.undone > MOST_UNDONE or endings[STOPS - 1 :] == ["undone"]:
            return "lost"
        if self.boons_offered:
            return "boon"
        return "chart" if len(endings) < STOPS else "won" if self.home else "home"

    @property
    def bonuses(self) -> int:
        return sum(leg.has_bonus for leg in self.legs)

    @property
    def score(self) -> int:
        """A point for each bonus, and those of the species that lasted at home."""
        return self.bonuses + sum(self.home.points.values()) if self.home else 0

    @property
    def can_rewind(self) -> bool:
        """On the island that he is on, even after dying there."""
        return bool(
            self.legs and self.legs[-1].moves and self.legs[-1].ending != "done" and self.legs[-1].ending != "undone"
        ) and (self.is_relaxed or self.rewinds > 0)

    def land(self, offer: Offer, scenario: Scenario) -> None:
        self.legs.append(leg := Leg(offer=offer, scenario=scenario))
        leg.hash, self.offers = leg.world().hash(), []

    def record(self, moves: list[str], world: World) -> None:
        """All the moves made on this island, and the world that they gave. If that ends it, the voyage takes stock."""
        leg, standing = self.legs[-1], standing_of(world)
        leg.moves, leg.hash = moves, world.hash()
        if not (outcome := outcome_of(world)):
            return
        if has_died(world.now) or not standing.has_sailed:
            leg.ending = "died" if has_died(world.now) else "missed"
            return
        leg.ending, leg.has_bonus = "done" if outcome == "won" else "undone", outcome == standing.bonus == "won"
        self._take_stock(leg, world)

    def _take_stock(self, leg: Leg, world: World) -> None:
        """What a missing mod kept off the island is still aboard. What is in his hands comes too, if there is room."""
        scenario, standing = leg.scenario, standing_of(world)
        kept_back = list((Counter(self.hold) - Counter(scenario.hold)).elements())
        kinds = [*standing.hold, *(kind for kind in world.hands["kind"].tolist() if kind)]
        self.hold = [*kept_back, *(scenario.of(kind).id for kind in kinds)][:HOLD_PLACES]
        settlers = Counter(self.settlers) - Counter(scenario.settlers)
        settlers += Counter({scenario.of(kind).id: count for kind, count in standing.settlers.items()})
        self.settlers = dict(settlers + Counter({leg.offer.reward: leg.offer.settlers * (leg.ending == "done")}))
        self.charges += leg.has_bonus - int(world.goal_progress["charges_used"][0])

    def rewind(self) -> None:
        """Takes back the last turn, with whatever was done for free before it."""
        if not self.can_rewind:
            raise InputError(
                tr("There is no turn to take back.")
                if self.rewinds or self.is_relaxed
                else tr("You have no rewinds left.")
            )
        leg = self.legs[-1]
        turns = [index for index, word in enumerate(leg.moves) if commands.parse(word, leg.scenario).takes_turn]
        leg.moves, leg.ending = leg.moves[: turns[-2] + 1] if len(turns) > 1 else [], None
        leg.hash, self.rewinds = leg.world().hash(), self.rewinds - (not self.is_relaxed)

    def take_boon(self, name: str) -> None:
        self.boons[name], self.boons_offered = self.boons_offered[name], {}


def todays_seed() -> int:
    return int(time.strftime("%Y%m%d"))
