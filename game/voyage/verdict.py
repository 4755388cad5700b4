"""Who thrives at Home, whether that wins, and the stars that a voyage earns."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.content.voyage_files import STOPS, Charter, Tier
from game.history.game import Game
from game.voyage.events import Ended, Failing, Reason
from game.voyage.forecast import Forecast, has_come_through
from game.voyage.home import EPILOGUE_TURNS
from game.voyage.state import Voyage
from game.voyage.web import Web, head_counts


class Star(NamedTuple):
    kind: Literal["web", "rich", "saved"]
    reached: int
    needed: int
    is_earned: bool
    coming: int = 0


def thriving(voyage: Voyage, web: Web, ahead: Forecast) -> list[str]:
    """Those that have had young at Home, and are forecast to last."""
    return that_count(voyage, web, [name for name in ahead.lasting if name in voyage.bred])


def that_count(voyage: Voyage, web: Web, names: list[str]) -> list[str]:
    """On some tiers, a plant counts only if one of the others eats it."""
    if not voyage.tier.plants_must_feed:
        return names
    return [name for name in names if web.species[name].is_animal or web.eaters_of(name, names)]


def is_enough(voyage: Voyage, web: Web, names: Collection[str]) -> bool:
    return len(names) >= voyage.tier.thriving and any(map(web.is_hunter, names)) and not wards_lacking(voyage, names)


def wards_lacking(voyage: Voyage, names: Collection[str]) -> list[str]:
    return [name for name in voyage.tier.wards if name not in names]


def judged(voyage: Voyage, ahead: Forecast, bred: Collection[str], home: Game) -> Ended:
    """`ahead` was made before the epilogue, which `home` has now played. `bred` had young before it or in it."""
    web, counts = Web(home.world.scenario), head_counts(home.world)
    alive, failing = _fates(voyage, web, ahead, bred, home)
    is_judged = voyage.has_storm and voyage.tier.thriving > 0
    reason: Reason = "hopeless" if voyage.stop <= STOPS else "web" if is_judged else "arrived"
    settled = [name for name in (*voyage.counts, *voyage.settled_at) if name in voyage.settlers]
    return Ended(
        is_won=reason == "arrived" or (reason == "web" and is_enough(voyage, web, alive)),
        reason=reason,
        thriving=tuple(alive if voyage.has_storm else counts),
        failing=failing,
        points={name: voyage.settlers[name].points if name in counts else 0 for name in settled},
        counts=counts,
        epilogue_from=home.world.turn - EPILOGUE_TURNS,
    )


def _fates(
    voyage: Voyage, web: Web, ahead: Forecast, bred: Collection[str], home: Game
) -> tuple[list[str], dict[str, Failing]]:
    """Who thrives, and why the others were not to. Any may come to thrive in the epilogue, and none can stop."""
    sure = thriving(voyage, web, ahead)
    failing = {
        name: Failing(outlook.trouble, outlook.food, outlook.culprit)
        for name, outlook in ahead.outlooks.items()
        if name not in sure
    }
    lasted = [*sure, *(name for name in failing if name in bred and has_come_through(home, name))]
    alive = that_count(voyage, web, lasted)
    return alive, failing | {name: Failing("uneaten", "", "") for name in lasted if name not in alive}


def as_chartered(tier: Tier, charter: Charter) -> Tier:
    needed = max(1, tier.thriving + charter.more_thriving)
    for_a_star = max(1, tier.star_thriving + charter.more_thriving) if tier.star_thriving else 0
    return replace(
        tier,
        thriving=needed,
        star_thriving=for_a_star,
        storm_toll=charter.storm_toll,
        wards=tuple(dict.fromkeys(charter.wards or tier.wards)),
    )


def stars(voyage: Voyage, alive: int, is_won: bool, coming: int = 0) -> list[Star]:
    """With so many species thriving, and so many more that will once they have young. A tier need not offer any."""
    tier = voyage.tier
    if not (voyage.has_storm and tier.thriving and (tier.star_thriving or tier.star_saved)):
        return []
    offered = [
        Star("web", alive, tier.thriving, is_won, coming),
        Star("rich", alive, tier.star_thriving, is_won and alive >= tier.star_thriving),
        Star("saved", voyage.animals_saved, tier.star_saved, voyage.animals_saved >= tier.star_saved),
    ]
    return [star for star in offered if star.needed]


def final_stars(voyage: Voyage) -> list[Star]:
    """None until it has ended."""
    return stars(voyage, len(voyage.end.thriving), voyage.end.is_won) if voyage.end else []
