"""Which boons he is offered."""

from game.content.tables import Table
from game.voyage.catalogue import Catalogue
from game.voyage.dice import Dice, Purpose
from game.voyage.state import Voyage

_OFFERED = 3


def boons_for(voyage: Voyage, catalogue: Catalogue) -> dict[str, Table]:
    """From the species that he has, or from none. They differ in species, and from those passed over, if they can."""
    sources = {"", *voyage.counts, *voyage.stores.aboard}
    names = [
        name
        for name, boon in catalogue.boons.items()
        if name not in voyage.boons and boon.get("offered", True) and boon.get("from", "") in sources
    ]
    dice = Dice(voyage.terms.seed, Purpose.BOONS, len(voyage.boons))
    names, offer = dice.shuffled(names), dict[str, Table]()

    def staleness(name: str) -> tuple[bool, bool]:
        source = catalogue.boons[name].get("from")
        return bool(source) and any(other.get("from") == source for other in offer.values()), name in voyage.boons_seen

    while names and len(offer) < _OFFERED:
        names.remove(name := min(names, key=staleness))
        offer[name] = catalogue.boons[name]
    return offer
