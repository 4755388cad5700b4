import pytest

from tests.worlds import write_files
from tools.driver import Driver

STILL = "".join(f"[species.{name}]\nmove_chance = 0\nspread_chance = 0\n" for name in ("wolf", "belladonna", "grass"))


@pytest.fixture
def world(tmp_path):
    """Opens a map in the window."""
    opened = []

    def world(rows, *options, extra=""):
        text = f'map = """\n{rows.replace("/", chr(10))}\n"""\n{extra}\n{STILL}'
        opened.append(Driver("play", str(write_files(tmp_path, {"a.toml": text}) / "a.toml"), "--seed", "1", *options))
        return opened[-1]

    yield world
    for game in opened:
        game.app.close()
