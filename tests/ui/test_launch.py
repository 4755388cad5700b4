"""What a launch leaves until later must come out as it would have."""

import io
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import pygame
import pytest

from game.content.library import base_game
from game.content.media.drawings import _posed
from game.content.mod import Source, read_mod
from game.ui.devices.display import _fitting

OPEN_A_WORLD = """
import sys
from game.cli.options import parser
from game.cli.play import open_app
app = open_app(parser().parse_args(["play", "classic"]))
app.frame(0)
print(*sys.modules)
app.close()
"""


def test_a_first_world_does_without_the_menus_the_voyage_and_the_slow_libraries():
    loaded = subprocess.run([sys.executable, "-c", OPEN_A_WORLD], capture_output=True, text=True, check=True).stdout
    slow = {"game.ui.menu", "game.ui.menus.studio", "game.voyage.run", "game.ui.offscreen.stills"}
    assert not (slow | {"numba", "PIL", "babel", "fontTools", "uharfbuzz", "cssselect2"}) & set(loaded.split())


def test_the_base_games_tables_are_the_same_parsed_late_as_checked_at_once():
    def tables(mod):
        return {name: (item.file, item.table) for name, item in mod.items.items() if isinstance(item, Source)}

    assert tables(base_game()) == tables(read_mod(base_game().path))


def test_the_base_games_poses_are_the_same_cut_by_lines_as_parsed():
    def pictures(asset):
        return [zlib.crc32(pygame.image.load(io.BytesIO(one), ".svg").get_buffer().raw) for one in asset.drawings]

    for own in (one for one in base_game().under("sprites").values() if one.drawings):
        parsed = _posed(own.source, own.data, ElementTree.fromstring(own.data))
        assert (own.animations, pictures(own)) == (parsed.animations, pictures(parsed)), own.source


@pytest.mark.parametrize(
    ("desktop", "window"),
    [((1366, 768), (1280, 678)), ((1024, 600), (1024, 600)), ((1920, 1080), (1280, 720)), ((3840, 2160), (2560, 1440))],
)
def test_a_first_window_fits_the_screen_with_its_bars(monkeypatch, desktop, window):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    assert _fitting(None) == window
