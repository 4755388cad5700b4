"""The end of a voyage along the foot of Home: the web is judged, and then the story is told, with the score."""

from pygame import FRect

from game.language import tr, trn
from game.play.story import story_of, title_of
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names, terms_text, tidings
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, tiles
from game.ui.scene import Open, Push, Reset
from game.ui.services import Services
from game.ui.voyage import ink, stars_card
from game.ui.voyage.setting_out import SettingOutScene, set_out
from game.ui.widgets.controls import Choice, Ui
from game.voyage.events import Ended
from game.voyage.journal import Entry, Journal
from game.voyage.verdict import final_stars


class ReckoningStrip:
    first_focus = "reckon"

    def __init__(self, sailing: VoyageSession, names: Names) -> None:
        self._sailing, self._names, self._voyage = sailing, names, sailing.voyage

    def draw(self, ui: Ui, rect: FRect) -> None:
        voyage, button = self._voyage, cut_right(rect, 220, 14)
        label = tr("Let the years pass")
        ui.button(button.inflate(0, 56 - button.height), "reckon", label, self._sailing.reckon, "run", primary=True)
        title = tr("The storm has passed") if voyage.has_storm else tr("Home at last")
        ink.heading(ui, title, cut_top(rect, 26, 6).midleft, 22, rect.width)
        about = tr("Each species that outlives the next two years will score.")
        if voyage.has_storm and voyage.tier.thriving:
            about = tr("Those with a tick are safe. Any other counts too, if it has young and lasts two more years.")
        ui.text(about, cut_top(rect, 20, 10).midleft, room=rect.width)
        if voyage.storm_took:
            caption = tr("Swept away, and made good from the boat") if voyage.made_good else tr("Swept away")
            ui.caption(caption, cut_top(rect, 16, 4).midleft)
        for name, count in voyage.storm_took.items():
            place = cut_left(rect, min(76, rect.width / 2), 2)
            ink.creature(ui, self._names, name, (place.x + 22, place.y + 26), 44)
            ui.text(f"−{count}", (place.x + 46, place.y + 18), 16, "danger", True)
            if name in voyage.made_good:
                ui.text(f"+{voyage.made_good[name]}", (place.x + 46, place.y + 38), 16, "good", True)


class StoryStrip:
    first_focus = "new-voyage"

    def __init__(self, services: Services, sailing: VoyageSession, end: Ended, names: Names) -> None:
        self._services, self._sailing, self._end, self._names = services, sailing, end, names
        self.journal = services.save_queue.soon(Journal.read)

    def draw(self, ui: Ui, rect: FRect) -> None:
        sailing, voyage, end = self._sailing, self._sailing.voyage, self._end
        choices, buttons = self._choices(), cut_right(rect, 210, 18)
        ui.buttons(tiles(buttons, len(choices), 1, (buttons.height - 18) / 4, 6), choices)
        top = cut_top(rect, 30, 4)
        if end.reason != "wrecked":
            score = trn("{n} point", "{n} points", voyage.score)
            cut_right(top, ink.heading(ui, score, top.midright, 24, align=1), 16)
        stars = final_stars(voyage)
        stars_card.draw_row(ui, cut_right(top, 34 * len(stars)), stars, 30)
        ui.icon("trophy" if end.is_won else "wave", cut_left(top, 28, 8).center, 26, "good" if end.is_won else "danger")
        ink.heading(ui, title_of(end), top.midleft, 25, top.width, "good" if end.is_won else "text")
        foot = cut_bottom(rect, 18, 2)
        cut_right(foot, ui.text(terms_text(voyage.terms, sailing.catalogue), foot.midright, 13, "quiet", align=1), 12)
        if sailing.file and self.journal.done():
            news = tidings(Entry(sailing.file.path, voyage), self.journal.result(), sailing.catalogue)
            ui.text(" ".join(news), foot.midleft, 14, "good", True, room=foot.width)
        verdict, *story = story_of(voyage, end, sailing.home.web if sailing.home else None, self._names)
        ui.text(verdict, cut_top(rect, 24, 2).midleft, 18, bold=True, room=rect.width)
        ui.paragraph(" ".join(story), rect, 17)

    def _choices(self) -> list[Choice]:
        services, home = self._services, self._sailing.home
        notice = tr("Home is a world of its own now. The journal will always have it as it was.")
        choices: list[Choice] = [
            ("new-voyage", tr("New voyage"), lambda: Push(SettingOutScene(services)), "sail"),
            ("same-seed", tr("Same seed"), lambda: set_out(services, self._sailing.voyage.terms), "restart"),
        ]
        if home:
            choices.append(
                ("keep-home", tr("Walk in your Home"), lambda: Open(home.to_walk_in(), notice=notice), "home")
            )
        return [*choices, ("main-menu", tr("Menu"), Reset(), "menu")]
