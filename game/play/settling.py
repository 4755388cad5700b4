"""A season's plan as the player makes it: whom to set down and where, and whom to round up."""

from game.language import tr, trn
from game.play.home_view import HomeView
from game.play.home_words import meaning
from game.play.remark import Remark
from game.voyage import home
from game.voyage.state import Voyage


class Settling:
    """Each change is tried out on the view, whose picture and forecast then follow it."""

    def __init__(self, voyage: Voyage, view: HomeView, held_back: set[str]) -> None:
        """`held_back` outlasts the season, and is kept up to date."""
        self._voyage, self._view, self._held_back = voyage, view, held_back
        usual, aboard = home.usual_plan(voyage, view.world), voyage.stores.aboard
        self._places = {name: place for name, place in usual.items() if name not in held_back}
        self.rounded_up = ""  # one species in a season
        self.in_hand = ""  # the one that a click on the land moves
        self.able = [name for name in aboard if home.can_settle(voyage, view.world, name)]
        self.herds = [name for name in voyage.counts if home.can_round_up(voyage, view.world, name)]
        self._meanings = {name: meaning(name, aboard, voyage, view.world, view.web) for name in aboard}
        self._try_out()

    @property
    def plan(self) -> home.Plan:
        return {**self._places, self.rounded_up: home.ABOARD} if self.rounded_up else dict(self._places)

    @property
    def aboard(self) -> dict[str, int]:
        """With those who are to be rounded up."""
        aboard, herd = dict(self._voyage.stores.aboard), self.rounded_up
        if herd:
            aboard[herd] = aboard.get(herd, 0) + self._voyage.counts[herd]
        return aboard

    def is_set_down(self, name: str) -> bool:
        return name in self._places and name != self.rounded_up

    def toggle(self, name: str) -> None:
        """Between going ashore and staying aboard. A herd that was to be rounded up stays where it is."""
        if name == self.rounded_up:
            self.rounded_up = ""
        elif name in self._places:
            del self._places[name]
            self._held_back.add(name)
        else:
            self._places[name] = None
            self._held_back.discard(name)
        self._try_out()

    def round_up(self, name: str) -> None:
        self.rounded_up = name
        self._try_out()

    def _try_out(self) -> None:
        self.in_hand = next(filter(self.is_set_down, reversed(self._places)), "")
        self._view.try_out(self._voyage, self.plan)

    def move_to(self, cell: int) -> None:
        if self.in_hand:
            self._places[self.in_hand] = cell
            self._view.try_out(self._voyage, self.plan)

    @property
    def cell_in_hand(self) -> int:
        if isinstance(chosen := self._places.get(self.in_hand), int):
            return chosen
        placed = self._view.prospect.placed
        return next((cell for cell in placed if placed[cell] == self.in_hand), 0)

    def remark(self, name: str) -> Remark:
        """Of those of a species that are aboard."""
        voyage = self._voyage
        if name == self.rounded_up:
            return Remark(tr("Rounded up"), "warning")
        if name in self.herds and not self.is_set_down(name) and voyage.has_storm and not voyage.tier.none_wait:
            return Remark(tr("Storm reserve"), "text")
        founders = list(self._view.prospect.placed.values()).count(name)
        if founders > voyage.stores.aboard[name] and self._meanings[name].tone == "good":
            return Remark(trn("Founds {n}", "Founds {n}", founders), "good")
        return self._meanings[name]
