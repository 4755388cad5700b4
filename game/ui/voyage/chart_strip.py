"""The chart along the foot of Home: every island that is left, who lives there, and the routes between them."""

from collections import Counter
from functools import partial

from pygame import FRect, Vector2

from game.content.voyage_files import STOPS, Weather
from game.language import tr
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names
from game.text.words import capitalised, listed
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.voyage import ink
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.voyage import chart
from game.voyage.events import Port

_BOAT, _STORM, _WIDEST_PORT, _TALLEST_PORT = 62, 84, 200, 54
_GAP, _MOST_SHOWN = 34, 5
Place = tuple[int, int]  # a stop, and a row


class ChartStrip:
    def __init__(self, sailing: VoyageSession, names: Names) -> None:
        self._sailing, self._names, self._voyage = sailing, names, sailing.voyage
        self._open = chart.open_rows(self._voyage)
        self._routes = list(chart.routes(self._voyage))
        self._welcome = sailing.home.welcome if sailing.home else set()
        self._commonness = Counter(name for ports in self._voyage.chart for port in ports for name in port.cast)
        self.bound_for: int | None = None

    @property
    def first_focus(self) -> str:
        """On an open island with a ward that he lacks, then in fair weather, and then with the fewest homeless."""
        voyage, stop = self._voyage, self._voyage.stop
        lacking = set(voyage.tier.wards).difference(voyage.counts, voyage.stores.aboard)
        ports = {row: self.port((stop, row)) for row in self._open}
        ranks = {
            row: (
                lacking.isdisjoint(port.cast),
                bool(port.weather),
                sum(port.cast[one] for one in self._homeless(port)),
            )
            for row, port in ports.items()
        }
        return f"port:{stop}:{min(ranks, key=ranks.__getitem__)}"

    def _homeless(self, port: Port) -> list[str]:
        return [name for name in port.cast if name in self._voyage.settlers and name not in self._welcome]

    def looked_at(self, ui: Ui) -> Place | None:
        ids = [ui.hovered if ui.focus.is_pointing else None, ui.focus.id]
        stop, row = next((id.split(":")[1:] for id in ids if id and id.startswith("port:")), ("0", "0"))
        return (int(stop), int(row)) if self._voyage.stop <= int(stop) <= len(self._voyage.chart) else None

    def sighted(self, ui: Ui) -> list[str]:
        """The species of the island that is looked at."""
        return list(self.port(place).cast) if (place := self.looked_at(ui)) else []

    def port(self, place: Place) -> Port:
        return self._voyage.chart[place[0] - 1][place[1]]

    def _weather_at(self, place: Place) -> Weather | None:
        return self._sailing.catalogue.weathers.get(self.port(place).weather)

    def draw(self, ui: Ui, rect: FRect) -> None:
        top, chosen = cut_top(rect, 32, 2), self.looked_at(ui)
        cut_left(top, ink.heading(ui, tr("Where next?"), top.midleft, 22, 240), 16)
        if weather := self._weather_at(chosen) if chosen else None:
            told = f"{tr(weather.name)}: {tr(weather.description)}"
            ui.text(told, cut_bottom(top, 16).midleft, 14, "ability", True, room=top.width)
        ui.text(self._about(chosen), top.midleft, 14, "quiet", room=top.width)
        boat, places = cut_left(rect, _BOAT, 14), self._places(rect)
        ink.lines(ui, rect.union(boat), self._courses(ui, Vector2(boat.right - 4, boat.centery), places, chosen))
        ui.picture(ui.art.named("effects/boat"), boat.center, _BOAT + 10)
        for place, box in places.items():
            self._draw_port(ui, place, box, place == chosen)

    def _about(self, place: Place | None) -> str:
        if self._sailing.is_busy and self._sailing.awaits_the_compiler:
            return tr("On the first launch, this takes up to a minute.")
        if self._sailing.is_busy and self.bound_for is not None:
            return tr("Sailing to {island}…", island=tr(self.port((self._voyage.stop, self.bound_for)).name))
        if not place:
            return ""
        port, tasks = self.port(place), self._sailing.catalogue.tasks
        about = tr(tasks[port.task].table.get("description", "")) if port.task in tasks else ""
        cast = listed(self._counted(name, count) for name, count in port.cast.items())
        if port.is_paid and cast:
            return f"{about} {tr('It pays {settlers}.', settlers=cast)}"
        told = [about, f"{capitalised(cast)}." if cast else ""]
        if homeless := self._homeless(port):
            told[0] = tr("This Home has no ground for {who}.", who=self._names.plurals(homeless))
        return " ".join(told)

    def _counted(self, name: str, count: int) -> str:
        """One cutting of a plant is as good as many."""
        is_a_plant = name in self._names.species and not self._names.species[name].is_animal
        return self._names.plural(name) if is_a_plant else self._names.several(name, count)

    def _places(self, rect: FRect) -> dict[Place, FRect]:
        voyage, places = self._voyage, {}
        if voyage.has_storm:
            storm = cut_right(rect.copy(), _STORM) if voyage.stop <= STOPS else rect.move_to(width=_STORM).move(90, 0)
            places[STOPS + 1, 0] = storm.inflate(0, min(0, 104 - storm.height))
        stops = range(voyage.stop, STOPS + 1)
        pitch = (rect.width - _STORM * voyage.has_storm) / max(1, len(stops))
        for column, stop in enumerate(stops):
            rows = len(voyage.chart[stop - 1])
            for row in range(rows):
                box = FRect(0, 0, min(_WIDEST_PORT, pitch - _GAP), min(_TALLEST_PORT, rect.height / 3 - 3))
                box.center = (
                    rect.x + (column + 0.5) * pitch - 8,
                    rect.centery + (row - (rows - 1) / 2) * rect.height / 3,
                )
                places[stop, row] = box
        return places

    def _is_on_a_route(self, place: Place, through: Place | None = None) -> bool:
        wanted = [one for one in (place, through) if one and one[0] <= STOPS]
        return any(all(route[stop - self._voyage.stop] == row for stop, row in wanted) for route in self._routes)

    def _courses(self, ui: Ui, boat: Vector2, places: dict[Place, FRect], chosen: Place | None) -> list[ink.Line]:
        """Dotted in ink where they lead to the island that is looked at, or straight on from it."""
        courses = []
        legs: list[tuple[Place | None, Place]] = [(None, (self._voyage.stop, row)) for row in self._open]
        legs += [(place, (place[0] + 1, row)) for place in places for row in self.port(place).exits]
        for start, end in legs:
            if end not in places or (start and not self._is_on_a_route(start)):
                continue
            leads_there = (
                chosen and end[0] <= chosen[0] and all(self._is_on_a_route(one, chosen) for one in (start or end, end))
            )
            is_dark = bool(leads_there) or (start is not None and start == chosen)
            colour, width, dash = (ui.colour("text"), 3, 5.5) if is_dark else (ui.mix("quiet", "panel", 0.2), 1.8, 0)
            at = places[start].midright if start else (boat.x, boat.y)
            courses.append(ink.Line(at, places[end].midleft, int(colour), width, dash))
        return sorted(courses, key=lambda line: line.width)

    def _draw_port(self, ui: Ui, place: Place, box: FRect, is_chosen: bool) -> None:
        port, is_next = self.port(place), place[0] == self._voyage.stop and place[1] in self._open
        is_reachable = self._is_on_a_route(place)
        control = Control("port:{}:{}".format(*place), box, partial(self._land, place[1]) if is_next else None)
        if is_next:
            ui.plate(control, "text" if is_chosen else "quiet", 9)
            ui.box(box.inflate(-3, -3), ui.mix("accent", "panel", 0.25 if is_chosen else 0.8), 8)
        else:
            control.takes_focus = is_reachable
            ui.plate(control, ui.mix("panel", "control", 0.6 if is_reachable and place[0] <= STOPS else 0), 9)
        faint = None if is_reachable else ui.mix("quiet", "panel", 0.6)
        if place[0] > STOPS:
            ink.disc(ui, at := (box.centerx, box.y + 36), 54, "text")
            ui.icon("storm", at, 32, "panel")
            ui.paragraph(tr(port.name), FRect(box.x + 2, box.y + 66, box.width - 4, 36), 13, bold=True, align=0.5)
            return
        if weather := self._weather_at(place):
            ink.badge(ui, (box.right - 1, box.y + 10), 21, weather.icon, faint or "ability")
        inside = box.inflate(-10, -4)
        if inside.width > 135:
            _draw_islet(ui, cut_left(inside, 40, 6), port, is_reachable)
        ui.text(tr(port.name), cut_top(inside, 16).midleft, 13, faint or "text", True, room=inside.width - 6)
        size = min(inside.height, 28)
        room, peril = min(_MOST_SHOWN, int(inside.width / (0.85 * size))), port.perils[:1]
        shown = [*self._worth_showing(port)[: room - len(peril)], *peril]
        step = min(size, (inside.width - size) / max(1, len(shown) - 1))
        for number, name in enumerate(shown):
            centre = Vector2(inside.x + size / 2 + number * step, inside.centery)
            ink.creature(ui, self._names, name, centre, size, not is_reachable)
            if is_reachable and name in port.cast and name in self._voyage.tier.wards:
                ink.ward_mark(ui, centre + Vector2(-0.32, 0.3) * size, 10)

    def _worth_showing(self, port: Port) -> list[str]:
        """The wards come first, then those that Home could take and has not got, and of those the rarest."""
        voyage = self._voyage

        def rank(name: str) -> tuple[bool, bool, float]:
            is_new = name in voyage.settlers and name in self._welcome and name not in voyage.counts
            return name not in voyage.tier.wards, not is_new, self._commonness[name] / min(port.cast[name], 4)

        return sorted(port.cast, key=rank)

    def _land(self, row: int) -> None:
        if not self._sailing.is_busy:
            self.bound_for = row
            self._sailing.land(row)


def _draw_islet(ui: Ui, rect: FRect, port: Port, is_reachable: bool) -> None:
    ground = next((one for one in ui.art.library.all_grounds if one.id == port.ground), None)
    colour, shape = ui.art.colour_of(ground) if ground else ui.colour("good"), rect.inflate(0, 28 - rect.height)
    ui.box(shape, ui.mix("quiet", "panel", 0.3 if is_reachable else 0.7), 14)
    ui.box(shape.inflate(-2.5, -2.5), ui.mix("accent", "panel", 0.7), 13)
    ui.box(shape.inflate(-9, -9), ui.mix(colour, "panel", 0 if is_reachable else 0.7), 10)
