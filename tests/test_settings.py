import json

import msgspec
from msgspec.structs import replace

from game import settings
from game.settings import Settings
from tests.worlds import ROOT, write_files


def test_settings_of_the_first_format_open_whole(home):
    text = (ROOT / "tests/saves/settings-1.json").read_text("utf-8")
    write_files(home, {"settings.json": text})
    assert msgspec.to_builtins(settings.load([])).items() >= json.loads(text).items()


def test_two_copies_of_the_game_keep_each_others_changes():
    old = Settings(mods={"a": False, "gone": True})
    settings.store(replace(old, volume=10, keys={"step": "x"}, mods=old.mods | {"a": True}, best_turns={"c": 5}), old)
    settings.store(replace(old, keys={"run": "y"}, mods={"new": True, "a": False}, best_turns={"c": 7}), old)
    both = Settings(volume=10, keys={"run": "y", "step": "x"}, mods={"new": True, "a": True}, best_turns={"c": 5})
    assert not settings.differs(settings.load([]), both)
