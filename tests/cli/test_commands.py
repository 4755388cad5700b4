import csv
import json
import os
import signal
import subprocess
import sys

import pytest

from game import api
from game.children import Child
from tests.worlds import ROOT, png, write_files
from tools.driver import pygame

GAME = [sys.executable, "-m", "game"]


@pytest.fixture
def result(run):
    def result(*arguments):
        status, output, errors = run("sim", *arguments, "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return result


@pytest.fixture
def duel(tmp_path):
    return write_files(tmp_path, {"duel.toml": 'map = "@W."\n[species.wolf]\nmove_chance = 0'}) / "duel.toml"


def test_the_json_of_a_duel(result, duel):
    found = result(duel, "--seed", 1, "--moves", "ability right")
    assert len(found.pop("hash")) == 16
    assert found == {
        **{"seed": 1, "turn": 1, "width": 3, "height": 1, "map": [".@."], "population": {"human": 1}, "born": {}},
        **{
            "died": {"wolf": 1},
            "human": {"x": 1, "y": 0, "strength": 9, "ability": "active", "carrying": []},
            "traits": {},
            "outcome": None,
        },
    }


@pytest.mark.parametrize(
    ("options", "turn"),
    [
        ([], 100),
        (["--turns", 0], 0),
        (["--moves", "ability"], 0),
        (["--moves", "wait wait", "--turns", 1], 1),
        (["--moves", "wait", "--turns", 3], 3),
    ],
)
def test_how_many_turns_run(result, duel, options, turn):
    assert result(duel, *options)["turn"] == turn


def test_edits_take_no_turn(result, duel):
    assert result(duel, "--moves", "clear:1:0 put:fox:2:0 paint:ice:0:0")["map"] == ["@.F"]


def test_a_run_ends_at_its_outcome(result):
    lost = result("first-steps", "--turns", 500)
    assert lost["outcome"] == "lost" and lost["turn"] < 500


def test_a_person_gets_the_board_the_head_count_and_the_last_events(run, duel):
    output = run("sim", duel, "--seed", 4, "--moves", "right")[1]
    assert all(part in output for part in ("seed 4", ". W .", "Wolf", "You (5) attacked Wolf (9) and died"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sim", "clasic"], 'did you mean "classic"'),
        (["sim", "nowhere.toml"], "nowhere.toml: No such file"),
        (["sim", "classic", "--size", "0x3"], "--size"),
        (["sim", "classic", "--size", "9999x9999"], "limit"),
        (["sim", "sea", "--size", "1x4194305"], "height: 4194305"),
        (["sim", "classic", "--turns", "-1"], "--turns"),
        (["sim", "classic", "--grid", "hex", "--moves", "up"], 'a hex grid has no "up"'),
        (["sim", "classic", "--moves", "put:wolf:99:0"], "off the 32x20 board"),
        (["sim", "classic", "--moves", "put:wlof:1:0"], 'did you mean "wolf"'),
        (["sim", "classic", "--moves", "put:human:1:0"], "one at most"),
        (["sim", "first-steps", "--moves", "put:wolf:0:0"], "no Wolf left"),
        (["sim", "first-steps", "--moves", "clear:0:0"], "cannot be edited"),
        (["sim", "classic", "--set", "species.wolf.strenght=1"], 'did you mean "strength"'),
        (["sim", "classic", "--set", "width"], "KEY=VALUE"),
        (["sim", "classic", "--at", "3"], "needs a save"),
        (["sim", "classic", "--csv", "no/such/folder.csv"], "folder does not exist"),
        (["sim", "expanse", "--png", "huge.png"], "smaller --tile"),
        (["sim", "classic", "--mod", "nowhere"], "nowhere"),
    ],
)
def test_bad_input_gives_status_two_and_a_short_message(run, arguments, message):
    status, output, errors = run(*arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_an_output_never_overwrites_the_world_that_is_read(run, duel):
    before = duel.read_bytes()
    assert run("sim", duel, "--csv", duel)[0] == run("sim", duel, "--save", duel)[0] == 2
    assert duel.read_bytes() == before


def test_set_changes_one_value_and_leaves_the_rest(result):
    assert result("sea", "--turns", 0, "--set", "population.orca=3")["population"] == {"penguin": 75, "orca": 3}
    assert result("classic", "--turns", 0, "--set", "species.human.strength=7")["human"]["strength"] == 7


def test_the_csv_has_a_row_for_each_turn_of_each_run(run, tmp_path):
    run("sim", "sea", "--seed", 5, "--runs", 2, "--turns", 2, "--csv", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [(row["seed"], row["turn"]) for row in rows] == [(seed, turn) for seed in "56" for turn in "012"]
    assert (rows[0]["penguin"], rows[0]["orca"]) == ("75", "7")


def test_runs_in_parallel_print_the_same_in_the_same_order(run):
    arguments = ("sim", "sea", "--seed", 1, "--runs", 5, "--turns", 9, "--json")
    assert run(*arguments, "--jobs", 2) == run(*arguments, "--jobs", 1)


@pytest.mark.parametrize("tile", [1, 7, 32])
def test_the_png_is_so_many_pixels_a_cell(run, duel, tmp_path, tile):
    run("sim", duel, "--turns", 0, "--png", tmp_path / "out.png", "--tile", tile)
    picture = pygame.image.load(tmp_path / "out.png")
    assert picture.size == (3 * tile, tile)
    assert len({tuple(picture.get_at((tile * x + tile // 2, tile * 6 // 10))) for x in range(3)}) == 3


def test_list_gives_goals_and_solutions(run):
    listed = [json.loads(line) for line in run("list", "--json")[1].splitlines()]
    assert listed[0] == {"id": "wilds", "name": "Wilds", "goal": None, "solution": None, "par": None}
    assert sum(bool(one["goal"] and one["solution"]) for one in listed) >= 12


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_long_sim_cleanly_with_whole_runs(jobs):
    command = [*GAME, "sim", "ocean", "--runs", "9999", "--turns", "4", "--json", "--engine", "python", "--jobs", jobs]
    sim = subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True, bufsize=0
    )
    first = sim.stdout.readline()
    os.killpg(sim.pid, signal.SIGINT)
    rest, errors = sim.communicate(timeout=30)
    assert (sim.returncode, errors) == (130, b"Interrupted.\n")
    assert all(json.loads(line)["turn"] == 4 for line in (first + rest).splitlines())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_game_points_to_sim():
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith(("SDL", "XDG_R"))
    }
    done = subprocess.run(GAME, cwd=ROOT, env=bare, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "wildgrid sim" in done.stderr


def test_a_console_without_a_letter_still_prints(tmp_path):
    write_files(tmp_path, {"a.toml": 'name = "Żubr"\nmap = "W"'})
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*GAME, "sim", tmp_path / "a.toml"], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and "ubr" in done.stdout


def test_the_python_interface_plays_the_same_game(result):
    sea = api.load("sea", seed=2, changes={"width": 6}, engine="python")
    for _ in range(3):
        sea.step()
    assert sea.hash == result("sea", "--seed", 2, "--size", "6x15", "--turns", 3)["hash"]
    assert (sea.board == sea.species.index("orca")).sum() == sea.counts["orca"]
    born = sea.events[sea.events.what == "born"]
    assert len(born) and born.to_x.max() < 6


def test_neither_the_python_interface_nor_sim_imports_pygame():
    code = "import sys, game.api, game.cli.main as m; m.main(['sim', 'sea']); sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).returncode == 0


def test_a_killed_worker_ends_the_runs_with_a_message(run, monkeypatch):
    workers = []

    def kill_workers(*_):
        for worker in workers:
            worker.process.kill()

    monkeypatch.setattr("game.cli.parallel.Child", lambda *task: workers.append(Child(*task)) or workers[-1])
    monkeypatch.setattr("game.cli.outputs.Outputs.add", kill_workers)
    status, _, errors = run(
        "sim", "ocean", "--runs", 200, "--turns", 2, "--engine", "python", "--jobs", 2, "--csv", os.devnull
    )
    assert status == 2 and "ended early" in errors


def test_an_installed_mod_is_checked_by_name_and_named_by_sim(run, home):
    write_files(home / "mods/mine", {"species/lynx.toml": "like = fox", "sprites/lynx.png": png("red")})
    status, _, errors = run("mod", "check", "mine")
    assert status == 2 and "text goes in quotes" in errors and "nothing uses it" not in errors
    write_files(home / "mods/mine", {"species/lynx.toml": 'like = "fox"'})
    assert run("sim", "sea", "--turns", 0)[2].startswith("With the mods mine;")
