import copy
import subprocess
import sys

import numpy as np
import pytest

from game import api
from game.errors import unknown
from tests.worlds import ROOT, write_files


def test_numpy_numbers_are_taken():
    plain = api.load("sea", 2, {"width": 6, "species.orca.move_chance": 0.5}, engine="python")
    changes = {"width": np.int64(6), "species.orca.move_chance": np.float32(0.5)}
    assert api.load("sea", np.int32(2), changes, engine="python").hash == plain.hash


def test_one_mod_needs_no_list_and_its_broken_sound_spoils_only_itself(tmp_path):
    mod = write_files(tmp_path, {"species/lynx.toml": 'like = "fox"', "sounds/step.wav": "no sound"})
    with pytest.warns(UserWarning, match="step.wav"):
        assert "lynx" in api.load("sea", mods=str(mod), engine="python").species


@pytest.mark.parametrize(
    "wrong", [{"seed": "1"}, {"seed": 1.5}, {"changes": ["width=3"]}, {"engine": "fast"}, {"mods": None}, {"mods": [1]}]
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(api.InputError, match=next(iter(wrong))):
        api.load("sea", **wrong)


def test_a_key_that_is_not_text_is_only_an_unknown_key():
    with pytest.raises(api.InputError, match=r'unknown .* "1"'):
        api.load("sea", changes={"species.orca.varies": {1: 2}})


def test_a_number_of_steps_is_explained():
    with pytest.raises(api.InputError, match="in a loop"):
        api.load("sea", engine="python").step(100)


def test_nothing_happens_after_the_outcome():
    game = api.load("first-steps", engine="python")
    while not game.outcome:
        game.step()
    ending = game.outcome, game.hash
    game.step("right")
    assert (game.outcome, game.hash, game.log) == (*ending, [])


def test_a_copy_of_a_compiled_world_goes_its_own_way(compiled):
    sea = api.load("sea", 1, engine="compiled")
    sea.step()
    twin = copy.deepcopy(sea)
    twin.step()
    assert (sea.turn, twin.turn) == (1, 2)
    sea.step()
    assert sea.hash == twin.hash


def test_a_child_starts_from_a_daemon_of_a_script_on_standard_input_in_any_folder(tmp_path):
    script = f"""
import multiprocessing, os, sys
sys.path.append({str(ROOT)!r})
from game.children import Child
os.chdir({str(write_files(tmp_path, {"signal.py": "1 / 0", "pickle.py": "1 / 0"}))!r})
multiprocessing.current_process().daemon = True
print(Child(range, 7, 8).receive())
"""
    done = subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("7\n", "")


@pytest.mark.parametrize(("typed", "meant"), [("wlof", "wolf"), ("starve", "starve_after"), ("speed", None)])
def test_only_a_near_name_is_suggested(typed, meant):
    complaint = unknown("key", typed, ["wolf", "starve_after", "spread", "sheep"])
    assert (f'did you mean "{meant}"' if meant else "choose from") in complaint


def test_a_copy_has_the_same_past_and_a_future_of_its_own():
    sea = api.load("sea", 1, engine="python")
    sea.run(3)
    twin = sea.copy()
    twin.step("clear:orca")
    twin.run(2)
    assert (len(sea.history), len(twin.history)) == (4, 6) and (twin.history[:4] == sea.history).all()
    assert twin.history["orca"][-1] == 0 < sea.history["orca"][-1] == sea.counts["orca"]


def test_organisms_are_those_of_the_board_with_what_they_inherited():
    heath = api.load("heath", 1, {"width": 14, "height": 10}, engine="python")
    heath.run(20)
    everyone = heath.organisms
    assert (heath.board[everyone.y, everyone.x] == everyone.kind).all() and len(everyone) == (heath.board > 0).sum()
    assert np.nanmean(everyone.sight) == pytest.approx(heath.traits["sheep"]["sight"])


def test_legal_moves_leave_out_walls():
    assert api.load("classic", changes={"map": "@."}, engine="python").legal_moves == ["wait", "right", "ability"]


def test_a_save_goes_on_with_its_history_and_is_drawn(run, tmp_path):
    run(
        "sim", "sea", "--seed", 1, "--turns", 4, "--on", "2:set:species.orca.reach=2", "--save", tmp_path / "a.wildgrid"
    )
    loaded, unbroken = api.load(tmp_path / "a.wildgrid", engine="python"), api.load("sea", 1, engine="python")
    for move in ("wait", "wait", "set:species.orca.reach=2", "wait", "wait", "wait"):
        unbroken.step(move)
    loaded.run(1)
    assert loaded.hash == unbroken.hash and (loaded.history == unbroken.history).all()
    loaded.picture(tmp_path / "a.png")
    run("sim", tmp_path / "a.wildgrid", "--turns", 1, "--png", tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    for wrong in (lambda: api.load(tmp_path / "a.wildgrid", 3), lambda: loaded.run(-1), lambda: loaded.picture("a.x")):
        with pytest.raises(api.InputError):
            wrong()
