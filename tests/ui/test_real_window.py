"""The real window on a virtual X screen, with real key presses."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from game.errors import InputError
from game.history import savefile
from tests.worlds import ROOT, write_files

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") and sys.platform == "linux")
    and not all(map(shutil.which, ("Xvfb", "openbox", "xdotool"))),
    reason="needs Xvfb, openbox and xdotool",
)


def eventually(look, seconds=40):
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return seen


class Desktop:
    def __init__(self):
        self.processes = []
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(("SDL_", "WAYLAND"))}
        screen = self.start(
            "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24", stdout=subprocess.PIPE
        )
        self.env |= {"DISPLAY": f":{screen.stdout.readline().decode().strip()}", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        self.start("openbox")
        eventually(lambda: self.xdotool("get_num_desktops"))

    def start(self, *command, **options):
        self.processes.append(subprocess.Popen(command, cwd=ROOT, env=self.env, **options))
        return self.processes[-1]

    def xdotool(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True
        ).stdout.strip()

    def open(self, *arguments):
        game = self.start(sys.executable, "-m", "game", *arguments)
        self.window = eventually(lambda: self.xdotool("search", "--onlyvisible", "--pid", game.pid)).split()[-1]
        eventually(lambda: self.xdotool("getactivewindow") == self.window)
        time.sleep(1)
        return game

    def geometry(self):
        return self.xdotool("getwindowgeometry", self.window)


@pytest.fixture
def desktop(home):
    desktop = Desktop()
    yield desktop
    for process in reversed(desktop.processes):
        process.kill() if "game" in process.args else process.terminate()
        process.wait()


def saved_turn(home, name="autosave"):
    try:
        return savefile.read_header(home / f"saves/{name}.wildgrid").turn
    except InputError:
        return None


def test_playing_fullscreen_and_back_then_killed_and_continued(desktop, home, tmp_path):
    path = write_files(tmp_path, {"walk.toml": 'map = "@......."'}) / "walk.toml"
    game = desktop.open("play", path, "--engine", "python")
    assert desktop.xdotool("getwindowname", desktop.window).startswith("Wildgrid")
    windowed = desktop.geometry()
    desktop.xdotool("key", "Right", "F11")
    eventually(lambda: "1600x1000" in desktop.geometry())
    time.sleep(1)
    desktop.xdotool("key", "Right", "alt+Return")
    eventually(lambda: desktop.geometry() == windowed)
    time.sleep(1)
    desktop.xdotool("key", "Right", "Right", "BackSpace")
    eventually(lambda: saved_turn(home) == 3)
    game.kill()
    game.wait()

    game = desktop.open()
    desktop.xdotool("key", "Return", "sleep", 1, "key", "n", "n", "F5")
    eventually(lambda: saved_turn(home, "quick") == 5)
    desktop.xdotool("key", "n", "alt+F4")
    assert game.wait(30) == 0
    assert saved_turn(home) == 6


def test_a_maximised_window_finds_its_place_again_after_fullscreen(desktop):
    def after(*words):
        before = desktop.geometry()
        desktop.xdotool(*words)
        eventually(lambda: desktop.geometry() != before)
        time.sleep(0.7)
        return desktop.geometry()

    desktop.open("--no-mods", "play", "sea", "--engine", "python")
    place = after("windowmove", desktop.window, 90, 130)
    after("mousemove", 600, 140, "click", "--repeat", 2, "--delay", 50, 1)  # on the title bar
    after("key", "F11")
    after("key", "F11")
    after("mousemove", 600, 8, "click", "--repeat", 2, "--delay", 50, 1)
    eventually(lambda: desktop.geometry() == place, seconds=5)
