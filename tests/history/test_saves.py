import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
import zstandard

from game.errors import InputError
from game.history import columns, savefile, slots
from game.history.saved import Saved
from tests.worlds import ROOT, game_after, write_files

MOVES = "ability right down put:wolf:0:0 " + "wait " * 18 + "ability"
SMALL = {"width": 10, "height": 8}


@pytest.fixture
def save(tmp_path):
    savefile.write(tmp_path / "game.wildgrid", Saved.of(game_after(MOVES, **SMALL)))
    return tmp_path / "game.wildgrid"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def hash_of(path):
    return savefile.read(path).resume().world.hash()


@pytest.mark.parametrize("world", ["classic", "sea", "island"])
def test_a_loaded_game_goes_on_as_the_unbroken_one(run, tmp_path, world):
    start, save = ("sim", world, "--seed", 9, "--size", "20x14", "--json"), tmp_path / "a.wildgrid"
    run(*start, "--moves", "wait ability left", "--save", save)
    assert run("sim", save, "--json", "--moves", "up", "--turns", 20) == run(
        *start, "--moves", "wait ability left up", "--turns", 22
    )
    assert run("sim", save, "--json", "--at", 1, "--turns", 0) == run(*start, "--turns", 1)


def test_a_save_needs_neither_its_scenario_nor_its_mod(run, tmp_path):
    files = {"mod/species/yak.toml": 'like = "wolf"\nglyph = "Y"', "yaks.toml": 'map = "Y.Y/..."'.replace("/", "\\n")}
    source, save = write_files(tmp_path / "source", files), tmp_path / "a.wildgrid"
    start = ("sim", source / "yaks.toml", "--mod", source / "mod", "--seed", 1, "--json")
    unbroken = run(*start, "--turns", 9)
    run(*start, "--turns", 3, "--save", save)
    shutil.rmtree(source)
    run("sim", save, "--turns", 3, "--save", save, "--png", tmp_path / "a.png")
    assert run("sim", save, "--turns", 3, "--json") == unbroken
    assert run("verify", save)[0] == 0


def test_there_is_a_save_of_every_format():
    assert all((ROOT / f"tests/saves/format-{number + 1}.wildgrid").exists() for number in range(savefile.FORMAT))


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/saves/*.wildgrid")), ids=lambda path: path.stem)
def test_the_saves_of_every_format_open_whole(run, path):
    expected = json.loads(path.with_suffix(".json").read_text())
    found = json.loads(run("sim", path, "--turns", 5, "--json")[1])
    found["human"] = found["human"] and {key: found["human"][key] for key in expected["human"]}
    assert {key: found[key] for key in expected} == expected
    assert run("verify", path)[0] == 0


def test_reading_a_save_never_changes_it(run, save):
    before = save.read_bytes(), save.stat().st_mtime_ns, sorted(save.parent.iterdir())
    assert run("sim", save, "--at", 3)[0] == run("verify", save)[0] == 0
    assert (save.read_bytes(), save.stat().st_mtime_ns, sorted(save.parent.iterdir())) == before


def test_verify_names_the_first_turn_that_the_rules_would_not_give(run, save):
    game = savefile.read(save).resume()
    game.timeline.records[7] = game.timeline.records[7]._replace(commands="clear:5:5 put:fox:5:5 wait").sealed()
    savefile.write(save, Saved.of(game))
    status, output, _ = run("verify", save)
    assert status == 1 and "turn 7 " in output


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_bytes(b"hello, world, hello"), "not a Wildgrid save"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "cut short"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Wildgrid save"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Wildgrid"),
        (lambda path: sql(path, "UPDATE turns SET commands = 'up' WHERE turn = 4"), "turn 4 has been altered"),
        (lambda path: sql(path, "UPDATE turns SET events = 'text' WHERE turn = 4"), "altered"),
        (lambda path: sql(path, "DELETE FROM turns WHERE turn > 18"), "missing"),
        (lambda path: sql(path, "DELETE FROM game"), "header"),
        (lambda path: sql(path, "CREATE VIEW extra AS SELECT 1"), "tables have been altered"),
    ],
)
def test_a_spoiled_save_names_the_cause(run, save, spoil, cause):
    spoil(save)
    for command in ("sim", "verify"):
        status, output, errors = run(command, save)
        assert (status, output) == (2, "")
        assert "game.wildgrid: " in errors and cause in errors


def test_flipped_bytes_give_an_error_or_the_same_world(save):
    dice, data, expected, refused = random.Random(1), save.read_bytes(), hash_of(save), 0
    for _ in range(300):
        spoiled = bytearray(data)
        spoiled[dice.randrange(len(data)) if dice.random() < 0.8 else dice.randrange(200)] ^= 1 << dice.randrange(8)
        save.write_bytes(spoiled)
        try:
            assert hash_of(save) == expected
        except InputError:
            refused += 1
    assert refused > 50


def test_forged_numbers_with_true_checksums_never_reach_the_engine_out_of_range():
    """Plain Python raises IndexError where compiled code would crash, and that would fail this test."""
    dice, saved, refused = random.Random(2), Saved.of(game_after(MOVES, **SMALL)), 0
    for _ in range(400):
        position, part, count = dice.choice([(16, "keyframe", 9), (18, "events", 5)])
        numbers = [
            one.astype(np.int64) for one in columns.unsqueeze(getattr(saved.records[position], part), count, 10**6)
        ]
        column = dice.choice([one for one in numbers if len(one)]).view(np.uint64)
        column[dice.randrange(len(column))] ^= np.uint64(1 << dice.choice([0, 1, 3, 7, 9, 15, 20, 27, 31, 40, 63]))
        records = list(saved.records)
        records[position] = records[position]._replace(
            **{part: columns.squeeze([one.view(np.uint64) for one in numbers])}
        )
        try:
            assert saved._replace(records=tuple(records)).resume().world.hash() == saved.records[-1].hash
        except InputError:
            refused += 1
    assert refused > 250


def test_what_is_decompressed_is_bounded():
    with pytest.raises(InputError, match="larger than its board allows"):
        columns.unsqueeze(zstandard.compress(bytes(10**7)), 4, 1000)


WRITER = """
import itertools, sys
from pathlib import Path
from game.history import savefile
saves = [savefile.read(Path(name)) for name in sys.argv[3:]]
for saved in itertools.cycle(saves):
    getattr(savefile, sys.argv[1])(Path(sys.argv[2]), saved)
    print(flush=True)
"""


@pytest.mark.parametrize("way", ["write", "update"])
def test_killed_at_any_moment_the_file_is_the_old_game_or_the_new(tmp_path, save, way):
    old, new, dice = tmp_path / "old.wildgrid", tmp_path / "new.wildgrid", random.Random(3)
    shutil.copy(save, old)
    savefile.write(new, Saved.of(game_after("wait " * 40, seed=8)))
    for _ in range(8):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, way, save, new, old], cwd=ROOT, stdout=subprocess.PIPE
        ) as writer:
            assert writer.stdout.readline()
            time.sleep(dice.random() / 30)
            writer.kill()
        assert hash_of(save) in (hash_of(old), hash_of(new))


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
@pytest.mark.parametrize("way", ["write", "update"])
def test_on_a_full_disk_the_last_good_save_stays(tmp_path, save, way):
    savefile.write(tmp_path / "new.wildgrid", Saved.of(game_after("wait " * 90, seed=8)))
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({save.stat().st_size + 9000},) * 2)"
    before, command = hash_of(save), [sys.executable, "-c", limit + WRITER, way, save, tmp_path / "new.wildgrid"]
    assert "InputError" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60).stderr
    assert hash_of(save) == before
    assert not list(tmp_path.glob(".*.tmp"))


def test_any_name_is_safe_and_comes_back_as_typed(home):
    names = [
        "../../up",
        "CON",
        "a/b\\c:*?",
        "'); DROP TABLE turns;--",
        "Żubr 🐺",
        "żubr 🐺",
        "autosave",
        "quick",
        "x" * 80,
    ]
    for name in names:
        slots.store(slots.named_path(name), Saved.of(game_after("", **SMALL), name))
    assert sorted(entry.title for entry in slots.entries()) == sorted(names)
    assert {path.parent for path in home.parent.rglob("*.wildgrid")} == {home / "saves"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are always text")
def test_a_file_name_that_is_no_text_can_be_saved(run, tmp_path):
    scenario = write_files(tmp_path, {"caf\udce9.toml": 'map = "W"'}) / "caf\udce9.toml"
    assert run("sim", scenario, "--save", tmp_path / "caf\udce9.wildgrid")[0] == 0
    assert savefile.read(tmp_path / "caf\udce9.wildgrid").header.scenario.name == "caf?"


def test_a_file_that_is_busy_for_a_moment_is_still_replaced(save, monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", scanned)
    savefile.write(save, Saved.of(game_after("wait", **SMALL)))
    assert savefile.read(save).header.turn == 1
