"""The map of puzzles: a trail of cards for each chapter."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from pygame import FRect

from game.language import tr
from game.play import chapters, daily
from game.play.start import Start
from game.sim.spec.orders import par_of
from game.sim.spec.scenario import Scenario
from game.text.goals import goal_text
from game.ui.draw.layout import cut_bottom, cut_right, cut_top, tiles
from game.ui.menus.cards import draw_card, draw_stars
from game.ui.scene import Open, Scene, open_world
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Response
from game.voyage.run import todays_seed

_COLUMNS, _CARD, _GAP, _HEADING = 6, 146, 14, 32
_WORKSHOP = "workshop"
_WHILE_WAITING = 20  # frames a second
_MAKER = ThreadPoolExecutor(1, "daily")


class ChallengesScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        names = [puzzle.id for puzzle in chapters.in_order(services.installed.library)]
        self.focus.id = min(names, key=lambda name: name in services.settings.best_turns, default=None)
        self._has_scrolled = False
        self._todays: Future[Start] | None = None

    @property
    def frame_rate(self) -> int:
        return _WHILE_WAITING if self._todays else 0

    def update(self, seconds: float) -> Response:
        if self._todays and self._todays.done():
            start, self._todays = self._todays.result(), None
            return Open(start)
        return None

    def _ask_for_todays(self) -> None:
        self._todays = self._todays or _MAKER.submit(daily.island_of, todays_seed(), self.services.loader.engine)

    def draw(self, ui: Ui) -> None:
        library, best = self.services.installed.library, self.services.settings.best_turns
        book, puzzles = chapters.chapters(library), {one.id: one for one in chapters.in_order(library)}
        rect = ui.sheet(tr("Challenges: {n} of {all} won", n=len(puzzles.keys() & best), all=len(puzzles)), 1100, 690)
        foot = cut_bottom(rect, 44, 12)
        heights = [_HEADING + math.ceil(len(chapter) / _COLUMNS) * (_CARD + _GAP) for chapter in book.values()]
        with ui.scrolling("challenges", rect, sum(heights) - _GAP) as page:
            places = [cut_top(page, height) for height in heights]
            if not self._has_scrolled:
                self._scroll_to_focus(rect, dict(zip(book, places, strict=True)), puzzles)
            for number, ((title, chapter), place) in enumerate(zip(book.items(), places, strict=True), 1):
                self._draw_chapter(ui, place, f"{number}. {tr(title)}", chapter)
        if workshop := library.scenarios.get(_WORKSHOP):
            place, make = cut_right(foot, 160, 16).inflate(0, -6), partial(open_world, workshop.id, self.services)
            ui.button(place, "make-your-own", tr("Make your own"), make, "brush")
        label = tr("Setting sail…") if self._todays else tr("Today's rescue")
        ui.button(cut_right(foot, 190, 16).inflate(0, -6), "todays-rescue", label, self._ask_for_todays, "calendar")
        if shown := puzzles.get((self.focus.is_pointing and ui.hovered) or "") or puzzles.get(self.focus.id or ""):
            ui.text(
                goal_text(shown, for_scripts=False) or "", (foot.x, foot.y + 11), 16, "accent", True, room=foot.width
            )
            ui.text(ui.keyboard.fill(tr(shown.description)), (foot.x, foot.y + 33), 14, "quiet", room=foot.width)

    def _scroll_to_focus(self, view: FRect, places: dict[str, FRect], puzzles: dict[str, Scenario]) -> None:
        """The map opens at the chapter of the first puzzle not yet won."""
        self._has_scrolled = True
        if first := puzzles.get(self.focus.id or ""):
            scroller = self.focus.scrollers["challenges"]
            scroller.move(places[first.chapter or chapters.LAST_CHAPTER].y - view.y)
            for place in places.values():
                place.y -= scroller.offset

    def _draw_chapter(self, ui: Ui, rect: FRect, title: str, puzzles: list[Scenario]) -> None:
        best, heading = self.services.settings.best_turns, cut_top(rect, _HEADING - 6, 6)
        earned = [chapters.stars(puzzle, best.get(puzzle.id)) for puzzle in puzzles]
        width = ui.text(
            tr("{n} of {all}", n=sum(earned), all=chapters.MOST_STARS * len(puzzles)),
            heading.midright,
            14,
            "quiet",
            align=1,
        )
        ui.icon("star", (heading.right - width - 13, heading.centery), 15, "accent" if any(earned) else "quiet")
        ui.text(title, heading.midleft, 18, bold=True, room=heading.width - 100)
        places = tiles(rect, len(puzzles), _COLUMNS, _CARD, _GAP)
        for number, (puzzle, place, stars) in enumerate(zip(puzzles, places, earned, strict=True), 1):
            if number % _COLUMNS and number < len(puzzles):
                ui.box(FRect(place.right, place.centery - 2, _GAP, 4), "accent" if stars else "highlight", 0)
            control = Control(puzzle.id, place, partial(open_world, puzzle.id, self.services))
            draw_card(ui, control, puzzle, _note(puzzle, best.get(puzzle.id)), stars == chapters.MOST_STARS)
            draw_stars(ui, FRect(place.right - 54, place.bottom - 23, 45, 15), stars)


def _note(puzzle: Scenario, best: int | None) -> str:
    par = par_of(puzzle)
    return " · ".join(
        [*([tr("Par {n}", n=par)] if par else []), *([tr("best {n:,}", n=best)] if best and best != par else [])]
    )
