import json

import msgspec

from game import settings
from game.settings import Settings
from tests.worlds import ROOT, write_files


def test_settings_of_the_first_format_open_whole(home):
    text = (ROOT / "tests/saves/settings-1.json").read_text("utf-8")
    write_files(home, {"settings.json": text})
    assert msgspec.to_builtins(settings.load([])).items() >= json.loads(text).items()


def test_two_copies_of_the_game_keep_each_others_changes():
    settings.store(Settings(volume=10, keys={"step": "x"}, best_turns={"a": 5, "b": 9}), Settings())
    settings.store(Settings(fullscreen=True, best_turns={"a": 7, "b": 8}), Settings())
    assert settings.load([]) == Settings(fullscreen=True, volume=10, keys={"step": "x"}, best_turns={"a": 5, "b": 8})
