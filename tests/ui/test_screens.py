"""What must hold of every screen."""

import itertools
import re
import string
import tomllib

import pytest
from babel.messages import Catalog

from game.ui.devices.actions import Action
from game.ui.draw import painter
from game.ui.widgets.controls import Ui
from tools import languages
from tools.monkey import rampage
from tools.tour import STRAYS, tour

_ACCENTED = str.maketrans(string.ascii_letters, "áþçðéŧğĥíĵķłñńóþąŕśťúüŵżýźÁÞÇĎÉŦĞĤÍĴĶŁÑŃÓÞĄŔŚŤÚÜŴŻÝŹ")
# The game's name, what is printed on keys, and what belongs to a mod's author or to the player.
_UNTRANSLATED = re.compile(r"Wildgrid|Shift|Ctrl|Esc|Tab|Backspace|Bksp|Home|Page \w+|MiB|\S*[/.]\w\S*|\b[A-Z]\d*\b")


def lengthened(text):
    parts = re.split(r"(\{[^{}]*\})", text)
    parts[::2] = [part.translate(_ACCENTED) for part in parts[::2]]
    extra = round(0.4 * len("".join(parts[::2])))
    return "".join(parts) + ("é" * extra if extra < 6 else (" áéíóú" * extra)[:extra])


def install_made_up_language(home):
    entries = Catalog("de")
    of_the_tour = [(tomllib.loads(STRAYS.read_text())["description"],)]
    for message in itertools.chain(of_the_tour, *languages.messages().values()):
        texts = tuple(map(lengthened, message)) if message != ("1,000",) else message
        entries.add(*((message, texts) if message[1:] else (*message, *texts)))
    (home / "mods/á/languages").mkdir(parents=True)
    (home / "mods/á/languages/xx.po").write_bytes(languages.written(entries))


@pytest.mark.parametrize(
    ("size", "percent", "language"), [((960, 600), 115, "en"), ((960, 600), 100, "xx"), ((1280, 720), 115, "pl")]
)
def test_nothing_is_clipped_overlapping_or_untranslated_and_keys_reach_everything(
    size, percent, language, home, monkeypatch
):
    home.mkdir()
    if language == "xx":
        install_made_up_language(home)
    (home / "settings.json").write_text(f'{{"interface_size": {percent}, "language": "{language}"}}')
    written, cut_short, faults, write = [], [], [], painter.Painter.text

    def spy(self, text, at, size=15, ink="text", bold=False, align=0, room=1e4):
        width = write(self, text, at, size, ink, bold, align, room)
        place = painter.FRect(at[0] - align * width, at[1] - size * 0.35, width, size * 0.7)
        if not self.fits(text, room, size, bold):
            cut_short.append(text)
        written.append((text, place, self.units(self.surface.get_clip())))
        return width

    def spy_on_sheet(self, *arguments, **options):
        inside = open_sheet(self, *arguments, **options)
        floors.append((len(written), inside.bottom + 16))
        return inside

    floors, open_sheet = [], Ui.sheet
    monkeypatch.setattr(Ui, "sheet", spy_on_sheet)
    monkeypatch.setattr(painter.Painter, "text", spy)
    for name, game in tour(size):
        game.finish_saving()  # or its toast could come after the others are withdrawn
        game.services.toasts.withdraw(game.toasts.split("\n"))
        game.picture()
        written.clear()
        cut_short.clear()
        floors.clear()
        with monkeypatch.context() as patch:
            patch.setattr("game.ui.widgets.controls.Ui.tooltip", lambda _: None)
            game.picture()
        tips = {control.tip for control in game.scene.focus.controls}  # A line of the log has its whole text there.
        faults += [(name, "cut short", text) for text in set(cut_short) - tips]
        if language == "xx":
            texts = {*tips, *(text for text, _, _ in written)}
            faults += [
                (name, "in English", text) for text in texts if re.search("[A-Za-z]{2}", _UNTRANSLATED.sub("", text))
            ]
        screen = painter.FRect(0, 0, size[0] / game.scale, size[1] / game.scale)
        shown = [(text, place) for text, place, clip in written if text and clip.contains(place)]
        faults += [
            (name, "off screen", text) for text, at, clip in written if clip == screen and not screen.contains(at)
        ]
        for first, floor in floors:
            below = [text for text, at, clip in written[first:] if clip == screen and at.bottom > floor]
            faults += [(name, "below its sheet", text) for text in below]
        faults += [(name, a, b) for (a, one), (b, other) in itertools.combinations(shown, 2) if one.colliderect(other)]
        focus, reached = game.scene.focus, set()
        stops, before = (
            {
                control.id
                for control in focus.controls
                if control.takes_focus and control.is_enabled and not control.scroller
            },
            focus.id,
        )
        for _ in range(len(focus.controls) + 1):
            focus.navigate(Action.NEXT)
            reached.add(focus.id)
        focus.id = before
        faults += [(name, "out of reach", id) for id in stops - reached]
    assert not faults, "\n".join(map(str, faults))


def test_a_monkey_cannot_break_the_game_or_its_saves(home, monkeypatch):
    monkeypatch.setattr("game.voyage.forecast.EPILOGUE_TURNS", 6)
    monkeypatch.setattr("game.voyage.home.EPILOGUE_TURNS", 6)
    monkeypatch.setattr("game.voyage.home.SEASON_TURNS", 3)
    assert rampage(seed=1, actions=600, home=home).reach.counts["Verified"]["saves"] > 0
