"""Who thrives at Home, whether that wins, and the stars that a voyage earns."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.content.voyage_files import Charter, Tier
from game.voyage.forecast import Forecast
from game.voyage.state import Voyage
from game.voyage.web import Web


class Star(NamedTuple):
    kind: Literal["web", "rich", "saved"]
    reached: int
    needed: int
    is_earned: bool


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


def stars(voyage: Voyage, alive: int, is_won: bool) -> list[Star]:
    """With so many species thriving. A tier need not offer any."""
    tier = voyage.tier
    if not (voyage.has_storm and tier.thriving and (tier.star_thriving or tier.star_saved)):
        return []
    offered = [
        Star("web", alive, tier.thriving, is_won),
        Star("rich", alive, tier.star_thriving, is_won and alive >= tier.star_thriving),
        Star("saved", voyage.animals_saved, tier.star_saved, voyage.animals_saved >= tier.star_saved),
    ]
    return [star for star in offered if star.needed]


def final_stars(voyage: Voyage) -> list[Star]:
    """None until it has ended."""
    return stars(voyage, len(voyage.end.thriving), voyage.end.is_won) if voyage.end else []
