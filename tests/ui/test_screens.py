"""What must hold of every screen."""

import itertools

import pytest

from game.ui.devices.actions import Action
from game.ui.draw import painter
from tools.monkey import rampage
from tools.tour import tour


@pytest.mark.parametrize(("size", "percent"), [((960, 600), 115), ((1920, 1080), 100)])
def test_nothing_is_clipped_or_overlapping_and_keys_reach_everything(size, percent, home, monkeypatch):
    home.mkdir()
    monkeypatch.setattr("game.voyage.settling.TURNS", 6)
    (home / "settings.json").write_text(f'{{"interface_size": {percent}}}')
    written, cut_short, write = [], [], painter.Painter.text

    def spy(self, text, at, size=15, ink="text", bold=False, align=0, room=1e4):
        width = write(self, text, at, size, ink, bold, align, room)
        place = painter.FRect(at[0] - align * width, at[1] - size * 0.35, width, size * 0.7)
        if self.width(text, size, bold) > room + 1:
            cut_short.append(text)
        written.append((text, place, self.units(self.surface.get_clip())))
        return width

    monkeypatch.setattr(painter.Painter, "text", spy)
    for name, game in tour(size):
        game.services.toasts.withdraw(game.toasts.split("\n"))
        game.picture()
        written.clear()
        cut_short.clear()
        with monkeypatch.context() as patch:
            patch.setattr("game.ui.widgets.controls.Ui.tooltip", lambda _: None)
            game.picture()
        tips = {control.tip for control in game.scene.focus.controls}  # A line of the log has its whole text there.
        assert set(cut_short) <= tips, name
        screen = painter.FRect(0, 0, size[0] / game.scale, size[1] / game.scale)
        shown = [(text, place) for text, place, clip in written if text and clip.contains(place)]
        assert all(screen.contains(place) or clip != screen for _, place, clip in written), name
        assert [(a, b) for (a, one), (b, other) in itertools.combinations(shown, 2) if one.colliderect(other)] == [], (
            name
        )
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
        assert stops <= reached, name


def test_a_monkey_cannot_break_the_game_or_its_saves(home, monkeypatch):
    monkeypatch.setattr("game.voyage.settling.TURNS", 6)
    assert rampage(seed=1, actions=1500, home=home).autosaves_verified > 0
